//! Connect Four in a replay: a blue board with red and yellow discs.

use super::board::{COLUMNS, Disc, Hole, ROWS};
use super::{ConnectFour, Move, Rules};
use crate::games::drawing::boards::{Board, Legend, Symbol};
use crate::games::drawing::{
    Area, Canvas, Drawn, Figure, Guidance, Look, Paint, Pick, Point, Shape,
};
use crate::referee::{Seat, SeatView};

/// The room for one hole.
const SIDE: i32 = 64;
const WIDTH: i32 = COLUMNS as i32 * SIDE;
const HEIGHT: i32 = ROWS as i32 * SIDE;
const RADIUS: i32 = 26;
/// The room under the board, for the columns' numbers.
const FOOT: i32 = 28;
const BLUE: Paint = Paint { light: 0x2465ab, dark: 0x1d4e85 };

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    /// It lies under each disc of the winning four.
    Halo(Hole),
    Disc(Hole, Disc),
}

impl Drawn for ConnectFour {
    type Piece = Piece;

    const IS_PUBLIC: bool = true;

    fn guidance(_seen: &SeatView<Self>, legal: &[Move]) -> Guidance {
        let whole_column = |&Move { column }: &Move| {
            let centre = (column as i32 * SIDE + SIDE / 2, HEIGHT / 2);
            let look = Look::Place(0, Area { centre, width: SIDE, height: HEIGHT });
            vec![Pick { label: format!("column {column}"), question: "Choose a column.", look }]
        };
        Guidance { picks: legal.iter().map(whole_column).collect(), lines: Vec::new() }
    }

    fn legend() -> Legend {
        let about =
            "Drop discs in turn, and be the first with four in a row: across, up or slanting.";
        let disc = |seat| (Disc::of(seat).letter(), Symbol { seat: Some(seat), name: None });
        Legend::new(about, &["Red", "Yellow"], [0, 1].map(disc))
    }

    fn boards(&self) -> Vec<Board> {
        vec![Board { rows: self.board.rows(), row_names: Some(String::new()), ..Board::default() }]
    }

    fn narrate(&self, action: &Move, after: &Self) -> String {
        let ending = if after.winner.is_some() { ": four in a row" } else { "" };
        format!("column {}{ending}", action.column)
    }

    fn picture(&self) -> String {
        let mut text = String::new();
        for row in self.board.rows() {
            text += &format!("     {row}\n");
        }
        text + "     0123456\n"
    }

    fn canvas(&self) -> Option<Canvas> {
        Some(Canvas { width: WIDTH, height: HEIGHT + FOOT })
    }

    fn background(_rules: &Rules) -> Vec<Figure> {
        let frame = Shape::rectangle(WIDTH, HEIGHT, BLUE);
        let mut background = vec![Figure { at: (WIDTH / 2, HEIGHT / 2), shapes: vec![frame] }];
        for hole in Hole::all() {
            background.push(Figure {
                at: middle(hole),
                shapes: vec![Shape::circle(RADIUS, Paint::EMPTY)],
            });
        }
        for column in 0..COLUMNS {
            let (x, _) = middle(Hole { column, row: 0 });
            let number = Shape::text(column, 16, Paint::FAINT);
            background.push(Figure { at: (x, HEIGHT + FOOT / 2), shapes: vec![number] });
        }
        background
    }

    fn pieces(&self) -> Vec<Piece> {
        self.board.discs().map(|(hole, disc)| Piece::Disc(hole, disc)).collect()
    }

    fn traces(&self, after: &Self) -> Vec<Piece> {
        let four = after.winner.and_then(|winner| after.board.four(Disc::of(winner)));
        four.into_iter().flatten().map(Piece::Halo).collect()
    }

    fn draw(&self, piece: &Piece) -> Vec<Figure> {
        let (hole, shapes) = match *piece {
            Piece::Halo(hole) => (hole, vec![Shape::circle(SIDE / 2, Paint::WHITE)]),
            Piece::Disc(hole, disc) => (hole, disc_shapes(disc, RADIUS)),
        };
        vec![Figure { at: middle(hole), shapes }]
    }

    fn token(&self, seat: Seat) -> Vec<Shape> {
        disc_shapes(Disc::of(seat), 12)
    }
}

/// Rows count from the bottom, but a canvas from the top.
fn middle(Hole { column, row }: Hole) -> Point {
    let rows_above = ROWS - 1 - row;
    (column as i32 * SIDE + SIDE / 2, rows_above as i32 * SIDE + SIDE / 2)
}

/// A disc has its letter as well, for readers who cannot tell the colours apart.
fn disc_shapes(disc: Disc, radius: i32) -> Vec<Shape> {
    let (paint, ink) = match disc {
        Disc::X => (Paint::fixed(0xd32f2f), Paint::WHITE),
        Disc::O => (Paint::fixed(0xfdd835), Paint::BLACK),
    };
    vec![Shape::circle(radius, paint), Shape::text(disc.letter(), radius, ink)]
}

//! Boards as shapes, with their titles and coordinates.

use super::{Board, Cell, EMPTY, Legend, NO_CELL};
use crate::games::drawing::animation::Pieces;
use crate::games::drawing::{Area, Canvas, DrawnPiece, Figure, Paint, Point, Shape, Timed};

/// From one cell to the next, which is room for a finger.
const STEP: i32 = 44;
const HEX_ROW_STEP: i32 = 38;
const HEX_RADIUS: i32 = 24;
const PIECE_RADIUS: i32 = 17;
/// The room for the coordinates, and that for a title.
const MARGIN: i32 = 26;
const GAP: i32 = 16;
/// Boards stand side by side within this.
const MOST_WIDTH: i32 = 760;
const TITLE_SIZE: i32 = 17;

/// Where each of some boards lies: side by side as far as they fit, and then below.
pub struct Layout {
    /// The middle of each one's first cell.
    origins: Vec<Point>,
    pub canvas: Canvas,
}

impl Layout {
    pub fn new(boards: &[Board]) -> Self {
        let (mut left, mut top) = (0, 0);
        let mut layout = Self { origins: Vec::new(), canvas: Canvas { width: 0, height: 0 } };
        for board in boards {
            let heading = if board.title.is_some() { 2 * MARGIN } else { MARGIN };
            let last =
                Cell { row: board.rows.len().max(1) - 1, column: board.columns().max(1) - 1 };
            let (last_x, last_y) = offset(board, last);
            let width = (MARGIN + STEP + last_x).max(title_width(board)) + 4;
            if left > 0 && left + width > MOST_WIDTH {
                (left, top) = (0, layout.canvas.height + GAP);
            }
            layout.origins.push((left + MARGIN + STEP / 2, top + heading + STEP / 2));
            layout.canvas.width = layout.canvas.width.max(left + width);
            layout.canvas.height = layout.canvas.height.max(top + heading + STEP + last_y + 6);
            left += width + GAP;
        }
        layout
    }

    /// Of a cell of the board at this place among them.
    pub fn area(&self, place: usize, board: &Board, cell: Cell) -> Area {
        let ((left, top), (x, y)) = (self.origins[place], offset(board, cell));
        Area { centre: (left + x, top + y), width: STEP, height: row_step(board) }
    }

    /// The same for a whole column. `None` if there is no such upright one.
    pub fn column(&self, place: usize, board: &Board, column: usize) -> Option<Area> {
        let is_there = column < board.columns() && !board.is_hex();
        let Area { centre: (x, top), width, .. } =
            is_there.then(|| self.area(place, board, Cell { row: 0, column }))?;
        let height = board.rows.len() as i32 * STEP;
        Some(Area { centre: (x, top + (height - STEP) / 2), width, height })
    }
}

fn row_step(board: &Board) -> i32 {
    if board.is_hex() { HEX_ROW_STEP } else { STEP }
}

fn offset(board: &Board, Cell { row, column }: Cell) -> Point {
    let shift = if board.is_hex() { row as i32 * STEP / 2 } else { 0 };
    (column as i32 * STEP + shift, row as i32 * row_step(board))
}

/// No font is at hand, so this is a generous guess.
fn title_width(board: &Board) -> i32 {
    let title = board.title.as_deref().unwrap_or_default();
    MARGIN + textwrap::core::display_width(title) as i32 * TITLE_SIZE * 2 / 3
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    /// It has only empty cells.
    Grid(Point, Board),
    /// It may tell the score, and so change more often than the grid.
    Title(Point, String),
    /// A cell that the last move has emptied, so that it is marked as the filled ones are.
    Emptied(Point),
    Symbol(Point, char),
}

/// Is shown the boards of each position in turn.
pub struct BoardAnimator<'a> {
    legend: &'a Legend,
    canvas: Option<Canvas>,
    pieces: Pieces<Piece>,
    earlier: Vec<Board>,
}

impl<'a> BoardAnimator<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        Self { legend, canvas: None, pieces: Pieces::default(), earlier: Vec::new() }
    }

    /// How many pieces have been on the table.
    pub fn piece_count(&self) -> usize {
        self.pieces.count()
    }

    pub fn show(&mut self, boards: &[Board], turn: usize) {
        let layout = Layout::new(boards);
        let mut pieces = Vec::new();
        for (place, board) in boards.iter().enumerate() {
            let blank = |row: &String| row.replace(|symbol| symbol != NO_CELL, &EMPTY.to_string());
            let mut grid = board.with_rows(board.rows.iter().map(blank).collect());
            let (left, top) = layout.origins[place];
            let width = (board.columns() as i32 * STEP).max(title_width(board) - MARGIN);
            let above = (left + (width - STEP) / 2, top - STEP / 2 - MARGIN * 3 / 2);
            pieces.extend(grid.title.take().map(|title| Piece::Title(above, title)));
            pieces.push(Piece::Grid((left, top), grid));
            let earlier = self.earlier.get(place);
            for (cell, symbol) in board.cells() {
                let middle = layout.area(place, board, cell).centre;
                if symbol != EMPTY {
                    pieces.push(Piece::Symbol(middle, symbol));
                } else if earlier
                    .and_then(|earlier| earlier.at(cell))
                    .is_some_and(|was| was != EMPTY)
                {
                    pieces.push(Piece::Emptied(middle));
                }
            }
        }
        self.pieces.update(pieces, turn, |piece| draw(piece, self.legend));
        if !boards.is_empty() {
            let canvas = self.canvas.get_or_insert(layout.canvas);
            canvas.width = canvas.width.max(layout.canvas.width);
            canvas.height = canvas.height.max(layout.canvas.height);
        }
        self.earlier = boards.to_vec();
    }

    /// There is no canvas if there never was a board.
    pub fn finish(self) -> (Option<Canvas>, Vec<Timed<DrawnPiece>>) {
        (self.canvas, self.pieces.finish())
    }
}

fn draw(piece: &Piece, legend: &Legend) -> DrawnPiece {
    let (at, shapes) = match piece {
        Piece::Grid(origin, board) => (*origin, grid(board)),
        Piece::Title(middle, title) => (*middle, vec![Shape::text(title, TITLE_SIZE, Paint::INK)]),
        Piece::Emptied(middle) => (*middle, vec![Shape::circle(PIECE_RADIUS, Paint::EMPTY)]),
        Piece::Symbol(middle, symbol) => {
            // The circle gives a bare character's mark the size of a piece's.
            let mut shapes = vec![Shape::circle(PIECE_RADIUS, Paint::EMPTY)];
            shapes.extend(legend.shapes(*symbol, PIECE_RADIUS));
            (*middle, shapes)
        }
    };
    DrawnPiece {
        figures: vec![Figure { at, shapes }],
        is_trace: matches!(piece, Piece::Grid(..) | Piece::Title(..)),
    }
}

fn grid(board: &Board) -> Vec<Shape> {
    let mut shapes = Vec::new();
    let empty = match board.is_hex() {
        true => Shape::hexagon(HEX_RADIUS, Paint::EMPTY),
        false => Shape::square(STEP - 2, Paint::EMPTY),
    };
    for (cell, _) in board.cells() {
        let (x, y) = offset(board, cell);
        shapes.push(empty.clone().moved(x, y));
    }
    let outside = (STEP + MARGIN) / 2;
    for column in 0..board.columns() {
        let (x, _) = offset(board, Cell { row: 0, column });
        shapes.push(Shape::text(board.column_name(column), 15, Paint::FAINT).moved(x, -outside));
    }
    for row in 0..board.rows.len() {
        let (x, y) = offset(board, Cell { row, column: 0 });
        shapes.push(Shape::text(board.row_name(row), 15, Paint::FAINT).moved(x - outside, y));
    }
    shapes
}

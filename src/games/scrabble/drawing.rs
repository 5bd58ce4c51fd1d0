//! Scrabble in a replay: the score sheet's lines, and the board.

use serde_json::{Map, Value, json};

use super::{Board, Deed, Move, Premium, Rack, Rules, SIZE, Scrabble, Square, Tile, Turn, gcg};
use crate::games::drawing::{Canvas, Drawn, Figure, Paint, Point, Shape};
use crate::referee::Seat;

/// The side of a square.
const SIDE: i32 = 36;
/// The room for the numbers of the rows and the letters of the columns.
const MARGIN: i32 = 22;
/// Beside the first rows of a picture.
const LEGEND: [&str; 5] =
    ["= triple word", "- double word", "\" triple letter", "' double letter", "a blank as A"];

impl Drawn for Scrabble {
    /// The square of a tile, which never moves.
    type Piece = Square;

    fn narrate(&self, _action: &Move, after: &Self) -> String {
        let Some(Turn { seat, rack, deed }) = after.turns().next_back() else {
            return String::new();
        };
        let what = match deed {
            Deed::Placed(placement) => {
                let (start, main_word) = &placement.words[0];
                format!("{start} {main_word}")
            }
            Deed::Exchanged(tiles) => format!("exchanges {tiles}"),
            Deed::Passed | Deed::Ejected => "passes".to_owned(),
        };
        score_line(*rack, &what, deed.score(), self.points(*seat) + deed.score())
    }

    fn aftermath(&self, after: &Self) -> Vec<(Seat, String)> {
        let mut adjustments = Vec::new();
        for (seat, hand) in after.hands.iter().enumerate() {
            let total = after.points(seat);
            let reason = match total - hand.score {
                0 => continue,
                gain @ 1.. => format!("gains {gain} for going out"),
                loss => format!("loses {} for the rack {}", -loss, hand.rack),
            };
            adjustments.push((seat, format!("{reason}, and ends on {total}")));
        }
        adjustments
    }

    fn picture(&self) -> String {
        picture(&self.board)
    }

    fn canvas(&self) -> Option<Canvas> {
        let side = MARGIN + SIZE as i32 * SIDE;
        Some(Canvas { width: side, height: side })
    }

    fn background(_rules: &Rules) -> Vec<Figure> {
        let mut background = Vec::new();
        for square in Square::all() {
            let shapes = empty_square(square.premium());
            background.push(Figure { at: middle(square), shapes });
        }
        let label = |text: String| vec![Shape::text(text, 12, Paint::FAINT)];
        for (index, letter) in ('A'..='O').enumerate() {
            let (x, y) = middle(Square { row: index, column: index });
            background.push(Figure { at: (x, MARGIN / 2), shapes: label(letter.to_string()) });
            background.push(Figure { at: (MARGIN / 2, y), shapes: label((index + 1).to_string()) });
        }
        background
    }

    fn pieces(&self) -> Vec<Square> {
        Square::all().filter(|&square| self.board.tile(square).is_some()).collect()
    }

    fn draw(&self, &square: &Square) -> Vec<Figure> {
        match self.board.tile(square) {
            Some(tile) => vec![Figure { at: middle(square), shapes: laid_tile(tile) }],
            None => Vec::new(),
        }
    }

    fn standing(&self, seat: Seat) -> String {
        format!("{} {}", self.hands[seat].rack, self.points(seat))
    }

    fn facts(&self) -> Map<String, Value> {
        facts(&self.board, &self.scores())
    }

    fn transcript(&self, players: &[String]) -> Option<String> {
        Some(gcg::write(self, players))
    }
}

pub fn score_line(rack: Rack, what: &str, score: i32, total: i32) -> String {
    format!("{rack:7}  {what:20}  {score:+4}  {total:4}")
}

pub fn facts(board: &Board, scores: &[i32]) -> Map<String, Value> {
    Map::from_iter([("scores".into(), json!(scores)), ("board".into(), json!(board.rows()))])
}

pub fn picture(board: &Board) -> String {
    let mut text = String::from("\n    A B C D E F G H I J K L M N O\n");
    for row in 0..SIZE {
        text += &format!("{:2} ", row + 1);
        for column in 0..SIZE {
            text.push(' ');
            text.push(symbol(board, Square { row, column }));
        }
        if let Some(line) = LEGEND.get(row) {
            text += &format!("    {line}");
        }
        text.push('\n');
    }
    text + "\n"
}

fn symbol(board: &Board, square: Square) -> char {
    if let Some(tile) = board.tile(square) {
        return tile.symbol();
    }
    match square.premium() {
        Premium { word: 3, .. } => '=',
        Premium { word: 2, .. } => '-',
        Premium { letter: 3, .. } => '"',
        Premium { letter: 2, .. } => '\'',
        _ => '.',
    }
}

fn middle(Square { row, column }: Square) -> Point {
    (MARGIN + column as i32 * SIDE + SIDE / 2, MARGIN + row as i32 * SIDE + SIDE / 2)
}

fn empty_square(premium: Premium) -> Vec<Shape> {
    let (label, paint, ink) = match premium {
        Premium { word: 3, .. } => ("3W", Paint::fixed(0xb5382c), Paint::WHITE),
        Premium { word: 2, .. } => ("2W", Paint { light: 0xeeb0a8, dark: 0x63393a }, Paint::INK),
        Premium { letter: 3, .. } => ("3L", Paint::fixed(0x2465ab), Paint::WHITE),
        Premium { letter: 2, .. } => ("2L", Paint { light: 0xaed0ee, dark: 0x2f4a66 }, Paint::INK),
        _ => return vec![Shape::square(SIDE - 2, Paint::EMPTY)],
    };
    vec![Shape::square(SIDE - 2, paint), Shape::text(label, 12, ink)]
}

/// A blank's letter is red and worth 0. It is a capital too, since a small l reads as an I.
fn laid_tile(tile: Tile) -> Vec<Shape> {
    let ink = Paint::fixed(if tile.points() == 0 { 0x8f1d14 } else { 0x1f1d1a });
    vec![
        Shape::square(SIDE - 1, Paint::fixed(0xa88d52)),
        Shape::square(SIDE - 3, Paint::fixed(0xf3dfb2)),
        Shape::text(tile.symbol().to_ascii_uppercase(), 20, ink).moved(-2, -1),
        Shape::text(tile.points(), 8, ink).moved(11, 10),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_is_drawn_as_a_capital() {
        let blank = Tile::written('l').unwrap();
        assert!(
            laid_tile(blank).contains(&Shape::text('L', 20, Paint::fixed(0x8f1d14)).moved(-2, -1))
        );
    }
}

//! A guessing game in a replay: the secret, and under it a row for each guess.

use serde_json::{Map, Value, json};

use super::palette;
use super::palette::Colour;
use crate::games::drawing::{Canvas, Drawn, Figure, Paint, Point, Shape};
use crate::games::guessing::rules::{Code, Codes, Row, Score};
use crate::games::guessing::{Action, BREAKER, Guessing};
use crate::referee::Game;

/// The room for one peg or letter.
const SLOT: i32 = 46;
/// The room for a row's number, and for the word "Secret".
const MARGIN: i32 = 56;
/// Sets the secret apart from the guesses.
const GAP: i32 = 12;
/// The room for one pin of a score.
const PIN: i32 = 16;
const TRAY: Paint = Paint { light: 0xb3aa9b, dark: 0x7d8088 };

impl Drawn for Guessing {
    /// Line 0 is the secret, and line N is guess N.
    type Piece = usize;

    fn narrate(&self, action: &Action, after: &Self) -> String {
        match (after.unscored, after.rows.last(), action) {
            (Some(guess), ..) => guess.to_string(),
            (None, Some(row), Action::Guess(_)) => format!("{}  {}", row.guess, row.score),
            (None, Some(row), Action::Score { .. }) => row.score.to_string(),
            (None, None, _) => String::new(),
        }
    }

    fn picture(&self) -> String {
        match self.view(BREAKER).secret {
            Some(secret) => format!("The secret was {secret}.\n"),
            None => String::new(),
        }
    }

    fn canvas(&self) -> Option<Canvas> {
        let length = self.rules.length() as i32;
        let width = MARGIN + length * SLOT + tray_width(length).max(SLOT) + GAP;
        let height = (self.rows.len() as i32 + 1) * SLOT + 2 * GAP;
        Some(Canvas { width, height })
    }

    fn pieces(&self) -> Vec<usize> {
        // A maker's secret is known only once it has been guessed.
        let first_line = if self.secret.or(self.solution()).is_some() { 0 } else { 1 };
        (first_line..=self.rows.len()).collect()
    }

    fn draw(&self, &line: &usize) -> Vec<Figure> {
        match (line, self.secret.or(self.solution())) {
            (0, Some(secret)) => self.draw_code(line, "Secret", &secret, &[]),
            (0, None) => Vec::new(),
            _ => self.draw_row(line, &self.rows[line - 1]),
        }
    }

    fn facts(&self) -> Map<String, Value> {
        Map::from_iter([("secret".to_owned(), json!(self.view(BREAKER).secret))])
    }
}

impl Guessing {
    fn draw_row(&self, line: usize, row: &Row) -> Vec<Figure> {
        let length = self.rules.length();
        let mut figures = self.draw_code(line, &line.to_string(), &row.guess, &row.score.marks());
        let shapes = match row.score {
            Score::Pegs { black, white } => pins(length as i32, black as i32, white as i32),
            Score::Common { .. } if row.solved => peg('✓', palette::mark('G')),
            Score::Common { common } => {
                vec![Shape::circle(20, Paint::EMPTY), Shape::text(common, 20, Paint::INK)]
            }
            Score::Marks { .. } => return figures,
        };
        figures.push(Figure { at: slot(line, length), shapes });
        figures
    }

    fn draw_code(&self, line: usize, label: &str, code: &Code, marks: &[char]) -> Vec<Figure> {
        let (_, y) = slot(line, 0);
        let label = vec![Shape::text(label, 14, Paint::FAINT)];
        let mut figures = vec![Figure { at: (MARGIN / 2, y), shapes: label }];
        for (place, symbol) in code.spelling().enumerate() {
            let shown = self.rules.casing().capital(symbol);
            let shapes = match &self.rules.codes {
                Codes::Pegs(board) => peg(shown, palette::peg(&board.alphabet, symbol)),
                Codes::Words(_) => letter(shown, marks.get(place).copied()),
            };
            figures.push(Figure { at: slot(line, place), shapes });
        }
        figures
    }
}

fn slot(line: usize, place: usize) -> Point {
    let gap = if line == 0 { 0 } else { GAP };
    (MARGIN + place as i32 * SLOT + SLOT / 2, gap + line as i32 * SLOT + SLOT / 2)
}

fn ink_on(colour: Colour) -> Paint {
    if colour.is_light() { Paint::BLACK } else { Paint::WHITE }
}

fn peg(symbol: char, colour: Colour) -> Vec<Shape> {
    vec![
        Shape::circle(21, TRAY),
        Shape::circle(20, Paint::fixed(colour.rgb)),
        Shape::text(symbol, 20, ink_on(colour)),
    ]
}

/// Green and yellow each have a sign as well, for readers who cannot tell the two apart.
fn letter(symbol: char, mark: Option<char>) -> Vec<Shape> {
    let Some(mark) = mark else {
        return vec![Shape::square(42, Paint::EMPTY), Shape::text(symbol, 20, Paint::INK)];
    };
    let colour = palette::mark(mark);
    let mut shapes =
        vec![Shape::square(42, Paint::fixed(colour.rgb)), Shape::text(symbol, 20, ink_on(colour))];
    match mark {
        'G' => shapes.push(Shape::text('✓', 9, ink_on(colour)).moved(14, -14)),
        'Y' => shapes.push(Shape::text('↔', 9, ink_on(colour)).moved(14, -14)),
        _ => {}
    }
    shapes
}

/// A tray has two rows of holes.
fn tray_width(holes: i32) -> i32 {
    (holes + 1) / 2 * PIN + 6
}

/// The tray grows to the right from the slot that it stands in.
fn pins(holes: i32, black: i32, white: i32) -> Vec<Shape> {
    let left = -SLOT / 2 + 4;
    let width = tray_width(holes);
    let mut shapes = vec![Shape::rectangle(width, 2 * PIN + 6, TRAY).moved(left + width / 2, 0)];
    for hole in 0..holes {
        let pin = if hole < black {
            Shape::circle(6, Paint::BLACK)
        } else if hole < black + white {
            Shape::circle(6, Paint::WHITE)
        } else {
            Shape::circle(2, Paint::fixed(0x5c574f))
        };
        shapes.push(pin.moved(left + 3 + hole / 2 * PIN + PIN / 2, hole % 2 * PIN - PIN / 2));
    }
    shapes
}

//! How a game is shown in a replay: in words, as text, and as shapes.
//!
//! A game implements [`Drawn`]. It lists the pieces that are on the table, and turns each into
//! [`Figure`]s made of neutral [`Shape`]s. An [`Animation`] notes the turn at which each piece comes
//! and goes. The report turns that into SVG without knowing the game. A game that is a program
//! gives [`boards`] instead, and those become the same shapes.

mod animation;
pub mod boards;
mod picks;
mod shapes;

use serde_json::{Map, Value};

pub use animation::{Animation, Animator, DrawnPiece, SeatLabel, Timed, update_text};
pub use picks::{Guidance, Look, Pick};
pub use shapes::{Area, Canvas, Figure, Form, Paint, Point, Shape};

use crate::referee::{Game, Seat, SeatView};
use boards::{Board, Legend};

/// A replay is made after the game, so all of this may show secrets, unless the game `IS_PUBLIC`.
pub trait Drawn: Game {
    /// Tells one thing on the table from every other, such as the red disc in a certain hole.
    /// Greater pieces are drawn over lesser ones. It is `()` in a game that has no canvas.
    type Piece: Clone + Ord;

    /// How to read the moves, if they are in a notation.
    const NOTATION: &str = "";

    /// Whether every seat may see its legal moves and its table while it is played. People can
    /// then play it, if it lists its moves.
    const IS_PUBLIC: bool = false;

    /// How a person chooses among these legal moves.
    fn guidance(_seen: &SeatView<Self>, _legal: &[Self::Action]) -> Guidance {
        Guidance::default()
    }

    /// What its seats are called, its rules in a sentence, and the characters of its boards.
    fn legend() -> Legend {
        Legend::default()
    }

    /// The position as grids, for a terminal that can colour them.
    fn boards(&self) -> Vec<Board> {
        Vec::new()
    }

    /// Puts a legal move into words. It led from `self` to `after`.
    fn narrate(&self, action: &Self::Action, after: &Self) -> String;

    /// What the step to `after` did to some seats beyond the move, each to follow a player's name.
    fn aftermath(&self, _after: &Self) -> Vec<(Seat, String)> {
        Vec::new()
    }

    /// The position as monospaced text, with a newline after each line.
    fn picture(&self) -> String;

    /// The room that the finished game needs. Without a canvas, the report shows [`Self::picture`],
    /// and uses neither the background nor the pieces.
    fn canvas(&self) -> Option<Canvas> {
        None
    }

    /// The empty table. A report draws it once for all its games.
    fn background(_rules: &Self::Rules) -> Vec<Figure> {
        Vec::new()
    }

    /// All that is on the table now.
    fn pieces(&self) -> Vec<Self::Piece> {
        Vec::new()
    }

    /// Pieces that the step to `after` leaves for good, but that no position records.
    fn traces(&self, _after: &Self) -> Vec<Self::Piece> {
        Vec::new()
    }

    /// Draws a piece that has just come onto the table.
    fn draw(&self, _piece: &Self::Piece) -> Vec<Figure> {
        Vec::new()
    }

    /// What marks a seat's pieces, to show beside its player's name. It fits a square of 24.
    fn token(&self, _seat: Seat) -> Vec<Shape> {
        Vec::new()
    }

    /// A few words to show after a player's name, such as its score so far.
    fn standing(&self, _seat: Seat) -> String {
        String::new()
    }

    /// What `replay --json` tells about a finished game, beyond its outcome.
    fn facts(&self) -> Map<String, Value> {
        Map::new()
    }

    /// The finished game in a notation that other programs read, if it has one.
    fn transcript(&self, _players: &[String]) -> Option<String> {
        None
    }
}

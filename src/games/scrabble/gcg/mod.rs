//! GCG, the text format in which Scrabble programs and clubs record games.
//!
//! [`read()`] turns a file into a [`Record`], which has an [`Entry`] for each move. A [`Sheet`] then
//! follows the entries on a board, to check their scores. [`write()`] makes a file from a game.

mod check;
mod errors;
mod read;
mod write;

pub use check::Sheet;
pub use read::{is_utf8, read};
pub use write::write;

use super::{Rack, Start};
use crate::referee::Seat;

/// The format has no line for a forfeit, so `#note ann forfeits` takes that player out of the ranks.
const FORFEITS: &str = "forfeits";
/// Other programs double the points for going out, so a note keeps the scores that the rules here give.
const BOX_SCORES: &str = "Under box rules, the final scores are";
const MAX_ENTRIES: usize = 2000;

#[derive(Default)]
pub struct Record {
    /// The nicknames, by seat.
    pub players: Vec<String>,
    /// Each with the number of its line.
    pub entries: Vec<(usize, Entry)>,
    pub forfeits: Vec<Seat>,
    /// By seat, from the note that starts with [`BOX_SCORES`].
    pub box_scores: Option<Vec<i32>>,
}

/// A line that starts with `>`.
#[derive(Debug, PartialEq)]
pub struct Entry {
    pub seat: Seat,
    /// As much of the rack as the recorder knew.
    pub rack: Rack,
    pub act: Act,
    /// What this move scored.
    pub score: i32,
    /// The player's score after it.
    pub total: i32,
}

#[derive(Debug, PartialEq)]
pub enum Act {
    Place {
        start: Start,
        word: String,
    },
    /// The tiles, or their number.
    Exchange(String),
    Pass,
    /// The last play was challenged off the board.
    Withdraw,
    /// The last play was challenged, and stood.
    Challenge,
    /// A penalty for running out of time.
    Overtime,
    /// The player went out, and gains the points of these tiles, which the others still held.
    GoOut(Rack),
    /// The player still held these tiles at the end, and loses their points.
    LoseRack(Rack),
}

#[cfg(test)]
mod tests;

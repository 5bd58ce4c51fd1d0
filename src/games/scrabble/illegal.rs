//! The moves that Scrabble refuses. Each message names the rule that was broken.

use super::{Rack, Square, Start};
use crate::base::text::{listed, quoted};
use crate::referee::{ErrorKind, Refusal};

#[derive(Debug, thiserror::Error)]
pub enum Illegal {
    #[error(
        "{} is not a place on the board; write 8H to go across from row 8 and column H, or H8 to \
         go down",
        quoted(.0)
    )]
    NoSuchStart(String),
    #[error(
        "{} is not a letter; write a tile in upper case, and a blank as its letter in lower case",
        quoted(&.0.to_string())
    )]
    NotALetter(char),
    #[error("{} is not a tile; write letters, and `?` for a blank", quoted(&.0.to_string()))]
    NotATile(char),
    #[error("{} at {start} runs off the board; start it earlier", quoted(word))]
    OffBoard { start: Start, word: String },
    #[error("{0} is empty, so the play leaves a gap; `.` stands for a tile that is already there")]
    Gap(Square),
    #[error("{square} already holds {there}; a word can only go through that letter")]
    Occupied { square: Square, there: char },
    #[error("the play lays {0} tiles; lay from 1 to 7, or pass")]
    TileCount(usize),
    #[error("the first word needs at least two letters")]
    OneLetter,
    #[error("the first word must cover H8")]
    MissesCentre,
    #[error("{} at {start} does not touch a tile on the board; join it to one", quoted(word))]
    Disconnected { start: Start, word: String },
    #[error("the rack {rack} lacks {missing}; use only your own tiles")]
    NotOnRack { rack: Rack, missing: Rack },
    #[error(
        "the rack {0} has too few blanks; a letter in lower case takes a blank, so write other \
         tiles in upper case"
    )]
    TooManyBlanks(Rack),
    #[error("the lexicon does not have {}; every word that a play forms must be in it", listed(.0, "or"))]
    NotWords(Vec<String>),
    #[error("an exchange needs at least one tile; to keep them all, pass")]
    EmptyExchange,
    #[error("an exchange needs 7 tiles in the bag, which holds {0}; play or pass")]
    BagTooLow(usize),
    #[error("the game is over")]
    Over,
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        Self::new(ErrorKind::IllegalMove, illegal)
    }
}

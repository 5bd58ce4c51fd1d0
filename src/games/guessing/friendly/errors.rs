//! Why a friendly game cannot begin, and why it refuses something that the person asks for.

use std::io;

use crate::base::text::counted;
use crate::games::BadSetting;
use crate::games::guessing::Illegal;
use crate::games::guessing::rules::typed::NotAScore;

#[cfg(feature = "web")]
use crate::protocol::Role;

#[derive(Debug, thiserror::Error)]
pub enum CannotBegin {
    #[error(transparent)]
    Setting(#[from] BadSetting),
    #[error("no secret can be drawn: {0}")]
    NoSecret(io::Error),
}

/// The game is left as it was, so the person can try again.
#[derive(Debug, thiserror::Error)]
pub enum BadStep {
    #[error("it is not your turn to guess")]
    OutOfTurn,
    #[cfg(feature = "web")]
    #[error("give your {} first", if *.0 == Role::Maker { "score" } else { "guess" })]
    EmptyRow(Role),
    /// It holds the referee's message.
    #[error("{0}")]
    RefusedGuess(String),
    #[error(transparent)]
    NotAScore(#[from] NotAScore),
    #[error("there is no such row to mend; you have scored {}", counted(*scored, "row"))]
    NoSuchRow { scored: usize },
    #[error("keep your secret until the computer is stuck")]
    NotStuck,
    #[error(transparent)]
    IllegalCode(Illegal),
    #[error(
        "{word} is not in the word list, and does not fit your score in row {row}; check its \
         spelling, or change that score"
    )]
    UnlikelyWord { word: String, row: usize },
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there are no hints, as {0}")]
    NoHints(BadSetting),
}

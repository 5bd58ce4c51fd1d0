//! A recorded game, played again through the rules: `pegboard replay`.
//!
//! [`from_journal`] and [`from_gcg`] each make a [`Replay`], which [`text`] shows to a person. A
//! record that breaks the rules still makes a replay, which stops at the discrepancy. For a report,
//! a [`Selection`] picks the games that are worth showing and replays them.

mod gcg;
mod journal;
mod selection;
pub mod text;

use std::path::Path;

use serde::Serialize;
use serde_json::{Map, Value};

pub use gcg::from_gcg;
pub use journal::{WantedGame, find_game, from_journal};
pub use selection::{Reason, Selection};

use crate::base::Observer;
use crate::base::files::shown;
use crate::base::text::printable;
use crate::games::drawing::Animation;
use crate::games::replay::Step;
use crate::referee::Seat;
use crate::tournament::journal::Outcome;

/// It continues a sentence that begins with a journal's name.
const OTHER_WORDS: &str = "was played with other word lists than this release has";

/// A game move by move, in the shape that `--json` prints.
#[derive(Serialize)]
pub struct Replay {
    pub game: String,
    pub number: u64,
    #[serde(skip)]
    pub deal: u64,
    /// A name for each seat.
    pub players: Vec<String>,
    /// See [`crate::games::Contest::first_seat`].
    #[serde(skip)]
    first_seat: Seat,
    pub moves: Vec<Step>,
    /// `None` if the record stops before the end.
    pub outcome: Option<Outcome>,
    #[serde(flatten)]
    pub facts: Map<String, Value>,
    /// Where the record and the rules disagree. The moves stop there, unless only a figure is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discrepancy: Option<String>,
    /// It was played with other word lists than this release has, which may explain a discrepancy.
    #[serde(skip)]
    pub has_other_words: bool,
    #[serde(skip)]
    pub picture: String,
    /// Only a game from a journal has one.
    #[serde(skip)]
    pub animation: Option<Animation>,
    /// The game in its own notation, if it has one and comes from a journal.
    #[serde(skip)]
    pub transcript: Option<String>,
}

impl Replay {
    /// The players that were entered, as the journal names them.
    pub fn entrants(&self) -> &[String] {
        &self.players[self.first_seat..]
    }

    /// The discrepancy and its likely cause, to follow the words "the record".
    pub fn complaint(&self) -> Option<String> {
        let discrepancy = printable(self.discrepancy.as_ref()?);
        Some(if self.has_other_words {
            format!("needs the release that wrote it, which had other word lists: {discrepancy}")
        } else {
            format!("breaks the rules: {discrepancy}")
        })
    }
}

pub fn warn_of_other_words(journal: &Path, observer: &dyn Observer) {
    observer.warn(&format!("{} {OTHER_WORDS}, so a replay may go otherwise", shown(journal)));
}

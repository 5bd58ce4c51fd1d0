//! What every answer has in common, whatever the game.

use schemars::JsonSchema;
use serde::Serialize;

use super::frame::{Message, NEW_GAME};
use super::json::Outline;
use crate::base::text::shortened;
use crate::referee::{ErrorKind, Refusal};

/// How much of a note the record keeps.
const MAX_NOTE_CHARS: usize = 16_000;

pub struct Reply {
    pub id: Option<i64>,
    pub note: Option<String>,
    pub gives_up: bool,
}

/// Forfeits the game.
#[derive(Serialize, JsonSchema)]
pub struct GiveUp {}

impl Message for GiveUp {
    const TYPE: &str = "give-up";
}

impl Reply {
    /// A request for a game is refused here, so a caller that allows one looks for it first.
    pub fn read(line: &Outline) -> Result<Self, Refusal> {
        if line.kind == NEW_GAME {
            return Err(bad_message(
                "the referee deals these games, so do not send `new-game`; only answer the lines \
                 that have an `id`",
            ));
        }
        let note = line.note().map(|note| shortened(&note, MAX_NOTE_CHARS));
        Ok(Self { id: line.id()?, note, gives_up: line.kind == GiveUp::TYPE })
    }
}

pub fn bad_message(message: impl ToString) -> Refusal {
    Refusal::new(ErrorKind::BadMessage, message)
}

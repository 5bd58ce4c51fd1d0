//! What the players of a program's game see. It is the frame of every table game.

use std::ops::RangeInclusive;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::description::MAX_SEATS;
use super::game::ProgramGame;
use super::lines::Turn;
use super::moves::{Move, listed_entry};
use super::rules::Rules;
use crate::protocol::{
    ListMoves, Object, TableGame, Text, bad_message, in_plain_words, nests_deeper_than,
};
use crate::referee::{ErrorKind, Points, Refusal, SeatView};

const MAX_MOVE_BYTES: usize = 64 << 10;
/// It is half of what a line may have, so that a program can put a move into a view.
const MAX_MOVE_NESTING: usize = 32;

#[derive(PartialEq, JsonSchema)]
#[schemars(with = "Object", inline)]
pub struct View {
    /// A seat is shown a view only in its own turn.
    pub turn: Option<Arc<Turn>>,
    pub scores: Option<Vec<Points>>,
}

impl View {
    fn legal(&self) -> Option<&[Move]> {
        self.turn.as_ref()?.legal.as_deref()
    }
}

/// It is empty in a turn that has no list.
pub fn legal_moves(seen: &SeatView<ProgramGame>) -> Vec<Move> {
    seen.view.legal().unwrap_or_default().to_vec()
}

impl TableGame for ProgramGame {
    const SEATS: RangeInclusive<usize> = 1..=MAX_SEATS;
    /// Each turn may have a list or not, so the view writes `legal` itself.
    const LEGAL_MOVES: Option<ListMoves<Self>> = None;

    fn example_move(seen: &SeatView<Self>) -> Move {
        let first = seen.view.legal().and_then(<[Move]>::first);
        first
            .filter(|Move(entry)| entry.text().len() < 200)
            .cloned()
            .unwrap_or(Move(Object::empty()))
    }

    /// An answer becomes the entry that it means. Any other goes into the record as it is.
    fn complete_move(seen: &SeatView<Self>, answer: Move) -> Result<Move, Refusal> {
        if let Some(Ok(entry)) = seen.view.legal().map(|legal| listed_entry(legal, &answer)) {
            return Ok(entry.clone());
        }
        let Move(object) = &answer;
        if object.text().len() > MAX_MOVE_BYTES
            || nests_deeper_than(MAX_MOVE_NESTING, object.text())
        {
            let problem = format!(
                "the move is over 64 KiB, or nests more than {MAX_MOVE_NESTING} deep; send only \
                 the fields that the game needs"
            );
            return Err(Refusal::new(ErrorKind::IllegalMove, problem));
        }
        match object.check_values() {
            // A copy takes a fifth of the memory that the answer was given room for.
            Ok(()) => Ok(Move(object.made_whole())),
            Err(error) => Err(bad_message(format!(
                "the move cannot be read: {}; keep to UTF-8 text, and numbers of usual sizes",
                in_plain_words(&error.to_string())
            ))),
        }
    }

    fn final_scores(view: &View) -> Option<Vec<Points>> {
        view.scores.clone()
    }

    fn about(rules: &Rules) -> Option<&str> {
        rules.program.description.about.as_deref()
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut line = serializer.serialize_map(None)?;
        if let Some(turn) = &self.turn {
            for (Text(name), value) in turn.view.fields().0 {
                line.serialize_entry(&name, value)?;
            }
        }
        if let Some(legal) = self.legal() {
            let entries = Vec::from_iter(legal.iter().map(|Move(entry)| entry.json()));
            line.serialize_entry("legal", &entries)?;
        }
        line.end()
    }
}

/// The built-in strategies look only at the list.
impl<'de> Deserialize<'de> for View {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Listed {
            seat: usize,
            legal: Option<Vec<Move>>,
        }

        let Listed { seat, legal } = Listed::deserialize(deserializer)?;
        Ok(Self { turn: Some(Arc::new(Turn { seat, view: Object::empty(), legal })), scores: None })
    }
}

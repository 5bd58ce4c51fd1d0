//! Scrabble at a table: how its view and its moves are written.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::position::BadPosition;
use super::{Move, Position, Rules, SEATS, Scrabble, View};
use crate::base::text::shortened;
use crate::protocol::{ListMoves, TableGame};
use crate::referee::{Points, SeatView};

/// How much of a move's text the record keeps. No legal move is as long.
const MAX_KEPT_CHARS: usize = 40;

impl TableGame for Scrabble {
    const SEATS: RangeInclusive<usize> = SEATS;
    /// A rack can have thousands of plays, and finding them is the point of the game.
    const LEGAL_MOVES: Option<ListMoves<Self>> = None;

    fn example_move(_seen: &SeatView<Self>) -> Move {
        Move::Place { at: "8H".to_owned(), word: "CAT".to_owned() }
    }

    fn final_scores(view: &View) -> Option<Vec<Points>> {
        Some(view.scores.iter().copied().map(Points::from).collect())
    }

    fn words(rules: &Rules) -> Option<Vec<&str>> {
        Some(rules.lexicon.words().collect())
    }
}

/// A [`View`] as players read it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct WrittenView {
    /// 15 rows of 15 squares: `.` is empty, and a letter in lower case is a blank.
    board: Vec<String>,
    /// Your tiles, sorted, with `?` for a blank.
    rack: String,
    /// By seat.
    scores: Vec<i32>,
    /// How many tiles each seat holds. An ejected seat has none.
    rack_sizes: Vec<usize>,
    /// How many tiles are in the bag.
    bag: usize,
    /// The turns since anybody scored.
    scoreless: usize,
}

impl From<View<'_>> for WrittenView {
    fn from(view: View) -> Self {
        Self {
            board: view.board.rows(),
            rack: view.rack.to_string(),
            scores: view.scores,
            rack_sizes: view.rack_sizes,
            bag: view.bag_size,
            scoreless: view.scoreless,
        }
    }
}

impl TryFrom<WrittenView> for View<'_> {
    type Error = BadPosition;

    fn try_from(written: WrittenView) -> Result<Self, BadPosition> {
        let Position { board, rack } = Position::read(&written.board, &written.rack)?;
        Ok(Self {
            board: Cow::Owned(board),
            rack,
            scores: written.scores,
            rack_sizes: written.rack_sizes,
            bag_size: written.bag,
            scoreless: written.scoreless,
        })
    }
}

/// A Scrabble move: `at` and `word`, or `exchange`, or `pass`.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("oneOf" = [
    { "required": ["at", "word"] }, { "required": ["exchange"] }, { "required": ["pass"] }
]))]
pub struct WrittenMove {
    /// The word's first square: 8D runs across, and D8 down.
    at: Option<String>,
    /// In upper case, with a blank in lower case. A tile that is already there is its letter or `.`.
    word: Option<String>,
    /// The tiles to return, with `?` for a blank.
    exchange: Option<String>,
    pass: Option<bool>,
}

impl TryFrom<WrittenMove> for Move {
    type Error = &'static str;

    fn try_from(
        WrittenMove { at, word, exchange, pass }: WrittenMove,
    ) -> Result<Self, Self::Error> {
        let kept = |text: String| shortened(&text, MAX_KEPT_CHARS);
        match (at, word, exchange, pass.unwrap_or(false)) {
            (Some(at), Some(word), None, false) => {
                Ok(Self::Place { at: kept(at), word: kept(word) })
            }
            (None, None, Some(tiles), false) => Ok(Self::Exchange { exchange: kept(tiles) }),
            (None, None, None, true) => Ok(Self::PASS),
            _ => Err(r#"give exactly one of these: `at` and `word`, `exchange`, or "pass":true"#),
        }
    }
}

//! The lines after a journal's header. They are a stored format, described in `docs/journals.md`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::fingerprint::ProgramVersion;
use super::outcome::Outcome;
use crate::games::Contest;
use crate::games::replay::Moves;
use crate::protocol::Outbox;
use crate::referee::{Fault, History, Points, Seat};
use crate::tournament::entrant::Entrant;
use crate::tournament::standings::Attainment;

/// Any line after the header.
pub enum JournalLine<M> {
    Game(GameLine<M>),
    Amendment(Amendment),
    Warning(WarningLine),
    Check(CheckLine),
    Review(ReviewLine),
    Redo(RedoLine),
    Points(PointsLine),
}

/// A finished game. `M` is as much of its record as the reader wants.
#[derive(Clone, Serialize, Deserialize)]
pub struct GameLine<M> {
    /// Its number in the schedule.
    pub game: u64,
    pub deal: u64,
    /// In the order of their seats.
    pub players: Vec<String>,
    pub outcome: Outcome,
    /// Each seat's, at a table whose game counts points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<Vec<Points>>,
    pub moves: M,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub story: Option<Box<RawValue>>,
    /// Of some of its faults, each with its player's place among the `players`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub histories: Vec<(usize, Arc<History>)>,
}

/// A game whose moves are still JSON text, since only its own rules can read them.
pub type RawGame = GameLine<Box<RawValue>>;

impl RawGame {
    pub fn to_bytes(&self) -> Vec<u8> {
        line("game", self)
    }

    pub fn as_moves(&self) -> Moves<'_> {
        Moves::new(&self.moves, self.story.as_deref())
    }
}

impl<M> GameLine<M> {
    /// See [`Outcome::attainment`].
    pub fn attainment(&self, contest: &Contest, seat: Seat) -> Option<Attainment> {
        self.outcome.attainment(contest, self.scores.as_deref(), seat, self.players.len())
    }

    pub fn is_lost_by(&self, name: &str) -> bool {
        self.outcome.is_lost_by((0..self.players.len()).filter(|&seat| self.players[seat] == name))
    }

    pub fn has_player(&self, name: &str) -> bool {
        self.players.iter().any(|player| player == name)
    }
}

/// From here on these are the entrants, and the earlier games of those in `redo` are set aside.
#[derive(Default, Serialize, Deserialize)]
pub struct Amendment {
    pub entrants: Vec<Entrant>,
    pub redo: Vec<String>,
    /// The number of deals, if it is raised.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<u64>,
    /// Files to add to the header's `inputs`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<String>,
    /// The game's program, if it has changed. All earlier games are then among those set aside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<ProgramVersion>,
}

impl Amendment {
    pub fn of(entrants: &[Entrant]) -> Self {
        Self { entrants: entrants.to_vec(), ..Self::default() }
    }
}

/// The earlier lines of these games are set aside.
#[derive(Serialize, Deserialize)]
pub struct RedoLine {
    pub games: Vec<GameKey>,
}

/// A game's number, and the name of its first player that is not an opposing baseline.
pub type GameKey = (u64, String);

#[derive(Clone, Serialize, Deserialize)]
pub struct WarningLine {
    pub name: String,
    pub kind: String,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<Arc<History>>,
}

/// How an entrant's check went. It is kept so that a rerun cannot change it by chance.
#[derive(Serialize, Deserialize)]
pub struct CheckLine {
    pub name: String,
    pub failure: Option<Fault>,
}

/// What a second look at an entrant's games has shown. Only whoever took that look can read it.
#[derive(Serialize, Deserialize)]
pub struct ReviewLine {
    pub name: String,
    pub review: Box<RawValue>,
}

/// What each entrant was given for all that is above it. It counts only as a journal's last line.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PointsLine {
    pub points: BTreeMap<String, Option<Points>>,
    pub out_of: Points,
}

pub fn line(kind: &'static str, fields: &impl Serialize) -> Vec<u8> {
    let mut line = Outbox(Vec::with_capacity(512));
    line.send_as(kind, fields, None);
    line.0
}

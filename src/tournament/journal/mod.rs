//! The journal: an append-only JSON Lines file that holds a whole tournament.
//!
//! A run holds a [`Journal`], which locks the file and appends a line for each finished game. A
//! [`Reader`] gives back the [`Header`] and then each [`JournalLine`]. An [`Archive`] boils those
//! lines down to what the standings need, both to resume a run and to report on one.
//!
//! This file defines the lines. They are a stored format, described in `docs/journals.md`.

mod archive;
mod errors;
mod fingerprint;
mod glance;
mod identity;
mod outcome;
mod reader;
mod redaction;
mod seal;
mod writer;

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

pub use archive::Archive;
pub use errors::BadJournal;
pub use outcome::Outcome;
pub use reader::Reader;
pub use redaction::Redaction;
pub use writer::{Journal, Redo};

use super::plan::Dimensions;
use super::{Entrant, Plan, Tournament};
use crate::games::replay::Moves;
use crate::games::{Contest, Deals};
use crate::referee::{Fault, History};
use fingerprint::Hashes;

/// The newest format that this release reads, and the one that it writes.
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct HeaderLine {
    version: u64,
    words: Option<String>,
    /// How many secrets there are, in a run that plays them all. If absent, the rules are asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    secrets: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    program_files: Option<Hashes>,
    #[serde(flatten)]
    plan: Plan,
}

/// What a journal says about its tournament. It is enough for the standings, so reading one does
/// not build the game's rules, and does not depend on this release's word lists.
pub struct Header {
    /// Its rules have every default spelt out.
    pub plan: Plan,
    /// A hash of the word lists that it was played with, which also pins the built-in ones.
    pub words: Option<String>,
    /// For a game that is a program, the files that its command names.
    program_files: Option<Hashes>,
    dimensions: Dimensions,
}

impl Header {
    pub fn contest(&self) -> &Contest {
        &self.dimensions.contest
    }

    /// The names of the baselines that take the other seats, in a gauntlet at tables.
    fn opponents(&self) -> Vec<&str> {
        let has_any = self.plan.has_opponents(self.contest());
        let opponents = self.plan.entrants.iter().filter(|entrant| has_any && entrant.is_baseline);
        opponents.map(|entrant| entrant.name.as_str()).collect()
    }

    fn of(tournament: &Tournament) -> Self {
        let ruleset = &tournament.dealer.ruleset;
        Self {
            plan: Plan { rules: ruleset.settings(), ..tournament.plan.clone() },
            words: ruleset.vocabulary().words_hash(),
            program_files: fingerprint::of_program(&tournament.plan.game, &tournament.base),
            dimensions: tournament.dimensions.clone(),
        }
    }

    /// Whether the two were begun with other commands or files for the game's program.
    fn has_other_program_than(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|header| header.plan.game.program.as_ref());
        own.map(|program| &program.command) != others.map(|program| &program.command)
            || self.program_files != other.program_files
    }

    fn into_line(self) -> Vec<u8> {
        let Self { plan, words, program_files, dimensions, .. } = self;
        let secrets = (plan.deals == Deals::AllSecrets).then_some(dimensions.deals);
        let mut fields =
            json!(HeaderLine { version: VERSION, words, secrets, program_files, plan });
        fields[seal::KEY] = seal::of(&fields).into();
        line("header", &fields)
    }
}

/// Any line after the header.
pub enum JournalLine<M> {
    Game(GameLine<'static, M>),
    Amendment(Amendment),
    Warning(WarningLine),
    Check(CheckLine),
}

/// A finished game. `M` is as much of its record as the reader wants.
#[derive(Clone, Serialize, Deserialize)]
pub struct GameLine<'a, M> {
    /// Its [`Fixture::number`].
    pub game: u64,
    pub deal: u64,
    /// In the order of their seats.
    pub players: Vec<Cow<'a, str>>,
    pub outcome: Outcome,
    /// It shows whether a gauntlet's deals are all the same game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<u8>,
    pub moves: M,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub story: Option<Box<RawValue>>,
    /// Of some of its faults, each with its player's place among the `players`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub histories: Vec<(usize, Arc<History>)>,
}

impl GameLine<'_, Box<RawValue>> {
    pub fn to_bytes(&self) -> Vec<u8> {
        line("game", self)
    }

    pub fn as_moves(&self) -> Moves<'_> {
        Moves { record: self.moves.get(), story: self.story.as_deref().map(RawValue::get) }
    }
}

impl<M> GameLine<'_, M> {
    pub fn has_player(&self, name: &str) -> bool {
        self.players.iter().any(|player| player == name)
    }

    pub fn has_any_of(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.has_player(name))
    }
}

/// From here on these are the entrants, and the earlier games of those in `redo` are set aside.
#[derive(Serialize, Deserialize)]
pub struct Amendment {
    entrants: Vec<Entrant>,
    pub redo: Vec<String>,
    /// The number of deals, if it is raised.
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<u64>,
}

/// The earlier lines of these games are set aside. A [`Reader`] leaves those lines out.
#[derive(Serialize, Deserialize)]
struct RedoLine {
    games: Vec<GameKey>,
}

/// A game's number, and the name of its first player that is not an opposing baseline.
type GameKey = (u64, String);

#[derive(Serialize, Deserialize)]
pub struct WarningLine {
    name: String,
    pub kind: String,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<Arc<History>>,
}

/// How an entrant's check went. It is kept so that a rerun cannot change a mark by chance.
#[derive(Serialize, Deserialize)]
pub struct CheckLine {
    name: String,
    failure: Option<Fault>,
}

fn line(kind: &str, fields: &impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct Typed<'a, T> {
        r#type: &'a str,
        #[serde(flatten)]
        fields: &'a T,
    }

    let mut line = Vec::with_capacity(512);
    serde_json::to_writer(&mut line, &Typed { r#type: kind, fields })
        .expect("a line is a struct of plain values, and a Vec takes any write");
    line.push(b'\n');
    line
}

//! Why a journal cannot be read, or cannot record a run.

use crate::base::files::BadFile;
use crate::base::log::BadLogLine;
use crate::base::text::{printable, quoted};
use crate::games::BadSetting;
use crate::protocol::BadJson;
use crate::tournament::bad_entrant::BadEntrants;

/// Why journals cannot be read. A `name` is a journal's path, ready to show.
///
/// The large causes are boxed, because reading each line returns a result with room for this.
#[derive(Debug, thiserror::Error)]
pub enum BadJournal {
    #[error("name at least one journal")]
    NoneNamed,
    #[error(transparent)]
    Unreadable(#[from] BadFile),
    #[error("{name} holds no tournament yet; run that first")]
    Empty { name: String },
    #[error(
        "{name} is not a journal, as it does not start with a header; --journal writes one, \
         and `replay` knows a GCG record by its ending .gcg"
    )]
    NoHeader { name: String },
    #[error(
        "{name} is in journal format {version}, which is newer than format {newest}; \
         use a newer pegboard"
    )]
    TooNew { name: String, version: u64, newest: u64 },
    #[error("{name} has a damaged header: {cause}; restore it")]
    DamagedHeader { name: String, cause: Box<Damage> },
    #[error("{name} is damaged at line {line}: {cause}; restore it, or delete that line")]
    DamagedLine { name: String, line: u64, cause: Box<Damage> },
    #[error(
        "{name} has a second header at line {line}; do not join journals into one file, but \
         give `report` each of them"
    )]
    SecondHeader { name: String, line: u64 },
    #[error("{first} and {second} are not of one tournament: {cause}")]
    NotOneTournament { first: String, second: String, cause: Box<Difference> },
    #[error(
        "{first} and {second} have different results for {game}; leave out the journal that should \
         not count"
    )]
    Conflict { first: String, second: String, game: String },
    #[error("{name} has two different results for {game}; delete the line that should not count")]
    TwoResults { name: String, game: String },
    /// The entrants of all the journals together do not fit in a schedule.
    #[error(transparent)]
    Schedule(#[from] BadSetting),
}

/// What is wrong with one line.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error(transparent)]
    Line(#[from] BadLogLine),
    #[error(transparent)]
    Json(#[from] BadJson),
    #[error("there is no line of type {}", quoted(.0))]
    UnknownType(String),
    #[error(transparent)]
    Entrants(#[from] BadEntrants),
    #[error(transparent)]
    Plan(#[from] BadSetting),
    #[error("{} is not an entrant", quoted(.0))]
    NotAnEntrant(String),
    #[error("its game is not in the schedule")]
    NotScheduled,
    #[error("it cannot raise the number of deals to {0}")]
    CannotExtend(u64),
    #[error("its number is too large")]
    NumberTooLarge,
    #[error("its outcome does not fit its moves")]
    WrongOutcome,
    #[error("its seed or a setting has changed since it was written")]
    BrokenSeal,
}

/// How two tournaments differ.
#[derive(Debug, thiserror::Error)]
pub enum Difference {
    #[error("the {key} setting is {first} in the first and {second} in the second")]
    Setting { key: String, first: String, second: String },
    #[error(
        "their players differ; a knockout, or a league at tables of three or more, can take no new \
         one, and a league at tables can lose none"
    )]
    Players,
    #[error("they were extended in different steps, so their games have different numbers")]
    Extensions,
    #[error("{} is another version in each; run every shard with --redo {}", quoted(.0), printable(&shell_words::quote(.0)))]
    Program(String),
    #[error("each has another version of the game's program; play the shards again with one")]
    Rules,
}

/// Why a run cannot resume a journal.
#[derive(Debug, thiserror::Error)]
pub enum CannotResume {
    #[error("--redo names {}, who is not a player; check the spelling", quoted(.0))]
    UnknownRedo(String),
    #[error(
        "the journal {name} and this run are not the same tournament: {cause}; run it as before, \
         or name a new journal"
    )]
    OtherTournament { name: String, cause: Difference },
    #[error(
        "{name} has games of another version of the game's program; to play by the new rules, give \
         --journal a new name"
    )]
    OtherRules { name: String },
    #[error(
        "{name} has games of {players}; to set them aside, run the same command with{flags}, or \
         name a new journal"
    )]
    StaleGames { name: String, players: String, flags: String },
}

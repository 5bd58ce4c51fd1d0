//! Many games among many players: who plays what, who is disqualified, and how they rank.
//!
//! A [`Plan`] says what is to be played. Checking it gives a [`Tournament`], whose [`Lineup`] has
//! every [`Entrant`] ready to play. The plan's [`Format`] then draws up a
//! [`Scoreboard`], asks for it to be filled, and works out the [`Standings`] from it.
//!
//! A [`Run`] fills the scoreboard from its [`journal`], and then by playing the games that are still
//! missing. A report fills it from journals alone, so the two cannot disagree.

mod bad_entrant;
mod entrant;
mod fault_limit;
pub mod journal;
mod plan;
pub mod roster;
mod run;
mod schedule;
mod standings;

pub use entrant::{Entrant, Plays, check_names, entrants_from_arguments, namesakes, split_name};
pub use fault_limit::FaultLimit;
pub use plan::{BadPlan, Format, MAX_DEALS, Plan, Shard};
pub use run::{CommandOptions, Lineup, Run, Tournament, workers};
pub use schedule::administrator::advancing_ranks;
pub use standings::{
    Figures, FirstFault, KnockoutTable, Ranking, Row, Standings, Status, Tally, Totals,
};
pub use standings::{Lead, Sample, running_interval, skewed_interval};

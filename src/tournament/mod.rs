//! Many games among many players: who plays what, who is disqualified, and how they rank.
//!
//! A [`Plan`] says what is to be played, and by which [`Entrant`]s. Its `schedule` fixes who meets on
//! which deal, and its `standings` are worked out from a scoreboard of those games.
//!
//! A [`Run`] fills the scoreboard from its [`journal`], and then by playing the games that are still
//! missing. A report fills it from journals alone. Both end with the same [`Results`], so the two
//! cannot disagree.

mod bad_entrant;
mod entrant;
mod folders;
mod plan;
mod schedule;

mod standings;

pub mod journal;

mod results;

mod run;

pub use bad_entrant::check_names;
pub use entrant::{Entrant, entrants_of_flags};
pub use plan::{Penalty, Plan};
pub use results::Results;
pub use run::check::{Findings, Step, USUAL_SEED, examine};
pub use run::{Policy, Run, Usual, workers};
pub use schedule::administrator::advancing_ranks;
pub use standings::{
    Figures, FirstFault, KnockoutTable, Pairing, Ranking, Row, Standings, Status, Tally, Totals,
    VARY_THE_DEALS,
};
pub use standings::{Lead, Sample, Shape, cut_to, running_interval};

//! Plays a tournament's games.
//!
//! A [`Run`] is opened from a description and a [`Policy`]. That makes a plan, checks it into a
//! `Setup` whose `Lineup` has every entrant ready, and takes the journal. The run then has the
//! standings worked out, and fills each scoreboard that they ask for: first from the journal, and then
//! by playing. `dispatch` hands the missing games to workers, and each worker's `Host` plays them.

pub mod check;
mod dispatch;
mod host;
mod jobs;
mod ledger;
mod lineup;
mod opening;
mod playing;
mod policy;
mod programs;
mod setup;
mod watching;
pub mod workers;

pub use playing::Run;
pub use policy::{Policy, Usual};

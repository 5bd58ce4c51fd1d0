//! Plays a tournament's games.

mod dispatch;
mod host;
mod lineup;
mod tournament;
pub mod workers;

pub use dispatch::Run;
pub use lineup::{CommandOptions, Lineup};
pub use tournament::Tournament;

//! Grades the guesses of a guessing game against best play: `pegboard review`.
//!
//! The [`Games`] are read from a tournament's journals, and give the [`Reviews`] of
//! their players. [`Reviewing`] does all that for a report or for marks. [`text`] lays reviews out.

mod games;
mod players;
mod request;
mod reviewing;
pub mod text;

pub use games::Games;
pub use players::{PlayerReview, Reviews, Slip};
pub use request::ReviewRequest;
pub use reviewing::Reviewing;

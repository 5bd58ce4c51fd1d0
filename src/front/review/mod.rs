//! Grades the guesses of a guessing game against best play: `pegboard review`.
//!
//! [`Games`] are read from a tournament's journals, and a [`Reviewer`] makes the [`Reviews`] of
//! their players. [`Reviewing`] does all that for a report or for marks. [`text`] lays reviews out.

mod games;
mod players;
mod reviewing;
pub mod text;

pub use games::Games;
pub use players::{PlayerReview, Reviewer, Reviews, Slip};
pub use reviewing::Reviewing;

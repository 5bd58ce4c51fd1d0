//! The solver for people: `pegboard solve` and `pegboard hint`.
//!
//! A [`SolveRequest`] or a [`HintRequest`] has a command's arguments, and gives the text to print.
//! [`rows`] reads the guesses that a person types, [`lists`] finds their word lists, and [`threads`]
//! runs the solver.

mod hint;
pub mod lists;
pub mod rows;
mod scrabble_hint;
mod search_journals;
mod solve;
mod text;
pub mod threads;
mod tuning;

pub use hint::HintRequest;
pub use solve::{SolveRequest, guessing_games, solve};

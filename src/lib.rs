//! A referee for code-breaking and tile games, for players in any language.
//!
//! Most people use the `pegboard` and `xref` programs. The library lets a Rust program [`score`]
//! a guess, [`solve`] a game, or drive an [`Engine`] without a subprocess.

// The layers, lowest first. A module imports only from its own group and those before it, which
// `tests/layers.rs` checks. Up to `protocol` there are no files, processes, printing or clocks.

mod code;
mod game;
mod locks;
mod progress;
mod refusal;
mod seed;
mod text;
mod words;

mod games;

mod referee;
mod solver;

mod gcg;
mod narration;
mod players;
mod protocol;

mod files;
mod process;

mod catalog;
mod table;

mod audit;
mod tournament;

mod bot;
mod check;
mod engine;
mod friendly;
mod replay;
mod ui;
mod xref;

#[doc(hidden)]
pub mod cli;
mod facade;

pub use engine::Engine;
pub use facade::{Error, Score, Solved, score, solve};

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded_properties() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}

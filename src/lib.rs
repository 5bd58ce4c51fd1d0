//! A referee for code-breaking games, board games and your own, for bots in any language.
//!
//! Most people use the `pegboard` and `xref` programs. The library lets a Rust program [`score`]
//! a guess, [`solve`] a game, or drive an [`Engine`] without a subprocess.

#![cfg_attr(not(feature = "web"), allow(dead_code, reason = "only a page uses drawings and picks"))]

// A folder imports only from those above it, which `tests/layers.rs` checks.

mod base;

mod referee;

mod protocol;

mod process;

mod games;

mod config;

mod tournament;

mod class;

mod front;

#[doc(hidden)]
pub mod cli;

pub use front::engine::Engine;
pub use front::library::{Error, Score, Solved, score, solve};

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded_properties() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}

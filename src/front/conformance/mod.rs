//! The conformance suite: plays any game over the wire, and checks it after every move.
//!
//! A `Trial` is one game under random settings. Each player is a `Remote`, which gets only
//! lines, and may garble its answers. Then the game's ruleset audits the record, position by position.
//! If no seat misbehaved, the same strategies play again without the wire, and must move alike.
//!
//! The tests run it briefly on every game, and `pegboard stress` for as long as it is asked to.

mod junk;
mod playing;
mod remote;
mod stress;
mod trial;

pub use stress::{StressRequest, stress};

#[cfg(test)]
mod tests;

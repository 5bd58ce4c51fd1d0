//! Who plays which deal, in a fixed order that no result and no timing can change.
//!
//! A schedule is a few [`Lane`]s, each a sequence of [`Fixture`]s. A league's lanes follow from its
//! entrants and its [`Stages`]. A knockout has new lanes for each round, at the tables that its
//! [`administrator`] draws up.

pub mod administrator;
mod lane;
mod stages;

pub use lane::{EntrantId, Fixture, Gauntlet, Lane, TableLeague, pairs_among};
pub use stages::{Stage, Stages};

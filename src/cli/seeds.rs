//! The seed of a command that keeps no journal.

use std::io;

use super::exit::remark;
use crate::base::seed::random_seed;
use crate::base::text::printable;

pub fn seed_or_random(seed: Option<String>) -> io::Result<String> {
    seed.map_or_else(random_seed, Ok)
}

/// Printed before the first game, so that a run that goes wrong can be repeated.
pub fn announce_seed(seed: &str) {
    remark(format_args!("seed: {}", printable(seed)));
}

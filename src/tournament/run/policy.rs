//! What the caller of a run decides, beyond the settings that its user gave.

use std::collections::BTreeSet;

use crate::config::Shard;
use crate::tournament::journal::Journal;
use crate::tournament::plan::Plan;

pub trait Policy: Sync {
    fn adapt(&self, _plan: &mut Plan) {}

    /// Which share of a larger tournament's entrants the run has been given, if only one.
    fn share(&self) -> Option<Shard> {
        None
    }

    /// Whether the games of those who have changed or left are set aside unasked. If not, such a
    /// run is refused. Only if so do a player's variables, and the files that it shares, count as its own.
    fn plays_again(&self) -> bool {
        false
    }

    /// Whether it plays on all cores unless it is told a number of jobs. If not, it has one.
    fn uses_all_cores(&self) -> bool {
        false
    }

    /// Why the run may play no game, if it may only show those that its journal has.
    fn refusal(&self) -> Option<String> {
        None
    }

    /// Fits the plan to the journal that it resumes. Those who are `up_to_date` keep their games.
    fn resume(&self, _plan: &mut Plan, _journal: &Journal, _up_to_date: &BTreeSet<String>) {}
}

/// The settings say all.
pub struct Usual;

impl Policy for Usual {}

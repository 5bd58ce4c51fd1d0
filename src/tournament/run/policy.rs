//! What the caller of a run decides, beyond the settings that its user gave.

use std::collections::BTreeSet;

use crate::tournament::journal::Journal;
use crate::tournament::journal::fingerprint::Coverage;
use crate::tournament::plan::Plan;

pub trait Policy: Sync {
    fn adapt(&self, _plan: &mut Plan) {}

    /// How closely the players' files are compared with those that the journal has seen.
    fn coverage(&self) -> Coverage {
        Coverage::Sample
    }

    /// Whether the games of those who have changed or left are set aside unasked. If not, such a
    /// run is refused.
    fn plays_again(&self) -> bool {
        false
    }

    /// Fits the plan to the journal that it resumes. Those who are `up_to_date` keep their games.
    fn resume(&self, _plan: &mut Plan, _journal: &Journal, _up_to_date: &BTreeSet<String>) {}
}

/// The settings say all.
pub struct Usual;

impl Policy for Usual {}

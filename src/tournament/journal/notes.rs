//! What is known of a player beside its results.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::value::RawValue;

use super::lines::WarningLine;
use crate::referee::{Fault, Times};

#[derive(Clone, Default)]
pub struct Notes {
    pub times: Times,
    /// The numbers of the games in which it had a fault.
    pub faulty_games: BTreeSet<u64>,
    /// Its latest of each kind.
    pub warnings: BTreeMap<String, WarningLine>,
    pub check: CheckResult,
    /// Its latest, which may be of other games than it has now.
    pub review: Option<Box<RawValue>>,
}

/// How `pegboard check` went.
#[derive(Clone, Default)]
pub enum CheckResult {
    #[default]
    NotYet,
    Passed,
    Failed(Box<Fault>),
}

impl Notes {
    pub fn add_game(&mut self, number: u64, times: Times, has_fault: bool) {
        self.times.add(times);
        self.faulty_games.extend(has_fault.then_some(number));
    }

    pub fn add_warning(&mut self, warning: WarningLine) {
        self.warnings.insert(warning.kind.clone(), warning);
    }

    pub fn add_check(&mut self, failure: Option<Fault>) {
        self.check = failure.map_or(CheckResult::Passed, |fault| CheckResult::Failed(fault.into()));
    }

    /// `None` if every answer was instant.
    pub fn slow_times(&self) -> Option<Times> {
        Some(self.times).filter(|times| !times.are_all_instant())
    }
}

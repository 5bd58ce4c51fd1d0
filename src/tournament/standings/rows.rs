//! One player's figures in a league.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::text::counted;

use super::statistics::Lead;
use crate::referee::{FaultKind, Points};

#[derive(Serialize)]
pub struct Row {
    pub rank: usize,
    pub name: String,
    pub games: u64,
    #[serde(flatten)]
    pub figures: Figures,
    pub faults: BTreeMap<FaultKind, u64>,
    /// The errors that `--retries` let it mend.
    #[serde(skip_serializing_if = "is_zero")]
    pub forgiven: u64,
    /// Over the next row. The last row has none.
    /// The JSON gives this under `neighbours`, so that a guessing player's row stays the same
    /// whoever else plays.
    #[serde(skip)]
    pub lead: Option<Lead>,
    /// Its score or its share on each deal. Scores are kept only where nobody is disqualified.
    #[serde(skip)]
    pub by_deal: Vec<f64>,
}

impl Row {
    /// Such as "2 timeout, 1 forgiven error".
    pub fn faults_in_words(&self) -> String {
        let mut faults =
            Vec::from_iter(self.faults.iter().map(|(kind, count)| format!("{count} {kind}")));
        if self.forgiven > 0 {
            faults.push(counted(self.forgiven as usize, "forgiven error"));
        }
        faults.join(", ")
    }
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Figures {
    Guesses {
        solved: u64,
        total_guesses: Points,
        mean: f64,
        interval: [f64; 2],
        worst: u16,
        /// How many games were solved with 1 guess, with 2, and so on.
        #[serde(skip)]
        histogram: Vec<u64>,
    },
    Score {
        total_score: Points,
        mean: f64,
        /// Its ends are infinite after a single game, which the JSON shows as nulls.
        interval: [f64; 2],
    },
    Rating {
        #[serde(flatten)]
        tally: Tally,
        rating: f64,
        interval: [f64; 2],
        against: BTreeMap<String, Tally>,
    },
    Share {
        #[serde(flatten)]
        tally: Tally,
        /// Of the points, a draw being half.
        share: f64,
        interval: [f64; 2],
        against: BTreeMap<String, Tally>,
        /// Its share on each deal, against each baseline.
        #[serde(skip)]
        by_baseline: BTreeMap<String, Vec<f64>>,
    },
}

/// Each game counts once against each other player at the table.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }

    /// Of the points, a draw being half.
    pub fn share(self) -> f64 {
        let meetings = self.wins + self.draws + self.losses;
        (self.wins as f64 + self.draws as f64 / 2.0) / meetings.max(1) as f64
    }
}

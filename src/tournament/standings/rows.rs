//! One player's figures in a league.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::iter::Sum;

use serde::Serialize;

use super::finish::Finish;
use super::statistics::Lead;
use crate::base::is_zero;
use crate::base::text::counted;
use crate::referee::{FaultKind, Points, Seat};

#[derive(Serialize)]
pub struct Row {
    pub rank: usize,
    pub name: String,
    pub games: u64,
    #[serde(flatten)]
    pub figures: Figures,
    /// At a table that is ranked by wins, in a game that counts points. Games with a fault are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_score: Option<f64>,
    pub faults: BTreeMap<FaultKind, u64>,
    /// The errors that `--retries` let it mend.
    #[serde(skip_serializing_if = "is_zero")]
    pub forgiven: u64,
    /// Over the next row. The last row has none.
    /// The JSON gives this under `neighbours`, so that a guessing player's row stays the same
    /// whoever else plays.
    #[serde(skip)]
    pub lead: Option<Lead>,
    /// What it made of each deal, where nobody is disqualified. Their mean is its mean or its share.
    #[serde(skip)]
    pub by_deal: Vec<f64>,
    /// In a gauntlet at tables, by each baseline's name.
    #[serde(skip)]
    pub pairings: BTreeMap<String, Pairing>,
}

/// A player's games against one baseline.
pub struct Pairing {
    pub tally: Tally,
    /// Its share of the points, or its mean score.
    pub mean: f64,
    pub interval: [f64; 2],
    /// Every deal was the same game.
    pub is_one_sample: bool,
}

impl Row {
    /// Whether its figures rest on deals that were all the same game.
    pub fn has_repeats(&self) -> bool {
        self.pairings.values().any(|pairing| pairing.is_one_sample)
    }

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
    },
}

impl Figures {
    /// The mean, rating or share that ranks the player, and its interval.
    pub fn estimate(&self) -> (f64, [f64; 2]) {
        let (Self::Guesses { mean: value, interval, .. }
        | Self::Score { mean: value, interval, .. }
        | Self::Rating { rating: value, interval, .. }
        | Self::Share { share: value, interval, .. }) = *self;
        (value, interval)
    }
}

/// Each game counts once against each other player at the table.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Tally {
    /// Of the player in one `seat` of one game.
    pub(super) fn of_game(finishes: &[Finish], seat: Seat) -> Self {
        let others = (0..finishes.len()).filter(|&other| other != seat);
        others.map(|other| Self::of_meeting(finishes[seat], finishes[other])).sum()
    }

    pub(super) fn of_meeting(own: Finish, other: Finish) -> Self {
        Self::of_order(own.attained.ranks_above.cmp(&other.attained.ranks_above))
    }

    /// Of one meeting, for the player that is in this order to the other when the best comes first.
    pub fn of_order(order: Ordering) -> Self {
        match order {
            Ordering::Less => Self { wins: 1, ..Self::default() },
            Ordering::Equal => Self { draws: 1, ..Self::default() },
            Ordering::Greater => Self { losses: 1, ..Self::default() },
        }
    }

    /// As the opponent has it.
    pub(super) fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    pub fn meetings(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn add(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }

    /// Of the points, a draw being half.
    pub fn share(self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.meetings().max(1) as f64
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        tallies.for_each(|tally| total.add(tally));
        total
    }
}

/// Such as "won 3, drew 0, lost 1".
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "won {}, drew {}, lost {}", self.wins, self.draws, self.losses)
    }
}

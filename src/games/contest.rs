//! How the players of a game are compared.

use std::cmp::Ordering;
use std::ops::{Neg, RangeInclusive};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sizes::Sizes;
use crate::referee::{Points, Seat};

#[derive(Clone, Debug, PartialEq)]
pub enum Contest {
    /// Each plays by itself, and their scores on the same deals are compared.
    Alone(Aim),
    /// They share a table of `seats`, and are ranked. The game allows any of `sizes`.
    Table { seats: usize, sizes: Sizes, rank_by: RankBy },
}

/// What decides a league or a gauntlet at tables. A knockout always goes by wins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RankBy {
    Wins,
    Score { better: Better, forfeit_score: Points },
}

/// What a player that plays by itself tries for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// To break a code. A game that is `unsolved` or forfeited counts as that many guesses.
    FewGuesses { unsolved: u16 },
    /// To keep a built-in breaker guessing. A fault scores 0.
    ManyGuesses { unsolved: u16 },
    /// Whatever the game counts.
    Score { better: Better, forfeit_score: Points },
}

/// Which way a score is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Better {
    Lower,
    #[default]
    Higher,
}

impl Contest {
    /// Unless the setting `seats` says otherwise, a table is the smallest of `sizes`.
    pub fn at_tables_of(sizes: RangeInclusive<usize>) -> Self {
        Self::Table { seats: *sizes.start(), sizes: sizes.into(), rank_by: RankBy::Wins }
    }

    pub fn seats(&self) -> usize {
        match self {
            Self::Alone { .. } => 1,
            Self::Table { seats, .. } => *seats,
        }
    }

    /// The seat of a game's first player. A built-in breaker is no player, but takes seat 0.
    pub fn first_seat(&self) -> Seat {
        match self {
            Self::Alone(Aim::ManyGuesses { .. }) => 1,
            _ => 0,
        }
    }

    pub fn sizes(&self) -> Sizes {
        match self {
            Self::Alone { .. } => Sizes::new(1, []),
            Self::Table { sizes, .. } => sizes.clone(),
        }
    }

    /// Whether the players meet, and it is their wins that count.
    pub fn is_ranked_by_wins(&self) -> bool {
        matches!(self, Self::Table { rank_by: RankBy::Wins, .. })
    }

    /// Which way a player's mean is better. Where wins count, that is its share of the points.
    pub fn better(&self) -> Better {
        match *self {
            Self::Alone(aim) => aim.better(),
            Self::Table { rank_by: RankBy::Wins, .. } => Better::Higher,
            Self::Table { rank_by: RankBy::Score { better, .. }, .. } => better,
        }
    }

    /// The least and the most that a mean can be.
    pub fn possible_means(&self) -> [f64; 2] {
        match *self {
            Self::Alone(Aim::FewGuesses { unsolved }) => [1.0, unsolved.into()],
            Self::Alone(Aim::ManyGuesses { unsolved }) => [0.0, unsolved.into()],
            Self::Alone(Aim::Score { .. }) => [f64::NEG_INFINITY, f64::INFINITY],
            Self::Table { rank_by: RankBy::Wins, .. } => [0.0, 1.0],
            Self::Table { rank_by: RankBy::Score { better, forfeit_score }, .. } => match better {
                Better::Higher => [forfeit_score.get(), f64::INFINITY],
                Better::Lower => [f64::NEG_INFINITY, forfeit_score.get()],
            },
        }
    }
}

impl Aim {
    pub fn better(self) -> Better {
        match self {
            Self::FewGuesses { .. } => Better::Lower,
            Self::ManyGuesses { .. } => Better::Higher,
            Self::Score { better, .. } => better,
        }
    }
}

impl Better {
    /// The score with its sign set so that more is better.
    pub fn merit<S: Neg<Output = S>>(self, score: S) -> S {
        match self {
            Self::Lower => -score,
            Self::Higher => score,
        }
    }

    /// Turns an order from low to high into one from best to worst.
    pub fn best_first(self, ascending: Ordering) -> Ordering {
        match self {
            Self::Lower => ascending,
            Self::Higher => ascending.reverse(),
        }
    }
}

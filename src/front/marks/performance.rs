//! What an entrant made of each deal, with the luck taken out where the game allows.

use crate::base::text::to_three_decimals;
use crate::front::review::Reviews;
use crate::tournament::{Figures, Row, Standings, skewed_interval};

pub struct Performance<'a> {
    pub row: &'a Row,
    pub by_deal: Vec<f64>,
    /// As it is shown, so that a student can see that a threshold was judged rightly.
    pub mean: f64,
    /// `None` after a single deal.
    pub interval: Option<[f64; 2]>,
    /// What the mean is called.
    pub measure: &'static str,
}

/// A row's results by deal, with those that were `reviewed` in the place of their own.
pub fn luck_free(row: &Row, standings: &Standings, reviewed: &[(u64, f64)]) -> Vec<f64> {
    let mut by_deal = row.by_deal.clone();
    let played = standings.dead.get(&row.name).copied().unwrap_or(row.games);
    for &(number, guesses) in reviewed {
        if (1..=played).contains(&number)
            && let Some(result) = by_deal.get_mut(number as usize - 1)
        {
            *result = guesses;
        }
    }
    by_deal
}

impl<'a> Performance<'a> {
    pub fn new(name: &str, standings: &'a Standings, reviews: Option<&Reviews>) -> Option<Self> {
        let row = standings.row(name)?;
        let review = reviews.and_then(|reviews| reviews.of(name));
        let by_deal = luck_free(row, standings, review.map_or(&[], |review| &review.by_game));
        let mean = to_three_decimals(by_deal.iter().sum::<f64>() / by_deal.len() as f64);
        let (interval, measure) = match row.figures {
            Figures::Share { interval, .. } => (Some(interval), "share of the points"),
            _ if review.is_some() => (skewed_interval(&by_deal), "mean without luck"),
            _ => (skewed_interval(&by_deal), "mean"),
        };
        let interval = interval.map(|ends| ends.map(to_three_decimals));
        Some(Self { row, by_deal, mean, interval, measure })
    }

    /// Giving up is one too.
    pub fn faults(&self) -> u64 {
        self.row.faults.values().sum()
    }
}

//! What an entrant made of each deal, with the luck taken out where the game allows.

use crate::base::text::to_three_decimals;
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

impl<'a> Performance<'a> {
    pub fn new(
        name: &str,
        standings: &'a Standings,
        without_luck: Option<&[(u64, f64)]>,
    ) -> Option<Self> {
        let row = standings.row(name)?;
        let by_deal = standings.by_deal(row, without_luck.unwrap_or_default());
        let mean = to_three_decimals(by_deal.iter().sum::<f64>() / by_deal.len() as f64);
        let (interval, measure) = match row.figures {
            Figures::Share { interval, .. } => (Some(interval), "share of the points"),
            _ if without_luck.is_some() => (skewed_interval(&by_deal), "mean without luck"),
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

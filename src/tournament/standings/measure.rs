//! Ranks the players of a league by any measure.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::finish::Finish;
use super::rows::{Figures, Row};
use super::statistics::Lead;
use crate::base::text::to_three_decimals;
use crate::referee::Seat;

/// A way to compare the players who have a game that counts. They are numbered from 0.
pub trait Measure {
    fn player_count(&self) -> usize;

    fn best_first(&self, one: usize, other: usize) -> Ordering;

    fn lead(&self, first: usize, next: usize) -> Lead;

    fn unranked_row(&self, player: usize) -> Row;
}

/// Those who tie share a rank.
pub fn ranked_rows(measure: &impl Measure) -> Vec<Row> {
    let mut order = Vec::from_iter(0..measure.player_count());
    order.sort_by(|&one, &other| measure.best_first(one, other));
    let mut rows = Vec::new();
    let mut rank = 1;
    for (place, &player) in order.iter().enumerate() {
        if place > 0 && measure.best_first(order[place - 1], player).is_ne() {
            rank = place + 1;
        }
        let lead = order.get(place + 1).map(|&next| measure.lead(player, next));
        rows.push(Row { rank, lead, ..measure.unranked_row(player) });
    }
    rows
}

pub fn unranked_row(name: &str, finishes: impl Iterator<Item = Finish>, figures: Figures) -> Row {
    let (mut games, mut forgiven) = (0, 0);
    let mut faults = BTreeMap::new();
    for finish in finishes {
        games += 1;
        forgiven += u64::from(finish.forgiven);
        if let Some(fault) = finish.fault {
            *faults.entry(fault).or_default() += 1;
        }
    }
    Row {
        rank: 0,
        name: name.to_owned(),
        games,
        figures,
        mean_score: None,
        faults,
        forgiven,
        lead: None,
        by_deal: Vec::new(),
        pairings: BTreeMap::new(),
    }
}

/// The scores of one player's games at tables that are ranked by wins.
#[derive(Clone, Default)]
pub struct SideScores {
    total: f64,
    count: u64,
    /// The game counts no points, or a journal has not kept them.
    is_lacking: bool,
}

impl SideScores {
    pub fn add(&mut self, finishes: &[Finish], seat: Seat) {
        match finishes[seat].score() {
            Some(score) => (self.total, self.count) = (self.total + score.get(), self.count + 1),
            None => self.is_lacking |= finishes.iter().all(|finish| finish.fault.is_none()),
        }
    }

    pub fn mean(&self) -> Option<f64> {
        let is_known = self.count > 0 && !self.is_lacking;
        is_known.then(|| to_three_decimals(self.total / self.count as f64))
    }
}

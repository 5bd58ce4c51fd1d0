//! How much the players' points vary by chance, judged by how they vary from deal to deal.
//!
//! Byes and disqualified players can leave a player with only a few deals, which say little about
//! its spread. So the fewer it has, the more its spread is taken from that of the whole league.

use super::matrix::Matrix;

/// With this many deals, or all that there were, a player's spread is judged from its own alone.
const ENOUGH_DEALS: u64 = 20;

/// The points that each player won in each deal, less those that the ratings predict.
pub struct Surprises {
    players: usize,
    /// Those of the first deal, then those of the second, and so on. `None` without a game.
    by_deal: Vec<Option<f64>>,
    /// For each two players, the variance of their points if all games were independent.
    predicted: Matrix,
}

pub struct Noise {
    /// Of the players' points.
    pub covariance: Matrix,
    pub degrees_of_freedom: u64,
}

impl Surprises {
    pub fn new(players: usize) -> Self {
        Self { players, by_deal: Vec::new(), predicted: Matrix::filled(players, 0.0) }
    }

    /// `a` won `points` in a game against `b`, in which it was `expected` to win that many.
    pub fn add(&mut self, deal: u64, (a, b): (usize, usize), points: f64, expected: f64) {
        let start = deal as usize * self.players;
        if start >= self.by_deal.len() {
            self.by_deal.resize(start + self.players, None);
        }
        *self.by_deal[start + a].get_or_insert(0.0) += points - expected;
        *self.by_deal[start + b].get_or_insert(0.0) -= points - expected;
        self.predicted.add_contrast(a, b, expected * (1.0 - expected));
    }

    pub fn noise(&self) -> Noise {
        let deals = self.played_deals().count() as u64;
        let own_deals = self.deals_of_each();
        let enough = deals.min(ENOUGH_DEALS);
        // Each is the root of the weight that a player's own deals get.
        let trust: Vec<f64> = own_deals
            .iter()
            .map(|&count| (count.min(enough) as f64 / enough as f64).sqrt())
            .collect();

        let mut covariance = Matrix::filled(self.players, 0.0);
        // The ratings were fitted to these very deals, so new ones would surprise them more.
        let correction = deals as f64 / (deals as f64 - 1.0).max(1.0);
        for deal in self.played_deals() {
            let trusted = deal.iter().zip(&trust).map(|(own, trust)| own.unwrap_or(0.0) * trust);
            covariance.add_outer(&Vec::from_iter(trusted), correction);
        }
        let spread = self.spread_of_league(&own_deals);
        for b in 0..self.players {
            for a in 0..b {
                let predicted = -self.predicted.row(b)[a];
                if predicted > 0.0 {
                    covariance.add_contrast(a, b, (1.0 - trust[a] * trust[b]) * spread * predicted);
                }
            }
        }
        let repeats = own_deals.iter().map(|count| count.saturating_sub(1)).sum();
        Noise { covariance, degrees_of_freedom: deals.saturating_sub(1).min(repeats) }
    }

    fn played_deals(&self) -> impl Iterator<Item = &[Option<f64>]> {
        self.by_deal.chunks(self.players.max(1)).filter(|deal| deal.iter().any(Option::is_some))
    }

    fn deals_of_each(&self) -> Vec<u64> {
        let mut counts = vec![0; self.players];
        for deal in self.played_deals() {
            for (count, surprise) in counts.iter_mut().zip(deal) {
                *count += u64::from(surprise.is_some());
            }
        }
        counts
    }

    /// How many times as much the points vary as they would if all games were independent.
    fn spread_of_league(&self, own_deals: &[u64]) -> f64 {
        let seen: f64 = self.by_deal.iter().flatten().map(|surprise| surprise * surprise).sum();
        let mut predicted = 0.0;
        for (player, &deals) in own_deals.iter().enumerate() {
            // Fitting a player's rating takes up the surprise of one of its deals.
            let share_left = deals.saturating_sub(1) as f64 / deals.max(1) as f64;
            predicted += self.predicted.row(player)[player] * share_left;
        }
        if predicted > 0.0 { seen / predicted } else { 0.0 }
    }
}

//! Ranks the entrants of a gauntlet at tables, by their shares of the points against the baselines.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::finish::Finish;
use super::measure::{Measure, SideScores, unranked_row};
use super::repeats::Repeats;
use super::rows::{Figures, Pairing, Row, Tally};
use super::scoreboard::Scoreboard;
use super::statistics::{Lead, Sample, Shape};
use crate::base::text::to_three_decimals;
use crate::tournament::plan::Plan;
use crate::tournament::schedule::{EntrantId, Fixture};

const SHARES: [f64; 2] = [0.0, 1.0];

pub struct ByShare<'a> {
    plan: &'a Plan,
    players: Vec<Challenger>,
    /// The challengers and baselines whose deals were all the same game.
    one_samples: BTreeSet<(EntrantId, EntrantId)>,
}

#[derive(Default)]
struct Challenger {
    entrant: EntrantId,
    finishes: Vec<Finish>,
    /// By baseline, and then by deal.
    tallies: BTreeMap<EntrantId, BTreeMap<u64, Tally>>,
    scores: SideScores,
}

impl Challenger {
    fn add(&mut self, fixture: &Fixture, finishes: &[Finish]) {
        let Some(seat) = fixture.seat_of(self.entrant) else { return };
        let baseline = fixture.players[(seat + 1) % finishes.len()];
        let by_deal = self.tallies.entry(baseline).or_default();
        by_deal.entry(fixture.deal).or_default().add(Tally::of_game(finishes, seat));
        self.finishes.push(finishes[seat]);
        self.scores.add(finishes, seat);
    }

    fn total(&self) -> Tally {
        self.tallies.values().flat_map(BTreeMap::values).copied().sum()
    }

    /// Against those of the baselines that are wanted. All the games of one deal are one sample,
    /// since they share its luck.
    fn shares_by_deal(&self, is_wanted: impl Fn(EntrantId) -> bool) -> BTreeMap<u64, f64> {
        let mut by_deal: BTreeMap<u64, Tally> = BTreeMap::new();
        for (_, tallies) in self.tallies.iter().filter(|&(&baseline, _)| is_wanted(baseline)) {
            for (&deal, &tally) in tallies {
                by_deal.entry(deal).or_default().add(tally);
            }
        }
        by_deal.into_iter().map(|(deal, tally)| (deal, tally.share())).collect()
    }
}

impl<'a> ByShare<'a> {
    pub fn new(plan: &'a Plan, board: &Scoreboard, field: &[EntrantId], repeats: &Repeats) -> Self {
        let mut players = Vec::new();
        for &entrant in field {
            let Some(lane) = board.lane_of(entrant) else { continue };
            let mut player = Challenger { entrant, ..Challenger::default() };
            for (fixture, finishes) in board.counted_games(lane) {
                if let Some(finishes) = finishes {
                    player.add(&fixture, &finishes);
                }
            }
            if !player.finishes.is_empty() {
                players.push(player);
            }
        }
        Self { plan, players, one_samples: repeats.pairs() }
    }

    fn has_varied(&self, player: &Challenger, baseline: EntrantId) -> bool {
        !self.one_samples.contains(&(player.entrant, baseline))
    }

    /// For its share against some of its baselines. One sample says nothing, so such a baseline's
    /// part of the points may have gone either way.
    fn interval(&self, player: &Challenger, baselines: &[EntrantId]) -> [f64; 2] {
        let is_telling =
            |baseline| baselines.contains(&baseline) && self.has_varied(player, baseline);
        let telling = baselines.iter().filter(|&&baseline| is_telling(baseline)).count();
        if telling == 0 {
            return SHARES;
        }
        let shares = Sample::from_iter(player.shares_by_deal(is_telling).into_values());
        let [low, high] = shares.interval_of_shares();
        let known = telling as f64 / baselines.len() as f64;
        [known * low, known * high + (1.0 - known)]
    }
}

impl Measure for ByShare<'_> {
    fn player_count(&self) -> usize {
        self.players.len()
    }

    fn best_first(&self, one: usize, other: usize) -> Ordering {
        self.players[other].total().share().total_cmp(&self.players[one].total().share())
    }

    fn lead(&self, first: usize, next: usize) -> Lead {
        let [first, next] = [first, next].map(|player| &self.players[player]);
        let lead_against = |is_wanted: &dyn Fn(EntrantId) -> bool| {
            let [first, next] = [first, next].map(|player| player.shares_by_deal(is_wanted));
            let leads = first.iter().filter_map(|(deal, share)| Some(share - next.get(deal)?));
            Lead::paired(leads, Shape::Skewed, SHARES)
        };
        let whole = lead_against(&|_| true);
        let is_telling =
            |baseline| self.has_varied(first, baseline) && self.has_varied(next, baseline);
        let telling = first.tallies.keys().filter(|&&baseline| is_telling(baseline)).count();
        if telling == first.tallies.len() {
            return whole;
        } else if telling == 0 {
            return Lead::unsure(whole.difference);
        }
        let Lead { interval: [low, high], is_clear, .. } = lead_against(&is_telling);
        let known = telling as f64 / first.tallies.len() as f64;
        let interval = [known * low - (1.0 - known), known * high + (1.0 - known)];
        Lead::new(whole.difference, interval, is_clear && interval[0] > 0.0)
    }

    fn unranked_row(&self, player: usize) -> Row {
        let player = &self.players[player];
        let mut pairings = BTreeMap::new();
        for (&baseline, by_deal) in &player.tallies {
            let tally: Tally = by_deal.values().copied().sum();
            let pairing = Pairing {
                tally,
                mean: tally.share(),
                interval: self.interval(player, &[baseline]),
                is_one_sample: !self.has_varied(player, baseline),
            };
            pairings.insert(self.plan.entrants[baseline].name.clone(), pairing);
        }
        let tally = player.total();
        let baselines = Vec::from_iter(player.tallies.keys().copied());
        let figures = Figures::Share {
            tally,
            share: to_three_decimals(tally.share()),
            interval: self.interval(player, &baselines).map(to_three_decimals),
            against: pairings.iter().map(|(name, pairing)| (name.clone(), pairing.tally)).collect(),
        };
        let name = &self.plan.entrants[player.entrant].name;
        Row {
            mean_score: player.scores.mean(),
            by_deal: player.shares_by_deal(|_| true).into_values().collect(),
            pairings,
            ..unranked_row(name, player.finishes.iter().copied(), figures)
        }
    }
}

//! Ranks the players of a league or a gauntlet at tables, by their mean scores.
//!
//! A player's mean is the mean of its means against each opponent. So it does not matter how often
//! it has met each, nor how many games an opponent's faults have cut short.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::finish::Finish;
use super::measure::{Measure, unranked_row};
use super::rows::{Figures, Pairing, Row, Tally};
use super::scoreboard::Scoreboard;
use super::statistics::{Lead, Sample, Shape, cut_to};
use crate::base::text::to_three_decimals;
use crate::config::Format;
use crate::games::Contest;
use crate::referee::Points;
use crate::tournament::plan::{Dimensions, Plan};
use crate::tournament::schedule::EntrantId;

pub struct ByScore<'a> {
    plan: &'a Plan,
    contest: &'a Contest,
    deals: u64,
    players: Vec<Scorer>,
}

#[derive(Default)]
struct Scorer {
    entrant: EntrantId,
    /// Of the games that count for it.
    finishes: Vec<Finish>,
    /// Its games with each opponent.
    meetings: BTreeMap<EntrantId, Meetings>,
    mean: Mean,
}

#[derive(Default)]
struct Meetings {
    tally: Tally,
    /// Each with its deal.
    scores: Vec<(u64, f64)>,
}

/// A mean, and what each deal has had to do with it.
#[derive(Default)]
struct Mean {
    value: f64,
    /// How far each deal pulls the mean up. They add up to nothing.
    pulls: BTreeMap<u64, f64>,
}

impl Mean {
    /// Each opponent has the same weight. Those that it has no score against are left out.
    fn against<'m>(opponents: impl Iterator<Item = &'m Meetings>) -> Option<Self> {
        let opponents = Vec::from_iter(opponents.filter(|games| !games.scores.is_empty()));
        let weighted = || {
            opponents.iter().flat_map(|Meetings { scores, .. }| {
                let weight = 1.0 / (scores.len() * opponents.len()) as f64;
                scores.iter().map(move |&(deal, score)| (deal, score, weight))
            })
        };
        // Scores that are all equal then have exactly their own mean.
        let (_, first, _) = weighted().next()?;
        let value =
            first + weighted().map(|(_, score, weight)| weight * (score - first)).sum::<f64>();
        let mut pulls = BTreeMap::new();
        for (deal, score, weight) in weighted() {
            *pulls.entry(deal).or_default() += weight * (score - value);
        }
        Some(Self { value, pulls })
    }

    /// What each of these deals counts as. Where every deal has the same opponents, that is its own mean.
    fn by_deal(&self, deals: &BTreeSet<u64>) -> Vec<f64> {
        let counts_as =
            |deal| self.value + deals.len() as f64 * self.pulls.get(deal).unwrap_or(&0.0);
        deals.iter().map(|deal| Points::rounded(counts_as(deal)).get()).collect()
    }

    fn deals(&self) -> BTreeSet<u64> {
        self.pulls.keys().copied().collect()
    }

    fn interval(&self, contest: &Contest) -> [f64; 2] {
        cut_to(
            contest.possible_means(),
            Sample::from_iter(self.by_deal(&self.deals())).interval(Shape::Skewed),
        )
    }
}

impl<'a> ByScore<'a> {
    pub fn new(
        plan: &'a Plan,
        board: &Scoreboard,
        field: &[EntrantId],
        Dimensions { contest, deals }: &'a Dimensions,
    ) -> Self {
        let mut scorers = BTreeMap::from_iter(
            field.iter().map(|&entrant| (entrant, Scorer { entrant, ..Scorer::default() })),
        );
        for (fixture, finishes) in
            (0..board.lane_count()).flat_map(|lane| board.counted_games(lane))
        {
            let seats =
                Vec::from_iter(fixture.players.into_iter().zip(finishes.unwrap_or_default()));
            for &(entrant, finish) in &seats {
                if let Some(scorer) = scorers.get_mut(&entrant) {
                    scorer.add(fixture.deal, finish, &seats);
                }
            }
        }
        let mut players = Vec::new();
        for scorer in field.iter().filter_map(|entrant| scorers.remove(entrant)) {
            let mean = Mean::against(scorer.meetings.values());
            players.extend(mean.map(|mean| Scorer { mean, ..scorer }));
        }
        Self { plan, contest, deals: *deals, players }
    }

    fn pairings(&self, player: &Scorer) -> BTreeMap<String, Pairing> {
        let mut pairings = BTreeMap::new();
        for (&baseline, meetings) in &player.meetings {
            if let Some(mean) = Mean::against([meetings].into_iter()) {
                let pairing = Pairing {
                    tally: meetings.tally,
                    mean: mean.value,
                    interval: mean.interval(self.contest),
                    is_one_sample: false,
                };
                pairings.insert(self.plan.entrants[baseline].name.clone(), pairing);
            }
        }
        pairings
    }
}

impl Scorer {
    fn add(&mut self, deal: u64, own: Finish, seats: &[(EntrantId, Finish)]) {
        self.finishes.extend(own.score().map(|_| own));
        for &(opponent, other) in seats.iter().filter(|&&(player, _)| player != self.entrant) {
            let meetings = self.meetings.entry(opponent).or_default();
            meetings.tally.add(Tally::of_meeting(own, other));
            meetings.scores.extend(own.score().map(|score| (deal, score.get())));
        }
    }
}

impl Measure for ByScore<'_> {
    fn player_count(&self) -> usize {
        self.players.len()
    }

    fn best_first(&self, one: usize, other: usize) -> Ordering {
        let [one, other] =
            [one, other].map(|player| Points::rounded(self.players[player].mean.value));
        self.contest.better().best_first(one.cmp(&other))
    }

    fn lead(&self, first: usize, next: usize) -> Lead {
        let [first, next] = [first, next].map(|player| &self.players[player].mean);
        let deals = &first.deals() | &next.deals();
        let both = first.by_deal(&deals).into_iter().zip(next.by_deal(&deals));
        let leads = both.map(|(first, next)| self.contest.better().merit(first - next));
        Lead::paired(leads, Shape::Skewed, self.contest.possible_means())
    }

    fn unranked_row(&self, player: usize) -> Row {
        let player = &self.players[player];
        let figures = Figures::Score {
            total_score: Points::total(player.finishes.iter().filter_map(|finish| finish.score())),
            mean: to_three_decimals(player.mean.value),
            interval: player.mean.interval(self.contest).map(to_three_decimals),
        };
        let name = &self.plan.entrants[player.entrant].name;
        let row = unranked_row(name, player.finishes.iter().copied(), figures);
        if self.plan.format != Format::Gauntlet {
            return row;
        }
        // Every row has every deal, so that two can be paired though a fault has cost one a deal.
        let by_deal = player.mean.by_deal(&(0..self.deals).collect());
        Row { by_deal, pairings: self.pairings(player), ..row }
    }
}

//! Ranks the entrants of a gauntlet at tables, by their shares of the points against the baselines.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use super::discipline::Finish;
use super::measure::{Measure, unranked_row};
use super::rows::{Figures, Row, Tally};
use super::scoreboard::Scoreboard;
use super::statistics::{Lead, Sample};
use crate::base::text::{counted, named_or_counted, quoted, to_three_decimals};
use crate::referee::Seat;
use crate::tournament::plan::Plan;
use crate::tournament::schedule::{EntrantId, Fixture};

pub struct ByShare<'a> {
    plan: &'a Plan,
    players: Vec<Challenger>,
}

#[derive(Default)]
struct Challenger {
    entrant: EntrantId,
    finishes: Vec<Finish>,
    /// By deal and baseline.
    tallies: BTreeMap<(u64, EntrantId), Tally>,
    /// By baseline and seat: how the first of those games went.
    first_games: HashMap<(EntrantId, Seat), Finish>,
    /// How many later games went just as the first did.
    repeats: usize,
    /// By baseline: in how many games it made a fault.
    gifts: BTreeMap<EntrantId, usize>,
}

impl Challenger {
    fn add(&mut self, fixture: &Fixture, finishes: &[Finish]) {
        let Some(seat) = fixture.players.iter().position(|&player| player == self.entrant) else {
            return;
        };
        let own = finishes[seat];
        let baseline = fixture.players[(seat + 1) % finishes.len()];
        let others = || (0..finishes.len()).filter(|&other| other != seat);
        let tally = self.tallies.entry((fixture.deal, baseline)).or_default();
        for other in others() {
            // A lower score is better.
            match own.score.cmp(&finishes[other].score) {
                Ordering::Less => tally.wins += 1,
                Ordering::Equal => tally.draws += 1,
                Ordering::Greater => tally.losses += 1,
            }
        }
        if others().any(|other| finishes[other].fault.is_some()) {
            *self.gifts.entry(baseline).or_default() += 1;
        }
        match self.first_games.get(&(baseline, seat)) {
            Some(&first) => self.repeats += usize::from(first == own && own.fault.is_none()),
            None => _ = self.first_games.insert((baseline, seat), own),
        }
        self.finishes.push(own);
    }

    fn has_only_repeats(&self) -> bool {
        self.repeats > 0 && self.repeats + self.first_games.len() == self.finishes.len()
    }

    fn total(&self) -> Tally {
        let mut total = Tally::default();
        for &tally in self.tallies.values() {
            total.add(tally);
        }
        total
    }

    /// All the games of one deal are one sample, since they share its luck.
    fn shares_by_deal(&self) -> BTreeMap<u64, f64> {
        let mut by_deal: BTreeMap<u64, Tally> = BTreeMap::new();
        for (&(deal, _), &tally) in &self.tallies {
            by_deal.entry(deal).or_default().add(tally);
        }
        by_deal.into_iter().map(|(deal, tally)| (deal, tally.share())).collect()
    }
}

impl<'a> ByShare<'a> {
    pub fn new(plan: &'a Plan, board: &Scoreboard, field: &[EntrantId]) -> Self {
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
        Self { plan, players }
    }

    fn name(&self, entrant: EntrantId) -> &'a str {
        &self.plan.entrants[entrant].name
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let repeaters = self.players.iter().filter(|player| player.has_only_repeats());
        let names = Vec::from_iter(repeaters.map(|player| self.name(player.entrant)));
        if !names.is_empty() {
            let players = named_or_counted(&names, "player");
            warnings.push(format!(
                "every deal was the same game for {players}, so the interval means nothing; \
                 choose a baseline that varies its play"
            ));
        }
        for baseline in self.plan.baselines() {
            let gifts = self.players.iter().filter_map(|player| player.gifts.get(&baseline)).sum();
            if gifts > 0 {
                let (name, games) = (quoted(self.name(baseline)), counted(gifts, "game"));
                warnings.push(format!(
                    "the baseline {name} made a fault in {games}, which raises its opponents' shares"
                ));
            }
        }
        warnings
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
        let [first, next] = [first, next].map(|player| self.players[player].shares_by_deal());
        Lead::paired(first.iter().filter_map(|(deal, share)| Some(share - next.get(deal)?)))
    }

    fn unranked_row(&self, player: usize) -> Row {
        let player = &self.players[player];
        let mut against: BTreeMap<String, Tally> = BTreeMap::new();
        let mut by_baseline: BTreeMap<String, Vec<f64>> = BTreeMap::new();
        for (&(_, baseline), &tally) in &player.tallies {
            against.entry(self.name(baseline).to_owned()).or_default().add(tally);
            by_baseline.entry(self.name(baseline).to_owned()).or_default().push(tally.share());
        }
        let tally = player.total();
        let by_deal = Vec::from_iter(player.shares_by_deal().into_values());
        let shares = Sample::from_iter(by_deal.iter().copied());
        let figures = Figures::Share {
            tally,
            share: to_three_decimals(tally.share()),
            interval: shares.interval_of_shares().map(to_three_decimals),
            against,
            by_baseline,
        };
        let finishes = player.finishes.iter().copied();
        Row { by_deal, ..unranked_row(self.name(player.entrant), finishes, figures) }
    }
}

//! Ranks the players of a league at tables, by their ratings.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::discipline::Finish;
use super::measure::{Measure, unranked_row};
use super::ratings::{Meeting, Ratings};
use super::rows::{Figures, Row, Tally};
use super::scoreboard::Scoreboard;
use super::statistics::Lead;
use crate::base::text::to_three_decimals;
use crate::tournament::plan::Plan;
use crate::tournament::schedule::EntrantId;

pub struct ByRating<'a> {
    names: Vec<&'a String>,
    finishes: Vec<Vec<Finish>>,
    ratings: Ratings,
}

impl<'a> ByRating<'a> {
    pub fn new(plan: &'a Plan, board: &Scoreboard, field: &[EntrantId]) -> Self {
        let mut finishes_of = vec![Vec::new(); plan.entrants.len()];
        for (fixture, finishes) in board.counted_games(0) {
            for (entrant, finish) in fixture.players.into_iter().zip(finishes.unwrap_or_default()) {
                finishes_of[entrant].push(finish);
            }
        }

        let mut names = Vec::new();
        let mut finishes = Vec::new();
        let mut numbers = vec![0; plan.entrants.len()];
        for &entrant in field {
            if !finishes_of[entrant].is_empty() {
                numbers[entrant] = names.len();
                names.push(&plan.entrants[entrant].name);
                finishes.push(std::mem::take(&mut finishes_of[entrant]));
            }
        }
        let ratings = Ratings::fit(names.len(), || meetings(board, &numbers));
        Self { names, finishes, ratings }
    }

    /// Ratings that are shown as equal also tie.
    fn rating(&self, player: usize) -> f64 {
        to_three_decimals(self.ratings.elo(player))
    }
}

/// Each pair at each table. `numbers` gives each entrant's number in the ratings.
fn meetings(board: &Scoreboard, numbers: &[usize]) -> impl Iterator<Item = Meeting> {
    board.counted_games(0).flat_map(|(fixture, finishes)| {
        let players = fixture.players.iter().map(|&entrant| numbers[entrant]);
        let seats: Vec<(usize, Finish)> = players.zip(finishes.unwrap_or_default()).collect();
        Meeting::all_at_table(fixture.deal, &seats)
    })
}

impl Measure for ByRating<'_> {
    fn player_count(&self) -> usize {
        self.names.len()
    }

    fn best_first(&self, one: usize, other: usize) -> Ordering {
        self.rating(other).total_cmp(&self.rating(one))
    }

    fn lead(&self, first: usize, next: usize) -> Lead {
        self.ratings.lead(first, next)
    }

    fn unranked_row(&self, player: usize) -> Row {
        let mut tally = Tally::default();
        let mut against = BTreeMap::new();
        for (other, &name) in self.names.iter().enumerate() {
            let pairing = self.ratings.tally(player, other);
            if pairing != Tally::default() {
                tally.add(pairing);
                against.insert(name.clone(), pairing);
            }
        }
        let interval = self.ratings.interval(player).map(to_three_decimals);
        let figures = Figures::Rating { tally, rating: self.rating(player), interval, against };
        unranked_row(self.names[player], self.finishes[player].iter().copied(), figures)
    }
}

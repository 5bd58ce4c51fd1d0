//! Ranks the players of a league at tables, by their ratings.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::finish::Finish;
use super::measure::{Measure, SideScores, unranked_row};
use super::ratings::{Meeting, Ratings, tallies};
use super::repeats::Repeats;
use super::rows::{Figures, Row, Tally};
use super::scoreboard::Scoreboard;
use super::statistics::Lead;
use crate::base::text::to_three_decimals;
use crate::tournament::plan::Plan;
use crate::tournament::schedule::{EntrantId, Fixture};

pub struct ByRating<'a> {
    plan: &'a Plan,
    players: Vec<Rated>,
    /// Of all the games, whereas the ratings leave repeats out.
    tallies: Vec<Vec<Tally>>,
    ratings: Ratings,
    /// The entrants whose deals with each other were all the same game.
    one_samples: BTreeSet<(EntrantId, EntrantId)>,
}

#[derive(Default)]
struct Rated {
    entrant: EntrantId,
    finishes: Vec<Finish>,
    scores: SideScores,
}

impl<'a> ByRating<'a> {
    pub fn new(plan: &'a Plan, board: &Scoreboard, field: &[EntrantId], repeats: &Repeats) -> Self {
        let mut everybody = Vec::from_iter(plan.entrants.iter().map(|_| Rated::default()));
        for (fixture, finishes) in board.counted_games(0) {
            let Some(finishes) = finishes else { continue };
            for (seat, entrant) in fixture.players.into_iter().enumerate() {
                everybody[entrant].finishes.push(finishes[seat]);
                everybody[entrant].scores.add(&finishes, seat);
            }
        }

        let mut players = Vec::new();
        let mut numbers = vec![0; plan.entrants.len()];
        for &entrant in field {
            if !everybody[entrant].finishes.is_empty() {
                numbers[entrant] = players.len();
                players.push(Rated { entrant, ..std::mem::take(&mut everybody[entrant]) });
            }
        }
        let samples = || board.counted_games(0).filter(|(fixture, _)| !repeats.is_repeat(fixture));
        Self {
            plan,
            tallies: tallies(players.len(), meetings(board.counted_games(0), &numbers)),
            ratings: Ratings::fit(players.len(), || meetings(samples(), &numbers)),
            players,
            one_samples: repeats.pairs(),
        }
    }

    fn name(&self, player: usize) -> &String {
        &self.plan.entrants[self.players[player].entrant].name
    }

    /// Ratings that are shown as equal also tie.
    fn rating(&self, player: usize) -> f64 {
        to_three_decimals(self.ratings.elo(player))
    }
}

/// Each pair at each table. `numbers` gives each entrant's number in the ratings.
fn meetings(
    games: impl Iterator<Item = (Fixture, Option<Vec<Finish>>)>,
    numbers: &[usize],
) -> impl Iterator<Item = Meeting> {
    games.flat_map(|(fixture, finishes)| {
        let players = fixture.players.iter().map(|&entrant| numbers[entrant]);
        let seats: Vec<(usize, Finish)> = players.zip(finishes.unwrap_or_default()).collect();
        Meeting::all_at_table(fixture.deal, &seats)
    })
}

impl Measure for ByRating<'_> {
    fn player_count(&self) -> usize {
        self.players.len()
    }

    fn best_first(&self, one: usize, other: usize) -> Ordering {
        self.rating(other).total_cmp(&self.rating(one))
    }

    fn lead(&self, first: usize, next: usize) -> Lead {
        let lead = self.ratings.lead(first, next);
        let pair = (self.players[first].entrant, self.players[next].entrant);
        if self.one_samples.contains(&pair) { Lead::unsure(lead.difference) } else { lead }
    }

    fn unranked_row(&self, player: usize) -> Row {
        let mut tally = Tally::default();
        let mut against = BTreeMap::new();
        for (other, &pairing) in self.tallies[player].iter().enumerate() {
            if pairing != Tally::default() {
                tally.add(pairing);
                against.insert(self.name(other).clone(), pairing);
            }
        }
        let interval = self.ratings.interval(player).map(to_three_decimals);
        let figures = Figures::Rating { tally, rating: self.rating(player), interval, against };
        let Rated { finishes, scores, .. } = &self.players[player];
        let row = unranked_row(self.name(player), finishes.iter().copied(), figures);
        Row { mean_score: scores.mean(), ..row }
    }
}

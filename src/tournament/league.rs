//! The standings of a league or a gauntlet, worked out from its scoreboard.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::discipline::Tolerance;
use super::gaps;
use super::gauntlet::ByShare;
use super::plan::{Dimensions, Format, Plan};
use super::ratings::{Meeting, Ratings};
use super::schedule::{EntrantId, Lane};
use super::scoreboard::{Finish, Scoreboard};
use super::standings::{Figures, Results, Row, Standings, Tally};
use super::statistics::{Lead, Sample};
use crate::base::text::to_three_decimals;
use crate::games::{Aim, Contest};
use crate::referee::Points;

/// `fill` puts all the results that it can get on the scoreboard.
pub fn standings(
    plan: &Plan,
    dimensions: &Dimensions,
    fill: impl FnOnce(&mut Scoreboard),
) -> Standings {
    let share = plan.shard.map(|shard| shard.share(dimensions.deals));
    let lanes = plan.league_lanes(dimensions);
    let games_each = lanes.first().map_or(0, Lane::games_each);
    let max_faults = plan.max_faults.map(|limit| limit.count(games_each));
    let tolerance =
        if plan.is_graded { Tolerance::Graded } else { Tolerance::MaxFaults(max_faults) };
    let mut board =
        Scoreboard::new(lanes, plan.entrants.len(), tolerance, share).limited_to(plan.only.clone());
    fill(&mut board);
    board.close();
    let mut standings = Standings::new(plan);
    if plan.is_graded {
        standings.never_moved = never_moved(plan, &board);
        for (id, entrant) in plan.entrants.iter().enumerate() {
            standings
                .dead
                .extend(board.forfeit_the_rest(id).map(|games| (entrant.name.clone(), games)));
        }
    }

    let mut field: Vec<EntrantId> = (0..plan.entrants.len())
        .filter(|&entrant| board.lane_of(entrant).is_some())
        .filter(|&entrant| board.disqualification(entrant).is_none())
        .collect();
    field.sort_by_key(|&entrant| &plan.entrants[entrant].name);
    let rows = match dimensions.contest {
        Contest::Alone(aim) => ranked_rows(&ByMean::new(plan, &board, &field, aim)),
        Contest::Table { .. } if plan.format == Format::Gauntlet => {
            let by_share = ByShare::new(plan, &board, &field);
            standings.warnings = by_share.warnings();
            ranked_rows(&by_share)
        }
        Contest::Table { .. } => ranked_rows(&ByRating::new(plan, &board, &field)),
    };

    standings.missing = gaps::find(plan, &board);
    standings.add_faults(plan, &board);
    let mut winners = None;
    if standings.missing.is_empty() {
        let ranked: BTreeSet<&String> = rows.iter().map(|row| &row.name).collect();
        let names = field.iter().map(|&entrant| &plan.entrants[entrant].name);
        standings.unranked = names.filter(|name| !ranked.contains(name)).cloned().collect();
        let ties = rows.chunk_by(|a, b| a.rank == b.rank);
        winners =
            Some(ties.map(|tied| tied.iter().map(|row| row.name.clone()).collect()).collect());
    }
    standings.conclude(Results::Rows(rows), winners);
    standings
}

fn never_moved(plan: &Plan, board: &Scoreboard) -> BTreeSet<String> {
    let (mut faulty, mut movers) = (BTreeSet::new(), BTreeSet::new());
    let lanes = (0..plan.entrants.len()).filter_map(|entrant| board.lane_of(entrant));
    for (fixture, finishes) in lanes.flat_map(|lane| board.counted_games(lane)) {
        for (&player, finish) in fixture.players.iter().zip(finishes.unwrap_or_default()) {
            faulty.extend(finish.fault.map(|_| player));
            movers.extend(finish.moved.then_some(player));
        }
    }
    faulty.difference(&movers).map(|&player| plan.entrants[player].name.clone()).collect()
}

/// A way to compare the players who have a game that counts. They are numbered from 0.
pub(super) trait Measure {
    fn player_count(&self) -> usize;

    fn best_first(&self, one: usize, other: usize) -> Ordering;

    fn lead(&self, first: usize, next: usize) -> Lead;

    fn unranked_row(&self, player: usize) -> Row;
}

/// Those who tie share a rank.
fn ranked_rows(measure: &impl Measure) -> Vec<Row> {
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

pub(super) fn unranked_row(
    name: &str,
    finishes: impl Iterator<Item = Finish>,
    figures: Figures,
) -> Row {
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
        faults,
        forgiven,
        lead: None,
        by_deal: Vec::new(),
    }
}

/// For a game that is played alone.
struct ByMean<'a> {
    plan: &'a Plan,
    board: &'a Scoreboard,
    aim: Aim,
    players: Vec<Scorer>,
}

struct Scorer {
    entrant: EntrantId,
    total: Points,
    scores: Sample,
}

impl Scorer {
    fn mean(&self) -> f64 {
        self.total.get() / self.scores.count as f64
    }

    /// It is cut to the scores that are possible.
    fn interval(&self, least: f64, most: f64) -> [f64; 2] {
        self.scores.interval().map(|end| to_three_decimals(end.clamp(least, most)))
    }

    fn figures(&self, least: f64, most: f64) -> Figures {
        let mean = to_three_decimals(self.mean());
        Figures::Score { total_score: self.total, mean, interval: self.interval(least, most) }
    }
}

impl<'a> ByMean<'a> {
    fn new(plan: &'a Plan, board: &'a Scoreboard, field: &[EntrantId], aim: Aim) -> Self {
        let mut by_mean = Self { plan, board, aim, players: Vec::new() };
        for &entrant in field {
            let total = Points::total(by_mean.scores(entrant));
            let scores: Sample = by_mean.scores(entrant).map(Points::get).collect();
            if scores.count > 0 {
                by_mean.players.push(Scorer { entrant, total, scores });
            }
        }
        by_mean
    }

    fn scores(&self, entrant: EntrantId) -> impl Iterator<Item = Points> {
        self.by_deal(entrant).flatten().map(|finish| finish.score)
    }

    fn guesses(&self, scorer: &Scorer, unsolved: u16) -> Figures {
        let mut histogram = vec![0; usize::from(unsolved) - 1];
        let mut worst = 0;
        for score in self.scores(scorer.entrant) {
            let guesses = score.get() as u16;
            worst = worst.max(guesses);
            if guesses < unsolved {
                histogram[usize::from(guesses) - 1] += 1;
            }
        }
        Figures::Guesses {
            solved: histogram.iter().sum(),
            total_guesses: scorer.total,
            mean: to_three_decimals(scorer.mean()),
            interval: scorer.interval(1.0, unsolved.into()),
            worst,
            histogram,
        }
    }

    /// `None` for a game that is missing. An entrant's lane has the entrant's own number.
    fn by_deal(&self, entrant: EntrantId) -> impl Iterator<Item = Option<Finish>> {
        self.board.slots(entrant).map(|slot| self.board.finish(slot, 0))
    }
}

impl Measure for ByMean<'_> {
    fn player_count(&self) -> usize {
        self.players.len()
    }

    fn best_first(&self, one: usize, other: usize) -> Ordering {
        self.aim
            .better()
            .best_first(self.players[one].mean().total_cmp(&self.players[other].mean()))
    }

    /// The test is paired: it looks at the lead on each deal that both have played.
    fn lead(&self, first: usize, next: usize) -> Lead {
        let [first, next] = [first, next].map(|player| self.by_deal(self.players[player].entrant));
        let leads = first.zip(next).filter_map(|(first, next)| {
            Some(self.aim.better().merit(first?.score.get() - next?.score.get()))
        });
        Lead::paired(leads)
    }

    fn unranked_row(&self, player: usize) -> Row {
        let scorer = &self.players[player];
        let figures = match self.aim {
            Aim::FewGuesses { unsolved } => self.guesses(scorer, unsolved),
            Aim::ManyGuesses { unsolved } => scorer.figures(0.0, unsolved.into()),
            Aim::Score { .. } => scorer.figures(f64::NEG_INFINITY, f64::INFINITY),
        };
        let finishes = self.by_deal(scorer.entrant).flatten();
        let mut row = unranked_row(&self.plan.entrants[scorer.entrant].name, finishes, figures);
        if self.plan.is_graded {
            row.by_deal = self.scores(scorer.entrant).map(Points::get).collect();
        }
        row
    }
}

/// For a table game.
struct ByRating<'a> {
    names: Vec<&'a String>,
    finishes: Vec<Vec<Finish>>,
    ratings: Ratings,
}

impl<'a> ByRating<'a> {
    fn new(plan: &'a Plan, board: &Scoreboard, field: &[EntrantId]) -> Self {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Better;

    #[test]
    fn the_direction_of_a_score_decides_the_order_and_the_lead() {
        let plan: Plan = serde_json::from_str(
            r#"{"game":"mastermind","seed":"","format":"league","deals":{"games":8},"sandbox":false,
                "clock":{"move_time":null,"start_time":null,"retries":0},"rules":{},
                "entrants":[{"name":"low","builtin":"random"},{"name":"high","builtin":"random"}]}"#,
        )
        .unwrap();
        for (better, winner) in [(Better::Lower, "low"), (Better::Higher, "high")] {
            let contest = Contest::Alone(Aim::Score { better, forfeit_score: 11.into() });
            let dimensions = Dimensions { contest, ..plan.dimensions(None).unwrap() };
            let standings = standings(&plan, &dimensions, |board| {
                for (lane, score) in [(0, 3), (1, 5)] {
                    for game in 0..8 {
                        let finish = Finish { score: score.into(), ..Finish::default() };
                        board.record(super::super::scoreboard::Slot { lane, game }, &[finish]);
                    }
                }
            });
            let first = &standings.rows()[0];
            let lead = first.lead.unwrap();
            assert_eq!((first.name.as_str(), lead.is_clear, lead.difference), (winner, true, 2.0));
        }
    }
}

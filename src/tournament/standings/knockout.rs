//! A knockout's rounds as schedules of games, and their results as the administrator wants them.

use std::collections::{BTreeMap, BTreeSet};

use super::discipline::Tolerance;
use super::finish::Finish;
use super::gaps;
use super::repeats::{same_games, table_of};
use super::scoreboard::{Scoreboard, Slot};
use super::summary::{KnockoutTable, Ranking, Standings, Totals};
use crate::base::text::{listed, printable};
use crate::games::{Aim, Better, Contest, Sizes};
use crate::referee::{Points, Ranks, ranked};
use crate::tournament::plan::{Dimensions, Plan};
use crate::tournament::schedule::administrator::{administer, is_duelling};
use crate::tournament::schedule::{EntrantId, Lane};

/// The total score of each player at a table that is in good standing.
type TableTotals = BTreeMap<EntrantId, Points>;

/// `fill` puts all the results that it can get on a round's scoreboard.
pub fn standings(
    plan: &Plan,
    dimensions: &Dimensions,
    mut fill: impl FnMut(&mut Scoreboard),
) -> Standings {
    let mut knockout = Knockout {
        plan,
        dimensions,
        standings: Standings::new(plan),
        rounds: Vec::new(),
        repeated: BTreeSet::new(),
    };
    let sizes = match &dimensions.contest {
        Contest::Alone { .. } => Sizes::from(2..=5),
        Contest::Table { sizes, .. } => sizes.clone(),
    };
    let ranking =
        administer(plan.players().len(), &sizes, |tables| knockout.play_round(tables, &mut fill));
    let Knockout { mut standings, rounds, repeated, .. } = knockout;
    standings.conclude(Ranking::Rounds(rounds), ranking.map(|ranks| plan.names(&ranks)));
    standings.warnings.extend(same_games(repeated));
    standings.warnings.extend(hollow_win(&standings));
    standings
}

/// The rules can crown players who have beaten nobody.
fn hollow_win(standings: &Standings) -> Option<String> {
    let winners = standings.verdict.winners.first()?;
    let rounds = standings.rounds();
    let played_tables = rounds.iter().flatten().filter(|table| !table.is_bye());
    let tried: BTreeSet<&String> = played_tables.flat_map(|table| &table.players).collect();
    let untried: Vec<&String> = winners.iter().filter(|name| !tried.contains(name)).collect();
    if !untried.is_empty() {
        return Some(format!(
            "{} won without playing a game, since too few players were left for a table; that \
             does not even show that a bot runs",
            printable(&listed(untried, "and"))
        ));
    }
    let last_field: usize = rounds.last()?.iter().map(|table| table.players.len()).sum();
    (winners.len() == last_field).then(|| {
        format!(
            "round {} eliminated nobody, so all its {last_field} players win jointly, however \
             badly they played; a league would show how well each plays",
            rounds.len()
        )
    })
}

struct Knockout<'a> {
    plan: &'a Plan,
    dimensions: &'a Dimensions,
    standings: Standings,
    /// Those that are finished.
    rounds: Vec<Vec<KnockoutTable>>,
    /// The tables at which every deal was the same game.
    repeated: BTreeSet<String>,
}

/// One table of a round, and how it stands after the deals that it has played.
#[derive(Default)]
struct Meeting<'a> {
    players: &'a [EntrantId],
    deals: Vec<u64>,
    totals: TableTotals,
    ranks: Ranks,
    /// How the games of each of its deals went.
    finishes: Vec<Vec<Finish>>,
    lacks_a_game: bool,
}

impl Knockout<'_> {
    /// Returns each table's ranks, or `None` while a game is missing. Every round has fresh deals,
    /// which all its tables share.
    fn play_round(
        &mut self,
        tables: &[&[EntrantId]],
        fill: &mut impl FnMut(&mut Scoreboard),
    ) -> Option<Vec<Ranks>> {
        let round = self.rounds.len() as u64;
        let mut meetings = Vec::from_iter(tables.iter().map(|&players| Meeting::new(players)));
        if self.decide(&mut meetings, round, fill).is_none() {
            let table = |meeting: &Meeting| KnockoutTable {
                is_waiting: meeting.lacks_a_game
                    || (meeting.is_tied() && meeting.deals.len() as u64 <= self.tie_deals()),
                ..self.described(meeting)
            };
            self.standings.round_in_play = meetings.iter().map(table).collect();
            return None;
        }

        let repeated = meetings.iter().filter(|meeting| meeting.has_only_repeats());
        self.repeated.extend(repeated.map(|meeting| table_of(self.plan, meeting.players)));
        self.rounds.push(meetings.iter().map(|meeting| self.described(meeting)).collect());
        Some(meetings.into_iter().map(|meeting| meeting.ranks).collect())
    }

    /// Plays a round's deal, and then more at the tables that are tied. `None` while a game is missing.
    fn decide(
        &mut self,
        meetings: &mut [Meeting],
        round: u64,
        fill: &mut impl FnMut(&mut Scoreboard),
    ) -> Option<()> {
        self.play(meetings.iter_mut().map(|meeting| (meeting, round)).collect(), fill)?;

        // Each table has its own deals for a tie, past those of any round that there could be.
        let earlier_tables = self.rounds.iter().flatten().count() as u64;
        let first_tie_deal = self.plan.players().len() as u64 + 1;
        let tie_deals = self.tie_deals();
        for attempt in 0..tie_deals {
            let tied = meetings.iter_mut().zip(earlier_tables..).filter(|(duel, _)| duel.is_tied());
            let deal_of = |table: u64| first_tie_deal + table * tie_deals + attempt;
            let tied = Vec::from_iter(tied.map(|(duel, table)| (duel, deal_of(table))));
            if tied.is_empty() {
                break;
            }
            self.play(tied, fill)?;
        }
        Some(())
    }

    fn tie_deals(&self) -> u64 {
        if self.is_duelling() { self.plan.tie_deals } else { 0 }
    }

    fn is_duelling(&self) -> bool {
        matches!(&self.dimensions.contest, Contest::Table { sizes, .. } if is_duelling(sizes))
    }

    /// Each table plays the deal that it comes with, and is ranked by that alone.
    fn play(
        &mut self,
        meetings: Vec<(&mut Meeting, u64)>,
        fill: &mut impl FnMut(&mut Scoreboard),
    ) -> Option<()> {
        let lanes = meetings.iter().flat_map(|(meeting, deal)| self.lanes(meeting.players, *deal));
        let mut board =
            Scoreboard::new(lanes.collect(), self.plan.entrants.len(), Tolerance::None, None);
        fill(&mut board);
        board.close();
        self.standings.add_faults(self.plan, &board);
        // At a table, what is added up is the ranks above a seat.
        let better = match self.dimensions.contest {
            Contest::Alone(aim) => aim.better(),
            Contest::Table { .. } => Better::Lower,
        };
        let mut is_whole = true;
        for (meeting, deal) in meetings {
            let Some(totals) = totals(meeting.players, &board) else {
                (meeting.lacks_a_game, is_whole) = (true, false);
                continue;
            };
            meeting.ranks = ranked(totals.iter().map(|(&who, &total)| (who, better.merit(total))));
            meeting.totals = totals;
            if let Some(lane) = board.lane_of(meeting.players[0])
                && let Lane::Table { .. } = board.lane(lane)
            {
                meeting.deals.push(deal);
                let games = board.counted_games(lane).filter_map(|(_, finishes)| finishes);
                meeting.finishes.push(games.flatten().collect());
            }
        }
        if !is_whole {
            self.standings.gaps = gaps::find(self.plan, &board);
        }
        is_whole.then_some(())
    }

    /// Where each plays alone, a round has many deals, and `deal` is the number of the round.
    fn lanes(&self, players: &[EntrantId], deal: u64) -> Vec<Lane> {
        match &self.dimensions.contest {
            Contest::Alone { .. } => {
                let deals = deal * self.dimensions.deals..(deal + 1) * self.dimensions.deals;
                players
                    .iter()
                    .map(|&entrant| Lane::Alone { entrant, deals: deals.clone() })
                    .collect()
            }
            // A bye plays nothing.
            Contest::Table { .. } if players.len() == 1 => Vec::new(),
            Contest::Table { .. } => {
                // In a duel, each moves first once.
                let games = if self.is_duelling() { 2 } else { 1 };
                vec![Lane::Table { players: players.to_vec(), deal, games }]
            }
        }
    }

    fn described(&self, meeting: &Meeting) -> KnockoutTable {
        let name = |entrant: &EntrantId| self.plan.entrants[*entrant].name.clone();
        let by_name = meeting.totals.iter().map(|(who, &total)| (name(who), total));
        let totals = match self.dimensions.contest {
            Contest::Alone(Aim::FewGuesses { .. }) => Some(Totals::Guesses(by_name.collect())),
            Contest::Alone(_) => Some(Totals::Scores(by_name.collect())),
            Contest::Table { .. } => None,
        };
        let points = meeting.duel_points().filter(|_| self.is_duelling());
        KnockoutTable {
            points: points.iter().flatten().map(|(who, points)| (name(who), *points)).collect(),
            is_waiting: false,
            players: meeting.players.iter().map(name).collect(),
            ranks: self.plan.names(&meeting.ranks),
            deals: meeting.deals.clone(),
            totals,
        }
    }
}

impl<'a> Meeting<'a> {
    fn new(players: &'a [EntrantId]) -> Self {
        Self { players, ..Self::default() }
    }

    fn is_tied(&self) -> bool {
        self.ranks.first().is_some_and(|first| first.len() > 1)
    }

    /// A deal is worth two points, and each deal before the last was shared.
    fn duel_points(&self) -> Option<[(EntrantId, f64); 2]> {
        let &[one, other] = self.players else { return None };
        let losses = |player| self.totals.get(&player).map(|total| total.get());
        let (half, lead) = (self.deals.len() as f64, (losses(other)? - losses(one)?) / 2.0);
        Some([(one, half + lead), (other, half - lead)])
    }

    fn has_only_repeats(&self) -> bool {
        self.finishes.len() > 1 && self.finishes.iter().all(|deal| *deal == self.finishes[0])
    }
}

/// `None` while a game is missing.
fn totals(table: &[EntrantId], board: &Scoreboard) -> Option<TableTotals> {
    let mut totals = TableTotals::new();
    for &entrant in table {
        if board.disqualification(entrant).is_none() {
            totals.insert(entrant, total(entrant, board)?);
        }
    }
    Some(totals)
}

fn total(entrant: EntrantId, board: &Scoreboard) -> Option<Points> {
    // A player with a bye has no lane.
    let Some(lane) = board.lane_of(entrant) else { return Some(0.into()) };
    let mut scores = Vec::new();
    for game in 0..board.lane(lane).game_count() {
        let players = board.lane(lane).fixture(game).players;
        let seat = players.iter().position(|&player| player == entrant)?;
        let finish = board.finish(Slot { lane, game }, seat)?;
        scores.push(match board.lane(lane) {
            Lane::Alone { .. } => finish.score()?,
            _ => i32::from(finish.attained.ranks_above).into(),
        });
    }
    Some(Points::total(scores))
}

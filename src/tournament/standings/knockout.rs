//! A knockout's rounds as schedules of games, and their results as the administrator wants them.

use std::collections::{BTreeMap, BTreeSet};

use super::discipline::Tolerance;
use super::gaps;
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
    let mut knockout =
        Knockout { plan, dimensions, standings: Standings::new(plan), rounds: Vec::new() };
    let sizes = match &dimensions.contest {
        Contest::Alone { .. } => Sizes::from(2..=5),
        Contest::Table { sizes, .. } => sizes.clone(),
    };
    let ranking = administer(plan.players().len(), &sizes, |tables| {
        let mut board = knockout.next_scoreboard(tables);
        fill(&mut board);
        board.close();
        let ranks = knockout.conclude_round(tables, &board);
        if ranks.is_none() {
            knockout.standings.gaps = gaps::find(plan, &board);
        }
        ranks
    });
    let Knockout { mut standings, rounds, .. } = knockout;
    standings.conclude(Ranking::Rounds(rounds), ranking.map(|ranks| plan.names(&ranks)));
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
}

impl Knockout<'_> {
    /// Every round has fresh deals, which all its tables share.
    fn next_scoreboard(&self, tables: &[&[EntrantId]]) -> Scoreboard {
        let round = self.rounds.len() as u64;
        let deals = round * self.dimensions.deals..(round + 1) * self.dimensions.deals;
        let mut lanes = Vec::new();
        for &table in tables {
            match &self.dimensions.contest {
                Contest::Alone { .. } => {
                    for &entrant in table {
                        lanes.push(Lane::Alone { entrant, deals: deals.clone() });
                    }
                }
                // A bye plays nothing.
                Contest::Table { .. } if table.len() == 1 => {}
                Contest::Table { sizes, .. } => {
                    // In a duel, each moves first once.
                    let games = if is_duelling(sizes) { 2 } else { 1 };
                    lanes.push(Lane::Table { players: table.to_vec(), deal: round, games });
                }
            }
        }
        Scoreboard::new(lanes, self.plan.entrants.len(), Tolerance::None, None)
    }

    /// Returns each table's ranks, or `None` while a game is missing.
    fn conclude_round(
        &mut self,
        tables: &[&[EntrantId]],
        board: &Scoreboard,
    ) -> Option<Vec<Ranks>> {
        self.standings.add_faults(self.plan, board);
        // At a table, what is added up is the ranks above a seat.
        let better = match self.dimensions.contest {
            Contest::Alone(aim) => aim.better(),
            Contest::Table { .. } => Better::Lower,
        };
        let mut all_ranks = Vec::new();
        let mut round = Vec::new();
        for &table in tables {
            let totals = totals(table, board)?;
            let ranks = ranked(totals.iter().map(|(&who, &total)| (who, better.merit(total))));
            round.push(self.described(table, &ranks, &totals));
            all_ranks.push(ranks);
        }
        self.rounds.push(round);
        Some(all_ranks)
    }

    fn described(&self, table: &[EntrantId], ranks: &Ranks, totals: &TableTotals) -> KnockoutTable {
        let name = |entrant: &EntrantId| self.plan.entrants[*entrant].name.clone();
        let by_name = totals.iter().map(|(who, &total)| (name(who), total));
        let totals = match self.dimensions.contest {
            Contest::Alone(Aim::FewGuesses { .. }) => Some(Totals::Guesses(by_name.collect())),
            Contest::Alone(_) => Some(Totals::Scores(by_name.collect())),
            Contest::Table { .. } => None,
        };
        KnockoutTable {
            players: table.iter().map(name).collect(),
            ranks: self.plan.names(ranks),
            totals,
        }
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

//! The result of a tournament, in the shape that `--json` prints.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Plan;
use super::schedule::EntrantId;
use super::scoreboard::{Finish, Scoreboard};
use super::statistics::{Sample, to_three_decimals};
use crate::catalog::Contest;
use crate::games::GameName;
use crate::referee::{Fault, FaultKind};

/// It holds no times, so that equal runs print equal bytes.
#[derive(Serialize)]
pub struct Standings {
    pub game: GameName,
    pub seed: String,
    /// False while scheduled games are missing.
    pub complete: bool,
    #[serde(rename = "standings")]
    pub rows: Vec<Row>,
    /// The ranks, best first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub winners: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cheaters: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub disqualified: Vec<Disqualified>,
    /// Each player's first fault of each kind. Its details depend on timing, so they are not JSON.
    #[serde(skip)]
    pub first_faults: Vec<FirstFault>,
}

#[derive(Serialize)]
pub struct Row {
    pub rank: usize,
    pub name: String,
    pub games: u64,
    #[serde(flatten)]
    pub figures: Figures,
    pub faults: BTreeMap<FaultKind, u64>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Figures {
    Guesses { solved: u64, total_guesses: i64, mean: f64, interval: [f64; 2], worst: u16 },
}

#[derive(Serialize)]
pub struct Disqualified {
    pub name: String,
    pub fault: FaultKind,
}

pub struct FirstFault {
    pub name: String,
    /// Counted from 1.
    pub game: u64,
    pub fault: Fault,
}

struct Breaker {
    entrant: EntrantId,
    finishes: Vec<Finish>,
    guesses: Sample,
}

impl Standings {
    pub(super) fn of_league(plan: &Plan, contest: Contest, mut board: Scoreboard) -> Self {
        board.close();
        let Contest::Guesses { max_guesses } = contest;
        let name = |entrant: EntrantId| plan.entrants[entrant].name.clone();
        let mut by_name: Vec<EntrantId> = (0..plan.entrants.len()).collect();
        by_name.sort_by_key(|&entrant| &plan.entrants[entrant].name);

        let mut complete = true;
        let mut breakers = Vec::new();
        for &entrant in &by_name {
            let games =
                board.counted_games(entrant).inspect(|(_, seats)| complete &= seats.is_some());
            let finishes: Vec<Finish> = games.filter_map(|(_, seats)| seats).flatten().collect();
            let guesses = finishes.iter().map(|finish| i64::from(finish.score)).collect();
            if !finishes.is_empty() {
                breakers.push(Breaker { entrant, finishes, guesses });
            }
        }
        breakers.sort_by(Breaker::by_mean);

        let (mut rows, mut winners) = (Vec::<Row>::new(), Vec::new());
        for tied in breakers.chunk_by(|a, b| a.by_mean(b).is_eq()) {
            let rank = rows.len() + 1;
            rows.extend(
                tied.iter().map(|breaker| breaker.row(rank, name(breaker.entrant), max_guesses)),
            );
            winners.push(tied.iter().map(|breaker| name(breaker.entrant)).collect());
        }

        let (mut disqualified, mut first_faults) = (Vec::new(), Vec::new());
        for &entrant in &by_name {
            let verdict = board.verdict(entrant);
            disqualified.extend(verdict.map(|fault| Disqualified { name: name(entrant), fault }));
            let first = |(game, fault): &(u64, Fault)| FirstFault {
                name: name(entrant),
                game: game + 1,
                fault: fault.clone(),
            };
            first_faults.extend(board.first_faults(entrant).map(first));
        }
        let cheaters = disqualified.iter().map(|player| player.name.clone()).collect();
        let (game, seed) = (plan.game, plan.seed.clone());
        Self { game, seed, complete, rows, winners, cheaters, disqualified, first_faults }
    }
}

impl Breaker {
    /// Compares the exact fractions, so that equal totals tie.
    fn by_mean(&self, other: &Self) -> Ordering {
        let scaled = |a: Sample, b: Sample| i128::from(a.sum) * i128::from(b.count);
        scaled(self.guesses, other.guesses).cmp(&scaled(other.guesses, self.guesses))
    }

    fn row(&self, rank: usize, name: String, max_guesses: u32) -> Row {
        let scores = || self.finishes.iter().map(|finish| finish.score);
        let possible = |mean: f64| to_three_decimals(mean.clamp(1.0, f64::from(max_guesses + 1)));
        let figures = Figures::Guesses {
            solved: scores().filter(|&score| u32::from(score) <= max_guesses).count() as u64,
            total_guesses: self.guesses.sum,
            mean: to_three_decimals(self.guesses.mean()),
            interval: self.guesses.interval().map(possible),
            worst: scores().max().unwrap_or_default(),
        };
        let mut faults = BTreeMap::new();
        for fault in self.finishes.iter().filter_map(|finish| finish.fault) {
            *faults.entry(fault).or_default() += 1;
        }
        Row { rank, name, games: self.guesses.count, figures, faults }
    }
}

//! The result of a tournament, in the shape that `--json` prints.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::bail;
use serde::Serialize;

use super::discipline::Grounds;
use super::gaps::Gap;
use super::rows::Row;
use super::scoreboard::Scoreboard;
use super::statistics::Lead;
use crate::base::text::quoted;
use crate::config::Plays;
use crate::referee::{Fault, FaultKind, Points};
use crate::tournament::entrant::Entrant;
use crate::tournament::plan::Plan;

/// It holds no times, so that equal runs print equal bytes.
#[derive(Default, Serialize)]
pub struct Standings {
    pub game: String,
    /// The strategy that guessed, if the players were makers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breaker: Option<String>,
    /// A public report has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    /// False while scheduled games are missing.
    pub complete: bool,
    #[serde(flatten)]
    pub ranking: Ranking,
    #[serde(flatten)]
    pub verdict: Placings,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub disqualified: Vec<Disqualified>,
    /// The players of a league who are not disqualified, but have no game that counts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unranked: Vec<String>,
    /// The entrants that have nothing to run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<Absent>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub neighbours: Vec<Neighbours>,
    #[serde(rename = "missing", skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<Gap>,
    /// The tables of the round that an unfinished knockout has reached.
    #[serde(skip)]
    pub round_in_play: Vec<KnockoutTable>,
    /// Each player's first fault of each kind. Its details depend on timing, so they are not JSON.
    #[serde(skip)]
    pub first_faults: Vec<FirstFault>,
    /// Where nobody is disqualified: the players that were taken for dead, after this many games.
    #[serde(skip)]
    pub dead: BTreeMap<String, u64>,
    /// Where nobody is disqualified: the players that had a fault, and never made a move.
    #[serde(skip)]
    pub never_moved: BTreeSet<String>,
    /// The baselines that made a fault in at least half their games, or that left a player no score.
    #[serde(skip)]
    pub mostly_faulty: BTreeSet<String>,
    /// Why the verdict, though it follows the rules, should not be taken at its word.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct Placings {
    /// The ranks, best first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub winners: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cheaters: Vec<String>,
}

#[derive(Serialize)]
pub enum Ranking {
    #[serde(rename = "standings")]
    Rows(Vec<Row>),
    #[serde(rename = "rounds")]
    Rounds(Vec<Vec<KnockoutTable>>),
}

#[derive(Clone, Serialize)]
pub struct KnockoutTable {
    /// In the order of their seats in its first game. A player who is alone has a bye.
    pub players: Vec<String>,
    /// Best first, without the cheaters.
    pub ranks: Vec<Vec<String>>,
    /// Those that it played together, counted from 0. All but the first followed a tie.
    #[serde(skip)]
    pub deals: Vec<u64>,
    /// Only a game that is played alone has them.
    #[serde(flatten, skip_serializing_if = "Option::is_none")]
    pub totals: Option<Totals>,
    /// Each player's points in a duel without a fault, a draw being half.
    #[serde(skip)]
    pub points: BTreeMap<String, f64>,
    /// It still has a game to play, so its ranks mean nothing yet.
    #[serde(skip)]
    pub is_waiting: bool,
}

/// By name.
#[derive(Clone, Serialize)]
pub enum Totals {
    #[serde(rename = "total_guesses")]
    Guesses(BTreeMap<String, Points>),
    #[serde(rename = "total_score")]
    Scores(BTreeMap<String, Points>),
}

#[derive(Serialize)]
pub struct Disqualified {
    pub name: String,
    pub fault: FaultKind,
    #[serde(skip)]
    pub grounds: Grounds,
}

#[derive(Serialize)]
pub struct Absent {
    pub name: String,
    pub reason: String,
}

#[derive(Serialize)]
pub struct Neighbours {
    first: String,
    next: String,
    #[serde(flatten)]
    lead: Lead,
}

pub struct FirstFault {
    pub name: String,
    /// The game's number.
    pub game: u64,
    pub fault: Fault,
}

/// Where one entrant ended up.
pub struct Status {
    /// `ranked`, `unranked`, `disqualified`, `eliminated` from a knockout, `baseline`, `missing` or `incomplete`.
    pub word: &'static str,
    pub rank: Option<usize>,
    pub fault: Option<FaultKind>,
}

impl Default for Ranking {
    fn default() -> Self {
        Self::Rows(Vec::new())
    }
}

impl KnockoutTable {
    pub fn is_bye(&self) -> bool {
        self.players.len() == 1
    }

    pub fn total(&self, player: &str) -> Option<Points> {
        let (Totals::Guesses(totals) | Totals::Scores(totals)) = self.totals.as_ref()?;
        totals.get(player).copied()
    }
}

impl Neighbours {
    fn new(first: &Row, next: &Row) -> Option<Self> {
        Some(Self { first: first.name.clone(), next: next.name.clone(), lead: first.lead? })
    }
}

impl Standings {
    pub(super) fn new(plan: &Plan) -> Self {
        let mut absent = Vec::new();
        for Entrant { name, plays, .. } in &plan.entrants {
            if let Plays::Missing(reason) = plays {
                absent.push(Absent { name: name.clone(), reason: reason.clone() });
            }
        }
        absent.sort_by(|a, b| a.name.cmp(&b.name));
        Self {
            game: plan.game.to_string(),
            breaker: plan.game.breaker.as_deref().map(String::from),
            seed: Some(plan.seed.clone()),
            absent,
            ..Self::default()
        }
    }

    pub(super) fn add_faults(&mut self, plan: &Plan, board: &Scoreboard) {
        for (id, entrant) in plan.entrants.iter().enumerate() {
            if let Some((fault, grounds)) = board.disqualification(id) {
                self.disqualified.push(Disqualified { name: entrant.name.clone(), fault, grounds });
            }
        }
        for (id, game, fault) in board.first_faults() {
            let name = plan.entrants[id].name.clone();
            self.first_faults.push(FirstFault { name, game, fault: fault.clone() });
        }
    }

    /// An unfinished tournament has no winners.
    pub(super) fn conclude(&mut self, ranking: Ranking, winners: Option<Vec<Vec<String>>>) {
        self.disqualified.sort_by(|a, b| a.name.cmp(&b.name));
        self.first_faults.sort_by(|a, b| a.name.cmp(&b.name));
        self.complete = winners.is_some();
        self.ranking = ranking;
        self.verdict = Placings {
            winners: winners.unwrap_or_default(),
            cheaters: self.disqualified.iter().map(|player| player.name.clone()).collect(),
        };
        self.neighbours =
            self.rows().windows(2).filter_map(|pair| Neighbours::new(&pair[0], &pair[1])).collect();
    }

    /// One for each entrant, in sign-up order.
    pub fn statuses(&self, plan: &Plan) -> Vec<Status> {
        let mut ranks = BTreeMap::new();
        for tied in &self.verdict.winners {
            let rank = ranks.len() + 1;
            for name in tied {
                ranks.insert(name, rank);
            }
        }
        let faults: BTreeMap<&String, FaultKind> =
            self.disqualified.iter().map(|player| (&player.name, player.fault)).collect();

        let mut statuses = Vec::new();
        for entrant in &plan.entrants {
            let rank = ranks.get(&entrant.name).copied();
            let fault = faults.get(&entrant.name).copied();
            statuses.push(Status { word: self.status_word(entrant, rank, fault), rank, fault });
        }
        statuses
    }

    fn status_word(
        &self,
        entrant: &Entrant,
        rank: Option<usize>,
        fault: Option<FaultKind>,
    ) -> &'static str {
        if entrant.is_missing() {
            "missing"
        } else if fault.is_some() {
            "disqualified"
        } else if !self.complete {
            "incomplete"
        } else if rank.is_some() {
            "ranked"
        } else if self.unranked.contains(&entrant.name) {
            "unranked"
        } else if entrant.is_baseline && self.rounds().is_empty() {
            "baseline"
        } else {
            "eliminated"
        }
    }

    /// A bot that cannot even move is most likely a slip, and would flatter all who are measured by it.
    pub fn refuse_dead(&self, is_needed: impl Fn(&str) -> bool) -> anyhow::Result<()> {
        for FirstFault { name, fault, .. } in &self.first_faults {
            let is_dead = self.never_moved.contains(name) || self.dead.contains_key(name);
            if is_dead && is_needed(name) {
                bail!("{} cannot be run\n{}", quoted(name), fault.explained().trim_end());
            }
        }
        Ok(())
    }

    /// Its opponents' results would say next to nothing of them.
    pub fn refuse_mostly_faulty(&self) -> anyhow::Result<()> {
        match self.first_faults.iter().find(|first| self.mostly_faulty.contains(&first.name)) {
            Some(FirstFault { name, fault, .. }) => {
                bail!(
                    "{} fails in most of its games, or in all with one player\n{}",
                    quoted(name),
                    fault.explained().trim_end()
                )
            }
            None => Ok(()),
        }
    }

    pub fn row(&self, name: &str) -> Option<&Row> {
        self.rows().iter().find(|row| row.name == name)
    }

    /// A league's rows, best first. A knockout has none.
    pub fn rows(&self) -> &[Row] {
        if let Ranking::Rows(rows) = &self.ranking { rows } else { &[] }
    }

    /// A knockout's tables, round by round. A league has none.
    pub fn rounds(&self) -> &[Vec<KnockoutTable>] {
        if let Ranking::Rounds(rounds) = &self.ranking { rounds } else { &[] }
    }
}

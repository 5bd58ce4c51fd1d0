//! A tournament that is ready to play.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::dispatch::{Run, Warned};
use super::lineup::{CommandOptions, Lineup};
use super::{dispatch, workers};
use crate::base::locks::lock;
use crate::base::log::BadLog;
use crate::games::Dealer;
use crate::process::{Launch, Trace};
use crate::protocol::frame::{Outbox, TournamentResult};
use crate::referee::player::Halt;
use crate::referee::{Fault, FaultKind};
use crate::tournament::entrant::{Entrant, Plays, check_names};
use crate::tournament::plan::{BadPlan, Dimensions, Format, Plan};
use crate::tournament::schedule::EntrantId;
use crate::tournament::standings;
use crate::tournament::standings::{Scoreboard, Standings};

/// A plan that has been checked, so that no game starts if anything in it is wrong.
pub struct Tournament {
    pub plan: Plan,
    pub dimensions: Dimensions,
    pub dealer: Dealer,
    pub lineup: Lineup,
    /// What the entrants' paths are relative to.
    pub base: PathBuf,
    pub trace: Option<Arc<Trace>>,
    warned: Mutex<Warned>,
}

impl Tournament {
    pub fn new(mut plan: Plan, options: &CommandOptions) -> Result<Self, BadPlan> {
        check_names(&plan.entrants)?;
        plan.put_missing_last();
        let dealer = plan.dealer()?;
        let dimensions = plan.dimensions(Some(dealer.count()))?;
        let lineup = Lineup::new(&plan, &dealer, options)?;
        let (base, trace) = (options.base.clone(), options.trace.clone());
        Ok(Self { plan, dimensions, dealer, lineup, base, trace, warned: Mutex::default() })
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// See [`Plan::extend_to`]. Its players stay as they were built.
    pub fn extend_to(&mut self, deals: u64) -> Result<bool, BadPlan> {
        let is_extended = self.plan.extend_to(deals);
        if is_extended {
            self.dimensions = self.plan.dimensions(None)?;
        }
        Ok(is_extended)
    }

    /// Plays the games that the journal lacks. After a halt, the standings cover the finished ones.
    pub fn play(&self, mut run: Run) -> (Standings, Result<(), Halt>) {
        let mut ended = Ok(());
        let mut warned = lock(&self.warned);
        let standings = standings::work_out(&self.plan, &self.dimensions, |board| {
            if let Some(journal) = &run.journal {
                journal.archive().fill(&self.plan, board);
            }
            if ended.is_ok() {
                ended = self.complete(board, &mut run, &mut warned);
            }
        });
        if let Some(journal) = &mut run.journal {
            // A lost journal matters more than whatever else has stopped the run.
            ended = journal.finish(self).and(ended);
        }
        if self.plan.format == Format::Knockout && ended.is_ok() {
            ended = self.tell_results(&standings, &run);
        }
        if let Some(trouble) = self.trace.as_ref().and_then(|trace| trace.take_trouble()) {
            run.observer.warn(&trouble);
        }
        (standings, ended)
    }

    /// Runs every build and plays nothing. Returns the names and faults of those that failed.
    pub fn build_all(&self, run: &Run) -> Result<Vec<(&str, &Fault)>, Halt> {
        self.build(0..self.plan.entrants.len(), run)?;
        let mut failed = Vec::new();
        for (id, entrant) in self.plan.entrants.iter().enumerate() {
            if let Some(fault) = self.lineup.build_fault(id) {
                failed.push((entrant.name.as_str(), fault));
            }
        }
        Ok(failed)
    }

    /// Puts each entrant that is no baseline to a `check`, unless the journal has its result.
    /// The check gives what failed, and that goes into the journal. One that failed by a fault in
    /// `redone` is made again.
    pub fn check_all(
        &self,
        mut run: Run,
        redone: &[FaultKind],
        check: impl Fn(Launch) -> Result<Option<Fault>, Halt> + Sync,
    ) -> Result<(), Halt> {
        let Some(journal) = run.journal.take() else { return Ok(()) };
        let players = self.plan.players();
        let is_due = |&entrant: &EntrantId| {
            let is_redone = |failure: &Option<Fault>| {
                failure.as_ref().is_some_and(|fault| redone.contains(&fault.kind))
            };
            let earlier = journal.archive().checks.get(&players[entrant].name);
            !players[entrant].is_baseline && earlier.is_none_or(is_redone)
        };
        let due = Vec::from_iter((0..players.len()).filter(is_due));
        let journal = Mutex::new(journal);
        let observer = run.observer;
        let ended = self.build(due.iter().copied(), &run).and_then(|()| {
            observer.begin("checks", due.len() as u64);
            workers::each(run.jobs, &due, |&entrant| {
                let failure = match self.lineup.launch(entrant) {
                    Some(Ok(launch)) => check(launch)?,
                    Some(Err(fault)) => Some(fault),
                    None => None,
                };
                observer.advance(1);
                lock(&journal).append_check(&players[entrant].name, failure)
            })
        });
        lock(&journal).finish(self).and(ended)
    }

    /// Plays the games that the board lacks. No bot may stop a run by crowding the machine, so when
    /// cores or room run short, the games are played one at a time before the run gives up.
    fn complete(
        &self,
        board: &mut Scoreboard,
        run: &mut Run,
        warned: &mut Warned,
    ) -> Result<(), Halt> {
        let mut games_left_at_last_halt = None;
        loop {
            let Err(halt) = self.build_and_play(board, run, warned) else { return Ok(()) };
            let games_left = Some(board.all_still_to_play().count());
            let is_stuck = run.jobs == 1 && games_left == games_left_at_last_halt;
            let shortage = match &halt {
                Halt::Starved if run.jobs > 1 => "the machine is crowded",
                Halt::DiskFull if !is_stuck => "the temporary disk ran full",
                // A sandboxed bot that has filled the journal's disk is found and ended.
                Halt::Journal(BadLog::Write { error, .. })
                    if error.kind() == ErrorKind::StorageFull && self.plan.sandbox && !is_stuck =>
                {
                    "the journal's disk ran full"
                }
                _ => return Err(halt),
            };
            games_left_at_last_halt = games_left.filter(|_| run.jobs == 1);
            if std::mem::replace(&mut run.jobs, 1) > 1 {
                run.observer.warn(&format!("{shortage}, so the run goes on with one job"));
            }
        }
    }

    /// Builds only the entrants who are in the games that the board lacks.
    fn build_and_play(
        &self,
        board: &mut Scoreboard,
        run: &mut Run,
        warned: &mut Warned,
    ) -> Result<(), Halt> {
        let mut games = 0;
        let mut is_needed = vec![false; self.plan.entrants.len()];
        for fixture in board.all_still_to_play() {
            games += 1;
            for entrant in fixture.players {
                is_needed[entrant] = true;
            }
        }
        self.build((0..is_needed.len()).filter(|&entrant| is_needed[entrant]), run)?;
        run.observer.begin("games", games);
        dispatch::play(self, board, run, warned)
    }

    /// All builds end before any game starts, so that no compiler slows a player's clock.
    fn build(&self, entrants: impl Iterator<Item = EntrantId>, run: &Run) -> Result<(), Halt> {
        let supervisor = &run.supervisor;
        let observer = run.observer;
        let unbuilt: Vec<_> =
            entrants.filter(|&entrant| self.lineup.needs_build(entrant)).collect();
        observer.begin("builds", unbuilt.len() as u64);
        workers::each(run.jobs, &unbuilt, |&entrant| {
            self.lineup.build(entrant, supervisor)?;
            observer.advance(1);
            Ok(())
        })
    }

    /// Every command that was not disqualified is told whether it won the knockout.
    fn tell_results(&self, standings: &Standings, run: &Run) -> Result<(), Halt> {
        let verdict = &standings.verdict;
        let winners: HashSet<&String> = verdict.winners.first().into_iter().flatten().collect();
        let mut listeners = Vec::new();
        for (id, Entrant { name, plays, .. }) in self.plan.entrants.iter().enumerate() {
            if matches!(plays, Plays::Command(_)) && verdict.cheaters.binary_search(name).is_err() {
                listeners.push((id, TournamentResult { won: winners.contains(name) }));
            }
        }
        let supervisor = &run.supervisor;
        workers::each(run.jobs, &listeners, |(entrant, result)| {
            if let Some(mut process) = self.lineup.new_process(*entrant, supervisor) {
                let mut news = Outbox::default();
                news.send(result, None);
                process.part(&news.0)?;
            }
            Ok(())
        })
    }
}

//! A run that has been opened: its builds, its games and its checks.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Mutex;

use serde_json::value::RawValue;

use super::check::{Check, USUAL_SEED};
use super::jobs::Jobs;
use super::ledger::Ledger;
use super::setup::Setup;
use super::{dispatch, workers};
use crate::base::lock;
use crate::base::log::BadLog;
use crate::config::{Format, OpenGame, Plays, Root};
use crate::games::Deals;
use crate::protocol::{Outbox, TournamentResult};
use crate::referee::{Fault, FaultKind, Halt};
use crate::tournament::entrant::Entrant;
use crate::tournament::journal::fingerprint::Scope;
use crate::tournament::journal::{CheckResult, Journal, Notes, PointsLine};
use crate::tournament::plan::Plan;
use crate::tournament::results::Results;
use crate::tournament::schedule::EntrantId;
use crate::tournament::standings;
use crate::tournament::standings::{Scoreboard, Standings};

pub struct Run<'a> {
    pub(super) setup: Setup<'a>,
    /// Once the run has begun, the ledger has the journal.
    pub(super) opened: Option<OpenedJournal>,
    pub(super) ledger: Ledger,
    pub(super) jobs: Jobs,
    pub(super) scope: Scope<'a>,
    /// The files that it reads, and its journal.
    pub inputs: Vec<PathBuf>,
    /// It gives its warnings when it is dropped.
    pub(super) _game: OpenGame<'a>,
}

/// A journal that has been read, and not yet written to.
pub struct OpenedJournal {
    pub journal: Journal,
    /// The players whose games the policy sets aside.
    pub changed: Vec<String>,
}

impl Run<'_> {
    pub fn plan(&self) -> &Plan {
        &self.setup.plan
    }

    /// So far, with those that the journal had.
    pub fn game_count(&self) -> usize {
        self.ledger.game_count
    }

    /// Plays the games that the journal lacks. After a halt, the standings cover the finished ones.
    pub fn play(&mut self) -> (Standings, Result<(), Halt>) {
        let Self { setup, ledger, jobs, .. } = self;
        let mut ended = Ok(());
        let standings = standings::work_out(&setup.plan, &setup.dimensions, |board| {
            if let Some(journal) = &ledger.journal {
                journal.archive().fill(&setup.plan, board);
            }
            if ended.is_ok() {
                ended = complete(setup, board, ledger, jobs);
            }
        });
        // A lost journal matters more than whatever else has stopped the run.
        ended = self.secure_journal().and(ended);
        if self.plan().format == Format::Knockout && ended.is_ok() && self.setup.may_play() {
            ended = self.tell_results(&standings);
        }
        if let Some(trouble) = self.setup.trace.as_ref().and_then(|trace| trace.take_trouble()) {
            self.setup.observer.warn(&trouble);
        }
        (standings, ended)
    }

    /// From now on it has this many deals, and its journal's further games are left out. That is
    /// only for a gauntlet with one baseline, whose games have the same numbers however it has grown.
    pub fn set_deals(&mut self, deals: u64) -> anyhow::Result<()> {
        self.setup.plan.deals = Deals::Games(deals);
        self.setup.plan.earlier_stages.clear();
        self.setup.dimensions = self.setup.plan.dimensions(None)?;
        if let Some(journal) = &mut self.ledger.journal {
            journal.make_room_for(deals)?;
        }
        Ok(())
    }

    /// Runs every build and plays nothing. Returns the names and faults of those that failed.
    pub fn build_all(&self) -> Result<Vec<(&str, &Fault)>, Halt> {
        let Setup { plan, lineup, .. } = &self.setup;
        self.setup.build(&Vec::from_iter(0..plan.entrants.len()), self.jobs.awake)?;
        let mut failed = Vec::new();
        for (id, entrant) in plan.entrants.iter().enumerate() {
            failed.extend(lineup.build_fault(id).map(|fault| (entrant.name.as_str(), fault)));
        }
        Ok(failed)
    }

    /// Checks each player that is no baseline, unless the journal has its result. A check that
    /// failed by a fault in `redone` is made again.
    pub fn check_all(&mut self, redone: &[FaultKind]) -> Result<(), Halt> {
        let Setup { plan, lineup, supervisor, observer, .. } = &self.setup;
        let is_due = |&entrant: &EntrantId| match &self.ledger.notes[entrant].check {
            CheckResult::NotYet => plan.entrants[entrant].is_contestant(),
            CheckResult::Passed => false,
            CheckResult::Failed(fault) => redone.contains(&fault.kind),
        };
        let mut due = Vec::from_iter((0..plan.players().len()).filter(is_due));
        // Those with faults go first. They may hang again, and can do so while the others are checked.
        due.sort_by_key(|&entrant| self.ledger.notes[entrant].faulty_games.is_empty());
        let ledger = Mutex::new(&mut self.ledger);
        let ended = self.setup.build(&due, self.jobs.awake).and_then(|()| {
            observer.begin("checks", due.len() as u64);
            let check = Check::new(plan, USUAL_SEED, supervisor)
                .map_err(|problem| Halt::Game(problem.to_string()))?;
            supervisor.cores.set_count(self.jobs.awake);
            workers::each(self.jobs.in_all, &due, |&entrant| {
                let _core = supervisor.cores.take();
                let failure = match lineup.launch(entrant) {
                    Some(launch) => check.examine(launch, lineup.clock(entrant))?.first_failure(),
                    None => None,
                };
                observer.advance(1);
                Ok(lock(&ledger).add_check(entrant, &plan.entrants[entrant].name, failure)?)
            })
        });
        self.secure_journal().and(ended)
    }

    /// With each entrant's name.
    pub fn notes(&self) -> impl Iterator<Item = (&String, &Notes)> {
        self.plan().entrants.iter().map(|entrant| &entrant.name).zip(&self.ledger.notes)
    }

    /// Each is given with its entrant's name. A later run finds them among the notes.
    pub fn keep_reviews(&mut self, reviews: Vec<(String, Box<RawValue>)>) -> Result<(), Halt> {
        let Some(journal) = &mut self.ledger.journal else { return Ok(()) };
        for (name, review) in reviews {
            journal.append_review(name, review)?;
        }
        Ok(journal.secure()?)
    }

    pub fn keep_points(&mut self, points: &PointsLine) -> Result<(), Halt> {
        if let Some(journal) = &mut self.ledger.journal {
            journal.append_points(points)?;
        }
        self.secure_journal()
    }

    /// The `standings` are those of the last call of [`Self::play`].
    pub fn results(&self, standings: Standings) -> Results {
        let Self { setup: Setup { plan, dealer, .. }, ledger, inputs, scope, .. } = self;
        let names = plan.entrants.iter().map(|entrant| entrant.name.clone());
        Results {
            plan: Plan { rules: dealer.ruleset.settings(), ..plan.clone() },
            standings,
            notes: names.zip(ledger.notes.clone()).collect(),
            game_count: ledger.game_count,
            points: Vec::new(),
            inputs: inputs.clone(),
            root: Some(Root::new(scope.base)),
        }
    }

    fn secure_journal(&mut self) -> Result<(), Halt> {
        if let Some(journal) = &mut self.ledger.journal {
            journal.note_files_after_play()?;
            journal.secure()?;
        }
        Ok(())
    }

    /// Every command that was not disqualified is told whether it won the knockout.
    fn tell_results(&self, standings: &Standings) -> Result<(), Halt> {
        let Setup { plan, lineup, supervisor, observer, .. } = &self.setup;
        let verdict = &standings.verdict;
        let winners: HashSet<&String> = verdict.winners.first().into_iter().flatten().collect();
        let mut listeners = Vec::new();
        for (id, Entrant { name, plays, .. }) in plan.entrants.iter().enumerate() {
            if matches!(plays, Plays::Command(_)) && verdict.cheaters.binary_search(name).is_err() {
                listeners.push((id, TournamentResult { won: winners.contains(name) }));
            }
        }
        // One whose games were all in the journal has no copy yet.
        let copied = listeners.iter().map(|&(id, _)| id).filter(|&id| plan.entrants[id].is_copied);
        lineup.build(&Vec::from_iter(copied), self.jobs.awake, supervisor, *observer)?;
        workers::each(self.jobs.awake, &listeners, |(entrant, result)| {
            if let Some(mut process) = lineup.new_process(*entrant, supervisor) {
                let mut news = Outbox::default();
                news.send(result, None);
                process.part(&news.0)?;
            }
            Ok(())
        })
    }
}

/// Plays the games that the board lacks. No bot may stop a run by crowding the machine, so when
/// cores or room run short, the games are played one at a time before the run gives up.
fn complete(
    setup: &Setup,
    board: &mut Scoreboard,
    ledger: &mut Ledger,
    jobs: &mut Jobs,
) -> Result<(), Halt> {
    let mut games_left_at_last_halt = None;
    loop {
        let Err(halt) = build_and_play(setup, board, ledger, *jobs) else { return Ok(()) };
        let games_left = Some(board.all_still_to_play().count());
        let is_stuck = *jobs == Jobs::ONE && games_left == games_left_at_last_halt;
        let shortage = match &halt {
            Halt::Starved if *jobs != Jobs::ONE => "the machine is crowded",
            Halt::DiskFull if !is_stuck => "the temporary disk ran full",
            // A sandboxed bot that has filled the journal's disk is found and ended.
            Halt::Journal(BadLog::Write { error, .. })
                if error.kind() == ErrorKind::StorageFull
                    && setup.plan.has_sandbox()
                    && !is_stuck =>
            {
                "the journal's disk ran full"
            }
            _ => return Err(halt),
        };
        if *jobs != Jobs::ONE {
            *jobs = Jobs::ONE;
            setup.observer.warn(&format!("{shortage}, so the run goes on with one job"));
        } else {
            games_left_at_last_halt = games_left;
        }
    }
}

/// Builds only the entrants who are in the games that the board lacks.
fn build_and_play(
    setup: &Setup,
    board: &mut Scoreboard,
    ledger: &mut Ledger,
    jobs: Jobs,
) -> Result<(), Halt> {
    let mut games = 0;
    let mut is_needed = vec![false; setup.plan.entrants.len()];
    for fixture in board.all_still_to_play() {
        games += 1;
        for entrant in fixture.players {
            is_needed[entrant] = true;
        }
    }
    let needed = Vec::from_iter((0..is_needed.len()).filter(|&entrant| is_needed[entrant]));
    setup.build(&needed, jobs.awake)?;
    setup.observer.begin("games", games);
    dispatch::play(setup, board, ledger, jobs)
}

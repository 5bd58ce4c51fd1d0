//! The entrants made ready to play: each strategy prepared, and each command copied and built.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{anyhow, ensure};

use super::programs::{Program, Workshop};
use super::workers;
use crate::base::Observer;
use crate::base::files::{Size, lies_in, read_file, shown};
use crate::config::{Plays, RunDescription};
use crate::games::{AnyStrategy, Dealer, Occupant};
use crate::process::copies::Copies;
use crate::process::{Clock, Launch, Subprocess, Supervisor};
use crate::referee::{Fault, FaultKind, Halt};
use crate::tournament::bad_entrant::BadEntrants;
use crate::tournament::entrant::Entrant;
use crate::tournament::folders::Folders;
use crate::tournament::plan::Plan;
use crate::tournament::schedule::EntrantId;

pub struct Lineup {
    /// One for each entrant.
    players: Vec<Ready>,
    /// One for each entrant.
    clocks: Vec<Clock>,
    build_time: Option<Duration>,
    _copies: Option<Copies>,
}

enum Ready {
    Strategy(AnyStrategy),
    Program(Box<Program>),
    /// It forfeits every game with this fault.
    Broken(Box<Fault>),
}

impl Lineup {
    pub fn new(
        plan: &Plan,
        dealer: &Dealer,
        description: &RunDescription,
        mut workshop: Workshop,
    ) -> anyhow::Result<Self> {
        let mut players = Vec::new();
        let mut mistakes = BadEntrants::default();
        for entrant in &plan.entrants {
            match prepare(entrant, dealer, &mut workshop) {
                Ok(ready) => players.push(ready),
                Err(mistake) => mistakes.add(entrant, mistake),
            }
        }
        let players = mistakes.unless_any(players)?;
        let build_time = description.settings.building.build_time.duration();
        let clocks = plan.entrants.iter().map(|entrant| plan.clock_of(entrant).into()).collect();
        Ok(Self { players, clocks, build_time, _copies: workshop.copies })
    }

    pub fn clock(&self, entrant: EntrantId) -> Clock {
        self.clocks[entrant]
    }

    /// All builds end before any game starts, so that no compiler slows a player's clock.
    pub fn build(
        &self,
        entrants: &[EntrantId],
        jobs: usize,
        supervisor: &Arc<Supervisor>,
        observer: &dyn Observer,
    ) -> Result<(), Halt> {
        let programs = entrants.iter().filter_map(|&entrant| self.program(entrant));
        let unready = Vec::from_iter(programs.filter(|program| program.readiness.get().is_none()));
        observer
            .begin("builds", unready.iter().filter(|program| program.has_build()).count() as u64);
        unready.iter().try_for_each(|program| program.fetch(supervisor))?;
        workers::each(jobs, &unready, |program| {
            program.build(self.build_time, supervisor)?;
            observer.advance(program.has_build().into());
            Ok(())
        })
    }

    pub fn build_fault(&self, entrant: EntrantId) -> Option<&Fault> {
        self.program(entrant)?.readiness.get()?.as_ref()
    }

    /// Once it has been built: how its process is started, or why it cannot be. `None` for a strategy.
    pub fn launch(&self, entrant: EntrantId) -> Option<Result<Launch, Fault>> {
        match (&self.players[entrant], self.build_fault(entrant)) {
            (Ready::Strategy(_), _) => None,
            (Ready::Broken(fault), _) => Some(Err(*fault.clone())),
            (Ready::Program(_), Some(fault)) => Some(Err(fault.clone())),
            (Ready::Program(program), None) => Some(Ok(program.launch.clone())),
        }
    }

    /// `None` for a strategy, and for a command whose build failed.
    pub fn new_process(
        &self,
        entrant: EntrantId,
        supervisor: &Arc<Supervisor>,
    ) -> Option<Subprocess> {
        let launch = self.launch(entrant)?.ok()?;
        Some(Subprocess::new(launch, self.clock(entrant), Arc::clone(supervisor)))
    }

    /// `process` is what [`Self::new_process`] gave for this entrant.
    pub fn occupant<'p>(
        &self,
        entrant: EntrantId,
        process: Option<&'p mut Subprocess>,
    ) -> Occupant<'p> {
        match (&self.players[entrant], process) {
            (Ready::Strategy(strategy), _) => Occupant::Strategy(strategy.clone()),
            (_, Some(process)) => Occupant::Process(process),
            (_, None) => {
                let fault = self.launch(entrant).and_then(Result::err);
                Occupant::Absent(fault.expect("only a fault leaves a command no process").into())
            }
        }
    }

    fn program(&self, entrant: EntrantId) -> Option<&Program> {
        match &self.players[entrant] {
            Ready::Program(program) => Some(program),
            Ready::Strategy(_) | Ready::Broken(_) => None,
        }
    }
}

fn prepare(entrant: &Entrant, dealer: &Dealer, workshop: &mut Workshop) -> anyhow::Result<Ready> {
    match &entrant.plays {
        Plays::BuiltIn(name) => Ok(Ready::Strategy(dealer.ruleset.strategy(name)?)),
        Plays::Tree(file) => match read_tree(entrant, file, &workshop.folders, dealer) {
            Err(mistake) if entrant.is_foreign => Ok(broken(mistake, "Give a whole tree.")),
            tree => tree.map(Ready::Strategy),
        },
        Plays::Missing(reason) => Ok(broken(reason, "Give it a bot to run.")),
        Plays::Command(words) => Ok(Ready::Program(Box::new(workshop.program(entrant, words)?))),
    }
}

fn read_tree(
    entrant: &Entrant,
    file: &str,
    folders: &Folders,
    dealer: &Dealer,
) -> anyhow::Result<AnyStrategy> {
    let folder =
        entrant.dir.as_ref().map_or(folders.base.to_owned(), |_| entrant.folder(folders.base));
    let path = folder.join(entrant.arrangement.source_of(&folders.root.fill(file)));
    // The referee reads it, so no sandbox would stop a link to a classmate's.
    let is_link_out = path.exists()
        && !lies_in(&path, &folder)
        && !file.contains("..")
        && path.starts_with(&folder);
    ensure!(!(entrant.is_foreign && is_link_out), "{} is a link out of its folder", shown(&path));
    let tree = dealer.ruleset.vocabulary().tree(&read_file(&path, Size::Large)?);
    tree.map_err(|problem| anyhow!("{} {problem}", shown(&path)))
}

fn broken(message: impl ToString, hint: &str) -> Ready {
    Ready::Broken(Box::new(Fault::new(FaultKind::StartFailed, message, hint)))
}

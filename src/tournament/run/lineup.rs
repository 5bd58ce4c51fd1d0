//! The entrants made ready to play: each strategy prepared, and each command in its folder and
//! sandbox, and built.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::anyhow;

use crate::base::Observer;
use crate::base::files::{Size, read_file, shown};
use crate::config::settings::memory_limit;
use crate::config::{Plays, RunDescription, RunSettings, Terms};
use crate::games::{AnyStrategy, Dealer, Occupant};
use crate::process::sandbox::{Access, CannotConfine, Layout, Secret};
use crate::process::{Clock, Launch, Subprocess, Supervisor, build};
use crate::referee::{Fault, FaultKind, Halt};
use crate::tournament::bad_entrant::BadEntrants;
use crate::tournament::entrant::Entrant;
use crate::tournament::plan::Plan;
use crate::tournament::schedule::EntrantId;

pub struct Lineup {
    /// One for each entrant.
    players: Vec<Ready>,
    /// One for each entrant.
    clocks: Vec<Clock>,
    is_fresh: bool,
    build_time: Option<Duration>,
}

enum Ready {
    Strategy(AnyStrategy),
    Program(Box<Program>),
    /// It forfeits every game with this fault.
    Broken(Box<Fault>),
}

struct Program {
    launch: Launch,
    build: Option<Launch>,
    /// Set once the build has run, to its fault if it failed.
    built: OnceLock<Option<Fault>>,
}

impl Lineup {
    pub fn new(
        plan: &Plan,
        dealer: &Dealer,
        description: &RunDescription,
        observer: &dyn Observer,
    ) -> anyhow::Result<Self> {
        let folders = command_folders(plan, description.base())?;
        let Terms { sandbox, memory, fresh, .. } = plan.terms;
        let memory_bytes = memory_limit(sandbox, memory, observer);
        let mut layout = None;
        if sandbox {
            layout = Some(Layout::new(folders, &secrets(&description.settings), memory_bytes)?);
        }
        let mut players = Vec::new();
        let mut mistakes = BadEntrants::default();
        for entrant in &plan.entrants {
            match prepare(entrant, dealer, description, layout.as_ref()) {
                Ok(ready) => players.push(ready),
                Err(mistake) => mistakes.add(entrant, mistake),
            }
        }
        let players = mistakes.unless_any(players)?;
        let build_time = description.settings.building.build_time.duration();
        let clocks = plan.entrants.iter().map(|entrant| plan.clock_of(entrant).into()).collect();
        Ok(Self { players, clocks, is_fresh: fresh, build_time })
    }

    pub fn clock(&self, entrant: EntrantId) -> Clock {
        self.clocks[entrant]
    }

    pub fn needs_build(&self, entrant: EntrantId) -> bool {
        let program = self.program(entrant);
        program.is_some_and(|program| program.build.is_some() && program.built.get().is_none())
    }

    pub fn build(&self, entrant: EntrantId, supervisor: &Arc<Supervisor>) -> Result<(), Halt> {
        if let Some(Program { build: Some(launch), built, .. }) = self.program(entrant) {
            let fault = build::run(launch, self.build_time, &|| false, supervisor)?;
            built.get_or_init(|| fault);
        }
        Ok(())
    }

    pub fn build_fault(&self, entrant: EntrantId) -> Option<&Fault> {
        self.program(entrant)?.built.get()?.as_ref()
    }

    /// Once it has been built: how its process is started, or why it cannot be. `None` for a strategy.
    pub fn launch(&self, entrant: EntrantId) -> Option<Result<Launch, Fault>> {
        match (&self.players[entrant], self.build_fault(entrant)) {
            (Ready::Strategy(_), _) => None,
            (Ready::Broken(fault), _) => Some(Err(*fault.clone())),
            (Ready::Program(_), Some(fault)) => Some(Err(fault.clone())),
            (Ready::Program(program), None) => {
                Some(Ok(Launch { has_private_folder: self.is_fresh, ..program.launch.clone() }))
            }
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

/// What no sandboxed player may read.
fn secrets(RunSettings { resuming, seeding, running, .. }: &RunSettings) -> Vec<Secret> {
    let mut secrets = Vec::new();
    for (role, path) in [
        ("the journal", &resuming.journal),
        ("the seed file", &seeding.seed_file),
        ("the trace", &running.trace),
    ] {
        secrets.extend(path.clone().filter(|path| path.exists()).map(|path| Secret { role, path }));
    }
    secrets
}

/// The name and the folder of each entrant that is a command. The error names every missing folder.
fn command_folders(plan: &Plan, base: &Path) -> Result<Vec<(String, PathBuf)>, BadEntrants> {
    let mut folders = Vec::new();
    let mut missing = BadEntrants::default();
    for entrant in &plan.entrants {
        let Plays::Command(_) = entrant.plays else { continue };
        let folder = entrant.folder(base);
        if !folder.is_dir() {
            missing
                .add(entrant, format!("there is no folder {}; correct its `dir`", shown(&folder)));
        }
        folders.push((entrant.name.clone(), folder));
    }
    missing.unless_any(folders)
}

fn prepare(
    entrant: &Entrant,
    dealer: &Dealer,
    description: &RunDescription,
    layout: Option<&Layout>,
) -> anyhow::Result<Ready> {
    match &entrant.plays {
        Plays::BuiltIn(name) => Ok(Ready::Strategy(dealer.ruleset.strategy(name)?)),
        Plays::Tree(path) => {
            let path =
                description.base().join(entrant.dir.as_deref().unwrap_or_default()).join(path);
            match read_tree(path, dealer) {
                Err(mistake) if entrant.is_foreign => Ok(broken(mistake, "Give a whole tree.")),
                tree => tree.map(Ready::Strategy),
            }
        }
        Plays::Missing(reason) => Ok(broken(reason, "Give it a bot to run.")),
        Plays::Command(words) => {
            let folder = entrant.folder(description.base());
            let mut build = None;
            if let Some(words) = &entrant.build
                && !description.settings.building.no_build
            {
                build = Some(launch(entrant, &folder, words, layout, Access::Build)?);
            }
            let launch = launch(entrant, &folder, words, layout, Access::Play)?;
            Ok(Ready::Program(Box::new(Program { launch, build, built: OnceLock::new() })))
        }
    }
}

fn read_tree(path: PathBuf, dealer: &Dealer) -> anyhow::Result<AnyStrategy> {
    let tree = dealer.ruleset.vocabulary().tree(&read_file(&path, Size::Large)?);
    tree.map_err(|problem| anyhow!("{} {problem}", shown(&path)))
}

fn broken(message: impl ToString, hint: &str) -> Ready {
    Ready::Broken(Box::new(Fault::new(FaultKind::StartFailed, message, hint)))
}

fn launch(
    entrant: &Entrant,
    folder: &Path,
    words: &[String],
    layout: Option<&Layout>,
    access: Access,
) -> Result<Launch, CannotConfine> {
    let mut sandbox = None;
    if let Some(layout) = layout {
        sandbox = Some(Arc::new(layout.sandbox(folder, &words[0], &entrant.grants, access)?));
    }
    Ok(Launch {
        words: words.to_vec(),
        dir: Some(folder.to_owned()),
        env: entrant.grants.env.clone(),
        sandbox,
        ..Launch::default()
    })
}

//! An entrant that is a command: where it runs, in which sandbox, and what must be done first.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use crate::base::Observer;
use crate::base::files::{real_path, shown, temporary_folder};
use crate::base::text::quoted;
use crate::config::settings::{Building, memory_limit};
use crate::config::{Plays, RunDescription};
use crate::process::copies::{Arrangement, BadCopy, Copies, Original, Place};
use crate::process::sandbox::{Access, Grants, Layout, Secret};
use crate::process::{Launch, Supervisor, build, tools};
use crate::referee::{Fault, FaultKind, Halt};
use crate::tournament::bad_entrant::BadEntrants;
use crate::tournament::entrant::Entrant;
use crate::tournament::folders::Folders;
use crate::tournament::plan::Plan;

const TOO_LARGE: &str = "Leave out what the bot does not need, such as a virtual environment.";

pub struct Program {
    name: String,
    pub launch: Launch,
    build: Option<Launch>,
    copy: Option<PrivateCopy>,
    tools: Vec<Arc<Tool>>,
    /// Set once it is ready, or to the fault for which it never will be.
    pub readiness: OnceLock<Option<Fault>>,
}

struct PrivateCopy {
    original: Original,
    arrangement: Arrangement,
    /// What the journal has been told.
    hash: Option<String>,
    place: Place,
    has_own_tree: bool,
}

/// An installed program that the usual commands need.
struct Tool {
    trial: Launch,
    has_passed: OnceLock<()>,
    _folder: TempDir,
}

/// Makes the programs of one run.
pub struct Workshop<'a> {
    plan: &'a Plan,
    pub folders: Folders<'a>,
    building: &'a Building,
    layout: Option<Layout>,
    pub copies: Option<Copies>,
    tools: HashMap<(String, Grants, bool), Arc<Tool>>,
}

impl<'a> Workshop<'a> {
    /// A run that `may_play` no game needs no sandbox.
    pub fn new(
        plan: &'a Plan,
        description: &'a RunDescription,
        may_play: bool,
        supervisor: &Supervisor,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let folders = Folders::new(description);
        let commands = Vec::from_iter(
            plan.entrants.iter().filter(|entrant| matches!(entrant.plays, Plays::Command(_))),
        );
        refuse_missing_folders(&commands, folders.base)?;
        let needs_copies = commands.iter().any(|entrant| entrant.is_copied);
        let copies = needs_copies.then(|| Copies::new(supervisor)).transpose()?;

        let confined = commands.iter().filter(|entrant| plan.confines(entrant));
        let confined = confined.map(|entrant| (entrant.name.clone(), entrant.folder(folders.base)));
        let confined = Vec::from_iter(confined);
        let mut layout = None;
        if may_play {
            let memory_bytes = memory_limit(plan.has_sandbox(), plan.terms.memory, observer);
            if plan.terms.sandbox || !confined.is_empty() {
                let mut secrets = folders.secrets.clone();
                let root = copies.as_ref().and_then(Copies::root);
                secrets
                    .extend(root.map(|root| Secret { role: "the copies in", path: root.into() }));
                layout = Some(Layout::new(confined, &secrets, memory_bytes)?);
            }
        }
        let building = &description.settings.building;
        Ok(Self { plan, folders, building, layout, copies, tools: HashMap::new() })
    }

    pub fn program(&mut self, entrant: &Entrant, command: &[String]) -> Result<Program> {
        let mut copy = None;
        if let Some(copies) = self.copies.as_mut().filter(|_| entrant.is_copied) {
            let original = self.folders.original(entrant);
            let (arrangement, hash) = (entrant.arrangement.clone(), entrant.hash.clone());
            let has_own_tree = arrangement.has_surroundings(&original.folder);
            let group = (!has_own_tree).then_some(entrant.is_baseline);
            let place = copies.reserve(&original.folder, group)?;
            copy = Some(PrivateCopy { original, arrangement, hash, place, has_own_tree });
        }
        let grants = self.folders.grants(entrant)?;
        let place = copy.as_ref().map(|copy| &copy.place);
        let launch = |words: &[String], access| -> Result<Launch> {
            let folder = place.map(|place| place.folder.as_path());
            let copy_prefix = place.and_then(|place| place.prefix.clone());
            Ok(Launch { copy_prefix, ..self.launch(entrant, folder, words, &grants, access)? })
        };
        let is_built = entrant.is_copied || !self.building.no_build;
        let build = entrant.build.as_ref().filter(|_| is_built);
        let build = build.map(|words| launch(words, Access::Build)).transpose()?;
        let launch =
            Launch { has_private_folder: self.plan.terms.fresh, ..launch(command, Access::Play)? };

        let mut tools = Vec::new();
        if entrant.has_usual_command {
            for name in
                build.iter().chain([&launch]).flat_map(|launch| tools::named_by(&launch.words))
            {
                tools.push(self.tool(name, entrant, &grants)?);
            }
        }
        Ok(Program {
            name: entrant.name.clone(),
            launch,
            build,
            copy,
            tools,
            readiness: OnceLock::new(),
        })
    }

    /// It runs in the entrant's own folder, unless it is given one `instead`.
    fn launch(
        &self,
        entrant: &Entrant,
        instead: Option<&Path>,
        words: &[String],
        grants: &Grants,
        access: Access,
    ) -> Result<Launch> {
        let own = entrant.folder(self.folders.base);
        let words = self.folders.root.fill_all(words);
        let mut sandbox = None;
        if let Some(layout) = self.layout.as_ref().filter(|_| self.plan.confines(entrant)) {
            sandbox = Some(Arc::new(match instead {
                Some(copy) => layout.sandbox_of_copy([&own, copy], &words[0], grants, access)?,
                None => layout.sandbox(&own, &words[0], grants, access)?,
            }));
        }
        let dir = Some(instead.map_or(own, Path::to_owned));
        Ok(Launch { words, dir, env: grants.env.clone(), sandbox, ..Launch::default() })
    }

    fn tool(&mut self, name: String, user: &Entrant, grants: &Grants) -> Result<Arc<Tool>> {
        let key = (name, grants.clone(), self.plan.confines(user));
        if !self.tools.contains_key(&key) {
            // It is also tried outside the sandbox, so none of a player's files may be near.
            let folder = temporary_folder().map_err(Halt::of_system)?;
            let words = [key.0.clone(), "--version".to_owned()];
            let trial =
                self.launch(user, Some(&real_path(folder.path())), &words, grants, Access::Play)?;
            let tool = Tool { trial, has_passed: OnceLock::new(), _folder: folder };
            self.tools.insert(key.clone(), Arc::new(tool));
        }
        Ok(Arc::clone(&self.tools[&key]))
    }
}

/// The error names every one.
fn refuse_missing_folders(commands: &[&Entrant], base: &Path) -> Result<(), BadEntrants> {
    let mut missing = BadEntrants::default();
    for entrant in commands {
        let folder = entrant.folder(base);
        if !folder.is_dir() {
            missing
                .add(entrant, format!("there is no folder {}; correct its `dir`", shown(&folder)));
        }
    }
    missing.unless_any(())
}

impl PrivateCopy {
    /// Returns the hash of what was copied.
    fn make(&self) -> Result<String, BadCopy> {
        let Self { original, arrangement, place, .. } = self;
        place.clear()?;
        let hash = original.copy_to(&place.folder, arrangement)?;
        if self.has_own_tree {
            place.link_surroundings(Path::new(&arrangement.subfolder))?;
        }
        Ok(hash)
    }
}

impl Program {
    pub fn has_build(&self) -> bool {
        self.build.is_some()
    }

    /// Sees that its tools are there, and makes its copy. Nothing else may run meanwhile.
    pub fn fetch(&self, supervisor: &Arc<Supervisor>) -> Result<(), Halt> {
        supervisor.check()?;
        for tool in self.tools.iter().filter(|tool| tool.has_passed.get().is_none()) {
            tools::check(&tool.trial, &self.name, supervisor)?;
            tool.has_passed.get_or_init(|| ());
        }
        let Some(copy) = &self.copy else { return Ok(()) };
        match copy.make() {
            Ok(copied) if copy.hash.as_ref().is_some_and(|hash| *hash != copied) => {
                let name = quoted(&self.name);
                return Err(Halt::Machine(format!(
                    "the folder of {name} has changed since this run began; let it settle"
                )));
            }
            Ok(_) => {}
            Err(BadCopy::Halt(halt)) => return Err(halt),
            Err(too_large) => {
                self.readiness
                    .get_or_init(|| Some(Fault::new(FaultKind::StartFailed, too_large, TOO_LARGE)));
            }
        }
        Ok(())
    }

    /// After [`Self::fetch`].
    pub fn build(&self, limit: Option<Duration>, supervisor: &Arc<Supervisor>) -> Result<(), Halt> {
        let mut fault = None;
        if let Some(launch) = self.build.as_ref().filter(|_| self.readiness.get().is_none()) {
            let built = self.copy.as_ref().map(|copy| Original {
                folder: copy.place.folder.clone(),
                ..copy.original.clone()
            });
            let has_outgrown = || built.as_ref().is_some_and(Original::is_too_large);
            fault = build::run(launch, limit, &has_outgrown, supervisor)?;
        }
        if let (Some(_), Some(copy)) = (self.readiness.get_or_init(|| fault), &self.copy) {
            // The others may need the room.
            copy.place.remove();
        }
        Ok(())
    }
}

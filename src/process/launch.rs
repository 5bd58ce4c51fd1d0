//! A command to run without a shell, and why it may fail to start.

use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::private_folder::PrivateFolder;
use super::sandbox::Sandbox;
use super::{Link, Supervisor, causes, hints, system, words};
use crate::base::text::quoted;
use crate::referee::{Fault, FaultKind, Halt};

#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// The program, then its arguments. Never empty.
    pub words: Vec<String>,
    pub dir: Option<PathBuf>,
    /// Variables to add to its environment.
    pub env: Vec<(String, String)>,
    pub sandbox: Option<Arc<Sandbox>>,
    /// Each process gets a `$TMPDIR` of its own, as it does in any sandbox.
    pub has_private_folder: bool,
    /// If its folder is a copy, what the paths in that have in front. Its stderr is shown without it.
    pub copy_prefix: Option<PathBuf>,
    /// Set, for all its clones, once its process has failed to exit at the end of its input.
    pub lingers: Arc<AtomicBool>,
}

/// Why a text cannot be split into a program and its arguments.
#[derive(Debug, thiserror::Error)]
pub enum BadCommand {
    #[error("the command is empty; name a program")]
    Empty,
    #[error("the command {} has a quote that is not closed", quoted(.0))]
    OpenQuote(String),
    #[error("no shell runs a build, so for `{0}` write {shell}", shell = hints::IN_A_SHELL)]
    ShellOperator(String),
}

impl Launch {
    /// Splits a command as a shell would.
    pub fn split(command: &str) -> Result<Vec<String>, BadCommand> {
        match words::split(command) {
            Some(words) if words.is_empty() => Err(BadCommand::Empty),
            Some(words) => Ok(words),
            None => Err(BadCommand::OpenQuote(command.to_owned())),
        }
    }

    pub fn parse(command: &str) -> Result<Self, BadCommand> {
        Ok(Self { words: Self::split(command)?, ..Self::default() })
    }

    pub fn start(&self, supervisor: &Arc<Supervisor>) -> Result<Box<dyn Link>, StartError> {
        supervisor.prepare()?;
        let mut folder = None;
        if self.has_private_folder || self.sandbox.is_some() {
            folder = Some(Arc::new(PrivateFolder::new(supervisor.disk())?));
        }
        let mut command = self.command(folder.as_deref()).map_err(StartError::Command)?;
        let mut confined = None;
        if let (Some(sandbox), Some(folder)) = (&self.sandbox, &folder) {
            sandbox.set_environment(&mut command, &folder.for_files(), &self.env);
            let confinement = sandbox.confine(&mut command, folder)?;
            confined = Some((Arc::clone(sandbox), confinement, Arc::clone(folder)));
        }

        let mut child = system::Child::start(command, folder, supervisor)?;
        if let Some((sandbox, confinement, folder)) = confined {
            child.guard(sandbox, confinement, folder)?;
        }
        Ok(Box::new(child))
    }

    fn command(&self, folder: Option<&PrivateFolder>) -> io::Result<Command> {
        let mut command = system::command(self)?;
        if let Some(folder) = folder {
            for variable in system::TEMPORARY_FOLDER_VARIABLES {
                command.env(variable, folder.for_files());
            }
        }
        command.envs(self.env.iter().cloned());
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        Ok(command)
    }

    /// Whether a failure with this `stderr` may be due to a temporary disk that others have filled.
    pub(super) fn may_have_lacked_room(
        &self,
        since: Instant,
        stderr: Option<&str>,
        supervisor: &Supervisor,
    ) -> bool {
        if self.sandbox.is_none() && !self.has_private_folder {
            return false;
        }
        if stderr.is_some_and(causes::tells_of_a_full_disk) {
            supervisor.disk().hear_complaint();
        }
        supervisor.disk().has_been_short_since(since)
    }

    /// With the paths of its own folder in place of those of its copy.
    pub(super) fn as_in_original(&self, stderr: String) -> String {
        match &self.copy_prefix {
            Some(prefix) => stderr.replace(&*prefix.to_string_lossy(), ""),
            None => stderr,
        }
    }

    pub fn cannot_run(&self, error: &io::Error) -> String {
        format!("cannot run {}: {error}", quoted(&self.words[0]))
    }

    /// The fault of a player whose command could not be started.
    pub(super) fn fault(&self, kind: FaultKind, error: &io::Error) -> Fault {
        let hint = hints::cannot_start(&self.words[0], error);
        let hint = causes::of_failure(self, None, None).unwrap_or(&hint);
        Fault::new(kind, self.cannot_run(error), hint)
    }
}

pub enum StartError {
    /// The command is to blame.
    Command(io::Error),
    Halt(Halt),
}

impl StartError {
    /// For a failure of the call that runs the command.
    pub(super) fn of_command(error: io::Error) -> Self {
        if system::is_out_of_resources(&error) { error.into() } else { Self::Command(error) }
    }
}

/// Whatever fails around the command is the machine's doing.
impl From<io::Error> for StartError {
    fn from(error: io::Error) -> Self {
        Self::Halt(Halt::of_system(error))
    }
}

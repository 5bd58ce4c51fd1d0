//! Works out what a sandboxed player may read.
//!
//! Landlock can only grant a folder with all that is in it, so whatever must stay hidden has to lie
//! outside every grant.

use std::io;
use std::path::{Path, PathBuf};

use super::{Access, Grants, Sandbox, environment, installations, linux};
use crate::base::files::shown;
use crate::base::text::quoted;

/// What any program needs in order to run.
const SYSTEM: &[&str] = &["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc"];
/// Granted unless something that must stay hidden lies there.
const EXTRAS: &[&str] = &["/opt", "/nix/store", "/sys/devices/system/cpu", "/etc/resolv.conf"];

/// A file that gives the seed away.
#[derive(Clone)]
pub struct Secret {
    /// Such as "the journal".
    pub role: &'static str,
    pub path: PathBuf,
}

/// Where the players' folders and the secrets lie. All paths are canonical.
pub struct Layout {
    /// Each folder once, sorted, with the name of one of its players.
    folders: Vec<(PathBuf, String)>,
    secrets: Vec<Secret>,
    /// What every player may read, so that the programs on the search path can run.
    interpreters: Vec<PathBuf>,
    memory_bytes: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum CannotConfine {
    #[error(
        "{0}. To run without it, give a class or a fest --no-sandbox; otherwise leave out --sandbox, \
         or the `sandbox` line of the tournament file"
    )]
    Unsupported(linux::Unsupported),
    #[error("{} cannot be found: {error}", shown(.path))]
    NotFound { path: PathBuf, error: io::Error },
    #[error(
        "the sandbox must let it read {}, and so cannot hide {hidden}; move that out, or give \
         each player a `dir` of its own",
        shown(.needed)
    )]
    CannotHide { needed: PathBuf, hidden: String },
}

fn canonical(path: &Path) -> Result<PathBuf, CannotConfine> {
    path.canonicalize().map_err(|error| CannotConfine::NotFound { path: path.to_owned(), error })
}

impl Layout {
    /// `players` has each player's name and folder.
    pub fn new(
        players: Vec<(String, PathBuf)>,
        secrets: &[Secret],
        memory_bytes: u64,
    ) -> Result<Self, CannotConfine> {
        linux::check_kernel().map_err(CannotConfine::Unsupported)?;
        let mut folders = Vec::new();
        for (name, folder) in players {
            folders.push((canonical(&folder)?, name));
        }
        folders.sort();
        folders.dedup_by(|(later, _), (earlier, _)| later == earlier);
        let mut secrets = secrets.to_vec();
        for secret in &mut secrets {
            secret.path = canonical(&secret.path)?;
        }

        let mut wanted = installations::on_search_path();
        wanted.extend(EXTRAS.iter().map(PathBuf::from));
        wanted.extend(environment::rustup_home());

        let mut layout = Self { folders, secrets, interpreters: Vec::new(), memory_bytes };
        layout.interpreters = layout.harmless(&wanted);
        Ok(layout)
    }

    /// The limits for running `program` in `folder`. Fails if they cannot hide what they must.
    pub fn sandbox(
        &self,
        folder: &Path,
        program: &str,
        grants: &Grants,
        access: Access,
    ) -> Result<Sandbox, CannotConfine> {
        let folder = canonical(folder)?;
        match self.secret_under(&folder) {
            Some(hidden) => Err(CannotConfine::CannotHide { needed: folder, hidden }),
            None => self.limits(folder, program, grants, access),
        }
    }

    /// The same for a `copy` of the folder, which has no secret in it and need not exist yet.
    pub fn sandbox_of_copy(
        &self,
        [folder, copy]: [&Path; 2],
        program: &str,
        grants: &Grants,
        access: Access,
    ) -> Result<Sandbox, CannotConfine> {
        let mut sandbox = self.limits(canonical(folder)?, program, grants, access)?;
        let original = std::mem::replace(&mut sandbox.folder, copy.to_owned());
        // A command, or a link, may name its own files by their full paths.
        if self.secret_under(&original).is_none() {
            sandbox.readable.push(original);
        }
        Ok(sandbox)
    }

    fn limits(
        &self,
        folder: PathBuf,
        program: &str,
        grants: &Grants,
        access: Access,
    ) -> Result<Sandbox, CannotConfine> {
        let mut readable: Vec<PathBuf> =
            SYSTEM.iter().filter_map(|path| canonical(Path::new(path)).ok()).collect();
        for path in &grants.read {
            readable.push(canonical(path)?);
        }
        for path in &readable {
            if let Some(hidden) = self.hidden_under(path, Some(&folder)) {
                return Err(CannotConfine::CannotHide { needed: path.clone(), hidden });
            }
        }
        if let Some(hidden) = self.others_folder_under(&folder, Some(&folder)) {
            return Err(CannotConfine::CannotHide { needed: folder, hidden });
        }
        readable.extend(self.harmless(&installations::needed_by(program, &folder)));
        readable.extend_from_slice(&self.interpreters);
        Ok(Sandbox {
            folder,
            readable,
            access,
            network: grants.network,
            memory_bytes: self.memory_bytes,
            is_restless: false.into(),
        })
    }

    /// Names something that a grant of `path` would give away.
    fn hidden_under(&self, path: &Path, own_folder: Option<&Path>) -> Option<String> {
        self.secret_under(path).or_else(|| self.others_folder_under(path, own_folder))
    }

    fn secret_under(&self, path: &Path) -> Option<String> {
        let secret = self.secrets.iter().find(|secret| secret.path.starts_with(path))?;
        Some(format!("{} {}", secret.role, shown(&secret.path)))
    }

    fn others_folder_under(&self, path: &Path, own_folder: Option<&Path>) -> Option<String> {
        // The folders are sorted, so those that lie under `path` stand together.
        let first = self.folders.partition_point(|(folder, _)| folder.as_path() < path);
        let mut under =
            self.folders[first..].iter().take_while(|(folder, _)| folder.starts_with(path));
        let (folder, name) = under.find(|(folder, _)| Some(folder.as_path()) != own_folder)?;
        Some(format!("{}, the folder of {}", shown(folder), quoted(name)))
    }

    fn is_in_a_players_folder(&self, path: &Path) -> bool {
        self.folders.iter().any(|(folder, _)| path.starts_with(folder))
    }

    /// The paths that exist, and neither hold nor lie in anything that must stay hidden.
    fn harmless(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        let mut harmless = Vec::new();
        for path in paths {
            let Ok(path) = canonical(path) else { continue };
            if self.hidden_under(&path, None).is_none() && !self.is_in_a_players_folder(&path) {
                harmless.push(path);
            }
        }
        // The grant of a folder covers all that is in it.
        harmless.sort();
        harmless.dedup_by(|later, earlier| later.starts_with(earlier));
        harmless
    }
}

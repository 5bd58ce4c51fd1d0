//! The files that entrants play from: each one's own folder, and those that they share.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::entrant::Entrant;
use crate::base::files::{real_path, with_slashes};
use crate::base::short_hash;
use crate::config::{Plays, Root, RunDescription, RunSettings};
use crate::process::copies::Original;
use crate::process::sandbox::{Grants, Secret};
use crate::referee::Halt;

pub struct Folders<'a> {
    pub base: &'a Path,
    pub root: Root,
    /// What no sandboxed player may read.
    pub secrets: Vec<Secret>,
    /// What the run writes, or keeps secret. It is no part of any folder that it lies in.
    left_out: Vec<PathBuf>,
    inputs: Vec<PathBuf>,
}

impl<'a> Folders<'a> {
    pub fn new(description: &'a RunDescription) -> Self {
        let RunSettings { resuming, seeding, running, .. } = &description.settings;
        let mut secrets = Vec::new();
        for (role, path) in [
            ("the journal", &resuming.journal),
            ("the seed file", &seeding.seed_file),
            ("the trace", &running.trace),
        ] {
            secrets.extend(path.clone().map(|path| Secret { role, path }));
        }
        let left_out = secrets.iter().map(|secret| &secret.path).chain(&description.outputs);
        let left_out = left_out.map(|path| real_path(path)).collect();
        secrets.retain(|secret| secret.path.exists());
        let inputs = description.inputs().iter().map(|path| real_path(path)).collect();
        Self { base: description.base(), root: description.root(), secrets, left_out, inputs }
    }

    pub fn original(&self, entrant: &Entrant) -> Original {
        let folder = real_path(&entrant.folder(self.base));
        Original { folder, left_out: self.left_out.clone(), is_limited: entrant.is_foreign }
    }

    /// With `{root}` filled in, and with the files that are named by it. The usual command may also
    /// name files by other paths, but an entrant's own might name a classmate's.
    pub fn grants(&self, entrant: &Entrant) -> Result<Grants> {
        let Grants { mut read, mut env, network } = entrant.grants.clone();
        for word in words(entrant).chain(env.iter().map(|(_, value)| value)) {
            read.extend(self.root.paths_in(word)?);
        }
        if entrant.has_usual_command {
            read.extend(self.named_outside(entrant));
        }
        for (_, value) in &mut env {
            *value = self.root.fill(value);
        }
        Ok(Grants { read, env, network })
    }

    fn named_outside(&self, entrant: &Entrant) -> Vec<PathBuf> {
        let folder = real_path(&entrant.folder(self.base));
        let named = words(entrant).map(|word| (word, real_path(&folder.join(word))));
        let is_outside = |(word, path): &(&String, PathBuf)| {
            let is_apart = !path.starts_with(&folder) && !folder.starts_with(path);
            // Any other word may be a link of the entrant's own making.
            let is_way_out =
                word.starts_with("../") || (Path::new(word).is_absolute() && path.is_file());
            is_way_out && is_apart && path.exists()
        };
        named.filter(is_outside).map(|(_, path)| path).collect()
    }

    /// Gives each copied entrant its `hash`, and the `shared_hash` of the files that its command names.
    /// If what is granted counts too, every command gets one, which also covers its `env` and `read`.
    pub fn identify(&self, entrants: &mut [Entrant], counts_grants: bool) -> Result<(), Halt> {
        let mut known = HashMap::new();
        for entrant in entrants {
            if entrant.is_copied {
                entrant.hash = Some(self.original(entrant).hash()?);
            }
            if counts_grants && matches!(entrant.plays, Plays::Command(_)) {
                entrant.shared_hash = Some(self.shared_hash(entrant, &mut known)?);
            } else if entrant.is_copied {
                let ungranted = Entrant { grants: Grants::default(), ..entrant.clone() };
                entrant.shared_hash = Some(self.shared_hash(&ungranted, &mut known)?);
            }
        }
        Ok(())
    }

    fn shared_hash(
        &self,
        entrant: &Entrant,
        known: &mut HashMap<PathBuf, String>,
    ) -> Result<String, Halt> {
        // A path that is wrong is reported when the entrant is made ready.
        let read = self.grants(entrant).map(|grants| grants.read).unwrap_or_default();
        let mut parts = BTreeSet::new();
        for path in read.into_iter().chain(self.named_outside(entrant)) {
            let Some(name) = self.name_under_root(&path) else { continue };
            if !known.contains_key(&path) {
                // Python makes its caches wherever it imports from.
                let left_out = [&self.left_out[..], &self.inputs, &["__pycache__".into()]].concat();
                let shared = Original { folder: real_path(&path), left_out, is_limited: false };
                known.insert(path.clone(), shared.hash()?);
            }
            parts.insert((name, known[&path].clone()));
        }
        Ok(short_hash(serde_json::json!([entrant.grants.env, parts]).to_string().as_bytes()))
    }

    /// A link under the root counts, wherever it leads.
    fn name_under_root(&self, path: &Path) -> Option<String> {
        let in_real_folder = path.parent().zip(path.file_name());
        let whole = in_real_folder
            .map_or_else(|| real_path(path), |(folder, name)| real_path(folder).join(name));
        whole.strip_prefix(self.root.path()).ok().filter(|_| path.exists()).map(with_slashes)
    }
}

fn words(entrant: &Entrant) -> impl Iterator<Item = &String> {
    let command = if let Plays::Command(words) = &entrant.plays { &words[..] } else { &[] };
    command.iter().chain(entrant.build.iter().flatten())
}

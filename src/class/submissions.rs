//! The folders that a class has handed in, and whose each is.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use unicode_normalization::UnicodeNormalization;

use super::commands::visible_names;
use super::roster;
use crate::base::Observer;
use crate::base::files::{shown, with_slashes};
use crate::base::text::{listed, printable};
use crate::config::Place;
use crate::tournament::Entrant;

pub struct Submissions {
    /// As it was written.
    dir: String,
    path: PathBuf,
    folders: BTreeSet<String>,
}

/// The same for `Zoë Ng` and `zoe_ng`.
fn plain(name: &str) -> String {
    let is_kept = |symbol: &char| symbol.is_alphanumeric();
    name.nfd().filter(is_kept).flat_map(char::to_lowercase).collect()
}

impl Submissions {
    /// `dir` is relative to `base`.
    pub fn read(dir: &str, base: &Path, observer: &dyn Observer) -> anyhow::Result<Self> {
        let path = base.join(dir);
        let names = visible_names(&path).map_err(|error| {
            anyhow!("`submissions` must be a folder, but is {}: {error}", shown(&path))
        })?;
        let (folders, others): (BTreeSet<_>, _) =
            names.into_iter().partition(|name| path.join(name).is_dir());
        if !others.is_empty() {
            let others = printable(&listed(others, "and"));
            observer.warn(&format!(
                "{}: only folders are submissions, so this leaves out {others}",
                shown(&path)
            ));
        }
        Ok(Self { dir: dir.to_owned(), path, folders })
    }

    fn dir_of(&self, folder: &str) -> String {
        with_slashes(&Path::new(&self.dir).join(folder))
    }

    /// Each is named after its folder, and has nothing to run yet.
    pub fn entrants(&self, origin: &Place) -> Vec<Entrant> {
        let entrant = |folder: &String| Entrant {
            dir: Some(self.dir_of(folder)),
            is_foreign: true,
            origin: Some(format!("{origin} (the folder {})", printable(&self.dir_of(folder)))),
            name: folder.clone(),
            ..Entrant::default()
        };
        self.folders.iter().map(entrant).collect()
    }

    /// For each row, its `dir` or why it has none. It warns of the folders that are left over.
    pub fn find_folders(
        &self,
        rows: &[Entrant],
        base: &Path,
        observer: &dyn Observer,
    ) -> Vec<Result<String, String>> {
        let mut left = self.folders.clone();
        let dirs = Vec::from_iter(rows.iter().map(|row| self.named_dir(row, base, &mut left)));

        // A folder that is known only by a likeness goes to a row only if there can be no mix-up.
        let mut by_key: HashMap<String, BTreeSet<&String>> = HashMap::new();
        for folder in &left {
            let parts = folder.split(|symbol: char| !symbol.is_alphanumeric());
            for id in parts.chain([folder.as_str()]) {
                by_key.entry(format!("id {}", plain(id))).or_default().insert(folder);
            }
            by_key.entry(format!("name {}", plain(folder))).or_default().insert(folder);
        }
        let mut likely = vec![Vec::new(); rows.len()];
        let mut claims: HashMap<&String, usize> = HashMap::new();
        for (place, row) in rows.iter().enumerate().filter(|&(place, _)| dirs[place].is_none()) {
            // Some tools write every number with a point.
            let id = roster::cell(row, "id").map(|id| id.strip_suffix(".0").unwrap_or(id));
            let by_id = id.and_then(|id| by_key.get(&format!("id {}", plain(id))));
            let by_name = by_key.get(&format!("name {}", plain(&row.name)));
            for &folder in by_id.or(by_name).into_iter().flatten() {
                likely[place].push(folder);
                *claims.entry(folder).or_default() += 1;
            }
        }
        let mut unclaimed = left.clone();
        let mut found = Vec::new();
        for (dir, likely) in dirs.into_iter().zip(likely) {
            found.push(match (dir, &likely[..]) {
                (Some(dir), _) => Ok(dir),
                (None, []) => Err(format!("{} has no folder for it", self.dir)),
                (None, &[folder]) if claims[folder] == 1 => {
                    unclaimed.remove(folder);
                    Ok(self.dir_of(folder))
                }
                (None, _) => Err(format!(
                    "it is not clear whether {} is its folder; give its row a `dir`",
                    listed(likely, "or")
                )),
            });
        }
        for folder in unclaimed {
            let path = shown(&self.path.join(folder));
            observer.warn(&format!("no row of the roster names {path}, so it is left out"));
        }
        found
    }

    /// The `dir` that a row gives, or the folder of just its name. That is then no longer `left`.
    fn named_dir(&self, row: &Entrant, base: &Path, left: &mut BTreeSet<String>) -> Option<String> {
        let dir = match &row.dir {
            Some(dir) if !self.path.join(dir).is_dir() && base.join(dir).is_dir() => dir.clone(),
            Some(dir) => self.dir_of(dir),
            None => self.dir_of(self.folders.get(&row.name)?),
        };
        if let Ok(inside) = base.join(&dir).strip_prefix(&self.path)
            && let Some(folder) = inside.iter().next()
        {
            left.remove(&*folder.to_string_lossy());
        }
        Some(dir)
    }
}

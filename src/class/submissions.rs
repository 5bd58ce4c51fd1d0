//! The folders that a class has handed in, and whose each is.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};

use super::folders;
use super::folders::{Finding, Identity};
use super::main_files::visible_names;
use super::roster::Student;
use crate::base::Observer;
use crate::base::files::{shown, with_slashes};
use crate::base::text::{first_few, listed, printable};
use crate::config::{Place, Plays, without_root};
use crate::tournament::Entrant;

pub struct Submissions {
    /// As it was written.
    dir: String,
    path: PathBuf,
    folders: BTreeSet<String>,
    /// Such as an archive that was not unpacked.
    files: BTreeSet<String>,
}

impl Submissions {
    /// `dir` is relative to `base`.
    pub fn read(dir: &str, base: &Path, observer: &dyn Observer) -> anyhow::Result<Self> {
        let path = base.join(dir);
        let names = visible_names(&path).map_err(|error| {
            anyhow!("`submissions` must be a folder, but is {}: {error}", shown(&path))
        })?;
        // Only a name that was changed to make it text leads nowhere.
        let mut paths = names.iter().map(|name| path.join(name));
        if let Some(garbled) = paths.find(|path| path.symlink_metadata().is_err()) {
            bail!("the name of {} is not UTF-8; rename it", shown(&garbled));
        }
        let (folders, files): (BTreeSet<_>, _) =
            names.into_iter().partition(|name| path.join(name).is_dir());
        if !files.is_empty() {
            let others = printable(&listed(&files, "and"));
            observer.warn(&format!(
                "{}: only folders are submissions, so this leaves out {others}",
                shown(&path)
            ));
        }
        Ok(Self { dir: dir.to_owned(), path, folders, files })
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

    /// What is found for each student, with a folder as a `dir`. It warns of those that are left over.
    pub fn find_folders(
        &self,
        students: &[Student],
        base: &Path,
        observer: &dyn Observer,
    ) -> Vec<Finding> {
        let given_dirs =
            Vec::from_iter(students.iter().map(|row| self.given_dir(&row.entrant, base)));
        let taken = BTreeSet::from_iter(
            given_dirs.iter().flatten().filter_map(|dir| self.folder_holding(&base.join(dir))),
        );
        // A `dir` that is not there may be a slip, so that student is looked for like any other.
        let identity = |(student, dir): (&Student, &Option<String>)| Identity {
            has_dir: dir.as_ref().is_some_and(|dir| base.join(dir).is_dir()),
            ..student.identity.clone()
        };
        let identities = Vec::from_iter(students.iter().zip(&given_dirs).map(identity));
        let identities = Vec::from_iter(&identities);
        let mut sorted = folders::sort(&identities, &self.folders, &taken, &self.files);
        for folder in &sorted.left_over {
            let path = shown(&self.path.join(folder));
            observer.warn(&format!("no row of the roster names {path}, so it is left out"));
        }
        for (finding, given_dir) in sorted.findings.iter_mut().zip(given_dirs) {
            match (given_dir, &*finding) {
                (Some(dir), Finding::Nothing) => *finding = Finding::Folder(dir),
                (Some(_), Finding::Folder(name)) => *finding = Finding::Doubt(vec![name.clone()]),
                (None, Finding::Folder(name)) => *finding = Finding::Folder(self.dir_of(name)),
                (None, Finding::Nothing) | (_, Finding::Doubt(_)) => {}
            }
        }
        sorted.findings
    }

    pub fn has_nothing(&self) -> Plays {
        Plays::Missing(format!("{} has no folder for it", self.dir))
    }

    /// The reason for a student who may own any of these `names`.
    pub fn has_one_of(&self, names: Vec<String>, row: &Entrant) -> Plays {
        let (fix, what) = match (names.iter().all(|name| self.files.contains(name)), &row.dir) {
            (true, _) => ("unpack it into a folder".to_owned(), "file"),
            (false, None) => ("give its row a `dir`".to_owned(), "folder"),
            (false, Some(dir)) => (format!("its `dir`, {dir}, is not there"), "folder"),
        };
        let names = if names.len() > 3 {
            format!("one of {}", first_few(names))
        } else {
            listed(names, "or")
        };
        Plays::Missing(format!("it is not clear whether {names} is its {what}; {fix}"))
    }

    /// A row's `dir` is among the submissions, or else beside the tournament file.
    fn given_dir(&self, row: &Entrant, base: &Path) -> Option<String> {
        let dir = without_root(row.dir.as_ref()?);
        let is_beside = !self.path.join(dir).is_dir() && base.join(dir).is_dir();
        Some(if is_beside { dir.to_owned() } else { self.dir_of(dir) })
    }

    fn folder_holding(&self, path: &Path) -> Option<String> {
        let folder = path.strip_prefix(&self.path).ok()?.iter().next()?;
        Some(folder.to_string_lossy().into_owned())
    }
}

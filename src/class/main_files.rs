//! Looks in a submission for the file by which a language is known.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use crate::base::files::with_slashes;
use crate::config::has_ending_of_source;
use crate::process::copies::Arrangement;

/// Deep enough for `lab/src/main/java/edu/school/course/Bot.java`.
const MOST_DEPTH: usize = 12;

/// A language's file in a subfolder, or in other letter case.
pub struct Candidate {
    /// Its place among those that were sought.
    pub language: usize,
    pub path: PathBuf,
    pub arrangement: Arrangement,
}

/// Windows and macOS ignore letter case, and a submission must be graded alike on every system.
pub fn exists_as_spelt(path: &Path) -> bool {
    let mut beside = path.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
    path.exists() && beside.any(|entry| Some(&*entry.file_name()) == path.file_name())
}

/// Whether an earlier language's file may build or run a later one's, as a Makefile or `run.sh` does.
/// One that is a bot by itself may only be a starter that was left beside the real one.
pub fn outranks(earlier: &str, later: &str) -> bool {
    let stem = |file| Path::new(file).file_stem().map(OsStr::to_ascii_lowercase);
    let is_recipe = ["Makefile", ".sh", ".bash"].iter().any(|ending| earlier.ends_with(ending));
    !has_ending_of_source(earlier) || (is_recipe && stem(earlier) != stem(later))
}

/// Within one subfolder, a file hides its own other spellings and those that it [`outranks`].
pub fn candidates(folder: &Path, wanted: &[&str]) -> Vec<Candidate> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(MOST_DEPTH).sort_by_file_name();
    let visible =
        walk.into_iter().filter_entry(|entry| is_visible(&entry.file_name().to_string_lossy()));
    let mut found = Vec::new();
    for entry in visible.flatten().filter(|entry| entry.file_type().is_file()) {
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        for (language, file) in wanted.iter().enumerate() {
            if let Some(arrangement) = arrangement(path, Path::new(file)) {
                found.push(Candidate { language, path: path.to_owned(), arrangement });
            }
        }
    }
    found.sort_by_key(|candidate| (candidate.language, candidate.arrangement.renamed.is_some()));
    let mut firsts = BTreeMap::new();
    found.retain(|Candidate { arrangement, language, .. }| {
        let file = wanted[*language];
        let first = firsts.get(&arrangement.subfolder);
        let is_hidden = first.is_some_and(|&first| first == file || outranks(first, file));
        if arrangement.renamed.is_none() {
            firsts.entry(arrangement.subfolder.clone()).or_insert(file);
        }
        !is_hidden
    });
    found
}

/// What would put the file at `path` where it is `wanted`, if it is that file.
fn arrangement(path: &Path, wanted: &Path) -> Option<Arrangement> {
    let wanted = wanted.strip_prefix(".").unwrap_or(wanted);
    let [name, wanted_name] =
        [path.file_name()?, wanted.file_name()?].map(|name| name.to_string_lossy());
    let as_spelt = wanted.with_file_name(&*name);
    if name.to_lowercase() != wanted_name.to_lowercase() || !path.ends_with(&as_spelt) {
        return None;
    }
    let subfolder = path.ancestors().nth(wanted.iter().count())?;
    let renamed = (name != wanted_name).then(|| (with_slashes(&as_spelt), with_slashes(wanted)));
    // A path that is not text could not be stored in a journal.
    subfolder.to_str()?;
    Some(Arrangement { subfolder: with_slashes(subfolder), renamed })
}

/// Whether it is not one of those that systems add by themselves.
fn is_visible(name: &str) -> bool {
    !name.starts_with('.') && name != "__MACOSX"
}

/// The visible names in a folder, in order.
pub fn visible_names(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| is_visible(name));
    names.sort();
    Ok(names)
}

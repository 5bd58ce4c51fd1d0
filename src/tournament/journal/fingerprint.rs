//! Hashes of an entrant's files, so that a rerun can tell who has changed since it played.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::seal::short_hash;
use crate::base::files::{lies_in, with_slashes};
use crate::config::{Plays, is_script};
use crate::games::AnyGame;
use crate::process::PROGRAM_ENDINGS;
use crate::tournament::entrant::Entrant;

const MOST_FILES: usize = 50;
/// A folder may hold a whole installation, so the search for files ends after this many entries.
const MOST_ENTRIES: usize = 1000;
/// Of a longer file, only its start and its length count.
const MOST_BYTES: u64 = 8 << 20;
/// Tools make these, and change them by themselves.
const MADE_FOLDERS: [&str; 3] = ["__pycache__", "node_modules", "target"];

/// By each file's path from the entrant's folder.
pub type Hashes = BTreeMap<String, String>;

/// Where the files of a tournament's entrants are, and how closely they are looked at.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub base: &'a Path,
    pub journal: &'a Path,
    pub coverage: Coverage,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    /// Enough to warn of a change.
    Sample,
    /// No file is left out for being one too many, or for not being text.
    Thorough,
}

/// Covers the files that its command names, and those in its `dir`, unless the journal is there too.
pub fn take(entrant: &Entrant, scope: Scope) -> Option<Hashes> {
    let folder = entrant.folder(scope.base);
    let mut names = match &entrant.plays {
        Plays::BuiltIn(_) | Plays::Missing(_) => return None,
        Plays::Tree(path) => vec![path.clone()],
        Plays::Command(words) => {
            let mut names = words.clone();
            if let Some(program) = words.first() {
                names.extend(PROGRAM_ENDINGS.iter().map(|ending| format!("{program}{ending}")));
            }
            names
        }
    };
    names.extend(entrant.build.iter().flatten().cloned());
    // An interpreter that is named by its full path is not the entrant's work.
    names.retain(|name| !name.starts_with("/usr/") && !name.starts_with("/bin/"));
    if entrant.dir.is_some() && !lies_in(scope.journal, &folder) {
        names.extend(files_in(&folder));
    }

    names.retain(|name| !name.ends_with(".log"));

    let is_thorough = scope.coverage == Coverage::Thorough;
    let mut hashes = Hashes::new();
    for name in names {
        let name = name.trim_start_matches("./");
        if (is_thorough || hashes.len() < MOST_FILES)
            && let Some(content) = read(&folder.join(name))
            // What is not text may be the build's work, and differ after each build.
            && (is_thorough || entrant.build.is_none() || !content.is_binary())
        {
            hashes.insert(name.to_owned(), content.hash());
        }
    }
    Some(hashes)
}

/// Covers the files that the command of a game's program names.
pub fn of_program(game: &AnyGame, base: &Path) -> Option<Hashes> {
    let as_entrant = Entrant::new("", Plays::Command(game.program.as_ref()?.command.clone()));
    take(&as_entrant, Scope { base, journal: Path::new(""), coverage: Coverage::Sample })
}

/// The files that have changed, gone or come, unless a build or a run has done that.
pub fn changed(recorded: &Entrant, scope: Scope) -> Vec<String> {
    let Some(before) = &recorded.files else { return Vec::new() };
    let after = recorded.files_after.as_ref();
    let folder = recorded.folder(scope.base);
    let mut changed = Vec::new();
    for (name, hash) in before {
        let now = read(&folder.join(name)).map(Content::hash);
        let is_as_it_was_left = after.is_some_and(|after| after.get(name) == now.as_ref());
        if now.as_ref() != Some(hash) && !is_as_it_was_left {
            changed.push(name.clone());
        }
    }
    for name in take(recorded, scope).unwrap_or_default().into_keys() {
        let is_its_authors = match after {
            Some(after) => !after.contains_key(&name),
            None => is_source(&name, recorded),
        };
        if !before.contains_key(&name) && is_its_authors {
            changed.push(name);
        }
    }
    changed
}

/// Any other new file may be the work of the build, or of the bot itself.
fn is_source(name: &str, entrant: &Entrant) -> bool {
    let is_named_by =
        |words: &[String]| words.iter().any(|word| word.trim_start_matches("./") == name);
    match (&entrant.build, &entrant.plays) {
        (Some(build), Plays::Command(command)) => is_named_by(build) && !is_named_by(command),
        (None, Plays::Command(command)) => {
            is_script(name) || is_named_by(command.get(..1).unwrap_or_default())
        }
        _ => false,
    }
}

/// Whether a file that both have differs.
pub fn differ(one: &Entrant, other: &Entrant) -> bool {
    let (Some(one), Some(other)) = (&one.files, &other.files) else { return false };
    one.iter().any(|(name, hash)| other.get(name).is_some_and(|other_hash| other_hash != hash))
}

/// Those nearest the top come first.
fn files_in(root: &Path) -> Vec<String> {
    let mut files = Vec::new();
    let mut folders = VecDeque::from([PathBuf::new()]);
    let mut entries_left = MOST_ENTRIES;
    while let Some(folder) = folders.pop_front() {
        let listed = fs::read_dir(root.join(&folder)).into_iter().flatten().flatten();
        let mut entries: Vec<_> = listed.take(entries_left).collect();
        entries_left -= entries.len();
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || MADE_FOLDERS.contains(&name.as_str()) {
                continue;
            }
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => folders.push_back(folder.join(name)),
                _ => files.push(with_slashes(&folder.join(name))),
            }
        }
    }
    files
}

struct Content {
    start: Vec<u8>,
    length: u64,
}

/// `None` unless it is a plain file. Opening a pipe could wait for ever.
fn read(path: &Path) -> Option<Content> {
    let length = fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len();
    let mut start = Vec::new();
    File::open(path).ok()?.take(MOST_BYTES).read_to_end(&mut start).ok()?;
    Some(Content { start, length })
}

impl Content {
    fn is_binary(&self) -> bool {
        self.start.contains(&0)
    }

    fn hash(mut self) -> String {
        self.start.extend(self.length.to_le_bytes());
        short_hash(&self.start)
    }
}

//! Hashes of some of the files of an entrant that plays in place, so that a rerun can tell whether it
//! has changed. Its folder may hold anything, and its build and its games may write there.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::imports::add_imported;
use crate::base::files::{lies_in, with_slashes};
use crate::base::log::is_log;
use crate::base::short_hash;
use crate::config::{Plays, Root, has_ending_of_source};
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

/// Where the files of a tournament's entrants are.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub base: &'a Path,
    pub journal: &'a Path,
}

#[derive(PartialEq)]
enum Reach {
    Own,
    /// Also the files that its scripts mention.
    WithMentioned,
}

/// Covers the files that its command names, those that its scripts mention, and those in its
/// `dir`, unless the journal is there too.
pub fn take(entrant: &Entrant, scope: Scope) -> Option<Hashes> {
    hashes(entrant, scope, Reach::WithMentioned)
}

fn hashes(entrant: &Entrant, scope: Scope, reach: Reach) -> Option<Hashes> {
    let folder = entrant.folder(scope.base);
    let mut names = match &entrant.plays {
        _ if entrant.hash.is_some() => return None,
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
    if reach == Reach::WithMentioned {
        add_imported(&mut names, &folder, MOST_FILES);
    }
    if entrant.dir.is_some() && !lies_in(scope.journal, &folder) {
        names.extend(files_in(&folder));
    }

    names.retain(|name| !name.ends_with(".log"));

    let root = Root::new(scope.base);
    let mut hashes = Hashes::new();
    for name in names {
        let name = name.trim_start_matches("./");
        let path = folder.join(root.fill(name));
        if hashes.len() < MOST_FILES
            && let Some(content) = read(&path)
            && !is_log(&path)
            // What is not text may be the build's work, and differ after each build.
            && (entrant.build.is_none() || !content.is_binary())
        {
            hashes.insert(name.to_owned(), content.hash());
        }
    }
    Some(hashes)
}

/// Which version of a game's program was played.
#[derive(Clone, Serialize, Deserialize)]
pub struct ProgramVersion {
    pub command: Vec<String>,
    pub files: Hashes,
}

impl ProgramVersion {
    /// Its command runs in `base`.
    pub fn of(game: &AnyGame, base: &Path) -> Option<Self> {
        let command = game.program.as_ref()?.command.clone();
        let as_entrant = Entrant::new("", Plays::Command(command.clone()));
        let scope = Scope { base, journal: Path::new("") };
        Some(Self { command, files: take(&as_entrant, scope)? })
    }

    /// The files may have moved, and the interpreter may have another name. An import that only one
    /// has tells nothing, as an earlier release did not record them.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let others = other.contents();
        let fits = |(role, own)| others.get(&role).is_none_or(|others| *others == own);
        self.arguments().eq(other.arguments()) && self.contents().into_iter().all(fits)
    }

    /// The hashes of the imports and the data by their file names, and under `None` those of what the command names.
    fn contents(&self) -> BTreeMap<Option<&str>, BTreeSet<&String>> {
        let mut contents = BTreeMap::from([(None, BTreeSet::new())]);
        for (name, hash) in &self.files {
            let is_import = !is_named_by(&self.command, name);
            let role = name.rsplit('/').next().filter(|_| is_import);
            contents.entry(role).or_default().insert(hash);
        }
        contents
    }

    fn arguments(&self) -> impl Iterator<Item = &String> {
        let is_file = |word: &String| self.files.contains_key(word.trim_start_matches("./"));
        self.command.iter().skip(1).filter(move |word| !is_file(word))
    }
}

/// The files that have changed, gone or come, unless a build or a run has done that. If the record
/// `lists_all` that its folder had, any new file counts.
pub fn changed(recorded: &Entrant, scope: Scope, lists_all: bool) -> Vec<String> {
    let Some(before) = &recorded.files else { return Vec::new() };
    let after = recorded.files_after.as_ref();
    let mut changed = Vec::new();
    for (name, hash) in before {
        let now = hash_now(recorded, name, scope);
        // A build may have made its script anew from another file.
        let is_as_built = recorded.build.is_some()
            && is_in_command(name, recorded)
            && after.is_some_and(|after| after.get(name) == now.as_ref());
        if now.as_ref() != Some(hash) && !is_as_built && !is_written_by(recorded, name) {
            changed.push(name.clone());
        }
    }
    // An unchanged script gains no import, though an earlier release did not record its imports.
    let mut authors =
        Vec::from_iter(hashes(recorded, scope, Reach::Own).unwrap_or_default().into_keys());
    authors.retain(|name| is_source(name, recorded));
    if lists_all && after.is_some() {
        let folder = recorded.folder(scope.base);
        authors = files_in(&folder);
        authors.retain(|name| !name.ends_with(".log") && folder.join(name).is_file());
    }
    let is_known = |name: &String| {
        before.contains_key(name) || after.is_some_and(|after| after.contains_key(name))
    };
    changed.extend(authors.into_iter().filter(|name| !is_known(name)));
    changed
}

/// Its recorded files, and any source that was not watched yet, such as an earlier release's imports.
pub fn with_new_sources(recorded: &Entrant, scope: Scope) -> Option<Hashes> {
    let mut files = recorded.files.clone()?;
    let is_made = |name: &String| recorded.files_after.iter().any(|after| after.contains_key(name));
    for (name, hash) in take(recorded, scope).unwrap_or_default() {
        if is_source(&name, recorded) && !is_made(&name) {
            files.entry(name).or_insert(hash);
        }
    }
    Some(files)
}

fn hash_now(entrant: &Entrant, name: &str, scope: Scope) -> Option<String> {
    read(&entrant.folder(scope.base).join(Root::new(scope.base).fill(name))).map(Content::hash)
}

/// Notes the files as play has left them, where that can tell the bot's own from its author's.
/// Says whether there is anything new.
pub fn note_after_play(entrant: &mut Entrant, scope: Scope) -> bool {
    let now = take(entrant, scope);
    let has_data = now.iter().flatten().any(|(name, _)| !is_source(name, entrant));
    let is_telling = has_data || now != entrant.files;
    let is_new = is_telling && now != entrant.files_after;
    if is_new {
        entrant.files_after = now;
    }
    is_new
}

/// The same during play, but only if it has written a file that it was not yet known to write.
pub fn note_during_play(entrant: &mut Entrant, scope: Scope) -> bool {
    let is_newly_written = |(name, hash): (&String, &String)| {
        !is_source(name, entrant)
            && !is_written_by(entrant, name)
            && hash_now(entrant, name, scope).as_ref() != Some(hash)
    };
    entrant.files.iter().flatten().any(is_newly_written) && note_after_play(entrant, scope)
}

/// Whether the bot writes this file for itself. That shows by its changing during a run.
fn is_written_by(entrant: &Entrant, name: &str) -> bool {
    let before = entrant.files.as_ref().and_then(|files| files.get(name));
    let has_changed = entrant.files_after.as_ref().is_some_and(|after| after.get(name) != before);
    has_changed && !is_source(name, entrant)
}

fn is_in_command(name: &str, entrant: &Entrant) -> bool {
    matches!(&entrant.plays, Plays::Command(words) if is_named_by(words, name))
}

fn is_named_by(words: &[String], name: &str) -> bool {
    words.iter().any(|word| word.trim_start_matches("./") == name)
}

/// Any other file may be the work of the build, or of the bot itself.
fn is_source(name: &str, entrant: &Entrant) -> bool {
    match (&entrant.build, &entrant.plays) {
        (Some(build), Plays::Command(command)) => {
            has_ending_of_source(name) || (is_named_by(build, name) && !is_named_by(command, name))
        }
        (None, Plays::Command(command)) => {
            let is_program = |ending: &&str| {
                name.strip_suffix(ending)
                    == command.first().map(|word| word.trim_start_matches("./"))
            };
            has_ending_of_source(name) || [""].iter().chain(PROGRAM_ENDINGS).any(is_program)
        }
        (_, plays) => matches!(plays, Plays::Tree(_)),
    }
}

/// Whether a hash of a whole folder differs, or that of what is shared. One that is absent tells nothing.
pub fn hashes_differ(one: &Entrant, other: &Entrant) -> bool {
    let pairs = [(&one.hash, &other.hash), (&one.shared_hash, &other.shared_hash)];
    pairs.iter().any(|(one, other)| one.is_some() && other.is_some() && one != other)
}

/// The same, or whether a file that both have differs and is not the bot's own.
pub fn differ(one: &Entrant, other: &Entrant) -> bool {
    if hashes_differ(one, other) {
        return true;
    }
    let (Some(ones), Some(others)) = (&one.files, &other.files) else { return false };
    ones.iter().any(|(name, hash)| {
        others.get(name).is_some_and(|other_hash| other_hash != hash)
            && !is_written_by(one, name)
            && !is_written_by(other, name)
    })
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

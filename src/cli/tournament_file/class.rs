//! The students of a tournament file: who they are, and what is run for each.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::players;
use super::source::{BadLine, Entry};
use super::submissions::{Submissions, visible_names};
use crate::base::files::{Size, read_file, shown};
use crate::base::text::listed;
use crate::cli::exit::warn;
use crate::tournament::roster::{self, Commands};
use crate::tournament::{Entrant, Plays};

/// The reason for a missing student names no more of its files than this.
const NAMED_FILES: usize = 3;

pub struct Class {
    base: PathBuf,
    /// A player with no name, and perhaps nothing to run.
    pub defaults: Entrant,
    languages: Vec<Language>,
    submissions: Option<Submissions>,
}

struct Language {
    file: String,
    /// It has the command and the build.
    player: Entrant,
}

impl Default for Class {
    fn default() -> Self {
        let defaults = players::blank();
        Self { base: PathBuf::new(), defaults, languages: Vec::new(), submissions: None }
    }
}

impl Class {
    /// These `entries` hold for all players, wherever in the file they stand.
    pub fn new(base: &Path, entries: &[Entry]) -> Self {
        let mut class = Self { base: base.to_owned(), ..Self::default() };
        for &entry in entries {
            match entry.key {
                "defaults" => {
                    let defaults = players::read_keys(entry, &players::KEYS[1..], players::blank());
                    class.defaults = entry.unless_mistaken(defaults).unwrap_or_else(players::blank);
                }
                "language" => {
                    let read = |item: Entry| item.unless_mistaken(read_language(item));
                    class.languages.extend(entry.items().into_iter().filter_map(read));
                }
                "submissions" => {
                    class.submissions = entry.unless_mistaken(Submissions::read(entry))
                }
                _ => {}
            }
        }
        class
    }

    pub fn has_languages(&self) -> bool {
        !self.languages.is_empty()
    }

    fn knows_commands(&self) -> bool {
        self.has_languages() || !self.defaults.is_missing()
    }

    /// One entrant for each folder that was handed in.
    pub fn without_roster(&self, entry: Entry) -> Result<Vec<Entrant>, BadLine> {
        let Some(submissions) = &self.submissions else { return Ok(Vec::new()) };
        if !self.knows_commands() {
            return Err(entry.blame(
                "nothing says how to run the `submissions`; add a [[language]], or a `command` \
                 under [defaults]",
            ));
        }
        let entrants = submissions.entrants(&entry.place());
        Ok(entrants.into_iter().map(|entrant| self.complete(entrant)).collect())
    }

    pub fn read_roster(&self, path: &Path) -> Result<Vec<Entrant>> {
        let is_optional = self.knows_commands() || self.submissions.is_some();
        let commands = if is_optional { Commands::Optional } else { Commands::Required };
        let roster = roster::parse(&shown(path), &read_file(path, Size::Small)?, commands)?;
        for warning in &roster.warnings {
            warn(warning);
        }
        let Some(submissions) = &self.submissions else {
            return Ok(roster.entrants.into_iter().map(|entrant| self.complete(entrant)).collect());
        };
        let folders = submissions.find_folders(&roster.entrants, &self.base);
        let mut entrants = Vec::new();
        for (entrant, folder) in roster.entrants.into_iter().zip(folders) {
            entrants.push(match folder {
                Ok(dir) => self.complete(Entrant { dir: Some(dir), ..entrant }),
                Err(_) if matches!(entrant.plays, Plays::BuiltIn(_)) => entrant,
                Err(reason) => Entrant { plays: Plays::Missing(reason), ..entrant },
            });
        }
        Ok(entrants)
    }

    /// For an entrant that is not a table: gives it the defaults, and a command if it has none.
    pub fn complete(&self, mut entrant: Entrant) -> Entrant {
        entrant.dir = entrant.dir.or_else(|| self.defaults.dir.clone());
        entrant.grants = self.defaults.grants.clone();
        entrant.is_baseline |= self.defaults.is_baseline;
        self.choose_command(entrant)
    }

    /// Its own command and build come first, then those of its language, and then the defaults.
    pub fn choose_command(&self, mut entrant: Entrant) -> Entrant {
        let folder = entrant.folder(&self.base);
        if let Some(dir) = entrant.dir.as_ref().filter(|_| !folder.is_dir())
            && !matches!(entrant.plays, Plays::BuiltIn(_))
        {
            entrant.plays = Plays::Missing(format!("there is no folder {dir}"));
        } else if entrant.is_missing() {
            match self.model_for(&entrant, &folder) {
                Ok(model) => {
                    entrant.plays = model.plays.clone();
                    entrant.build = entrant.build.or_else(|| model.build.clone());
                }
                Err(Some(reason)) => entrant.plays = Plays::Missing(reason),
                Err(None) => {}
            }
        }
        if let Plays::Command(_) = entrant.plays {
            entrant.build = entrant.build.or_else(|| self.defaults.build.clone());
        }
        entrant
    }

    /// The player whose command it takes. The error is why there is none, if its folder is why.
    fn model_for(&self, entrant: &Entrant, folder: &Path) -> Result<&Entrant, Option<String>> {
        let usual = Some(&self.defaults).filter(|defaults| !defaults.is_missing());
        if entrant.dir.is_none() {
            return usual.ok_or(None);
        }
        let is_there = |language: &&Language| exists_as_spelt(&folder.join(&language.file));
        if let Some(language) = self.languages.iter().find(is_there) {
            return Ok(&language.player);
        }
        let mut files = visible_names(folder).unwrap_or_default();
        if files.is_empty() {
            return Err(Some("its folder is empty".to_owned()));
        }
        if files.len() > NAMED_FILES {
            let others = files.split_off(NAMED_FILES - 1);
            files.push(format!("{} more", others.len()));
        }
        let wanted = listed(self.languages.iter().map(|language| &language.file), "or");
        let reason = format!("its folder has no {wanted}, but only {}", listed(files, "and"));
        usual.ok_or(self.has_languages().then_some(reason))
    }
}

/// Windows and macOS ignore letter case. A bot that runs at home must also be found when it is graded.
fn exists_as_spelt(path: &Path) -> bool {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return path.exists();
    };
    path.exists()
        && fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .any(|entry| entry.file_name() == name)
}

fn read_language(language: Entry) -> Result<Language, BadLine> {
    let mut file = None;
    let mut player = players::blank();
    let entries = language.entries(&["file", "build", "command"])?;
    for &entry in &entries {
        match entry.key {
            "file" => file = entry.unless_mistaken(entry.text()),
            _ => _ = entry.unless_mistaken(players::read_key(&mut player, entry)),
        }
    }
    match file {
        Some(file) if entries.iter().any(|entry| entry.key == "command") => {
            Ok(Language { file, player })
        }
        _ => Err(language.blame("a [[language]] needs a `file` to look for, and a `command`")),
    }
}

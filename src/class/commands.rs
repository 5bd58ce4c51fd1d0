//! What is run for an entrant: its own command, or that of its language, or the default one.

use std::path::Path;

use super::main_files::{Candidate, candidates, exists_as_spelt, outranks, visible_names};
use crate::base::files::with_slashes;
use crate::base::text::{first_few, listed};
use crate::config::{
    LanguageTable, Mistakes, Placed, PlayerTable, Plays, RunDescription, without_root,
};
use crate::process::copies::Arrangement;
use crate::process::sandbox::Grants;
use crate::tournament::Entrant;

pub struct Commands<'a> {
    base: &'a Path,
    defaults: &'a PlayerTable,
    languages: Vec<Language<'a>>,
}

struct Language<'a> {
    file: &'a str,
    command: &'a Plays,
    build: &'a Option<Vec<String>>,
}

/// What an entrant's folder says about how to run it.
enum Clue<'a> {
    Language(&'a Language<'a>, Arrangement),
    /// Any of these may be the one to run.
    Candidates(Vec<String>),
    Empty,
    /// It has these files, and no language's.
    OtherFiles(Vec<String>),
}

impl<'a> Commands<'a> {
    pub fn new(description: &'a RunDescription, mistakes: &mut Mistakes) -> Self {
        let mut languages = Vec::new();
        for Placed { value, place } in &description.tables.languages {
            match value {
                LanguageTable { file: Some(file), command: Some(command), build } => {
                    languages.push(Language { file, command, build });
                }
                _ => mistakes
                    .add(place, "a [[language]] needs a `file` to look for, and a `command`"),
            }
        }
        Self { base: description.base(), defaults: &description.tables.defaults, languages }
    }

    pub fn has_languages(&self) -> bool {
        !self.languages.is_empty()
    }

    pub fn are_any_known(&self) -> bool {
        self.has_languages() || self.defaults.command.is_some()
    }

    /// Gives it the defaults, and a command and a build if it has none.
    pub fn complete(&self, mut entrant: Entrant) -> Entrant {
        let PlayerTable { dir, read, env, network, baseline, build, .. } = self.defaults;
        entrant.dir = entrant.dir.or_else(|| dir.clone());
        entrant.thinking = self.defaults.thinking_time();
        entrant.is_baseline |= *baseline == Some(true);
        entrant.grants = Grants {
            read: read.iter().map(|path| self.base.join(without_root(path))).collect(),
            env: env.clone(),
            network: *network == Some(true),
        };

        let folder = entrant.folder(self.base);
        if let Some(dir) = entrant.dir.as_ref().filter(|_| !folder.is_dir())
            && !matches!(entrant.plays, Plays::BuiltIn(_))
        {
            entrant.plays = Plays::Missing(format!("there is no folder {dir}"));
        } else if entrant.is_missing() {
            let clue = entrant.dir.as_ref().map(|_| self.look_in(&folder, entrant.is_foreign));
            self.choose_command(&mut entrant, clue);
        }
        if let Plays::Command(_) = entrant.plays {
            entrant.build = entrant.build.or_else(|| build.clone());
        }
        entrant
    }

    /// There is no `clue` for an entrant without a folder.
    fn choose_command(&self, entrant: &mut Entrant, clue: Option<Clue>) {
        match (clue, &self.defaults.command) {
            (Some(Clue::Language(language, arrangement)), _) => {
                entrant.plays = language.command.clone();
                entrant.build = entrant.build.take().or_else(|| language.build.clone());
                entrant.arrangement = arrangement;
            }
            (Some(Clue::Empty), _) => {
                entrant.plays = Plays::Missing("its folder is empty".to_owned())
            }
            (Some(Clue::Candidates(files)), _) => {
                let reason =
                    format!("it is not clear which to run of {}; keep one", first_few(files));
                entrant.plays = Plays::Missing(reason);
                entrant.is_in_doubt = true;
            }
            (_, Some(usual)) => entrant.plays = usual.clone(),
            (Some(Clue::OtherFiles(files)), None) if self.has_languages() => {
                let wanted = listed(self.languages.iter().map(|language| language.file), "or");
                let reason = format!("its folder has no {wanted}, but only {}", first_few(files));
                entrant.plays = Plays::Missing(reason);
            }
            (_, None) => {}
        }
        entrant.has_usual_command = true;
    }

    /// Only a copy can be arranged, and so only somebody else's folder is searched.
    fn look_in(&self, folder: &Path, is_foreign: bool) -> Clue<'_> {
        let is_there = |language: &&Language| exists_as_spelt(&folder.join(language.file));
        let mut there = self.languages.iter().filter(is_there);
        if let Some(first) = there.next() {
            let mut rivals = Vec::from_iter(there.map(|language| language.file));
            rivals.retain(|&file| file != first.file && !outranks(first.file, file));
            if is_foreign && !rivals.is_empty() {
                let files = [first.file].into_iter().chain(rivals);
                return Clue::Candidates(files.map(String::from).collect());
            }
            return Clue::Language(first, Arrangement::default());
        }
        let files = visible_names(folder).unwrap_or_default();
        let wanted = Vec::from_iter(self.languages.iter().map(|language| language.file));
        let mut found = if is_foreign && self.has_languages() {
            candidates(folder, &wanted)
        } else {
            Vec::new()
        };
        // The files at its top may be meant for the default command.
        if self.defaults.command.is_some() && files.iter().any(|name| folder.join(name).is_file()) {
            found.retain(|candidate| candidate.arrangement.subfolder.is_empty());
        }
        match &found[..] {
            [] if files.is_empty() => Clue::Empty,
            [] => Clue::OtherFiles(files),
            [Candidate { language, arrangement, .. }] => {
                Clue::Language(&self.languages[*language], arrangement.clone())
            }
            _ => Clue::Candidates(
                found.iter().map(|candidate| with_slashes(&candidate.path)).collect(),
            ),
        }
    }
}

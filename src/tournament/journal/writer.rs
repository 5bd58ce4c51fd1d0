//! A journal that a run holds: what it has recorded, and the lines that the run adds.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;
use serde_json::value::RawValue;

use super::archive::Archive;
use super::errors::{BadJournal, CannotResume};
use super::fingerprint;
use super::fingerprint::Scope;
use super::header::Header;
use super::lines::{Amendment, CheckLine, PointsLine, RedoLine, ReviewLine, WarningLine, line};
use super::reader::Reader;
use super::resuming::entrant_named;
use crate::base::Observer;
use crate::base::files::with_slashes;
use crate::base::log::{BadLog, Log, LogEnd};
use crate::config::RunDescription;
use crate::games::Deals;
use crate::referee::{Fault, FaultKind};
use crate::tournament::entrant::Entrant;

pub struct Journal {
    pub(super) file: Log,
    /// The tournament that the file holds, with its latest entrants.
    pub(super) recorded: Option<Header>,
    archive: Archive,
    /// Where its lines ended when they were last read.
    end: LogEnd,
    /// Those of this run, once it has begun.
    entrants: Vec<Entrant>,
    /// What their paths are relative to.
    base: PathBuf,
}

impl Journal {
    /// Takes the file and reads it. Nothing in it changes before [`Self::begin`].
    pub fn open(path: &Path) -> Result<Self> {
        let file = Log::open(path)?;
        let mut journal = Self {
            file,
            recorded: None,
            archive: Archive::default(),
            end: LogEnd::default(),
            entrants: Vec::new(),
            base: PathBuf::new(),
        };
        journal.read()?;
        Ok(journal)
    }

    fn read(&mut self) -> Result<(), BadJournal> {
        let mut reader = Reader::with_redos(&self.file.path, self.file.lines())?;
        self.recorded = reader.header_if_whole()?;
        self.archive = Archive::default();
        if let Some(header) = &mut self.recorded {
            self.archive.read(&mut reader, header)?;
            self.archive.count_games(std::slice::from_ref(&self.file.path), &[])?;
        }
        self.end = reader.lines.end();
        Ok(())
    }

    /// The seed of the tournament that it resumes.
    pub fn seed(&self) -> Option<&str> {
        self.recorded.as_ref().map(|header| &*header.plan.seed)
    }

    pub fn archive(&self) -> &Archive {
        &self.archive
    }

    /// Writes the header, or checks that the file is of this tournament and notes what changed. The
    /// games of the players to `redo` are set aside.
    pub fn begin(
        &mut self,
        mut now: Header,
        description: &RunDescription,
        redo: &[String],
        scope: Scope,
        observer: &dyn Observer,
    ) -> Result<()> {
        for name in redo {
            if self.recorded_entrant(name).is_none() && entrant_named(&now, name).is_none() {
                bail!(CannotResume::UnknownRedo(name.clone()));
            }
        }
        let mut keep_games = self.archive.players_with_games();
        keep_games.retain(|&name| !redo.iter().any(|redone| redone == name));
        if let Some(recorded) = &self.recorded {
            self.check_resumes(recorded, &now, &keep_games, scope)?;
        }
        for entrant in &mut now.plan.entrants {
            match self.recorded_entrant(&entrant.name) {
                _ if entrant.hash.is_some() => {}
                Some(recorded) if keep_games.contains(entrant.name.as_str()) => {
                    entrant.files = fingerprint::with_new_sources(recorded, scope);
                    entrant.files_after = recorded.files_after.clone();
                }
                _ => entrant.files = fingerprint::take(entrant, scope),
            }
        }
        self.entrants = now.plan.entrants.clone();
        self.base = scope.base.to_owned();
        now.inputs = self.new_inputs(&description.inputs());
        now.root = description.path.as_ref().map(|_| self.path_to(description.root().path()));

        self.file.go_on_from(self.end)?;
        match &self.recorded {
            None => self.append(&now.into_line())?,
            Some(recorded) => {
                let games = (now.plan.deals != recorded.plan.deals).then_some(now.dimensions.deals);
                let has_other_program = recorded.has_other_program_than(now.program.as_ref());
                let news = Amendment {
                    program: now.program.filter(|_| has_other_program),
                    redo: redo.to_vec(),
                    games,
                    inputs: now.inputs,
                    ..Amendment::of(&self.entrants)
                };
                if json!(news) != json!(Amendment::of(&recorded.plan.entrants)) {
                    self.append(&line("amendment", &news))?;
                }
            }
        }
        self.file.sync()?;
        for shortcoming in self.file.shortcomings.drain(..) {
            observer.warn(&shortcoming);
        }
        if !redo.is_empty() {
            self.read()?;
        }
        Ok(())
    }

    /// The paths, from the journal's folder, of those files that it does not name yet.
    fn new_inputs(&self, inputs: &[PathBuf]) -> Vec<String> {
        let files = inputs.iter().filter(|input| input.is_file());
        let mut paths = BTreeSet::from_iter(files.map(|input| self.path_to(input)));
        for known in self.recorded.iter().flat_map(|recorded| &recorded.inputs) {
            paths.remove(known);
        }
        paths.into_iter().collect()
    }

    /// From the journal's folder, so that the two can move together.
    fn path_to(&self, file: &Path) -> String {
        let [own_path, file] =
            [&self.file.path, file].map(|path| path.canonicalize().unwrap_or_default());
        let relative = own_path.parent().and_then(|folder| pathdiff::diff_paths(&file, folder));
        with_slashes(&relative.unwrap_or(file))
    }

    /// Sets aside the games in which somebody made a fault of these kinds. Returns how many.
    pub fn redo_faults(&mut self, kinds: &[FaultKind]) -> Result<usize> {
        let opponents =
            self.recorded.as_ref().map(|recorded| recorded.plan.opponents()).unwrap_or_default();
        let games = self.archive.games_lost_to(kinds, &opponents);
        let count = games.len();
        if count > 0 {
            self.append(&line("redo", &RedoLine { games }))?;
            self.read()?;
        }
        Ok(count)
    }

    /// Reads what has been played, and records that there are this many deals if that is more.
    pub fn make_room_for(&mut self, deals: u64) -> Result<()> {
        self.read()?;
        if self.recorded.as_ref().is_some_and(|recorded| recorded.dimensions.deals < deals) {
            let amendment = Amendment { games: Some(deals), ..Amendment::of(&self.entrants) };
            self.append(&line("amendment", &amendment))?;
        }
        Ok(())
    }

    /// What a build or a bot has written must not pass for its author's edit.
    pub fn note_files_after_play(&mut self) -> Result<(), BadLog> {
        let scope = Scope { base: &self.base, journal: &self.file.path };
        let mut has_news = false;
        for entrant in &mut self.entrants {
            has_news |= fingerprint::note_after_play(entrant, scope);
        }
        if has_news { self.append_entrants() } else { Ok(()) }
    }

    /// The same for one entrant, so that it is known even if the run is killed.
    pub fn note_files_during_play(&mut self, entrant: usize) -> Result<(), BadLog> {
        let scope = Scope { base: &self.base, journal: &self.file.path };
        let has_news = fingerprint::note_during_play(&mut self.entrants[entrant], scope);
        if has_news { self.append_entrants() } else { Ok(()) }
    }

    fn append_entrants(&mut self) -> Result<(), BadLog> {
        self.append(&line("amendment", &Amendment::of(&self.entrants)))
    }

    /// The deals of the tournament that it resumes.
    pub fn deals(&self) -> Option<&Deals> {
        self.recorded.as_ref().map(|recorded| &recorded.plan.deals)
    }

    pub fn append_game(&mut self, line: &[u8]) -> Result<(), BadLog> {
        self.append(line)
    }

    pub fn append_warning(&mut self, warning: &WarningLine) -> Result<(), BadLog> {
        self.append(&line("warning", warning))
    }

    pub fn append_check(&mut self, name: &str, failure: Option<Fault>) -> Result<(), BadLog> {
        self.append(&line("check", &CheckLine { name: name.into(), failure }))
    }

    pub fn append_review(&mut self, name: String, review: Box<RawValue>) -> Result<(), BadLog> {
        self.append(&line("review", &ReviewLine { name, review }))
    }

    /// Unless the journal ends with the same ones.
    pub fn append_points(&mut self, points: &PointsLine) -> Result<(), BadLog> {
        if self.archive.points.contains(points) {
            return Ok(());
        }
        self.append(&line("points", points))
    }

    fn append(&mut self, line: &[u8]) -> Result<(), BadLog> {
        self.archive.points.clear();
        self.file.append(line)
    }

    /// Once this is false, nothing more should be played, and [`Self::secure`] says why.
    pub fn is_in_place(&mut self) -> bool {
        self.file.is_in_place()
    }

    /// Fails unless all that was appended is safely at the journal's path.
    pub fn secure(&mut self) -> Result<(), BadLog> {
        self.file.sync()?;
        self.file.check_in_place()
    }
}

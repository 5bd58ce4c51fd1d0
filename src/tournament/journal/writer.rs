//! A journal that a run holds: what it has recorded, and how this run may go on from there.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;
use serde_json::value::RawValue;

use super::archive::Archive;
use super::errors::{BadJournal, CannotResume};
use super::fingerprint::{ProgramVersion, Scope};
use super::header::Header;
use super::lines::{Amendment, CheckLine, RedoLine, ReviewLine, WarningLine, line};
use super::reader::Reader;
use super::{fingerprint, identity};
use crate::base::Observer;
use crate::base::files::{shown, with_slashes};
use crate::base::log::{BadLog, Log, LogEnd};
use crate::base::text::{first_few, printable, quoted};
use crate::config::{FaultLimit, RunDescription, RunSettings};
use crate::games::Deals;
use crate::referee::{Fault, FaultKind};
use crate::tournament::entrant::Entrant;
use crate::tournament::plan::{Penalty, Plan};

pub struct Journal {
    file: Log,
    /// The tournament that the file holds, with its latest entrants.
    recorded: Option<Header>,
    archive: Archive,
    /// Where its lines ended when they were last read.
    end: LogEnd,
    /// Those of this run, once it has begun.
    entrants: Vec<Entrant>,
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

    /// Makes a plan go on from the recorded one, which may have had fewer deals or players.
    pub fn carry_over(&self, plan: &mut Plan, given: &RunSettings) {
        let Some(recorded) = &self.recorded else { return };
        // A header without an `opening` was written under other defaults, and those still hold.
        if recorded.plan.terms.opening.is_none() {
            plan.terms.opening = given.terms.opening;
            if plan.penalty == Penalty::Disqualification(Some(FaultLimit::Usual)) {
                plan.penalty = Penalty::Disqualification(Some(FaultLimit::Count(10)));
            }
        }
        // What a class gets unasked stays as it was when the journal was begun.
        plan.terms.sandbox |= plan.confines_foreign && recorded.plan.terms.sandbox;
        plan.terms.fresh &= given.terms.fresh || recorded.plan.terms.fresh;
        if plan.is_league_of_pairs() {
            // A game's number follows from its players' places, so newcomers go last.
            let places = HashMap::<_, _>::from_iter(
                recorded.plan.players().iter().map(|entrant| &entrant.name).zip(0..),
            );
            plan.entrants.sort_by_key(|entrant| places.get(&entrant.name).unwrap_or(&usize::MAX));
        }
        plan.tie_deals = recorded.plan.tie_deals;
        let Deals::Games(deals) = plan.deals else { return };
        let mut extended = recorded.plan.clone();
        if extended.deals == plan.deals || extended.extend_to(deals) {
            plan.earlier_stages = extended.earlier_stages;
        }
    }

    /// Whether it holds a tournament that was played with no sandbox at all.
    pub fn lacks_sandbox(&self) -> bool {
        self.recorded.as_ref().is_some_and(|recorded| !recorded.plan.has_sandbox())
    }

    /// Whether the plan asks again for a few of the games of the tournament that the file holds.
    pub fn is_sampled_by(&self, plan: &Plan) -> bool {
        let is_other = |recorded: &Header| recorded.plan.only != plan.only;
        plan.only.is_some() && self.recorded.as_ref().is_some_and(is_other)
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
                    entrant.files = recorded.files.clone();
                    entrant.files_after = recorded.files_after.clone();
                    warn_of_excuse(recorded, scope, observer);
                }
                _ => entrant.files = fingerprint::take(entrant, scope),
            }
        }
        self.entrants = now.plan.entrants.clone();
        now.inputs = self.new_inputs(&description.inputs());
        now.root = description.path.as_ref().map(|_| self.path_to(description.root().path()));

        self.file.go_on_from(self.end)?;
        match &self.recorded {
            None => self.file.append(&now.into_line())?,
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
                    self.file.append(&line("amendment", &news))?;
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
            self.file.append(&line("redo", &RedoLine { games }))?;
            self.read()?;
        }
        Ok(count)
    }

    /// Reads what has been played, and records that there are this many deals if that is more.
    pub fn make_room_for(&mut self, deals: u64) -> Result<()> {
        self.read()?;
        if self.recorded.as_ref().is_some_and(|recorded| recorded.dimensions.deals < deals) {
            let amendment = Amendment { games: Some(deals), ..Amendment::of(&self.entrants) };
            self.file.append(&line("amendment", &amendment))?;
        }
        Ok(())
    }

    /// What a build or a bot has written must not pass for its author's edit.
    pub fn note_files_after_play(&mut self, scope: Scope) -> Result<(), BadLog> {
        let mut has_news = false;
        for entrant in &mut self.entrants {
            has_news |= fingerprint::note_after_play(entrant, scope);
        }
        if has_news {
            self.file.append(&line("amendment", &Amendment::of(&self.entrants)))?;
        }
        Ok(())
    }

    /// The deals of the tournament that it resumes.
    pub fn deals(&self) -> Option<&Deals> {
        self.recorded.as_ref().map(|recorded| &recorded.plan.deals)
    }

    /// Whether its games were played under the same rules, and against the same baselines.
    pub fn has_same_tables(&self, plan: &Plan, program: Option<&ProgramVersion>) -> bool {
        self.recorded.as_ref().is_some_and(|recorded| {
            !recorded.has_other_program_than(program)
                && recorded.plan.opponents() == plan.opponents()
        })
    }

    /// Whether it has this entrant, with the same files as now.
    pub fn is_up_to_date(&self, entrant: &Entrant, scope: Scope) -> bool {
        let Some(recorded) = &self.recorded else { return false };
        let earlier = entrant_named(recorded, &entrant.name);
        earlier.is_some_and(|earlier| change(recorded, earlier, Some(entrant), scope).is_none())
    }

    pub fn recorded_entrant(&self, name: &str) -> Option<&Entrant> {
        entrant_named(self.recorded.as_ref()?, name)
    }

    /// Fails unless every recorded game that is not to be redone still belongs in the tournament.
    fn check_resumes(
        &self,
        recorded: &Header,
        now: &Header,
        keep_games: &HashSet<&str>,
        scope: Scope,
    ) -> Result<(), CannotResume> {
        let name = shown(&self.file.path);
        let mut same = identity::check_same(recorded, now);
        if !keep_games.is_empty() {
            same = same.and(identity::check_same_opponents(&recorded.plan, &now.plan));
        }
        if let Err(cause) = same {
            return Err(CannotResume::OtherTournament { name, cause });
        }
        if recorded.has_other_program_than(now.program.as_ref()) && !keep_games.is_empty() {
            return Err(CannotResume::OtherRules { name });
        }
        let (mut changes, mut flags) = (Vec::new(), String::new());
        for earlier in &recorded.plan.entrants {
            if keep_games.contains(earlier.name.as_str())
                && let Some(change) =
                    change(recorded, earlier, entrant_named(now, &earlier.name), scope)
            {
                changes.push(format!("{}, {change}", quoted(&earlier.name)));
                flags += &format!(" --redo {}", printable(&shell_words::quote(&earlier.name)));
            }
        }
        if changes.is_empty() {
            return Ok(());
        }
        Err(CannotResume::StaleGames { name, players: changes.join("; and of "), flags })
    }

    pub fn append_game(&mut self, line: &[u8]) -> Result<(), BadLog> {
        self.file.append(line)
    }

    pub fn append_warning(&mut self, warning: &WarningLine) -> Result<(), BadLog> {
        self.file.append(&line("warning", warning))
    }

    pub fn append_check(&mut self, name: &str, failure: Option<Fault>) -> Result<(), BadLog> {
        self.file.append(&line("check", &CheckLine { name: name.into(), failure }))
    }

    pub fn append_review(&mut self, name: String, review: Box<RawValue>) -> Result<(), BadLog> {
        self.file.append(&line("review", &ReviewLine { name, review }))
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

/// How an entrant differs from the one that played, in words that follow its name.
fn change(
    recorded: &Header,
    earlier: &Entrant,
    now: Option<&Entrant>,
    scope: Scope,
) -> Option<String> {
    let Some(now) = now else { return Some("who is not in this tournament".to_owned()) };
    let change = if now.is_missing() && !earlier.is_missing() {
        "who now has nothing to run"
    } else if !now.is_same_program(earlier) {
        "whose command, folder, build or clock has changed since"
    } else if fingerprint::hashes_differ(earlier, now) {
        "whose files have changed since"
    } else {
        let lists_all = recorded.plan.penalty == Penalty::Forfeits && now.is_copied;
        let files = fingerprint::changed(earlier, scope, lists_all);
        return (!files.is_empty())
            .then(|| format!("which has changed since ({})", first_few(files)));
    };
    Some(change.to_owned())
}

fn warn_of_excuse(recorded: &Entrant, scope: Scope, observer: &dyn Observer) {
    let files = fingerprint::excused_unseen(recorded, scope);
    if !files.is_empty() {
        let (name, files) = (quoted(&recorded.name), first_few(files));
        observer.warn(&format!(
            "{name} is taken to have written {files} itself; if that was an edit, add --redo {name}"
        ));
    }
}

fn entrant_named<'a>(header: &'a Header, name: &str) -> Option<&'a Entrant> {
    header.plan.entrants.iter().find(|entrant| entrant.name == name)
}

//! A journal that a run holds: what it has recorded, and how this run may go on from there.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::errors::{BadJournal, CannotRecord};
use super::fingerprint::Scope;
use super::{
    Amendment, Archive, CheckLine, Header, Reader, RedoLine, WarningLine, fingerprint, identity,
    line,
};
use crate::base::files::shown;
use crate::base::log::{Log, LogEnd};
use crate::base::text::{listed, printable, quoted};
use crate::games::Deals;
use crate::process::Warning;
use crate::referee::player::Halt;
use crate::referee::{Fault, FaultKind};
use crate::tournament::{Entrant, Plan, Tournament};

/// A warning names no more of one player's files than this.
const NAMED_FILES: usize = 3;
const CHANGED_PROGRAM: &str = "the game's program has changed since the journal was begun. The \
    games so far still count, so if its rules have changed, name a new journal";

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

/// The recorded games that are to be set aside, and played again.
pub struct Redo<'a> {
    pub players: &'a [String],
    pub faults: &'a [FaultKind],
}

/// What the user should know about a run that has begun.
pub struct Beginning {
    pub warnings: Vec<String>,
    pub games_lost_to_faults: usize,
}

impl Journal {
    /// Takes the file and reads it. Nothing in it changes before [`Self::begin`].
    pub fn open(path: &Path) -> Result<Self, CannotRecord> {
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
            self.archive.check_agreement(
                std::slice::from_ref(&self.file.path),
                &[self.archive.seat_count()],
            )?;
        }
        self.end = reader.lines.end();
        Ok(())
    }

    /// The seed of the tournament that it resumes.
    pub fn seed(&self) -> Option<&str> {
        self.recorded.as_ref().map(|header| &*header.plan.seed)
    }

    /// Makes a plan go on from the recorded one, if it has as many deals or more.
    pub fn carry_over(&self, plan: &mut Plan) {
        let (Some(recorded), &Deals::Games(deals)) = (&self.recorded, &plan.deals) else { return };
        let mut extended = recorded.plan.clone();
        if extended.deals == plan.deals || extended.extend_to(deals) {
            plan.earlier_deals = extended.earlier_deals;
        }
    }

    /// In a graded tournament, gives new deals to each entrant that is new or has changed, since
    /// earlier feedback showed the secrets. Returns those whose games must be set aside.
    pub fn renew_changed(&self, plan: &mut Plan, base: &Path) -> Vec<String> {
        let Some(last_deal_set) = self.archive.last_deal_set.filter(|_| plan.is_graded) else {
            return Vec::new();
        };
        let scope = self.scope(plan, base);
        let mut stale = BTreeSet::from_iter(self.archive.players_with_games());
        for entrant in &mut plan.entrants {
            let is_unchanged = |earlier: &&Entrant| {
                earlier.is_same_program(entrant) && fingerprint::changed(earlier, scope).is_empty()
            };
            if let Some(earlier) = self.recorded_entrant(&entrant.name).filter(is_unchanged) {
                entrant.deal_set = earlier.deal_set;
                stale.remove(entrant.name.as_str());
            } else if !entrant.is_baseline {
                entrant.deal_set = Some(last_deal_set.saturating_add(1));
            }
        }
        stale.into_iter().map(String::from).collect()
    }

    fn scope<'a>(&'a self, plan: &Plan, base: &'a Path) -> Scope<'a> {
        Scope { base, journal: &self.file.path, is_thorough: plan.is_graded }
    }

    /// Whether the plan asks again for a few of the games of the tournament that the file holds.
    pub fn is_sampled_by(&self, plan: &Plan) -> bool {
        let is_other = |recorded: &Header| recorded.plan.only != plan.only;
        plan.only.is_some() && self.recorded.as_ref().is_some_and(is_other)
    }

    pub fn game_count(&self) -> usize {
        self.archive.game_count()
    }

    pub(in crate::tournament) fn archive(&self) -> &Archive {
        &self.archive
    }

    /// Writes the header, or checks that the file is of this tournament and notes what changed.
    pub fn begin(
        &mut self,
        tournament: &Tournament,
        redo: Redo,
    ) -> Result<Beginning, CannotRecord> {
        let mut now = Header::of(tournament);
        for name in redo.players {
            if self.recorded_entrant(name).is_none() && entrant_named(&now, name).is_none() {
                return Err(CannotRecord::UnknownRedo(name.clone()));
            }
        }
        let mut keep_games = self.archive.players_with_games();
        keep_games.retain(|&name| !redo.players.iter().any(|redone| redone == name));
        let mut warnings = Vec::new();
        if let Some(recorded) = &self.recorded {
            self.check_resumes(recorded, &now, &keep_games)?;
            if recorded.has_other_program_than(&now) && !keep_games.is_empty() {
                warnings.push(CHANGED_PROGRAM.to_owned());
            }
        }
        let scope = self.scope(&tournament.plan, &tournament.base);
        for entrant in &mut now.plan.entrants {
            match self.recorded_entrant(&entrant.name) {
                Some(recorded) if keep_games.contains(entrant.name.as_str()) => {
                    entrant.files = recorded.files.clone();
                    entrant.files_after = recorded.files_after.clone();
                    warnings.extend(warning_of_change(recorded, scope));
                }
                _ => entrant.files = fingerprint::take(entrant, scope),
            }
        }

        let games = self.archive.games_lost_to(redo.faults, &now.opponents());
        self.entrants = now.plan.entrants.clone();
        let mut opening = Vec::new();
        match &self.recorded {
            None => opening.extend(now.into_line()),
            Some(recorded) => {
                let is_extended = now.plan.deals != recorded.plan.deals;
                let games = is_extended.then_some(now.dimensions.deals);
                let amendment = amendment_line(&self.entrants, redo.players, games);
                let changes_something =
                    amendment != amendment_line(&recorded.plan.entrants, &[], None);
                if changes_something {
                    opening.extend(amendment);
                }
            }
        }
        let games_lost_to_faults = games.len();
        if games_lost_to_faults > 0 {
            opening.extend(line("redo", &RedoLine { games }));
        }

        self.file.go_on_from(self.end)?;
        self.file.append(&opening)?;
        self.file.sync()?;
        if games_lost_to_faults > 0 || !redo.players.is_empty() {
            self.read()?;
        }
        warnings.append(&mut self.file.shortcomings);
        Ok(Beginning { warnings, games_lost_to_faults })
    }

    /// For a run that goes on after its tournament has been extended.
    pub fn extend(&mut self, tournament: &Tournament) -> Result<(), CannotRecord> {
        let deals = Some(tournament.dimensions.deals);
        self.file.append(&amendment_line(&self.entrants, &[], deals))?;
        Ok(self.read()?)
    }

    fn recorded_entrant(&self, name: &str) -> Option<&Entrant> {
        entrant_named(self.recorded.as_ref()?, name)
    }

    /// Fails unless every recorded game that is not to be redone still belongs in the tournament.
    fn check_resumes(
        &self,
        recorded: &Header,
        now: &Header,
        keep_games: &HashSet<&str>,
    ) -> Result<(), CannotRecord> {
        let name = shown(&self.file.path);
        if let Err(cause) = identity::check_same(recorded, now) {
            return Err(CannotRecord::OtherTournament { name, cause });
        }
        for earlier in &recorded.plan.entrants {
            if !keep_games.contains(earlier.name.as_str()) {
                continue;
            }
            let change = match entrant_named(now, &earlier.name) {
                Some(entrant) if entrant.is_same_program(earlier) => continue,
                Some(entrant) if entrant.is_missing() => "who now has nothing to run",
                Some(_) => "whose command, folder or build has changed since",
                None => "who is not in this tournament",
            };
            return Err(CannotRecord::StaleGames { name, player: quoted(&earlier.name), change });
        }
        Ok(())
    }

    pub(in crate::tournament) fn append(&mut self, line: &[u8]) -> Result<(), Halt> {
        Ok(self.file.append(line)?)
    }

    /// Once this is false, nothing more should be played, and [`Self::finish`] says why.
    pub(in crate::tournament) fn is_in_place(&mut self) -> bool {
        self.file.is_in_place()
    }

    pub(in crate::tournament) fn append_warning(
        &mut self,
        name: &str,
        warning: &Warning,
    ) -> Result<(), Halt> {
        let fields = WarningLine {
            name: name.into(),
            kind: warning.kind().into(),
            message: warning.message(),
            history: warning.history(),
        };
        self.append(&line("warning", &fields))
    }

    pub(in crate::tournament) fn append_check(
        &mut self,
        name: &str,
        failure: Option<Fault>,
    ) -> Result<(), Halt> {
        self.append(&line("check", &CheckLine { name: name.into(), failure }))
    }

    /// What a build or a game has written must not pass for a new submission.
    fn note_files_after(&mut self, tournament: &Tournament) -> Result<(), Halt> {
        let scope = Scope { base: &tournament.base, journal: &self.file.path, is_thorough: true };
        let mut has_news = false;
        for entrant in &mut self.entrants {
            let files = fingerprint::take(entrant, scope);
            has_news |= files != entrant.files_after;
            entrant.files_after = files;
        }
        if has_news {
            self.file.append(&amendment_line(&self.entrants, &[], None))?;
        }
        Ok(())
    }

    /// Fails unless all that was appended is safely at the journal's path.
    pub(in crate::tournament) fn finish(&mut self, tournament: &Tournament) -> Result<(), Halt> {
        if tournament.plan.is_graded {
            self.note_files_after(tournament)?;
        }
        self.file.sync()?;
        Ok(self.file.check_in_place()?)
    }
}

/// `None` unless the entrant's files differ from those with which its games were played.
fn warning_of_change(recorded: &Entrant, scope: Scope) -> Option<String> {
    let mut changed = fingerprint::changed(recorded, scope);
    if changed.len() > NAMED_FILES {
        let others = changed.split_off(NAMED_FILES - 1);
        changed.push(format!("{} more", others.len()));
    }
    let (name, files) = (quoted(&recorded.name), printable(&listed(&changed, "and")));
    let fix = format!("to play them again, add --redo {name}");
    (!changed.is_empty())
        .then(|| format!("{name} has changed since its games were played ({files}); {fix}"))
}

fn entrant_named<'a>(header: &'a Header, name: &str) -> Option<&'a Entrant> {
    header.plan.entrants.iter().find(|entrant| entrant.name == name)
}

fn amendment_line(entrants: &[Entrant], redo: &[String], games: Option<u64>) -> Vec<u8> {
    let entrants = entrants.to_vec();
    line("amendment", &Amendment { entrants, redo: redo.to_vec(), games })
}

//! All that a run keeps of its games beside their scores: in its journal, and for its results.

use std::collections::BTreeSet;

use super::host::Played;
use super::setup::Setup;
use crate::base::log::BadLog;
use crate::base::text::printable;
use crate::referee::Fault;
use crate::tournament::journal::{Journal, Notes, WarningLine};
use crate::tournament::plan::Plan;
use crate::tournament::schedule::{EntrantId, Fixture};

pub struct Ledger {
    pub journal: Option<Journal>,
    /// One for each entrant.
    pub notes: Vec<Notes>,
    /// With those that the journal had.
    pub game_count: usize,
    /// How many games each entrant has played in this run.
    games_played: Vec<u64>,
    /// The kinds of warning that each entrant has had in this run.
    warned: BTreeSet<(EntrantId, &'static str)>,
}

impl Ledger {
    pub fn new(journal: Option<Journal>, plan: &Plan) -> Self {
        let archive = journal.as_ref().map(Journal::archive);
        let mut recorded = archive.map(|archive| archive.notes()).unwrap_or_default();
        let notes =
            plan.entrants.iter().map(|entrant| recorded.remove(&entrant.name).unwrap_or_default());
        let game_count = archive.map_or(0, |archive| archive.game_count);
        let games_played = vec![0; plan.entrants.len()];
        Self { notes: notes.collect(), game_count, journal, games_played, warned: BTreeSet::new() }
    }

    pub fn add_game(
        &mut self,
        fixture: &Fixture,
        played: &Played,
        setup: &Setup,
    ) -> Result<(), BadLog> {
        if let Some(journal) = &mut self.journal {
            for &entrant in &fixture.players {
                self.games_played[entrant] += 1;
                // To read its files after every game would cost more than a quick game does.
                if self.games_played[entrant].is_power_of_two() {
                    journal.note_files_during_play(entrant)?;
                }
            }
            journal.append_game(&played.journal_line)?;
        }
        self.game_count += 1;
        for (place, &entrant) in fixture.players.iter().enumerate() {
            let has_fault = played.finishes[place].fault.is_some();
            self.notes[entrant].add_game(fixture.number, played.times[place], has_fault);
        }
        for (entrant, warning) in &played.warnings {
            if !self.warned.insert((*entrant, warning.kind())) {
                continue;
            }
            let line = WarningLine {
                name: setup.plan.entrants[*entrant].name.clone(),
                kind: warning.kind().into(),
                message: warning.message(),
                history: warning.history(),
            };
            setup.observer.warn(&format!("{}: {}", printable(&line.name), line.message));
            if let Some(journal) = &mut self.journal {
                journal.append_warning(&line)?;
            }
            self.notes[*entrant].add_warning(line);
        }
        Ok(())
    }

    pub fn add_check(
        &mut self,
        entrant: EntrantId,
        name: &str,
        failure: Option<Fault>,
    ) -> Result<(), BadLog> {
        if let Some(journal) = &mut self.journal {
            journal.append_check(name, failure.clone())?;
        }
        self.notes[entrant].add_check(failure);
        Ok(())
    }
}

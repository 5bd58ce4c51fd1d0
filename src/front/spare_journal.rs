//! The journal of a run that was given none, and whose moves are to be reviewed.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::base::files::temporary_folder;
use crate::config::RunDescription;
use crate::tournament::journal::Reader;

/// It is removed when it is dropped.
pub struct SpareJournal {
    folder: TempDir,
    pub path: PathBuf,
}

impl SpareJournal {
    /// It becomes the run's journal, unless that has one.
    pub fn unless_given(description: &mut RunDescription) -> Result<Option<Self>> {
        let journal = &mut description.settings.resuming.journal;
        if journal.is_some() {
            return Ok(None);
        }
        let folder = temporary_folder().context("no temporary folder can be made")?;
        let path = journal.insert(folder.path().join("journal.jsonl")).clone();
        Ok(Some(Self { folder, path }))
    }

    /// Leaves it on the disk if it has a game, and says whether it has.
    pub fn keep(mut self) -> bool {
        let first_game = Reader::open(&self.path)
            .and_then(|mut reader| reader.header().and_then(|_| reader.next_game()));
        let has_games = matches!(first_game, Ok(Some(_)));
        self.folder.disable_cleanup(has_games);
        has_games
    }
}

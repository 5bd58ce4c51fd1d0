//! All that has come of a tournament, whether it was just played or is read from its journals.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::journal::{BadJournal, Header, Joined, Notes, PointsLine};
use super::plan::Plan;
use super::standings;
use super::standings::Standings;
use crate::base::Observer;
use crate::config::Root;

pub struct Results {
    pub plan: Plan,
    pub standings: Standings,
    /// By name. Every entrant has some, and so has whoever has left.
    pub notes: BTreeMap<String, Notes>,
    pub game_count: usize,
    /// Of each journal that ends with some.
    pub points: Vec<PointsLine>,
    /// The files that it came from, which no output may replace.
    pub inputs: Vec<PathBuf>,
    /// What the entrants' folders are relative to. A journal need not say.
    pub root: Option<Root>,
}

impl Results {
    pub fn read(journals: &[PathBuf], observer: &dyn Observer) -> Result<Self, BadJournal> {
        let Joined { header: Header { plan, dimensions, .. }, archive, inputs, root } =
            Joined::read(journals, observer)?;
        let standings = standings::work_out(&plan, &dimensions, |board| archive.fill(&plan, board));
        let mut notes = archive.notes();
        for entrant in &plan.entrants {
            notes.entry(entrant.name.clone()).or_default();
        }
        let (game_count, points) = (archive.game_count, archive.points);
        Ok(Self { plan, standings, notes, game_count, points, inputs, root })
    }
}

//! Takes the luck out of a tournament's games, for the commands that do more than review them.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::games::Games;
use super::players::Reviews;
use crate::base::Observer;
use crate::front::solving::threads::ThreadFlags;
use crate::games::guessing::solver::Appraiser;
use crate::tournament::{Plan, Standings};

#[derive(Default)]
pub struct Reviewing {
    /// See [`Reviews::new`].
    pub time: Option<Duration>,
    /// Of the games to review, if not all.
    pub numbers: Option<RangeInclusive<u64>>,
    pub appraiser: Option<Appraiser>,
}

impl Reviewing {
    /// `None` for a game or a board that does not allow it.
    pub fn review(
        &mut self,
        journals: &[PathBuf],
        plan: &Plan,
        standings: &Standings,
        observer: &dyn Observer,
    ) -> Result<Option<Reviews>> {
        if !Games::can_remove_luck(plan) {
            return Ok(None);
        }
        let reviews = ThreadFlags::default().run(|effort| {
            let mut games = Games::read(journals, plan, standings, None)?;
            if let Some(numbers) = &self.numbers {
                games.keep_only(numbers);
            }
            let appraiser = match &mut self.appraiser {
                Some(appraiser) => appraiser,
                none => none.insert(games.appraiser(effort)?),
            };
            Ok(Reviews::new(&games, appraiser, self.time, observer)?)
        });
        reviews.map(Some)
    }
}

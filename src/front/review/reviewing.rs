//! Takes the luck out of a tournament's games, for the commands that do more than review them.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::games::Games;
use super::players::Reviews;
use crate::base::Observer;
use crate::front::solving::threads::ThreadFlags;
use crate::games::guessing::solver::Appraiser;
use crate::tournament::Plan;

#[derive(Default)]
pub struct Reviewing {
    /// See [`Reviews::new`].
    pub time: Option<Duration>,
    /// The games up to this number are left out.
    pub reviewed_up_to: u64,
    pub appraiser: Option<Appraiser>,
}

impl Reviewing {
    /// `None` for a game or a board that does not allow it.
    pub fn review(
        &mut self,
        journals: &[PathBuf],
        plan: &Plan,
        observer: &dyn Observer,
    ) -> Result<Option<Reviews>> {
        if !Games::can_remove_luck(plan) {
            return Ok(None);
        }
        let reviews = ThreadFlags::default().run(|effort| {
            let mut games = Games::read(journals, plan, None)?;
            games.skip(self.reviewed_up_to);
            let appraiser = match &mut self.appraiser {
                Some(appraiser) => appraiser,
                none => none.insert(games.appraiser(effort)?),
            };
            Ok(Reviews::new(&games, appraiser, self.time, observer)?)
        });
        reviews.map(Some)
    }
}

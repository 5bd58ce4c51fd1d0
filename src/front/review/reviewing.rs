//! Takes the luck out of a tournament's games, for the commands that do more than review them.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::games::Games;
use super::players::{Reviewer, Reviews};
use crate::base::observer::Observer;
use crate::front::solving::threads::ThreadFlags;
use crate::tournament::Plan;

#[derive(Default)]
pub struct Reviewing {
    /// See [`Reviews::new`].
    pub time: Option<Duration>,
    /// The games up to this number are left out.
    pub reviewed_up_to: u64,
    pub reviewer: Option<Reviewer>,
}

impl Reviewing {
    /// `None` for a game or a board that does not allow it.
    pub fn review(
        &mut self,
        journals: &[PathBuf],
        plan: &Plan,
        observer: &dyn Observer,
    ) -> Result<Option<Reviews>> {
        if !Games::suit_a_report(plan) {
            return Ok(None);
        }
        let reviews = ThreadFlags::default().run(|effort| {
            let mut games = Games::read(journals, plan, None)?;
            games.skip(self.reviewed_up_to);
            let reviewer = match &mut self.reviewer {
                Some(reviewer) => reviewer,
                none => none.insert(Reviewer::new(&games, effort)?),
            };
            Ok(Reviews::new(&games, reviewer, self.time, observer)?)
        });
        reviews.map(Some)
    }
}

//! Takes the luck out of a tournament's games, for the commands that do more than review them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::value::RawValue;

use super::games::Games;
use super::kept::{Kept, hash_of};
use super::players::Reviews;
use crate::base::Observer;
use crate::front::solving::threads::ThreadFlags;
use crate::games::guessing::solver::Appraiser;
use crate::tournament::journal::Notes;
use crate::tournament::{Plan, Standings};

#[derive(Default)]
pub struct Reviewing {
    /// See [`Reviews::new`].
    pub time: Option<Duration>,
    /// Of the games to review, if not all.
    pub numbers: Option<RangeInclusive<u64>>,
    appraiser: Option<Appraiser>,
    /// The reviews that a journal has, by their players' names.
    kept: BTreeMap<String, Box<RawValue>>,
    /// Those that have been made since, for the journal to keep.
    pub made: Vec<(String, Box<RawValue>)>,
}

impl Reviewing {
    /// It uses the reviews among these notes, where they are still of the players' games.
    pub fn after<'a>(notes: impl IntoIterator<Item = (&'a String, &'a Notes)>) -> Self {
        let kept = notes
            .into_iter()
            .filter_map(|(name, notes)| Some((name.clone(), notes.review.clone()?)));
        Self { kept: kept.collect(), ..Self::default() }
    }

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
        let mut games = Games::read(journals, plan, standings, None)?;
        if let Some(numbers) = &self.numbers {
            games.keep_only(numbers);
        }
        let mut spared = Vec::new();
        games.by_player.retain(|name, played| {
            let kept = self.kept.get(name).and_then(|json| Kept::read(json, name, played));
            let is_due = kept.is_none();
            spared.extend(kept);
            is_due
        });
        let mut reviews = match spared.first() {
            Some(kept) if games.by_player.is_empty() => Reviews::of_nobody(kept.best_expected),
            _ => self.make(&games, observer)?,
        };
        for kept in spared {
            reviews.add(kept.into_review());
        }
        Ok(Some(reviews))
    }

    fn make(&mut self, games: &Games, observer: &dyn Observer) -> Result<Reviews> {
        let reviews = ThreadFlags::default().run(|effort| {
            let appraiser = match &mut self.appraiser {
                Some(appraiser) => appraiser,
                none => none.insert(games.appraiser(effort)?),
            };
            Ok(Reviews::new(games, appraiser, self.time, observer)?)
        })?;
        self.made = Vec::from_iter(reviews.players.iter().map(|review| {
            let of = hash_of(&games.by_player[&review.name]);
            (review.name.clone(), Kept::write(of, reviews.best_expected, review))
        }));
        Ok(reviews)
    }
}

//! The ways to raise the bound on one part's cost. What they find goes into the cache.

use super::Search;
use crate::base::Unwatched;
use crate::games::guessing::solver::cache::{Bound, PositionHash};
use crate::games::guessing::solver::ceilings;
use crate::games::guessing::solver::overlaps::{self, Ceilings};
use crate::games::guessing::solver::shortlist::{Goal, MOST_TIERED};
use crate::games::guessing::solver::space::GuessingPosition;
use crate::games::guessing::solver::survey::{IMPOSSIBLE, NEVER_ENOUGH, Survey};

/// A part whose cost is being worked out.
pub struct OpenPart<'a> {
    position: GuessingPosition<'a>,
    pub hash: PositionHash,
    /// It is worked out only when a survey is the next step.
    twin_hash: Option<PositionHash>,
    /// What overlapping sets have shown, until a survey has used it.
    ceilings: Option<Ceilings>,
    pub bound: Bound,
}

impl OpenPart<'_> {
    #[inline]
    pub fn size(&self) -> usize {
        self.position.secrets.len()
    }

    /// Whether a search with this limit could show no more.
    fn is_settled(&self, limit: u32) -> bool {
        self.bound.is_exact || self.bound.least >= limit
    }
}

impl Search<'_> {
    #[inline]
    pub(super) fn open<'a>(&self, position: GuessingPosition<'a>, least: u32) -> OpenPart<'a> {
        let bound = Bound { least, ..Bound::default() };
        OpenPart { hash: self.hash(&position), position, twin_hash: None, ceilings: None, bound }
    }

    /// The cost of a position's cheapest guess.
    pub fn least_cost(&self, position: &GuessingPosition) -> u32 {
        let mut part = self.open(*position, 0);
        part.bound = self.memory.cache.get(part.hash);
        if !part.bound.is_exact {
            self.solve_part(&mut part, IMPOSSIBLE);
        }
        part.bound.least
    }

    pub(super) fn solve_part(&self, part: &mut OpenPart, limit: u32) {
        if let Some(best) = self.best_at_a_glance(&part.position, part.bound.least, limit) {
            return self.learn(part, best.cost, best.guess.is_some());
        }
        self.ask_twins(part);
        if part.is_settled(limit) {
            return;
        }
        let deeper = Self { progress: &Unwatched, witness: None, ..*self };
        let best = deeper.best_by_search(&part.position, part.bound.least, limit, Goal::Cost);
        self.learn(part, best.cost, best.guess.is_some());
        if let Some(witness) = self.witness {
            witness(&part.position, part.bound);
        }
    }

    /// Raises the bound of a part by a survey of its guesses, which is far cheaper than solving it.
    pub(super) fn survey_part(&self, part: &mut OpenPart, limit: u32) {
        if !part.bound.is_surveyed {
            self.ask_twins(part);
        }
        if part.bound.is_surveyed || part.is_settled(limit) {
            return;
        }
        let position = &part.position;
        if let (Some(overlaps), Some(mut ceilings)) = (&self.memory.overlaps, part.ceilings.take())
        {
            let least = ceilings::survey(self.space, position.secrets, &mut ceilings, limit);
            overlaps.add(position.secrets, ceilings);
            return self.learn(part, least, false);
        }
        let mut survey =
            Survey::new(self.space, position, self.guesses_left(position), NEVER_ENOUGH);
        // With many secrets, the number of a guess's parts says too little, so their sizes are used.
        let is_large = part.size() > MOST_TIERED;
        let least = if is_large { survey.least_by_sizes(limit) } else { survey.least(limit) };
        self.learn(part, least, false);
    }

    /// Returns by how much that raised the bound.
    #[inline]
    pub(super) fn ask_overlaps(&self, part: &mut OpenPart) -> u32 {
        let Some(overlaps) = &self.memory.overlaps else { return 0 };
        if part.bound.is_surveyed || part.size() < overlaps::FEWEST_SECRETS {
            return 0;
        }
        let secrets = part.position.secrets;
        let ceilings = part.ceilings.insert(overlaps.ceilings(secrets));
        let rise = ceilings::least_cost(secrets, ceilings).saturating_sub(part.bound.least);
        part.bound.least += rise;
        rise
    }

    /// Takes over what is known about the part's twins.
    fn ask_twins(&self, part: &mut OpenPart) {
        part.twin_hash = part.twin_hash.or_else(|| self.twin_hash(&part.position));
        let Some(hash) = part.twin_hash else { return };
        let known = self.memory.cache.get(hash);
        if known.is_surveyed {
            part.bound = part.bound.joined(known);
            self.memory.cache.put(part.hash, part.bound);
        }
    }

    fn learn(&self, part: &mut OpenPart, least: u32, is_exact: bool) {
        part.bound = Bound { least: least.max(part.bound.least), is_exact, is_surveyed: true };
        self.memory.cache.put(part.hash, part.bound);
        if let Some(hash) = part.twin_hash {
            self.memory.cache.put(hash, part.bound);
        }
    }
}

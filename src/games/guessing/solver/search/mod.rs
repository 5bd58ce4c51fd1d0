//! Branch and bound over guesses: `optimal`, and `lookahead`, which tries only the most promising.
//!
//! A [`Search`] finds the cheapest guess of a position. Unless `glance.rs` settles that at once, it
//! makes a [`Survey`] of all the guesses, and takes them in batches from a [`Shortlist`]. The file
//! `batch.rs` tries one batch, `guess_cost.rs` finds the cost of one guess, and `part.rs` searches
//! one of its parts. `ranking.rs` finds several of the cheapest guesses.
//! [`SearchMemory`] keeps what has been learnt about positions from one search to the next.
//!
//! Most functions here take a `limit`, since a guess is of no use unless it beats the best so far.
//! A cost below the limit is exact, and any other cost is only a lower bound.
//!
//! The strategy is always the same: no limit, cache or thread can change the order of the guesses,
//! and of the cheapest guesses the first in that order wins.

mod batch;
mod glance;
mod guess_cost;
mod part;
mod ranking;

pub use ranking::{Clerk, Ranked, Subject};

use super::cache::{Bound, Cache, CodeHashes, PositionHash};
use super::codebook::Id;
use super::overlaps::Overlaps;
use super::shortlist::{Goal, GuessOrder, Shortlist};
use super::space::{GuessingPosition, Space};
use super::survey::{IMPOSSIBLE, NEVER_ENOUGH, Survey, least_cost};
use crate::base::Observer;

/// These set the other facts in a position's hash apart from its secrets, whose numbers are lower.
const GUESSES_LEFT_TAG: u64 = 1 << 32;
const DEMAND_TAG: u64 = 2 << 32;

/// What lasts from one search to the next.
pub struct SearchMemory {
    order: GuessOrder,
    hashes: CodeHashes,
    cache: Cache,
    overlaps: Option<Overlaps>,
}

impl SearchMemory {
    /// `width` is how many guesses to try in each position, if not all.
    pub fn new(space: &Space, width: Option<usize>) -> Self {
        Self {
            order: GuessOrder::new(space, width),
            hashes: CodeHashes::new(space.codes.count()),
            cache: Cache::new(space.codes.answers.len().pow(2) / 8),
            overlaps: space.has_overlaps().then(|| Overlaps::new(&space.codes)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub space: &'a Space,
    pub memory: &'a SearchMemory,
    pub max_guesses: u32,
    /// Whether to share the work among threads.
    pub shares: bool,
    /// Only the work on the first position is reported, not the work on deeper ones.
    pub progress: &'a dyn Observer,
    /// It hears what the search of each part of the first position has shown.
    pub witness: Option<&'a Witness<'a>>,
}

type Witness<'a> = dyn Fn(&GuessingPosition, Bound) + Sync + 'a;

/// The cheapest guess so far. Without a guess, `cost` is only a lower bound.
#[derive(Clone, Copy)]
struct Best {
    cost: u32,
    guess: Option<Id>,
}

impl Best {
    #[inline]
    fn none(cost: u32) -> Self {
        Self { cost, guess: None }
    }

    #[inline]
    fn if_below(limit: u32, cost: u32, guess: Id) -> Self {
        Self { cost, guess: (cost < limit).then_some(guess) }
    }
}

impl Search<'_> {
    /// The cheapest guess, unless none is found that solves every secret in time.
    pub fn choose(&self, position: &GuessingPosition) -> Option<Id> {
        let bound = self.memory.cache.get(self.hash(position));
        let limit = if bound.is_exact { bound.least + 1 } else { IMPOSSIBLE };
        let best = self.best_at_a_glance(position, bound.least, limit);
        best.unwrap_or_else(|| self.best_by_search(position, bound.least, limit, Goal::Guess)).guess
    }

    #[inline]
    fn guesses_left(&self, position: &GuessingPosition) -> u32 {
        self.max_guesses.saturating_sub(position.depth)
    }

    /// It covers all that the position's cost depends on.
    #[inline]
    pub fn hash(&self, position: &GuessingPosition) -> PositionHash {
        self.memory.hashes.of_secrets(position.secrets).plus(self.hash_of_the_rest(position))
    }

    /// A second hash, which the position shares with its twins.
    fn twin_hash(&self, position: &GuessingPosition) -> Option<PositionHash> {
        // What a narrow search finds depends on the order of the codes.
        let twins = self.space.twins.as_ref().filter(|_| !self.memory.order.is_narrow())?;
        Some(twins.hash(&self.space.codes, position.secrets).plus(self.hash_of_the_rest(position)))
    }

    /// Of all but the secrets.
    #[inline]
    fn hash_of_the_rest(&self, position: &GuessingPosition) -> PositionHash {
        // No strategy needs more guesses than there are secrets, so any more make no difference.
        let guesses_left = self.guesses_left(position).min(position.secrets.len() as u32);
        // A narrow search tries only a few guesses, and skips those that the symmetry makes equal
        // to another. So the same secrets can have a different cost under a different symmetry.
        let symmetry =
            if self.memory.order.is_narrow() { position.symmetry.fingerprint() } else { 0 };
        let mut hash = PositionHash::of((GUESSES_LEFT_TAG | u64::from(guesses_left)) ^ symmetry);
        for &demand in position.demands.numbers() {
            hash = hash.plus(PositionHash::of(DEMAND_TAG | u64::from(demand)));
        }
        hash
    }

    #[inline]
    fn least_by_size(&self, position: &GuessingPosition) -> u32 {
        let count = position.secrets.len() as u32;
        least_cost(count, self.space.table.most_parts(), self.guesses_left(position))
    }

    /// For a position that a glance has not settled. It is known to cost `least` or more.
    fn best_by_search(
        &self,
        position: &GuessingPosition,
        least: u32,
        limit: u32,
        goal: Goal,
    ) -> Best {
        let count = position.secrets.len() as u32;
        let guesses_left = self.guesses_left(position);
        // Every strategy that ends in time costs less than this.
        let hopeless = count.saturating_mul(guesses_left).saturating_add(1).min(IMPOSSIBLE);
        let limit = limit.min(hopeless);
        // None of the few secrets is a perfect guess. So nothing can beat the first other guess
        // that puts each secret in a part of its own.
        let enough_parts = if self.are_few(position.secrets) { count as u8 } else { NEVER_ENOUGH };
        let mut survey = Survey::new(self.space, position, guesses_left, enough_parts);
        let part_costs = survey.part_costs;
        let surveyed = survey.least(limit);
        let least = least.max(surveyed).max(self.least_by_size(position));
        let mut best = Best::none(limit.max(least));
        let mut shortlist = Shortlist::new(&self.memory.order, survey, surveyed, goal);
        while least < best.cost
            && let Some(batch) =
                shortlist.next_batch(self.space, &self.memory.hashes, position, best.cost)
        {
            best = self.try_batch(position, part_costs, &batch, least, best);
        }
        if best.cost >= hopeless {
            best.cost = IMPOSSIBLE;
        }
        best
    }
}

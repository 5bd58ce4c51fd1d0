//! Tries a batch of guesses in one position, on one thread or on several.
//!
//! A *run* is some neighbouring guesses that have the same estimate. They often make the same
//! parts, so one thread takes a whole run: its first guess leaves the parts in the cache for the rest.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use rayon::prelude::*;

use super::{Best, Search};
use crate::base::lock;
use crate::games::guessing::solver::shortlist::RatedGuess;
use crate::games::guessing::solver::space::GuessingPosition;
use crate::games::guessing::solver::survey::PartCosts;

/// From this many secrets on, a position's guesses are shared among the threads.
const WORTH_SHARING: usize = 200;

impl Search<'_> {
    /// The cheapest guess of the batch, or `best` if none is cheaper than that.
    /// The position is already known to cost `least` or more.
    pub(super) fn try_batch(
        &self,
        position: &GuessingPosition,
        part_costs: PartCosts,
        batch: &[RatedGuess],
        least: u32,
        best: Best,
    ) -> Best {
        self.progress.begin("search", (batch.len() * position.secrets.len()) as u64);
        let work = BatchSearch {
            search: self,
            position,
            part_costs,
            batch,
            least,
            shares: self.shares && position.secrets.len() >= WORTH_SHARING,
            taken: Mutex::new(0),
            leader: Mutex::new(Leader { best, place: 0 }),
        };
        // The first guess is usually near the best. Its cost gives the other guesses a low limit,
        // which spares them most of their work, so they wait for it.
        if work.try_next_run().is_continue() {
            if work.shares {
                let threads = 0..rayon::current_num_threads();
                threads.into_par_iter().for_each(|_| work.try_remaining_runs());
            } else {
                work.try_remaining_runs();
            }
        }
        lock(&work.leader).best
    }
}

/// The cheapest guess so far, with its place for breaking ties.
#[derive(Clone, Copy)]
struct Leader {
    best: Best,
    /// The guesses of the batch are counted from 1. Place 0 is for the result of earlier batches.
    place: usize,
}

/// What the threads that work on a batch have in common.
struct BatchSearch<'a> {
    search: &'a Search<'a>,
    position: &'a GuessingPosition<'a>,
    part_costs: PartCosts,
    batch: &'a [RatedGuess],
    /// No guess costs less.
    least: u32,
    shares: bool,
    /// How many of the guesses some thread has taken.
    taken: Mutex<usize>,
    leader: Mutex<Leader>,
}

impl BatchSearch<'_> {
    fn try_remaining_runs(&self) {
        while self.try_next_run().is_continue() {}
    }

    /// It breaks off when no guess is left that could take the lead.
    fn try_next_run(&self) -> ControlFlow<()> {
        let Some((first_place, run)) = self.take_run() else { return ControlFlow::Break(()) };
        for (place, rated) in (first_place..).zip(run) {
            self.try_guess(place, rated)?;
        }
        ControlFlow::Continue(())
    }

    /// The next run that no thread has taken, with the place of its first guess.
    fn take_run(&self) -> Option<(usize, &[RatedGuess])> {
        let mut taken = lock(&self.taken);
        let run = self.batch[*taken..].chunk_by(|a, b| a.estimate == b.estimate).next()?;
        let first_place = *taken + 1;
        *taken += run.len();
        Some((first_place, run))
    }

    /// It breaks off if neither this guess nor a later one could take the lead.
    fn try_guess(&self, place: usize, rated: &RatedGuess) -> ControlFlow<()> {
        let Self { search, position, part_costs, .. } = *self;
        let leader = *lock(&self.leader);
        // Another thread may have finished a later guess first. This guess would win a tie with it.
        let limit = if place < leader.place { leader.best.cost + 1 } else { leader.best.cost };
        let unreported = AtomicU64::new(position.secrets.len() as u64);
        if rated.least.max(self.least) < limit {
            // During the first guess and the last, the other threads have no guess to take.
            // They work on the parts of this guess instead.
            let shares_parts = self.shares && (place == 1 || place == self.batch.len());
            let cost =
                search.cost_of(position, part_costs, rated.guess, limit, shares_parts, &unreported);
            let mut leader = lock(&self.leader);
            if cost < limit && (cost, place) < (leader.best.cost, leader.place) {
                *leader = Leader { best: Best { cost, guess: Some(rated.guess) }, place };
            }
        }
        search.progress.advance(unreported.into_inner());
        if self.least < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

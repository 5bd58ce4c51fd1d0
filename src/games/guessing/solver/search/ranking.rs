//! Finds the few cheapest guesses of a position, and can go on from what an earlier run has found.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use rayon::prelude::*;

use super::Search;
use crate::base::{Unwatched, lock};
use crate::games::guessing::solver::cache::Bound;
use crate::games::guessing::solver::codebook::Id;
use crate::games::guessing::solver::shortlist::{Goal, RatedGuess, Shortlist};
use crate::games::guessing::solver::space::GuessingPosition;
use crate::games::guessing::solver::survey::{IMPOSSIBLE, NEVER_ENOUGH, PartCosts, Survey};

/// A smaller part is searched again sooner than it is noted.
const WORTH_NOTING: usize = 200;

/// Whose cost a bound is on: a guess, or that part of it which has a certain first secret.
#[derive(Clone, Copy)]
pub struct Subject {
    pub guess: Id,
    pub part: Option<Id>,
}

/// Chooses the guesses of a ranking, and keeps what is found. By default it keeps nothing.
pub trait Clerk: Sync {
    /// `place` is the guess's number in the search's fixed order, from 0.
    fn admits(&self, place: usize, guess: Id) -> bool;

    fn recall(&self, _subject: Subject) -> Bound {
        Bound::default()
    }

    fn note(&self, _subject: Subject, _bound: Bound) {}

    /// This guess is the cheapest so far.
    fn note_leader(&self, _leader: Ranked) {}
}

/// They sort by cost, and then in the search's order. So the first is the one that a strategy plays.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked {
    pub cost: u32,
    place: usize,
    pub guess: Id,
}

/// What the threads that work on a ranking have in common.
struct Ranking<'a> {
    search: &'a Search<'a>,
    position: &'a GuessingPosition<'a>,
    part_costs: PartCosts,
    top: usize,
    clerk: &'a dyn Clerk,
    /// The cheapest so far, in order.
    leaders: Mutex<Vec<Ranked>>,
}

impl Search<'_> {
    /// Up to `top` guesses that solve every secret in time, in order. `top` must not be zero.
    pub fn rank(&self, position: &GuessingPosition, top: usize, clerk: &dyn Clerk) -> Vec<Ranked> {
        let (guesses, part_costs) = self.in_order(position, top);
        let ranking =
            Ranking { search: self, position, part_costs, top, clerk, leaders: Mutex::default() };
        let mut open = Vec::new();
        for (place, rated) in guesses.iter().enumerate() {
            let guess = rated.guess;
            if clerk.admits(place, guess) {
                match clerk.recall(Subject { guess, part: None }) {
                    Bound { least, is_exact: true, .. } => {
                        ranking.enter(Ranked { cost: least, place, guess })
                    }
                    Bound { least, .. } => open.push((place, guess, least.max(rated.least))),
                }
            }
        }

        self.progress.begin("guesses", open.len() as u64);
        let taken = AtomicUsize::new(0);
        let try_the_rest = |_thread| {
            while let Some(&(place, guess, least)) = open.get(taken.fetch_add(1, Relaxed)) {
                ranking.try_guess(place, guess, least);
                self.progress.advance(1);
            }
        };
        // With few guesses the threads share each one's parts, and otherwise they share the guesses.
        if self.shares && open.len() > 4 * rayon::current_num_threads() {
            (0..rayon::current_num_threads()).into_par_iter().for_each(try_the_rest);
        } else {
            try_the_rest(0);
        }
        std::mem::take(&mut lock(&ranking.leaders))
    }

    /// The cost of any one guess, unless it cannot solve every secret in time.
    pub fn cost(&self, position: &GuessingPosition, guess: Id, clerk: &dyn Clerk) -> Option<u32> {
        let survey = Survey::new(self.space, position, self.guesses_left(position), NEVER_ENOUGH);
        let cost = self.cost_with_clerk(position, survey.part_costs, guess, IMPOSSIBLE, clerk);
        (cost < IMPOSSIBLE && self.guesses_left(position) > 0).then_some(cost)
    }

    /// The first few guesses that a search would try.
    pub fn promising(&self, position: &GuessingPosition, count: usize) -> Vec<Id> {
        self.in_order(position, count).0.iter().take(count).map(|rated| rated.guess).collect()
    }

    /// The guesses worth trying. One that a glance would choose goes first.
    fn in_order(&self, position: &GuessingPosition, top: usize) -> (Vec<RatedGuess>, PartCosts) {
        let survey = Survey::new(self.space, position, self.guesses_left(position), NEVER_ENOUGH);
        let part_costs = survey.part_costs;
        let mut shortlist = Shortlist::new(&self.memory.order, survey, 0, Goal::Ranking(top));
        let mut guesses = Vec::new();
        while self.guesses_left(position) > 0
            && let Some(batch) =
                shortlist.next_batch(self.space, &self.memory.hashes, position, IMPOSSIBLE)
        {
            guesses.extend(batch);
        }
        let obvious = self.best_at_a_glance(position, 0, IMPOSSIBLE).and_then(|best| best.guess);
        guesses.sort_by_key(|rated| Some(rated.guess) != obvious);
        (guesses, part_costs)
    }

    /// As [`Self::cost_of`], but the clerk tells and hears what is known of the large parts.
    fn cost_with_clerk(
        &self,
        position: &GuessingPosition,
        part_costs: PartCosts,
        guess: Id,
        limit: u32,
        clerk: &dyn Clerk,
    ) -> u32 {
        let subject = |part: &GuessingPosition| Subject { guess, part: Some(part.secrets[0]) };
        let split = self.space.split(position, guess);
        for part in split.parts.iter().map(|part| self.space.enter(&split, part)) {
            if part.secrets.len() >= WORTH_NOTING {
                let (hash, cache) = (self.hash(&part), &self.memory.cache);
                cache.put(hash, cache.get(hash).joined(clerk.recall(subject(&part))));
            }
        }
        let note = |part: &GuessingPosition, bound| {
            if part.secrets.len() >= WORTH_NOTING {
                clerk.note(subject(part), bound);
            }
        };
        let search = Search { progress: &Unwatched, witness: Some(&note), ..*self };
        // With a limit, it is quicker to take the parts in turn.
        let shares = self.shares && limit == IMPOSSIBLE;
        search.cost_of(position, part_costs, guess, limit, shares, &AtomicU64::new(0))
    }
}

impl Ranking<'_> {
    /// The guess is already known to cost `least` or more.
    fn try_guess(&self, place: usize, guess: Id, least: u32) {
        let limit = match lock(&self.leaders).get(self.top - 1) {
            // Another thread may have finished a later guess first. This guess would win a tie with it.
            Some(last) => last.cost + u32::from(place < last.place),
            None => IMPOSSIBLE,
        };
        if least >= limit {
            return;
        }
        let cost =
            self.search.cost_with_clerk(self.position, self.part_costs, guess, limit, self.clerk);
        let bound = Bound { least: cost, is_exact: cost < limit, is_surveyed: true };
        self.clerk.note(Subject { guess, part: None }, bound);
        if bound.is_exact {
            self.enter(Ranked { cost, place, guess });
        }
    }

    fn enter(&self, ranked: Ranked) {
        let mut leaders = lock(&self.leaders);
        let rank = leaders.partition_point(|leader| *leader < ranked);
        leaders.insert(rank, ranked);
        leaders.truncate(self.top);
        if rank == 0 {
            self.clerk.note_leader(ranked);
        }
    }
}

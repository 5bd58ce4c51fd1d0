//! A strategy played out against every secret at once, as a tree of its guesses.

use rayon::prelude::*;

use super::codebook::Id;
use super::space::GuessingPosition;
use super::{Method, Solver};
use crate::base::text::to_three_decimals;
use crate::base::{Observer, Unwatched};
use crate::games::guessing::Score;
use crate::games::guessing::rules::Code;

/// From this many secrets on, a position's parts are shared among the threads.
const WORTH_SHARING: usize = 20;

pub struct Solution {
    tree: Subtree,
    /// How many secrets take 1 guess, how many take 2, and so on.
    pub histogram: Vec<u64>,
    pub first: Code,
    /// Whether no strategy under the same options does better.
    pub is_proven: bool,
}

/// A guess, and for each score short of the win, the number of the decision that follows.
pub struct Decision {
    pub guess: Code,
    pub next: Vec<(Score, usize)>,
}

/// A guess and all that follows it.
struct Subtree {
    guess: Id,
    /// One of the secrets that lead here. Scoring the previous guess against it gives the score
    /// that leads here, so that score need not be stored.
    sample_secret: Id,
    can_win: bool,
    children: Vec<Subtree>,
}

impl Solver {
    /// `None` if a search finds no strategy, or if `first` is not a code of the game.
    pub fn solve(&self, first: Option<&Code>, progress: &dyn Observer) -> Option<Solution> {
        let start = self.space.after_rows(&self.rules, &[]);
        let position = start.position();
        let max_guesses = self.rules.max_guesses;
        let first = match first {
            Some(code) => self.space.codes.id(code)?,
            None => self.choose(&position, max_guesses, progress)?,
        };
        progress.begin("secrets", position.secrets.len() as u64);
        self.solve_from(&position, first, max_guesses, progress)
    }

    /// The strategy that goes on from this position with `guess`.
    pub(super) fn solve_from(
        &self,
        position: &GuessingPosition,
        guess: Id,
        max_guesses: usize,
        progress: &dyn Observer,
    ) -> Option<Solution> {
        let tree = self.grow(position, guess, max_guesses, progress)?;
        let wins = |level: Vec<&Subtree>| level.iter().filter(|node| node.can_win).count() as u64;
        let histogram = tree.levels().map(wins).collect();
        let first = self.space.codes.code(guess);
        let mut solution = Solution { tree, histogram, first, is_proven: false };
        // Nothing beats hitting one secret with the first guess and every other with the second.
        let is_perfect = solution.total_guesses() == 2 * solution.secrets() - 1;
        solution.is_proven = is_perfect || self.method == Method::Optimal;
        Some(solution)
    }

    fn grow(
        &self,
        position: &GuessingPosition,
        guess: Id,
        max_guesses: usize,
        progress: &dyn Observer,
    ) -> Option<Subtree> {
        let split = self.space.split(position, guess);
        let secret_count = position.secrets.len();
        let is_large = secret_count >= WORTH_SHARING;
        // A small position reports all its secrets at once, since its parts take so little time.
        let part_progress = if is_large { progress } else { &Unwatched };
        let grow_part = |part| {
            let position = self.space.enter(&split, part);
            let guess = self.choose(&position, max_guesses, &Unwatched)?;
            self.grow(&position, guess, max_guesses, part_progress)
        };
        let children = if self.shares && is_large {
            split.parts.par_iter().with_max_len(1).map(grow_part).collect::<Option<_>>()?
        } else {
            split.parts.iter().map(grow_part).collect::<Option<_>>()?
        };
        let can_win = position.secrets.binary_search(&guess).is_ok();
        progress.advance(if is_large { can_win.into() } else { secret_count as u64 });
        Some(Subtree { guess, sample_secret: position.secrets[0], can_win, children })
    }

    /// The strategy, numbered from the opening at 0.
    pub fn decisions<'a>(&'a self, solution: &'a Solution) -> impl Iterator<Item = Decision> {
        let mut last_number = 0;
        solution.tree.levels().flatten().map(move |node| {
            let guess = self.space.codes.code(node.guess);
            let mut next = Vec::with_capacity(node.children.len());
            for child in &node.children {
                let secret = self.space.codes.code(child.sample_secret);
                last_number += 1;
                next.push((self.rules.scoring.score(&secret, &guess), last_number));
            }
            Decision { guess, next }
        })
    }
}

impl Subtree {
    /// This guess, then all the guesses that can follow it, and so on.
    fn levels(&self) -> impl Iterator<Item = Vec<&Self>> {
        std::iter::successors(Some(vec![self]), |level| {
            let next = Vec::from_iter(level.iter().flat_map(|node| &node.children));
            (!next.is_empty()).then_some(next)
        })
    }
}

impl Solution {
    pub fn secrets(&self) -> u64 {
        self.histogram.iter().sum()
    }

    pub fn mean(&self) -> f64 {
        to_three_decimals(self.total_guesses() as f64 / self.secrets() as f64)
    }

    pub fn total_guesses(&self) -> u64 {
        (1..).zip(&self.histogram).map(|(guesses, secrets)| guesses * secrets).sum()
    }
}

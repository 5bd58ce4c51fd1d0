//! What is still possible after some rows, and the best few guesses by a one-step rule or a search.

use std::ops::ControlFlow;

use rayon::prelude::*;
use serde::Serialize;

use super::codebook::Id;
use super::kernel::{Guesses, LANES, Scan};
use super::one_step::Weighed;
use super::search::Clerk;
use super::space::{Choices, GuessingPosition};
use super::{Method, NO_LIMIT, Solution, Solver};
use crate::base::text::to_three_decimals;
use crate::base::{Observer, Unwatched};
use crate::games::guessing::Row;
use crate::games::guessing::rules::Code;

const LISTED_CODES: usize = 20;
/// More than the offensive words that are ever among a position's best few.
const SPARE_TRIES: usize = 8;
/// How many blocks of guesses a thread takes at a time.
const SHARED_BLOCKS: usize = 32;

/// In the shape that `--json` prints.
#[derive(Serialize)]
pub struct Advice {
    /// How many secrets are still possible.
    pub remaining: usize,
    /// The first few of them.
    pub codes: Vec<Code>,
    /// How many of them are offensive, and so are never listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withheld: Option<usize>,
    /// No answer fits, so these are the other allowed words that do.
    pub widened: bool,
    /// For a search: whether some guess is sure to win in time. If not, they are ranked as if there
    /// were no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_time: Option<bool>,
    pub best: Vec<Suggestion>,
}

/// What is asked after some rows.
pub struct Question<'a> {
    pub rows: &'a [Row],
    /// How many guesses to suggest. It must not be zero.
    pub top: usize,
    /// Legal guesses to rate as well.
    pub tried: &'a [Code],
    /// Whether to list all the remaining codes, and not only the first few.
    pub lists_all: bool,
}

#[derive(Serialize)]
pub struct Suggestion {
    pub code: Code,
    /// Whether it may be the secret. If not, it is played only for clues.
    pub possible: bool,
    pub parts: usize,
    pub largest: u32,
    /// The mean size of the part that holds the secret.
    pub expected_size: f64,
    /// What its score will tell, in bits.
    pub entropy: f64,
    #[serde(flatten)]
    pub prospect: Option<Prospect>,
    /// Whether it is one of the question's own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tried: bool,
}

/// What a search has found that a guess leads to. Each figure counts the guess itself, and is `None`
/// if the guess is not sure to win in time.
#[derive(Serialize)]
pub struct Prospect {
    /// The guesses for all the remaining secrets together.
    pub total: Option<u64>,
    pub expected: Option<f64>,
    pub worst: Option<usize>,
    /// Whether no strategy after this guess has a lower total.
    pub exact: bool,
}

/// The guesses that may be suggested.
pub(super) struct Eligible<'a> {
    pub solver: &'a Solver,
    /// For the last guess, those that may be the secret.
    pub only: Option<&'a [Id]>,
}

impl Eligible<'_> {
    fn has(&self, guess: Id) -> bool {
        self.only.is_none_or(|secrets| secrets.binary_search(&guess).is_ok())
            && !self.solver.is_offensive(guess)
    }
}

impl Clerk for Eligible<'_> {
    fn admits(&self, _place: usize, guess: Id) -> bool {
        self.has(guess)
    }
}

impl Solver {
    pub fn remaining(&self, rows: &[Row]) -> usize {
        self.space.after_rows(&self.rules, rows).position().secrets.len()
    }

    pub(super) fn is_offensive(&self, guess: Id) -> bool {
        self.rules.is_offensive(&self.space.codes.code(guess))
    }

    /// Of guesses that symmetry makes equal, it suggests only the first.
    pub fn advise(&self, question: &Question, progress: &dyn Observer) -> Advice {
        let codes = &self.space.codes;
        let start = self.space.after_rows(&self.rules, question.rows);
        let position = start.position();
        let secrets = position.secrets;
        let listed = if question.lists_all { usize::MAX } else { LISTED_CODES };
        let polite = secrets.iter().filter(|&&secret| !self.is_offensive(secret));
        let withheld = secrets.len() - polite.clone().count();
        let mut advice = Advice {
            remaining: secrets.len(),
            codes: polite.take(listed).map(|&secret| codes.code(secret)).collect(),
            withheld: (withheld > 0).then_some(withheld),
            widened: secrets
                .first()
                .is_some_and(|first| codes.answers.binary_search(first).is_err()),
            in_time: None,
            best: Vec::new(),
        };
        if advice.codes.is_empty() || question.rows.iter().any(|row| row.solved) {
            return advice;
        }

        let is_last = question.rows.len() + 1 == self.rules.max_guesses;
        let eligible = Eligible { solver: self, only: is_last.then_some(secrets) };
        let tried = Vec::from_iter(question.tried.iter().filter_map(|code| codes.id(code)));
        let mut max_guesses = self.rules.max_guesses;
        let mut guesses =
            self.best_guesses(&position, question.top, &eligible, max_guesses, progress);
        if self.method.is_search() {
            advice.in_time = Some(!guesses.is_empty());
            if guesses.is_empty() {
                max_guesses = NO_LIMIT;
                guesses =
                    self.best_guesses(&position, question.top, &eligible, max_guesses, progress);
            }
        }
        for &guess in &tried {
            if !guesses.contains(&guess) {
                guesses.push(guess);
            }
        }
        for guess in guesses {
            advice.best.push(Suggestion {
                prospect: self.prospect(&position, guess, max_guesses),
                tried: tried.contains(&guess),
                ..self.suggestion(guess, secrets)
            });
        }
        advice
    }

    fn prospect(
        &self,
        position: &GuessingPosition,
        guess: Id,
        max_guesses: usize,
    ) -> Option<Prospect> {
        self.memory.as_ref()?;
        let solution = self.solve_from(position, guess, max_guesses, &Unwatched);
        Some(Prospect {
            total: solution.as_ref().map(Solution::total_guesses),
            expected: solution.as_ref().map(Solution::mean),
            worst: solution.map(|solution| solution.histogram.len()),
            exact: self.method == Method::Optimal,
        })
    }

    /// The best `top` guesses, in order.
    pub(super) fn best_guesses(
        &self,
        position: &GuessingPosition,
        top: usize,
        eligible: &Eligible,
        max_guesses: usize,
        progress: &dyn Observer,
    ) -> Vec<Id> {
        let Some(search) = self.search(max_guesses, progress) else {
            return self.lightest_guesses(position, top, eligible);
        };
        let rank = |tries| search.rank(position, tries, eligible);
        // A narrow search may spend its few tries on guesses that are not eligible.
        let is_narrow = self.method != Method::Optimal;
        let is_last = eligible.only.is_some();
        let mut ranked = rank(if is_narrow && is_last { usize::MAX } else { top });
        if is_narrow && !is_last && ranked.len() < top {
            ranked = rank(top.saturating_add(SPARE_TRIES));
        }
        ranked.iter().take(top).map(|ranked| ranked.guess).collect()
    }

    pub(super) fn lightest_guesses(
        &self,
        position: &GuessingPosition,
        top: usize,
        eligible: &Eligible,
    ) -> Vec<Id> {
        let scan = Scan::new(&self.space.table, position.secrets);
        let mut choices = self.space.choices(position);
        if eligible.only.is_some() {
            for guesses in &mut choices.blocks {
                let kept = guesses.ids().filter(|&guess| eligible.has(guess));
                guesses.lanes = kept.map(|guess| 1 << (guess as usize % LANES)).sum();
            }
        }
        let secret_count = position.secrets.len();
        let contenders = |blocks| self.contenders(&scan, &choices, blocks, secret_count, top);
        let mut best: Vec<Weighed> = if self.shares {
            choices.blocks.par_chunks(SHARED_BLOCKS).flat_map_iter(contenders).collect()
        } else {
            contenders(&choices.blocks)
        };
        best.sort_unstable();
        best.iter().take(top).map(|weighed| weighed.guess).collect()
    }

    /// The best `top` guesses of these blocks, and perhaps some others, in no order.
    fn contenders(
        &self,
        scan: &Scan,
        choices: &Choices,
        blocks: &[Guesses],
        secret_count: usize,
        top: usize,
    ) -> Vec<Weighed> {
        let mut best = Vec::new();
        let mut to_beat = None;
        scan.sizes(blocks, u32::MAX, |guess, sizes| {
            let weighed = self.one_step.weigh(guess, sizes, secret_count);
            // A guess that leaves all the secrets in one part tells nothing.
            if to_beat.is_none_or(|to_beat| weighed < to_beat)
                && !self.is_offensive(guess)
                && !sizes.contains(&(secret_count as u32))
                && choices.is_first_of_class(guess)
            {
                best.push(weighed);
                // Sorting only when the list has doubled keeps the sorts rare.
                if best.len() / 2 >= top {
                    best.sort_unstable();
                    best.truncate(top);
                    to_beat = best.last().copied();
                }
            }
            ControlFlow::Continue(u32::MAX)
        });
        best
    }

    fn suggestion(&self, guess: Id, secrets: &[Id]) -> Suggestion {
        let mut sizes = self.space.sizes(secrets, guess);
        let possible = secrets.contains(&guess);
        if possible {
            // Advice counts the win as a part.
            sizes.push(1);
        }
        let chance = |size: u32| f64::from(size) / secrets.len() as f64;
        let expected_size = sizes.iter().map(|&size| f64::from(size) * chance(size)).sum();
        let entropy = sizes.iter().map(|&size| -chance(size) * chance(size).log2()).sum();
        Suggestion {
            code: self.space.codes.code(guess),
            possible,
            parts: sizes.len(),
            largest: sizes.iter().copied().max().unwrap_or(0),
            expected_size: to_three_decimals(expected_size),
            entropy: to_three_decimals(entropy),
            prospect: None,
            tried: false,
        }
    }
}

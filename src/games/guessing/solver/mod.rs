//! The solver for all four guessing games: one-step rules, and a search for the best strategy.
//!
//! A [`Solver`] is made for one set of rules and one [`Method`]. It gives the next guess after some
//! rows, [`Advice`] on the best few guesses, a whole [`Solution`] that covers every secret, or the
//! best [`Opening`]s. A [`Review`] grades a game by what an [`Appraiser`] says of its positions.
//!
//! It sees the game as a [`Space`], in which every code has a number. A [`GuessingPosition`] holds
//! the secrets that are still possible. A guess splits them into *parts*, one for each score that
//! they can give it, and each part is a new position.
//!
//! There are two ways to choose a guess in a position. [`OneStep`] looks only at the sizes of each
//! guess's parts. A [`Search`] goes on into the parts, to find the lowest total of guesses. Both
//! leave the scoring and the counting to the [`kernel`], where nearly all the time goes.
//!
//! No answer depends on the number of threads or on the instruction set.

mod advice;
mod appraisal;
mod cache;
mod ceilings;
mod codebook;
mod hard_mode;
pub mod journal;
mod kernel;
mod one_step;
mod openings;
mod overlaps;
mod review;
mod search;
mod shortlist;
mod solution;
mod space;
mod survey;
mod symmetry;
mod threads;
mod twins;

use std::sync::Arc;

pub use advice::{Advice, Question};
pub use appraisal::{Appraiser, Care};
pub use kernel::Instructions;
pub use one_step::Rule;
pub use openings::{Finding, Notebook, Objective, Opening, Quest};
pub use review::{Graded, Review};
pub use solution::{Decision, Solution};
pub use threads::start_threads;

use super::rules::Code;
use super::{Codes, Row, Rules};
use crate::base::{Observer, Unwatched};
use crate::games::BadSetting;
use codebook::Id;
use one_step::OneStep;
use search::{Search, SearchMemory};
use space::{GuessingPosition, Space};

pub const DEFAULT_WIDTH: usize = 3;
/// More guesses than any search could need.
const NO_LIMIT: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    FirstConsistent,
    OneStep(Rule),
    Lookahead { width: usize },
    Optimal,
}

impl Method {
    pub const NAMED: [(&str, Self); 7] = [
        ("minimax", Self::OneStep(Rule::Minimax)),
        ("expected-size", Self::OneStep(Rule::ExpectedSize)),
        ("most-parts", Self::OneStep(Rule::MostParts)),
        ("entropy", Self::OneStep(Rule::Entropy)),
        ("lookahead", Self::Lookahead { width: DEFAULT_WIDTH }),
        ("optimal", Self::Optimal),
        ("first-consistent", Self::FirstConsistent),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let (_, method) =
            Self::NAMED.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(method)
    }

    pub fn is_search(self) -> bool {
        matches!(self, Self::Lookahead { .. } | Self::Optimal)
    }

    /// A one-step rule takes time that grows with the square of the number of codes. The time of a
    /// search grows far faster.
    fn most_codes(self) -> (&'static str, u64) {
        match self {
            Self::FirstConsistent | Self::OneStep(_) => ("the solver", 1 << 20),
            Self::Lookahead { .. } => ("`lookahead`", 1 << 18),
            Self::Optimal => ("`optimal`", 1 << 15),
        }
    }

    fn check_size(self, rules: &Rules) -> Result<(), BadSetting> {
        let (who, most) = self.most_codes();
        let (count, fix) = match &rules.codes {
            Codes::Pegs(board) => (board.code_count(), "use fewer pegs or colours"),
            Codes::Words(lists) => (lists.allowed().len() as u64, "use fewer words"),
        };
        if count > most {
            return Err(BadSetting::new(
                "strategy",
                format!("{who} takes at most {most} codes, and this game has {count}; {fix}"),
            ));
        }
        Ok(())
    }
}

/// How to do the work. None of it changes an answer.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Whether to use the threads of the current pool.
    pub shares: bool,
    pub instructions: Instructions,
    /// Whether one guess or position may stand for those like it. `lookahead` needs that, to keep
    /// its answers.
    pub uses_symmetry: bool,
}

impl Effort {
    pub fn on_one_thread() -> Self {
        Self { shares: false, instructions: Instructions::best(), uses_symmetry: true }
    }
}

pub struct Solver {
    pub rules: Arc<Rules>,
    pub method: Method,
    shares: bool,
    space: Space,
    /// It ranks the guesses for advice. A search falls back on it once no strategy can win in time.
    one_step: OneStep,
    /// Only a search has one.
    memory: Option<SearchMemory>,
}

impl Solver {
    /// For advice after these rows. They may leave a large board small enough for a search.
    pub fn after_rows(
        rules: &Arc<Rules>,
        rows: &[Row],
        method: Method,
        effort: Effort,
    ) -> Result<Self, BadSetting> {
        let solver = Self::for_small_positions(rules, method, effort)?;
        let (who, most) = method.most_codes();
        let count = solver.remaining(rows) as u64;
        if count > most {
            let problem = format!(
                "{who} takes at most {most} remaining codes, and there are {count}; use `entropy` for now"
            );
            return Err(BadSetting::new("strategy", problem));
        }
        Ok(solver)
    }

    pub fn new(rules: &Arc<Rules>, method: Method, effort: Effort) -> Result<Self, BadSetting> {
        method.check_size(rules)?;
        Self::prepare(rules, method, effort, method == Method::Optimal)
    }

    /// It takes any board that a one-step rule does, though a search could never solve all of it.
    fn for_small_positions(
        rules: &Arc<Rules>,
        method: Method,
        effort: Effort,
    ) -> Result<Self, BadSetting> {
        Self::prepare(rules, method, effort, false)
    }

    fn prepare(
        rules: &Arc<Rules>,
        method: Method,
        effort: Effort,
        is_for_long_search: bool,
    ) -> Result<Self, BadSetting> {
        Method::FirstConsistent.check_size(rules)?;
        let mut space = Space::new(rules, effort.instructions)?;
        if !effort.uses_symmetry {
            space.forget_symmetry();
        }
        if method.is_search() && matches!(rules.codes, Codes::Pegs(_)) {
            space.table.sum_rows(is_for_long_search, effort.shares);
        }
        let rule = match method {
            Method::OneStep(rule) => rule,
            Method::FirstConsistent | Method::Lookahead { .. } | Method::Optimal => Rule::MostParts,
        };
        let memory = match method {
            Method::FirstConsistent | Method::OneStep(_) => None,
            Method::Lookahead { width } => Some(SearchMemory::new(&space, Some(width))),
            Method::Optimal => Some(SearchMemory::new(&space, None)),
        };
        let one_step = OneStep::new(rule, &space);
        Ok(Self {
            rules: Arc::clone(rules),
            method,
            shares: effort.shares,
            space,
            one_step,
            memory,
        })
    }

    /// A search for strategies that end within so many guesses, if the method is one.
    fn search<'a>(&'a self, max_guesses: usize, progress: &'a dyn Observer) -> Option<Search<'a>> {
        Some(Search {
            space: &self.space,
            memory: self.memory.as_ref()?,
            max_guesses: max_guesses as u32,
            shares: self.shares,
            progress,
            witness: None,
        })
    }

    /// `None` if a search finds no way to solve every secret within `max_guesses`.
    fn choose(
        &self,
        position: &GuessingPosition,
        max_guesses: usize,
        progress: &dyn Observer,
    ) -> Option<Id> {
        if let Some(search) = self.search(max_guesses, progress) {
            return search.choose(position);
        }
        if self.method == Method::FirstConsistent {
            return position.secrets.first().copied();
        }
        Some(self.one_step.choose(&self.space, position, self.shares))
    }

    /// The guess to make after `rows`, unless no code fits them.
    pub fn guess(&self, rows: &[Row]) -> Option<Code> {
        let start = self.space.after_rows(&self.rules, rows);
        let position = start.position();
        if position.secrets.is_empty() {
            return None;
        }
        let guess = match self.choose(&position, self.rules.max_guesses, &Unwatched) {
            Some(guess) => guess,
            None => self.one_step.choose(&self.space, &position, self.shares),
        };
        Some(self.space.codes.code(guess))
    }
}

#[cfg(test)]
mod tests;

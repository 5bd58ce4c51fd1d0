//! What a position is worth: the total of the guesses that best play needs from it, with no limit.
//!
//! A position that is too large for a complete search gets an estimate. That depends only on the
//! position and the [`Care`], and never on a clock or on what has been appraised before.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::advice::Eligible;
use super::cache::PositionHash;
use super::codebook::Id;
use super::search::Search;
use super::space::OwnedPosition;
use super::survey::{NEVER_ENOUGH, Survey};
use super::{Effort, Method, NO_LIMIT, Solver};
use crate::base::{Unwatched, lock};
use crate::games::BadSetting;
use crate::games::guessing::rules::Code;
use crate::games::guessing::{Codes, Row, Rules, Scoring};

/// A complete search is quick while a position's secrets times the game's codes are at most this.
const MOST_PAIRS_IN_A_SEARCH: usize = 4_000_000;
/// So few secrets are quick to search however they split.
const FEW_SECRETS: usize = 12;
/// Up to this many answers times codes, a large position is estimated by playing it out.
const MOST_PAIRS_PLAYED_OUT: usize = 40_000_000;
/// How many guesses are played out in Wordle. The other games have few scores, so that large
/// positions lie within each other, and there only one is.
const TRIES: usize = 3;
/// Best play divides the secrets by about the number of scores to this power, with each guess.
const SPLITTING_POWER: f64 = 0.8;
/// In Wordle it does no better than this, since most scores are rare.
const MOST_SPLITTING: f64 = 22.0;
/// Past this many entries, a table of known worths starts again.
const MAX_REMEMBERED: usize = 200_000;

#[derive(Clone, Copy)]
pub struct Worth {
    pub total: f64,
    /// Whether it came from a complete search.
    pub is_exact: bool,
}

/// How closely positions are appraised.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Care {
    Full,
    /// All but the smallest are played out by a one-step rule. That is a real strategy, so nobody
    /// gains by it, and in a word game it is close to the best.
    Rough,
}

/// A position's hash with its symmetry, and a guess if the worth is that guess's.
type Key = (PositionHash, u64, Option<Code>, Care);

pub struct Appraiser {
    pub(super) solver: Solver,
    known: Mutex<HashMap<Key, Worth>>,
}

impl Appraiser {
    pub fn new(rules: &Arc<Rules>, effort: Effort) -> Result<Self, BadSetting> {
        let solver = Solver::for_small_positions(rules, Method::Optimal, effort)?;
        Ok(Self { solver, known: Mutex::default() })
    }

    /// Whether even the largest positions are played out, and not judged by their size alone.
    pub fn plays_out(rules: &Rules) -> bool {
        let codes = match &rules.codes {
            Codes::Pegs(board) => board.code_count(),
            Codes::Words(lists) => lists.allowed().len() as u64,
        };
        codes.saturating_mul(rules.secret_count()) <= MOST_PAIRS_PLAYED_OUT as u64
    }

    fn search(&self) -> Search<'_> {
        self.solver.search(NO_LIMIT, &Unwatched).expect("its method is a search")
    }

    /// The position must have a secret.
    pub(super) fn worth(&self, position: &OwnedPosition, care: Care) -> Worth {
        let search = || {
            let total = self.search().least_cost(&position.position()).into();
            Worth { total, is_exact: true }
        };
        if position.secrets().len() <= FEW_SECRETS {
            return search();
        }
        self.remembered(position, None, care, || {
            if care == Care::Full && self.is_searchable(position) {
                return search();
            }
            let total = if Self::plays_out(&self.solver.rules) {
                self.best_of_a_few(position, care).1
            } else {
                self.by_size(position.secrets().len() as f64)
            };
            Worth { total, is_exact: false }
        })
    }

    /// The worth of the position if this guess is made first. It need not be in the list.
    pub(super) fn worth_of_guess(
        &self,
        position: &OwnedPosition,
        guess: &Code,
        care: Care,
    ) -> Worth {
        self.remembered(position, Some(*guess), care, || {
            let parts = self.parts(position, guess);
            let worths: Vec<Worth> = if self.solver.shares {
                parts.par_iter().with_max_len(1).map(|part| self.worth(part, care)).collect()
            } else {
                parts.iter().map(|part| self.worth(part, care)).collect()
            };
            Worth {
                total: position.secrets().len() as f64
                    + worths.iter().map(|worth| worth.total).sum::<f64>(),
                is_exact: worths.iter().all(|worth| worth.is_exact),
            }
        })
    }

    /// The best that is not offensive, if there is one.
    pub(super) fn best_guess(&self, position: &OwnedPosition, care: Care) -> Option<Code> {
        let solver = &self.solver;
        let is_exact = self.worth(position, care).is_exact;
        let guess = if is_exact {
            self.search().choose(&position.position())
        } else if Self::plays_out(&solver.rules) {
            self.best_of_a_few(position, care).0
        } else {
            None
        };
        let position = position.position();
        let mut guess = guess
            .unwrap_or_else(|| solver.one_step.choose(&solver.space, &position, solver.shares));
        if solver.is_offensive(guess) {
            let eligible = Eligible { solver, only: None };
            let next_best = if is_exact {
                solver.best_guesses(&position, 1, &eligible, NO_LIMIT, &Unwatched)
            } else {
                solver.lightest_guesses(&position, 1, &eligible)
            };
            guess = *next_best.first()?;
        }
        Some(solver.space.codes.code(guess))
    }

    pub(super) fn after(&self, position: &OwnedPosition, row: &Row) -> OwnedPosition {
        let space = &self.solver.space;
        let fits = |secret: &Id| row.fits(&space.codes.code(*secret));
        space.after_row(position, row, position.secrets().iter().copied().filter(fits).collect())
    }

    /// The positions that a guess can lead to, short of the win.
    fn parts(&self, position: &OwnedPosition, guess: &Code) -> Vec<OwnedPosition> {
        let Solver { space, rules, .. } = &self.solver;
        // They are kept in order, so that their worths are always added up in the same way.
        let mut parts = BTreeMap::new();
        for &secret in position.secrets() {
            let row = rules.scoring.row(&space.codes.code(secret), guess);
            if !row.solved {
                parts.entry(row.score).or_insert((row, Vec::new())).1.push(secret);
            }
        }
        parts.into_values().map(|(row, secrets)| space.after_row(position, &row, secrets)).collect()
    }

    /// A search also grows with the guesses that it must look ahead. Symmetry buys short rows of pegs
    /// one more.
    fn is_searchable(&self, position: &OwnedPosition) -> bool {
        let Solver { space, rules, .. } = &self.solver;
        let count = position.secrets().len();
        if count * space.codes.count() > MOST_PAIRS_IN_A_SEARCH {
            return false;
        }
        if rules.scoring == Scoring::Pegs && !space.table.has_many_scores() {
            return count <= (space.table.most_parts() as usize).pow(3);
        }
        let survey = Survey::new(space, &position.position(), NO_LIMIT as u32, NEVER_ENOUGH);
        count <= (survey.part_costs.most_parts() as usize).pow(2) * 2 / 3
    }

    fn best_of_a_few(&self, position: &OwnedPosition, care: Care) -> (Option<Id>, f64) {
        let Solver { space, rules, one_step, shares, .. } = &self.solver;
        let tries = if rules.scoring == Scoring::Marks { TRIES } else { 1 };
        let guesses = match care {
            Care::Full => self.search().promising(&position.position(), tries),
            Care::Rough => vec![one_step.choose(space, &position.position(), *shares)],
        };
        let mut best = (None, f64::INFINITY);
        for guess in guesses {
            let total = self.worth_of_guess(position, &space.codes.code(guess), care).total;
            if total < best.1 {
                best = (Some(guess), total);
            }
        }
        best
    }

    fn by_size(&self, count: f64) -> f64 {
        let scores = f64::from(self.solver.space.table.most_parts());
        count * (1.0 + count.log(scores.powf(SPLITTING_POWER).clamp(2.0, MOST_SPLITTING)))
    }

    fn remembered(
        &self,
        owned: &OwnedPosition,
        guess: Option<Code>,
        care: Care,
        work: impl FnOnce() -> Worth,
    ) -> Worth {
        let position = owned.position();
        let key = (self.search().hash(&position), position.symmetry.fingerprint(), guess, care);
        if let Some(&worth) = lock(&self.known).get(&key) {
            return worth;
        }
        let worth = work();
        let mut known = lock(&self.known);
        if known.len() >= MAX_REMEMBERED {
            known.clear();
        }
        known.insert(key, worth);
        worth
    }
}

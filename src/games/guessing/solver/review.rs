//! Grades a game: what each guess lost against best play, and how lucky its score was.
//!
//! The guesses taken are what best play needs at the start, plus all that was lost, less all the luck.

use serde::Serialize;

use super::appraisal::Worth;
use super::space::OwnedPosition;
use super::{Appraiser, Care};
use crate::games::guessing::Row;
use crate::games::guessing::rules::Code;

/// One guess. Each figure is a mean number of guesses, this one included.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Graded {
    pub code: Code,
    /// How many secrets were possible before the guess, and after it.
    pub remaining: usize,
    pub left: usize,
    /// It is worked out only on demand.
    pub best: Option<Code>,
    pub best_expected: f64,
    pub expected: f64,
    pub lost: f64,
    pub luck: f64,
    /// Whether both `best_expected` and `expected` came from complete searches.
    pub exact: bool,
    /// The earlier rows, from 1, which show that the guess cannot be the secret.
    pub contradicts: Vec<usize>,
}

/// Goes through a game, row by row.
#[derive(Clone)]
pub struct Review<'a> {
    appraiser: &'a Appraiser,
    care: Care,
    position: OwnedPosition,
    rows: Vec<Row>,
}

impl<'a> Review<'a> {
    pub fn new(appraiser: &'a Appraiser) -> Self {
        Self::with_care(appraiser, Care::Full)
    }

    pub fn with_care(appraiser: &'a Appraiser, care: Care) -> Self {
        let solver = &appraiser.solver;
        let position = solver.space.after_rows(&solver.rules, &[]);
        Self { appraiser, care, position, rows: Vec::new() }
    }

    /// The mean number of guesses that best play needs from here.
    pub fn guesses_needed(&self) -> f64 {
        if self.is_solved() { 0.0 } else { self.mean(self.worth().total) }
    }

    fn worth(&self) -> Worth {
        self.appraiser.worth(&self.position, self.care_here())
    }

    /// All reviews share the first position, and must agree on its worth.
    fn care_here(&self) -> Care {
        if self.rows.is_empty() { Care::Full } else { self.care }
    }

    pub fn remaining(&self) -> usize {
        self.position.secrets().len()
    }

    /// The mean number of guesses from here, if this one is made first.
    pub fn expected(&self, guess: &Code) -> f64 {
        self.mean(self.appraiser.worth_of_guess(&self.position, guess, self.care).total)
    }

    pub fn secrets(&self) -> Vec<Code> {
        self.position
            .secrets()
            .iter()
            .map(|&id| self.appraiser.solver.space.codes.code(id))
            .collect()
    }

    pub fn is_solved(&self) -> bool {
        self.rows.last().is_some_and(|row| row.solved)
    }

    /// `None` if only offensive words would do.
    pub fn best_guess(&self) -> Option<Code> {
        self.appraiser.best_guess(&self.position, self.care_here())
    }

    /// As [`Self::grade`], with the best guess. The guess that was made counts as that if it is as good.
    pub fn grade_with_best(&mut self, row: &Row) -> Option<Graded> {
        let best = self.best_guess();
        let graded = self.grade(row)?;
        let is_as_good = graded.exact
            && graded.lost == 0.0
            && !self.appraiser.solver.rules.is_offensive(&row.guess);
        Some(Graded { best: if is_as_good { Some(row.guess) } else { best }, ..graded })
    }

    /// Goes on to the position after the row. `None` if the game is over, or no answer fits the row.
    pub fn grade(&mut self, row: &Row) -> Option<Graded> {
        let next = self.appraiser.after(&self.position, row);
        if self.is_solved() || next.secrets().is_empty() {
            return None;
        }
        let best = self.worth();
        let made = self.appraiser.worth_of_guess(&self.position, &row.guess, self.care);
        let ignored = (1..).zip(&self.rows).filter(|(_, earlier)| !earlier.fits(&row.guess));
        let mut graded = Graded {
            code: row.guess,
            remaining: self.remaining(),
            left: next.secrets().len(),
            best: None,
            best_expected: self.mean(best.total),
            expected: self.mean(made.total),
            lost: self.mean(made.total - best.total),
            luck: 0.0,
            exact: best.is_exact && made.is_exact,
            contradicts: ignored.map(|(number, _)| number).collect(),
        };
        self.position = next;
        self.rows.push(*row);
        graded.luck = graded.expected - 1.0 - self.guesses_needed();
        Some(graded)
    }

    fn mean(&self, total: f64) -> f64 {
        total / self.remaining() as f64
    }
}

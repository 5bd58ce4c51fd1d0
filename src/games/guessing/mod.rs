//! Mastermind, Bulls and Cows, Jotto and Wordle: one game with three ways of scoring.
//!
//! The breaker guesses and each guess is scored. Either the game holds the secret and scores by
//! itself, or a second seat, the maker, gives the scores and the game only checks that some code
//! fits them all.
//!
//! A [`Kind`] and its [`Settings`] make the [`Rules`], which say what a [`Code`] may be and how
//! it is scored. A [`Guessing`] is one game: the secret, and a [`Row`] for each guess so far. The
//! [`solver`] finds good guesses, and [`friendly`] is a game with a person in one of the seats.

mod audit;
mod definition;
pub mod display;
pub mod friendly;
mod makers_game;
mod rules;
mod samples;
pub mod solver;
mod strategies;
mod wire;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use definition::{BullsAndCows, Jotto, Mastermind, Wordle};
pub use rules::code::MAX_LENGTH;
pub use rules::{
    Code, Codes, Illegal, Kind, Row, Rules, Score, Scoring, Settings, obeys_hard_mode,
};
pub use strategies::tree::Tree;

use crate::base::Key;
use crate::referee::{Ejection, Game, Points, Seat, Status};

pub const BREAKER: Seat = 0;
pub const MAKER: Seat = 1;
const TYPICAL_GUESSES: usize = 10;

#[derive(Clone, PartialEq)]
pub struct Guessing {
    rules: Arc<Rules>,
    /// `None` when a maker keeps the secret.
    secret: Option<Code>,
    rows: Vec<Row>,
    /// A guess that waits for the maker's score.
    unscored: Option<Code>,
    stopped: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Action {
    Guess(String),
    Score { score: Score, solved: Option<bool> },
}

#[derive(Debug, PartialEq)]
pub struct View<'a> {
    pub rows: &'a [Row],
    pub unscored: Option<Code>,
    /// Shown once the game is over. A maker's secret is known only if it was solved.
    pub secret: Option<Code>,
}

impl Guessing {
    pub fn with_secret(rules: &Arc<Rules>, secret: Code) -> Self {
        Self { secret: Some(secret), ..Self::with_maker(rules) }
    }

    /// The board must pass [`Rules::check_searchable`], since each score is checked by a search.
    pub fn with_maker(rules: &Arc<Rules>) -> Self {
        let rows = Vec::with_capacity(TYPICAL_GUESSES);
        Self { rules: Arc::clone(rules), secret: None, rows, unscored: None, stopped: false }
    }

    fn solution(&self) -> Option<Code> {
        self.rows.last().filter(|row| row.solved).map(|row| row.guess)
    }

    fn is_over(&self) -> bool {
        self.stopped || self.solution().is_some() || self.rows.len() >= self.rules.max_guesses
    }

    fn guess(&mut self, text: &str) -> Result<(), Illegal> {
        let guess = self.rules.parse(text)?;
        // Each accepted guess repeated all earlier hints, so the last row holds them all.
        if self.rules.hard
            && let Some(last) = self.rows.last()
        {
            obeys_hard_mode(&guess, last)?;
        }
        match &self.secret {
            Some(secret) => self.rows.push(self.rules.scoring.row(secret, &guess)),
            None => self.unscored = Some(guess),
        }
        Ok(())
    }

    fn take_score(
        &mut self,
        guess: Code,
        score: Score,
        solved: Option<bool>,
    ) -> Result<(), Illegal> {
        let row = self.rules.claimed_row(guess, score, solved)?;
        if let Some(clashing) = self.rules.clash(&self.rows, &row) {
            let clashing = clashing.into_iter().map(|index| (index + 1, self.rows[index]));
            return Err(Illegal::ImpossibleScore { row: row.into(), clashing: clashing.collect() });
        }
        self.rows.push(row);
        self.unscored = None;
        Ok(())
    }
}

impl Game for Guessing {
    type Rules = Rules;
    type Action = Action;
    type View<'a> = View<'a>;
    type Illegal = Illegal;

    fn start(rules: &Arc<Rules>, _seats: usize, deal: Key) -> Self {
        Self::with_secret(rules, rules.drawn_secret(deal))
    }

    fn status(&self) -> Status {
        if self.is_over() {
            Status::Over
        } else if self.unscored.is_some() {
            Status::Turn(MAKER)
        } else {
            Status::Turn(BREAKER)
        }
    }

    fn view(&self, _seat: Seat) -> View<'_> {
        let secret = if self.is_over() { self.secret.or(self.solution()) } else { None };
        View { rows: &self.rows, unscored: self.unscored, secret }
    }

    fn play(&mut self, action: &Action) -> Result<(), Illegal> {
        match (action, self.unscored) {
            _ if self.is_over() => Err(Illegal::OutOfTurn),
            (Action::Guess(text), None) => self.guess(text),
            (&Action::Score { score, solved }, Some(guess)) => {
                self.take_score(guess, score, solved)
            }
            _ => Err(Illegal::OutOfTurn),
        }
    }

    fn eject(&mut self, _: Ejection) {
        self.stopped = true;
    }

    /// The guesses that the breaker is charged. An unsolved game costs one more than are allowed.
    /// A maker earns those guesses, unless it was ejected when it owed a score.
    fn score(&self, seat: Seat) -> Points {
        if seat == MAKER && self.unscored.is_some() {
            return Points::from(0);
        }
        let is_solved = self.solution().is_some();
        let guesses = if is_solved { self.rows.len() } else { self.rules.max_guesses + 1 };
        Points::from(guesses as i32)
    }
}

#[cfg(test)]
mod tests;

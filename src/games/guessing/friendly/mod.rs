//! A friendly guessing game between a person and the computer.
//!
//! The terminal and the browser both drive a [`Friendly`]. They draw its rows, ask for its [`Stage`]
//! to know what the person may do, and pass on what the person typed. At the end, there is an
//! [`Ending`], and a review of each guess.
//!
//! Every move goes through a table at which the person has the open seat, so no rule is repeated
//! here. To undo a move or mend a score, the game is played again from its start.

mod analysis;
mod computer;
mod errors;

use std::sync::Arc;

pub use errors::{BadStep, CannotBegin};

use super::rules::Code;
use super::solver::Advice;
use super::{Action, BREAKER, Guessing, Kind, MAKER, Row, Rules, Settings};
use crate::protocol::Role;
use crate::referee::{
    Answer, BuiltIn, Game, Player, Referee, Rulebook, Ruling, Seat, Status, Table,
};
use computer::{Computer, deal_secret};

pub struct Friendly {
    pub rules: Arc<Rules>,
    /// The person's role. The computer has the other one.
    pub role: Role,
    /// The game before its first move.
    start: Guessing,
    game: Guessing,
    /// The maker's last row, if it cannot be true. The game has not accepted it.
    disputed: Option<Row>,
    /// The indices of rows that no code fits together.
    clash: Vec<usize>,
    /// The maker's secret, if it has been told and there is nothing left to play for.
    told: Option<Code>,
    /// The rows as they were before the maker told its secret, until it gives another score.
    before_telling: Option<Vec<Row>>,
    /// How many guesses a breaker has undone.
    pub taken_back: usize,
    has_given_up: bool,
}

#[derive(Debug, PartialEq)]
pub enum Stage<'a> {
    Guess,
    /// The computer's guess waits for its score.
    Score(Code),
    /// No code fits these rows together. They count from 0.
    Clash(&'a [usize]),
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Solved(Code),
    /// The computer does not know a maker's secret until it is told.
    OutOfGuesses(Option<Code>),
    GaveUp(Option<Code>),
    Unlisted(Code),
    /// Only offensive words fit the maker's scores.
    Declined,
}

/// A score that the maker's own secret shows to be wrong.
#[derive(Debug, PartialEq)]
pub struct Correction {
    pub index: usize,
    pub given: Row,
    pub right: Row,
    /// How many guesses had been made after it.
    pub given_back: usize,
}

/// Sets the number of colours as a person means it: Bulls and Cows keeps its digits from 0.
pub fn choose_colours(settings: &mut Settings, game: Kind, count: usize) {
    const DIGITS: &str = "0123456789";
    if game == Kind::BullsAndCows && (2..=DIGITS.len()).contains(&count) {
        settings.alphabet = Some(DIGITS[..count].to_owned());
        settings.colors = None;
    } else {
        settings.alphabet = None;
        settings.colors = Some(count);
    }
}

impl Friendly {
    /// A breaker's secret is drawn at random, unless one is given.
    pub fn new(rules: &Arc<Rules>, role: Role, secret: Option<Code>) -> Result<Self, CannotBegin> {
        let start = match (role, secret) {
            (Role::Maker, _) => {
                // The computer will do the guessing, so the board must not be too large for it.
                Computer::new(rules)?;
                Guessing::with_maker(rules)
            }
            (Role::Breaker, Some(secret)) => Guessing::with_secret(rules, secret),
            (Role::Breaker, None) => {
                Guessing::with_secret(rules, deal_secret(rules).map_err(CannotBegin::NoSecret)?)
            }
        };
        let mut friendly = Self {
            rules: Arc::clone(rules),
            role,
            game: start.clone(),
            start,
            disputed: None,
            clash: Vec::new(),
            told: None,
            before_telling: None,
            taken_back: 0,
            has_given_up: false,
        };
        friendly.replay(&[]);
        Ok(friendly)
    }

    /// All the rows that have a score, disputed or not.
    pub fn rows(&self) -> Vec<Row> {
        [self.game.view(BREAKER).rows, self.disputed.as_slice()].concat()
    }

    pub fn stage(&self) -> Stage<'_> {
        let view = self.game.view(BREAKER);
        if let Some(word) = self.told
            && self.rules.parse(&word.text()).is_err()
        {
            return Stage::Over(Ending::Unlisted(word));
        }
        if self.game.status() == Status::Over {
            return Stage::Over(match view.rows.last() {
                Some(last) if last.solved => Ending::Solved(last.guess),
                _ if self.has_given_up => Ending::GaveUp(view.secret),
                _ if view.rows.len() < self.rules.max_guesses => Ending::Declined,
                _ => Ending::OutOfGuesses(view.secret.or(self.told)),
            });
        }
        if !self.clash.is_empty() {
            return Stage::Clash(&self.clash);
        }
        view.unscored.map_or(Stage::Guess, Stage::Score)
    }

    /// The row that a score is for, unless the person names another.
    pub fn current_row(&self) -> usize {
        match self.stage() {
            Stage::Clash(rows) => rows.last().copied().unwrap_or(0),
            _ => self.rows().len(),
        }
    }

    /// Whether a guess in this row cannot be the secret, given the rows above it.
    pub fn only_probes(&self, index: usize, guess: &Code) -> bool {
        let rows = self.rows();
        !Row::all_fit(&rows[..index.min(rows.len())], guess)
    }

    /// The latest row in which a maker has said that all the letters are in common, and yet not that
    /// the word is found. That may be an anagram, or a slip.
    pub fn unclaimed_win(&self) -> Option<(usize, Code)> {
        let is_perfect = |row: &Row| row.score == self.rules.scoring.score(&row.guess, &row.guess);
        let rows = self.rows();
        let index = rows.iter().rposition(|row| is_perfect(row) && !row.solved)?;
        (self.role == Role::Maker).then_some((index, rows[index].guess))
    }

    pub fn guess(&mut self, text: &str) -> Result<(), BadStep> {
        if self.stage() != Stage::Guess {
            return Err(BadStep::OutOfTurn);
        }
        let text = without_separators(text);
        self.rules.parse_any_word(&text).map_err(BadStep::IllegalCode)?;
        let guess = Action::Guess(text);
        match self.submit(BREAKER, Answer::Play { action: guess, note: None }) {
            Ruling::Retry(refusal) => Err(BadStep::RefusedGuess(refusal.message)),
            Ruling::Accepted | Ruling::Ejected(_) => Ok(()),
        }
    }

    /// Scores the current row, or mends an earlier one. The guesses after a mended row rested on its
    /// old score, so the computer gets them back. Returns their number.
    pub fn score(&mut self, index: usize, text: &str) -> Result<usize, BadStep> {
        let rows = self.rows();
        let guess = match (rows.get(index), self.stage()) {
            (Some(row), _) if self.role == Role::Maker => row.guess,
            (None, Stage::Score(guess)) if index == rows.len() => guess,
            _ => return Err(BadStep::NoSuchRow { scored: rows.len() }),
        };
        let row = self.rules.typed_row(guess, text)?;
        Ok(if rows.get(index) == Some(&row) { 0 } else { self.go_on_from(index, row) })
    }

    /// Returns how many rows there were after it.
    fn go_on_from(&mut self, index: usize, row: Row) -> usize {
        let mut rows = self.rows();
        let later_rows = rows.drain(index..).skip(1).count();
        rows.push(row);
        self.before_telling = None;
        self.replay(&rows);
        later_rows
    }

    /// Whether the computer is stuck, so that only the maker's secret can show a wrong score.
    pub fn asks_for_secret(&self) -> bool {
        let is_stuck = matches!(
            self.stage(),
            Stage::Clash(_) | Stage::Over(Ending::OutOfGuesses(None) | Ending::Declined)
        );
        is_stuck && self.told.is_none()
    }

    /// The maker tells its secret, and the first wrong score is put right. The computer goes on
    /// from the scores alone.
    pub fn reveal(&mut self, text: &str) -> Result<Option<Correction>, BadStep> {
        if !self.asks_for_secret() {
            return Err(BadStep::NotStuck);
        }
        let text = without_separators(text);
        let secret = self.rules.parse_any_word(&text).map_err(BadStep::IllegalCode)?;
        let rows = self.rows();
        let slip = rows.iter().copied().enumerate().find(|(_, row)| !row.fits(&secret));
        // Such a word is more likely mistyped than the score is.
        if let Some((index, _)) = slip
            && self.rules.parse(&text).is_err()
        {
            return Err(BadStep::UnlikelyWord {
                word: secret.capitals().collect(),
                row: index + 1,
            });
        }
        let correction = slip.map(|(index, given)| {
            let right = self.rules.scoring.row(&secret, &given.guess);
            Correction { index, given, right, given_back: self.go_on_from(index, right) }
        });
        if correction.is_none() {
            self.told = Some(secret);
        }
        self.before_telling = Some(rows);
        Ok(correction)
    }

    /// A breaker who has seen the secret cannot go back.
    pub fn may_undo(&self) -> bool {
        match (self.role, self.stage()) {
            (Role::Maker, Stage::Over(Ending::GaveUp(_))) => true,
            (Role::Maker, _) | (Role::Breaker, Stage::Guess) => !self.rows().is_empty(),
            (Role::Breaker, _) => false,
        }
    }

    /// Takes back the last guess or score, or a maker's giving up or telling of its secret.
    pub fn undo(&mut self) -> Result<(), BadStep> {
        if !self.may_undo() {
            return Err(BadStep::NothingToUndo);
        }
        let mut rows = self.rows();
        if !matches!(self.stage(), Stage::Over(Ending::GaveUp(_))) {
            rows = self.before_telling.take().unwrap_or_else(|| rows[..rows.len() - 1].to_vec());
            self.taken_back += usize::from(self.role == Role::Breaker);
        }
        self.replay(&rows);
        Ok(())
    }

    pub fn give_up(&mut self) {
        if let Status::Turn(seat) = self.game.status() {
            self.submit(seat, Answer::GiveUp { note: None });
            self.has_given_up = true;
        }
    }

    pub fn hint(&self) -> Result<Advice, BadStep> {
        let computer = Computer::new(&self.rules).map_err(BadStep::NoHints)?;
        Ok(computer.best_few(self.game.view(BREAKER).rows))
    }

    /// A table for `game`. The computer sits at it only as the breaker, since a game that holds its
    /// own secret needs no maker.
    fn table(&self, game: &Guessing) -> Table<'static, Guessing> {
        let mut players: Vec<Option<Box<dyn Player<Guessing>>>> = vec![None, None];
        if self.role == Role::Maker
            && let Ok(computer) = Computer::new(&self.rules)
        {
            players[BREAKER] = Some(Box::new(BuiltIn::new(Arc::new(computer))));
        }
        let rulebook =
            Rulebook { game: self.rules.game.name().into(), rules: Arc::clone(&self.rules) };
        // A person may try again after any number of refused moves.
        let retries = vec![u64::MAX; 2];
        Table::new(rulebook, Referee::new(game.clone(), retries), players, &|_seat| 0)
    }

    fn submit(&mut self, seat: Seat, answer: Answer<Action>) -> Ruling {
        let mut table = self.table(&self.game);
        let ruling = table.submit(seat, answer);
        self.game = table.referee().game().clone();
        ruling
    }

    /// Plays the game again with these rows, and lets the computer move.
    fn replay(&mut self, rows: &[Row]) {
        let mut table = self.table(&self.start);
        self.disputed = None;
        self.clash.clear();
        self.told = None;
        self.has_given_up = false;
        for (index, row) in rows.iter().enumerate() {
            try_move(&mut table, BREAKER, Action::Guess(row.guess.to_string()));
            let score = Action::Score { score: row.score, solved: Some(row.solved) };
            if self.role == Role::Maker && !try_move(&mut table, MAKER, score) {
                self.disputed = Some(*row);
                self.clash = self.rules.clash(&rows[..index], row).unwrap_or_default();
                self.clash.push(index);
            }
        }
        table.run().expect("only subprocess players halt");
        self.game = table.referee().game().clone();
    }
}

/// A person may type a code as `6 6 5 5` or `6,6,5,5`.
fn without_separators(text: &str) -> String {
    text.replace(|symbol: char| symbol.is_whitespace() || symbol == ',', "")
}

/// Makes the move if it is that seat's turn, and says whether the referee accepted it.
fn try_move(table: &mut Table<Guessing>, seat: Seat, action: Action) -> bool {
    if table.referee().status() != Status::Turn(seat) {
        return false;
    }
    table.submit(seat, Answer::Play { action, note: None }) == Ruling::Accepted
}

#[cfg(test)]
mod tests;

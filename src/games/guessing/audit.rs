//! What must hold in every position of a guessing game.

use super::Guessing;
use super::rules::{Code, Row, Score, obeys_hard_mode};
use crate::base::Key;
use crate::referee::audit::Audited;
use crate::referee::{Game, Seat};

impl Audited for Guessing {
    /// With a maker, each guess is followed by a move that scores it.
    fn move_limit(&self) -> usize {
        if self.secret.is_some() { self.rules.max_guesses } else { 2 * self.rules.max_guesses }
    }

    fn audit(&self) -> Result<(), String> {
        let Some((row, earlier)) = self.rows.split_last() else { return Ok(()) };
        let guess = row.guess;
        if self.rules.parse(&guess.to_string()).is_err() {
            return Err(format!("`{guess}` was accepted, but is not a code of this game"));
        }
        if self.rules.hard && earlier.iter().any(|row| obeys_hard_mode(&guess, row).is_err()) {
            return Err(format!("`{guess}` was accepted, but breaks hard mode"));
        }
        // A maker's scores must all be right for some code.
        let Some(secret) = self.secret.or_else(|| self.rules.first_fitting(&self.rows)) else {
            return Err("the maker's scores were accepted, but no code fits them".to_owned());
        };
        match self.rows.iter().find(|row| !is_scored_by_definition(row, &secret)) {
            Some(row) => {
                Err(format!("`{}` was scored {} against `{secret}`", row.guess, row.score))
            }
            None => Ok(()),
        }
    }

    fn redealt(&self, _seat: Seat, deal: Key) -> Self {
        let is_hidden = self.secret.is_some() && !self.is_over();
        let secret = if is_hidden { Self::start(&self.rules, 1, deal).secret } else { self.secret };
        Self { secret, ..self.clone() }
    }
}

/// A second opinion. It counts symbols, where the scorer pairs them off.
fn is_scored_by_definition(row: &Row, secret: &Code) -> bool {
    let guess = row.guess.symbols();
    let secret = secret.symbols();
    let in_place: Vec<bool> = guess.iter().zip(secret).map(|(one, other)| one == other).collect();
    let exact = in_place.iter().filter(|&&is_in_place| is_in_place).count() as u32;
    let mut shared = 0;
    for (place, &symbol) in guess.iter().enumerate() {
        if copies(symbol, &guess[..=place]) <= copies(symbol, secret) {
            shared += 1;
        }
    }
    let is_right = match row.score {
        Score::Pegs { black, white } => black == exact && black + white == shared,
        Score::Common { common } => common == shared,
        Score::Marks { marks } => {
            let coloured = marks.letters().filter(|&mark| mark != '-').count() as u32;
            marks.letters().map(|mark| mark == 'G').eq(in_place) && coloured == shared
        }
    };
    is_right && row.solved == (guess == secret)
}

fn copies(symbol: char, code: &[char]) -> usize {
    code.iter().filter(|&&other| other == symbol).count()
}

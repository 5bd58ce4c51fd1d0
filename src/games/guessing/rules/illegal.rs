//! The moves that a guessing game refuses, and what the player is told.

use super::code::Code;
use super::score::Row;
use crate::base::text::{counted, listed, quoted};
use crate::referee::{ErrorKind, Refusal};

#[derive(Debug, thiserror::Error)]
pub enum Illegal {
    #[error("{} has {}, but it must have exactly {expected}", quoted(text), counted(*found, unit))]
    WrongLength { text: String, unit: &'static str, found: usize, expected: usize },
    #[error("{} holds {symbol:?}, which is not a symbol here; use only {alphabet}", quoted(text))]
    BadSymbol { text: String, symbol: char, alphabet: String },
    #[error("`{code}` repeats {symbol}; these rules allow each symbol only once")]
    RepeatedSymbol { code: Code, symbol: char },
    #[error("{} is not in the word list; guess one of the allowed words", quoted(.0))]
    NotAWord(String),
    #[error("hard mode: letter {place} must be {letter}, which was green in `{earlier}`")]
    GreenMoved { earlier: Code, place: usize, letter: char },
    #[error("hard mode: the guess must use {letter}{}, as marked in `{earlier}`", times(*copies))]
    HintUnused { earlier: Code, letter: char, copies: usize },
    #[error(
        "no code scores {} {}; check the scores against your secret",
        claim(row),
        context(clashing)
    )]
    ImpossibleScore { row: Box<Row>, clashing: Vec<(usize, Row)> },
    #[error("this is not the kind of move that the game is waiting for")]
    OutOfTurn,
}

fn times(copies: usize) -> String {
    if copies > 1 { format!(" {copies} times") } else { String::new() }
}

/// A row as the maker scored it. "Not solved" is said only where the score looks like a win.
fn claim(row: &Row) -> String {
    let perfect = row.score.scoring().score(&row.guess, &row.guess);
    let solved = if row.solved {
        " (solved)"
    } else if row.score == perfect {
        " (not solved)"
    } else {
        ""
    };
    format!("{}{solved} for `{}`", row.score, row.guess)
}

/// Names the earlier rows that rule the score out, each with its number.
fn context(clashing: &[(usize, Row)]) -> String {
    if clashing.is_empty() {
        return "under these rules".to_owned();
    }
    let earlier = |(number, row): &(usize, Row)| format!("guess {number} ({})", claim(row));
    format!("and also fits {}", listed(clashing.iter().map(earlier), "and"))
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        let kind = match illegal {
            Illegal::WrongLength { .. } => ErrorKind::WrongLength,
            Illegal::BadSymbol { .. } => ErrorKind::BadSymbol,
            Illegal::RepeatedSymbol { .. } => ErrorKind::RepeatedSymbol,
            Illegal::NotAWord(_) => ErrorKind::NotAWord,
            Illegal::GreenMoved { .. } | Illegal::HintUnused { .. } => ErrorKind::HardMode,
            Illegal::ImpossibleScore { .. } => ErrorKind::ImpossibleScore,
            Illegal::OutOfTurn => ErrorKind::BadMessage,
        };
        Self::new(kind, illegal)
    }
}

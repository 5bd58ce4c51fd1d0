//! The library's own functions. They take and give plain values, so the inside is free to change.

use crate::code::{Code, MAX_LENGTH};
use crate::games::guessing::{Rules, Score};
use crate::games::{BadRules, RuleChoices};
use crate::words::normalised;

/// Why a call could not be answered. It prints the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Scores `guess` against `secret` as the named guessing game does, in any letter case.
///
/// Any symbols will do: the codes need not be in a word list or an alphabet.
///
/// ```
/// use pegboard::{Score, score};
///
/// assert_eq!(score("mastermind", "1344", "1432")?, Score::Pegs { black: 1, white: 2 });
/// assert_eq!(score("jotto", "pearl", "apple")?, Score::Common { common: 4 });
/// assert_eq!(score("wordle", "dread", "ADDED")?.to_string(), "YY-YG");
/// assert!(score("wordle", "dread", "add").is_err());
/// # Ok::<(), pegboard::Error>(())
/// ```
///
/// # Errors
///
/// If there is no such guessing game, or the codes do not have one length, from 1 to 12.
pub fn score(game: &str, secret: &str, guess: &str) -> Result<Score, Error> {
    let rules = game.parse().and_then(|game| Rules::new(game, &RuleChoices::default()));
    let rules = rules.map_err(|BadRules(message)| Error(message))?;
    let codes = [secret, guess].map(normalised);
    let [length, other] = codes.each_ref().map(|code| code.chars().count());
    if length != other || !(1..=MAX_LENGTH).contains(&length) {
        return Err(Error(format!(
            "the secret has {length} symbols and the guess {other}; give both the same number, \
             from 1 to {MAX_LENGTH}"
        )));
    }
    let [secret, guess] = codes.map(|code| Code::from_iter(code.chars()));
    Ok(rules.scoring.score(&secret, &guess))
}

//! The rules as somebody asked for them, on the wire or by flags, before a game has checked them.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::GameName;
use crate::refusal::{ErrorKind, Refusal};
use crate::text::listed;

/// Rules to change from the game's defaults. Each game accepts only its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleChoices {
    /// Peg games: the length of a code.
    #[schemars(range(min = 1, max = 12))]
    pub pegs: Option<usize>,
    /// Peg games: use the first N of `123456789ABCDEFGHIJK`, in place of `alphabet`.
    #[schemars(range(min = 2, max = 20))]
    pub colors: Option<usize>,
    /// Another spelling of `colors`.
    #[schemars(range(min = 2, max = 20))]
    pub colours: Option<usize>,
    /// Peg games: the symbols, in order. They must differ whatever their case.
    #[schemars(pattern(r"^[0-9A-Za-z]{2,20}$"))]
    pub alphabet: Option<String>,
    /// Peg games: whether a secret or a guess may hold a symbol twice.
    pub repeats: Option<bool>,
    #[schemars(range(min = 1, max = 1000))]
    pub max_guesses: Option<usize>,
    /// Word games: the number of letters.
    #[schemars(range(min = 2, max = 12))]
    pub length: Option<usize>,
    /// Wordle: every guess must use the greens and yellows so far.
    pub hard: Option<bool>,
    /// Word games: the words from which secrets are drawn.
    pub answers: Option<Vec<String>>,
    /// Word games: more words that may be guessed.
    pub allowed: Option<Vec<String>>,
}

impl RuleChoices {
    /// Refuses any rule that was chosen but is not among the `known` ones of this game.
    pub fn only(&self, game: GameName, known: &[&str]) -> Result<(), BadRules> {
        let chosen = [
            ("pegs", self.pegs.is_some()),
            ("colors", self.colors.or(self.colours).is_some()),
            ("alphabet", self.alphabet.is_some()),
            ("repeats", self.repeats.is_some()),
            ("max_guesses", self.max_guesses.is_some()),
            ("length", self.length.is_some()),
            ("hard", self.hard.is_some()),
            ("answers", self.answers.is_some()),
            ("allowed", self.allowed.is_some()),
        ];
        match chosen.into_iter().find(|(rule, chosen)| *chosen && !known.contains(rule)) {
            Some((rule, _)) => {
                let known = listed(known, "and");
                Err(BadRules(format!("{game} has no rule `{rule}`; its rules are {known}")))
            }
            None => Ok(()),
        }
    }
}

/// Why a game cannot be set up as asked, with the fix.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadRules(pub String);

impl BadRules {
    pub fn unless_within(
        rule: &str,
        value: usize,
        range: RangeInclusive<usize>,
    ) -> Result<usize, Self> {
        if range.contains(&value) {
            return Ok(value);
        }
        let (least, most) = range.into_inner();
        Err(Self(format!("`{rule}` is {value}; choose from {least} to {most}")))
    }
}

impl From<BadRules> for Refusal {
    fn from(BadRules(message): BadRules) -> Self {
        Self { error: ErrorKind::BadRules, message }
    }
}

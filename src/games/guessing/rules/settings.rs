//! Which guessing game is played, and what users may choose about it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::score::Scoring;
use crate::base::text::listed;
use crate::games::settings::BadSetting;

pub const MAX_GUESSES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Mastermind,
    BullsAndCows,
    Jotto,
    Wordle,
}

/// The four games share this type, and [`Kind::unused_settings`] says which fields each lacks.
/// A journal stores the fields in this order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// The pegs in a code, 1 to 12. The default is 4.
    #[schemars(range(min = 1, max = 12))]
    pub pegs: Option<usize>,
    /// Use the first N of 123456789ABCDEFGHIJK, in place of `alphabet`.
    #[schemars(range(min = 2, max = 20))]
    #[serde(alias = "colours")]
    pub colors: Option<usize>,
    /// The symbols in their order, such as RGBYOP. They must differ whatever their case.
    #[schemars(pattern(r"^[0-9A-Za-z]{2,20}$"))]
    pub alphabet: Option<String>,
    /// A secret or a guess may hold a symbol twice, as it may in Mastermind by default.
    pub repeats: Option<bool>,
    /// The guesses allowed, 1 to 1000. The default is 10, but 30 in Jotto and 6 in Wordle.
    #[schemars(range(min = 1, max = 1000))]
    pub max_guesses: Option<usize>,
    /// The letters in a word, 2 to 12. The default is 5, or the length of your own words.
    #[schemars(range(min = 2, max = 12))]
    pub length: Option<usize>,
    /// Every guess must use the greens and yellows so far.
    pub hard: Option<bool>,
    /// Your own words to draw the secrets from.
    pub answers: Option<Vec<String>>,
    /// Your own further words that may be guessed.
    pub allowed: Option<Vec<String>>,
}

impl Settings {
    pub fn checked_max_guesses(&self, kind: Kind) -> Result<usize, BadSetting> {
        let usual = match kind {
            Kind::Mastermind | Kind::BullsAndCows => 10,
            Kind::Jotto => 30,
            Kind::Wordle => 6,
        };
        BadSetting::unless_within("max_guesses", self.max_guesses.unwrap_or(usual), 1..=MAX_GUESSES)
    }

    /// One guess more than are allowed.
    pub fn cost_of_unsolved_game(&self, kind: Kind) -> Result<u16, BadSetting> {
        Ok(self.checked_max_guesses(kind)? as u16 + 1)
    }
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Mastermind, Self::BullsAndCows, Self::Jotto, Self::Wordle];

    pub fn of(game: &str) -> Result<Self, BadSetting> {
        Self::ALL.into_iter().find(|kind| kind.name() == game).ok_or_else(|| {
            let games = listed(Self::ALL, "or");
            BadSetting::new("game", format!("{game} is not a guessing game; choose {games}"))
        })
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Mastermind => "mastermind",
            Self::BullsAndCows => "bulls-and-cows",
            Self::Jotto => "jotto",
            Self::Wordle => "wordle",
        }
    }

    pub const fn title(self) -> &'static str {
        match self {
            Self::Mastermind => "Mastermind",
            Self::BullsAndCows => "Bulls and Cows",
            Self::Jotto => "Jotto",
            Self::Wordle => "Wordle",
        }
    }

    pub const fn has_words(self) -> bool {
        matches!(self, Self::Jotto | Self::Wordle)
    }

    pub fn scoring(self) -> Scoring {
        match self {
            Self::Mastermind | Self::BullsAndCows => Scoring::Pegs,
            Self::Jotto => Scoring::Common,
            Self::Wordle => Scoring::Marks,
        }
    }

    pub const fn unused_settings(self) -> &'static [&'static str] {
        match self {
            Self::Mastermind | Self::BullsAndCows => &["length", "hard", "answers", "allowed"],
            Self::Jotto => &["pegs", "colors", "alphabet", "repeats", "hard"],
            Self::Wordle => &["pegs", "colors", "alphabet", "repeats"],
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

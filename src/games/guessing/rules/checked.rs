//! The checked rules of a guessing game.

use std::sync::Arc;

use super::code::Code;
use super::illegal::Illegal;
use super::pegs::{BOARD_KEYS, PegBoard};
use super::score::{Row, Score, Scoring};
use super::settings::{Kind, Settings};
use super::word_lists::WordLists;
use crate::base::words::letters::Casing;
use crate::base::{Key, words};
use crate::games;
use crate::games::adapter::Entry;
use crate::games::deal::Deal;
use crate::games::settings::BadSetting;

/// The most codes that anything here will go through one by one.
const MAX_SEARCHED: u64 = 1 << 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub game: Kind,
    pub scoring: Scoring,
    pub codes: Codes,
    pub hard: bool,
    pub max_guesses: usize,
}

/// What may be guessed or kept secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Codes {
    Pegs(PegBoard),
    Words(Arc<WordLists>),
}

impl Rules {
    /// It ignores the settings that this kind lacks.
    pub fn new(kind: Kind, settings: &Settings) -> Result<Self, BadSetting> {
        let codes = match kind {
            Kind::Mastermind => Codes::Pegs(PegBoard::new(settings, "123456", true)?),
            Kind::BullsAndCows => Codes::Pegs(PegBoard::new(settings, "0123456789", false)?),
            Kind::Jotto | Kind::Wordle => {
                let Settings { answers, allowed, length, .. } = settings;
                Codes::Words(WordLists::new(answers.as_deref(), allowed.as_deref(), *length)?)
            }
        };
        Ok(Self {
            game: kind,
            scoring: kind.scoring(),
            codes,
            hard: kind == Kind::Wordle && settings.hard == Some(true),
            max_guesses: settings.checked_max_guesses(kind)?,
        })
    }

    /// For a command that plays only guessing games. It refuses a setting that the game lacks.
    pub fn read(game: &dyn Entry, settings: &games::Settings) -> Result<Self, BadSetting> {
        let kind = Kind::of(game.name())?;
        game.check_keys(settings)?;
        Self::new(kind, &settings.read()?)
    }

    #[cfg(any(test, feature = "web"))]
    pub fn usual(kind: Kind) -> Self {
        Self::new(kind, &Settings::default()).expect("the defaults are good settings")
    }

    /// The settings with every default spelt out, but without any word lists.
    pub fn spelt_out(&self) -> Settings {
        let mut settings = Settings { max_guesses: Some(self.max_guesses), ..Settings::default() };
        match &self.codes {
            Codes::Pegs(board) => {
                settings.pegs = Some(board.pegs);
                settings.alphabet = Some(board.alphabet.clone());
                settings.repeats = Some(board.repeats);
            }
            Codes::Words(lists) => {
                settings.length = Some(lists.length());
                settings.hard = (self.game == Kind::Wordle).then_some(self.hard);
            }
        }
        settings
    }

    /// If no answer fits the rows, the allowed words that do become answers. Says whether any did.
    pub fn widen_for(&mut self, rows: &[Row]) -> bool {
        let fitting = self.all_fitting(rows);
        let Codes::Words(lists) = &mut self.codes else { return false };
        let is_needed = fitting.first().is_some_and(|word| !lists.is_answer(word));
        let is_answer = |word: &Code| lists.is_answer(word) || fitting.binary_search(word).is_ok();
        if is_needed && let Some(wider) = lists.with_answers(is_answer) {
            *lists = wider;
        }
        is_needed
    }

    pub fn words_hash(&self) -> Option<String> {
        match &self.codes {
            Codes::Pegs(_) => None,
            Codes::Words(lists) => Some(lists.hash()),
        }
    }

    pub fn casing(&self) -> Casing {
        if let Codes::Words(lists) = &self.codes { lists.casing() } else { Casing::Usual }
    }

    /// Whether a code must never be played against a person, or suggested to one.
    pub fn is_offensive(&self, code: &Code) -> bool {
        matches!(&self.codes, Codes::Words(lists) if lists.is_offensive(code))
    }

    /// The pegs or letters in a code.
    pub fn length(&self) -> usize {
        match &self.codes {
            Codes::Pegs(board) => board.pegs,
            Codes::Words(lists) => lists.length(),
        }
    }

    /// How many secrets a deal can draw.
    pub fn secret_count(&self) -> u64 {
        match &self.codes {
            Codes::Pegs(board) => board.code_count(),
            Codes::Words(lists) => lists.answers().len() as u64,
        }
    }

    /// The secret at `index`, which must be below [`Self::secret_count`].
    pub fn secret(&self, index: u64) -> Code {
        match &self.codes {
            Codes::Pegs(board) => board.code(index),
            Codes::Words(lists) => lists.answers()[index as usize],
        }
    }

    pub fn drawn_secret(&self, deal: Key) -> Code {
        self.secret(deal.stream().below(self.secret_count()))
    }

    pub fn dealt_secret(&self, deal: Deal) -> Result<Code, BadSetting> {
        match deal {
            Deal::Secret(secret) => self.parse_secret(secret),
            Deal::NthSecret(index) => Ok(self.secret(index.into())),
            _ => Ok(self.drawn_secret(deal.key()?)),
        }
    }

    /// Refuses a board too large for `what`, which would go through all of its codes.
    pub fn check_searchable(&self, what: &str) -> Result<(), BadSetting> {
        let count = self.secret_count();
        if count > MAX_SEARCHED {
            let problem = format!(
                "{what} takes boards of at most {MAX_SEARCHED} codes, and this one has {count}; \
                 use fewer pegs or colours"
            );
            return Err(BadSetting::together(&BOARD_KEYS, problem));
        }
        Ok(())
    }

    /// Reads a guess or a secret in any letter case.
    pub fn parse(&self, text: &str) -> Result<Code, Illegal> {
        match &self.codes {
            Codes::Pegs(board) => board.parse(text),
            Codes::Words(lists) => parse_word(lists, text),
        }
    }

    /// Reads a secret that somebody named.
    pub fn parse_secret(&self, text: &str) -> Result<Code, BadSetting> {
        self.parse(text).map_err(|illegal| {
            BadSetting::new("secret", format!("the secret is not legal: {illegal}"))
        })
    }

    /// The row that a maker's score makes. Whether any code fits it is a separate question.
    pub fn claimed_row(
        &self,
        guess: Code,
        score: Score,
        solved: Option<bool>,
    ) -> Result<Row, Illegal> {
        if score.scoring() != self.scoring {
            return Err(Illegal::OutOfTurn);
        }
        let expected = guess.symbols().len();
        if let Score::Marks { marks } = score
            && marks.length() != expected
        {
            let text = marks.to_string();
            return Err(Illegal::WrongLength {
                text,
                unit: "mark",
                found: marks.length(),
                expected,
            });
        }
        let solved = match solved {
            Some(solved) => solved,
            // In Jotto an anagram gets a perfect score too, so only the maker can say.
            None if self.scoring == Scoring::Common => false,
            None => score == self.scoring.score(&guess, &guess),
        };
        Ok(Row { guess, score, solved })
    }
}

fn parse_word(lists: &WordLists, text: &str) -> Result<Code, Illegal> {
    // Most guesses are already spelt as the list spells them.
    if text.len() == lists.length()
        && let Some(word) = lists.find(&text.chars().collect())
    {
        return Ok(word);
    }
    let word = lists.casing().normalised(text);
    let found = word.chars().count();
    let expected = lists.length();
    if found != expected {
        return Err(Illegal::WrongLength { text: word, unit: "letter", found, expected });
    }
    // Most keyboards have no İ, so an I that makes no word as ı is taken for i.
    let with_dotted_i = || lists.find(&words::normalised(text).chars().collect());
    lists.find(&word.chars().collect()).or_else(with_dotted_i).ok_or(Illegal::NotAWord(word))
}

//! The word lists of Jotto and Wordle: the built-in ones, and users' own.

pub mod saved;

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use unicode_normalization::UnicodeNormalization;

use crate::code::{Code, MAX_LENGTH};
use crate::text::{counted, quoted};

/// The copyright notice that must travel with the built-in lists.
pub const NOTICE: &str = include_str!("data/NOTICE");
const ANSWERS: &str = include_str!("data/answers.txt");
const ALLOWED: &str = include_str!("data/allowed.txt");

pub const LENGTHS: RangeInclusive<usize> = 2..=MAX_LENGTH;
pub const BUILT_IN_LENGTH: usize = 5;

/// The one spelling under which a word is known: lower case, with accents composed.
pub fn normalised(word: &str) -> String {
    if word.is_ascii() { word.to_ascii_lowercase() } else { word.to_lowercase().nfc().collect() }
}

/// The number of letters in a normalised word, or `None` if it holds anything but letters.
fn letter_count(word: &str) -> Option<usize> {
    word.chars().all(char::is_alphabetic).then(|| word.chars().count())
}

/// The length that all the words share, if they do.
fn common_length<'a>(words: impl IntoIterator<Item = &'a String>) -> Option<usize> {
    let mut lengths = words.into_iter().filter_map(|word| letter_count(word));
    let first = lengths.next()?;
    (lengths.all(|length| length == first) && LENGTHS.contains(&first)).then_some(first)
}

/// Two sorted lists of words of one length. Neither is empty, and `allowed` holds every answer.
#[derive(Debug, PartialEq, Eq)]
pub struct WordLists {
    length: usize,
    answers: Vec<Code>,
    allowed: Vec<Code>,
}

#[derive(Debug, thiserror::Error)]
pub enum BadWords {
    #[error(
        "the built-in words have {BUILT_IN_LENGTH} letters; for a length of {0}, give your own \
         list as `answers` (`--answers FILE` on the command line)"
    )]
    NoBuiltIn(usize),
    #[error("`{0}` has no words; add some, or leave it out")]
    Empty(&'static str),
    #[error("{} in `{list}` is not a word of {}; remove it, or set `length`", quoted(word), counted(*length, "letter"))]
    Misfit { list: &'static str, word: String, length: usize },
}

impl WordLists {
    /// Either list alone serves as both, and with neither the built-in lists are used.
    /// A given `length` must be within [`LENGTHS`].
    pub fn new(
        answers: Option<&[String]>,
        allowed: Option<&[String]>,
        length: Option<usize>,
    ) -> Result<Arc<Self>, BadWords> {
        let (name, answers, extra) = match (answers, allowed, length) {
            (Some(answers), extra, _) => ("answers", answers, extra.unwrap_or_default()),
            (None, Some(allowed), _) => ("allowed", allowed, &[][..]),
            (None, None, None | Some(BUILT_IN_LENGTH)) => return Ok(Self::built_in()),
            (None, None, Some(length)) => return Err(BadWords::NoBuiltIn(length)),
        };
        let normalise = |words: &[String]| words.iter().map(|word| normalised(word)).collect();
        let (answers, extra): (Vec<String>, Vec<String>) = (normalise(answers), normalise(extra));
        if answers.is_empty() {
            return Err(BadWords::Empty(name));
        }
        let length = length.or_else(|| common_length(&answers)).unwrap_or(BUILT_IN_LENGTH);
        let answers = sorted(codes(name, answers, length)?);
        let allowed = sorted([codes("allowed", extra, length)?, answers.clone()].concat());
        Ok(Arc::new(Self { length, answers, allowed }))
    }

    fn built_in() -> Arc<Self> {
        // Parsed on first use, so that the peg games start without paying for it.
        static LISTS: LazyLock<Arc<WordLists>> = LazyLock::new(|| {
            let parse = |list: &str| list.lines().map(|word| word.chars().collect()).collect();
            let (answers, allowed) = (parse(ANSWERS), parse(ALLOWED));
            Arc::new(WordLists { length: BUILT_IN_LENGTH, answers, allowed })
        });
        Arc::clone(&LISTS)
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// The words from which secrets are drawn.
    pub fn answers(&self) -> &[Code] {
        &self.answers
    }

    /// The words that may be guessed.
    pub fn allowed(&self) -> &[Code] {
        &self.allowed
    }
}

fn codes(list: &'static str, words: Vec<String>, length: usize) -> Result<Vec<Code>, BadWords> {
    let code = |word: String| match letter_count(&word) {
        Some(letters) if letters == length => Ok(word.chars().collect()),
        _ => Err(BadWords::Misfit { list, word, length }),
    };
    words.into_iter().map(code).collect()
}

fn sorted(mut codes: Vec<Code>) -> Vec<Code> {
    codes.sort_unstable();
    codes.dedup();
    codes
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;
    use crate::seed::hex;

    /// Seeds pick secrets by position, so a changed list would change recorded games.
    #[test]
    fn the_built_in_lists_never_change() {
        assert!(hex(&Sha256::digest(ANSWERS)).starts_with("0a1f70d932a22348"));
        assert!(hex(&Sha256::digest(ALLOWED)).starts_with("1895a266a52de817"));
    }

    #[test]
    fn the_built_in_lists_would_pass_as_a_users_own() {
        let words = |list: &str| list.lines().map(String::from).collect::<Vec<_>>();
        let checked = WordLists::new(Some(&words(ANSWERS)), Some(&words(ALLOWED)), None).unwrap();
        assert_eq!(checked, WordLists::built_in());
        assert_eq!((checked.answers().len(), checked.allowed().len()), (2272, 11479));
    }

    #[test]
    fn case_and_decomposed_accents_do_not_make_another_word() {
        assert_eq!(normalised("E\u{301}COLE"), "\u{e9}cole");
        assert_eq!(normalised("СЛОВО"), "слово");
    }
}

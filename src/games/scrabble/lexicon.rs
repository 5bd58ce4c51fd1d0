//! The words that Scrabble allows: the built-in list, or a user's own.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::{Arc, LazyLock, OnceLock};

use sha2::{Digest, Sha256};

use super::anagrams::{Anagrams, MAX_LETTERS};
use crate::base::in_hex;
use crate::base::text::quoted;
use crate::base::words::LEXICON;
use crate::base::words::saved::{NothingLeft, SavedList, Selection};
use crate::games::BadSetting;

/// What [`is_playable`] asks of a word.
const PLAYABLE: &str = "2 to 15 letters from a to z";

fn is_playable(word: &str) -> bool {
    (2..=MAX_LETTERS).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// The words of a saved list that the tiles can spell.
pub fn select(list: SavedList) -> Result<Selection, NothingLeft> {
    list.select(is_playable, PLAYABLE.to_owned(), "the tiles are English")
}

pub struct Lexicon {
    /// Sorted, in lower case, with a newline after each word. The built-in text is borrowed from
    /// the program itself, so it takes no time to load.
    lines: Cow<'static, str>,
    anagrams: OnceLock<Anagrams>,
}

impl Lexicon {
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Lexicon>> =
            LazyLock::new(|| Lexicon::of_lines(LEXICON.into()));
        Arc::clone(&BUILT_IN)
    }

    pub fn new(words: &[String]) -> Result<Arc<Self>, BadSetting> {
        if let Some(word) = words.iter().find(|word| !is_playable(word)) {
            let problem =
                format!("{} in `lexicon` cannot be played; a word has {PLAYABLE}", quoted(word));
            return Err(BadSetting::new("lexicon", problem));
        }
        if words.is_empty() {
            let problem = "`lexicon` has no words; add some, or leave it out";
            return Err(BadSetting::new("lexicon", problem));
        }
        let text = words.join("\n").to_ascii_lowercase();
        let mut words: Vec<&str> = text.lines().collect();
        words.sort_unstable();
        words.dedup();
        Ok(Self::of_lines((words.join("\n") + "\n").into()))
    }

    fn of_lines(lines: Cow<'static, str>) -> Arc<Self> {
        Arc::new(Self { lines, anagrams: OnceLock::new() })
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.lines.lines()
    }

    /// In any letter case. It is a binary search of the text, so refereeing needs no index.
    pub fn contains(&self, word: &str) -> bool {
        let word = word.to_ascii_lowercase();
        let mut rest: &str = &self.lines;
        while !rest.is_empty() {
            // The halfway point is usually inside a word, so go back to the start of that word.
            let start = rest[..rest.len() / 2].rfind('\n').map_or(0, |newline| newline + 1);
            let (middle, after) = rest[start..].split_once('\n').unwrap_or_default();
            rest = match middle.cmp(&word) {
                Ordering::Equal => return true,
                Ordering::Less => after,
                Ordering::Greater => &rest[..start],
            };
        }
        false
    }

    /// Built on first use.
    pub fn anagrams(&self) -> &Anagrams {
        self.anagrams.get_or_init(|| Anagrams::new(&self.lines))
    }

    /// SHA-256 of the sorted words, one to a line.
    pub fn hash(&self) -> String {
        in_hex(&Sha256::digest(&*self.lines))
    }
}

impl PartialEq for Lexicon {
    fn eq(&self, other: &Self) -> bool {
        self.lines == other.lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lexicon(words: &str) -> Result<Arc<Lexicon>, BadSetting> {
        Lexicon::new(&words.split_whitespace().map(String::from).collect::<Vec<_>>())
    }

    /// A journal that names no lexicon was played with this one.
    #[test]
    fn the_built_in_lexicon_never_changes() {
        assert!(Lexicon::built_in().hash().starts_with("188c5dad72c43dbb"));
        assert_eq!(Lexicon::built_in().words().count(), 248_395);
    }

    #[test]
    fn it_contains_its_words_and_no_others() {
        let lexicon = lexicon("Zoo cat at CATS cat do").unwrap();
        assert_eq!(lexicon.words().collect::<Vec<_>>(), ["at", "cat", "cats", "do", "zoo"]);
        for word in ["AT", "cat", "CaTs", "do", "zoo"] {
            assert!(lexicon.contains(word), "{word}");
        }
        for word in ["", "a", "ca", "cat\ncats", "dog", "zoos"] {
            assert!(!lexicon.contains(word), "{word}");
        }
    }

    #[test]
    fn a_word_that_no_tiles_spell_is_refused() {
        for words in ["", "cat a", "café", "dog's", "incomprehensible"] {
            assert!(lexicon(words).is_err(), "{words}");
        }
    }
}

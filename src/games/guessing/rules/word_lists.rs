//! The word lists of Jotto and Wordle: the built-in ones, and users' own.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use sha2::{Digest, Sha256};

use super::code::{Code, MAX_LENGTH};
use crate::base::in_hex;
use crate::base::text::{counted, one_per_line, quoted};
use crate::base::words::letters::Casing;
use crate::base::words::saved::{NothingLeft, SavedList, Selection};
use crate::base::words::{ALLOWED, ANSWERS, NOT_DEALT, OFFENSIVE, letter_count};
use crate::games::settings::BadSetting;

pub const LENGTHS: RangeInclusive<usize> = 2..=MAX_LENGTH;
pub const BUILT_IN_LENGTH: usize = 5;

/// The length that all the words share, if they do.
pub fn common_length(words: impl IntoIterator<Item = impl AsRef<str>>) -> Option<usize> {
    let mut lengths = words.into_iter().filter_map(|word| letter_count(word.as_ref()));
    let first = lengths.next()?;
    let is_shared = lengths.all(|length| length == first);
    if is_shared && LENGTHS.contains(&first) { Some(first) } else { None }
}

/// The words of a saved list that have `length` letters.
pub fn select(list: SavedList, length: usize) -> Result<Selection, NothingLeft> {
    let fix = "set the length with --length, and use only letters";
    list.select(|word| letter_count(word) == Some(length), format!("{length} letters"), fix)
}

/// Two sorted lists of words of one length. Neither is empty, and `allowed` holds every answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordLists {
    length: usize,
    answers: Vec<Code>,
    allowed: Vec<Code>,
    /// The [`sort_key`] of each allowed word. Numbers are searched much faster than words.
    keys: Vec<u64>,
    casing: Casing,
    /// The allowed words that are never said to a person. Only the built-in lists have any.
    offensive: Vec<Code>,
    /// The answers that are never dealt to a person. Only the built-in lists have any.
    not_dealt: Vec<Code>,
}

impl WordLists {
    /// Either list alone serves as both, and with neither the built-in lists are used.
    pub fn new(
        answers: Option<&[String]>,
        allowed: Option<&[String]>,
        length: Option<usize>,
    ) -> Result<Arc<Self>, BadSetting> {
        if let Some(length) = length {
            BadSetting::unless_within("length", length, LENGTHS)?;
        }
        let (name, answers, extra) = match (answers, allowed, length) {
            (Some(answers), extra, _) => ("answers", answers, extra.unwrap_or_default()),
            (None, Some(allowed), _) => ("allowed", allowed, &[][..]),
            (None, None, None | Some(BUILT_IN_LENGTH)) => return Ok(Self::built_in()),
            (None, None, Some(length)) => {
                let problem = format!(
                    "the built-in words have {BUILT_IN_LENGTH} letters; for a length of {length}, \
                     give your own list as `answers` (`--answers FILE` on the command line)"
                );
                return Err(BadSetting::new("length", problem));
            }
        };
        let casing = Casing::of_list(answers.iter().chain(extra).map(String::as_str));
        let [answers, extra] = [answers, extra]
            .map(|words| Vec::from_iter(words.iter().map(|word| casing.normalised(word))));
        if answers.is_empty() {
            let problem = format!("`{name}` has no words; add some, or leave it out");
            return Err(BadSetting::new(name, problem));
        }
        let length = length.or_else(|| common_length(&answers)).unwrap_or(BUILT_IN_LENGTH);
        let answers = sorted(codes(name, answers, length, casing)?);
        let allowed = sorted([answers.clone(), codes("allowed", extra, length, casing)?].concat());
        Ok(Arc::new(Self::of_sorted(length, answers, allowed, casing)))
    }

    fn of_sorted(length: usize, answers: Vec<Code>, allowed: Vec<Code>, casing: Casing) -> Self {
        let keys = allowed.iter().map(sort_key).collect();
        Self {
            length,
            answers,
            allowed,
            keys,
            casing,
            offensive: Vec::new(),
            not_dealt: Vec::new(),
        }
    }

    fn built_in() -> Arc<Self> {
        // Parsed on first use, so that the peg games start without paying for it.
        static LISTS: LazyLock<Arc<WordLists>> = LazyLock::new(|| {
            let [answers, allowed, not_dealt] = [ANSWERS, ALLOWED, NOT_DEALT].map(built_in_words);
            let offensive = OFFENSIVE.lines().filter(|word| word.len() == BUILT_IN_LENGTH);
            let offensive = offensive.map(|word| built_in_word(word.as_bytes())).collect();
            let lists = WordLists::of_sorted(BUILT_IN_LENGTH, answers, allowed, Casing::Usual);
            Arc::new(WordLists { offensive, not_dealt, ..lists })
        });
        Arc::clone(&LISTS)
    }

    /// The same allowed words, with other answers among them. `None` if there would be none.
    pub fn with_answers(&self, is_answer: impl Fn(&Code) -> bool) -> Option<Arc<Self>> {
        let answers = Vec::from_iter(self.allowed.iter().copied().filter(is_answer));
        (!answers.is_empty()).then(|| Arc::new(Self { answers, ..self.clone() }))
    }

    pub fn without_offensive(&self) -> Self {
        let polite = |words: &[Code]| {
            Vec::from_iter(words.iter().copied().filter(|word| !self.is_offensive(word)))
        };
        Self::of_sorted(self.length, polite(&self.answers), polite(&self.allowed), self.casing)
    }

    pub fn is_offensive(&self, word: &Code) -> bool {
        self.offensive.binary_search(word).is_ok()
    }

    pub fn suits_a_person(&self, answer: &Code) -> bool {
        self.not_dealt.binary_search(answer).is_err()
    }

    pub fn is_answer(&self, word: &Code) -> bool {
        self.answers.binary_search(word).is_ok()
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

    /// SHA-256 of the answers, a blank line and the allowed words, a word to a line.
    pub fn hash(&self) -> String {
        let text = format!("{}\n\n{}\n", one_per_line(&self.answers), one_per_line(&self.allowed));
        in_hex(&Sha256::digest(text))
    }

    pub fn casing(&self) -> Casing {
        self.casing
    }

    /// The allowed word, as the list spells it.
    pub fn find(&self, word: &Code) -> Option<Code> {
        let key = sort_key(word);
        let first_with_key = self.keys.partition_point(|&other| other < key);
        let rest = &self.allowed[first_with_key..];
        // Only long words share a key, so the first word with this key is usually the one.
        let place = if rest.first() == Some(word) { 0 } else { rest.binary_search(word).ok()? };
        Some(rest[place])
    }
}

/// The first eight bytes of a word's UTF-8, which sorts as the word does.
fn sort_key(word: &Code) -> u64 {
    // The last letter may start in the eighth byte, and take up to four.
    let mut bytes = [0; 12];
    let mut filled = 0;
    for symbol in word.symbols() {
        if filled < 8 {
            filled += symbol.encode_utf8(&mut bytes[filled..]).len();
        }
    }
    let [first_eight @ .., _, _, _, _] = bytes;
    u64::from_be_bytes(first_eight)
}

/// Each line of a built-in list is five ASCII letters and a newline, so nothing needs checking.
fn built_in_words(list: &str) -> Vec<Code> {
    list.as_bytes().chunks_exact(BUILT_IN_LENGTH + 1).map(built_in_word).collect()
}

fn built_in_word(line: &[u8]) -> Code {
    line[..BUILT_IN_LENGTH].iter().map(|&letter| char::from(letter)).collect()
}

/// `list` is the name of the setting that the words came from.
fn codes(
    list: &str,
    words: Vec<String>,
    length: usize,
    casing: Casing,
) -> Result<Vec<Code>, BadSetting> {
    let mut codes = Vec::with_capacity(words.len());
    for word in words {
        if letter_count(&word) != Some(length) {
            let problem = format!(
                "{} in `{list}` is not a word of {}; all must be words of the one `length`",
                quoted(&word),
                counted(length, "letter")
            );
            return Err(BadSetting::new(list, problem));
        }
        codes.push(Code::from_iter(word.chars()).with_casing(casing));
    }
    Ok(codes)
}

fn sorted(mut codes: Vec<Code>) -> Vec<Code> {
    // Of two spellings of one word, the first is kept.
    codes.sort();
    codes.dedup();
    codes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seeds pick secrets by position, so a changed list would change recorded games.
    #[test]
    fn the_built_in_lists_never_change() {
        assert!(in_hex(&Sha256::digest(ANSWERS)).starts_with("0a1f70d932a22348"));
        assert!(in_hex(&Sha256::digest(ALLOWED)).starts_with("1895a266a52de817"));
    }

    #[test]
    fn the_built_in_lists_would_pass_as_a_users_own() {
        let words = |list: &str| list.lines().map(String::from).collect::<Vec<_>>();
        let checked = WordLists::new(Some(&words(ANSWERS)), Some(&words(ALLOWED)), None).unwrap();
        let built_in = WordLists::clone(&WordLists::built_in());
        assert_eq!(
            *checked,
            WordLists { offensive: Vec::new(), not_dealt: Vec::new(), ..built_in }
        );
        assert_eq!((checked.answers().len(), checked.allowed().len()), (2272, 11479));
    }

    #[test]
    fn the_labelled_words_are_sorted_and_in_their_lists() {
        let lists = WordLists::built_in();
        assert!(lists.offensive.is_sorted() && lists.not_dealt.is_sorted());
        assert!(
            lists.offensive.iter().all(|word| lists.find(word).is_some() && !lists.is_answer(word))
        );
        assert!(lists.not_dealt.iter().all(|word| lists.is_answer(word)));
    }

    #[test]
    fn only_a_length_that_all_words_share_is_inferred() {
        assert_eq!(common_length(["cat", "dog", "1234"]), Some(3));
        assert_eq!(common_length(["cat", "crane"]), None);
    }

    #[test]
    fn words_that_share_a_key_are_still_told_apart() {
        let words = ["слова", "слово", "crane"].map(String::from);
        let lists = WordLists::new(Some(&words), None, None).unwrap();
        let allows = |word: &str| lists.find(&word.chars().collect()).is_some();
        assert!(words.iter().all(|word| allows(word)));
        assert!(!allows("слове") && !allows("crank") && !allows("яяяяя"));
    }
}

//! Finds the words that consist of given letters, in any order.
//!
//! Each letter has a random number, and a [`Jumble`] is the sum of some letters' numbers. The sum
//! ignores order, and joining tiles from a rack to tiles on the board is one addition.
//!
//! [`Anagrams`] files every word under its jumble, and gives words back as [`Spelling`]s. A
//! [`Pattern`] then tells which of those words have the board's letters in the right places.

use std::ops::Add;

use crate::base::mixed;

/// 1 for A, up to 26 for Z. It is the low five bits of the letter's ASCII code, in either case.
pub type Letter = u8;

pub const MAX_LETTERS: usize = 15;
const LETTER_BITS: usize = 5;
const LETTER_MASK: u8 = (1 << LETTER_BITS) - 1;
/// A jumble uses only the bits that the longest spelling leaves free, so both fit in 128 bits.
const SUM_MASK: u64 = (1 << (128 - MAX_LETTERS * LETTER_BITS)) - 1;
const BUCKETS: usize = 1 << 16;

/// The random number of each letter.
const NUMBERS: [u64; 1 << LETTER_BITS] = {
    let mut numbers = [0; _];
    // A `for` loop is not allowed in a constant.
    let mut letter = 1;
    while letter < numbers.len() {
        numbers[letter] = mixed(letter as u64) & SUM_MASK;
        letter += 1;
    }
    numbers
};

/// The letter that has this ASCII code, in either case.
#[inline]
pub fn letter_of(ascii: u8) -> Letter {
    ascii & LETTER_MASK
}

/// Some letters, without their order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Jumble(u64);

impl Jumble {
    #[inline]
    pub fn with(self, letter: Letter) -> Self {
        // The mask shows the compiler that the index needs no check.
        self + Self(NUMBERS[usize::from(letter & LETTER_MASK)])
    }

    #[inline]
    fn bucket(self) -> usize {
        (self.0 / 64) as usize % BUCKETS
    }

    /// Its bit in the filter of its bucket.
    #[inline]
    fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

impl Add for Jumble {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self((self.0 + other.0) & SUM_MASK)
    }
}

/// Letters in order, with 0 for a gap and past the end. The first letter is in the highest bits, so
/// words sort alphabetically.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spelling(u128);

impl Spelling {
    /// Fills the gap at `place`.
    #[inline]
    pub fn with(self, place: usize, letter: Letter) -> Self {
        Self(self.0 | (u128::from(letter) << shift(place)))
    }

    #[inline]
    pub fn at(self, place: usize) -> Letter {
        (self.0 >> shift(place)) as u8 & LETTER_MASK
    }

    pub fn letters(self) -> impl Iterator<Item = Letter> {
        (0..MAX_LETTERS).map(move |place| self.at(place)).take_while(|&letter| letter != 0)
    }
}

/// How many bits of a spelling lie below the letter at `place`.
#[inline]
fn shift(place: usize) -> usize {
    128 - LETTER_BITS * (place + 1)
}

/// A word in which some letters are fixed, and the rest are open.
#[derive(Clone, Copy, Default)]
pub struct Pattern {
    fixed: Spelling,
    /// Every bit of each open place is set.
    open: Spelling,
}

impl Pattern {
    #[inline]
    pub fn fix(&mut self, place: usize, letter: Letter) {
        self.fixed = self.fixed.with(place, letter);
    }

    #[inline]
    pub fn leave_open(&mut self, place: usize) {
        self.open = self.open.with(place, LETTER_MASK);
    }

    #[inline]
    pub fn fits(self, word: Spelling) -> bool {
        (word.0 & !self.open.0) == self.fixed.0
    }
}

/// A word's spelling, with its jumble in the bits below.
#[derive(Clone, Copy, Default)]
struct FiledWord(u128);

impl FiledWord {
    #[inline]
    fn new(word: &str) -> Self {
        let mut spelling = Spelling::default();
        let mut jumble = Jumble::default();
        for (place, letter) in word.bytes().map(letter_of).enumerate() {
            spelling = spelling.with(place, letter);
            jumble = jumble.with(letter);
        }
        Self(spelling.0 | u128::from(jumble.0))
    }

    #[inline]
    fn spelling(self) -> Spelling {
        Spelling(self.0 & !u128::from(SUM_MASK))
    }

    #[inline]
    fn jumble(self) -> Jumble {
        Jumble(self.0 as u64 & SUM_MASK)
    }
}

/// A hash table from jumbles to words.
pub struct Anagrams {
    /// For each bucket, the bits of its jumbles. Most jumbles spell nothing. The filter rules out
    /// 19 in 20 of those, and is small enough to stay in the processor's cache.
    filter: Box<[u64; BUCKETS]>,
    /// Where each bucket starts in `words`, and where the last one ends.
    starts: Vec<u32>,
    /// Bucket after bucket.
    words: Vec<FiledWord>,
}

impl Anagrams {
    /// Each line is a word of at most [`MAX_LETTERS`] letters from a to z.
    pub fn new(lines: &str) -> Self {
        let unsorted: Vec<FiledWord> = lines.lines().map(FiledWord::new).collect();

        // This is a counting sort. First, `starts` gets the size of each bucket.
        let mut filter = vec![0; BUCKETS];
        let mut starts = vec![0; BUCKETS + 1];
        for word in &unsorted {
            let jumble = word.jumble();
            filter[jumble.bucket()] |= jumble.bit();
            starts[jumble.bucket()] += 1;
        }
        // Adding up the sizes gives the end of each bucket.
        for bucket in 0..BUCKETS {
            starts[bucket + 1] += starts[bucket];
        }
        // Each bucket is filled backwards from its end, which leaves `starts` at its start.
        let mut words = vec![FiledWord::default(); unsorted.len()];
        for word in unsorted {
            let start = &mut starts[word.jumble().bucket()];
            *start -= 1;
            words[*start as usize] = word;
        }
        Self { filter: filter.try_into().expect("it has that length"), starts, words }
    }

    /// False only if no word has these letters.
    #[inline]
    pub fn may_spell(&self, jumble: Jumble) -> bool {
        self.filter[jumble.bucket()] & jumble.bit() != 0
    }

    /// The words that are filed under `jumble`.
    #[inline]
    pub fn of(&self, jumble: Jumble) -> impl Iterator<Item = Spelling> {
        let start = self.starts[jumble.bucket()] as usize;
        let end = self.starts[jumble.bucket() + 1] as usize;
        let bucket = self.words[start..end].iter().copied();
        bucket.filter(move |word| word.jumble() == jumble).map(FiledWord::spelling)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(word: Spelling) -> String {
        word.letters().map(|letter| char::from(b'A' + letter - 1)).collect()
    }

    fn words_of(letters: &str, anagrams: &Anagrams) -> Vec<String> {
        let jumble = letters.bytes().map(letter_of).fold(Jumble::default(), Jumble::with);
        let mut words: Vec<String> = anagrams.of(jumble).map(text).collect();
        assert!(words.is_empty() || anagrams.may_spell(jumble));
        words.sort();
        words
    }

    #[test]
    fn the_words_of_some_letters_are_found_whatever_their_order() {
        let anagrams = Anagrams::new("act\ncat\ncats\ntact\nuncopyrightable\n");
        assert_eq!(words_of("TCA", &anagrams), ["ACT", "CAT"]);
        assert_eq!(words_of("attc", &anagrams), ["TACT"]);
        assert_eq!(words_of("abceghilnoprtuy", &anagrams), ["UNCOPYRIGHTABLE"]);
        assert!(words_of("at", &anagrams).is_empty());
    }
}

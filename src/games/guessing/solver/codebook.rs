//! Every code that may be guessed, numbered in order and spelt in small numbers.

use std::sync::Arc;

use super::kernel::LANES;
use crate::games::guessing::rules::Code;
use crate::games::guessing::rules::word_lists::WordLists;
use crate::games::guessing::{Codes, Rules};

/// A code's place in the order of codes.
pub type Id = u32;
/// A symbol's place in the alphabet.
pub type Symbol = u16;

pub struct Codebook {
    alphabet: Vec<char>,
    length: usize,
    /// Code after code, in order.
    symbols: Vec<Symbol>,
    /// The codes from which secrets are drawn, in order.
    pub answers: Vec<Id>,
    /// They know how each word is written, which its symbols do not tell.
    words: Option<Arc<WordLists>>,
}

impl Codebook {
    pub fn new(rules: &Rules) -> Self {
        match &rules.codes {
            Codes::Pegs(board) => {
                let alphabet: Vec<char> = board.alphabet.chars().collect();
                let length = board.pegs;
                let colours = alphabet.len() as Symbol;
                let mut symbols = Vec::with_capacity(board.code_count() as usize * length);
                append_peg_codes(&mut Vec::new(), length, colours, board.repeats, &mut symbols);
                let answers = (0..board.code_count() as Id).collect();
                Self { alphabet, length, symbols, answers, words: None }
            }
            Codes::Words(lists) => Self::of_words(lists),
        }
    }

    fn of_words(lists: &Arc<WordLists>) -> Self {
        let (allowed, length) = (lists.allowed(), lists.length());
        let mut alphabet: Vec<char> = Vec::new();
        for &letter in allowed.iter().flat_map(Code::symbols) {
            if let Err(place) = alphabet.binary_search(&letter) {
                alphabet.insert(place, letter);
            }
        }
        let mut symbols = Vec::with_capacity(allowed.len() * length);
        for &letter in allowed.iter().flat_map(Code::symbols) {
            symbols.push(alphabet.partition_point(|&other| other < letter) as Symbol);
        }
        let id_of = |answer| allowed.partition_point(|word| word < answer) as Id;
        let answers = lists.answers().iter().map(id_of).collect();
        Self { alphabet, length, symbols, answers, words: Some(Arc::clone(lists)) }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.symbols.len() / self.length
    }

    #[inline]
    pub fn length(&self) -> usize {
        self.length
    }

    #[inline]
    pub fn symbol_count(&self) -> usize {
        self.alphabet.len()
    }

    #[inline]
    pub fn symbols(&self, id: Id) -> &[Symbol] {
        &self.symbols[id as usize * self.length..][..self.length]
    }

    #[inline]
    pub fn all(&self) -> impl Iterator<Item = &[Symbol]> {
        self.symbols.chunks_exact(self.length)
    }

    pub fn code(&self, id: Id) -> Code {
        if let Some(lists) = &self.words {
            return lists.allowed()[id as usize];
        }
        self.symbols(id).iter().map(|&symbol| self.alphabet[usize::from(symbol)]).collect()
    }

    pub fn symbol(&self, letter: char) -> Option<Symbol> {
        self.alphabet.iter().position(|&other| other == letter).map(|place| place as Symbol)
    }

    /// Finds a code by binary search.
    pub fn id(&self, code: &Code) -> Option<Id> {
        let wanted: Vec<Symbol> =
            code.symbols().iter().map(|&letter| self.symbol(letter)).collect::<Option<_>>()?;
        let mut low = 0;
        let mut high = self.count() as Id;
        while low < high {
            let middle = Id::midpoint(low, high);
            if self.symbols(middle) < wanted.as_slice() {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        let is_found = low < self.count() as Id && self.symbols(low) == wanted;
        is_found.then_some(low)
    }

    #[inline]
    pub fn block_count(&self) -> usize {
        self.count().div_ceil(LANES)
    }

    /// For each symbol and each code, a bit for each place at which the code has the symbol.
    /// Each symbol's list is filled up with zeros to a whole number of blocks.
    pub fn places_by_symbol(&self) -> Vec<Vec<u16>> {
        let mut places = vec![vec![0; self.block_count() * LANES]; self.symbol_count()];
        for (id, code) in self.all().enumerate() {
            for (place, &symbol) in code.iter().enumerate() {
                places[usize::from(symbol)][id] |= 1 << place;
            }
        }
        places
    }

    /// A *mask* is a set of codes. It has a number for each block, with a bit for each code.
    pub fn mask(&self, is_wanted: impl Fn(&[Symbol]) -> bool) -> Vec<u32> {
        let mut mask = Vec::with_capacity(self.block_count());
        for block in self.symbols.chunks(LANES * self.length) {
            let mut lanes = 0;
            for (lane, code) in block.chunks_exact(self.length).enumerate() {
                lanes |= u32::from(is_wanted(code)) << lane;
            }
            mask.push(lanes);
        }
        mask
    }
}

/// Leaves in `mask` only the codes that are also in `other`.
#[inline]
pub fn intersect(mask: &mut [u32], other: &[u32]) {
    for (lanes, other_lanes) in mask.iter_mut().zip(other) {
        *lanes &= other_lanes;
    }
}

/// Appends to `all` every code that starts with `prefix`, in order.
fn append_peg_codes(
    prefix: &mut Vec<Symbol>,
    length: usize,
    colours: Symbol,
    repeats: bool,
    all: &mut Vec<Symbol>,
) {
    if prefix.len() == length {
        all.extend_from_slice(prefix);
        return;
    }
    for colour in 0..colours {
        if repeats || !prefix.contains(&colour) {
            prefix.push(colour);
            append_peg_codes(prefix, length, colours, repeats, all);
            prefix.pop();
        }
    }
}

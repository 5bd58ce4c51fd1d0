//! Which guesses Wordle's hard mode still allows.
//!
//! A *demand* is one thing that every later guess must have: a letter at a place, or some number of
//! copies of a letter. Each demand has a number. A letter's demands are numbered together: first
//! one for each place, and then one for each count of copies.

use super::codebook::{Codebook, Symbol, intersect};
use super::kernel::LANES;
use crate::games::guessing::rules::code::MAX_LENGTH;

/// The marks, as the digits that they are in the number of a score.
pub const GREY: u32 = 0;
pub const YELLOW: u32 = 1;
pub const GREEN: u32 = 2;

/// The demands of the guesses so far.
#[derive(Clone, Copy, Default)]
pub struct Demands {
    /// The secret meets every demand, so there are at most two for each of its letters.
    numbers: [u32; 2 * MAX_LENGTH],
    count: u8,
}

impl Demands {
    #[inline]
    pub fn numbers(&self) -> &[u32] {
        &self.numbers[..usize::from(self.count)]
    }

    /// Adds the demands of a guess, which is given as each of its letters with its mark.
    pub fn with(mut self, guess: impl Iterator<Item = (Symbol, u32)>, length: usize) -> Self {
        let mut marked = [None; MAX_LENGTH];
        for (place, (letter, mark)) in guess.enumerate() {
            if mark == GREY {
                continue;
            }
            let earlier_copies = marked.iter().filter(|&&other| other == Some(letter)).count();
            marked[place] = Some(letter);
            let first_of_letter = usize::from(letter) * 2 * length;
            self.insert((first_of_letter + length + earlier_copies) as u32);
            if mark == GREEN {
                self.insert((first_of_letter + place) as u32);
            }
        }
        self
    }

    #[inline]
    fn insert(&mut self, number: u32) {
        if !self.numbers().contains(&number) {
            self.numbers[usize::from(self.count)] = number;
            self.count += 1;
        }
    }
}

/// For each demand, a mask of the codes that meet it.
pub struct DemandMasks(Vec<Vec<u32>>);

impl DemandMasks {
    pub fn new(codes: &Codebook) -> Self {
        let length = codes.length();
        let mut masks = vec![Vec::new(); codes.symbol_count() * 2 * length];
        for (id, code) in codes.all().enumerate() {
            // A code meets exactly the demands that it would make if all its marks were green.
            let all_green = code.iter().map(|&letter| (letter, GREEN));
            for &demand in Demands::default().with(all_green, length).numbers() {
                let mask = &mut masks[demand as usize];
                mask.resize(codes.block_count(), 0);
                mask[id / LANES] |= 1 << (id % LANES);
            }
        }
        Self(masks)
    }

    /// Leaves in `mask` only the codes that meet all the demands.
    #[inline]
    pub fn keep_legal(&self, demands: &Demands, mask: &mut [u32]) {
        for &demand in demands.numbers() {
            intersect(mask, &self.0[demand as usize]);
        }
    }
}

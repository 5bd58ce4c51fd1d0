//! Knows a set of peg codes again when its places are shuffled and its colours renamed.
//!
//! Such *twins* have the same cost, so they can share an entry of the cache. The places and the
//! colours are put in an order that depends on how the secrets use them, and not on their names.
//! Where two are used alike, some twins are missed. No set is ever taken for a twin that it is not.

use super::cache::PositionHash;
use super::codebook::{Codebook, Id};
use super::symmetry::MAX_COLOURS;
use crate::games::guessing::rules::code::MAX_LENGTH;

/// It sets a renamed code apart from every other fact in a position's hash.
const TAG: u64 = 1 << 63;
const BITS_OF_A_COLOUR: usize = 5;

pub struct Twins {
    /// What each code adds to the use of its pegs. It depends on how many colours the code has.
    weights: Vec<u32>,
}

impl Twins {
    pub fn new(codes: &Codebook) -> Self {
        let weight = |code| scrambled(super::symmetry::colours_of(code).count_ones());
        Self { weights: codes.all().map(weight).collect() }
    }

    /// The hash of the secrets once they have been shuffled and renamed.
    pub fn hash(&self, codes: &Codebook, secrets: &[Id]) -> PositionHash {
        let mut uses = [[0u32; MAX_COLOURS]; MAX_LENGTH];
        let uses = &mut uses[..codes.length()];
        for &secret in secrets {
            let weight = self.weights[secret as usize];
            for (uses, &colour) in uses.iter_mut().zip(codes.symbols(secret)) {
                uses[usize::from(colour)] = uses[usize::from(colour)].wrapping_add(weight);
            }
        }
        let colour_count = codes.symbol_count();
        let place_ranks = ranks(&place_marks(uses, colour_count)[..uses.len()]);
        let names = ranks(&colour_marks(uses, &place_ranks, colour_count)[..colour_count]);

        let mut sum = PositionHash::default();
        for &secret in secrets {
            let mut renamed = TAG;
            for (&rank, &colour) in place_ranks.iter().zip(codes.symbols(secret)) {
                let name = u64::from(names[usize::from(colour)]);
                renamed |= name << (rank as usize * BITS_OF_A_COLOUR);
            }
            sum = sum.plus(PositionHash::of(renamed));
        }
        sum
    }
}

type Uses = [[u32; MAX_COLOURS]];
/// A number for each place, or for each colour.
type Numbers = [u32; MAX_COLOURS];

/// A hash of how each place is used, which no renaming of the colours changes.
fn place_marks(uses: &Uses, colour_count: usize) -> Numbers {
    let of_colours = colour_marks(uses, &[0; _], colour_count);
    let mut marks = [0u32; _];
    for (mark, uses) in marks.iter_mut().zip(uses) {
        for (&used, of_colour) in uses[..colour_count].iter().zip(of_colours) {
            *mark = mark.wrapping_add(scrambled(used ^ of_colour));
        }
    }
    marks
}

/// A hash of how each colour is used, in places that are known only by their ranks.
fn colour_marks(uses: &Uses, place_ranks: &Numbers, colour_count: usize) -> Numbers {
    let mut marks = [0u32; _];
    for (uses, &rank) in uses.iter().zip(place_ranks) {
        for (mark, &used) in marks[..colour_count].iter_mut().zip(uses) {
            *mark = mark.wrapping_add(scrambled(used ^ rank));
        }
    }
    marks
}

/// The place that each mark would have if they were sorted.
fn ranks(marks: &[u32]) -> Numbers {
    let mut ranks = [0; _];
    for (later, later_mark) in marks.iter().enumerate() {
        for (earlier, earlier_mark) in marks[..later].iter().enumerate() {
            ranks[later] += u32::from(earlier_mark <= later_mark);
            ranks[earlier] += u32::from(earlier_mark > later_mark);
        }
    }
    ranks
}

#[inline]
fn scrambled(number: u32) -> u32 {
    let product = number.wrapping_mul(0x9e37_79b1);
    (product ^ (product >> 15)).wrapping_mul(0x85eb_ca6b)
}

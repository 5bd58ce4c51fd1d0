//! Which guesses of a peg game are bound to be equally good, so that only one need be tried.
//!
//! Colours that were never guessed are interchangeable, and so are colours that no secret has.
//! The places can be shuffled too, and the colours renamed, in any way that leaves all the earlier
//! guesses as they were.
//!
//! Guesses that these changes turn into each other form a *class*. Only the first code of each
//! class is tried. That changes no choice, since a tie goes to the first code anyway.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::OnceLock;

use super::codebook::{Codebook, Id, Symbol, intersect};
use crate::games::guessing::rules::code::MAX_LENGTH;

pub const MAX_COLOURS: usize = 20;
/// The places of a longer code have too many orders to list, so only swaps of two places are used.
const MAX_FULLY_SHUFFLED: usize = 7;

/// A bit for each colour.
pub type ColourSet = u32;

#[inline]
fn all_colours(codes: &Codebook) -> ColourSet {
    (1 << codes.symbol_count()) - 1
}

#[inline]
pub fn colours_of(code: &[Symbol]) -> ColourSet {
    let mut colours = 0;
    for colour in code {
        colours |= 1 << colour;
    }
    colours
}

#[inline]
fn contains(colours: ColourSet, colour: usize) -> bool {
    (colours >> colour) & 1 == 1
}

#[inline]
fn first_colour(colours: ColourSet) -> Symbol {
    colours.trailing_zeros() as Symbol
}

#[inline]
fn without_first(colours: ColourSet) -> ColourSet {
    colours & (colours - 1)
}

/// Turns a code into another, whose place `p` has the colour `colours[code[places[p]]]`.
#[derive(Clone, Hash)]
struct Shuffle {
    places: [u8; MAX_LENGTH],
    /// Only the entries of colours that have been guessed mean anything.
    colours: [u8; MAX_COLOURS],
}

impl Shuffle {
    /// Renames the colours that are new in `guess` so that the shuffle leaves `guess` as it is.
    /// `None` if no renaming does that.
    #[inline]
    fn preserving(&self, guess: &[Symbol], unguessed: ColourSet) -> Option<Self> {
        let mut shuffle = self.clone();
        let mut unnamed = unguessed;
        let mut free_names = unguessed;
        for (&place, &wanted) in self.places.iter().zip(guess) {
            let colour = usize::from(guess[usize::from(place)]);
            if contains(unnamed, colour) {
                if !contains(free_names, wanted.into()) {
                    return None;
                }
                shuffle.colours[colour] = wanted as u8;
                unnamed ^= 1 << colour;
                free_names ^= 1 << wanted;
            } else if shuffle.colours[colour] != wanted as u8 {
                return None;
            }
        }
        Some(shuffle)
    }
}

/// What the guesses so far have left interchangeable. The default is nothing, as in a word game.
#[derive(Clone, Default)]
pub struct Symmetry {
    unguessed: ColourSet,
    /// The shuffle that moves nothing is left out.
    shuffles: Vec<Shuffle>,
    /// A mask of the codes that no shuffle turns into an earlier code. It is made only on demand.
    firsts: OnceLock<Vec<u32>>,
}

impl Symmetry {
    pub fn at_start(codes: &Codebook) -> Self {
        let length = codes.length();
        let unmoved: [u8; MAX_LENGTH] = std::array::from_fn(|place| place as u8);
        let mut orders = vec![unmoved];
        // Each round makes new orders from old ones, by swapping one more place with an earlier one.
        for last in 1..length {
            let old_orders = if length <= MAX_FULLY_SHUFFLED { orders.len() } else { 1 };
            for old in 0..old_orders {
                for earlier in 0..last {
                    let mut places = orders[old];
                    places.swap(earlier, last);
                    orders.push(places);
                }
            }
        }
        let shuffles =
            orders[1..].iter().map(|&places| Shuffle { places, colours: [0; _] }).collect();
        Self { unguessed: all_colours(codes), shuffles, firsts: OnceLock::new() }
    }

    pub fn after(&self, guess: &[Symbol]) -> Self {
        if self.unguessed == 0 && self.shuffles.is_empty() {
            return Self::default();
        }
        let shuffles = self
            .shuffles
            .iter()
            .filter_map(|shuffle| shuffle.preserving(guess, self.unguessed))
            .collect();
        Self { unguessed: self.unguessed & !colours_of(guess), shuffles, firsts: OnceLock::new() }
    }

    /// A hash. Symmetries that have the same fingerprint leave the same guesses to try.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        // A single unguessed colour has no other to change places with.
        let unguessed = if self.unguessed.count_ones() > 1 { self.unguessed } else { 0 };
        if unguessed == 0 && self.shuffles.is_empty() {
            return 0;
        }
        BuildHasherDefault::<DefaultHasher>::default().hash_one((unguessed, &self.shuffles[..]))
    }
}

/// Applies symmetries to the codes of one board.
pub struct Classes {
    repeats: bool,
    /// The colours of each code.
    colours: Vec<ColourSet>,
    /// For each pair of colours, a mask of the codes that have the second with no first before it.
    /// Each is made only on demand.
    out_of_order: Vec<OnceLock<Vec<u32>>>,
}

impl Classes {
    pub fn new(codes: &Codebook, repeats: bool) -> Self {
        Self {
            repeats,
            colours: codes.all().map(colours_of).collect(),
            out_of_order: (0..MAX_COLOURS * MAX_COLOURS).map(|_| OnceLock::new()).collect(),
        }
    }

    /// The colours that none of the secrets has.
    #[inline]
    pub fn absent(&self, codes: &Codebook, secrets: &[Id]) -> ColourSet {
        let mut absent = all_colours(codes);
        for &secret in secrets {
            absent &= !self.colours[secret as usize];
        }
        absent
    }

    /// Removes from `mask` many of the guesses that are not the first of their class.
    ///
    /// It always uses the interchangeable colours. To use the shuffles it must test every code, so
    /// it does that only if `is_worth_listing`, or if another position has already paid for it.
    pub fn remove_duplicates(
        &self,
        codes: &Codebook,
        symmetry: &Symmetry,
        absent: ColourSet,
        is_worth_listing: bool,
        mask: &mut [u32],
    ) {
        self.keep_in_order(codes, symmetry.unguessed & !absent, false, mask);
        // Where colours may repeat, the first absent colour can stand for all the absent ones.
        self.keep_in_order(codes, absent, self.repeats, mask);
        if is_worth_listing && !symmetry.shuffles.is_empty() {
            symmetry.firsts.get_or_init(|| codes.mask(|code| self.is_first(symmetry, 0, code)));
        }
        if let Some(firsts) = symmetry.firsts.get() {
            intersect(mask, firsts);
        }
    }

    /// Keeps the codes in which these interchangeable colours first appear in their own order.
    /// If `one_will_do`, it keeps only the codes that have none of them but the first.
    fn keep_in_order(
        &self,
        codes: &Codebook,
        mut colours: ColourSet,
        one_will_do: bool,
        mask: &mut [u32],
    ) {
        while colours.count_ones() > 1 {
            let earlier = first_colour(colours);
            colours = without_first(colours);
            let later = first_colour(colours);
            // No colour comes before its own first copy, so this pair removes every code with it.
            let needed_before = if one_will_do { later } else { earlier };
            let unwanted = self.out_of_order(codes, needed_before, later);
            for (lanes, unwanted) in mask.iter_mut().zip(unwanted) {
                *lanes &= !unwanted;
            }
        }
    }

    /// A mask of the codes that have the colour `later` with no `earlier` before it.
    fn out_of_order(&self, codes: &Codebook, earlier: Symbol, later: Symbol) -> &[u32] {
        let is_out_of_order = |code: &[Symbol]| {
            code.iter().find(|&&colour| colour == earlier || colour == later) == Some(&later)
        };
        let pair = usize::from(earlier) * MAX_COLOURS + usize::from(later);
        self.out_of_order[pair].get_or_init(|| codes.mask(is_out_of_order))
    }

    /// Whether no shuffle turns `code` into an earlier code.
    pub fn is_first(&self, symmetry: &Symmetry, absent: ColourSet, code: &[Symbol]) -> bool {
        let unguessed = symmetry.unguessed;
        !symmetry
            .shuffles
            .iter()
            .any(|shuffle| self.makes_earlier(shuffle, unguessed, absent, code))
    }

    /// Whether `shuffle` turns `code` into an earlier code, if each interchangeable colour is
    /// renamed to the first name that is still free.
    #[inline]
    fn makes_earlier(
        &self,
        shuffle: &Shuffle,
        unguessed: ColourSet,
        absent: ColourSet,
        code: &[Symbol],
    ) -> bool {
        let mut names = [None; MAX_COLOURS];
        let mut free_unguessed = unguessed & !absent;
        let mut free_absent = absent;
        for (&place, &original) in shuffle.places.iter().zip(code) {
            let colour = usize::from(code[usize::from(place)]);
            let renamed = if !contains(absent | unguessed, colour) {
                shuffle.colours[colour].into()
            } else if let Some(name) = names[colour] {
                name
            } else if contains(absent, colour) {
                let name = first_colour(free_absent);
                if !self.repeats {
                    free_absent = without_first(free_absent);
                }
                names[colour] = Some(name);
                name
            } else {
                let name = first_colour(free_unguessed);
                free_unguessed = without_first(free_unguessed);
                names[colour] = Some(name);
                name
            };
            if renamed != original {
                return renamed < original;
            }
        }
        false
    }
}

//! The numbers that stand for a game's scores, arranged for the loops that count them.
//!
//! - With pegs, the number is `black * length + black + white`.
//! - In Jotto, it is the count of letters in common, or 255 for the win.
//! - In Wordle, it has a digit in base three for each mark.

use std::cmp::Reverse;

use super::lanes::LookupTable;
use crate::games::guessing::Scoring;

/// How many scores are counted in one pass over the secrets.
pub const GROUP: usize = 5;
/// How many consecutive numbers a [`Window`] covers.
pub const WINDOW: u8 = 16;
/// *Packed* numbers are the first so many from 0, and then from 128. One lookup tells them apart, and
/// ignores those of the other half. It also ignores the win, which is 255.
pub const PACKED: u8 = 15;
/// No score has this number, so it can fill up the last group.
const NO_SCORE: u8 = 254;

pub struct ScoreNumbers {
    /// The number for a guess that is the secret.
    pub win: u32,
    /// Every other number that a score can have, in order. It is empty unless scores fit a byte.
    pub others: Vec<u8>,
    /// The same numbers in groups. It is empty until [`Self::group_by_frequency`] is called.
    pub groups: Vec<[u8; GROUP]>,
    /// The first covers the numbers 0 to 15, the second covers 16 to 31, and so on.
    pub windows: Vec<Window>,
}

/// Gives each score among 16 consecutive numbers a bit of its own. That takes two bytes.
#[derive(Clone, Copy)]
pub struct Window {
    /// The bits of the first eight numbers.
    pub low: LookupTable,
    /// The bits of the last eight.
    pub high: LookupTable,
}

impl ScoreNumbers {
    pub fn new(scoring: Scoring, length: usize, planes: usize) -> Self {
        let all_green = 3u32.pow(length as u32) - 1;
        let length = length as u8;
        let win = match scoring {
            Scoring::Pegs => (length * length + length).into(),
            Scoring::Common => u8::MAX.into(),
            Scoring::Marks => all_green,
        };
        let others = match scoring {
            Scoring::Pegs => peg_scores(length),
            Scoring::Common => (0..=length).collect(),
            Scoring::Marks if planes == 1 => (0..all_green as u8).collect(),
            Scoring::Marks => Vec::new(),
        };
        Self::of(win, others)
    }

    /// The same scores under [packed](PACKED) numbers, and each old number's new one.
    /// `None` if there are too many.
    pub fn packed(&self) -> Option<(Self, [u8; 256])> {
        let others = Vec::from_iter((0..PACKED).chain(128..128 + PACKED).take(self.others.len()));
        let mut new_numbers = [u8::MAX; 256];
        for (&old, &new) in self.others.iter().zip(&others) {
            new_numbers[usize::from(old)] = new;
        }
        let has_room = others.len() == self.others.len();
        has_room.then(|| (Self::of(u8::MAX.into(), others), new_numbers))
    }

    /// For packed numbers: how many bytes give each a bit. The first half leaves one bit unused.
    pub fn packed_bytes(&self) -> usize {
        (self.others.len() + 1).div_ceil(8)
    }

    fn of(win: u32, others: Vec<u8>) -> Self {
        let mut windows = Vec::new();
        if let Some(highest) = others.last() {
            for window in 0..=highest / WINDOW {
                windows.push(Window::new(window * WINDOW, &others));
            }
        }
        Self { win, others, groups: Vec::new(), windows }
    }

    /// Puts the commonest scores in the first group.
    pub fn group_by_frequency(&mut self, frequencies: &[u32; 256]) {
        let mut scores = self.others.clone();
        scores.sort_by_key(|&score| Reverse(frequencies[usize::from(score)]));
        scores.resize(scores.len().next_multiple_of(GROUP), NO_SCORE);
        let (groups, _) = scores.as_chunks();
        self.groups = groups.to_vec();
    }
}

/// Every score of a peg game but the win, in order.
fn peg_scores(length: u8) -> Vec<u8> {
    let mut scores = Vec::new();
    for black in 0..length {
        // With all but one peg in place, the last peg cannot be white.
        let most_shared = if black + 1 == length { black } else { length };
        for shared in black..=most_shared {
            scores.push(black * length + shared);
        }
    }
    scores
}

impl Window {
    fn new(first: u8, scores: &[u8]) -> Self {
        let mut low = [0; WINDOW as usize];
        let mut high = [0; WINDOW as usize];
        for offset in 0..WINDOW {
            if scores.contains(&(first + offset)) {
                let entries = if offset < 8 { &mut low } else { &mut high };
                entries[usize::from(offset)] = 1 << (offset % 8);
            }
        }
        Self { low: LookupTable::new(low), high: LookupTable::new(high) }
    }
}

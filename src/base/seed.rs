//! Seeded chance. Every secret and every player's seed is a hash of the run's seed, so none of them
//! gives that seed away.
//!
//! The derivation is a stored format: a recorded seed must give the same games in every release.
//! That is why it uses only SHA-256 and ChaCha20's raw output, and its own range sampling.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::in_hex;

use super::observer::Observer;

/// A seed that nobody can guess: 64 random hex digits.
pub fn random_seed() -> std::io::Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(std::io::Error::other)?;
    Ok(in_hex(&bytes))
}

/// SplitMix64's mixer: a random-looking number for each number. It is for hashing, never for chance.
pub const fn mixed(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// 256 bits of chance. A derived key tells nothing about its parent or its siblings.
#[derive(Clone, Copy, Debug)]
pub struct Key([u8; 32]);

impl Key {
    pub fn from_seed(seed: &str) -> Self {
        Self(Sha256::digest(seed).into())
    }

    pub fn derive(self, purpose: &str, index: u64) -> Self {
        let mut hash = Sha256::new();
        hash.update(self.0);
        hash.update(index.to_le_bytes());
        hash.update(purpose);
        Self(hash.finalize().into())
    }

    /// The key from which a deal's secret or tiles are drawn.
    pub fn deal(self, deal: u64) -> Self {
        self.derive("deal", deal)
    }

    /// The number that a seat is given for its own randomness.
    pub fn player_seed(self, deal: u64, seat: usize) -> u32 {
        let Self(bytes) = self.derive("players", deal).derive("seat", seat as u64);
        u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
    }

    pub fn hex(self) -> String {
        in_hex(&self.0)
    }

    pub fn stream(self) -> Stream {
        Stream(ChaCha20Rng::from_seed(self.0))
    }
}

/// An endless supply of random numbers.
#[derive(Clone, PartialEq)]
pub struct Stream(ChaCha20Rng);

impl Stream {
    /// A uniform number in `0..bound`. The bound must not be zero.
    pub fn below(&mut self, bound: u64) -> u64 {
        // A draw past the last whole multiple of the bound would favour the small numbers.
        let unbiased = u64::MAX / bound * bound;
        loop {
            let drawn = self.0.next_u64();
            if drawn < unbiased {
                return drawn % bound;
            }
        }
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        if items.is_empty() {
            return None;
        }
        let place = self.below(items.len() as u64) as usize;
        Some(&items[place])
    }

    /// The range must not be empty.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        let (least, most) = range.into_inner();
        least + self.below((most - least + 1) as u64) as usize
    }

    pub fn one_of<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        const { assert!(N > 0) };
        items[self.below(N as u64) as usize]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let other = self.below(last as u64 + 1) as usize;
            items.swap(last, other);
        }
    }
}

/// The given seed or a random one. It is told at once, so that a run that goes wrong can be repeated.
pub fn announced_seed(given: Option<String>, observer: &dyn Observer) -> std::io::Result<String> {
    let seed = given.map_or_else(random_seed, Ok)?;
    observer.remark(&format!("seed: {}", super::text::printable(&seed)));
    Ok(seed)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The vectors come from a separate implementation of the steps in `docs/seeds.md`.
    #[test]
    fn the_derivation_never_changes() {
        let key = Key::from_seed("7");
        let mut stream = key.deal(3).stream();
        for expected in [124, 963, 458, 83, 923, 653, 44, 135, 634, 657] {
            assert_eq!(stream.below(1000), expected);
        }

        let seeds = [(0, 0), (0, 1), (1, 0)].map(|(deal, seat)| key.player_seed(deal, seat));
        assert_eq!(seeds, [3085867696, 701827718, 1649874363]);

        let mut order = [0, 1, 2, 3, 4, 5, 6, 7];
        key.derive("order", 0).stream().shuffle(&mut order);
        assert_eq!(order, [6, 2, 5, 0, 4, 7, 1, 3]);
    }

    #[test]
    fn random_seeds_are_long_and_differ() {
        let first = random_seed().unwrap();
        let second = random_seed().unwrap();
        assert_eq!(first.len(), 64);
        assert_ne!(first, second);
    }
}

//! What the search has learnt about positions, in a table of fixed size that all threads share.
//!
//! A position is known by 96 bits of its hash. Nothing is locked. If two threads write an entry at
//! once, the mixture that they leave matches neither hash, so the entry counts as absent.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::codebook::Id;
use super::kernel::large_vec;
use crate::base::mixed;

const MIN_ENTRIES: usize = 1 << 10;
/// At 16 bytes each, 128 MiB.
const MAX_ENTRIES: usize = 1 << 23;

/// A sum of random-looking numbers, one for each fact about a position, such as each of its secrets.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PositionHash {
    first: u64,
    second: u64,
}

impl PositionHash {
    /// The hash of one fact, which is given as a number.
    #[inline]
    pub fn of(fact: u64) -> Self {
        let first = mixed(fact.wrapping_add(0x9e37_79b9_7f4a_7c15));
        Self { first, second: mixed(first) }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self {
            first: self.first.wrapping_add(other.first),
            second: self.second.wrapping_add(other.second),
        }
    }

    /// Only 64 of the bits.
    #[inline]
    pub fn short(self) -> u64 {
        self.first
    }
}

/// The hash of each code, worked out in advance.
pub struct CodeHashes(Vec<PositionHash>);

impl CodeHashes {
    pub fn new(code_count: usize) -> Self {
        Self((0..code_count as u64).map(PositionHash::of).collect())
    }

    #[inline]
    pub fn of_secrets(&self, secrets: &[Id]) -> PositionHash {
        let mut sum = PositionHash::default();
        for &secret in secrets {
            sum = sum.plus(self.0[secret as usize]);
        }
        sum
    }
}

/// What is known about the cost of a position.
#[derive(Clone, Copy, Default)]
pub struct Bound {
    /// The position costs at least this much.
    pub least: u32,
    /// Whether it costs exactly `least`.
    pub is_exact: bool,
    /// Whether `least` is already as high as a survey of the position would make it.
    pub is_surveyed: bool,
}

impl Bound {
    /// All that either of them knows.
    #[inline]
    pub fn joined(self, other: Self) -> Self {
        Self {
            least: self.least.max(other.least),
            is_exact: self.is_exact || other.is_exact,
            is_surveyed: self.is_surveyed || other.is_surveyed,
        }
    }

    #[inline]
    fn pack(self) -> u32 {
        (self.least << 2) | (u32::from(self.is_surveyed) << 1) | u32::from(self.is_exact)
    }

    #[inline]
    fn unpack(bits: u32) -> Self {
        Self { least: bits >> 2, is_exact: bits & 1 != 0, is_surveyed: bits & 2 != 0 }
    }
}

#[derive(Default)]
struct CacheEntry {
    /// The first half of the hash, XORed with `data`. It matches only if both were written together.
    check: AtomicU64,
    /// The top 32 bits of the second half of the hash, and below them the packed bound.
    data: AtomicU64,
}

impl CacheEntry {
    /// `None` if the entry is for another position.
    #[inline]
    fn read(&self, hash: PositionHash) -> Option<Bound> {
        let data = self.data.load(Relaxed);
        let check = self.check.load(Relaxed);
        let is_match = check ^ data == hash.first && data >> 32 == hash.second >> 32;
        is_match.then_some(Bound::unpack(data as u32))
    }

    #[inline]
    fn write(&self, hash: PositionHash, bound: Bound) {
        let data = ((hash.second >> 32) << 32) | u64::from(bound.pack());
        self.check.store(hash.first ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }

    /// The least cost of whichever position the entry holds.
    #[inline]
    fn least(&self) -> u32 {
        Bound::unpack(self.data.load(Relaxed) as u32).least
    }
}

/// The two entries in which a position may be kept.
#[derive(Default)]
#[repr(align(32))]
struct Bucket {
    /// It keeps the position with the highest cost, which is likely to have taken the most work.
    costliest: CacheEntry,
    /// It keeps the latest of the other positions.
    latest: CacheEntry,
}

pub struct Cache {
    /// Their number is a power of two.
    buckets: Vec<Bucket>,
}

impl Cache {
    pub fn new(entries: usize) -> Self {
        let bucket_count = entries.clamp(MIN_ENTRIES, MAX_ENTRIES).next_power_of_two() / 2;
        let mut buckets = large_vec(bucket_count);
        buckets.resize_with(bucket_count, Bucket::default);
        Self { buckets }
    }

    #[inline]
    fn bucket(&self, hash: PositionHash) -> &Bucket {
        &self.buckets[hash.second as usize & (self.buckets.len() - 1)]
    }

    /// Starts to fetch a position's entries from memory, so that several fetches can overlap.
    #[inline]
    pub fn touch(&self, hash: PositionHash) {
        std::hint::black_box(self.bucket(hash).costliest.data.load(Relaxed));
    }

    /// A position that is not in the cache has a bound of zero.
    #[inline]
    pub fn get(&self, hash: PositionHash) -> Bound {
        let Bucket { costliest, latest } = self.bucket(hash);
        costliest.read(hash).or_else(|| latest.read(hash)).unwrap_or_default()
    }

    #[inline]
    pub fn put(&self, hash: PositionHash, bound: Bound) {
        let Bucket { costliest, latest } = self.bucket(hash);
        // A position that already has an entry stays in it, so that it never has two.
        let suits_costliest = bound.least >= costliest.least() || costliest.read(hash).is_some();
        let entry = if suits_costliest && latest.read(hash).is_none() { costliest } else { latest };
        entry.write(hash, bound);
    }
}

//! What every other folder needs, and no game or player is part of.
//!
//! A run's seed becomes a [`Key`], from which every deal and every player's randomness is
//! derived. What users hand in is read by [`files`], [`table`] and [`words`], and whatever they wrote passes
//! through [`text`] before it is shown. Long work reports to an [`Observer`].

mod file_stems;
pub mod files;
mod game_numbers;
mod hash;
mod locks;
pub mod log;
mod observer;
mod seed;
pub mod table;
pub mod text;
pub mod words;

pub use file_stems::FileStems;
pub use game_numbers::GameNumbers;
pub use hash::{in_hex, short_hash};
pub use locks::lock;
pub use observer::{Observer, Unwatched};
pub use seed::{Key, Stream, announced_seed, mixed, random_seed};

/// For a count that JSON leaves out unless there is something to count.
pub fn is_zero(count: &u64) -> bool {
    *count == 0
}

//! Private copies of players' folders, so that no build or game changes what was handed in.
//!
//! An [`Original`] is a folder as far as it counts, and one walk over it gives both its hash and its
//! copy. The run's [`Copies`] choose a [`Place`] for each, from which `../` leads where it does from
//! the original.

mod original;
#[cfg_attr(windows, path = "places_beside.rs")]
mod places;

pub(super) use original::LIMIT;
pub use original::{Arrangement, BadCopy, Original};
pub use places::{Copies, Place};

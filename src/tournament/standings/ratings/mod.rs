//! The ratings of a league at tables. `fit` finds them, and `noise` says how far to trust them.

mod fit;
mod matrix;
mod noise;

pub use fit::{Meeting, Ratings, tallies};

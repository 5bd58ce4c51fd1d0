//! Gives marks for a class's results.
//!
//! Each [`Mark`] has a [`Test`], which `judge` holds against one entrant's `Performance`. That gives
//! an [`Award`], and an entrant's awards are its [`Grade`].

mod grades;
mod judge;
mod mark;
mod performance;

pub use grades::{Award, Grade, Grades};
pub use mark::{Mark, Test, check_baselines, read};
pub use performance::{Hindsight, WithoutLuck};

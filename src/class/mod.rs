//! A class: who is in it, what each has handed in, and the marks for that.
//!
//! [`Class::read`] takes a tournament file's description, and works out its entrants. They come from
//! its `[[player]]`s, its `roster` and its `submissions`, and `commands` says what is run for each.
//!
//! [`Class::open`] makes a gauntlet of them, under a policy that plays again whoever has changed.
//! [`Class::play`] plays it, and the [`marks`] then judge the results.

mod commands;
mod entrants;
mod folders;
mod gradebook;
mod grading;
mod main_files;
pub mod marks;
mod reading;
pub mod roster;
mod submissions;

pub use gradebook::Gradebook;
pub use reading::{Class, Part};

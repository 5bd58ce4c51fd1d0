//! A class: who is in it, what each has handed in, and the marks for that.
//!
//! [`Class::read`] takes a tournament file's description, and works out its entrants. They come from
//! its `[[player]]`s, its `roster` and its `submissions`, and `commands` says what is run for each.
//!
//! [`Class::play`] runs them as a gauntlet, under a policy that plays again whoever has changed. The
//! [`marks`] then judge the results.

mod commands;
mod entrants;
pub mod marks;
mod reading;
mod regrading;
pub mod roster;
mod sheet;
mod submissions;

pub use reading::Class;

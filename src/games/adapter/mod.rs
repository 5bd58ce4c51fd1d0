//! Any game, without its types.
//!
//! There is a trait for each stage of a game's life: [`Entry`] before it has settings, [`Ruleset`]
//! once they are checked, and [`AnyTable`] while it is played. A game whose moves are codes or words
//! also has a [`Vocabulary`].
//!
//! Every table is one generic implementation, inside which moves and views keep their own types.
//! Entries and rulesets come in three kinds: a built-in game's, a program's, and that of a guessing
//! game's makers.

mod entry;
mod ruleset;
mod strategy;
mod table;

pub use entry::Entry;
pub use ruleset::{BadRecord, NoVocabulary, Ruleset, Vocabulary};
pub use strategy::{AnyStrategy, Question};
pub use table::{AnyTable, Occupant, Received, Seating};

pub(super) use table::seat_at;

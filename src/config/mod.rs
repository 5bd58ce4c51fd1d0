//! One description of a run, which flags and a tournament file both fill.
//!
//! Each setting is declared once, as a field of a group in [`settings`]. That makes its flag, its help
//! and its key in a file. A command offers some of the groups, and its [`Flags`] keep what was typed
//! for them. A file's keys are turned into flags too, and all are read together into the
//! [`RunSettings`] of a [`RunDescription`].
//!
//! A game's rules are not declared here but by the game. They stay [`GivenRules`] until the
//! [`GameChoice`] has been opened, since a program must be asked which rules it has.

mod clock;
mod description;
mod fault_limit;
mod file;
mod flags;
mod game;
mod given_rules;
pub mod headings;
mod plays;
mod root;
mod rule_flags;
pub mod settings;
mod shard;
pub mod values;

pub use clock::{Clock, ThinkingTime};
pub use description::RunDescription;
pub use fault_limit::FaultLimit;
pub use file::{
    LanguageTable, MarkTable, Mistakes, Place, Placed, PlayerTable, Reading, RosterColumns, Tables,
};
pub use flags::{Flags, Group, Offer};
pub use game::{GameChoice, GameParser, OpenGame};
pub use given_rules::{Given, GivenRules, read_list};
pub use plays::{Plays, has_ending_of_source, is_script, split_name};
pub use root::{Root, without_root};
pub use rule_flags::{flag_name, game_among, only_for, only_rules_of};
pub use settings::{RunSettings, Terms};
pub use shard::Shard;
pub use values::{Format, MAX_DEALS};

//! The games, one folder each, and what hides their types.
//!
//! A game's folder implements `Definition`, which ties its rules to its settings, strategies and
//! drawing. Its line in `list.rs` then hides its types, so the code outside works with:
//!
//! - an [`AnyGame`], which is a game from that list, a [`program`], or a guessing game's makers' game;
//! - a [`Ruleset`], which is that game with its [`Settings`] checked;
//! - a [`Dealer`], which starts any deal of a run under that ruleset;
//! - an [`AnyTable`], which is one game in progress.

mod connect_four;
pub mod guessing;
pub mod program;
pub mod scrabble;
pub mod tsuro;

mod adapter;
mod any_game;
mod built_in;
mod contest;
mod deal;
mod dealer;
mod definition;
pub mod drawing;
mod list;
mod listed_moves;
mod named;
mod opening;
pub mod replay;
pub mod search;
mod setting;
mod settings;
mod sizes;

pub use adapter::{
    AnyStrategy, AnyTable, BadRecord, Entry, Occupant, Question, Received, Ruleset, Seating,
};
pub use any_game::AnyGame;
pub use contest::{Aim, Better, Contest, RankBy};
pub use deal::Deal;
pub use dealer::{Dealer, Deals};
pub use list::GameName;
pub use named::Sample;
pub use opening::{MAX_OPENING, Opening};
pub use setting::{BadList, Setting, SettingKind};
pub use settings::{BadSetting, SEATS_KEY, Settings};
pub use sizes::Sizes;

use adapter::Vocabulary;
use definition::Definition;
use named::Named;

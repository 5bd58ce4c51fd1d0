//! The wire: JSON lines between the referee and a player, as `docs/protocol.md` describes them.
//!
//! A [`Conversation`] is the referee's side of the talk with one process. It keeps the frame that
//! all games share (ids, errors, giving up), and leaves the lines of a game to that game's
//! [`Wire`]. A table game does not write one: it implements [`TableGame`], and its lines follow from
//! its views and moves.
//!
//! Lines go out through an [`Outbox`]. Bytes that come in are cut up by [`Lines`], and
//! each line is read as an [`Outline`].

mod conversation;
mod frame;
mod json;
mod lines;
mod numbers;
mod object;
mod reply;
pub mod schema;
mod table_game;
mod wire;

pub use conversation::Conversation;
pub use frame::{Asking, Dealt, Limits, Message, NEW_GAME, Outbox, Role, TournamentResult};
pub use json::{
    BadJson, Outline, decode, has_all_fields, in_plain_words, is_same_value, nests_deeper_than,
    read_at_once,
};
pub use lines::{Lines, MAX_LINE, TooLong};
pub use numbers::read_index;
pub use object::{Fields, NotAnObject, Object, Text, UNWRITABLE};
pub use reply::{GiveUp, Reply, bad_message};
pub use table_game::{ListMoves, TableGame, VIEW};
pub use wire::{Heard, Wire};

pub const VERSION: u32 = 1;

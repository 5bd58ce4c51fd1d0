//! The core, which knows no particular game and no particular player.
//!
//! A [`Game`] is a pure value: the rules, and the state of one game. The [`Referee`] holds
//! one, rules on each [`Answer`], and keeps the [`Record`], from which each seat's result follows.
//! A [`Table`] seats [`Player`]s around a referee. It shows the player whose turn it
//! is its view, and puts the answer to the referee.
//!
//! Nothing here reads a clock. A timeout reaches the referee as an answer like any other.

pub mod audit;
mod digest;
mod fault;
mod game;
mod player;
mod points;
mod record;
mod refusal;
mod results;
mod rulings;
mod strategy;
mod table;
mod time;
mod times;

pub use digest::Digest;
pub use fault::{Evidence, Fault, FaultKind, History, labelled};
pub use game::{Ejection, Game, Seat, Status};
pub use player::{Absent, Ending, Halt, Player, SeatView};
pub use points::Points;
pub use record::{Discrepancy, Event, Happening, RecentMoves, Record};
pub use refusal::{ErrorKind, Refusal};
pub use results::{Ranks, SeatResult, count_forgiven, ranked, table_ranks};
pub use rulings::{Answer, Referee, Ruling};
pub use strategy::{BuiltIn, Strategy, chance};
pub use table::{Rulebook, Table};
pub use time::{AnswerTime, TimeSpent};
pub use times::Times;

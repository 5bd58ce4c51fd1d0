//! The core, which knows no particular game and no particular player.
//!
//! A [`game::Game`] is a pure value: the rules, and the state of one game. The [`Referee`] holds
//! one, rules on each [`Answer`], and keeps the [`Record`], from which each seat's result follows.
//! A [`table::Table`] seats [`player::Player`]s around a referee. It shows the player whose turn it
//! is its view, and puts the answer to the referee.
//!
//! Nothing here reads a clock. A timeout reaches the referee as an answer like any other.

pub mod audit;
mod fault;
pub mod game;
pub mod player;
mod points;
mod record;
pub mod refusal;
pub mod results;
mod rulings;
pub mod strategy;
pub mod table;
mod time;
mod times;

pub use fault::{Evidence, Fault, FaultKind, History, labelled};
pub use points::Points;
pub use record::{Discrepancy, Event, Happening, Record};
pub use rulings::{Answer, Referee, Ruling};
pub use time::{AnswerTime, TimeSpent};
pub use times::Times;

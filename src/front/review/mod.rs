//! Holds games against best play: `pegboard review`.
//!
//! A guessing game's [`Games`] are read from a tournament's journals, and give the [`Reviews`] of
//! their players. [`Reviewing`] does all that for a report or for marks, and spares
//! the players whose reviews a journal has `kept`. [`text`] lays reviews out.
//! All that is for the guessing games. `mistakes` reviews one game of an open game for two.

mod games;
mod kept;
mod mistakes;
mod players;
mod request;
mod reviewing;
pub mod text;

pub use games::Games;
pub use players::{PlayerReview, Reviews};
pub use request::ReviewRequest;
pub use reviewing::Reviewing;

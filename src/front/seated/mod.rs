//! A person at the table of any game, against strategies or bots.
//!
//! An [`Invitation`] is what the command line offers. It holds a [`Sitting`], which is one table at
//! which the person has the open seat, and whose processes end with it. The terminal and the browser
//! both ask that for a [`Scene`] to show, and pass on the person's answer to its [`Question`],
//! which is made by `typing` or by `picks`.
//!
//! Nothing but a scene reaches the person, so whatever makes one must keep the game's secrets.

mod drawings;
mod invitation;
#[cfg(feature = "web")]
mod offer;
mod picks;
mod question;
mod scene;
mod sitting;
mod typing;
mod verdict;

pub use invitation::{Invitation, Opponents, Wishes, table_games};
pub use question::Question;
pub use scene::{Scene, Stage, Told};
pub use sitting::Sitting;
#[cfg(feature = "web")]
pub use {drawings::Drawing, offer::Offer, picks::Next};

//! A person at the table of any game, against strategies or bots.
//!
//! An [`Invitation`] is what the command line offers. It holds a [`Sitting`], which is one table at
//! which the person has the open seat, and whose processes end with it. The terminal and the browser
//! both ask that for a [`Scene`] to show, and pass on the person's answer to its [`Question`].
//!
//! Nothing but a scene reaches the person, so `scene` is the one place that keeps secrets.

mod invitation;
#[cfg(feature = "web")]
mod offer;
mod question;
mod scene;
mod sitting;

pub use invitation::{Invitation, Opponents, Wishes, table_games};
pub use question::Question;
pub use scene::{Scene, Stage, Told};
pub use sitting::Sitting;
#[cfg(feature = "web")]
pub use {offer::Offer, question::Next, scene::Drawing};

//! The only code that starts processes: their groups, their pipes and their deadlines.

pub mod build;
mod child;
mod clock;
mod hints;
mod launch;
mod player;
pub mod sandbox;
mod session;
mod supervisor;

pub use child::Child;
pub use clock::{Clock, Deadline};
pub use launch::{Launch, StartError};
pub use player::Subprocess;
pub use supervisor::Supervisor;

//! The journal: a log that holds a whole tournament.
//!
//! A run holds a [`Journal`], and appends a line for each finished game. A [`Reader`] gives back the
//! [`Header`] and then each line that has not been set aside. An `Archive` boils those lines down to what the
//! standings need and to each player's [`Notes`], both to resume a run and to report on one.

mod archive;
mod errors;
pub mod fingerprint;
mod glance;
mod header;
mod identity;
mod imports;
mod joined;
mod lines;
mod merging;
mod notes;
mod outcome;
mod reader;
mod resuming;
mod seal;
mod writer;

pub use errors::BadJournal;
pub use header::Header;
pub use joined::Joined;
pub use lines::{GameLine, PointsLine, RawGame, WarningLine};
pub use merging::merge;
pub use notes::{CheckResult, Notes};
pub use outcome::Outcome;
pub use reader::Reader;
pub use writer::Journal;

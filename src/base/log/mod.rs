//! A file of JSON lines that one run adds to, and that outlives a kill at any moment.
//!
//! A run holds a [`Log`], which locks the file and appends whole lines. Any command may read its
//! [`LogLines`], which tell a torn end from damage. A tournament's journal and a search's are both logs.

mod claims;
mod held;
mod lines;

pub use held::{BadLog, Log};
pub use lines::{BadLogLine, LogEnd, LogLines, copy_pipes, is_log};

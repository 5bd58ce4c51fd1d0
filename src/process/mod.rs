//! The only code that starts processes.
//!
//! A [`Launch`] is a command with its folder and sandbox. Starting one gives a [`Link`], which
//! exchanges bytes with the process by a [`Deadline`]. A `Session` cuts those bytes into lines and
//! finds the answer among them. A [`Subprocess`] is a `Player` made of one session after another:
//! it turns what a process does wrong into a fault, and then replaces the process. A
//! [`RulesProcess`] asks a game's program through the same sessions.
//!
//! Every time limit is kept by a [`Stopwatch`]. It asks the link what the process has been doing,
//! and its `Timesheet` charges only the time in which the process ran or chose to sleep.
//!
//! The [`Supervisor`] hears Ctrl-C, and sees to it that no process outlives the referee.
//! Everything that depends on the operating system is in `unix/`, `windows/` and `sandbox/`.

pub mod build;
mod causes;
mod clock;
pub mod copies;
mod cores;
mod hints;
mod launch;
mod link;
mod player;
#[cfg_attr(windows, allow(dead_code, reason = "only a sandbox shares out the disk"))]
mod private_folder;
mod recording;
mod rules_process;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux enforces one"))]
pub mod sandbox;
mod session;
mod stopwatch;
mod supervisor;
mod tail;
mod timesheet;
pub mod tools;
#[cfg(unix)]
mod unix;
mod warning;
#[cfg(windows)]
mod windows;
mod words;

pub use clock::{Clock, Deadline, GameTime};
pub use launch::{BadCommand, Launch, StartError};
pub use player::Subprocess;
pub use recording::{Overheard, Recorder, Trace};
pub use rules_process::{Failure, RulesProcess};
pub use stopwatch::Stopwatch;
pub use supervisor::{Supervisor, set_last_words};
pub use system::{PROGRAM_ENDINGS, survive_file_size_limit, tells_waiting_from_sleeping};
pub use warning::{Parting, Warning};

use link::Link;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

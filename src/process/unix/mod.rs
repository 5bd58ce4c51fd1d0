//! Processes on Linux and macOS.
//!
//! A [`Child`] is the `Link`. Each leads a process group, so that one signal ends all that it
//! started. Its `Family` also has those who left the group, and finds them among the `Orphans`.
//! Its `Meter` adds up what they have done, and in a sandbox its `Warden` watches what they use.
//! The [`Oversight`] of the whole run hears signals, and its `Watchdog` ends the groups if the referee
//! itself is killed.

mod child;
mod family;
mod inspection;
mod meter;
mod orphans;
mod oversight;
pub mod procfs;
mod search;
mod signals;
pub mod storage;
mod warden;
mod watchdog;

use std::io;
use std::process::Command;

use rustix::io::Errno;

use super::Launch;

pub use child::Child;
pub use oversight::Oversight;
pub use signals::survive_file_size_limit;

/// Programs look in these for their temporary folder.
pub const TEMPORARY_FOLDER_VARIABLES: &[&str] = &["TMPDIR"];
/// What `./bot` may stand for, apart from a file of just that name.
pub const PROGRAM_ENDINGS: &[&str] = &[];

/// The command for `launch`'s program and arguments.
pub fn command(launch: &Launch) -> io::Result<Command> {
    let mut command = Command::new(&launch.words[0]);
    command.args(&launch.words[1..]);
    Ok(command)
}

/// Whether the system tells a process that waits for a core from one that sleeps.
pub fn tells_waiting_from_sleeping() -> bool {
    procfs::own_counts().is_some()
}

/// Whether a process could not be started because the machine, not its command, is at fault.
pub fn is_out_of_resources(error: &io::Error) -> bool {
    let number = Errno::from_io_error(error);
    matches!(number, Some(Errno::MFILE | Errno::NFILE | Errno::AGAIN | Errno::NOMEM))
}

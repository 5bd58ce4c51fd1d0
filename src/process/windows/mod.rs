//! Processes on Windows.
//!
//! A [`Child`] is the `Link`. Its `Job` holds all that it starts, ends them together, and counts
//! their running time. Its pipes are an `Inlet` and two `Outlet`s, which never block the referee.
//! The [`Oversight`] of the whole run hears Ctrl-C. Windows itself ends the jobs if the referee is
//! killed.
#![allow(unsafe_code)]

mod child;
mod job;
mod oversight;
mod pipes;
mod programs;
pub mod storage;
mod transfer;

use std::io::{self, ErrorKind};

use windows_sys::Win32::Foundation::{
    ERROR_COMMITMENT_LIMIT, ERROR_NO_SYSTEM_RESOURCES, ERROR_NOT_ENOUGH_QUOTA,
    ERROR_TOO_MANY_OPEN_FILES, FALSE, WIN32_ERROR,
};
use windows_sys::core::BOOL;

pub use child::Child;
pub use oversight::Oversight;
pub use programs::{PROGRAM_ENDINGS, command};

/// Programs look in these for their temporary folder.
pub const TEMPORARY_FOLDER_VARIABLES: &[&str] = &["TMPDIR", "TMP", "TEMP"];

/// Windows counts the time that a job has run, and nothing else.
pub fn tells_waiting_from_sleeping() -> bool {
    false
}

/// Windows has no such limit.
pub fn survive_file_size_limit() -> io::Result<()> {
    Ok(())
}

/// Whether a process could not be started because the machine, not its command, is at fault.
pub fn is_out_of_resources(error: &io::Error) -> bool {
    let shortages = [
        ERROR_TOO_MANY_OPEN_FILES,
        ERROR_NO_SYSTEM_RESOURCES,
        ERROR_COMMITMENT_LIMIT,
        ERROR_NOT_ENOUGH_QUOTA,
    ];
    error.kind() == ErrorKind::OutOfMemory || shortages.contains(&code_of(error))
}

fn code_of(error: &io::Error) -> WIN32_ERROR {
    error.raw_os_error().unwrap_or_default().cast_unsigned()
}

/// Most calls return only whether they worked, and leave the reason to be asked for.
fn checked(has_worked: BOOL) -> io::Result<()> {
    if has_worked == FALSE { Err(io::Error::last_os_error()) } else { Ok(()) }
}

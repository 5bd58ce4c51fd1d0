//! What the mock player does on Windows, where `unix.rs` uses signals and sessions.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process;

use anyhow::Result;
use windows_sys::Win32::Foundation::{STATUS_ACCESS_VIOLATION, TRUE};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, DETACHED_PROCESS};

#[allow(unsafe_code)]
pub fn close_stdout_and_hang() -> Result<()> {
    // SAFETY: nothing is printed after this.
    drop(unsafe { OwnedHandle::from_raw_handle(io::stdout().as_raw_handle()) });
    std::thread::sleep(super::LONG_SLEEP);
    Ok(())
}

#[allow(unsafe_code)]
pub fn ignore_signals() -> Result<()> {
    // SAFETY: with no handler, the call only has Ctrl-C ignored.
    unsafe { SetConsoleCtrlHandler(None, TRUE) };
    Ok(())
}

pub fn die_of_a_bad_pointer() -> Result<()> {
    process::exit(STATUS_ACCESS_VIOLATION)
}

/// The child has no console, and a process group of its own.
pub fn start_daemon() -> Result<()> {
    let mut daemon = super::child_command("child")?;
    super::note_pid(
        daemon.creation_flags(DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP).spawn()?.id(),
    )
}

//! What the supervisor keeps on Windows, for all the processes of a run.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{io, mem, process};

use windows_sys::Win32::Foundation::TRUE;
use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SetErrorMode};
use windows_sys::core::BOOL;

use super::checked;
use super::job::Job;
use crate::process::supervisor::{INTERRUPTED_STATUS, wait_for_clean_stop};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The default one leaves Ctrl-C alone.
#[derive(Default)]
pub struct Oversight {}

impl Oversight {
    pub fn begin() -> io::Result<Self> {
        // SAFETY: the handler is a function, which lasts as long as the program.
        checked(unsafe { SetConsoleCtrlHandler(Some(hear_request_to_stop), TRUE) })?;
        // Bots inherit this. One that lacks a DLL then fails at once, with no dialog to close.
        // SAFETY: the call takes only a number.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS) };

        // Otherwise every wait lasts to the next tick of the clock, and those are 16 ms apart.
        // SAFETY: the call takes only a number of milliseconds.
        unsafe { timeBeginPeriod(1) };

        // A bot gets its own job only a moment after it is started. This one covers that moment. It
        // must stay open to the end, since closing it would end the referee too.
        let everybody = Job::new()?;
        if everybody.add_referee().is_ok() {
            mem::forget(everybody);
        }
        Ok(Self {})
    }

    pub fn is_interrupted(&self) -> bool {
        IS_INTERRUPTED.load(Relaxed)
    }

    /// The jobs end the players of a killed referee. Nothing is left to remove its folder.
    pub fn prepare(&self, _run_folder: Option<&Path>) -> io::Result<()> {
        Ok(())
    }
}

/// Windows calls it on a new thread, for Ctrl-C, for Ctrl-Break, and when the console is closed.
extern "system" fn hear_request_to_stop(_kind: u32) -> BOOL {
    IS_INTERRUPTED.store(true, Relaxed);
    wait_for_clean_stop();
    // This loses nothing: a journal has every finished game, and the jobs end the players.
    process::exit(INTERRUPTED_STATUS)
}

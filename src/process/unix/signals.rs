//! What the referee does when it is sent a signal.

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;
use std::{io, ptr, thread};

use signal_hook::consts::{SIGCHLD, SIGCONT, SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::{flag, iterator, low_level};

use crate::base::lock;
use crate::process::supervisor::{INTERRUPTED_STATUS, wait_for_clean_stop};

/// The signals that have come. The default one hears none.
#[derive(Default)]
pub struct Signals {
    is_interrupted: Arc<AtomicBool>,
    is_newly_resumed: Arc<AtomicBool>,
    resumed: Mutex<Option<Instant>>,
}

impl Signals {
    /// `on_child_exit` is called on another thread, soon after any child has ended.
    pub fn listen(on_child_exit: impl Fn() + Send + 'static) -> io::Result<Arc<Self>> {
        let heard = Arc::new(Self::default());
        let mut stops = vec![SIGINT, SIGTERM];
        // `nohup` asks for a run that outlives its terminal.
        if !is_ignored(SIGHUP) {
            stops.push(SIGHUP);
        }
        // The handlers set the flags, since the thread below may have to wait for a core.
        for &signal in &stops {
            flag::register(signal, Arc::clone(&heard.is_interrupted))?;
        }
        flag::register(SIGCONT, Arc::clone(&heard.is_newly_resumed))?;

        // Handling SIGCHLD also undoes an inherited order to ignore it, which loses exit statuses.
        let mut arrivals = iterator::Signals::new(stops.iter().chain(&[SIGCONT, SIGCHLD]))?;
        let signals = Arc::clone(&heard);
        thread::Builder::new().spawn(move || {
            for signal in arrivals.forever() {
                match signal {
                    SIGCHLD => on_child_exit(),
                    SIGCONT => signals.date_resumption(),
                    _ => exit_unless_stopped_in_time(),
                }
            }
        })?;
        Ok(heard)
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Relaxed)
    }

    /// When the referee last went on after being stopped, as by Ctrl-Z or a scheduler.
    pub fn resumed(&self) -> Option<Instant> {
        self.date_resumption();
        *lock(&self.resumed)
    }

    fn date_resumption(&self) {
        let mut resumed = lock(&self.resumed);
        if self.is_newly_resumed.swap(false, Relaxed) {
            *resumed = Some(Instant::now());
        }
    }
}

/// From here on, a file that may not grow is a failed write with a message, as a full disk is.
pub fn survive_file_size_limit() -> io::Result<()> {
    flag::register(SIGXFSZ, Arc::default()).map(drop)
}

/// This loses nothing: a journal has every finished game, and the watchdog ends the players.
fn exit_unless_stopped_in_time() {
    wait_for_clean_stop();
    low_level::exit(INTERRUPTED_STATUS);
}

#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action, the call only fills `action`, for which all zeros are valid too.
    let action = unsafe {
        libc::sigaction(signal, ptr::null(), action.as_mut_ptr());
        action.assume_init()
    };
    action.sa_sigaction == libc::SIG_IGN
}

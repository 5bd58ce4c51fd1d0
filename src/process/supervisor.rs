//! Hears a request to stop, and sees to it that no player's process outlives the referee.

use std::io::Write;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;
use std::{io, thread};

use super::Deadline;
use super::cores::Cores;
use super::private_folder::TemporaryDisk;
use super::system::Oversight;
use crate::base::lock;
use crate::referee::Halt;

/// A scheduler that ends a whole job signals its processes one by one, in no fixed order.
const TIME_FOR_A_SIGNAL_TO_SPREAD: Duration = Duration::from_millis(500);
/// How long a clean stop may take. A built-in strategy can think for minutes without a look up.
const TIME_TO_STOP: Duration = Duration::from_millis(800);
pub(super) const INTERRUPTED_STATUS: i32 = 130;

static LAST_WORDS: Mutex<String> = Mutex::new(String::new());

/// They are written to stderr if the program must end without a clean stop.
pub fn set_last_words(text: String) {
    *lock(&LAST_WORDS) = text;
}

/// If this returns, no clean stop has come about.
pub(super) fn wait_for_clean_stop() {
    thread::sleep(TIME_TO_STOP);
    let _ = io::stderr().write_all(lock(&LAST_WORDS).as_bytes());
}

/// There is one for a whole program, since signals and orphans belong to the program.
/// The default one leaves both alone, which is enough where every player is built in.
#[derive(Default)]
pub struct Supervisor {
    pub cores: Arc<Cores>,
    /// Set up with the first process.
    disk: OnceLock<Arc<TemporaryDisk>>,
    /// It is dropped last, to remove what is left on the disk.
    pub(super) oversight: Oversight,
}

impl Supervisor {
    /// From here on, Ctrl-C, SIGTERM and SIGHUP ask for a clean stop. If none has come about within
    /// a second, the program ends without one.
    pub fn new() -> io::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            cores: Arc::default(),
            disk: OnceLock::new(),
            oversight: Oversight::begin()?,
        }))
    }

    pub fn check(&self) -> Result<(), Halt> {
        if self.oversight.is_interrupted() { Err(Halt::Interrupted) } else { Ok(()) }
    }

    /// For when a process may have been told to stop. Fails if the referee is soon told so too.
    pub(super) fn wait_for_interrupt(&self) -> Result<(), Halt> {
        let deadline = Deadline::within(TIME_FOR_A_SIGNAL_TO_SPREAD);
        while !deadline.has_passed() && !self.oversight.is_interrupted() {
            thread::sleep(Duration::from_millis(5));
        }
        self.check()
    }

    pub(super) fn disk(&self) -> &Arc<TemporaryDisk> {
        self.disk.get_or_init(|| Arc::new(TemporaryDisk::new()))
    }

    /// Must succeed before a process is started.
    pub(super) fn prepare(&self) -> io::Result<()> {
        self.oversight.prepare(self.disk().run_folder())
    }
}

//! What the supervisor keeps on Linux and macOS, for all the processes of a run.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::orphans::Orphans;
use super::signals::Signals;
use super::watchdog::Watchdog;
use crate::base::lock;

/// The default one leaves signals and orphans alone.
#[derive(Default)]
pub struct Oversight {
    pub(super) signals: Arc<Signals>,
    pub(super) orphans: Arc<Orphans>,
    pub(super) watchdog: Mutex<Watchdog>,
}

impl Oversight {
    pub fn begin() -> io::Result<Self> {
        let orphans = Arc::new(Orphans::adopt());
        let to_reap = Arc::clone(&orphans);
        let signals = Signals::listen(move || to_reap.reap())?;
        Ok(Self { signals, orphans, watchdog: Mutex::default() })
    }

    pub fn is_interrupted(&self) -> bool {
        self.signals.is_interrupted()
    }

    /// Sees to it that `run_folder` is removed, and the players ended, even if the referee is killed.
    pub fn prepare(&self, run_folder: Option<&Path>) -> io::Result<()> {
        lock(&self.watchdog).start(&self.orphans, run_folder)
    }
}

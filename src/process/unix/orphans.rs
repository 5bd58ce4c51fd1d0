//! Processes whose parent has ended. Linux hands them to the referee, which must end and reap them.

use std::collections::HashSet;
use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, PoisonError, RwLock};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, waitpid};

use super::procfs;
use crate::base::lock;

/// Tells the orphans from the referee's other children. The default one adopts none.
#[derive(Default)]
pub struct Orphans {
    is_adopting: bool,
    /// The watchdog, and children that this program was started with, such as a shell's `>(tee)`.
    spared: Mutex<HashSet<Pid>>,
    /// The players' first processes.
    leaders: Mutex<HashSet<Pid>>,
    /// A child that is being started is in neither set yet, and would pass for an orphan. So each
    /// start shares this lock, and whoever ends or reaps orphans has it alone.
    starts: RwLock<()>,
}

impl Orphans {
    pub fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(getpid()));
        let spared = Mutex::new(own_children().into_iter().collect());
        Self { is_adopting: true, spared, ..Self::default() }
    }

    pub fn start_spared(&self, command: &mut Command) -> io::Result<Child> {
        self.start(command, &self.spared)
    }

    pub fn start_leader(&self, command: &mut Command) -> io::Result<Child> {
        self.start(command, &self.leaders)
    }

    fn start(&self, command: &mut Command, set: &Mutex<HashSet<Pid>>) -> io::Result<Child> {
        // Only Linux makes a pipe and keeps it from other children in one step. Elsewhere, a bot that
        // starts at the same moment could inherit this one's pipes, and hold them open.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = cfg!(not(target_os = "linux")).then(|| lock(&ONE_AT_A_TIME));
        let _starting = self.starts.read();
        let child = command.spawn()?;
        lock(set).insert(Pid::from_child(&child));
        Ok(child)
    }

    /// It may also have a leader that is only just starting.
    pub fn list(&self) -> Vec<Pid> {
        let mut children = if self.is_adopting { own_children() } else { Vec::new() };
        let spared = lock(&self.spared);
        let leaders = lock(&self.leaders);
        children.retain(|child| !spared.contains(child) && !leaders.contains(child));
        children
    }

    /// Reaps those that have ended by themselves.
    pub fn reap(&self) {
        // Usually there is none, and then no start need be held up.
        if self.list().is_empty() {
            return;
        }
        let _alone = self.starts.write().unwrap_or_else(PoisonError::into_inner);
        for orphan in self.list() {
            let _ = waitpid(Some(orphan), WaitOptions::NOHANG);
        }
    }

    /// `leader` has been reaped. Ends the orphans that `is_its` picks, or all if no leader is left.
    pub fn end_those_of(&self, leader: Pid, is_its: impl Fn(Pid) -> bool) {
        lock(&self.leaders).remove(&leader);
        if self.list().is_empty() {
            return;
        }
        let _alone = self.starts.write().unwrap_or_else(PoisonError::into_inner);
        let was_last = lock(&self.leaders).is_empty();
        // Ending an orphan makes orphans of its own children, so this goes on until none is found.
        loop {
            let mut killed = Vec::new();
            for orphan in self.list() {
                if (was_last || is_its(orphan)) && kill_process(orphan, Signal::KILL).is_ok() {
                    killed.push(orphan);
                }
            }
            if killed.is_empty() {
                return;
            }
            for orphan in killed {
                let _ = waitpid(Some(orphan), WaitOptions::empty());
            }
        }
    }
}

/// Orphans go to the main thread, whose id is that of the process.
fn own_children() -> Vec<Pid> {
    procfs::children(getpid(), getpid())
}

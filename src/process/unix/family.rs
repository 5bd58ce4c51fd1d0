//! A player's first process, and all the processes that have come from it.

use std::os::unix::process::CommandExt;
use std::process::{self, Command};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, mem};

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

use super::orphans::Orphans;
use super::procfs;
use super::search::{Member, Search, is_machine_swamped};
use crate::base::lock;

/// Processes inherit this variable, which shows whose they are even after they leave their group.
const MARK_VARIABLE: &str = "PEGBOARD_PROCESS";

#[derive(Clone)]
pub struct Family {
    /// It leads a process group of the same id.
    leader: Pid,
    /// The variable and its value, as a process's environment holds them.
    mark: String,
    orphans: Arc<Orphans>,
    /// Locked for as long as a survey holds the family still.
    stops: Arc<Mutex<Stops>>,
}

/// The stops that the referee has caused.
#[derive(Default)]
struct Stops {
    is_paused: bool,
    held: Duration,
}

pub struct Survey {
    pub members: Vec<Member>,
    /// They are stopped only so that they can be looked at.
    pub are_held: bool,
}

impl Family {
    pub fn start(
        command: &mut Command,
        orphans: &Arc<Orphans>,
    ) -> io::Result<(process::Child, Self)> {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let value = format!("{}-{}", process::id(), STARTED.fetch_add(1, Relaxed));
        let child = orphans.start_leader(command.process_group(0).env(MARK_VARIABLE, &value))?;
        let family = Self {
            leader: Pid::from_child(&child),
            mark: format!("{MARK_VARIABLE}={value}"),
            orphans: Arc::clone(orphans),
            stops: Arc::default(),
        };
        Ok((child, family))
    }

    /// Finds the members, and passes them to `look`. Among hundreds of running threads the referee
    /// would need minutes for that, so a family that may be their source is held still meanwhile.
    pub fn survey<T>(&self, look: impl FnOnce(Survey) -> T) -> T {
        if !is_machine_swamped() {
            let mut search = Search::below(self.eldest());
            if !search.finds_a_crowd() {
                return look(Survey { members: search.finish(), are_held: false });
            }
        }
        let mut stops = lock(&self.stops);
        let began = Instant::now();
        self.signal(Signal::STOP);
        let found = look(Survey { members: Search::below(self.eldest()).finish(), are_held: true });
        stops.held += began.elapsed();
        if !stops.is_paused {
            self.signal(Signal::CONT);
        }
        found
    }

    /// How long surveys have held it still since this was last asked. It waits for one that does.
    pub fn take_time_held(&self) -> Duration {
        mem::take(&mut lock(&self.stops).held)
    }

    pub fn set_paused(&self, is_paused: bool) {
        let mut stops = lock(&self.stops);
        stops.is_paused = is_paused;
        self.signal(if is_paused { Signal::STOP } else { Signal::CONT });
    }

    /// Sends it to all who are still in the process group.
    pub fn signal(&self, signal: Signal) {
        let _ = kill_process_group(self.leader, signal);
    }

    /// Ends and reaps the others, once the group has been killed and its leader reaped.
    pub fn end_the_rest(&self) {
        // Each call reaps one more member of the group, and fails when none is left.
        while waitpgid(self.leader, WaitOptions::empty()).is_ok() {}
        self.orphans.end_those_of(self.leader, |orphan| self.has(orphan));
    }

    /// The members that are the referee's own children.
    fn eldest(&self) -> Vec<Pid> {
        let mut eldest = self.orphans.list();
        eldest.retain(|&orphan| orphan != self.leader && self.has(orphan));
        eldest.push(self.leader);
        eldest
    }

    fn has(&self, orphan: Pid) -> bool {
        if procfs::group_of(orphan) == Some(self.leader) {
            return true;
        }
        let environment = procfs::read(orphan, "environ").unwrap_or_default();
        environment.split('\0').any(|variable| variable == self.mark)
    }
}

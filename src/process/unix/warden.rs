//! Watches a sandboxed family from a thread of its own. It ends one that breaks a limit, and pauses
//! one that computes out of turn.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustix::process::Signal;

use super::family::{Family, Survey};
use super::search::Member;
use super::{inspection, procfs};
use crate::base::lock;
use crate::process::private_folder::PrivateFolder;
use crate::process::sandbox::Sandbox;
use crate::process::sandbox::limits::ExceededLimit;

const SHORTEST_GAP: Duration = Duration::from_millis(25);
const LONGEST_GAP: Duration = Duration::from_millis(500);
/// Between those two, a gap is this many times as long as the last round took.
const GAP_PER_ROUND: u32 = 50;
/// A bot needs a moment to get from its answer back to waiting for input.
const TIME_TO_SETTLE: Duration = Duration::from_millis(2);
/// A bot is restless once this many rounds in a row have found it computing out of turn.
const ROUNDS_TO_BE_SURE: u32 = 2;

/// It must be stopped before the family's leader is reaped, since it signals the leader's group.
pub struct Warden {
    ward: Arc<Ward>,
    /// The thread runs until the sender is dropped.
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

/// What the warden's thread shares with the thread that plays the game.
struct Ward {
    family: Family,
    sandbox: Arc<Sandbox>,
    folder: Arc<PrivateFolder>,
    turn: Mutex<Turn>,
    exceeded_limit: OnceLock<ExceededLimit>,
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Its,
    OverSince(Instant),
    Paused,
}

impl Warden {
    pub fn start(
        family: Family,
        sandbox: Arc<Sandbox>,
        folder: Arc<PrivateFolder>,
    ) -> io::Result<Self> {
        let turn = Mutex::new(Turn::Its);
        let ward =
            Arc::new(Ward { family, sandbox, folder, turn, exceeded_limit: OnceLock::new() });
        let watched = Arc::clone(&ward);
        let (sender, receiver) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            #[cfg(target_os = "linux")]
            ask_for_prompt_turns();
            let mut gap = SHORTEST_GAP;
            let mut busy_rounds = 0;
            while receiver.recv_timeout(gap) == Err(RecvTimeoutError::Timeout) {
                let began = Instant::now();
                watched.make_round(&mut busy_rounds);
                gap = (began.elapsed() * GAP_PER_ROUND).clamp(SHORTEST_GAP, LONGEST_GAP);
            }
        })?;
        Ok(Self { ward, thread: Some((sender, thread)) })
    }

    pub fn begin_turn(&self) {
        let mut turn = lock(&self.ward.turn);
        if *turn == Turn::Paused {
            self.ward.family.set_paused(false);
        }
        *turn = Turn::Its;
    }

    /// An instant move can have used little, so it is left to the next round.
    pub fn end_turn(&self, was_instant: bool) {
        let ward = &self.ward;
        ward.folder.disk.look();
        // On a disk that has run short, no bot may take room while another one is asked.
        let is_rationed = ward.folder.disk.ration().is_some();
        *lock(&ward.turn) = Turn::OverSince(Instant::now());
        if is_rationed || ward.sandbox.is_restless.load(Relaxed) {
            ward.pause_unless_asked();
        }
        if is_rationed || !was_instant {
            ward.family.survey(|survey| ward.inspect(&survey.members));
        }
    }

    /// For whoever holds the family still. Once it is let go, the warden may not get a core in time.
    pub fn inspect(&self, members: &[Member]) {
        self.ward.inspect(members);
    }

    pub fn exceeded_limit(&self) -> Option<ExceededLimit> {
        self.ward.exceeded_limit.get().copied()
    }

    pub fn stop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

impl Ward {
    /// `busy_rounds` counts the rounds in a row that have found it computing out of turn.
    fn make_round(&self, busy_rounds: &mut u32) {
        let turn = *lock(&self.turn);
        let is_out_of_turn = match turn {
            Turn::Its => false,
            Turn::OverSince(moment) => moment.elapsed() >= TIME_TO_SETTLE,
            // Something may have resumed it, such as a scheduler.
            Turn::Paused => true,
        };
        let is_busy = self.family.survey(|survey| {
            self.inspect(&survey.members);
            is_out_of_turn && is_computing(&survey)
        });
        if !is_out_of_turn || *lock(&self.turn) != turn {
            return;
        }
        *busy_rounds = if is_busy { *busy_rounds + 1 } else { 0 };
        if *busy_rounds >= ROUNDS_TO_BE_SURE {
            self.sandbox.is_restless.store(true, Relaxed);
            self.pause_unless_asked();
        }
    }

    fn pause_unless_asked(&self) {
        let mut turn = lock(&self.turn);
        if *turn != Turn::Its {
            self.family.set_paused(true);
            *turn = Turn::Paused;
        }
    }

    fn inspect(&self, members: &[Member]) {
        if let Err(exceeded_limit) =
            inspection::inspect(members, self.sandbox.memory_bytes, &self.folder)
        {
            self.exceeded_limit.get_or_init(|| exceeded_limit);
            self.family.signal(Signal::KILL);
            // Its next question may be a long way off, and the others need the room now.
            self.folder.remove();
        }
    }
}

fn is_computing(survey: &Survey) -> bool {
    let is_ready = |Member { process, threads }: &Member| {
        threads.iter().any(|&thread| procfs::is_ready(*process, thread))
    };
    survey.are_held || survey.members.iter().any(is_ready)
}

/// Since Linux 6.12, a thread that asks for short turns on a core is given them first. Otherwise each
/// new process of a bot that multiplies would be served before the warden.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_prompt_turns() {
    let request = libc::sched_attr {
        size: size_of::<libc::sched_attr>() as u32,
        sched_policy: libc::SCHED_OTHER.unsigned_abs(),
        sched_flags: 0,
        sched_nice: rustix::process::getpriority_process(None).unwrap_or_default(),
        sched_priority: 0,
        sched_runtime: Duration::from_micros(500).as_nanos() as u64,
        sched_deadline: 0,
        sched_period: 0,
    };
    let (this_thread, no_flags) = (0, 0);
    // SAFETY: the call only reads `request`, whose size it is given.
    unsafe { libc::syscall(libc::SYS_sched_setattr, this_thread, &request, no_flags) };
}

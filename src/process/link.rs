//! All that the referee needs from a running process, on any operating system.

use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Deadline;
use super::recording::Recording;
use super::sandbox::limits::ExceededLimit;
use crate::referee::Halt;

/// The longest that a link sleeps between looks at whether its process has exited, or the user has
/// interrupted.
pub const LONGEST_SLEEP: Duration = Duration::from_millis(20);

/// Takes the bytes that a process has written to its stdout.
pub type Receiver<'a> = &'a mut dyn FnMut(&[u8]);

/// The pipes to one process. No call waits past its deadline, whatever the process does.
///
/// Each `input` is a queue: the bytes that were written are taken off its front.
/// Dropping a link ends the process and all that it started.
pub trait Link: Send {
    /// Writes what it can without waiting. Input that the process can no longer read is dropped,
    /// since the process may still answer.
    fn write(&mut self, input: &mut Vec<u8>);

    /// Writes what it can, waits until something happens, and passes on what was read.
    /// It may return with nothing done, so call it in a loop.
    fn exchange(
        &mut self,
        input: &mut Vec<u8>,
        output: Receiver,
        deadline: Deadline,
    ) -> Result<(), Halt>;

    /// Writes the rest of `input`, closes stdin, and waits for an exit. Says whether one came.
    fn finish(
        &mut self,
        input: &mut Vec<u8>,
        output: Receiver,
        deadline: Deadline,
    ) -> Result<bool, Halt>;

    /// From now on, all that passes through its pipes is added to `recording`.
    fn record(&mut self, _recording: Arc<Mutex<Recording>>) {}

    /// The process is not needed until it is next written to. A sandboxed one may now be paused.
    fn end_turn(&mut self, _was_instant: bool) {}

    /// The limit for which its sandbox has ended it, if any.
    fn exceeded_limit(&self) -> Option<ExceededLimit> {
        None
    }

    /// Ends the process and all that it started. Returns its exit if it had ended by itself.
    fn end(&mut self) -> Option<Exit>;

    /// After [`Self::end`]: whether its exit could have been caused by a request to stop.
    fn may_have_been_told_to_stop(&self) -> bool {
        false
    }

    fn has_exited(&self) -> bool;

    /// Whether it has exited or closed its stdout, and all that it wrote has been passed on.
    fn is_silent(&self) -> bool;

    /// Whether bytes that were written to it are still waiting in the pipe.
    fn has_unread_input(&self) -> bool;

    /// What it and all that it started have done since this was last asked.
    fn activity(&mut self) -> Activity {
        Activity::default()
    }

    fn has_lowered_its_priority(&self) -> bool {
        false
    }

    /// Takes in what waits on its stderr. An answer can be read before what was written there first.
    fn catch_up_on_stderr(&mut self) {}

    /// The last lines of its stderr, safe to show.
    fn stderr_tail(&mut self) -> Option<String>;
}

/// What happened between two looks at a process. Its times are sums over all its threads and
/// children. What the system cannot tell is zero.
#[derive(Clone, Copy, Default)]
pub struct Activity {
    /// At the second look.
    pub state: State,
    pub ran: Duration,
    /// For a core.
    pub waited: Duration,
    /// The part of `waited` that its own running cannot account for.
    pub waited_for_others: Duration,
    /// How long the referee, with bytes to write or read, was waiting for a core, or held it still.
    pub waited_for_referee: Duration,
    /// Threads or children have started or ended. Those that ended took their waits with them.
    pub has_turnover: bool,
    /// A thread is ready but has not run at all since the first look, or the referee had to queue.
    pub is_queueing: bool,
    /// The whole running time of the children that ended, to a tick of the kernel's clock.
    pub ended_ran: Duration,
    /// How much of that earlier looks had seen.
    pub ended_ran_seen: Duration,
    /// How long the referee ran or waited for a core.
    pub referee_busy: Duration,
    /// The system's timers are often late, so only a long delay shows that the referee was suspended.
    pub has_late_timers: bool,
    /// How long ago the referee last went on after being stopped.
    pub since_resumed: Option<Duration>,
}

/// A process is in the latest of these states that any of its threads or children is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(windows, allow(dead_code, reason = "Windows tells only some of them"))]
pub enum State {
    #[default]
    Unknown,
    Asleep,
    Stopped,
    OnDisk,
    /// It is running, or waiting for a core.
    Ready,
    /// It was ready at both looks, and has not slept in between.
    ReadyThroughout,
}

/// How a process ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Exit {
    Status(i32),
    /// With the signal's name, or its number if it has none.
    #[cfg_attr(windows, allow(dead_code))]
    Signal(String),
    /// With the number that Windows has for it.
    #[cfg_attr(unix, allow(dead_code))]
    Exception(u32),
}

impl Exit {
    pub fn is_success(&self) -> bool {
        *self == Self::Status(0)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(code) => write!(f, "status {code}"),
            Self::Signal(name) => write!(f, "signal {name}"),
            Self::Exception(number) => write!(f, "exception {number:#X}"),
        }
    }
}

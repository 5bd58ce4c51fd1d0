//! One child in a process group of its own, with pipes that never block the referee.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, getpid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};

use super::family::Family;
use super::meter::{Meter, NOTICEABLE};
use super::procfs;
use super::search::Member;
use super::warden::Warden;
use crate::base::lock;
use crate::process::link::{Activity, Exit, LONGEST_SLEEP, Link, Receiver};
use crate::process::private_folder::PrivateFolder;
use crate::process::recording::{Pipe, Recording, record};
use crate::process::sandbox::limits::ExceededLimit;
use crate::process::sandbox::{Confinement, Sandbox};
use crate::process::tail::Tail;
use crate::process::{Deadline, StartError, Supervisor};
use crate::referee::Halt;

/// With no pipe left only an exit can come, and that follows the last close at once.
const SLEEP_WITHOUT_PIPES: Duration = Duration::from_micros(400);
/// A pipe holds this much, so one read empties it.
const PIPE_BYTES: usize = 64 << 10;

pub struct Child {
    process: process::Child,
    family: Family,
    meter: Meter,
    /// Whether any bytes have gone through a pipe since its activity was last asked for.
    has_moved_bytes: bool,
    supervisor: Arc<Supervisor>,
    // Each pipe is `None` once it has closed.
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    stderr_tail: Tail,
    recording: Option<Arc<Mutex<Recording>>>,
    chunk: Vec<u8>,
    next_exit_check: Instant,
    is_ended: bool,
    may_have_been_told_to_stop: bool,
    warden: Option<Warden>,
    /// The referee's thread that makes some of a sandboxed family's calls.
    broker: Option<Pid>,
    /// Removed once the family has ended.
    _folder: Option<Arc<PrivateFolder>>,
}

/// Which pipes have something to read, or have closed.
struct Readable {
    stdout: bool,
    stderr: bool,
}

impl Child {
    pub fn start(
        mut command: Command,
        folder: Option<Arc<PrivateFolder>>,
        supervisor: &Arc<Supervisor>,
    ) -> Result<Self, StartError> {
        let oversight = &supervisor.oversight;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut process, family) =
            Family::start(&mut command, &oversight.orphans).map_err(StartError::of_command)?;
        lock(&oversight.watchdog).watch(process.id());
        Ok(Self {
            stdin: process.stdin.take().and_then(without_blocking),
            stdout: process.stdout.take().and_then(without_blocking),
            stderr: process.stderr.take().and_then(without_blocking),
            process,
            family,
            meter: Meter::default(),
            has_moved_bytes: false,
            supervisor: Arc::clone(supervisor),
            stderr_tail: Tail::default(),
            recording: None,
            chunk: vec![0; PIPE_BYTES],
            next_exit_check: Instant::now() + LONGEST_SLEEP,
            is_ended: false,
            may_have_been_told_to_stop: false,
            warden: None,
            broker: None,
            _folder: folder,
        })
    }

    /// For a child that has been started in `sandbox`.
    pub fn guard(
        &mut self,
        sandbox: Arc<Sandbox>,
        confinement: Confinement,
        folder: Arc<PrivateFolder>,
    ) -> io::Result<()> {
        // The warden comes first, since a child that multiplies can keep this thread from a core.
        self.warden = Some(Warden::start(self.family.clone(), sandbox, folder)?);
        self.broker = confinement.start_broker(Pid::from_child(&self.process))?;
        Ok(())
    }

    fn wait_for_a_pipe(&self, wants_to_write: bool, time: Duration) -> Result<Readable, Halt> {
        let mut pipes = Vec::with_capacity(3);
        if let Some(stdout) = &self.stdout {
            pipes.push(PollFd::new(stdout, PollFlags::IN));
        }
        let stderr_place = pipes.len();
        if let Some(stderr) = &self.stderr {
            pipes.push(PollFd::new(stderr, PollFlags::IN));
        }
        if wants_to_write && let Some(stdin) = &self.stdin {
            pipes.push(PollFd::new(stdin, PollFlags::OUT));
        }
        let time = if pipes.is_empty() { time.min(SLEEP_WITHOUT_PIPES) } else { time };
        match poll(&mut pipes, Timespec::try_from(time).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(Halt::Resources(error.into())),
        }
        Ok(Readable {
            stdout: self.stdout.is_some() && !pipes[0].revents().is_empty(),
            stderr: self.stderr.is_some() && !pipes[stderr_place].revents().is_empty(),
        })
    }

    fn read_stderr(&mut self) {
        let bytes = read(&mut self.stderr, &mut self.chunk);
        record(&self.recording, Pipe::Stderr, bytes);
        self.stderr_tail.push(bytes);
    }

    fn read_stdout(&mut self) -> &[u8] {
        let bytes = read(&mut self.stdout, &mut self.chunk);
        record(&self.recording, Pipe::Stdout, bytes);
        bytes
    }

    /// An exit need not show as the end of a pipe, since the child's own children hold its pipes too.
    fn is_exit_check_due(&mut self) -> bool {
        let now = Instant::now();
        let is_due = now >= self.next_exit_check;
        if is_due {
            self.next_exit_check = now + LONGEST_SLEEP;
        }
        is_due
    }
}

impl Link for Child {
    fn write(&mut self, input: &mut Vec<u8>) {
        if let Some(warden) = &self.warden {
            warden.begin_turn();
        }
        if input.is_empty() {
            return;
        }
        match self.stdin.as_mut().map(|stdin| stdin.write(input)) {
            Some(Ok(written)) => {
                record(&self.recording, Pipe::Stdin, &input[..written]);
                input.drain(..written);
                self.has_moved_bytes = true;
            }
            Some(Err(error)) if would_block(&error) => {}
            Some(Err(_)) | None => {
                self.stdin = None;
                input.clear();
            }
        }
    }

    fn exchange(
        &mut self,
        input: &mut Vec<u8>,
        output: Receiver,
        deadline: Deadline,
    ) -> Result<(), Halt> {
        self.write(input);
        // A quick bot on the same core has answered by the time that the write returns. Reading
        // at once then saves a poll, which is a tenth of such a move.
        let was_open = self.stdout.is_some();
        let early_bytes = self.read_stdout().len();
        let has_just_closed = was_open && self.stdout.is_none();
        if early_bytes > 0 || has_just_closed {
            output(&self.chunk[..early_bytes]);
            self.has_moved_bytes = true;
            return self.supervisor.check();
        }

        let readable = self.wait_for_a_pipe(!input.is_empty(), deadline.left(LONGEST_SLEEP))?;
        self.supervisor.check()?;
        self.has_moved_bytes |= readable.stdout || readable.stderr;
        let has_exited = !readable.stdout && self.is_exit_check_due() && self.has_exited();
        // An answer and an exit can arrive together, so the pipe is read before it is given up.
        if readable.stdout || has_exited {
            output(self.read_stdout());
        }
        if has_exited {
            self.stdout = None;
        }
        if readable.stderr {
            self.read_stderr();
        }
        Ok(())
    }

    fn finish(
        &mut self,
        input: &mut Vec<u8>,
        output: Receiver,
        deadline: Deadline,
    ) -> Result<bool, Halt> {
        loop {
            self.write(input);
            if input.is_empty() {
                self.stdin = None;
            }
            if self.has_exited() {
                output(self.read_stdout());
                return Ok(true);
            }
            if deadline.has_passed() {
                return Ok(false);
            }
            self.exchange(input, output, deadline)?;
        }
    }

    fn record(&mut self, recording: Arc<Mutex<Recording>>) {
        self.recording = Some(recording);
    }

    fn end_turn(&mut self, was_instant: bool) {
        if let Some(warden) = &self.warden {
            warden.end_turn(was_instant);
        }
    }

    fn exceeded_limit(&self) -> Option<ExceededLimit> {
        self.warden.as_ref()?.exceeded_limit()
    }

    fn end(&mut self) -> Option<Exit> {
        if self.is_ended {
            return None;
        }
        self.is_ended = true;
        let had_exited = self.has_exited() && self.exceeded_limit().is_none();
        let catches_sigterm =
            had_exited && procfs::catches(Pid::from_child(&self.process), SIGTERM);
        self.family.signal(Signal::KILL);
        // The child itself may have moved to another group.
        let _ = self.process.kill();
        if let Some(warden) = &mut self.warden {
            warden.stop();
        }
        lock(&self.supervisor.oversight.watchdog).forget(self.process.id());
        let status = self.process.wait().ok().filter(|_| had_exited);
        self.family.end_the_rest();
        if self.recording.is_some() {
            self.read_stdout();
            self.read_stderr();
        }
        self.may_have_been_told_to_stop =
            catches_sigterm || status.is_some_and(is_from_a_stop_signal);
        status.map(exit)
    }

    fn may_have_been_told_to_stop(&self) -> bool {
        self.may_have_been_told_to_stop
    }

    /// The child is left unreaped, so that its group's id cannot be reused before `end`.
    fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = rustix::process::waitid(WaitId::Pid(Pid::from_child(&self.process)), options);
        match status {
            Ok(None) => false,
            // macOS also reports a child that is only stopped.
            Ok(Some(status)) => !status.stopped(),
            Err(_) => true,
        }
    }

    fn is_silent(&self) -> bool {
        self.stdout.is_none()
    }

    fn has_unread_input(&self) -> bool {
        let Some(stdin) = &self.stdin else { return false };
        if cfg!(target_vendor = "apple") {
            // There, `FIONREAD` is always 0 at the end that writes, but the pipe's size is its content.
            rustix::fs::fstat(stdin).is_ok_and(|pipe| pipe.st_size > 0)
        } else {
            rustix::io::ioctl_fionread(stdin).is_ok_and(|bytes| bytes > 0)
        }
    }

    fn activity(&mut self) -> Activity {
        let referee = self.meter.look_at_referee();
        let held = self.family.take_time_held();
        // A process that waits for its broker seems asleep, so the broker counts as a member.
        let broker = self.broker.map(|thread| Member { process: getpid(), threads: vec![thread] });
        let mut activity = self.family.survey(|mut survey| {
            if let Some(warden) = self.warden.as_ref().filter(|_| survey.are_held) {
                warden.inspect(&survey.members);
            }
            survey.members.extend(broker);
            self.meter.look(&survey)
        });
        activity.referee_busy = referee.ran + referee.waited;
        activity.is_queueing |= referee.waited > NOTICEABLE;
        activity.waited_for_referee = held;
        activity.has_late_timers = cfg!(not(target_os = "linux"));
        if std::mem::take(&mut self.has_moved_bytes) {
            activity.waited_for_referee += referee.waited;
        }
        let resumed = self.supervisor.oversight.signals.resumed();
        activity.since_resumed = resumed.map(|moment| moment.elapsed());
        activity
    }

    fn has_lowered_its_priority(&self) -> bool {
        self.meter.has_lowered_its_priority()
    }

    fn catch_up_on_stderr(&mut self) {
        self.read_stderr();
    }

    fn stderr_tail(&mut self) -> Option<String> {
        self.catch_up_on_stderr();
        self.stderr_tail.text()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.end();
    }
}

fn exit(status: ExitStatus) -> Exit {
    let Some(number) = status.signal() else {
        return Exit::Status(status.code().unwrap_or_default());
    };
    match signal_hook::low_level::signal_name(number) {
        Some(name) => Exit::Signal(name.to_owned()),
        None => Exit::Signal(number.to_string()),
    }
}

/// A shell, or Java, exits with 128 more than the signal's number.
fn is_from_a_stop_signal(status: ExitStatus) -> bool {
    let signal = status.signal().or(status.code().map(|code| code - 128));
    matches!(signal, Some(SIGTERM | SIGINT | SIGHUP | SIGKILL))
}

fn without_blocking<P: AsFd>(pipe: P) -> Option<P> {
    rustix::io::ioctl_fionbio(&pipe, true).ok()?;
    Some(pipe)
}

fn would_block(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}

/// Reads what is there, and closes the pipe at its end.
fn read<'a>(pipe: &mut Option<impl Read>, chunk: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(chunk)) {
        Some(Ok(length @ 1..)) => &chunk[..length],
        Some(Err(error)) if would_block(&error) => &[],
        Some(Ok(0) | Err(_)) | None => {
            *pipe = None;
            &[]
        }
    }
}

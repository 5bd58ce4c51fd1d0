//! One child in a job of its own, with pipes that never block the referee.

use std::ops::Range;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::os::windows::process::CommandExt;
use std::process::{self, Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, mem};

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, STATUS_CONTROL_C_EXIT, WAIT_TIMEOUT};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

use super::job::{Job, TIME_TO_GO};
use super::pipes::{Inlet, Outlet};
use super::transfer::wait_for_any;
use crate::process::link::{Activity, Exit, LONGEST_SLEEP, Link, Receiver, State};
use crate::process::private_folder::PrivateFolder;
use crate::process::recording::{Pipe, Recording, record};
use crate::process::sandbox::{Confinement, Sandbox};
use crate::process::tail::Tail;
use crate::process::{Deadline, StartError, Supervisor};
use crate::referee::Halt;

/// The first read may have been under way, and have ended early. The second then empties the pipe.
const READS_TO_EMPTY_A_PIPE: usize = 2;
/// These exit statuses stand for exceptions, such as a bad memory access.
const EXCEPTIONS: Range<u32> = 0xC000_0000..0xD000_0000;

// The documented way needs the process's first thread, which the standard library does not give out.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

pub struct Child {
    process: process::Child,
    job: Job,
    /// The job's running time when its activity was last asked for.
    ran: Duration,
    supervisor: Arc<Supervisor>,
    // Each pipe is `None` once it has closed.
    stdin: Option<Inlet>,
    stdout: Option<Outlet>,
    stderr: Option<Outlet>,
    stderr_tail: Tail,
    recording: Option<Arc<Mutex<Recording>>>,
    is_ended: bool,
    may_have_been_told_to_stop: bool,
    /// Removed once the job has ended.
    _folder: Option<Arc<PrivateFolder>>,
}

impl Child {
    pub fn start(
        mut command: Command,
        folder: Option<Arc<PrivateFolder>>,
        supervisor: &Arc<Supervisor>,
    ) -> Result<Self, StartError> {
        let job = Job::new()?;
        let (stdin, its_stdin) = Inlet::new()?;
        let (stdout, its_stdout) = Outlet::new()?;
        let (stderr, its_stderr) = Outlet::new()?;
        command.stdin(its_stdin).stdout(its_stdout).stderr(its_stderr);
        // It may start nothing until it is in its job. In a group of its own, it hears no Ctrl-C.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let mut process = command.spawn().map_err(StartError::of_command)?;
        if let Err(error) = job.add(&process).and_then(|()| resume(&process)) {
            let _ = process.kill();
            return Err(error.into());
        }
        Ok(Self {
            process,
            job,
            ran: Duration::ZERO,
            supervisor: Arc::clone(supervisor),
            stdin: Some(stdin),
            stdout: Some(stdout),
            stderr: Some(stderr),
            stderr_tail: Tail::default(),
            recording: None,
            is_ended: false,
            may_have_been_told_to_stop: false,
            _folder: folder,
        })
    }

    /// Windows has no sandbox, so there is never a `confinement` to call this with.
    pub fn guard(
        &mut self,
        _sandbox: Arc<Sandbox>,
        confinement: Confinement,
        _folder: Arc<PrivateFolder>,
    ) -> io::Result<()> {
        match confinement {}
    }

    /// Says whether anything happened.
    fn read_stdout(&mut self, output: Receiver) -> bool {
        read(&mut self.stdout, &mut |bytes| {
            record(&self.recording, Pipe::Stdout, bytes);
            output(bytes);
        })
    }

    /// Says whether anything happened.
    fn read_stderr(&mut self) -> bool {
        read(&mut self.stderr, &mut |bytes| {
            record(&self.recording, Pipe::Stderr, bytes);
            self.stderr_tail.push(bytes);
        })
    }

    fn empty_stdout(&mut self, output: Receiver) {
        for _ in 0..READS_TO_EMPTY_A_PIPE {
            self.read_stdout(output);
        }
    }

    fn read_or_wait(&mut self, output: Receiver, deadline: Deadline) -> Result<(), Halt> {
        // These reads go on in the background if they find nothing, so they can be waited for.
        if !self.read_stdout(output) && !self.read_stderr() {
            self.wait_for_a_pipe_or_an_exit(deadline.left(LONGEST_SLEEP))?;
            self.read_stdout(output);
        }
        self.supervisor.check()
    }

    fn wait_for_a_pipe_or_an_exit(&self, time: Duration) -> Result<(), Halt> {
        let mut ends = vec![self.process.as_handle()];
        ends.extend(self.stdin.as_ref().and_then(Inlet::progress));
        ends.extend(self.stdout.as_ref().and_then(Outlet::progress));
        ends.extend(self.stderr.as_ref().and_then(Outlet::progress));
        wait_for_any(&ends, time).map_err(Halt::Resources)
    }
}

impl Link for Child {
    fn write(&mut self, input: &mut Vec<u8>) {
        if let Some(Ok(taken)) = self.stdin.as_mut().map(|stdin| stdin.write(input)) {
            record(&self.recording, Pipe::Stdin, &input[..taken]);
            input.drain(..taken);
        } else {
            self.stdin = None;
            input.clear();
        }
    }

    fn exchange(
        &mut self,
        input: &mut Vec<u8>,
        output: Receiver,
        deadline: Deadline,
    ) -> Result<(), Halt> {
        self.write(input);
        self.read_or_wait(output, deadline)?;
        // An exit need not close the pipe, since the child's own children hold it too.
        if self.has_exited() {
            self.empty_stdout(output);
            self.stdout = None;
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
            // To close it sooner would take back what the child has not read.
            if input.is_empty() && !self.has_unread_input() {
                self.stdin = None;
            }
            if self.has_exited() {
                self.empty_stdout(output);
                return Ok(true);
            }
            if deadline.has_passed() {
                return Ok(false);
            }
            self.read_or_wait(output, deadline)?;
        }
    }

    fn record(&mut self, recording: Arc<Mutex<Recording>>) {
        self.recording = Some(recording);
    }

    fn end(&mut self) -> Option<Exit> {
        if mem::replace(&mut self.is_ended, true) {
            return None;
        }
        let status = self.process.try_wait().ok().flatten();
        self.job.end();
        // A process leaves its job's count a moment before it lets go of its files.
        let _ = wait_for_any(&[self.process.as_handle()], TIME_TO_GO);
        if self.recording.is_some() {
            self.empty_stdout(&mut |_| {});
            self.catch_up_on_stderr();
        }
        self.may_have_been_told_to_stop =
            status.and_then(|status| status.code()) == Some(STATUS_CONTROL_C_EXIT);
        status.map(exit)
    }

    fn may_have_been_told_to_stop(&self) -> bool {
        self.may_have_been_told_to_stop
    }

    fn has_exited(&self) -> bool {
        // SAFETY: the call takes only a handle, which is open, and a time.
        unsafe { WaitForSingleObject(self.process.as_raw_handle(), 0) != WAIT_TIMEOUT }
    }

    fn is_silent(&self) -> bool {
        self.stdout.is_none()
    }

    fn has_unread_input(&self) -> bool {
        self.stdin.as_ref().is_some_and(Inlet::has_unread_input)
    }

    /// A wait for a core cannot be told from a sleep, so all but its running counts as sleep.
    fn activity(&mut self) -> Activity {
        let earlier = mem::replace(&mut self.ran, self.job.running_time());
        Activity {
            state: State::Asleep,
            ran: self.ran.saturating_sub(earlier),
            has_late_timers: true,
            ..Activity::default()
        }
    }

    fn catch_up_on_stderr(&mut self) {
        for _ in 0..READS_TO_EMPTY_A_PIPE {
            self.read_stderr();
        }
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

fn resume(process: &process::Child) -> io::Result<()> {
    // SAFETY: the call takes only a handle, which is open.
    match unsafe { NtResumeProcess(process.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("a new process does not go on ({status:#X})"))),
    }
}

fn exit(status: ExitStatus) -> Exit {
    let code = status.code().unwrap_or_default();
    if EXCEPTIONS.contains(&code.cast_unsigned()) {
        Exit::Exception(code.cast_unsigned())
    } else {
        Exit::Status(code)
    }
}

/// Passes on what is there, and closes the pipe at its end. Says whether it did either.
fn read(pipe: &mut Option<Outlet>, receive: Receiver) -> bool {
    match pipe.as_mut().map(Outlet::read) {
        None | Some(Ok(None)) => return false,
        Some(Ok(Some(bytes))) => receive(bytes),
        Some(Err(_)) => *pipe = None,
    }
    true
}

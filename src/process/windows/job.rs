//! A Job Object: some processes, and all that they start. None can leave it.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::time::Duration;
use std::{io, ptr, thread};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

use super::checked;
use crate::process::Deadline;

/// A process that is stuck in a driver may never go, and must not stop the run.
pub const TIME_TO_GO: Duration = Duration::from_secs(5);

/// Its processes end when it is dropped, or when the referee ends in any way.
pub struct Job(OwnedHandle);

impl Job {
    pub fn new() -> io::Result<Self> {
        // SAFETY: it returns null or a new handle, which nothing else owns.
        let handle =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = Self(handle.try_into().map_err(|_| io::Error::last_os_error())?);

        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second flag, a bot that crashes would wait for somebody to close a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the call reads `limits`, whose kind and size it is given.
        checked(unsafe {
            SetInformationJobObject(
                job.0.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(job)
    }

    pub fn add(&self, process: &impl AsRawHandle) -> io::Result<()> {
        self.add_handle(process.as_raw_handle())
    }

    pub fn add_referee(&self) -> io::Result<()> {
        // SAFETY: it returns a constant.
        self.add_handle(unsafe { GetCurrentProcess() })
    }

    fn add_handle(&self, process: HANDLE) -> io::Result<()> {
        // SAFETY: the call takes only handles, and checks them.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })
    }

    /// Of all its processes, those that have ended too. It grows in steps of about 16 ms.
    pub fn running_time(&self) -> Duration {
        let accounts = self.accounts();
        let units = (accounts.TotalUserTime + accounts.TotalKernelTime).unsigned_abs();
        Duration::from_nanos(units * 100)
    }

    /// Ends its processes, and waits until they have gone, so that their files can be removed.
    pub fn end(&self) {
        // SAFETY: the call takes only a handle and an exit status.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        let deadline = Deadline::within(TIME_TO_GO);
        while self.accounts().ActiveProcesses > 0 && !deadline.has_passed() {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// All are zero if they cannot be had.
    fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the call fills `accounts`, whose kind and size it is given.
        unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                JobObjectBasicAccountingInformation,
                (&raw mut accounts).cast(),
                size_of_val(&accounts) as u32,
                ptr::null_mut(),
            )
        };
        accounts
    }
}

//! A read or a write that goes on while the referee does other things. Windows calls it overlapped.

use std::cell::UnsafeCell;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::{
    ERROR_IO_INCOMPLETE, ERROR_IO_PENDING, ERROR_OPERATION_ABORTED, FALSE, TRUE, WAIT_FAILED,
};
use windows_sys::Win32::Storage::FileSystem::{ReadFile, WriteFile};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Threading::{CreateEventW, WaitForMultipleObjects};
use windows_sys::core::BOOL;

use super::{checked, code_of};

/// The most that one transfer moves.
pub const MOST_BYTES: usize = 64 << 10;

/// The transfers on one pipe, of which at most one is under way.
///
/// While one is, Windows may use `status` and `buffer` at any moment. So both are on the heap, where
/// they stay in place, and nothing here touches or frees them until it is over.
pub struct Transfers {
    pipe: OwnedHandle,
    /// Windows signals it when a transfer is over.
    event: OwnedHandle,
    status: Box<UnsafeCell<OVERLAPPED>>,
    buffer: Vec<u8>,
    is_under_way: bool,
}

// SAFETY: the only pointer in `status` is the event's handle, which any thread may use.
unsafe impl Send for Transfers {}

impl Transfers {
    /// `pipe` must have been opened with `FILE_FLAG_OVERLAPPED`, or transfers would block.
    pub fn on(pipe: OwnedHandle) -> io::Result<Self> {
        let (stays_signalled, starts_signalled) = (TRUE, FALSE);
        // SAFETY: it returns null or a new handle, which nothing else owns.
        let event = unsafe {
            let event = CreateEventW(ptr::null(), stays_signalled, starts_signalled, ptr::null());
            HandleOrNull::from_raw_handle(event)
        };
        let event = OwnedHandle::try_from(event).map_err(|_| io::Error::last_os_error())?;
        let status = Box::new(UnsafeCell::new(OVERLAPPED::default()));
        Ok(Self { pipe, event, status, buffer: vec![0; MOST_BYTES], is_under_way: false })
    }

    /// Does nothing while a transfer is under way.
    pub fn begin_read(&mut self) -> io::Result<()> {
        if self.is_under_way {
            return Ok(());
        }
        let (pipe, status) = (self.pipe.as_raw_handle(), self.fresh_status());
        let start = self.buffer.as_mut_ptr();
        // SAFETY: the buffer has this length, and both it and `status` outlive the transfer.
        self.note_begun(unsafe {
            ReadFile(pipe, start, MOST_BYTES as u32, ptr::null_mut(), status)
        })
    }

    /// Does nothing while a transfer is under way. `bytes` may be at most [`MOST_BYTES`].
    pub fn begin_write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_under_way {
            return Ok(());
        }
        self.buffer[..bytes.len()].copy_from_slice(bytes);
        let (pipe, status) = (self.pipe.as_raw_handle(), self.fresh_status());
        let (start, length) = (self.buffer.as_ptr(), bytes.len() as u32);
        // SAFETY: the buffer has at least this length, and both it and `status` outlive the transfer.
        self.note_begun(unsafe { WriteFile(pipe, start, length, ptr::null_mut(), status) })
    }

    fn fresh_status(&mut self) -> *mut OVERLAPPED {
        *self.status.get_mut() =
            OVERLAPPED { hEvent: self.event.as_raw_handle(), ..OVERLAPPED::default() };
        self.status.get()
    }

    /// A transfer that was over at once is collected like any other.
    fn note_begun(&mut self, was_over_at_once: BOOL) -> io::Result<()> {
        match checked(was_over_at_once) {
            Err(error) if code_of(&error) != ERROR_IO_PENDING => return Err(error),
            _ => self.is_under_way = true,
        }
        Ok(())
    }

    /// How many bytes the transfer has moved, if it is over. It is left to be collected.
    pub fn outcome(&self) -> Option<io::Result<usize>> {
        if !self.is_under_way {
            return None;
        }
        match self.ask(FALSE) {
            Err(error) if code_of(&error) == ERROR_IO_INCOMPLETE => None,
            outcome => Some(outcome),
        }
    }

    /// The bytes that the transfer has moved, if it is over. Another can then begin.
    pub fn collect(&mut self) -> io::Result<Option<&[u8]>> {
        let Some(outcome) = self.outcome() else { return Ok(None) };
        self.is_under_way = false;
        Ok(Some(&self.buffer[..outcome?]))
    }

    fn ask(&self, should_wait: BOOL) -> io::Result<usize> {
        let (pipe, status) = (self.pipe.as_raw_handle(), self.status.get());
        let mut length = 0;
        // SAFETY: `status` belongs to a transfer that was begun on this pipe.
        match checked(unsafe { GetOverlappedResult(pipe, status, &mut length, should_wait) }) {
            // A transfer is cut short when the thread that began it ends. The pipe is still good.
            Err(error) if code_of(&error) != ERROR_OPERATION_ABORTED => Err(error),
            _ => Ok(length as usize),
        }
    }

    /// What to [wait for](wait_for_any), if a transfer is under way.
    pub fn end(&self) -> Option<BorrowedHandle<'_>> {
        self.is_under_way.then(|| self.event.as_handle())
    }
}

impl Drop for Transfers {
    fn drop(&mut self) {
        if self.is_under_way {
            // SAFETY: `status` belongs to a transfer that was begun on this pipe.
            unsafe { CancelIoEx(self.pipe.as_raw_handle(), self.status.get()) };
            let _ = self.ask(TRUE);
        }
    }
}

/// Each of `ends` is the end of a transfer, or a process.
pub fn wait_for_any(ends: &[BorrowedHandle], longest: Duration) -> io::Result<()> {
    let handles: Vec<_> = ends.iter().map(AsRawHandle::as_raw_handle).collect();
    let milliseconds = longest.as_micros().div_ceil(1000) as u32;
    let needs_all = FALSE;
    // SAFETY: the call reads this many handles, which are all open.
    let reason = unsafe {
        WaitForMultipleObjects(handles.len() as u32, handles.as_ptr(), needs_all, milliseconds)
    };
    if reason == WAIT_FAILED { Err(io::Error::last_os_error()) } else { Ok(()) }
}

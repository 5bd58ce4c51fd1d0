//! The referee's ends of a child's pipes. No call here waits.
//!
//! On an unnamed pipe of Windows, a write to a bot that does not read could outlast any deadline.
//! So these are named pipes, whose transfers go on in the background.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{BorrowedHandle, HandleOrInvalid, OwnedHandle};
use std::{io, ptr};

use windows_sys::Win32::Foundation::{GENERIC_READ, GENERIC_WRITE};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, FILE_READ_ATTRIBUTES,
    FILE_WRITE_ATTRIBUTES, PIPE_ACCESS_DUPLEX,
};
use windows_sys::Win32::System::Pipes::{CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};

use super::transfer::{MOST_BYTES, Transfers};

/// A child's stdin.
///
/// The pipe itself has no room, so a write is over only when the child has read it. That is how
/// unread input shows. The queue holds what the pipe of another system would.
pub struct Inlet {
    transfers: Transfers,
    unread: Vec<u8>,
}

/// A child's stdout or stderr.
pub struct Outlet(Transfers);

impl Inlet {
    /// With the child's end.
    pub fn new() -> io::Result<(Self, File)> {
        let (transfers, childs_end) = pipe(GENERIC_READ | FILE_WRITE_ATTRIBUTES)?;
        Ok((Self { transfers, unread: Vec::new() }, childs_end))
    }

    /// Passes on what waits, and returns how much of `input` it has taken. Fails once the child's end
    /// is closed.
    pub fn write(&mut self, input: &[u8]) -> io::Result<usize> {
        let mut taken = 0;
        loop {
            let more = (input.len() - taken).min(MOST_BYTES - self.unread.len());
            self.unread.extend_from_slice(&input[taken..taken + more]);
            taken += more;
            if self.unread.is_empty() {
                return Ok(taken);
            }
            self.transfers.begin_write(&self.unread)?;
            let Some(written) = self.transfers.collect()? else { return Ok(taken) };
            self.unread.drain(..written.len());
        }
    }

    pub fn has_unread_input(&self) -> bool {
        let just_read = self.transfers.outcome().and_then(Result::ok).unwrap_or(0);
        self.unread.len() > just_read
    }

    /// What to wait for until it can take more.
    pub fn progress(&self) -> Option<BorrowedHandle<'_>> {
        self.transfers.end()
    }
}

impl Outlet {
    /// With the child's end.
    pub fn new() -> io::Result<(Self, File)> {
        let (transfers, childs_end) = pipe(GENERIC_WRITE | FILE_READ_ATTRIBUTES)?;
        Ok((Self(transfers), childs_end))
    }

    /// What has come, if anything. Fails at the end of the pipe.
    pub fn read(&mut self) -> io::Result<Option<&[u8]>> {
        self.0.begin_read()?;
        self.0.collect()
    }

    /// What to wait for after a read that found nothing.
    pub fn progress(&self) -> Option<BorrowedHandle<'_>> {
        self.0.end()
    }
}

/// `childs_access` has a right to the attributes too, since runtimes such as Node's use them.
fn pipe(childs_access: u32) -> io::Result<(Transfers, File)> {
    let name = format!(r"\\.\pipe\pegboard-{:x}", getrandom::u64().map_err(io::Error::other)?);
    let wide_name: Vec<u16> = name.encode_utf16().chain([0]).collect();
    let flags = PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
    let (instances, room_to_child, room_from_child, usual_timeout) = (1, 0, MOST_BYTES as u32, 0);
    // SAFETY: the name ends with a zero. The call returns an invalid handle, or a new one that nothing
    // else owns.
    let own_end = unsafe {
        HandleOrInvalid::from_raw_handle(CreateNamedPipeW(
            wide_name.as_ptr(),
            flags,
            PIPE_REJECT_REMOTE_CLIENTS,
            instances,
            room_to_child,
            room_from_child,
            usual_timeout,
            ptr::null(),
        ))
    };
    let own_end = OwnedHandle::try_from(own_end).map_err(|_| io::Error::last_os_error())?;
    let childs_end = File::options().access_mode(childs_access).open(name)?;
    Ok((Transfers::on(own_end)?, childs_end))
}

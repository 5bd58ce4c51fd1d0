//! Seccomp's way of holding a call until another process has answered it.
#![allow(unsafe_code)]

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use rustix::process::Pid;
use seccompiler::BpfProgram;

/// Hears the calls that one filter holds up, from all the processes under that filter.
pub struct Listener(OwnedFd);

/// A call whose thread is waiting for a [`Reply`].
pub struct Request {
    id: u64,
    pub thread: Pid,
    pub call: i64,
    pub arguments: [u64; 6],
}

pub enum Reply {
    /// The kernel makes the call after all. The caller may have changed its memory since it was
    /// read, so this must not rest on what was found there.
    Proceed,
    Done,
    /// The call returns a descriptor for this file.
    File(OwnedFd),
    /// The call succeeds, and `file` takes the place of one of the caller's descriptors.
    Replacement {
        file: OwnedFd,
        descriptor: RawFd,
        closes_on_exec: bool,
    },
}

impl Listener {
    /// Puts the calling thread under `filter`. It does not allocate.
    pub fn install(filter: &BpfProgram) -> io::Result<Self> {
        let program = libc::sock_fprog {
            len: filter.len() as u16,
            filter: filter.as_ptr().cast_mut().cast(),
        };
        let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        // SAFETY: `program` points to `len` steps, which the kernel only copies.
        let descriptor = unsafe {
            libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program)
        };
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the call has just opened this descriptor, and nothing else owns it.
        Ok(Self(unsafe { OwnedFd::from_raw_fd(descriptor as RawFd) }))
    }

    /// It does not allocate.
    pub fn send(self, socket: &UnixStream) -> io::Result<()> {
        let descriptors = [self.0.as_fd()];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut enclosure = SendAncillaryBuffer::new(&mut space);
        enclosure.push(SendAncillaryMessage::ScmRights(&descriptors));
        sendmsg(socket, &[IoSlice::new(&[0])], &mut enclosure, SendFlags::empty())?;
        Ok(())
    }

    /// It must have been sent already.
    pub fn receive(socket: &UnixStream) -> io::Result<Self> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut enclosure = RecvAncillaryBuffer::new(&mut space);
        let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
        recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut enclosure, flags)?;
        if let Some(RecvAncillaryMessage::ScmRights(mut descriptors)) = enclosure.drain().next()
            && let Some(descriptor) = descriptors.next()
        {
            return Ok(Self(descriptor));
        }
        // The kernel drops a descriptor for which the receiver has no room.
        Err(Errno::MFILE.into())
    }

    /// Waits for a request. `None` once no process is left under the filter.
    pub fn next(&self) -> Option<Request> {
        loop {
            let mut watched = [PollFd::new(&self.0, PollFlags::IN)];
            match poll(&mut watched, None) {
                Ok(_) if watched[0].revents().contains(PollFlags::IN) => {}
                Err(Errno::INTR) => continue,
                Ok(_) | Err(_) => return None,
            }
            // SAFETY: it has only numbers, for which zero is valid.
            let mut notice: libc::seccomp_notif = unsafe { mem::zeroed() };
            // SAFETY: this request fills a `seccomp_notif`.
            let received = unsafe { self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice) };
            // A signal may have taken the caller out of its call.
            if received.is_ok() {
                return Some(Request {
                    id: notice.id,
                    thread: Pid::from_raw(notice.pid.try_into().ok()?)?,
                    call: notice.data.nr.into(),
                    arguments: notice.data.args,
                });
            }
        }
    }

    pub fn answer(&self, request: &Request, reply: Result<Reply, Errno>) {
        let mut response = libc::seccomp_notif_resp { id: request.id, val: 0, error: 0, flags: 0 };
        let result = reply.and_then(|reply| match reply {
            Reply::Proceed => {
                response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
                Ok(0)
            }
            Reply::Done => Ok(0),
            Reply::File(file) => self.hand_over(request, &file, None, true),
            Reply::Replacement { file, descriptor, closes_on_exec } => {
                self.hand_over(request, &file, Some(descriptor), closes_on_exec).map(|_| 0)
            }
        });
        match result {
            Ok(value) => response.val = value.into(),
            Err(error) => response.error = -error.raw_os_error(),
        }
        // SAFETY: this request reads a `seccomp_notif_resp`. It fails only if the caller has gone.
        let _ = unsafe { self.control(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
    }

    /// Returns the number that the file has in the caller. With no `number`, it gets a free one.
    fn hand_over(
        &self,
        request: &Request,
        file: &OwnedFd,
        number: Option<RawFd>,
        closes_on_exec: bool,
    ) -> Result<i32, Errno> {
        let mut addition = libc::seccomp_notif_addfd {
            id: request.id,
            flags: if number.is_some() { libc::SECCOMP_ADDFD_FLAG_SETFD as u32 } else { 0 },
            srcfd: file.as_raw_fd().unsigned_abs(),
            newfd: number.unwrap_or(0).unsigned_abs(),
            newfd_flags: if closes_on_exec { libc::O_CLOEXEC.unsigned_abs() } else { 0 },
        };
        // SAFETY: this request reads a `seccomp_notif_addfd`.
        unsafe { self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut addition) }
    }

    /// # Safety
    /// `T` must be the type that `operation` takes.
    unsafe fn control<T>(&self, operation: libc::Ioctl, argument: &mut T) -> Result<i32, Errno> {
        // SAFETY: the caller has matched the type, and the reference outlives the call.
        let result = unsafe { libc::ioctl(self.0.as_raw_fd(), operation, &raw mut *argument) };
        if result < 0 { Err(errno(io::Error::last_os_error())) } else { Ok(result) }
    }
}

impl Request {
    /// An argument that is an `int`. The kernel ignores the upper half too.
    pub fn number(&self, index: usize) -> i32 {
        self.arguments[index] as i32
    }

    /// Up to `most` bytes from where an argument points. Fewer come if its memory ends sooner.
    pub fn bytes(&self, index: usize, most: usize) -> Result<Vec<u8>, Errno> {
        let mut bytes = vec![0; most];
        // A container may refuse `process_vm_readv`, which would do the same.
        let memory = File::open(format!("/proc/{}/mem", self.thread)).map_err(errno)?;
        let length = memory.read_at(&mut bytes, self.arguments[index]).map_err(|_| Errno::FAULT)?;
        bytes.truncate(length);
        Ok(bytes)
    }

    pub fn path(&self, index: usize) -> Result<PathBuf, Errno> {
        let mut bytes = self.bytes(index, libc::PATH_MAX as usize)?;
        bytes.truncate(memchr::memchr(0, &bytes).ok_or(Errno::NAMETOOLONG)?);
        Ok(OsString::from_vec(bytes).into())
    }
}

fn errno(error: io::Error) -> Errno {
    Errno::from_io_error(&error).unwrap_or(Errno::IO)
}

//! Judges the calls that seccomp cannot, because they name a path or a process.
//!
//! A player could change a path between the broker's look at it and the kernel's. So the broker
//! opens the file, checks where that really lies, and then makes the call itself.

use std::ffi::OsStr;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{fs, io, thread};

use libc::AT_FDCWD;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::net::SocketAddrUnix;
use rustix::process::{Pid, test_kill_process};

use super::calls::SIGNALLING;
use super::request::{Listener, Reply, Request};
use super::sockets;
use crate::process::private_folder::PrivateFolder;
use crate::process::system::procfs;

const SHARED_MEMORY: &str = "/dev/shm";
/// The bits of a mode that say who may read, write and run. The others give privileges.
const PERMISSION_BITS: u32 = 0o777;

pub struct Broker {
    /// The folders in which the player may write.
    writable: Vec<PathBuf>,
    /// Stands in for /dev/shm. Only the broker writes here, so it holds nothing but plain files.
    shared_memory: PathBuf,
}

impl Broker {
    pub fn new(folder: &PrivateFolder, own_folder: Option<&Path>) -> Self {
        let mut writable = vec![folder.for_files(), folder.for_shared_memory()];
        writable.extend(own_folder.map(Path::to_owned));
        Self { writable, shared_memory: folder.for_shared_memory() }
    }

    /// Serves the processes of `group` on a new thread, and returns that thread.
    pub fn start(self, listener: Listener, group: Pid) -> io::Result<Pid> {
        let (sender, receiver) = mpsc::channel();
        // Nobody waits for its end, since a player can keep it waiting to connect.
        thread::Builder::new().spawn(move || {
            let _ = sender.send(rustix::thread::gettid());
            while let Some(request) = listener.next() {
                listener.answer(&request, self.serve(&request, group));
            }
        })?;
        receiver.recv().map_err(io::Error::other)
    }

    /// The numbers are the places of each call's arguments.
    fn serve(&self, request: &Request, group: Pid) -> Result<Reply, Errno> {
        let number = |index| request.number(index);
        match request.call {
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chmod => {
                self.chmod(&locate(request, AT_FDCWD, &request.path(0)?)?, number(1))
            }
            libc::SYS_fchmodat => {
                self.chmod(&locate(request, number(0), &request.path(1)?)?, number(2))
            }
            libc::SYS_fchmod => self.chmod(&open_descriptor(request, number(0)), number(1)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_open => open(self.stand_in(request, 0), number(1)),
            libc::SYS_openat => open(self.stand_in(request, 1), number(2)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_link => link(self.stand_in(request, 0), self.stand_in(request, 1)),
            libc::SYS_linkat => link(self.stand_in(request, 1), self.stand_in(request, 3)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_unlink => unlink(self.stand_in(request, 0)),
            libc::SYS_unlinkat => unlink(self.stand_in(request, 1)),
            libc::SYS_connect => self.connect(request),
            libc::SYS_sched_setaffinity => allow_within(group, number(0)),
            call if SIGNALLING.contains(&call) => allow_within(group, number(0)),
            _ => Err(Errno::NOSYS),
        }
    }

    /// Pins the file down, and fails unless it lies where the player may write.
    fn pin_own(&self, path: &Path) -> Result<OwnedFd, Errno> {
        let file = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let place = fs::read_link(path_of(&file)).map_err(|_| Errno::PERM)?;
        let is_own = self.writable.iter().any(|folder| place.starts_with(folder));
        if is_own { Ok(file) } else { Err(Errno::PERM) }
    }

    fn chmod(&self, path: &Path, mode: i32) -> Result<Reply, Errno> {
        let file = self.pin_own(path)?;
        rustix::fs::chmod(path_of(&file), Mode::from_raw_mode(mode as u32 & PERMISSION_BITS))?;
        Ok(Reply::Done)
    }

    /// Only to a socket of its own, such as Python's `multiprocessing` makes.
    fn connect(&self, request: &Request) -> Result<Reply, Errno> {
        let length = (request.number(2) as usize).min(size_of::<libc::sockaddr_un>());
        let address = request.bytes(1, length)?;
        let after_family = address.get(size_of::<libc::sa_family_t>()..).unwrap_or_default();
        let path = after_family.split(|&byte| byte == 0).next().unwrap_or_default();
        // An address without a path can be anybody's.
        if path.is_empty() {
            return Err(Errno::PERM);
        }
        let listening =
            self.pin_own(&locate(request, AT_FDCWD, OsStr::from_bytes(path).as_ref())?)?;
        sockets::connect(
            request.thread,
            request.number(0),
            &SocketAddrUnix::new(path_of(&listening))?,
        )
    }

    /// The private file to use instead, if the argument names one in /dev/shm.
    fn stand_in(&self, request: &Request, index: usize) -> Option<PathBuf> {
        let path = request.path(index).ok()?;
        let name = path.file_name().filter(|_| path.parent() == Some(SHARED_MEMORY.as_ref()))?;
        Some(self.shared_memory.join(name))
    }
}

// With no stand-in, these three calls are for Landlock to judge.

fn open(stand_in: Option<PathBuf>, flags: i32) -> Result<Reply, Errno> {
    let Some(path) = stand_in else { return Ok(Reply::Proceed) };
    let asked = OFlags::from_bits_retain(flags as u32);
    let flags = asked & (OFlags::CREATE | OFlags::EXCL | OFlags::TRUNC | OFlags::APPEND);
    rustix::fs::open(path, flags | OFlags::RDWR | OFlags::CLOEXEC, Mode::RUSR | Mode::WUSR)
        .map(Reply::File)
}

fn link(old: Option<PathBuf>, new: Option<PathBuf>) -> Result<Reply, Errno> {
    let (Some(old), Some(new)) = (old, new) else { return Ok(Reply::Proceed) };
    rustix::fs::link(old, new).map(|()| Reply::Done)
}

fn unlink(stand_in: Option<PathBuf>) -> Result<Reply, Errno> {
    let Some(path) = stand_in else { return Ok(Reply::Proceed) };
    rustix::fs::unlink(path).map(|()| Reply::Done)
}

/// `target` is a process or a thread, or 0 for the caller's group, or a group's id negated.
fn allow_within(group: Pid, target: i32) -> Result<Reply, Errno> {
    let is_within = match target {
        0 => true,
        ..0 => target == -group.as_raw_pid(),
        1.. => {
            let target = Pid::from_raw(target).ok_or(Errno::SRCH)?;
            // A bot must learn that a child of its own has ended.
            test_kill_process(target)?;
            procfs::group_of(target) == Some(group)
        }
    };
    if is_within { Ok(Reply::Proceed) } else { Err(Errno::PERM) }
}

/// How the broker reaches a path that the caller means from the folder with descriptor `start`.
fn locate(request: &Request, start: i32, path: &Path) -> Result<PathBuf, Errno> {
    let caller = PathBuf::from(format!("/proc/{}", request.thread));
    if path.as_os_str().is_empty() {
        Err(Errno::NOENT)
    } else if let Ok(rest) = path.strip_prefix("/proc/self") {
        Ok(caller.join(rest))
    } else if start == AT_FDCWD {
        Ok(caller.join("cwd").join(path))
    } else {
        Ok(open_descriptor(request, start).join(path))
    }
}

fn open_descriptor(request: &Request, descriptor: i32) -> PathBuf {
    format!("/proc/{}/fd/{descriptor}", request.thread).into()
}

/// A path that leads to this very file, whatever is renamed meanwhile.
fn path_of(file: &OwnedFd) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}

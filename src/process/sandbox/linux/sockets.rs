//! Connects a player's socket for it, to an address that the broker has allowed.

use std::os::fd::{OwnedFd, RawFd};

use rustix::fs::OFlags;
use rustix::io::Errno;
use rustix::net::{self, AddressFamily, SocketAddrUnix, SocketFlags, SocketType};
use rustix::process::{Pid, PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open};

use super::request::Reply;
use crate::process::system::procfs;

/// `descriptor` is the socket's number in `thread`.
pub fn connect(thread: Pid, descriptor: RawFd, address: &SocketAddrUnix) -> Result<Reply, Errno> {
    match borrow(thread, descriptor) {
        Some(socket) => net::connect(socket, address).map(|()| Reply::Done),
        None => connect_replacement(thread, descriptor, address),
    }
}

/// Docker's default profile refuses this.
fn borrow(thread: Pid, descriptor: RawFd) -> Option<OwnedFd> {
    let process = pidfd_open(procfs::process_of(thread)?, PidfdFlags::empty()).ok()?;
    pidfd_getfd(process, descriptor, PidfdGetfdFlags::empty()).ok()
}

/// The new socket has the flags of the player's, but not its options or its name.
fn connect_replacement(
    thread: Pid,
    descriptor: RawFd,
    address: &SocketAddrUnix,
) -> Result<Reply, Errno> {
    let flags = procfs::descriptor_flags(thread, descriptor).ok_or(Errno::BADF)?;
    let flags = OFlags::from_bits_retain(flags);
    let mut socket_flags = SocketFlags::CLOEXEC;
    socket_flags.set(SocketFlags::NONBLOCK, flags.contains(OFlags::NONBLOCK));
    let connected = |kind| {
        let socket = net::socket_with(AddressFamily::UNIX, kind, socket_flags, None)?;
        net::connect(&socket, address).map(|()| socket)
    };
    // A player may make only these two kinds, and the listening end tells which it is.
    let file = match connected(SocketType::STREAM) {
        Err(Errno::PROTOTYPE) => connected(SocketType::SEQPACKET),
        result => result,
    }?;
    Ok(Reply::Replacement { file, descriptor, closes_on_exec: flags.contains(OFlags::CLOEXEC) })
}

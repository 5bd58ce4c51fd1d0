//! Has Linux enforce a sandbox, without privileges.
//!
//! Landlock guards the contents of `files`. Seccomp refuses the `calls` that Landlock misses, which
//! are more on an older [`Kernel`]. Some calls are harmless or not depending on the path or process
//! that they name. Seccomp hands each of those as a `request` to the [`Broker`], a thread of the
//! referee, which does the harmless ones itself.

mod broker;
mod calls;
mod files;
mod filters;
mod kernel;
mod request;
mod sockets;

use std::io;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use landlock::RulesetCreated;
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

pub use kernel::{Unsupported, check_kernel, shortcomings};

use super::{Access, Sandbox};
use crate::process::private_folder::PrivateFolder;
use broker::Broker;
use filters::Filters;
use kernel::Kernel;
use request::Listener;

/// What is left to do once a confined command has started.
pub struct Confinement {
    /// With the socket over which the new process sends its [`Listener`].
    broker: Option<(Broker, UnixStream)>,
}

impl Confinement {
    /// Returns the broker's thread, if the system allows one. It ends with the last of `group`.
    pub fn start_broker(self, group: Pid) -> io::Result<Option<Pid>> {
        let Some((broker, socket)) = self.broker else { return Ok(None) };
        broker.start(Listener::receive(&socket)?, group).map(Some)
    }
}

impl Sandbox {
    /// Makes `command` start inside the sandbox.
    pub(in crate::process) fn confine(
        &self,
        command: &mut Command,
        folder: &PrivateFolder,
    ) -> io::Result<Confinement> {
        let kernel = Kernel::get().map_err(io::Error::other)?;
        let ruleset = self.ruleset(kernel.landlock, &folder.for_files());
        // Entering uses the ruleset up, so the closure takes it out of an `Option`.
        let mut ruleset = Some(ruleset.map_err(io::Error::other)?);
        let filters = self.filters(kernel).map_err(io::Error::other)?;
        let own_limit = getrlimit(Resource::Data).maximum.unwrap_or(u64::MAX);
        let memory_bytes = self.memory_bytes.min(own_limit);
        let (outside, inside) = UnixStream::pair()?;
        let before_exec = move || {
            let ruleset = ruleset.take().ok_or(io::ErrorKind::InvalidInput)?;
            enter(memory_bytes, ruleset, &filters, &inside)
        };
        // SAFETY: between fork and exec, `enter` only makes system calls on what was built above.
        // It takes no lock and allocates nothing.
        #[allow(unsafe_code)]
        unsafe {
            command.pre_exec(before_exec)
        };

        let own_folder = (self.access == Access::Build).then_some(self.folder.as_path());
        let broker = Broker::new(folder, own_folder);
        Ok(Confinement { broker: kernel.allows_broker.then_some((broker, outside)) })
    }
}

/// Puts the calling process inside the sandbox. This runs between fork and exec, so it must not
/// allocate or take a lock.
fn enter(
    memory_bytes: u64,
    ruleset: RulesetCreated,
    filters: &Filters,
    to_broker: &UnixStream,
) -> io::Result<()> {
    // `RLIMIT_AS` would break Java and Node, which reserve far more than they use.
    setrlimit(Resource::Data, Rlimit { current: Some(memory_bytes), maximum: Some(memory_bytes) })?;
    close_inherited_files_on_exec()?;

    // Root keeps only its right to ignore file modes. Landlock still limits which files it reaches.
    let mut sets = capabilities(None)?;
    sets.permitted &= CapabilitySet::DAC_OVERRIDE;
    sets.effective = sets.permitted;
    sets.inheritable = CapabilitySet::empty();
    set_capabilities(None, sets)?;

    ruleset.restrict_self().map_err(|_| io::Error::last_os_error())?;
    for filter in &filters.refusing {
        seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
    }
    match &filters.brokering {
        Some(filter) => Listener::install(filter)?.send(to_broker),
        None => Ok(()),
    }
}

/// Landlock has no say over a file that was open before, such as one that the referee's shell left.
#[allow(unsafe_code)]
fn close_inherited_files_on_exec() -> io::Result<()> {
    let after_stderr = 3;
    // SAFETY: the call takes only numbers, and closes nothing yet.
    let result = unsafe {
        libc::syscall(libc::SYS_close_range, after_stderr, u32::MAX, libc::CLOSE_RANGE_CLOEXEC)
    };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

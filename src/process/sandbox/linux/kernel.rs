//! What the running kernel offers a sandbox, and what the sandbox must do without.

use std::sync::LazyLock;
use std::{env, fs, thread};

use landlock::ABI;

use super::request::Listener;
use super::{files, filters};

/// Holds the sandbox to an earlier version of Landlock, to try what an older system would do.
const VERSION_VARIABLE: &str = "PEGBOARD_LANDLOCK_ABI";
/// Later versions add nothing that is needed here.
const VERSIONS: [ABI; 6] = [ABI::V1, ABI::V2, ABI::V3, ABI::V4, ABI::V5, ABI::V6];
/// A container may have taken the one seccomp listener, and WSL 2 takes it to mirror the network.
const WAY_TO_OVERSIGHT: &str = "run outside the container, or on WSL 2 take \
    `networkingMode=mirrored` out of .wslconfig";

#[derive(Clone, Copy)]
pub struct Kernel {
    pub landlock: ABI,
    pub allows_broker: bool,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Unsupported {
    #[error(
        "the sandbox needs Landlock, and this system has none. Use Linux 5.13 or later with \
         Landlock turned on"
    )]
    NoLandlock,
    #[error(
        "the sandbox needs to oversee its players' signals, and this system does not let it. Use \
         Linux 6.12 or later, or {WAY_TO_OVERSIGHT}"
    )]
    NoGuardForSignals,
    #[error("{VERSION_VARIABLE} must be a version of Landlock, such as 1; correct it, or unset it")]
    BadVersion,
}

impl Kernel {
    pub fn get() -> Result<Self, Unsupported> {
        static KERNEL: LazyLock<Result<Kernel, Unsupported>> = LazyLock::new(Kernel::examine);
        KERNEL.clone()
    }

    fn examine() -> Result<Self, Unsupported> {
        let newest_allowed = match env::var(VERSION_VARIABLE) {
            Ok(text) => text.parse().map_err(|_| Unsupported::BadVersion)?,
            Err(_) => VERSIONS.len(),
        };
        let mut newest_first = VERSIONS.into_iter().take(newest_allowed).rev();
        let landlock = newest_first.find(|&version| files::empty_ruleset(version).is_ok());
        let kernel = Self {
            landlock: landlock.ok_or(Unsupported::NoLandlock)?,
            allows_broker: may_listen() && may_read_memory_of_children(),
        };
        if kernel.guards_signals() || kernel.allows_broker {
            Ok(kernel)
        } else {
            Err(Unsupported::NoGuardForSignals)
        }
    }

    pub fn guards_truncation(self) -> bool {
        self.landlock >= ABI::V3
    }

    pub fn guards_signals(self) -> bool {
        self.landlock >= ABI::V6
    }
}

pub fn check_kernel() -> Result<(), Unsupported> {
    Kernel::get().map(drop)
}

/// A sentence on how the sandbox differs here from one on a new kernel, if it does.
pub fn shortcomings() -> Option<String> {
    let kernel = Kernel::get().ok()?;
    let mut differences = Vec::new();
    for (applies, difference) in [
        (kernel.landlock < ABI::V5, "a device that `read` grants can also be controlled"),
        (!kernel.guards_truncation(), "a bot can shorten a file only after opening it"),
        (kernel.landlock < ABI::V2, "a bot cannot move a file to another folder"),
        (!kernel.allows_broker, "a build can change the modes of your files"),
        (!kernel.allows_broker, "a bot has no `chmod`, /dev/shm or local sockets"),
    ] {
        if applies {
            differences.push(difference);
        }
    }
    let version = kernel.landlock as u32;
    let mut differences = differences.join("; ");
    if !kernel.allows_broker {
        differences += &format!(". To mend that, {WAY_TO_OVERSIGHT}");
    }
    (!differences.is_empty())
        .then(|| format!("in this system's sandbox (Landlock {version}), {differences}"))
}

/// A process can have only one listener, and some containers have put theirs on every process.
fn may_listen() -> bool {
    // A filter binds only the thread that installs it.
    let trial = thread::Builder::new().spawn(|| {
        rustix::thread::set_no_new_privs(true).is_ok()
            && Listener::install(&filters::allowing_all()).is_ok()
    });
    trial.is_ok_and(|trial| trial.join().unwrap_or(false))
}

/// The broker must read the paths that a player names. Yama can forbid that even to a parent.
fn may_read_memory_of_children() -> bool {
    match fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").as_deref().map(str::trim) {
        Ok("2") => rustix::process::geteuid().is_root(),
        Ok("3") => false,
        _ => true,
    }
}

//! The sandbox, which keeps a player away from the journal and from the other players' folders.
//!
//! A [`Layout`] knows where those lie. Given a player's [`Grants`], it makes a [`Sandbox`]: the
//! limits on one command. `linux` has the kernel enforce them. What the kernel cannot limit without
//! privileges is in `limits`, and is watched from outside.

mod environment;
mod installations;
mod layout;
pub(super) mod limits;
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod linux;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

pub use layout::{Layout, Secret};
pub(super) use linux::Confinement;
pub use linux::shortcomings;

/// Whether this system has one.
pub fn is_available() -> bool {
    linux::check_kernel().is_ok()
}

/// What one player's entry allows it, beyond what every player may do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grants {
    pub read: Vec<PathBuf>,
    pub env: Vec<(String, String)>,
    pub network: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Play,
    /// It may also write to its own folder.
    Build,
}

/// The limits on one command.
#[derive(Debug)]
pub struct Sandbox {
    folder: PathBuf,
    readable: Vec<PathBuf>,
    access: Access,
    network: bool,
    pub(super) memory_bytes: u64,
    /// Set once one of its processes has computed out of turn. All are then paused between turns.
    pub(super) is_restless: AtomicBool,
}

//! The limits that no kernel keeps for an ordinary user, so that the referee must watch them.
//!
//! Each is for one copy of a bot with all that it has started, and is far above ordinary use.

use crate::process::hints;
use crate::process::private_folder::Room;
use crate::referee::{Fault, FaultKind};

pub const MOST_PROCESSES: usize = 512;
pub const MOST_THREADS: usize = 4096;
/// All its processes together may use the memory of this many.
pub const MEMORY_SHARES: u64 = 4;
pub const MOST_TEMPORARY: Room = Room { bytes: 1 << 30, files: 20_000 };

/// Why the referee ended a sandboxed process. Each number is a limit in bytes.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum ExceededLimit {
    #[error("one of its processes had more than {} MiB of memory", .0 >> 20)]
    Memory(u64),
    #[error("its processes together had more than {} MiB of memory", .0 >> 20)]
    TotalMemory(u64),
    #[error("it had more than {MOST_PROCESSES} processes")]
    Processes,
    #[error("it had more than {MOST_THREADS} threads")]
    Threads,
    #[error(
        "its temporary files took more than {} MiB, or were more than {}",
        MOST_TEMPORARY.bytes >> 20,
        MOST_TEMPORARY.files
    )]
    TemporaryFiles,
    #[error("it made a temporary folder that the referee cannot look into")]
    HiddenFiles,
    #[error("the temporary disk ran full, and its files took more than half of the room")]
    FilledDisk,
}

impl ExceededLimit {
    pub fn fault(self, kind: FaultKind) -> Fault {
        Fault::new(kind, format!("the sandbox ended it: {self}"), self.hint())
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Memory(_) | Self::TotalMemory(_) => hints::SANDBOX_MEMORY,
            Self::Processes | Self::Threads => hints::TOO_MANY_WORKERS,
            Self::TemporaryFiles | Self::HiddenFiles | Self::FilledDisk => hints::TEMPORARY_FILES,
        }
    }
}

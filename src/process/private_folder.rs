//! The temporary folders of single processes, and the disk that they share.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;
use std::{env, fs, io};

use tempfile::TempDir;

use super::system::storage;
use crate::base::files::temporary_folder_in;
use crate::base::lock;

/// A disk with less than this is full, and a process that holds less has not filled it.
const NEXT_TO_NOTHING: Room = Room { bytes: 1 << 20, files: 16 };
/// A socket's path has at most 103 bytes on macOS. The folders of the run and the process take 27 of
/// them, and Python's `multiprocessing` takes 32.
const MAX_BASE_BYTES: usize = 103 - 27 - 32;
const SHORT_BASE: &str = "/tmp";

/// What is free on a disk, or what is taken.
#[derive(Clone, Copy, Default)]
pub struct Room {
    pub bytes: u64,
    pub files: u64,
}

impl Room {
    pub const ENDLESS: Self = Self { bytes: u64::MAX, files: u64::MAX };

    /// In bytes or in files.
    pub fn exceeds(self, other: Self) -> bool {
        self.bytes > other.bytes || self.files > other.files
    }
}

/// The disk for temporary files, with a folder there for this run.
pub struct TemporaryDisk {
    /// `None` if it could not be made. That is an error only once a process needs a folder.
    run_folder: Option<TempDir>,
    /// Half of what was free when the run began.
    half: Room,
    last_shortage: Mutex<Option<Instant>>,
}

impl TemporaryDisk {
    pub fn new() -> Self {
        let run_folder = new_run_folder().ok();
        let free = run_folder.as_ref().map_or(Room::ENDLESS, |folder| storage::free(folder.path()));
        Self {
            run_folder,
            half: Room {
                bytes: (free.bytes / 2).max(NEXT_TO_NOTHING.bytes),
                files: (free.files / 2).max(NEXT_TO_NOTHING.files),
            },
            last_shortage: Mutex::default(),
        }
    }

    pub fn run_folder(&self) -> Option<&Path> {
        self.run_folder.as_ref().map(TempDir::path)
    }

    /// Notes a shortage if the disk is full.
    pub fn look(&self) {
        self.note_shortage_below(NEXT_TO_NOTHING);
    }

    /// A process says that it found no room. It may since have given back what it had written, so
    /// it is believed as long as half of the room is gone.
    pub fn hear_complaint(&self) {
        self.note_shortage_below(self.half);
    }

    fn note_shortage_below(&self, enough: Room) {
        if self.run_folder().is_some_and(|folder| enough.exceeds(storage::free(folder))) {
            *lock(&self.last_shortage) = Some(Instant::now());
        }
    }

    pub fn has_been_short_since(&self, moment: Instant) -> bool {
        lock(&self.last_shortage).is_some_and(|shortage| shortage >= moment)
    }

    /// The most that one process may hold, once the disk has run short.
    pub fn ration(&self) -> Option<Room> {
        lock(&self.last_shortage).map(|_| self.half)
    }
}

/// It is removed when it is dropped.
pub struct PrivateFolder {
    root: PathBuf,
    pub disk: Arc<TemporaryDisk>,
}

impl PrivateFolder {
    pub fn new(disk: &Arc<TemporaryDisk>) -> io::Result<Self> {
        let root = match disk.run_folder() {
            Some(run_folder) => private_folder_in(run_folder, "")?,
            None => new_run_folder()?,
        };
        let folder = Self { root: root.keep(), disk: Arc::clone(disk) };
        fs::create_dir(folder.for_files())?;
        fs::create_dir(folder.for_shared_memory())?;
        Ok(folder)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// What the process is given as its `$TMPDIR`.
    pub fn for_files(&self) -> PathBuf {
        self.root.join("tmp")
    }

    /// What a sandboxed process has in place of /dev/shm.
    pub fn for_shared_memory(&self) -> PathBuf {
        self.root.join("shm")
    }

    /// Its process must have been ended.
    pub fn remove(&self) {
        storage::remove_all(&self.root);
    }
}

impl Drop for PrivateFolder {
    fn drop(&mut self) {
        self.remove();
    }
}

/// In `$TMPDIR`, unless that leaves no room for a socket's name, as on macOS.
fn new_run_folder() -> io::Result<TempDir> {
    let folder_in = |base: &Path| private_folder_in(base, "pegboard-");
    let usual = env::temp_dir();
    let is_too_long =
        usual.canonicalize().is_ok_and(|base| base.as_os_str().len() > MAX_BASE_BYTES);
    if cfg!(unix) && is_too_long {
        folder_in(SHORT_BASE.as_ref()).or_else(|_| folder_in(&usual))
    } else {
        folder_in(&usual)
    }
}

fn private_folder_in(parent: &Path, prefix: &str) -> io::Result<TempDir> {
    // The sandbox needs a path without links. Windows would spell that in a way that few bots take.
    let parent = if cfg!(windows) { parent.to_owned() } else { parent.canonicalize()? };
    temporary_folder_in(&parent, prefix)
}

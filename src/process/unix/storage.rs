//! What private folders and builds need from the disk, and how much of it a player's files take.

use std::collections::HashSet;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, symlink};
use std::path::Path;

use crate::process::private_folder::Room;

/// The unit of `Metadata::blocks`.
const BLOCK_BYTES: u64 = 512;

/// Endless where the disk does not tell.
pub fn free(path: &Path) -> Room {
    let mut free = Room::ENDLESS;
    if let Ok(disk) = rustix::fs::statvfs(path) {
        if disk.f_blocks > 0 {
            free.bytes = disk.f_bavail.saturating_mul(disk.f_frsize);
        }
        if disk.f_files > 0 {
            free.files = disk.f_favail;
        }
    }
    free
}

/// Adds files up. One that has several names takes its bytes only once.
#[derive(Default)]
pub struct Holdings {
    pub taken: Room,
    seen: HashSet<(u64, u64)>,
}

impl Holdings {
    pub fn add(&mut self, file: &Metadata) {
        let is_new = self.seen.insert((file.dev(), file.ino()));
        if is_new {
            self.taken.bytes += file.blocks() * BLOCK_BYTES;
        }
        // Each name counts, but not each process that has a deleted file open.
        if is_new || file.nlink() > 0 {
            self.taken.files += 1;
        }
    }

    /// Stops early once more than `most` is taken. Fails if a folder is closed to the referee.
    pub fn add_folder(&mut self, root: &Path, most: Room) -> io::Result<()> {
        let mut folders = vec![root.to_owned()];
        while let Some(folder) = folders.pop() {
            let Some(entries) = if_there(fs::read_dir(folder))? else { continue };
            for entry in entries.flatten() {
                let Some(file) = if_there(entry.metadata())? else { continue };
                self.add(&file);
                if self.taken.exceeds(most) {
                    return Ok(());
                }
                if file.is_dir() {
                    folders.push(entry.path());
                }
            }
        }
        Ok(())
    }
}

/// Keeps only the errors that a player can bring about to hide files. Files come and go while they
/// are counted, and the referee may be short of descriptors.
fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) => match error.kind() {
            ErrorKind::PermissionDenied | ErrorKind::InvalidFilename => Err(error),
            _ => Ok(None),
        },
    }
}

pub fn open_to_lock(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

pub fn is_executable(file: &Metadata) -> bool {
    file.mode() & 0o100 != 0
}

/// A new file that its owner may write, and may run if the `model` can be run.
pub fn create_like(path: &Path, model: &Metadata) -> io::Result<File> {
    let mode = if is_executable(model) { 0o700 } else { 0o600 };
    File::options().write(true).create_new(true).mode(mode).open(path)
}

pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    symlink(target, link)
}

/// Also removes folders that were made read-only.
pub fn remove_all(root: &Path) {
    if fs::remove_dir_all(root).is_ok() || root.is_symlink() {
        return;
    }
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = fs::set_permissions(&folder, Permissions::from_mode(0o700));
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            }
        }
    }
    // The watchdog tries again when the run ends.
    let _ = fs::remove_dir_all(root);
}

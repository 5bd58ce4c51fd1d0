//! What private folders and builds need from the disk.

use std::fs::{self, File, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::Duration;
use std::{env, io, thread};

use crate::process::Deadline;
use crate::process::private_folder::Room;

/// Only a sandbox shares out the room.
pub fn free(_path: &Path) -> Room {
    Room::ENDLESS
}

/// A file's ending decides that here.
pub fn is_executable(_file: &Metadata) -> bool {
    false
}

pub fn create_like(path: &Path, _model: &Metadata) -> io::Result<File> {
    File::create_new(path)
}

pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    if link.with_file_name(target).is_dir() {
        std::os::windows::fs::symlink_dir(target, link)
    } else {
        std::os::windows::fs::symlink_file(target, link)
    }
}

/// A process that has just ended, or a virus scanner, may have a file open for a moment longer.
pub fn remove_all(root: &Path) {
    let deadline = Deadline::within(Duration::from_millis(200));
    while fs::remove_dir_all(root).is_err() && root.exists() && !deadline.has_passed() {
        thread::sleep(Duration::from_millis(10));
    }
}

/// Windows cannot lock a folder, so an empty file stands for it.
pub fn open_to_lock(folder: &Path) -> io::Result<File> {
    let mut hasher = DefaultHasher::new();
    folder.canonicalize()?.hash(&mut hasher);
    let locks = env::temp_dir().join("pegboard-locks");
    fs::create_dir_all(&locks)?;
    let file = locks.join(format!("{:x}", hasher.finish()));
    File::options().write(true).create(true).truncate(false).open(file)
}

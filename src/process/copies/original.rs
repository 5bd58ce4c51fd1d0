//! A folder's hash and its copy. Links count as links, since following one would get round the sandbox.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use crate::base::files::{shown, with_slashes};
use crate::base::in_hex;
use crate::process::private_folder::Room;
use crate::process::system::storage;
use crate::referee::Halt;

/// The most that somebody else's folder may hold, before its build and after it.
pub const LIMIT: Room = Room { bytes: 1 << 30, files: 100_000 };
/// All folders that are too large fail alike, so they need not be told apart.
const HASH_IF_TOO_LARGE: &str = "too large";

#[derive(Clone, Debug)]
pub struct Original {
    /// Without links.
    pub folder: PathBuf,
    /// Whole paths, or names that are left out wherever they are.
    pub left_out: Vec<PathBuf>,
    pub is_limited: bool,
}

/// How a copy differs from its original, so that a command finds the file that it expects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    /// What is in it is moved to the top, in place of anything there that has the same name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub subfolder: String,
    /// A file's path in the subfolder, and its path in the copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renamed: Option<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
pub enum BadCopy {
    #[error(
        "its folder has more than {} MiB or {} files, or a path that is too long",
        LIMIT.bytes >> 20,
        LIMIT.files
    )]
    TooLarge,
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// Where a walk writes what it reads.
struct Target<'a> {
    original: &'a Path,
    folder: &'a Path,
    arrangement: &'a Arrangement,
}

impl Original {
    /// Of every name, link, run bit and byte in it.
    pub fn hash(&self) -> Result<String, Halt> {
        match self.walk(None) {
            Ok(hash) => Ok(hash),
            Err(BadCopy::TooLarge) => Ok(HASH_IF_TOO_LARGE.to_owned()),
            Err(BadCopy::Halt(halt)) => Err(halt),
        }
    }

    /// Fills an empty folder, and returns the hash of just the bytes that were read for that.
    pub fn copy_to(&self, folder: &Path, arrangement: &Arrangement) -> Result<String, BadCopy> {
        self.walk(Some(Target { original: &self.folder, folder, arrangement }))
    }

    /// It stops at the limit, and reads no file.
    pub fn is_too_large(&self) -> bool {
        if !self.is_limited {
            return false;
        }
        let mut taken = Room::default();
        for entry in self.entries() {
            match entry.and_then(|entry| entry.metadata()) {
                Ok(file) => {
                    taken.bytes += if file.is_file() { file.len() } else { 0 };
                    taken.files += 1;
                }
                Err(error) if error.io_error().is_some_and(is_path_too_long) => return true,
                Err(_) => {}
            }
            if taken.exceeds(LIMIT) {
                return true;
            }
        }
        false
    }

    fn entries(&self) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
        WalkDir::new(&self.folder).sort_by_file_name().into_iter().filter_entry(|entry| {
            let is_left_out = self.left_out.iter().any(|path| entry.path().ends_with(path));
            entry.depth() == 0 || (entry.file_name() != ".git" && !is_left_out)
        })
    }

    fn walk(&self, target: Option<Target>) -> Result<String, BadCopy> {
        if self.is_too_large() {
            return Err(BadCopy::TooLarge);
        }
        let mut hasher = Sha256::new();
        for entry in self.entries() {
            let entry = entry.map_err(|error| {
                let path = error.path().unwrap_or(&self.folder).to_owned();
                trouble(&path, error.into_io_error().unwrap_or(ErrorKind::Other.into()))
            })?;
            let name = entry.path().strip_prefix(&self.folder).unwrap_or(entry.path());
            let copy = target.as_ref().and_then(|target| target.place_of(name));
            let content = take(&entry, copy.as_deref());
            if let Some(content) = content.map_err(|error| trouble(entry.path(), error))? {
                hasher.update(format!("{}\0{content}\0", with_slashes(name)));
            }
        }
        Ok(in_hex(&hasher.finalize()[..16]))
    }
}

impl Arrangement {
    /// Whether anything in the `original` lies around the subfolder, to which `../` might lead.
    pub fn has_surroundings(&self, original: &Path) -> bool {
        let mut above = Path::new(&self.subfolder).ancestors().skip(1);
        above.any(|folder| fs::read_dir(original.join(folder)).into_iter().flatten().count() > 1)
    }

    /// Where a file of the copy lies in the original.
    pub fn source_of(&self, file: &str) -> PathBuf {
        let renamed = self.renamed.as_ref().filter(|(_, new_name)| new_name == file);
        Path::new(&self.subfolder).join(renamed.map_or(file, |(old_name, _)| old_name))
    }
}

impl Target<'_> {
    /// `None` for what makes way for the subfolder's files.
    fn place_of(&self, name: &Path) -> Option<PathBuf> {
        let Arrangement { subfolder, .. } = self.arrangement;
        let Ok(name) = name.strip_prefix(subfolder) else {
            let top = name.iter().next()?;
            let is_replaced = self.original.join(subfolder).join(top).symlink_metadata().is_ok();
            // That holds a stub with the name of each file, which a build might take for source.
            return (!is_replaced && top != "__MACOSX").then(|| self.folder.join(name));
        };
        Some(match &self.arrangement.renamed {
            Some((old_name, new_name)) if name == old_name => self.folder.join(new_name),
            _ => self.folder.join(name),
        })
    }
}

/// Copies one entry if there is a place for it, and describes it. A pipe or a device is skipped.
fn take(entry: &DirEntry, copy: Option<&Path>) -> io::Result<Option<String>> {
    let metadata = entry.metadata()?;
    Ok(Some(if metadata.is_dir() {
        copy.map(fs::create_dir_all).transpose()?;
        "folder".to_owned()
    } else if metadata.is_symlink() {
        let target = fs::read_link(entry.path())?;
        copy.map(|copy| storage::link(&target, copy)).transpose()?;
        format!("link {}", with_slashes(&target))
    } else if metadata.is_file() {
        let kind = if storage::is_executable(&metadata) { "program" } else { "file" };
        format!("{kind} {}", take_file(entry.path(), &metadata, copy)?)
    } else {
        return Ok(None);
    }))
}

fn take_file(path: &Path, metadata: &Metadata, copy: Option<&Path>) -> io::Result<String> {
    let mut source = File::open(path)?.take(metadata.len());
    let mut copy = copy.map(|copy| storage::create_like(copy, metadata)).transpose()?;
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; metadata.len().min(1 << 16) as usize];
    while let length @ 1.. = source.read(&mut buffer)? {
        hasher.update(&buffer[..length]);
        if let Some(copy) = &mut copy {
            copy.write_all(&buffer[..length])?;
        }
    }
    if let Some(copy) = copy {
        // `make` goes by the times.
        copy.set_modified(metadata.modified()?)?;
    }
    Ok(in_hex(&hasher.finalize()[..16]))
}

fn is_path_too_long(error: &io::Error) -> bool {
    error.kind() == ErrorKind::InvalidFilename
}

pub(super) fn trouble(path: &Path, error: io::Error) -> BadCopy {
    match error.kind() {
        _ if is_path_too_long(&error) => BadCopy::TooLarge,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Halt::DiskFull.into(),
        _ => Halt::Machine(format!("{} cannot be copied ({error}), so mend that", shown(path)))
            .into(),
    }
}

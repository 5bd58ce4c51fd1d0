//! Reads the text files that users hand in, and writes those that they ask for.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempDir};

use crate::base::text::printable;

/// The most MiB of a file, by what it holds.
#[derive(Clone, Copy)]
pub enum Size {
    /// What a person writes: settings, rosters, positions, records and text items.
    Small = 4,
    /// What a program may write: word lists, trees and recorded cases.
    Large = 64,
}

impl Size {
    pub fn bytes(self) -> u64 {
        (self as u64) << 20
    }
}

/// Who may read a file that is written. On Windows its folder decides that.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    Owner,
    /// As far as the user's umask, or the mode of an earlier file, allows.
    Anybody,
}

/// Each message continues a sentence that begins with the name of what was read.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("cannot be read: {0}")]
    Io(io::Error),
    #[error("is larger than the limit of {0} MiB")]
    TooLarge(u64),
    #[error("is not UTF-8 on line {0}; save it as UTF-8")]
    NotUtf8(usize),
    #[error("unpacks to more than the limit of {0} MiB; save the one sheet as a CSV")]
    UnpacksTooLarge(u64),
    #[error("cannot be read as a workbook ({0}); save it as .xlsx or as a CSV")]
    NoWorkbook(String),
}

#[derive(Debug, thiserror::Error)]
#[error("{} {problem}", shown(.path))]
pub struct BadFile {
    path: PathBuf,
    problem: Unreadable,
}

impl BadFile {
    pub(super) fn new(path: &Path, problem: Unreadable) -> Self {
        Self { path: path.to_owned(), problem }
    }

    pub fn io(path: &Path, error: io::Error) -> Self {
        Self::new(path, Unreadable::Io(error))
    }
}

fn read_bounded(source: impl Read, size: Size) -> Result<Vec<u8>, Unreadable> {
    let most_bytes = size.bytes();
    let mut bytes = Vec::new();
    // One byte more than the limit is enough to show that the source is too large.
    source.take(most_bytes + 1).read_to_end(&mut bytes).map_err(Unreadable::Io)?;
    if bytes.len() as u64 > most_bytes {
        return Err(Unreadable::TooLarge(size as u64));
    }
    Ok(bytes)
}

/// UTF-8, or UTF-16 if a byte-order mark says so.
pub fn read_text(source: impl Read, size: Size) -> Result<String, Unreadable> {
    let bytes = read_bounded(source, size)?;
    let (text, _encoding, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    if has_errors {
        let good_lines =
            text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
        return Err(Unreadable::NotUtf8(good_lines.count() + 1));
    }
    Ok(text.into_owned())
}

pub fn read_file(path: &Path, size: Size) -> Result<String, BadFile> {
    read_text(open(path)?, size).map_err(|problem| BadFile::new(path, problem))
}

/// For a format that names its own encoding.
pub fn read_bytes(path: &Path, size: Size) -> Result<Vec<u8>, BadFile> {
    read_bounded(open(path)?, size).map_err(|problem| BadFile::new(path, problem))
}

pub fn open(path: &Path) -> Result<File, BadFile> {
    File::open(path).map_err(|error| BadFile::io(path, error))
}

/// Writes all of `content` or nothing. An earlier file is replaced only once the new one is whole.
pub fn write_whole(path: &Path, content: &[u8], readers: Readers) -> io::Result<()> {
    if is_stream(path) {
        // Windows cannot empty a device first.
        return File::options().write(true).truncate(cfg!(unix)).open(path)?.write_all(content);
    }
    let (mut draft, target) = draft_of(path, readers)?;
    draft.as_file_mut().write_all(content)?;
    draft.persist(target)?;
    Ok(())
}

/// Fails as [`write_whole`] would for want of a folder or a permission, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { draft_of(path, Readers::Owner).map(drop) }
}

/// A device, a pipe or a descriptor cannot be replaced, only written to.
pub fn is_stream(path: &Path) -> bool {
    let names_a_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
        .iter()
        .any(|name| path.starts_with(name));
    // Windows puts names such as NUL and CON there.
    let names_a_device = cfg!(windows)
        && std::path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"));
    names_a_descriptor || names_a_device || (path.exists() && !path.is_file())
}

/// An empty file that is to take the place of `path`, and that place with its links followed.
fn draft_of(path: &Path, readers: Readers) -> io::Result<(NamedTempFile, PathBuf)> {
    let mut builder = tempfile::Builder::new();
    // A temporary file is private otherwise.
    #[cfg(unix)]
    if readers == Readers::Anybody {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let target = if path.exists() { path.canonicalize()? } else { std::path::absolute(path)? };
    let draft = builder.prefix(".pegboard-").tempfile_in(target.parent().unwrap_or(&target))?;
    if path.exists() {
        // This fails for a file that is read-only, which a rename would not respect.
        let earlier = File::options().write(true).open(path)?.metadata()?;
        if readers == Readers::Anybody {
            // Some file systems keep no modes.
            let _ = draft.as_file().set_permissions(earlier.permissions());
        }
    }
    Ok((draft, target))
}

/// Options with which a new file is its owner's alone.
pub fn private_options() -> OpenOptions {
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Takes away what others may do with a plain file. A device is not this program's to change.
#[cfg(unix)]
pub fn make_private(file: &File) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let metadata = file.metadata()?;
    let mode = metadata.permissions().mode();
    if metadata.is_file() && mode & 0o077 != 0 {
        file.set_permissions(PermissionsExt::from_mode(mode & 0o700))?;
    }
    Ok(())
}

#[cfg(not(unix))]
pub fn make_private(_file: &File) -> io::Result<()> {
    Ok(())
}

/// An empty file that is its owner's alone, whatever was there before.
pub fn create_private(path: &Path) -> io::Result<File> {
    let file = private_options().write(true).create(true).truncate(true).open(path)?;
    // Some file systems keep no modes.
    let _ = make_private(&file);
    Ok(file)
}

/// Each folder that it makes is its owner's alone, since even the names in it tell who took part.
pub fn make_folder(folder: &Path) -> anyhow::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(folder);
    made.map_err(|error| anyhow::anyhow!("{} cannot be made: {error}", shown(folder)))
}

/// It is its owner's alone, and is removed when it is dropped.
pub fn temporary_folder_in(parent: &Path, prefix: &str) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix(prefix).tempdir_in(parent)
}

pub fn temporary_folder() -> io::Result<TempDir> {
    temporary_folder_in(&std::env::temp_dir(), ".tmp")
}

/// From the top of the disk, and without links. Only its folder need exist. On Windows it keeps
/// its links, since few programs take the other spelling.
pub fn real_path(path: &Path) -> PathBuf {
    let whole = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    if cfg!(windows) {
        return whole;
    }
    let in_real_folder = || Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?));
    whole.canonicalize().ok().or_else(in_real_folder).unwrap_or(whole)
}

/// Links are followed. It is false if either does not exist.
pub fn lies_in(file: &Path, folder: &Path) -> bool {
    matches!((file.canonicalize(), folder.canonicalize()), (Ok(file), Ok(folder)) if file.starts_with(&folder))
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// As a journal stores a path, so that one system can resume what another began.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

//! Reads the text files that users hand in.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::text::printable;

const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("is larger than the limit of 64 MiB")]
    TooLarge,
    #[error("is not UTF-8 on line {0}; save it as UTF-8")]
    NotUtf8(usize),
}

fn read_bounded(source: impl Read) -> Result<Vec<u8>, Unreadable> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(Unreadable::TooLarge);
    }
    Ok(bytes)
}

/// UTF-8, or UTF-16 if a byte-order mark says so.
pub fn read_text(source: impl Read) -> Result<String, Unreadable> {
    match encoding_rs::UTF_8.decode(&read_bounded(source)?) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let before =
                text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
            Err(Unreadable::NotUtf8(before.count() + 1))
        }
    }
}

/// The error is a whole message, with the path in it.
pub fn read_file(path: &Path) -> Result<String, String> {
    read_with(path, read_text)
}

/// For a format that names its own encoding.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    read_with(path, read_bounded)
}

fn read_with<T>(path: &Path, read: fn(File) -> Result<T, Unreadable>) -> Result<T, String> {
    let content = File::open(path).map_err(Unreadable::Io).and_then(read);
    content.map_err(|problem| format!("{} {problem}", shown(path)))
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

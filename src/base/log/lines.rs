//! Reads a log line by line, in bounded memory.

use std::fs::File;
use std::io;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::de::IgnoredAny;
use tempfile::NamedTempFile;

use crate::base::files;
use crate::base::files::shown;
use crate::base::text::BYTE_ORDER_MARK;

const MAX_LINE_BYTES: u64 = 256 << 20;
/// The types of the lines with which a tournament's journal and a search's begin.
const HEADER_TYPES: [&str; 2] = ["header", "search-journal"];
const SAMPLE_BYTES: u64 = 1 << 20;

pub struct LogLines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    line: Vec<u8>,
    /// Of the latest line, from 1.
    pub number: u64,
    end: LogEnd,
}

/// Where a log's whole lines end. What follows is torn.
#[derive(Clone, Copy, Default)]
pub struct LogEnd {
    pub(super) bytes: u64,
    /// The last line is complete JSON, with no newline after it.
    pub(super) lacks_newline: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum BadLogLine {
    #[error("it cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("it is longer than the limit of 256 MiB")]
    TooLong,
    #[error("it is not UTF-8")]
    NotUtf8,
}

impl<'a> LogLines<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let source = BufReader::with_capacity(1 << 16, Box::new(source) as Box<dyn Read>);
        Self { source, line: Vec::new(), number: 0, end: LogEnd::default() }
    }

    /// Moves to the next line that is not blank. Returns false at the end, or at a torn last line.
    pub fn advance(&mut self) -> Result<bool, BadLogLine> {
        loop {
            self.line.clear();
            self.number += 1;
            let mut source = (&mut self.source).take(MAX_LINE_BYTES);
            let length = source.read_until(b'\n', &mut self.line)? as u64;
            if length == MAX_LINE_BYTES {
                return Err(BadLogLine::TooLong);
            }
            let lacks_newline = !self.line.ends_with(b"\n");
            if lacks_newline && is_torn(&self.line) {
                return Ok(false);
            }
            self.end = LogEnd { bytes: self.end.bytes + length, lacks_newline };
            if !self.line.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
    }

    /// The latest line, even if it is torn.
    pub fn bytes(&self) -> &[u8] {
        self.line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.line)
    }

    pub fn text(&self) -> Result<&str, BadLogLine> {
        str::from_utf8(self.bytes()).map_err(|_| BadLogLine::NotUtf8)
    }

    /// Whether the latest line, as far as it goes, begins as pegboard writes a line of this type.
    pub fn may_be(&self, kind: &str) -> bool {
        let start = format!(r#"{{"type":"{kind}""#);
        self.line.starts_with(start.as_bytes()) || start.as_bytes().starts_with(&self.line)
    }

    pub fn end(&self) -> LogEnd {
        self.end
    }
}

/// Whether the line is good JSON that stops short, as when a run is killed while it writes.
fn is_torn(line: &[u8]) -> bool {
    // A power cut can leave zeros after the last byte that was written.
    let end = line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    serde_json::from_slice::<IgnoredAny>(&line[..end]).is_err_and(|error| error.is_eof())
}

/// Whether the file begins with the header of a journal, however an editor has saved it since.
pub fn is_log(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).map(|file| file.take(SAMPLE_BYTES).read_to_end(&mut start));
    let (text, _encoding, _has_errors) = encoding_rs::UTF_8.decode(&start);
    let first_line = text.trim_start().lines().next().unwrap_or_default().replace(' ', "");
    let has_type = |kind: &&str| first_line.contains(&format!(r#""type":"{kind}""#));
    first_line.starts_with('{') && HEADER_TYPES.iter().any(has_type)
}

/// A journal is read more than once, so each that comes through a pipe is replaced by a copy. The
/// copies go when what is returned is dropped.
pub fn copy_pipes(journals: &mut [PathBuf]) -> anyhow::Result<Vec<NamedTempFile>> {
    let mut copies = Vec::new();
    for path in journals.iter_mut().filter(|path| !path.is_file() && !path.is_dir()) {
        let mut lines = LogLines::new(files::open(path)?);
        let mut copy = NamedTempFile::with_prefix("piped-")?;
        let mut is_journal = false;
        while lines.advance().with_context(|| format!("{} is damaged", shown(path)))? {
            copy.write_all(lines.bytes())?;
            // What is no journal may never end.
            is_journal = is_journal || is_log(copy.path());
            anyhow::ensure!(is_journal, "{} is not a journal", shown(path));
        }
        *path = copy.path().to_owned();
        copies.push(copy);
    }
    Ok(copies)
}

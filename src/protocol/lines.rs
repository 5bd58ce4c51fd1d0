//! Cuts a stream of bytes into lines, in bounded memory.

use crate::base::text::BYTE_ORDER_MARK;
use crate::referee::{ErrorKind, Refusal};

/// The longest line, not counting its line ending.
pub const MAX_LINE: usize = 4 << 20;

/// Takes bytes in pieces of any size. It holds at most one line beyond the piece last pushed.
#[derive(Default)]
pub struct Lines {
    buffer: Vec<u8>,
    /// Where the next line starts.
    start: usize,
    /// There is no newline between `start` and here, so a slow line is searched only once.
    searched: usize,
    /// An over-long line has been reported, and the rest of it is dropped as it arrives.
    skipping: bool,
}

#[derive(Debug, PartialEq)]
pub struct TooLong;

impl From<TooLong> for Refusal {
    fn from(_: TooLong) -> Self {
        let message =
            "the line is longer than 4 MiB and was skipped; end each message with a newline";
        Self::new(ErrorKind::TooLong, message)
    }
}

impl Lines {
    pub fn push(&mut self, mut bytes: &[u8]) {
        if self.skipping {
            let Some(newline) = memchr::memchr(b'\n', bytes) else { return };
            bytes = &bytes[newline + 1..];
            self.skipping = false;
        }
        self.buffer.drain(..self.start);
        self.searched -= self.start;
        self.start = 0;
        self.buffer.extend_from_slice(bytes);
    }

    /// The stream has ended, so a last line needs no newline.
    pub fn finish(&mut self) {
        if self.unread().last().is_some_and(|&byte| byte != b'\n') {
            self.buffer.push(b'\n');
        }
    }

    /// The bytes that are not yet part of a returned line.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// The next whole line, without a byte-order mark or surrounding space. It may be empty.
    pub fn next_line(&mut self) -> Option<Result<&[u8], TooLong>> {
        let newline = memchr::memchr(b'\n', &self.buffer[self.searched..]);
        let is_whole = newline.is_some();
        let end = match newline {
            Some(offset) => self.searched + offset,
            None => self.buffer.len(),
        };
        self.searched = if is_whole { end + 1 } else { end };

        let line = &self.buffer[self.start..end];
        if line.strip_suffix(b"\r").unwrap_or(line).len() > MAX_LINE {
            self.start = self.searched;
            self.skipping = !is_whole;
            return Some(Err(TooLong));
        }
        if !is_whole {
            return None;
        }
        self.start = self.searched;
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        Some(Ok(line.trim_ascii()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line's length, or `None` for one that is too long.
    fn lengths(stream: &[u8], piece_size: usize) -> Vec<Option<usize>> {
        let mut lines = Lines::default();
        let mut lengths = Vec::new();
        for piece in stream.chunks(piece_size) {
            lines.push(piece);
            take_lengths(&mut lines, &mut lengths);
        }
        lines.finish();
        take_lengths(&mut lines, &mut lengths);
        lengths
    }

    fn take_lengths(lines: &mut Lines, lengths: &mut Vec<Option<usize>>) {
        while let Some(line) = lines.next_line() {
            lengths.push(line.ok().map(|line| line.len()));
        }
    }

    #[test]
    fn lines_do_not_depend_on_how_the_stream_is_cut() {
        let stream = "\u{feff}ab\r\n\n  cde \nf".as_bytes();
        for piece in 1..=stream.len() {
            assert_eq!(lengths(stream, piece), [Some(2), Some(0), Some(3), Some(1)]);
        }
    }

    #[test]
    fn the_limit_is_exact_and_reported_once() {
        let line = |length, ending| "x".repeat(length) + ending;
        let stream =
            line(MAX_LINE, "\r\n") + &line(MAX_LINE + 1, "\n") + &line(3 * MAX_LINE, "\nz");
        for piece in [4096, MAX_LINE + 1, stream.len()] {
            assert_eq!(lengths(stream.as_bytes(), piece), [Some(MAX_LINE), None, None, Some(1)]);
        }
    }
}

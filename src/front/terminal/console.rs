//! Lines in and text out, on a screen of 24 by 80. A pipe gets the same text.

use std::fmt::Display;
use std::io;
use std::io::{BufRead, Read, Write};

use crate::base::text::{printable, sentence};

pub const WIDTH: usize = 80;
pub const HEIGHT: usize = 24;
/// What a screen holds above a blank line and a prompt.
const PAGE_LINES: usize = HEIGHT - 2;
/// The rest of a longer line is dropped.
const MAX_ENTRY_BYTES: u64 = 1000;

pub struct Console<'a> {
    pub input: &'a mut dyn BufRead,
    /// It must drop escape codes if it is not a terminal.
    pub output: &'a mut dyn Write,
    /// Whether to print each entry. A terminal shows what is typed by itself, but a pipe does not.
    pub echoes: bool,
}

impl Console<'_> {
    pub fn clear(&mut self) -> io::Result<()> {
        self.output.write_all(b"\n\x1b[H\x1b[2J")
    }

    pub fn show(&mut self, lines: &[String]) -> io::Result<()> {
        for line in lines {
            writeln!(self.output, "{line}")?;
        }
        Ok(())
    }

    /// For plain text, which is wrapped.
    pub fn say(&mut self, text: &str) -> io::Result<()> {
        self.show(&wrapped(text))
    }

    /// As [`Self::show`], with a pause after each full screen.
    pub fn page(&mut self, lines: &[String]) -> io::Result<()> {
        for (index, screen) in lines.chunks(PAGE_LINES).enumerate() {
            if index > 0 {
                self.pause()?;
            }
            self.show(screen)?;
        }
        Ok(())
    }

    pub fn pause(&mut self) -> io::Result<()> {
        self.ask("\nPress Enter to go on")?;
        Ok(())
    }

    /// The end of the input is an `UnexpectedEof`, which every menu passes on, so the program ends.
    pub fn ask(&mut self, prompt: &str) -> io::Result<String> {
        write!(self.output, "{prompt}> ")?;
        self.output.flush()?;
        let mut line = Vec::new();
        if self.input.take(MAX_ENTRY_BYTES).read_until(b'\n', &mut line)? == 0 {
            writeln!(self.output)?;
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if line.len() as u64 == MAX_ENTRY_BYTES && !line.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
        }
        // This drops a byte-order mark, and replaces any bytes that are not UTF-8.
        let (text, _, _) = encoding_rs::UTF_8.decode(&line);
        let entry = printable(&text).trim().to_owned();
        if self.echoes {
            writeln!(self.output, "{entry}")?;
        }
        Ok(entry)
    }

    /// Asks until `read` accepts the entry. A refusal is shown, and costs nothing.
    pub fn ask_for<T, E: Display>(
        &mut self,
        prompt: &str,
        mut read: impl FnMut(&str) -> Result<T, E>,
    ) -> io::Result<T> {
        loop {
            match read(&self.ask(prompt)?) {
                Ok(value) => return Ok(value),
                Err(problem) => self.say(&sentence(&problem.to_string()))?,
            }
        }
    }
}

pub fn wrapped(text: &str) -> Vec<String> {
    textwrap::wrap(text, WIDTH).into_iter().map(String::from).collect()
}

/// The columns that a line takes, without its colours.
pub fn width(line: &str) -> usize {
    textwrap::core::display_width(line)
}

/// What `script` prints when it is given `input`, and what it returns.
#[cfg(test)]
pub fn transcript<T>(input: &[u8], script: impl FnOnce(&mut Console) -> T) -> (String, T) {
    let mut output = Vec::new();
    let result = script(&mut Console { input: &mut &*input, output: &mut output, echoes: true });
    let printed = anstream::adapter::strip_str(str::from_utf8(&output).unwrap()).to_string();
    (printed, result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_pauses_after_each_screen() {
        let lines: Vec<String> = (1..=23).map(|number| number.to_string()).collect();
        let (shown, ended) = transcript(b"\n", |console| console.page(&lines));
        assert!(ended.is_ok());
        assert!(shown.ends_with("22\n\nPress Enter to go on> \n23\n"));
    }

    #[test]
    fn any_bytes_make_one_harmless_entry() {
        let input = [b"\xef\xbb\xbf a\x1b\xff\r\n", &[b'x'; 5000][..], b"\nlast"].concat();
        let (_, entries) = transcript(&input, |console| {
            let mut entries = Vec::new();
            for _ in 0..4 {
                entries.push(console.ask("").ok());
            }
            entries
        });
        let expected =
            [Some("a\u{fffd}".into()), Some("x".repeat(1000)), Some("last".into()), None];
        assert_eq!(entries, expected);
    }
}

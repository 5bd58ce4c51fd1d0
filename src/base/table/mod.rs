//! The one reader of tables, for rosters and word lists.
//!
//! [`read`] gives a file's text. For an Excel workbook, `workbook` makes that text, as if the sheet
//! had been saved as a CSV. [`Rows`] then splits either kind into cells.

mod rows;
mod workbook;

use std::path::Path;

pub use rows::{Row, Rows};

use super::files::{BadFile, Size, Unreadable, read_bytes, read_text};

const ZIP_START: &[u8] = b"PK\x03\x04";
/// That of a binary `.xls`, and of any workbook with a password.
const COMPOUND_FILE_START: &[u8] = b"\xd0\xcf\x11\xe0";

/// It stands for the separator of a file with one column, where a comma is part of a cell.
const NO_SEPARATOR: u8 = 0;

pub struct Saved {
    pub text: String,
    /// The sheet that the text was made from, if the file is a workbook.
    pub sheet: Option<String>,
}

impl Saved {
    /// Those that the text may have. Only its header can tell which.
    pub fn separators(&self) -> &'static [u8] {
        if self.sheet.is_some() { b"," } else { &[NO_SEPARATOR, b',', b';', b'\t'] }
    }
}

/// The content tells the form, since Blackboard calls its tab-separated text `.xls`.
pub fn read(path: &Path, size: Size) -> Result<Saved, BadFile> {
    let bytes = read_bytes(path, size)?;
    let saved = if bytes.starts_with(ZIP_START) {
        workbook::read(&bytes, size)
    } else if bytes.starts_with(COMPOUND_FILE_START) {
        Err(Unreadable::NoWorkbook("it is an old .xls, or has a password".to_owned()))
    } else {
        read_text(&bytes[..], size).map(|text| Saved { text, sheet: None })
    };
    saved.map_err(|problem| BadFile::new(path, problem))
}

//! Turns a sheet of an `.xlsx` workbook into the text of a CSV.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::Saved;
use crate::base::files::{Size, Unreadable};
use crate::base::text::{printable, shortened};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Takes the first sheet that is shown and has anything in it.
pub fn read(bytes: &[u8], size: Size) -> Result<Saved, Unreadable> {
    refuse_if_too_large(bytes, size)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible {
            let text = as_csv(&mut workbook, &sheet.name, size)?;
            if !text.is_empty() {
                return Ok(Saved { text, sheet: Some(sheet.name) });
            }
        }
    }
    Err(damaged("it has no sheet with anything in it"))
}

/// An archive can lie about its sizes, so this unpacks it, and stops at the limit.
fn refuse_if_too_large(bytes: &[u8], size: Size) -> Result<(), Unreadable> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = size.bytes();
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let unpacked = match part.size() {
            stated if stated > room => stated,
            _ => io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?,
        };
        room = room.checked_sub(unpacked).ok_or(Unreadable::UnpacksTooLarge(size as u64))?;
    }
    Ok(())
}

/// Goes cell by cell, since a grid that reached one stray cell in a far corner would fill the memory.
fn as_csv(workbook: &mut Workbook, sheet: &str, size: Size) -> Result<String, Unreadable> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut text = String::new();
    let mut latest = None;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let content = Data::from(cell.get_value().clone()).to_string();
        if content.is_empty() {
            continue;
        }
        let (row, column) = cell.get_position();
        if latest >= Some((row, column)) {
            return Err(damaged("its cells are out of order"));
        }
        let (latest_row, latest_column) = latest.replace((row, column)).unwrap_or_default();
        // Empty rows stay, so that a line's number in a message is the row's number in Excel.
        let newlines = (row - latest_row) as usize;
        let commas = if newlines > 0 { column } else { column - latest_column } as usize;
        // Any number of cells can share one long string.
        if (text.len() + newlines + commas + content.len()) as u64 > size.bytes() {
            return Err(Unreadable::UnpacksTooLarge(size as u64));
        }
        text += &"\n".repeat(newlines);
        text += &",".repeat(commas);
        text += &escaped(content);
    }
    Ok(text)
}

fn escaped(content: String) -> String {
    if content.contains([',', ';', '\t', '"', '\r', '\n']) {
        format!("\"{}\"", content.replace('"', "\"\""))
    } else {
        content
    }
}

fn damaged(cause: impl Display) -> Unreadable {
    Unreadable::NoWorkbook(printable(&shortened(&cause.to_string(), 200)))
}

//! Boards of cells, which a game gives as rows of characters and has drawn for it.
//!
//! A [`Board`] is one grid, and the game's [`Legend`] says what its characters stand for. `as_shapes`
//! draws boards for a page, and `as_text` for a terminal.

mod as_shapes;
mod as_text;
mod legend;
pub mod moves;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use textwrap::core::display_width;

pub use as_shapes::{BoardAnimator, Layout};
pub use as_text::{as_text, plain_text};
pub use legend::{Legend, Symbol};

use crate::base::text::{printable, shortened};

pub const MAX_BOARDS: usize = 8;
/// Of rows, and of cells in a row.
pub const MAX_SIDE: usize = 64;
const MAX_TITLE_CHARS: usize = 40;
pub const EMPTY: char = '.';
const NO_CELL: char = ' ';

/// A grid of cells.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Board<Row = String> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Tiling>,
    /// From the top, with a character for each cell: `.` for an empty one, and a space for none.
    pub rows: Vec<Row>,
    /// A character for each column, in place of its number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column_names: Option<String>,
    /// The same for each row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_names: Option<String>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Tiling {
    Square,
    // Each row lies half a cell to the right of the one above.
    Hex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl<Row> Board<Row> {
    pub fn with_rows<New>(&self, rows: Vec<New>) -> Board<New> {
        let Self { title, shape, column_names, row_names, .. } = self;
        Board {
            title: title.clone(),
            shape: *shape,
            rows,
            column_names: column_names.clone(),
            row_names: row_names.clone(),
        }
    }
}

/// Cuts them to the limits, and makes every character safe to show. Nothing else here may be given others.
pub fn make_fit(boards: &mut Vec<Board>) {
    boards.truncate(MAX_BOARDS);
    for Board { title, rows, column_names, row_names, .. } in boards {
        *title = title.take().map(|title| printable(&shortened(&title, MAX_TITLE_CHARS)));
        rows.truncate(MAX_SIDE);
        for cells in rows.iter_mut().chain(column_names).chain(row_names) {
            let is_plain =
                cells.len() <= MAX_SIDE && cells.bytes().all(|byte| matches!(byte, b' '..=b'~'));
            if !is_plain {
                *cells = cells.chars().take(MAX_SIDE).map(visible).collect();
            }
        }
    }
}

/// A cell keeps its place, so a character that would take none is replaced.
fn visible(symbol: char) -> char {
    let text = symbol.to_string();
    let is_visible = printable(&text) == text && display_width(&text) > 0;
    if is_visible { symbol } else { char::REPLACEMENT_CHARACTER }
}

impl Board {
    fn is_hex(&self) -> bool {
        self.shape == Some(Tiling::Hex)
    }

    fn columns(&self) -> usize {
        self.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0)
    }

    /// Row by row, each with its character.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        let all = self.rows.iter().enumerate().flat_map(|(row, symbols)| {
            symbols.chars().enumerate().map(move |(column, symbol)| (Cell { row, column }, symbol))
        });
        all.filter(|&(_, symbol)| symbol != NO_CELL)
    }

    pub fn at(&self, Cell { row, column }: Cell) -> Option<char> {
        self.rows.get(row)?.chars().nth(column).filter(|&symbol| symbol != NO_CELL)
    }

    /// Such as "c3", on a board whose names tell this cell from every other.
    pub fn cell_name(&self, Cell { row, column }: Cell) -> Option<String> {
        let own_name = |names: &Option<String>, number| {
            let names = names.as_ref()?;
            names
                .chars()
                .nth(number)
                .filter(|&name| name != ' ' && names.matches(name).count() == 1)
        };
        Some(String::from_iter([
            own_name(&self.column_names, column)?,
            own_name(&self.row_names, row)?,
        ]))
    }

    fn column_name(&self, column: usize) -> String {
        name_among(&self.column_names, column)
    }

    fn row_name(&self, row: usize) -> String {
        name_among(&self.row_names, row)
    }
}

fn name_among(names: &Option<String>, number: usize) -> String {
    match names {
        Some(names) => names.chars().nth(number).unwrap_or(' ').to_string(),
        None => number.to_string(),
    }
}

#[cfg(test)]
mod tests;

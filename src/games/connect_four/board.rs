//! The upright board: where a disc lands, and whether it makes four in a row.

use schemars::JsonSchema;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};

use crate::referee::Seat;

pub const COLUMNS: usize = 7;
pub const ROWS: usize = 6;
const EMPTY: char = '.';
/// Steps of a column and a row: across, up, and along the two diagonals.
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Disc {
    X,
    O,
}

/// Column 0 is at the left, and row 0 is at the bottom.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hole {
    pub column: usize,
    pub row: usize,
}

/// On the wire it is its rows as text, from the top.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(inline, with = "Vec<String>")]
pub struct Board {
    columns: [[Option<Disc>; ROWS]; COLUMNS],
}

impl Disc {
    pub fn of(seat: Seat) -> Self {
        if seat == 0 { Self::X } else { Self::O }
    }

    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::X => 'X',
            Self::O => 'O',
        }
    }
}

impl Hole {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| Self { column, row }))
    }

    /// `None` past the edge of the board.
    fn step(self, (across, up): (isize, isize)) -> Option<Self> {
        let column = self.column.checked_add_signed(across)?;
        let row = self.row.checked_add_signed(up)?;
        (column < COLUMNS && row < ROWS).then_some(Self { column, row })
    }
}

impl Board {
    pub fn disc(&self, hole: Hole) -> Option<Disc> {
        self.columns[hole.column][hole.row]
    }

    pub fn discs(&self) -> impl Iterator<Item = (Hole, Disc)> {
        Hole::all().filter_map(|hole| Some((hole, self.disc(hole)?)))
    }

    /// From the left.
    pub fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..COLUMNS).filter(|&column| self.columns[column][ROWS - 1].is_none())
    }

    pub fn is_full(&self) -> bool {
        self.open_columns().next().is_none()
    }

    /// Returns where the disc lands. If there is no room, nothing changes.
    pub fn drop(&mut self, disc: Disc, column: usize) -> Option<Hole> {
        let holes = self.columns.get_mut(column)?;
        let row = holes.iter().position(Option::is_none)?;
        holes[row] = Some(disc);
        Some(Hole { column, row })
    }

    /// Whether the disc in `hole` is one of four or more in a row.
    pub fn has_four_through(&self, hole: Hole) -> bool {
        DIRECTIONS.into_iter().any(|(across, up)| {
            let ahead = self.alike_beyond(hole, (across, up));
            let behind = self.alike_beyond(hole, (-across, -up));
            behind + 1 + ahead >= 4
        })
    }

    /// How many discs like the one in `start` follow it without a gap.
    fn alike_beyond(&self, start: Hole, direction: (isize, isize)) -> usize {
        let Some(disc) = self.disc(start) else { return 0 };
        let mut count = 0;
        let mut last = start;
        while let Some(next) = last.step(direction)
            && self.disc(next) == Some(disc)
        {
            count += 1;
            last = next;
        }
        count
    }

    /// From the top.
    pub fn rows(&self) -> Vec<String> {
        self.letters().map(|row| row.iter().copied().map(char::from).collect()).collect()
    }

    /// Row by row, from the top.
    fn letters(&self) -> impl Iterator<Item = [u8; COLUMNS]> {
        let letter = |hole: Option<Disc>| hole.map_or(EMPTY, Disc::letter) as u8;
        (0..ROWS)
            .rev()
            .map(move |row| std::array::from_fn(|column| letter(self.columns[column][row])))
    }
}

/// Every move writes one, so it allocates nothing.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rows = serializer.serialize_seq(Some(ROWS))?;
        for row in self.letters() {
            rows.serialize_element(str::from_utf8(&row).unwrap_or_default())?;
        }
        rows.end()
    }
}

/// `pegboard bot` reads a view back from its line.
impl TryFrom<Vec<String>> for Board {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        const FORM: &str = "a board is 6 rows of 7 holes, each `.`, `X` or `O`";
        if rows.len() != ROWS || rows.iter().any(|row| row.chars().count() != COLUMNS) {
            return Err(FORM);
        }
        let mut board = Self::default();
        for (row, letters) in rows.iter().rev().enumerate() {
            for (column, letter) in letters.chars().enumerate() {
                board.columns[column][row] = match letter {
                    EMPTY => None,
                    'X' => Some(Disc::X),
                    'O' => Some(Disc::O),
                    _ => return Err(FORM),
                };
            }
        }
        Ok(board)
    }
}

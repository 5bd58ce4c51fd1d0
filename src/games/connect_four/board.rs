//! The upright board: where a disc lands, and whether it makes four in a row.
//!
//! Each side's discs are the bits of one number, since a search drops millions of them a second.
//! A spare bit above each column stays 0, so no row of four runs on into the next column:
//!
//! ```text
//! 5 12 19 26 33 40 47
//! 4 11 18 25 32 39 46
//! 3 10 17 24 31 38 45
//! 2  9 16 23 30 37 44
//! 1  8 15 22 29 36 43
//! 0  7 14 21 28 35 42
//! ```

use schemars::JsonSchema;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};

use crate::referee::Seat;

pub const COLUMNS: usize = 7;
pub const ROWS: usize = 6;
const EMPTY: char = '.';
const BITS_IN_A_COLUMN: usize = ROWS + 1;
/// From a hole's bit to its neighbour's: up, across, and along the two diagonals.
const STEPS: [usize; 4] = [1, BITS_IN_A_COLUMN, BITS_IN_A_COLUMN + 1, BITS_IN_A_COLUMN - 1];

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
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(inline, with = "Vec<String>")]
pub struct Board {
    /// Those of `X`, and those of `O`.
    bits: [u64; 2],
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

    fn at_bit(place: usize) -> Self {
        Self { column: place / BITS_IN_A_COLUMN, row: place % BITS_IN_A_COLUMN }
    }

    fn bit(self) -> u64 {
        1 << (self.column * BITS_IN_A_COLUMN + self.row)
    }
}

impl Board {
    pub fn disc(&self, hole: Hole) -> Option<Disc> {
        [Disc::X, Disc::O].into_iter().find(|&disc| self.bits[disc as usize] & hole.bit() != 0)
    }

    pub fn discs(&self) -> impl Iterator<Item = (Hole, Disc)> {
        Hole::all().filter_map(|hole| Some((hole, self.disc(hole)?)))
    }

    /// From the left.
    pub fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..COLUMNS).filter(|&column| self.has_room(column))
    }

    pub fn is_full(&self) -> bool {
        self.open_columns().next().is_none()
    }

    fn has_room(&self, column: usize) -> bool {
        self.filled() & Hole { column, row: ROWS - 1 }.bit() == 0
    }

    fn filled(&self) -> u64 {
        self.bits[0] | self.bits[1]
    }

    /// Returns where the disc lands. If there is no room, nothing changes.
    pub fn drop(&mut self, disc: Disc, column: usize) -> Option<Hole> {
        if column >= COLUMNS || !self.has_room(column) {
            return None;
        }
        let row = (self.filled() >> (column * BITS_IN_A_COLUMN)).trailing_ones() as usize;
        let hole = Hole { column, row };
        self.bits[disc as usize] |= hole.bit();
        Some(hole)
    }

    pub fn has_four(&self, disc: Disc) -> bool {
        STEPS.into_iter().any(|step| self.starts_of_fours(disc, step) != 0)
    }

    /// Four of these discs in a row, from one end to the other.
    pub fn four(&self, disc: Disc) -> Option<[Hole; 4]> {
        let step = STEPS.into_iter().find(|&step| self.starts_of_fours(disc, step) != 0)?;
        let start = self.starts_of_fours(disc, step).trailing_zeros() as usize;
        Some(std::array::from_fn(|nth| Hole::at_bit(start + nth * step)))
    }

    /// The bits of the discs that three more follow, each one `step` on.
    fn starts_of_fours(&self, disc: Disc, step: usize) -> u64 {
        let discs = self.bits[disc as usize];
        let pairs = discs & (discs >> step);
        pairs & (pairs >> (2 * step))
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
            .map(move |row| std::array::from_fn(|column| letter(self.disc(Hole { column, row }))))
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
                let disc = match letter {
                    EMPTY => continue,
                    'X' => Disc::X,
                    'O' => Disc::O,
                    _ => return Err(FORM),
                };
                board.bits[disc as usize] |= Hole { column, row }.bit();
            }
        }
        Ok(board)
    }
}

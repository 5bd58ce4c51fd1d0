//! The 35 tiles, and the eight ports that each joins in pairs.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const TILE_COUNT: u8 = 35;

/// For each unturned tile, the two ports that each of its four paths joins.
#[rustfmt::skip]
const PAIRS: [&str; TILE_COUNT as usize] = [
    "AE BF CH DG", "AE BF CG DH", "AF BE CH DG", "AE BD CG FH", "AH BC DE FG",
    "AE BC DH FG", "AE BC DG FH", "AD BG CF EH", "AD BF CG EH", "AD BE CH FG",
    "AD BE CG FH", "AD BC EH FG", "AC BH DF EG", "AC BH DE FG", "AC BG DF EH",
    "AC BG DE FH", "AC BF DH EG", "AC BF DG EH", "AC BE DH FG", "AC BE DG FH",
    "AC BD EH FG", "AC BD EG FH", "AB CH DG EF", "AB CH DF EG", "AB CH DE FG",
    "AB CG DH EF", "AB CG DF EH", "AB CG DE FH", "AB CF DH EG", "AB CF DG EH",
    "AB CE DH FG", "AB CE DG FH", "AB CD EH FG", "AB CD EG FH", "AB CD EF GH",
];

/// For each unturned tile and each port, the number of the port at the other end.
const OTHER_ENDS: [[u8; 8]; TILE_COUNT as usize] = {
    let mut ends = [[0; 8]; TILE_COUNT as usize];
    // A constant cannot be computed with a `for` loop.
    let mut index = 0;
    while index < PAIRS.len() {
        ends[index] = other_ends(PAIRS[index]);
        index += 1;
    }
    ends
};

/// Reads one entry of [`PAIRS`], in which each pair is two letters and a space.
const fn other_ends(pairs: &str) -> [u8; 8] {
    let letters = pairs.as_bytes();
    let mut ends = [0; 8];
    let mut start = 0;
    while start < letters.len() {
        let from = letters[start] - b'A';
        let to = letters[start + 1] - b'A';
        ends[from as usize] = to;
        ends[to as usize] = from;
        start += 3;
    }
    ends
}

/// Two ports to a side, clockwise: A and B north, C and D east, E and F south, G and H west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[rustfmt::skip]
pub enum Port {
    #[serde(alias = "a")] A,
    #[serde(alias = "b")] B,
    #[serde(alias = "c")] C,
    #[serde(alias = "d")] D,
    #[serde(alias = "e")] E,
    #[serde(alias = "f")] F,
    #[serde(alias = "g")] G,
    #[serde(alias = "h")] H,
}

impl Port {
    pub const ALL: [Self; 8] =
        [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F, Self::G, Self::H];

    /// The port of the next square that this one touches.
    pub fn touching(self) -> Self {
        match self {
            Self::A => Self::F,
            Self::B => Self::E,
            Self::C => Self::H,
            Self::D => Self::G,
            Self::E => Self::B,
            Self::F => Self::A,
            Self::G => Self::D,
            Self::H => Self::C,
        }
    }

    /// The step east and south to the square that it faces.
    pub fn step(self) -> (i64, i64) {
        const NORTH_EAST_SOUTH_WEST: [(i64, i64); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
        let side = self as usize / 2;
        NORTH_EAST_SOUTH_WEST[side]
    }
}

serde_plain::derive_display_from_serialize!(Port);

/// One of the 35 tiles, turned clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    index: u8,
    quarter_turns: u8,
}

impl Tile {
    pub fn new(index: i64, degrees: i64) -> Option<Self> {
        let index = u8::try_from(index).ok()?;
        if index >= TILE_COUNT {
            return None;
        }
        Self::rotations(index).find(|tile| tile.degrees() == degrees)
    }

    /// At 0, 90, 180 and 270 degrees. The index must be below [`TILE_COUNT`].
    pub fn rotations(index: u8) -> impl Iterator<Item = Self> + Clone {
        (0..4).map(move |quarter_turns| Self { index, quarter_turns })
    }

    pub fn unturned(index: u8) -> Self {
        Self { index, quarter_turns: 0 }
    }

    pub fn index(self) -> u8 {
        self.index
    }

    pub fn degrees(self) -> i64 {
        i64::from(self.quarter_turns) * 90
    }

    /// The other end of the path that starts at `port`.
    pub fn exit(self, port: Port) -> Port {
        // A quarter turn moves each port on by two. So turn the port back, follow its path on the
        // unturned tile, and turn the other end forwards again.
        let shift = 2 * usize::from(self.quarter_turns);
        let unturned_start = (port as usize + 8 - shift) % 8;
        let unturned_end = OTHER_ENDS[usize::from(self.index)][unturned_start];
        Port::ALL[(usize::from(unturned_end) + shift) % 8]
    }

    /// Its four paths as it lies, in the order of their first ports.
    pub fn paths(self) -> impl Iterator<Item = (Port, Port)> {
        let paths = Port::ALL.into_iter().map(move |port| (port, self.exit(port)));
        paths.filter(|&(from, to)| (from as u8) < to as u8)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tile {} at {} degrees", self.index, self.degrees())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn wiring(tile: Tile) -> String {
        tile.paths().map(|(from, to)| format!("{from}{to} ")).collect()
    }

    #[test]
    fn a_quarter_turn_is_clockwise() {
        assert_eq!(wiring(Tile::new(12, 90).unwrap()), "AG BD CE FH ");
    }

    /// Eight ports pair up in 7 * 5 * 3 ways.
    #[test]
    fn the_tiles_give_every_wiring() {
        let wirings: BTreeSet<_> = (0..TILE_COUNT).flat_map(Tile::rotations).map(wiring).collect();
        assert_eq!(wirings.len(), 105);
        assert!(wirings.iter().all(|wiring| wiring.len() == 12));
    }
}

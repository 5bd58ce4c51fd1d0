//! The 35 tiles, and the eight ports that each joins in pairs.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const TILE_COUNT: u8 = 35;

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
    let (mut ends, mut pair) = ([[0; 8]; TILE_COUNT as usize], 0);
    while pair < PAIRS.len() * 4 {
        let (text, start) = (PAIRS[pair / 4].as_bytes(), pair % 4 * 3);
        let (from, to) = (text[start] - b'A', text[start + 1] - b'A');
        ends[pair / 4][from as usize] = to;
        ends[pair / 4][to as usize] = from;
        pair += 1;
    }
    ends
};

/// Two ports to a side, clockwise: A and B north, C and D east, E and F south, G and H west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
        [Self::F, Self::E, Self::H, Self::G, Self::B, Self::A, Self::D, Self::C][self as usize]
    }

    /// The step east and south to the square that it faces.
    pub fn step(self) -> (i64, i64) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize / 2]
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// One of the 35 tiles, turned clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    index: u8,
    quarter_turns: u8,
}

impl Tile {
    pub fn new(index: i64, degrees: i64) -> Option<Self> {
        let index = u8::try_from(index).ok().filter(|&index| index < TILE_COUNT)?;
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
        let shift = 2 * usize::from(self.quarter_turns);
        let unturned = OTHER_ENDS[usize::from(self.index)][(port as usize + 8 - shift) % 8];
        Port::ALL[(usize::from(unturned) + shift) % 8]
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

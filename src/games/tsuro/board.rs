//! The board with its tiles and avatars, and where an avatar may start.

use std::fmt;

use super::{Illegal, MAX_SEATS, Port, Tile};
use crate::referee::Seat;

pub const SIZE: u8 = 10;

/// A square of the board. (0,0) is the north-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    pub const COUNT: usize = (SIZE * SIZE) as usize;

    pub fn at(x: i64, y: i64) -> Option<Self> {
        let size = i64::from(SIZE);
        let is_on_board = (0..size).contains(&x) && (0..size).contains(&y);
        if is_on_board { Some(Self((y * size + x) as u8)) } else { None }
    }

    /// Row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIZE * SIZE).map(Self)
    }

    /// The 36 border squares, clockwise from (1,0) to (0,0).
    pub fn border() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..4 * (SIZE - 1)).map(Self::on_border)
    }

    /// The square at this place in [`Self::border`].
    fn on_border(place: u8) -> Self {
        let last = SIZE - 1;
        let side = place / last;
        let step = place % last + 1;
        let (x, y) = match side {
            0 => (step, 0),
            1 => (last, step),
            2 => (last - step, last),
            _ => (0, last - step),
        };
        Self(y * SIZE + x)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn x(self) -> i64 {
        (self.0 % SIZE).into()
    }

    pub fn y(self) -> i64 {
        (self.0 / SIZE).into()
    }

    /// The square that one of its ports faces, unless that is off the board.
    pub fn beyond(self, port: Port) -> Option<Self> {
        let (east, south) = port.step();
        Self::at(self.x() + east, self.y() + south)
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        [Port::A, Port::C, Port::E, Port::G].into_iter().filter_map(move |port| self.beyond(port))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x(), self.y())
    }
}

/// Where an avatar stands: a port of a laid tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub square: Square,
    pub port: Port,
}

impl Spot {
    pub fn faces(self) -> Option<Square> {
        self.square.beyond(self.port)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.square, self.port)
    }
}

/// Each seat's avatar, while it is on the board.
pub type Avatars = [Option<Spot>; MAX_SEATS];

/// In a game, every avatar faces an empty square of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    tiles: [Option<Tile>; Square::COUNT],
    pub avatars: Avatars,
}

impl Default for Board {
    fn default() -> Self {
        Self { tiles: [None; Square::COUNT], avatars: [None; MAX_SEATS] }
    }
}

impl Board {
    pub fn tile(&self, square: Square) -> Option<Tile> {
        self.tiles[square.index()]
    }

    /// The laid tiles, row by row.
    pub fn laid(&self) -> impl Iterator<Item = (Square, Tile)> {
        Square::all().filter_map(|square| Some((square, self.tile(square)?)))
    }

    /// The avatars that are on the board.
    pub fn spots(&self) -> impl Iterator<Item = (Seat, Spot)> {
        (0..MAX_SEATS).filter_map(|seat| Some((seat, self.avatars[seat]?)))
    }

    pub fn lay(&mut self, square: Square, tile: Tile) {
        self.tiles[square.index()] = Some(tile);
    }

    /// The square on which this seat's next tile goes.
    pub fn faced_by(&self, seat: Seat) -> Option<Square> {
        self.avatars[seat]?.faces()
    }

    /// Where an avatar at `start` stands after each tile that it slides across. If the path is a
    /// loop, the route ends just before it comes back to `start`.
    pub fn route(&self, start: Spot) -> impl Iterator<Item = Spot> + Clone {
        let spots = std::iter::successors(self.across(start), |&spot| self.across(spot));
        spots.take_while(move |&spot| spot != start)
    }

    /// The spot on the far side of the tile that `spot` faces, if it faces one.
    fn across(&self, spot: Spot) -> Option<Spot> {
        let square = spot.faces()?;
        let tile = self.tile(square)?;
        Some(Spot { square, port: tile.exit(spot.port.touching()) })
    }

    /// The seats whose avatars are on the board.
    pub fn survivors(&self) -> impl Iterator<Item = Seat> {
        (0..MAX_SEATS).filter(|&seat| self.avatars[seat].is_some())
    }

    pub fn check_start(&self, spot: Spot) -> Result<(), Illegal> {
        let square = spot.square;
        if square.neighbours().count() == 4 {
            return Err(Illegal::NotOnBorder { x: square.x(), y: square.y() });
        }
        if self.tile(square).is_some() {
            return Err(Illegal::Occupied(square));
        }
        if let Some(neighbour) = square.neighbours().find(|&other| self.tile(other).is_some()) {
            return Err(Illegal::Adjacent { square, neighbour });
        }
        if spot.faces().is_none() {
            return Err(Illegal::FacesOff(spot));
        }
        Ok(())
    }

    /// The legal starting spots among `squares`, each with its ports in the order given.
    pub fn starts(
        &self,
        squares: impl Iterator<Item = Square>,
        ports: [Port; 8],
    ) -> impl Iterator<Item = Spot> {
        let spots = squares.flat_map(move |square| ports.map(|port| Spot { square, port }));
        spots.filter(|&spot| self.check_start(spot).is_ok())
    }
}

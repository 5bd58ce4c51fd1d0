//! The course's three Tsuro strategies: `first-s`, `second-s` and `third-s`.
//!
//! They need only a view, and the board's lists of legal starts and options.

use super::{Board, Move, Port, Spot, Square, Tile, Tsuro};
use crate::base::Stream;
use crate::referee::{SeatView, Strategy};

pub enum Course {
    /// Plays its first tile unturned and unchecked, so it often cheats.
    First,
    /// Plays the first legal option.
    Second,
    /// Mirrors `Second`: it starts anticlockwise, and tries its second tile first.
    Third,
}

impl Strategy<Tsuro> for Course {
    fn choose(&self, seen: &SeatView<Tsuro>, _chance: &mut Stream) -> Option<Move> {
        match *seen.view.dealt {
            // Only an initial placement is dealt three tiles.
            [_, _, third] => {
                let spot = self.start(&seen.view.board)?;
                Some(Move::start(Tile::unturned(third), spot))
            }
            [first, second] => {
                let tile = match self {
                    Self::First => Tile::unturned(first),
                    Self::Second => first_legal_option(seen, [first, second]),
                    Self::Third => first_legal_option(seen, [second, first]),
                };
                Some(Move::turn(tile))
            }
            _ => None,
        }
    }
}

/// With no legal option, it plays the first tile unturned.
fn first_legal_option(seen: &SeatView<Tsuro>, tiles: [u8; 2]) -> Tile {
    let legal = seen.view.board.legal_options(seen.seat, &tiles).next();
    legal.unwrap_or(Tile::unturned(tiles[0]))
}

impl Course {
    fn start(&self, board: &Board) -> Option<Spot> {
        match self {
            Self::First | Self::Second => board.starts(Square::border(), Port::ALL).next(),
            Self::Third => {
                let ports =
                    [Port::A, Port::H, Port::G, Port::F, Port::E, Port::D, Port::C, Port::B];
                // Both ways round end at (0,0).
                let anticlockwise = Square::border().rev().skip(1).chain(Square::at(0, 0));
                board.starts(anticlockwise, ports).next()
            }
        }
    }
}

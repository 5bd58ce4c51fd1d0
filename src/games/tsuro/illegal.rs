//! The moves that Tsuro refuses. Each message names the rule that was broken.

use super::{Spot, Square, Tile};
use crate::base::text::listed;
use crate::referee::{ErrorKind, Refusal};

#[derive(Debug, thiserror::Error)]
pub enum Illegal {
    #[error("tile {tile} was not dealt to you; play {}", listed(dealt, "or"))]
    NotDealt { tile: i64, dealt: Vec<u8> },
    #[error("a tile cannot be turned by {0} degrees; use 0, 90, 180 or 270")]
    BadRotation(i64),
    #[error("an initial placement needs `x`, `y` and `port` too")]
    NoSpot,
    #[error("({x},{y}) is not a border square; start where x or y is 0 or 9")]
    NotOnBorder { x: i64, y: i64 },
    #[error("{0} already holds a tile; start on an empty square")]
    Occupied(Square),
    #[error("{square} is next to the tile on {neighbour}; start where no side touches a tile")]
    Adjacent { square: Square, neighbour: Square },
    #[error("the port of {0} faces off the board; start on a port that faces a square")]
    FacesOff(Spot),
    #[error(
        "{tile} puts an avatar in a loop, which is legal only if all 8 options do; {}",
        advice(*instead)
    )]
    Loop { tile: Tile, instead: Option<Tile> },
    #[error(
        "{tile} is a suicide: it takes your avatar off the board, which is legal only if all 8 \
         options do; {}",
        advice(*instead)
    )]
    Suicide { tile: Tile, instead: Option<Tile> },
    #[error("the game is over")]
    Over,
}

fn advice(instead: Option<Tile>) -> String {
    match instead {
        Some(tile) => format!("{tile} is legal"),
        None => "they are a mixture of loops and suicides, so none is legal".to_owned(),
    }
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        let kind = match illegal {
            Illegal::NoSpot => ErrorKind::BadMessage,
            _ => ErrorKind::IllegalMove,
        };
        Self::new(kind, illegal)
    }
}

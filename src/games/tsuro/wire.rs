//! Tsuro at a table: how its view is written, and which fields a move needs.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Board, COLORS, Illegal, MAX_SEATS, Move, Port, Spot, Square, Tile, Tsuro, View};
use crate::protocol::{ListMoves, TableGame};
use crate::referee::{Refusal, Seat, SeatView};

impl TableGame for Tsuro {
    const SEATS: RangeInclusive<usize> = 3..=MAX_SEATS;
    const LEGAL_MOVES: Option<ListMoves<Self>> = Some(|seen| seen.view.legal_moves(seen.seat));

    fn example_move(_seen: &SeatView<Self>) -> Move {
        Move { tile: 2, degrees: 90, x: Some(1), y: Some(0), port: Some(Port::C) }
    }

    /// An initial placement must say where it goes. In a later turn those fields are ignored.
    fn complete_move(seen: &SeatView<Self>, action: Move) -> Result<Move, Refusal> {
        if seen.view.round > 0 {
            return Ok(Move { x: None, y: None, port: None, ..action });
        }
        match action.spot() {
            Err(Illegal::NoSpot) => Err(Illegal::NoSpot.into()),
            _ => Ok(action),
        }
    }
}

/// A [`View`] as players read it, with each tile's paths spelt out.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct WrittenView {
    /// 0 for the initial placement, then from 1.
    round: u32,
    board: Vec<LaidTile>,
    /// The avatars that are on the board.
    avatars: Vec<Avatar>,
    /// Three tiles for the initial placement, and two for a turn.
    dealt: Vec<DealtTile>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct LaidTile {
    x: i64,
    y: i64,
    tile: u8,
    degrees: i64,
    /// The pairs of ports that it joins as it lies, such as "AE".
    paths: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct DealtTile {
    tile: u8,
    /// The pairs of ports that it joins at 0 degrees.
    paths: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Avatar {
    seat: Seat,
    color: String,
    x: i64,
    y: i64,
    port: Port,
}

pub(super) fn paths(tile: Tile) -> Vec<String> {
    tile.paths().map(|(from, to)| String::from_iter([letter(from), letter(to)])).collect()
}

pub(super) fn letter(port: Port) -> char {
    char::from(b'A' + port as u8)
}

impl From<View<'_>> for WrittenView {
    fn from(view: View) -> Self {
        let laid = view.board.laid().map(|(square, tile)| LaidTile {
            x: square.x(),
            y: square.y(),
            tile: tile.index(),
            degrees: tile.degrees(),
            paths: paths(tile),
        });
        let avatars = view.board.spots().map(|(seat, Spot { square, port })| {
            let color = COLORS[seat].to_owned();
            Avatar { seat, color, x: square.x(), y: square.y(), port }
        });
        let dealt =
            view.dealt.iter().map(|&tile| DealtTile { tile, paths: paths(Tile::unturned(tile)) });
        Self {
            round: view.round,
            board: laid.collect(),
            avatars: avatars.collect(),
            dealt: dealt.collect(),
        }
    }
}

impl TryFrom<WrittenView> for View<'_> {
    type Error = &'static str;

    fn try_from(written: WrittenView) -> Result<Self, Self::Error> {
        read_position(&written).ok_or("it is not a Tsuro position")
    }
}

/// `None` unless it is a position that the rules can work on.
fn read_position(written: &WrittenView) -> Option<View<'static>> {
    let mut board = Board::default();
    for laid in &written.board {
        let square = Square::at(laid.x, laid.y)?;
        let tile = Tile::new(laid.tile.into(), laid.degrees)?;
        board.lay(square, tile);
    }
    for avatar in &written.avatars {
        let spot = Spot { square: Square::at(avatar.x, avatar.y)?, port: avatar.port };
        // An avatar stands on a tile, and faces an empty square.
        if board.tile(spot.square).is_none() || board.tile(spot.faces()?).is_some() {
            return None;
        }
        *board.avatars.get_mut(avatar.seat)? = Some(spot);
    }
    let mut dealt = Vec::new();
    for tile in &written.dealt {
        dealt.push(Tile::new(tile.tile.into(), 0)?.index());
    }
    Some(View { round: written.round, board: Cow::Owned(board), dealt: Cow::Owned(dealt) })
}

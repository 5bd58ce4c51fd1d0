//! Tsuro for a person: each dealt tile in its four turns, and where it would lead.

use super::drawing::{area, avatar, tile_shapes};
use super::wire::{letter, paths};
use super::{Board, COLORS, Move, Tile, Tsuro};
use crate::games::drawing::{Guidance, Look, Pick};
use crate::referee::{Seat, SeatView};

const PORTS: &str = "A square's ports are A to H, clockwise from the left of its top side.";

pub fn of(seen: &SeatView<Tsuro>, legal: &[Move]) -> Guidance {
    let (seat, board) = (seen.seat, &*seen.view.board);
    let mut lines = Vec::new();
    let avatars =
        Vec::from_iter(board.spots().map(|(seat, spot)| format!("{} on {spot}", COLORS[seat])));
    if !avatars.is_empty() {
        lines.push(format!("Avatars: {}.", avatars.join(", ")));
    }
    let mut picks = Vec::new();
    for action in legal {
        let Some(tile) = Tile::new(action.tile, action.degrees) else { continue };
        picks.push(match action.spot() {
            Ok(_) => first_placement(seat, tile, action),
            Err(_) => {
                let outcome = outcome(board, seat, tile);
                lines.push(format!("{:>3} {:<3}  {outcome}", action.tile, action.degrees));
                vec![in_front(board, seat, tile, &outcome)]
            }
        });
    }
    if seen.view.round == 0 {
        for &index in seen.view.dealt.iter() {
            lines.push(format!("Tile {index} joins {}.", paths(Tile::unturned(index)).join(" ")));
        }
        lines.push(format!("Lay one on the border, with your avatar facing the board. {PORTS}"));
    }
    Guidance { picks, lines }
}

fn name(tile: Tile) -> String {
    format!("tile {} at {}°", tile.index(), tile.degrees())
}

/// There are thousands of these, so one is chosen in three steps.
fn first_placement(seat: Seat, tile: Tile, action: &Move) -> Vec<Pick> {
    let Ok(spot) = action.spot() else { return Vec::new() };
    let with_avatar = [tile_shapes(tile), avatar(seat, spot.port, 0)].concat();
    [
        (
            format!("square {}", spot.square),
            "Choose a square on the border.",
            Look::Place(0, area(spot.square)),
        ),
        (name(tile), "Choose your first tile.", Look::Icon(tile_shapes(tile))),
        (
            format!("port {}", letter(spot.port)),
            "Choose where your avatar stands.",
            Look::Icon(with_avatar),
        ),
    ]
    .map(|(label, question, look)| Pick { label, question, look })
    .into()
}

/// The picture has the avatar where it will come onto the tile.
fn in_front(board: &Board, seat: Seat, tile: Tile, outcome: &str) -> Pick {
    let mut shapes = tile_shapes(tile);
    if let Some(spot) = board.avatars[seat] {
        shapes.extend(avatar(seat, spot.port.touching(), 0));
    }
    let question = "Choose the tile to lay in front of your avatar.";
    Pick { label: format!("{}: {outcome}", name(tile)), question, look: Look::Icon(shapes) }
}

fn outcome(board: &Board, seat: Seat, tile: Tile) -> String {
    let mut after = board.clone();
    after.take_turn(seat, tile);
    let mut outcome = match after.avatars[seat] {
        Some(spot) => format!("you go to {spot}"),
        None => "you are out".to_owned(),
    };
    for (other, _) in
        board.spots().filter(|&(other, _)| other != seat && after.avatars[other].is_none())
    {
        outcome += &format!(", and {} is out", COLORS[other]);
    }
    outcome
}

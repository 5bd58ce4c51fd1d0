//! `survivor`, a Tsuro strategy that looks ahead.
//!
//! It tries each legal option on a copy of the board, and keeps the one that leaves it the best
//! prospects against those of its rivals. It needs only a view and the board's rules.

use super::{Board, Move, Port, Spot, Square, TILE_COUNT, Tile, Tsuro, View};
use crate::base::Stream;
use crate::referee::{Seat, SeatView, Strategy};

/// What staying on the board is worth, in empty squares.
const ALIVE: i64 = 60;
/// A player's own prospects count for more than those of all four possible rivals together.
const OWN_WEIGHT: i64 = 5;
/// At the start, how much a step away from the nearest avatar counts against being off centre.
const DISTANCE_WEIGHT: i64 = 8;

pub struct Survivor;

impl Strategy<Tsuro> for Survivor {
    fn choose(&self, seen: &SeatView<Tsuro>, _chance: &mut Stream) -> Option<Move> {
        let View { round, board, dealt } = &seen.view;
        if *round == 0 {
            let spots = board.starts(Square::border(), Port::ALL);
            let spot = spots.max_by_key(|&spot| elbow_room(board, spot))?;
            return Some(Move::start(Tile::unturned(*dealt.first()?), spot));
        }
        let me = seen.seat;
        let options = board.legal_options(me, dealt);
        let best = options.max_by_key(|&tile| worth(&after_turn(board, me, tile), me))?;
        Some(Move::turn(best))
    }
}

fn after_turn(board: &Board, mover: Seat, tile: Tile) -> Board {
    let mut board = board.clone();
    board.take_turn(mover, tile);
    board
}

/// A good start is far from the others, and faces the middle.
fn elbow_room(board: &Board, spot: Spot) -> i64 {
    let Some(square) = spot.faces() else { return i64::MIN };
    let others = board.avatars.iter().flatten();
    let nearest = others.map(|other| distance(other.square, square)).min().unwrap_or(0);
    // The centre is at (4.5, 4.5), so the coordinates are doubled to keep them whole.
    let off_centre = (2 * square.x() - 9).pow(2) + (2 * square.y() - 9).pow(2);
    DISTANCE_WEIGHT * nearest - off_centre
}

fn distance(one: Square, other: Square) -> i64 {
    (one.x() - other.x()).abs() + (one.y() - other.y()).abs()
}

/// How good a board is for `me`: its own prospects, less those of its rivals.
fn worth(board: &Board, me: Seat) -> i64 {
    let mut own = prospects(board, me);
    let mut rivals = 0;
    let mut is_at_mercy = false;
    for rival in board.survivors().filter(|&seat| seat != me) {
        rivals += prospects(board, rival);
        // A rival that faces the same square will choose where this avatar goes.
        is_at_mercy |= board.faced_by(rival) == board.faced_by(me);
    }
    if is_at_mercy {
        own /= 2;
    }
    OWN_WEIGHT * own - rivals
}

/// How well a seat can expect to stand after its next turn: the sum, over all pairs of tiles that
/// it may be dealt, of the room that the better one gives.
fn prospects(board: &Board, seat: Seat) -> i64 {
    let Some(faced) = board.faced_by(seat) else { return 0 };
    // Many tiles lead to the same square, whose room is then the same.
    let mut room_by_square = [None; Square::COUNT];
    let mut room_by_tile = [0; TILE_COUNT as usize];
    for (index, best_room) in (0..).zip(&mut room_by_tile) {
        for tile in Tile::rotations(index) {
            let board = after_turn(board, seat, tile);
            // The avatar may have left the board.
            let Some(next) = board.faced_by(seat) else { continue };
            // A tile that makes a loop is not laid, so the avatar may not have moved.
            if next == faced {
                continue;
            }
            let room = *room_by_square[next.index()].get_or_insert_with(|| room(&board, next));
            *best_room = room.max(*best_room);
        }
    }
    room_by_tile.sort_unstable();
    let mut sum = 0;
    for (worse_tiles, room) in (0..).zip(room_by_tile) {
        // A tile is played when it is dealt before or after a worse tile, or with its own double.
        let pairs = 2 * worse_tiles + 1;
        sum += pairs * room;
    }
    sum
}

/// Being alive, plus the empty squares that connect to `start`, plus those that touch it.
fn room(board: &Board, start: Square) -> i64 {
    let mut is_reached = [false; Square::COUNT];
    let mut waiting = vec![start];
    let mut connected = 0;
    while let Some(square) = waiting.pop() {
        if !is_reached[square.index()] {
            is_reached[square.index()] = true;
            connected += 1;
            waiting.extend(empty_neighbours(board, square));
        }
    }
    ALIVE + connected + empty_neighbours(board, start).count() as i64
}

fn empty_neighbours(board: &Board, square: Square) -> impl Iterator<Item = Square> {
    square.neighbours().filter(|&neighbour| board.tile(neighbour).is_none())
}

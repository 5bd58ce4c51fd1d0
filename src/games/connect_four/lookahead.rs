//! `lookahead`, a strategy that tries every line of play a few moves deep.
//!
//! The search is negamax: a position is worth to one side the opposite of its worth to the other.
//! Alpha-beta pruning skips the moves that cannot change the result.

use super::board::{Board, COLUMNS, Disc, ROWS};
use super::{ConnectFour, Move};
use crate::base::Stream;
use crate::referee::{SeatView, Strategy};

/// Three moves of its own, and three replies.
const DEPTH: i32 = 6;
/// More than any position without four in a row is worth.
const WIN: i32 = 1000;
/// More than any win is worth.
const UNBOUNDED: i32 = 2 * WIN;
/// Good moves tend to be near the middle, and trying those first prunes the most.
const MIDDLE_FIRST: [usize; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];
/// For each hole, how many of the 69 possible fours pass through it.
const FOURS_THROUGH: [[i32; COLUMNS]; ROWS] = [
    [3, 4, 5, 7, 5, 4, 3],
    [4, 6, 8, 10, 8, 6, 4],
    [5, 8, 11, 13, 11, 8, 5],
    [5, 8, 11, 13, 11, 8, 5],
    [4, 6, 8, 10, 8, 6, 4],
    [3, 4, 5, 7, 5, 4, 3],
];

pub struct Lookahead;

impl Strategy<ConnectFour> for Lookahead {
    /// It draws among equally good moves, so that its games differ.
    fn choose(&self, seen: &SeatView<ConnectFour>, chance: &mut Stream) -> Option<Move> {
        let disc = Disc::of(seen.seat);
        let window = Window { floor: -UNBOUNDED, ceiling: UNBOUNDED };
        let mut best_columns = Vec::new();
        let mut best = -UNBOUNDED;
        for column in 0..COLUMNS {
            let Some(worth) = worth_of_move(seen.view.board, disc, column, DEPTH, window) else {
                continue;
            };
            if worth > best {
                best = worth;
                best_columns.clear();
            }
            if worth == best {
                best_columns.push(column);
            }
        }
        chance.pick(&best_columns).copied().map(Move::in_column)
    }
}

/// The worths that can still matter. The mover is sure of `floor` by another line of play, and its
/// opponent can hold it to `ceiling`.
#[derive(Clone, Copy)]
struct Window {
    floor: i32,
    ceiling: i32,
}

/// What the move is worth to the side that makes it, or `None` if the column is full.
fn worth_of_move(
    mut board: Board,
    disc: Disc,
    column: usize,
    depth: i32,
    window: Window,
) -> Option<i32> {
    board.drop(disc, column)?;
    Some(if board.has_four(disc) {
        // The more depth is left, the sooner the win.
        WIN + depth
    } else if board.is_full() {
        0
    } else if depth == 1 {
        estimate(&board, disc)
    } else {
        let opponents_window = Window { floor: -window.ceiling, ceiling: -window.floor };
        -worth_of_best_move(board, disc.other(), depth - 1, opponents_window)
    })
}

fn worth_of_best_move(board: Board, disc: Disc, depth: i32, mut window: Window) -> i32 {
    for column in MIDDLE_FIRST {
        if let Some(worth) = worth_of_move(board, disc, column, depth, window) {
            window.floor = window.floor.max(worth);
        }
        if window.floor >= window.ceiling {
            // The opponent will not let the game come here, so the other moves do not matter.
            break;
        }
    }
    window.floor
}

/// Where the search stops, discs that could be in many fours count as an advantage.
fn estimate(board: &Board, own: Disc) -> i32 {
    let mut worth = 0;
    for (hole, disc) in board.discs() {
        let fours = FOURS_THROUGH[hole.row][hole.column];
        worth += if disc == own { fours } else { -fours };
    }
    worth
}

//! Connect Four, as `docs/connect-four.md` describes it. It is the smallest game, so read it first.
//!
//! This file has the rules. A [`ConnectFour`] is one game, which is little more than a [`Board`].
//! A player is shown a [`View`] and answers with a [`Move`].
//!
//! Each of the other files gives the rest of the crate one thing: `definition` the name, settings
//! and strategies, `drawing` the replays, `position` what a search needs, and `audit` what the
//! conformance suite checks.

mod audit;
mod board;
mod definition;
mod drawing;
mod lookahead;
mod position;

use std::ops::RangeInclusive;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::Key;
use crate::protocol::{ListMoves, TableGame};
use crate::referee::{Ejection, ErrorKind, Game, Points, Refusal, Seat, SeatView, Status};
use board::{Board, COLUMNS, Disc};

#[derive(Clone, PartialEq)]
pub struct ConnectFour {
    board: Board,
    /// `None` once the game is over.
    mover: Option<Seat>,
    /// It has four in a row, or its opponent was ejected.
    winner: Option<Seat>,
}

/// Connect Four has nothing to choose.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ConnectFourRules")]
pub struct Rules {}

#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// 6 rows of 7 holes, from the top: `.` is empty, `X` is seat 0's disc and `O` is seat 1's.
    board: Board,
}

/// A Connect Four move.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ConnectFourMove")]
pub struct Move {
    /// From 0 at the left to 6.
    // It takes any whole number, so that -1 is refused by the rules and not as a broken line.
    column: i64,
}

#[derive(Debug, thiserror::Error)]
pub enum Illegal {
    #[error("there is no column {0}; choose from 0 to {last}", last = COLUMNS - 1)]
    NoSuchColumn(i64),
    #[error("column {0} is full; choose one of the `legal` moves")]
    ColumnFull(usize),
    #[error("the game is over")]
    Over,
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        Self::new(ErrorKind::IllegalMove, illegal)
    }
}

impl Move {
    fn in_column(column: usize) -> Self {
        Self { column: column as i64 }
    }
}

impl Game for ConnectFour {
    type Rules = Rules;
    type Action = Move;
    type View<'a> = View;
    type Illegal = Illegal;

    /// The game has no chance, so deals differ only in their openings.
    fn start(_rules: &Arc<Rules>, _seats: usize, _deal: Key) -> Self {
        Self { board: Board::default(), mover: Some(0), winner: None }
    }

    fn is_open(_rules: &Rules) -> bool {
        true
    }

    fn status(&self) -> Status {
        match self.mover {
            Some(seat) => Status::Turn(seat),
            None => Status::Over,
        }
    }

    /// Nothing is hidden, so both seats see the same.
    fn view(&self, _seat: Seat) -> View {
        View { board: self.board }
    }

    fn play(&mut self, action: &Move) -> Result<(), Illegal> {
        let mover = self.mover.ok_or(Illegal::Over)?;
        let column = usize::try_from(action.column).ok().filter(|&column| column < COLUMNS);
        let column = column.ok_or(Illegal::NoSuchColumn(action.column))?;
        self.board.drop(Disc::of(mover), column).ok_or(Illegal::ColumnFull(column))?;
        if self.board.has_four(Disc::of(mover)) {
            self.winner = Some(mover);
        }
        let is_over = self.winner.is_some() || self.board.is_full();
        self.mover = if is_over { None } else { Some(opponent(mover)) };
        Ok(())
    }

    fn eject(&mut self, _: Ejection) {
        if let Some(mover) = self.mover.take() {
            self.winner = Some(opponent(mover));
        }
    }

    /// With no winner, both score 0 and so they tie.
    fn score(&self, seat: Seat) -> Points {
        Points::from(if self.winner == Some(seat) { 1 } else { 0 })
    }
}

/// This is all that the game needs for its lines on the wire.
impl TableGame for ConnectFour {
    const SEATS: RangeInclusive<usize> = 2..=2;
    const LEGAL_MOVES: Option<ListMoves<Self>> = Some(legal_moves);

    fn example_move(_seen: &SeatView<Self>) -> Move {
        Move { column: 3 }
    }
}

fn legal_moves(seen: &SeatView<ConnectFour>) -> Vec<Move> {
    seen.view.board.open_columns().map(Move::in_column).collect()
}

fn opponent(seat: Seat) -> Seat {
    1 - seat
}

#[cfg(test)]
mod tests;

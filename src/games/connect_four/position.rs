//! Connect Four as the searches see it, which gives it `mcts-N` and reviews.

use super::board::Board;
use super::{ConnectFour, Illegal, Move};
use crate::games::search::{Choices, Position, Searchable};
use crate::referee::{Game, Halt, Points, Seat};

impl Searchable for ConnectFour {
    type Position = Self;

    const USUAL_PLAYOUTS: u32 = 10_000;

    fn position(&self) -> Result<Self, Halt> {
        Ok(self.clone())
    }
}

impl Position for ConnectFour {
    type Action = Move;
    /// The discs tell whose turn it is.
    type Key = Board;

    fn turn(&self) -> Option<Choices> {
        Some(Choices { seat: self.mover?, count: self.board.open_columns().count() })
    }

    fn action(&self, choice: usize) -> Result<Move, Halt> {
        let column = self.board.open_columns().nth(choice);
        column.map(Move::in_column).ok_or_else(|| broken(Illegal::NoSuchColumn(choice as i64)))
    }

    fn play(&mut self, choice: usize) -> Result<(), Halt> {
        Game::play(self, &self.action(choice)?).map_err(broken)
    }

    fn merit(&self, seat: Seat) -> Option<Points> {
        Some(self.score(seat))
    }

    fn key(&self) -> Board {
        self.board
    }
}

fn broken(illegal: Illegal) -> Halt {
    Halt::Game(format!("a search made a move that is not listed: {illegal}"))
}

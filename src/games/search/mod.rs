//! Searches that know no game: the opponent `mcts-N`, and the proof of where a game was lost.
//!
//! Both see an open game only as a [`Position`]. A built-in game is one itself, and a program's
//! stands for a line of play that a second process is taken along. [`Searches`] hides which.
//!
//! `tree` is the Monte Carlo search, which `opponent` seats as a player. `proof` is the exact
//! search, with which `analysis` goes back through a game, and `words` tells what that found.

mod analysis;
mod opponent;
mod proof;
mod tree;
mod words;

use std::hash::Hash;

use serde::Serialize;
use serde_json::Value;

pub use analysis::{Analysis, CannotAnalyse, check_reviewable};
pub use opponent::{NEEDS_A_TABLE, is_mcts};

pub(super) use analysis::Trail;
pub(super) use opponent::{LISTED_NAME, Mcts, NEEDS_AN_OPEN_GAME};

use crate::base::Stream;
use crate::referee::{Game, Halt, Points, Record, Seat};
use tree::{Decision, Task};

/// A position of an open game. Its legal moves are numbered from 0, in the order of `legal`.
pub trait Position: Clone {
    type Action: Serialize;
    /// Positions with equal keys go on in the same ways.
    type Key: Hash + Eq;

    /// `None` once the game is over.
    fn turn(&self) -> Option<Choices>;

    /// `choice` must be below the count of this turn's [`Choices`].
    fn action(&self, choice: usize) -> Result<Self::Action, Halt>;

    /// The same holds for `choice` here.
    fn play(&mut self, choice: usize) -> Result<(), Halt>;

    /// More is better, and an ejected seat has none. Before the end, all who are left tie.
    fn merit(&self, seat: Seat) -> Option<Points>;

    fn key(&self) -> Self::Key;

    /// What a move from here costs, where one of a built-in game costs 1.
    fn cost_of_a_move(&self) -> u64 {
        1
    }

    /// The bytes that it holds outside itself.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Who is to move, and how many legal moves there are. There is at least one.
#[derive(Clone, Copy, PartialEq)]
pub struct Choices {
    pub seat: Seat,
    pub count: usize,
}

/// A game that can be searched, under rules that are open.
pub trait Searchable: Game {
    type Position: Position<Action = Self::Action>;

    /// The playouts of plain `mcts`, which should keep nobody waiting.
    const USUAL_PLAYOUTS: u32;

    fn position(&self) -> Result<Self::Position, Halt>;
}

/// The searches of a [`Searchable`] game, for code that serves the other games too.
pub struct Searches<G: Game> {
    usual_playouts: u32,
    decide: Decide<G>,
    pub(super) analyse: fn(&G, &Record<Value>) -> Result<Analysis, CannotAnalyse>,
}

type Decide<G> = fn(&G, Task, &mut Stream) -> Result<Option<Decision<<G as Game>::Action>>, Halt>;

impl<G: Searchable> Searches<G> {
    pub const ALL: Self = Self {
        usual_playouts: G::USUAL_PLAYOUTS,
        decide: |game, task, chance| tree::decide(game.position()?, task, chance),
        analyse: |start, record| Ok(Trail::follow(start.position()?, record)?.analyse(&|| true)?),
    };
}

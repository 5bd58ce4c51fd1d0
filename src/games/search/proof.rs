//! An exact search of a game for two, within a budget.
//!
//! It asks only questions of yes or no, such as "can seat 0 get at least a draw?", so one good move
//! settles a position. It looks twice as far each time, which finds a short win in a game that need
//! never end.

use std::cmp::Ordering;
use std::collections::HashMap;

use serde::Serialize;

use super::{Choices, Position};
use crate::referee::{Halt, Seat};

/// In the units of [`Position::cost_of_a_move`]. It bounds the memory too.
const BUDGET: u64 = 4_000_000;
/// How many moves ahead each attempt looks.
const HORIZONS: [u32; 7] = [2, 4, 8, 16, 32, 64, 128];

/// What a position is worth to one seat, if both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Worth {
    Loss,
    Draw,
    Win,
}

/// Why a question has no answer.
pub enum Stop {
    OutOfReach,
    Halt(Halt),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

#[derive(Clone, Copy)]
enum Finding {
    Proved(bool),
    /// Looking this many moves ahead settles nothing.
    Open(u32),
}

pub struct Prover<'a, P: Position> {
    /// Whether seat 0 can get at least that much from a position.
    findings: HashMap<(P::Key, Worth), Finding>,
    budget: u64,
    has_time: &'a dyn Fn() -> bool,
}

impl Worth {
    /// Turns seat 0's worth into this seat's, and this seat's into seat 0's.
    pub fn seen_by(self, seat: Seat) -> Self {
        match (self, seat) {
            (_, 0) | (Self::Draw, _) => self,
            (Self::Loss, _) => Self::Win,
            (Self::Win, _) => Self::Loss,
        }
    }

    /// To seat 0, in a game that is over.
    fn at_end(position: &impl Position) -> Self {
        match position.merit(0).cmp(&position.merit(1)) {
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Draw,
            Ordering::Greater => Self::Win,
        }
    }
}

impl<'a, P: Position> Prover<'a, P> {
    pub fn new(has_time: &'a dyn Fn() -> bool) -> Self {
        Self { findings: HashMap::new(), budget: BUDGET, has_time }
    }

    /// To seat 0.
    pub fn worth(&mut self, position: &P) -> Result<Worth, Stop> {
        let Some(turn) = position.turn() else { return Ok(Worth::at_end(position)) };
        let best = self.best_move(position, turn, Worth::Loss)?;
        Ok(best.map_or(Worth::Loss, |(_, worth)| worth).seen_by(turn.seat))
    }

    /// A best move and its worth to the mover, if that is more than `floor`.
    pub fn best_move(
        &mut self,
        position: &P,
        turn: Choices,
        floor: Worth,
    ) -> Result<Option<(usize, Worth)>, Stop> {
        for goal in [Worth::Win, Worth::Draw].into_iter().filter(|&goal| goal > floor) {
            if let Some(choice) = self.move_that_gets(goal, position, turn)? {
                return Ok(Some((choice, goal)));
            }
        }
        Ok(None)
    }

    /// A move that gives the mover at least `goal`.
    fn move_that_gets(
        &mut self,
        goal: Worth,
        position: &P,
        turn: Choices,
    ) -> Result<Option<usize>, Stop> {
        // Seat 1 wins by keeping seat 0 from a draw, and draws by keeping it from a win.
        let bar = match (turn.seat, goal) {
            (0, _) => goal,
            (_, Worth::Win) => Worth::Draw,
            _ => Worth::Win,
        };
        for horizon in HORIZONS {
            match self.try_moves(position, turn, bar, horizon)? {
                Tried::Good(choice) => return Ok(Some(choice)),
                Tried::AllBad => return Ok(None),
                Tried::Open => {}
            }
        }
        Err(Stop::OutOfReach)
    }

    /// Whether seat 0 can get at least `bar`. `None` if that lies beyond the horizon.
    fn clears(&mut self, position: &P, bar: Worth, horizon: u32) -> Result<Option<bool>, Stop> {
        let Some(turn) = position.turn() else { return Ok(Some(Worth::at_end(position) >= bar)) };
        if horizon == 0 {
            return Ok(None);
        }
        let question = (position.key(), bar);
        match self.findings.get(&question) {
            Some(&Finding::Proved(answer)) => return Ok(Some(answer)),
            Some(&Finding::Open(tried)) if tried >= horizon => return Ok(None),
            _ => {}
        }
        let answer = match self.try_moves(position, turn, bar, horizon)? {
            Tried::Good(_) => Some(turn.seat == 0),
            Tried::AllBad => Some(turn.seat != 0),
            Tried::Open => None,
        };
        self.findings.insert(question, answer.map_or(Finding::Open(horizon), Finding::Proved));
        Ok(answer)
    }

    /// A good move clears the bar if seat 0 makes it, and keeps seat 0 under it otherwise.
    fn try_moves(
        &mut self,
        position: &P,
        turn: Choices,
        bar: Worth,
        horizon: u32,
    ) -> Result<Tried, Stop> {
        let wanted = Some(turn.seat == 0);
        // A move that ends the game is cheap to judge, so all of those are looked for first.
        let mut sequels = Vec::new();
        for choice in middle_first(turn.count) {
            let sequel = self.after(position, choice)?;
            if self.clears(&sequel, bar, 0)? == wanted {
                return Ok(Tried::Good(choice));
            }
            sequels.push((choice, sequel));
        }
        let mut tried = Tried::AllBad;
        for (choice, sequel) in sequels {
            match self.clears(&sequel, bar, horizon - 1)? {
                None => tried = Tried::Open,
                answer if answer == wanted => return Ok(Tried::Good(choice)),
                Some(_) => {}
            }
        }
        Ok(tried)
    }

    fn after(&mut self, position: &P, choice: usize) -> Result<P, Stop> {
        let left = self.budget.checked_sub(position.cost_of_a_move());
        self.budget = left.filter(|_| (self.has_time)()).ok_or(Stop::OutOfReach)?;
        let mut sequel = position.clone();
        sequel.play(choice)?;
        Ok(sequel)
    }
}

/// What the moves of one position came to, for the mover.
enum Tried {
    Good(usize),
    AllBad,
    Open,
}

/// A game tends to list its moves across its board, and the best ones tend to be near the middle.
fn middle_first(count: usize) -> impl Iterator<Item = usize> {
    let middle = count / 2;
    (0..count).map(move |nth| if nth % 2 == 0 { middle + nth / 2 } else { middle - 1 - nth / 2 })
}

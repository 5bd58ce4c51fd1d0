//! A program's game as the searches see it.
//!
//! A program can only start a game and go forward. So a position is the [`Line`] of questions that
//! leads to it, and all the positions of one search share a [`Scout`]: a second process, which is
//! sent a whole line again whenever it stands somewhere else.

use std::cell::RefCell;
use std::rc::Rc;

use super::game::ProgramGame;
use super::lines::{self, Play};
use super::moves::Move;
use super::prospect::Prospect;
use super::scout::{Line, Scout};
use super::story::End;
use crate::games::search::{Choices, Position, Searchable};
use crate::referee::{Halt, Points, Seat};

/// A line to a program in Python takes as long as some hundreds of a built-in game's moves.
const COST_OF_A_LINE: u64 = 250;

#[derive(Clone)]
pub struct ProgramPosition {
    scout: Rc<RefCell<Scout>>,
    line: Rc<Line>,
    prospect: Rc<Prospect>,
}

impl Searchable for ProgramGame {
    type Position = ProgramPosition;

    const USUAL_PLAYOUTS: u32 = 100;

    fn position(&self) -> Result<ProgramPosition, Halt> {
        let (scout, line, prospect) = Scout::catch_up_with(self)?;
        Ok(ProgramPosition { scout: Rc::new(RefCell::new(scout)), line, prospect: prospect.into() })
    }
}

impl ProgramPosition {
    /// As the program gave them. `None` before the end.
    pub fn scores(&self) -> Option<&[Points]> {
        if let Prospect::Over(scores) = &*self.prospect { Some(scores) } else { None }
    }
}

impl Position for ProgramPosition {
    type Action = Move;
    /// A view need not hold the whole state, so only the same moves are the same position.
    type Key = Vec<usize>;

    fn turn(&self) -> Option<Choices> {
        self.prospect.turn()
    }

    fn action(&self, choice: usize) -> Result<Move, Halt> {
        self.prospect.action(choice)
    }

    fn play(&mut self, choice: usize) -> Result<(), Halt> {
        let (seat, entry) = self.prospect.entry(choice)?;
        let question = lines::question(&Play { seat, r#move: entry });
        let mut scout = self.scout.borrow_mut();
        scout.return_to(&self.line, &self.prospect)?;
        self.line = Line::after(&self.line, question, choice);
        self.prospect = scout.step_to(&self.line)?.into();
        Ok(())
    }

    fn merit(&self, seat: Seat) -> Option<Points> {
        let end = self.scores().map_or(End::Stalled, |scores| End::Scores(scores.to_vec()));
        self.scout.borrow().merit(&end, seat)
    }

    fn key(&self) -> Vec<usize> {
        self.line.choices()
    }

    fn cost_of_a_move(&self) -> u64 {
        let to_return = if self.scout.borrow().is_at(&self.line) { 0 } else { self.line.length };
        COST_OF_A_LINE * (to_return + 1)
    }

    fn heap_bytes(&self) -> usize {
        self.prospect.bytes() + self.line.question.len()
    }
}

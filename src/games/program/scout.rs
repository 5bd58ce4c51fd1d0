//! A second process of a program, which a search takes along lines of play that may never happen.

use std::iter::successors;
use std::rc::Rc;
use std::sync::Arc;

use super::game::{ProgramGame, not_at_hand};
use super::lines::{self, Reply, mistake};
use super::prospect::Prospect;
use super::rules::Rules;
use super::runner::{Failure, RulesProcess, explained};
use super::story::End;
use crate::games::contest::Contest;
use crate::referee::{Fault, Halt, Points, Seat};

/// So many bytes of questions are sent before their answers are read. A pipe has room for them.
const BATCH_BYTES: usize = 4096;

/// The questions that lead to a position: the last one, and the line before it.
pub struct Line {
    earlier: Option<Rc<Line>>,
    pub question: Vec<u8>,
    /// Which legal move the question is. `None` up to where the search began.
    choice: Option<usize>,
    pub length: u64,
}

pub struct Scout {
    rules: Arc<Rules>,
    /// `None` only while it is dropped.
    process: Option<RulesProcess>,
    is_playing: Vec<bool>,
    /// Where the process stands, if that is known.
    at: Option<Rc<Line>>,
}

impl Line {
    fn new(earlier: Option<Rc<Self>>, question: Vec<u8>, choice: Option<usize>) -> Rc<Self> {
        let length = earlier.as_ref().map_or(0, |line| line.length) + 1;
        Rc::new(Self { earlier, question, choice, length })
    }

    pub fn after(earlier: &Rc<Self>, question: Vec<u8>, choice: usize) -> Rc<Self> {
        Self::new(Some(Rc::clone(earlier)), question, Some(choice))
    }

    /// From the last one back to where the search began.
    pub fn choices(&self) -> Vec<usize> {
        self.backwards().map_while(|line| line.choice).collect()
    }

    fn backwards(&self) -> impl Iterator<Item = &Self> {
        successors(Some(self), |line| line.earlier.as_deref())
    }
}

/// Left to itself, dropping a long game would recurse until the stack overflowed.
impl Drop for Line {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Rc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

impl Scout {
    /// Brings a process to where the game stands, and checks that it shows the same there.
    pub fn catch_up_with(game: &ProgramGame) -> Result<(Self, Rc<Line>, Prospect), Halt> {
        let runner = game.rules.program.runner.as_ref().ok_or_else(not_at_hand)?;
        let mut process = runner.lend();
        if !process.is_running() {
            runner.greet(&mut process)?;
        }
        let (rules, is_playing) = (Arc::clone(&game.rules), game.is_playing.clone());
        let mut scout = Self { rules, process: Some(process), is_playing, at: None };

        let add = |line, question| Some(Line::new(line, question, None));
        let line = game.asked.each().fold(None, add).ok_or_else(not_at_hand)?;
        let prospect = scout.replay(&line, |answer, id, is_playing| {
            let is_same = match lines::read_reply(answer, id, is_playing)?.0 {
                Reply::Turn(turn) => game.turn().is_some_and(|own| **own == turn),
                Reply::Over(scores) => game.end() == Some(&End::Scores(scores)),
                Reply::Illegal(_) => false,
            };
            if is_same { Prospect::read(answer, id, is_playing) } else { Err(other_position()) }
        })?;
        Ok((scout, line, prospect))
    }

    pub fn is_at(&self, line: &Rc<Line>) -> bool {
        self.at.as_ref().is_some_and(|at| Rc::ptr_eq(at, line))
    }

    /// `expected` is what the line led to before.
    pub fn return_to(&mut self, line: &Rc<Line>, expected: &Prospect) -> Result<(), Halt> {
        if self.is_at(line) {
            return Ok(());
        }
        self.replay(line, |answer, id, is_playing| {
            let is_same = Prospect::read(answer, id, is_playing)? == *expected;
            if is_same { Ok(()) } else { Err(other_position()) }
        })
    }

    /// The process must stand just before the line's last question.
    pub fn step_to(&mut self, line: &Rc<Line>) -> Result<Prospect, Halt> {
        self.ask_along(line, 1, Prospect::read)
    }

    fn replay<T>(&mut self, line: &Rc<Line>, read: impl ReadAnswer<T>) -> Result<T, Halt> {
        self.ask_along(line, usize::MAX, read)
    }

    /// Asks the last `count` questions of the line without waiting for each answer. The earlier
    /// answers have been seen before, so only the last is read.
    fn ask_along<T>(
        &mut self,
        line: &Rc<Line>,
        count: usize,
        read: impl ReadAnswer<T>,
    ) -> Result<T, Halt> {
        self.at = None;
        let process = self.process.as_mut().ok_or_else(not_at_hand)?;
        let earlier = Vec::from_iter(line.backwards().take(count).skip(1));
        let (mut waiting, mut bytes) = (Vec::new(), 0);
        for Line { question, .. } in earlier.into_iter().rev() {
            process.send(question).map_err(|failure| halt(question, failure))?;
            waiting.push(question);
            bytes += question.len();
            if bytes >= BATCH_BYTES {
                skip_answers(process, &mut waiting)?;
                bytes = 0;
            }
        }
        let halt = |failure| halt(&line.question, failure);
        process.send(&line.question).map_err(halt)?;
        skip_answers(process, &mut waiting)?;
        let last =
            process.receive(|answer, id| read(answer, id, &self.is_playing)).map_err(halt)?;
        self.at = Some(Rc::clone(line));
        Ok(last)
    }

    /// See [`crate::games::search::Position::merit`].
    pub fn merit(&self, end: &End, seat: Seat) -> Option<Points> {
        let score = self.rules.score(end, seat);
        let merit = match self.rules.contest {
            Contest::Alone(aim) => aim.better().merit(score),
            Contest::Table { .. } => score,
        };
        self.is_playing.get(seat)?.then_some(merit)
    }
}

/// Is given an answer, the id that it must have, and which seats are playing.
trait ReadAnswer<T>: FnOnce(&[u8], u64, &[bool]) -> Result<T, Box<Fault>> {}

impl<T, F: FnOnce(&[u8], u64, &[bool]) -> Result<T, Box<Fault>>> ReadAnswer<T> for F {}

fn skip_answers(process: &mut RulesProcess, questions: &mut Vec<&Vec<u8>>) -> Result<(), Halt> {
    for question in questions.drain(..) {
        process.receive(|_, _| Ok(())).map_err(|failure| halt(question, failure))?;
    }
    Ok(())
}

/// No journal has these moves, so the program's author must be told where they came from.
fn halt(question: &[u8], failure: Failure) -> Halt {
    match failure {
        Failure::Halt(halt) => halt,
        Failure::Program(fault) => Halt::Game(format!(
            "its program failed in a line of play that a search tried\n{}",
            explained(question, &fault)
        )),
    }
}

fn other_position() -> Box<Fault> {
    mistake(
        "in a search, the same seed and moves led to another position",
        "Take all chance from the `seed`, and keep nothing from one game to the next. \
         `pegboard stress` checks that.",
    )
}

impl Drop for Scout {
    fn drop(&mut self) {
        if let (Some(runner), Some(process)) = (&self.rules.program.runner, self.process.take()) {
            runner.take_back(process);
        }
    }
}

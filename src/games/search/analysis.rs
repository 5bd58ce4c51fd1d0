//! Where a game for two was lost: each move is judged exactly, from the last one back.

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::Value;

use super::proof::{Prover, Stop, Worth};
use super::{Choices, Position};
use crate::games::adapter::{BadRecord, Ruleset};
use crate::games::settings::BadSetting;
use crate::referee::{Halt, Happening, Record, Seat};

/// No more moves are judged, which bounds the positions that are kept.
const MAX_JUDGED_MOVES: usize = 200;

/// All that has been proved of one game, in the shape that `--json` prints.
#[derive(Serialize)]
pub struct Analysis {
    /// How many legal moves the game had, its opening's included.
    pub moves: usize,
    /// Every move from this number on has been judged. `None` if no move has.
    pub proved_from: Option<usize>,
    /// What seat 0 could get just before that move.
    #[serde(skip)]
    pub(super) earliest_worth: Option<Worth>,
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
}

/// A move after which its seat could get less than before.
#[derive(Serialize)]
pub struct Mistake {
    /// From 1.
    #[serde(rename = "move")]
    pub number: usize,
    pub seat: Seat,
    pub before: Worth,
    pub after: Worth,
    /// A move that keeps `before`.
    pub better: Value,
    /// The referee drew the move, so it is no player's mistake.
    #[serde(rename = "opening", skip_serializing_if = "std::ops::Not::not")]
    pub is_opening: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum CannotAnalyse {
    #[error(
        "only an open game can be searched for mistakes, and this one may have secrets or chance"
    )]
    NotOpen,
    #[error("only a game for two can be searched for mistakes")]
    NotForTwo,
    #[error("the search finds who can win, which says nothing of a game that is ranked by score")]
    NotForWins,
    #[error("move {0} is not one of the `legal` moves under these rules")]
    OtherMove(usize),
    #[error("under these rules the game does not end as it was recorded")]
    OtherEnd,
    #[error(transparent)]
    Record(#[from] BadRecord),
    #[error(transparent)]
    Halt(#[from] Halt),
}

impl From<BadSetting> for CannotAnalyse {
    fn from(problem: BadSetting) -> Self {
        Self::Record(problem.into())
    }
}

pub fn check_reviewable(ruleset: &dyn Ruleset) -> Result<(), CannotAnalyse> {
    if !ruleset.is_open() {
        Err(CannotAnalyse::NotOpen)
    } else if ruleset.contest().seats() != 2 {
        Err(CannotAnalyse::NotForTwo)
    } else if !ruleset.contest().is_ranked_by_wins() {
        Err(CannotAnalyse::NotForWins)
    } else {
        Ok(())
    }
}

/// The last moves of a game.
pub struct Trail<P> {
    steps: VecDeque<Step<P>>,
    moves: usize,
    /// After the last move. The game is not over there if a seat forfeited.
    pub last: P,
}

struct Step<P> {
    number: usize,
    before: P,
    turn: Choices,
    is_opening: bool,
}

impl<P: Position> Trail<P> {
    /// Plays the record from the start of its game.
    pub fn follow(start: P, record: &Record<Value>) -> Result<Self, CannotAnalyse> {
        let mut trail = Self { steps: VecDeque::new(), moves: 0, last: start };
        for event in record.events() {
            match &event.what {
                Happening::Played(action) => trail.play(event.seat, action, event.is_opening)?,
                Happening::Ejected(_) => break,
                Happening::Illegal { .. } | Happening::Unreadable { .. } => {}
            }
        }
        Ok(trail)
    }

    fn play(&mut self, seat: Seat, action: &Value, is_opening: bool) -> Result<(), CannotAnalyse> {
        self.moves += 1;
        let number = self.moves;
        let turn = self.last.turn().filter(|turn| turn.seat == seat);
        let turn = turn.ok_or(CannotAnalyse::OtherMove(number))?;
        for choice in 0..turn.count {
            if as_json(&self.last, choice)? == *action {
                if self.steps.len() == MAX_JUDGED_MOVES {
                    self.steps.pop_front();
                }
                self.steps.push_back(Step { number, before: self.last.clone(), turn, is_opening });
                return Ok(self.last.play(choice)?);
            }
        }
        Err(CannotAnalyse::OtherMove(number))
    }

    /// Goes back until the budget is spent, or `has_time` says no.
    pub fn analyse(&self, has_time: &dyn Fn() -> bool) -> Result<Analysis, Halt> {
        let mut analysis = Analysis {
            moves: self.moves,
            proved_from: None,
            earliest_worth: None,
            mistakes: Vec::new(),
        };
        match self.judge_moves(&mut Prover::new(has_time), &mut analysis) {
            Ok(()) | Err(Stop::OutOfReach) => Ok(analysis),
            Err(Stop::Halt(halt)) => Err(halt),
        }
    }

    fn judge_moves(&self, prover: &mut Prover<P>, analysis: &mut Analysis) -> Result<(), Stop> {
        let mut worth = prover.worth(&self.last)?;
        for &Step { number, ref before, turn, is_opening } in self.steps.iter().rev() {
            let (seat, after) = (turn.seat, worth.seen_by(turn.seat));
            if let Some((choice, best)) = prover.best_move(before, turn, after)? {
                let better = as_json(before, choice)?;
                let mistake = Mistake { number, seat, before: best, after, better, is_opening };
                analysis.mistakes.insert(0, mistake);
                worth = best.seen_by(seat);
            }
            analysis.proved_from = Some(number);
            analysis.earliest_worth = Some(worth);
        }
        Ok(())
    }
}

fn as_json(position: &impl Position, choice: usize) -> Result<Value, Halt> {
    serde_json::to_value(position.action(choice)?)
        .map_err(|error| Halt::Game(format!("a move of `legal` cannot be read: {error}")))
}

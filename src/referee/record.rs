//! Everything that the seats did in one game, in order.

use serde::{Deserialize, Serialize};

use super::results::{SeatResult, count_forgiven};
use super::{AnswerTime, Evidence, Fault, Points};
use crate::referee::game::{Game, Seat, Status};
use crate::referee::refusal::Refusal;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Record<A>(Vec<Event<A>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event<A> {
    pub seat: Seat,
    #[serde(flatten)]
    pub what: Happening<A>,
    /// The referee drew this move for the seat, so it is no player's.
    #[serde(default, rename = "opening", skip_serializing_if = "std::ops::Not::not")]
    pub is_opening: bool,
    /// The player's own remark on its answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// `None` for an instant answer.
    #[serde(flatten, skip_serializing_if = "Option::is_none")]
    pub time: Option<AnswerTime>,
}

impl<A> Event<A> {
    pub(super) fn new(seat: Seat, what: Happening<A>, note: Option<String>) -> Self {
        Self { seat, what, is_opening: false, note, time: None }
    }

    /// Its move, if that was legal.
    pub fn played(&self) -> Option<&A> {
        if let Happening::Played(action) = &self.what { Some(action) } else { None }
    }

    pub fn without_times(mut self) -> Self {
        if let Happening::Ejected(fault) = &mut self.what {
            **fault = fault.without_time();
        }
        Self { time: None, ..self }
    }
}

/// What is rare is boxed, since a long game keeps 100,000 of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Happening<A> {
    Played(A),
    Illegal {
        action: A,
        #[serde(flatten)]
        refusal: Box<Refusal>,
    },
    Unreadable {
        line: Box<str>,
        #[serde(flatten)]
        refusal: Box<Refusal>,
    },
    Ejected(Box<Fault>),
}

impl<A> Happening<A> {
    /// Why the answer was refused, if it was.
    fn refusal(&self) -> Option<&str> {
        match self {
            Self::Illegal { refusal, .. } | Self::Unreadable { refusal, .. } => {
                Some(&refusal.message)
            }
            Self::Played(_) | Self::Ejected(_) => None,
        }
    }
}

/// The legal moves since a seat last had to move, its own included. In an open game it may know them.
pub struct RecentMoves<'a, A>(&'a [Event<A>]);

impl<'a, A> RecentMoves<'a, A> {
    pub fn iter(&self) -> impl Iterator<Item = (Seat, &'a A)> {
        self.0.iter().filter_map(|event| Some((event.seat, event.played()?)))
    }
}

/// Where a record and the rules disagree. Events are numbered from 1.
#[derive(Debug, thiserror::Error)]
pub enum Discrepancy {
    #[error("event {number} is by seat {seat}, whose turn it is not")]
    OutOfTurn { number: usize, seat: Seat },
    #[error("event {number} is not legal: {}", refusal.message)]
    Illegal { number: usize, refusal: Refusal },
    #[error("event {number} was refused, but is legal")]
    Legal { number: usize },
    #[error("the story has no scene for event {number}")]
    NoScene { number: usize },
    #[error("the record ends before the game does")]
    Unfinished,
}

impl<A> Default for Record<A> {
    fn default() -> Self {
        // Room for a short game, which then never has to grow its record.
        Self(Vec::with_capacity(10))
    }
}

impl<A> Record<A> {
    pub fn events(&self) -> &[Event<A>] {
        &self.0
    }

    pub(super) fn recent_moves(&self, seat: Seat) -> RecentMoves<'_, A> {
        let is_own_move =
            |event: &Event<A>| event.seat == seat && !event.is_opening && event.played().is_some();
        RecentMoves(&self.0[self.0.iter().rposition(is_own_move).unwrap_or(0)..])
    }

    /// The fault for which `seat` was ejected, if it was.
    pub fn fault(&self, seat: Seat) -> Option<&Fault> {
        match self.by(seat).next_back()? {
            Happening::Ejected(fault) => Some(fault),
            _ => None,
        }
    }

    /// One for each seat, once the game is over.
    pub fn results(&self, seats: usize, score: impl Fn(Seat) -> Points) -> Vec<SeatResult> {
        let mut results = Vec::with_capacity(seats);
        for seat in 0..seats {
            let moves = self.by(seat).filter(|what| matches!(what, Happening::Played(_))).count();
            let fault = self.fault(seat);
            results.push(SeatResult {
                score: score(seat),
                moves: moves as u32,
                forgiven: count_forgiven(self.by(seat).filter_map(Happening::refusal), fault),
                fault: fault.map(|fault| fault.kind),
            });
        }
        results
    }

    /// Plays the record again from the start of its game, showing `after` each event's effect.
    /// Fails with the first event that the rules would not have ruled as recorded.
    pub fn replay<G: Game<Action = A>>(
        &self,
        game: &mut G,
        mut after: impl FnMut(&G, &Event<A>),
    ) -> Result<(), Discrepancy> {
        for (number, event) in (1..).zip(self.events()) {
            if game.status() != Status::Turn(event.seat) {
                return Err(Discrepancy::OutOfTurn { number, seat: event.seat });
            }
            match &event.what {
                Happening::Played(action) => {
                    if let Err(illegal) = game.play(action) {
                        return Err(Discrepancy::Illegal { number, refusal: illegal.into() });
                    }
                }
                Happening::Illegal { action, .. } => {
                    if game.play(action).is_ok() {
                        return Err(Discrepancy::Legal { number });
                    }
                }
                Happening::Unreadable { .. } => {}
                Happening::Ejected(fault) => game.eject(fault.kind.ejection()),
            }
            after(game, event);
        }
        if game.status() == Status::Over { Ok(()) } else { Err(Discrepancy::Unfinished) }
    }

    /// What the player in this seat did.
    pub fn answers_of(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &Event<A>> {
        self.events().iter().filter(move |event| event.seat == seat && !event.is_opening)
    }

    fn by(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &Happening<A>> {
        self.answers_of(seat).map(|event| &event.what)
    }

    pub(super) fn push(&mut self, event: Event<A>) {
        self.0.push(event);
    }

    /// Does nothing if there is no such event, as when a forgiven error was not kept.
    pub(super) fn set_time(&mut self, index: usize, time: AnswerTime) {
        if let Some(event) = self.0.get_mut(index) {
            event.time = Some(time);
        }
    }

    pub(super) fn attach(&mut self, seat: Seat, evidence: Evidence) {
        let last = self.0.iter_mut().rfind(|event| event.seat == seat);
        if let Some(Event { what: Happening::Ejected(fault), .. }) = last {
            fault.attach(evidence);
        }
    }
}

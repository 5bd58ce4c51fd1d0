//! Everything that the seats did in one game, in order.

use serde::{Deserialize, Serialize};

use super::{Evidence, Fault};
use crate::game::Seat;
use crate::refusal::Refusal;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Record<A>(Vec<Event<A>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event<A> {
    pub seat: Seat,
    #[serde(flatten)]
    pub what: Happening<A>,
    /// The player's own remark on its answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Happening<A> {
    Played(A),
    Illegal {
        action: A,
        #[serde(flatten)]
        refusal: Refusal,
    },
    Unreadable {
        line: String,
        #[serde(flatten)]
        refusal: Refusal,
    },
    Ejected(Box<Fault>),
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

    /// The fault for which `seat` was ejected, if it was.
    pub fn fault(&self, seat: Seat) -> Option<&Fault> {
        self.by(seat).next_back().and_then(|what| match what {
            Happening::Ejected(fault) => Some(&**fault),
            _ => None,
        })
    }

    pub fn has_legal_move(&self, seat: Seat) -> bool {
        self.by(seat).any(|what| matches!(what, Happening::Played(_)))
    }

    fn by(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &Happening<A>> {
        self.events().iter().filter(move |event| event.seat == seat).map(|event| &event.what)
    }

    pub(super) fn push(&mut self, event: Event<A>) {
        self.0.push(event);
    }

    pub(super) fn attach(&mut self, seat: Seat, evidence: Evidence) {
        let last = self.0.iter_mut().rfind(|event| event.seat == seat);
        if let Some(Event { what: Happening::Ejected(fault), .. }) = last {
            fault.attach(evidence);
        }
    }
}

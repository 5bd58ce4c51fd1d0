//! What a search keeps of a program's answer: who may play what, or the scores.

use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::lines::{self, Reply, mistake};
use super::moves::{Move, RESERVED};
use crate::base::text::quoted;
use crate::games::search::Choices;
use crate::protocol::{Object, Text};
use crate::referee::{Fault, Halt, Points, Seat};

/// A fixed estimate of a position's own room, and of the room for a move's place in the text.
const POSITION_BYTES: usize = 200;
const SPAN_BYTES: usize = 16;

#[derive(PartialEq)]
pub enum Prospect {
    /// The legal moves are one text, since a search plays few of those that it is offered.
    Turn {
        seat: Seat,
        text: String,
        spans: Vec<Range<usize>>,
    },
    Over(Vec<Points>),
}

/// A turn without its view and its pictures, which no search looks at.
#[derive(Deserialize)]
struct Glance<'a> {
    r#type: Text<'a>,
    id: u64,
    seat: Seat,
    #[serde(borrow)]
    legal: Vec<&'a RawValue>,
}

impl Prospect {
    /// Any line but a plain turn goes to the referee's own reader, which explains mistakes.
    pub fn read(line: &[u8], id: u64, is_playing: &[bool]) -> Result<Self, Box<Fault>> {
        if let Ok(text) = str::from_utf8(line)
            && let Ok(glance) = serde_json::from_str::<Glance>(text)
            && (glance.r#type.0 == "turn" && glance.id == id)
            && is_playing.get(glance.seat) == Some(&true)
            && !glance.legal.is_empty()
        {
            return Ok(Self::turn_of(glance.seat, &glance.legal));
        }
        match lines::read_reply(line, id, is_playing)?.0 {
            Reply::Over(scores) => Ok(Self::Over(scores)),
            Reply::Turn(_) => Err(mistake(
                "a search came to a turn that has no `legal`",
                "List the moves of every turn, or do without `mcts` and reviews.",
            )),
            Reply::Illegal(message) => Err(mistake(
                format!("in a search, it refused what it had allowed: {}", quoted(&message)),
                "Accept every move of `legal`, or do not list it.",
            )),
        }
    }

    fn turn_of(seat: Seat, legal: &[&RawValue]) -> Self {
        let mut text = String::with_capacity(legal.iter().map(|entry| entry.get().len()).sum());
        let mut spans = Vec::with_capacity(legal.len());
        for entry in legal {
            let start = text.len();
            text += entry.get();
            spans.push(start..text.len());
        }
        Self::Turn { seat, text, spans }
    }

    pub fn turn(&self) -> Option<Choices> {
        let Self::Turn { seat, spans, .. } = self else { return None };
        Some(Choices { seat: *seat, count: spans.len() })
    }

    /// The mover, and this move as the program wrote it.
    pub fn entry(&self, choice: usize) -> Result<(Seat, &RawValue), Halt> {
        if let Self::Turn { seat, text, spans } = self
            && let Some(span) = spans.get(choice)
            && let Ok(entry) = serde_json::from_str(&text[span.clone()])
        {
            return Ok((*seat, entry));
        }
        Err(Halt::Game("a search made a move that is not listed".to_owned()))
    }

    pub fn action(&self, choice: usize) -> Result<Move, Halt> {
        let (_, entry) = self.entry(choice)?;
        Object::new(entry, &RESERVED).map(Move).map_err(|_| {
            Halt::Game(format!("its program listed {}, which is no move", quoted(entry.get())))
        })
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Turn { text, spans, .. } => {
                POSITION_BYTES + text.len() + SPAN_BYTES * spans.len()
            }
            Self::Over(_) => POSITION_BYTES,
        }
    }
}

//! Plays a record through the rules again, and tells it in a form that knows no game.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::drawing::boards::Board;
use super::drawing::{Animation, Animator, Drawn};
use crate::base::text::printable;
use crate::protocol::decode;
use crate::referee::audit::Violation;
use crate::referee::{AnswerTime, Discrepancy, Event, Fault, Happening, Record, Seat, SeatResult};

/// A longer name is not cut short, but the other names are not padded to match it.
const MAX_NAME_WIDTH: usize = 30;

/// A finished game, in the JSON that a journal has.
#[derive(Clone, Copy)]
pub struct Moves<'a> {
    pub record: &'a str,
    /// See [`crate::referee::Game::story`].
    pub story: Option<&'a str>,
}

impl<'a> Moves<'a> {
    pub fn new(record: &'a RawValue, story: Option<&'a RawValue>) -> Self {
        Self { record: record.get(), story: story.map(RawValue::get) }
    }

    /// The record, for an audit.
    pub(super) fn audited<A: DeserializeOwned>(self) -> Result<Record<A>, Violation> {
        decode(self.record).map_err(|cause| Violation::UnreadableRecord(cause.to_string()))
    }
}

pub struct Replayed {
    /// A name for each seat.
    pub players: Vec<String>,
    /// They stop at a discrepancy.
    pub steps: Vec<Step>,
    pub results: Result<Vec<SeatResult>, Discrepancy>,
    pub facts: Map<String, Value>,
    /// With the boards as text, where a program has given some.
    pub picture: String,
    /// Those of the last position.
    pub boards: Vec<Board>,
    pub animation: Animation,
    pub transcript: Option<String>,
}

/// One event, in the shape that `replay --json` prints.
#[derive(Serialize)]
pub struct Step {
    /// The event as the journal has it, but without times.
    #[serde(flatten)]
    pub event: Value,
    pub text: String,
    #[serde(skip)]
    pub seat: Seat,
    #[serde(skip)]
    pub note: Option<String>,
    #[serde(skip)]
    pub fault: Option<Fault>,
    #[serde(skip)]
    pub time: Option<AnswerTime>,
    /// See [`Drawn::aftermath`].
    #[serde(skip)]
    pub aftermath: Vec<(Seat, String)>,
}

/// `game` is at its start, and has a seat for each of `players`.
pub fn replay<G: Drawn + Clone>(
    mut game: G,
    record: &Record<G::Action>,
    players: Vec<String>,
) -> Replayed {
    let mut animator = Animator::new(&game, players.len());
    let mut steps = Vec::new();
    let mut before = game.clone();
    let checked = record.replay(&mut game, |after, event| {
        let step = Step::new(event, |action| before.narrate(action, after));
        steps.push(Step { aftermath: before.aftermath(after), ..step });
        animator.step(&before, after);
        before = after.clone();
    });
    Replayed {
        steps,
        results: checked.map(|()| record.results(players.len(), |seat| game.score(seat))),
        facts: game.facts(),
        picture: game.picture(),
        boards: game.boards(),
        animation: animator.finish(&game),
        transcript: game.transcript(&players),
        players,
    }
}

impl Step {
    /// With its note, its fault and its aftermath, and a newline after each line.
    pub fn in_lines(&self, number: usize, players: &[String]) -> String {
        let name = |seat: Seat| players.get(seat).map_or("?".to_owned(), |name| printable(name));
        let mut text = format!("{number:>3}  ");
        if players.len() > 1 {
            let longest_name = players.iter().map(|name| name.chars().count()).max().unwrap_or(0);
            text +=
                &format!("{:width$}  ", name(self.seat), width = longest_name.min(MAX_NAME_WIDTH));
        }
        text += &printable(&self.text);
        if let Some(time) = self.time {
            text += &format!("  ({time})");
        }
        text.push('\n');
        if let Some(note) = &self.note {
            let lines = Vec::from_iter(note.lines().map(printable));
            text += &format!("     note: {}\n", lines.join("\n           "));
        }
        if let Some(fault) = &self.fault {
            text += &fault.explained();
        }
        for (seat, what) in &self.aftermath {
            text += &format!("     {} {what}\n", name(*seat));
        }
        text
    }

    /// `narrate` puts a legal move into words.
    pub fn new<A: Clone + Serialize>(event: &Event<A>, narrate: impl FnOnce(&A) -> String) -> Self {
        let (text, fault) = match &event.what {
            Happening::Played(action) if event.is_opening => {
                (narrate(action) + " (random opening)", None)
            }
            Happening::Played(action) => (narrate(action), None),
            Happening::Illegal { refusal, .. } | Happening::Unreadable { refusal, .. } => {
                (format!("refused: {}", refusal.message), None)
            }
            Happening::Ejected(fault) => {
                (format!("forfeits: {}", fault.kind), Some(Fault::clone(fault)))
            }
        };
        Self {
            event: json!(event.clone().without_times()),
            text,
            seat: event.seat,
            note: event.note.clone(),
            fault,
            time: event.time,
            aftermath: Vec::new(),
        }
    }
}

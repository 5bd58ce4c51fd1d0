//! One game in a browser, of any kind: the forms that begin it and move it on.

use maud::{Markup, html};
use serde::Deserialize;

use crate::protocol::Role;
use crate::referee::Seat;

pub const BEHIND: &str = "This page was out of date, and has caught up. Look at it, and try again.";

/// The form that begins a game. No field of it is ever run.
#[derive(Clone, Default, Deserialize)]
pub struct Setup {
    pub game: String,
    // Of a guessing game.
    pub role: Option<Role>,
    pub pegs: Option<usize>,
    pub colors: Option<usize>,
    pub repeats: Option<bool>,
    pub hard: Option<bool>,
    pub max_guesses: Option<usize>,
    // Of a table game.
    pub seat: Option<Seat>,
    pub seats: Option<usize>,
    pub opponent: Option<String>,
}

/// The form that a game's page sends.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Step {
    /// That of the [`Frame`] of the page that sent it.
    turn: u64,
    pub act: Option<Act>,
    /// Chooses the row whose score the next entry replaces.
    pub mend: Option<usize>,
    /// The place of a pick among those that the page offers.
    pub pick: Option<usize>,
    #[serde(default)]
    pub entry: String,
    #[serde(default)]
    pub secret: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Act {
    Enter,
    Hint,
    Undo,
    GiveUp,
    Reveal,
}

/// A game at whose table the person has the open seat.
pub trait Played: Send {
    fn take(&mut self, step: Step);

    /// It came from an old page, but what was typed on that may be worth keeping.
    fn ignore(&mut self, step: Step);

    fn page(&self, frame: Frame) -> Markup;

    /// Its page is still open. Returns a number that changes when the page does by itself.
    fn attend(&self) -> u64 {
        0
    }

    /// Its page has been closed, or is being loaded again.
    fn leave(&self) {}
}

/// What every game's page says of its visit.
pub struct Frame {
    /// Counts the steps, so that one which is sent twice is taken once.
    pub turn: u64,
    /// Whether a step has just been ignored. That is said only once.
    pub was_behind: bool,
}

pub struct Visit {
    pub game: Box<dyn Played>,
    last_step: Option<Step>,
    was_behind: bool,
}

impl Visit {
    pub fn new(game: impl Played + 'static) -> Self {
        Self { game: Box::new(game), last_step: None, was_behind: false }
    }

    fn turn(&self) -> u64 {
        self.last_step.as_ref().map_or(0, |step| step.turn + 1)
    }

    pub fn take(&mut self, step: Step) {
        if self.last_step.as_ref() == Some(&step) {
            return;
        }
        if step.turn == self.turn() {
            self.last_step = Some(step.clone());
            self.game.take(step);
        } else {
            self.was_behind = true;
            self.game.ignore(step);
        }
    }

    pub fn page(&mut self) -> Markup {
        let was_behind = std::mem::take(&mut self.was_behind);
        self.game.page(Frame { turn: self.turn(), was_behind })
    }
}

/// A setting that was not chosen gets no field.
pub fn hidden_field(name: &str, value: Option<impl ToString>) -> Markup {
    html! {
        @if let Some(value) = value { input type="hidden" name=(name) value=(value.to_string()); }
    }
}

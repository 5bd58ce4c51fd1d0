//! A game whose rules are a subprocess, as `docs/programs.md` describes it.
//!
//! A [`Program`] is such a game before it has settings. It holds the [`Description`] that the
//! process gave of itself, and a `Runner` that lends processes out. With its settings it makes
//! `Rules`, and under those a `ProgramGame` is a `Game` like any other: it puts each move to its
//! process, and `lines` reads the answer.
//!
//! Such a game cannot be played again without its process. So it keeps a `Story` of its texts and
//! pictures, which the journal stores and a replay retells. A program that was read from a journal
//! has no runner, so nothing in a journal is ever run.
//!
//! A search sees an open game as a `ProgramPosition`, which a `Scout` plays out in a second process.

mod album;
mod audit;
mod description;
mod entry;
mod game;
mod lines;
mod moves;
mod position;
mod prospect;
mod questions;
mod replay;
mod review;
mod rules;
mod ruleset;
mod runner;
mod scout;
mod story;
mod unknown_fields;
mod wire;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use description::Description;
pub use entry::{describe_lines, entry, rehearse};
pub use runner::Runner;

use super::settings::Settings;
use crate::referee::Halt;

/// What stands before a program's command, wherever a game is named.
pub const PREFIX: &str = "program:";

#[derive(Serialize, Deserialize)]
pub struct Program {
    /// The words of its command. They are only ever shown.
    pub command: Vec<String>,
    #[serde(flatten)]
    pub description: Description,
    #[serde(skip)]
    runner: Option<Runner>,
    /// Its rehearsal began with a turn that had no `legal`.
    #[serde(skip)]
    lacks_lists: AtomicBool,
}

impl Program {
    /// Starts it, and has it describe its game.
    pub fn open(runner: Runner) -> Result<Self, Halt> {
        let description = runner.describe()?;
        let command = runner.command().to_vec();
        Ok(Self { command, description, runner: Some(runner), lacks_lists: false.into() })
    }

    /// A game as its player knows it, for `pegboard bot`. A view is all that a strategy needs.
    pub fn known_by_name(name: &str) -> Self {
        let description = Description::named(name);
        Self { command: Vec::new(), description, runner: None, lacks_lists: false.into() }
    }

    /// How a command line names it, and those of the settings that are not its defaults.
    pub fn arguments(&self, settings: &Settings) -> String {
        let mut words = vec![format!("{PREFIX}{}", shell_words::join(&self.command))];
        for (key, value) in settings.iter() {
            let usual = self.description.rules.get(key);
            let rule = match value {
                _ if usual == Some(value) => continue,
                Value::String(text) if usual.is_some_and(Value::is_string) => {
                    format!("{key}={text}")
                }
                _ => format!("{key}={value}"),
            };
            words.extend(["--rule".to_owned(), rule]);
        }
        shell_words::join(words)
    }

    fn lists_moves(&self) -> bool {
        !self.lacks_lists.load(Relaxed)
    }

    /// Whether a move has crashed or hung it, since its troubles were last told.
    pub fn has_crashed(&self) -> bool {
        self.runner.as_ref().is_some_and(Runner::has_crashed)
    }

    /// What its author should know about the games so far, though they went on.
    pub fn warnings(&self) -> Vec<String> {
        self.runner.as_ref().map(Runner::warnings).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests;

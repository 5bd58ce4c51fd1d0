//! A built-in strategy behind the protocol: `pegboard bot`.
//!
//! It rebuilds the view from the referee's lines, and hands it to the same strategy that a match
//! would seat in process.

use std::io;
use std::io::{BufRead, Read, Write};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use crate::base::Stream;
use crate::games::program::Program;
use crate::games::{AnyGame, AnyStrategy, BadSetting, GameName, Question, Ruleset, Settings};
use crate::protocol::{GiveUp, Heard, NEW_GAME, Outbox, Outline, Role, VIEW};
use crate::referee::{ErrorKind, Refusal, chance};

/// Room for the `words` line of the largest word lists.
const MAX_LINE_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error("cannot follow the referee: {}", .0.message)]
    Unreadable(Refusal),
    #[error(transparent)]
    CannotPlay(#[from] BadSetting),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<Refusal> for BotError {
    fn from(refusal: Refusal) -> Self {
        Self::Unreadable(refusal)
    }
}

pub struct Bot<'a> {
    strategy: &'a str,
    /// The last `words` line, or null.
    words: Value,
    /// Kept from game to game, because checking the word lists takes far longer than a move.
    prepared: Option<Prepared>,
    /// The lines of this game that its view is rebuilt from.
    heard: Vec<Heard>,
    chance: Stream,
}

struct Prepared {
    terms: Terms,
    ruleset: Arc<dyn Ruleset>,
    strategy: AnyStrategy,
}

/// What a `new-game` line says that a strategy must be prepared for.
#[derive(PartialEq, Deserialize)]
struct Terms {
    game: String,
    /// They are read only in a built-in game.
    rules: Value,
    role: Option<Role>,
}

#[derive(Deserialize)]
struct Seeded {
    seed: Option<u32>,
}

pub fn run(
    strategy: &str,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<(), BotError> {
    let mut bot = Bot::new(strategy);
    loop {
        let mut line = String::new();
        match input.by_ref().take(MAX_LINE_BYTES).read_line(&mut line)? as u64 {
            0 => return Ok(()),
            MAX_LINE_BYTES => {
                return Err(Refusal::new(ErrorKind::TooLong, "a line is over 256 MiB").into());
            }
            _ => {}
        }
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            let mut out = Outbox::default();
            bot.hear(line.as_bytes(), &mut out)?;
            output.write_all(&out.0)?;
            output.flush()?;
        }
    }
}

impl<'a> Bot<'a> {
    pub fn new(strategy: &'a str) -> Self {
        Self { strategy, words: Value::Null, prepared: None, heard: Vec::new(), chance: chance(0) }
    }

    /// Writes an answer if the line asks for one.
    pub fn hear(&mut self, line: &[u8], out: &mut Outbox) -> Result<(), BotError> {
        let line = Outline::read(line)?;
        match &*line.kind {
            "words" => {
                self.words = line.fields(ErrorKind::BadMessage)?;
                self.prepared = None;
            }
            NEW_GAME => self.begin(&line)?,
            // A view is complete, so the lines before it can be forgotten.
            VIEW => self.heard = vec![Heard::new(&line)],
            _ => self.heard.push(Heard::new(&line)),
        }
        if let Some(id) = line.id()?.and_then(|id| u64::try_from(id).ok()) {
            self.answer(id, out)?;
        }
        Ok(())
    }

    fn begin(&mut self, line: &Outline) -> Result<(), BotError> {
        let terms: Terms = line.fields(ErrorKind::BadMessage)?;
        if self.prepared.as_ref().is_none_or(|prepared| prepared.terms != terms) {
            self.prepared = Some(self.prepare(terms)?);
        }
        let Seeded { seed } = line.fields(ErrorKind::BadMessage)?;
        self.chance = chance(seed.unwrap_or(0));
        self.heard.clear();
        Ok(())
    }

    fn prepare(&self, terms: Terms) -> Result<Prepared, BadSetting> {
        let (game, mut settings) = match terms.game.parse::<GameName>() {
            Ok(game) => (AnyGame::from(game), Settings::of(&terms.rules)),
            Err(_) => (Arc::new(Program::known_by_name(&terms.game)).into(), Settings::default()),
        };
        for setting in game.settings() {
            if let Some(field) = setting.word_field {
                settings.set(&setting.key, self.words[field].clone());
            }
        }
        let ruleset = game.played_as(terms.role, None)?.ruleset(&settings)?;
        let strategy = ruleset.strategy(self.strategy)?;
        Ok(Prepared { terms, ruleset, strategy })
    }

    fn answer(&mut self, id: u64, out: &mut Outbox) -> Result<(), Refusal> {
        let start = out.0.len();
        if let Some(Prepared { terms, ruleset, strategy }) = &self.prepared
            && ruleset.answer(
                strategy,
                Question { heard: &self.heard, id, chance: &mut self.chance, out },
            )?
        {
            if terms.role == Some(Role::Maker) {
                self.heard.push(Heard::new(&Outline::read(&out.0[start..])?));
            }
        } else {
            out.send(&GiveUp {}, Some(id));
        }
        Ok(())
    }
}

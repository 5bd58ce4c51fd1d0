//! GAME on a command line or in a tournament file: a built-in game's name, or `program:COMMAND`.

use std::ffi::OsStr;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::Result;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};

use super::given_rules::GivenRules;
use super::root::Root;
use crate::base::Observer;
use crate::games::program::{PREFIX, Program, Runner};
use crate::games::{AnyGame, BadSetting, GameName, Settings, program};
use crate::process::{Launch, Supervisor};

#[derive(Clone)]
pub enum GameChoice {
    BuiltIn(GameName),
    /// It has not been started.
    Program(Launch),
}

/// When it is dropped, it warns of all that a program has done wrong without stopping play.
pub struct OpenGame<'a> {
    pub game: AnyGame,
    observer: &'a dyn Observer,
}

impl GameChoice {
    pub fn built_in(&self) -> Option<GameName> {
        if let Self::BuiltIn(game) = self { Some(*game) } else { None }
    }

    /// A program runs in `folder`, which is empty for the current one.
    pub fn open<'a>(
        &self,
        folder: &Path,
        supervisor: &Arc<Supervisor>,
        observer: &'a dyn Observer,
    ) -> Result<OpenGame<'a>> {
        let game = match self {
            Self::BuiltIn(game) => (*game).into(),
            Self::Program(launch) => {
                let dir = (folder != Path::new("")).then(|| folder.to_owned());
                let words = Root::new(folder).fill_all(&launch.words);
                let running = Launch { words, dir, ..launch.clone() };
                let runner = Runner::new(running, Arc::clone(supervisor));
                Arc::new(Program::open(runner)?).into()
            }
        };
        Ok(OpenGame { game, observer })
    }

    /// For a command that starts no other process, and so needs a supervisor only for a program.
    pub fn open_alone<'a>(&self, observer: &'a dyn Observer) -> Result<OpenGame<'a>> {
        let is_program = matches!(self, Self::Program(_));
        let supervisor = if is_program { Supervisor::new()? } else { Arc::default() };
        self.open(Path::new(""), &supervisor, observer)
    }
}

impl OpenGame<'_> {
    /// A program is asked at once whether it takes them.
    pub fn settings(&self, given: &GivenRules) -> Result<Settings> {
        let settings = given.settings(&*self.game, self.observer)?;
        if let Some(program) = &self.game.program {
            program::rehearse(program, &settings)??;
        }
        Ok(settings)
    }
}

impl Drop for OpenGame<'_> {
    fn drop(&mut self) {
        for warning in self.game.program.iter().flat_map(|program| program.warnings()) {
            self.observer.warn(&warning);
        }
    }
}

impl Default for GameChoice {
    fn default() -> Self {
        Self::BuiltIn(GameName::default())
    }
}

impl FromStr for GameChoice {
    type Err = BadSetting;

    fn from_str(text: &str) -> Result<Self, BadSetting> {
        let problem = match text.trim().split_at_checked(PREFIX.len()) {
            Some((prefix, command)) if prefix.eq_ignore_ascii_case(PREFIX) => {
                match Launch::parse(command) {
                    Ok(launch) => return Ok(Self::Program(launch)),
                    Err(problem) => problem.to_string(),
                }
            }
            _ => match text.parse() {
                Ok(game) => return Ok(Self::BuiltIn(game)),
                Err(problem) => format!("{problem}. For your own, write '{PREFIX}python3 game.py'"),
            },
        };
        Err(BadSetting::new("game", problem))
    }
}

/// Reads a [`GameChoice`], and lists the choices for the help and for completions.
#[derive(Clone)]
pub struct GameParser;

impl TypedValueParser for GameParser {
    type Value = GameChoice;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<GameChoice, clap::Error> {
        StringValueParser::new().try_map(|text| text.parse()).parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = GameName::all().map(|game| game.to_string());
        Some(Box::new(names.chain([format!("{PREFIX}COMMAND")]).map(PossibleValue::new)))
    }
}

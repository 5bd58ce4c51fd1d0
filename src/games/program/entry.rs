//! A program as one more game, whose settings are the rules that it has described.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::json;

use super::game::ProgramGame;
use super::rules::Rules;
use super::ruleset::Checked;
use super::{Program, lines};
use crate::base::Key;
use crate::games::adapter::{Entry, Ruleset};
use crate::games::contest::Contest;
use crate::games::drawing::boards::Legend;
use crate::games::setting::Setting;
use crate::games::settings::{BadSetting, SEATS_KEY, Settings};
use crate::protocol::Wire;
use crate::protocol::schema::LineSchemas;
use crate::referee::{Game, Halt, Status};

struct ProgramEntry {
    program: Arc<Program>,
    settings: Vec<Setting>,
}

pub fn entry(program: &Arc<Program>) -> Arc<dyn Entry> {
    let mut settings = Vec::new();
    for (key, usual) in &program.description.rules {
        let mut schema = json!({ "default": usual });
        if usual.is_string() {
            schema["type"] = json!(["string"]);
        }
        settings.push(Setting::new(key, schema));
    }
    settings.push(Setting::seats(&program.description.sizes()));
    Arc::new(ProgramEntry { program: Arc::clone(program), settings })
}

impl Entry for ProgramEntry {
    fn name(&self) -> &str {
        &self.program.description.name
    }

    fn title(&self) -> String {
        self.name().to_owned()
    }

    fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// Whether its turns list their moves is not known before it has been played.
    fn strategy_names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn contest(&self, settings: &Settings) -> Result<Contest, BadSetting> {
        self.check_keys(settings)?;
        self.program.description.contest(settings.get(SEATS_KEY)?)
    }

    fn ruleset(&self, settings: &Settings) -> Result<Arc<dyn Ruleset>, BadSetting> {
        self.check_keys(settings)?;
        Ok(Arc::new(Checked(Arc::new(Rules::new(&self.program, settings)?))))
    }

    fn has_secrets(&self) -> bool {
        !self.program.description.open
    }

    fn legend(&self) -> Legend {
        self.program.description.legend()
    }

    fn usual_opening(&self) -> u32 {
        self.program.description.opening.unwrap_or(0)
    }
}

/// Starts one game and abandons it, so that settings which the program refuses are refused
/// before any play. It also shows whether the game lists its moves.
pub fn rehearse(
    program: &Arc<Program>,
    settings: &Settings,
) -> Result<Result<(), BadSetting>, Halt> {
    let rules = match Rules::new(program, settings) {
        Ok(rules) => Arc::new(rules),
        Err(problem) => return Ok(Err(problem)),
    };
    let mut game = ProgramGame::start(&rules, rules.contest.seats(), Key::from_seed(""));
    if let Some(refusal) = game.refusal() {
        let keys = Vec::from_iter(settings.iter().map(|(key, _)| key));
        return Ok(Err(BadSetting::together(&keys, refusal)));
    }
    if game.status() == Status::Halted {
        return Err(game.take_halt());
    }
    program.lacks_lists.store(game.turn().is_some_and(|turn| turn.legal.is_none()), Relaxed);
    Ok(Ok(()))
}

/// Adds the lines of such a game's players, and those of its program.
pub fn describe_lines(schemas: &mut LineSchemas) {
    ProgramGame::describe_lines(schemas);
    lines::describe(schemas);
}

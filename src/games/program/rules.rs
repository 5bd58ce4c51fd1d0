//! A program's rules, as a game is started with them.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::Program;
use super::story::End;
use crate::base::text::quoted;
use crate::games::contest::{Aim, Contest};
use crate::games::settings::{BadSetting, SEATS_KEY, Settings};
use crate::protocol::{UNWRITABLE, nests_deeper_than};
use crate::referee::{Points, Seat};

const MAX_RULE_NESTING: usize = 64;

/// Every rule that the game's program has described.
#[derive(Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(rename = "ProgramRules")]
pub struct Rules {
    pub values: Map<String, Value>,
    #[serde(skip)]
    pub program: Arc<Program>,
    #[serde(skip)]
    pub contest: Contest,
}

impl Rules {
    pub fn new(program: &Arc<Program>, settings: &Settings) -> Result<Self, BadSetting> {
        let contest = program.description.contest(settings.get(SEATS_KEY)?)?;
        let mut values = program.description.rules.clone();
        for (key, value) in settings.iter().filter(|(key, _)| *key != SEATS_KEY) {
            values.insert(key.to_owned(), value.clone());
        }
        for (key, value) in &values {
            check_storable(key, value)?;
        }
        Ok(Self { values, program: Arc::clone(program), contest })
    }

    pub fn name(&self) -> &str {
        &self.program.description.name
    }

    /// As [`crate::referee::Game::score`] has it. Without scores, all who are left tie.
    pub fn score(&self, end: &End, seat: Seat) -> Points {
        let own = if let End::Scores(scores) = end { scores.get(seat).copied() } else { None };
        match self.contest {
            Contest::Alone(Aim::Score { forfeit_score, .. }) => own.unwrap_or(forfeit_score),
            _ => self.program.description.better.merit(own.unwrap_or_default()),
        }
    }
}

/// A journal's header must be able to hold the rule.
fn check_storable(key: &str, value: &Value) -> Result<(), BadSetting> {
    let text = format!("{{{}:{value}}}", Value::from(key));
    let problem = if nests_deeper_than(MAX_RULE_NESTING, &text) {
        format!("it nests more than {MAX_RULE_NESTING} deep; flatten it")
    } else if RawValue::from_string(text).is_err() {
        UNWRITABLE.to_owned()
    } else {
        return Ok(());
    };
    Err(BadSetting::new(key, format!("in the rule {}, {problem}", quoted(key))))
}

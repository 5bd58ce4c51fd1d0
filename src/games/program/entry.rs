//! A program as one more game, whose settings are the rules that it has described.

use std::sync::Arc;

use serde_json::json;

use super::Program;
use super::ruleset::{Checked, Rules};
use crate::games::{BadSetting, Contest, Entry, Ruleset, SEATS_KEY, Setting, Settings};

pub struct ProgramEntry {
    program: Arc<Program>,
    settings: Vec<Setting>,
}

impl ProgramEntry {
    pub fn new(program: &Arc<Program>) -> Self {
        let mut settings = Vec::new();
        for (key, usual) in &program.description.rules {
            let mut schema = json!({ "default": usual });
            if usual.is_string() {
                schema["type"] = json!(["string"]);
            }
            settings.push(Setting::new(key, schema));
        }
        settings.push(Setting::seats(&program.description.sizes()));
        Self { program: Arc::clone(program), settings }
    }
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
}

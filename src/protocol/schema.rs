//! Collects the JSON Schema of each type of line, from the types that read and write the wire.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::frame::Message;

/// Two definitions that only the list of games can give. Lines refer to them by these names.
pub const GAME_NAME: &str = "GameName";
pub const SETTINGS: &str = "RuleChoices";

pub const DIRECTIONS: [&str; 4] = ["to-player", "from-player", "to-program", "from-program"];
pub const OWN_NAME: &str = "^[0-9A-Za-z_-]{1,64}$";

pub fn game_name(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "$ref": format!("#/$defs/{GAME_NAME}") })
}

/// A game that is a program has a name of its own.
pub fn table_game_name(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({ "anyOf": [game_name(generator), { "type": "string", "pattern": OWN_NAME }] })
}

pub fn optional_game_name(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({ "anyOf": [game_name(generator), { "type": "null" }] })
}

pub fn optional_settings(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "anyOf": [{ "$ref": format!("#/$defs/{SETTINGS}") }, { "type": "null" }] })
}

pub struct LineSchemas {
    written: SchemaGenerator,
    read: SchemaGenerator,
    to_player: Vec<Value>,
    from_player: Vec<Value>,
    to_program: Vec<Value>,
    from_program: Vec<Value>,
}

impl LineSchemas {
    pub fn new() -> Self {
        Self {
            written: SchemaSettings::draft2020_12().for_serialize().into_generator(),
            read: SchemaSettings::draft2020_12().for_deserialize().into_generator(),
            to_player: Vec::new(),
            from_player: Vec::new(),
            to_program: Vec::new(),
            from_program: Vec::new(),
        }
    }

    /// A line to the player that needs no answer.
    pub fn add_notice<M: Message + JsonSchema>(&mut self) {
        add_once(&mut self.to_player, line::<M>(M::TYPE, &mut self.written));
    }

    /// A line to the player that may ask for a move.
    pub fn add_question<M: Message + JsonSchema>(&mut self) {
        let mut question = with_id(line::<M>(M::TYPE, &mut self.written));
        let description = "With a clock for the whole game: the time that you have left on it.";
        question["properties"]["time_left_ms"] =
            json!({ "description": description, "type": "integer", "minimum": 0 });
        add_once(&mut self.to_player, question);
    }

    /// A line from the player that answers no question.
    pub fn add_request<M: Message + JsonSchema>(&mut self) {
        add_once(&mut self.from_player, line::<M>(M::TYPE, &mut self.read));
    }

    pub fn add_answer<M: JsonSchema>(&mut self, kind: &str) {
        let mut answer = with_id(line::<M>(kind, &mut self.read));
        answer["properties"]["note"] = json!({ "description": "Any remark. The record keeps it." });
        add_once(&mut self.from_player, answer);
    }

    pub fn add_to_program<M: Message + JsonSchema>(&mut self) {
        self.to_program.push(needing_id(line::<M>(M::TYPE, &mut self.written)));
    }

    pub fn add_from_program<M: Message + JsonSchema>(&mut self) {
        self.from_program.push(needing_id(line::<M>(M::TYPE, &mut self.read)));
    }

    /// A line is valid if it matches one of the [`DIRECTIONS`].
    pub fn into_definitions(mut self) -> Map<String, Value> {
        let mut definitions = Map::new();
        let lines = [self.to_player, self.from_player, self.to_program, self.from_program];
        for (direction, lines) in DIRECTIONS.into_iter().zip(lines) {
            definitions.insert(direction.into(), json!({ "anyOf": lines }));
        }
        definitions.extend(self.written.take_definitions(true));
        definitions.extend(self.read.take_definitions(true));
        definitions
    }
}

/// Several games share some lines.
fn add_once(lines: &mut Vec<Value>, line: Value) {
    if !lines.contains(&line) {
        lines.push(line);
    }
}

fn line<M: JsonSchema>(kind: &str, generator: &mut SchemaGenerator) -> Value {
    let mut schema = M::json_schema(generator).to_value();
    schema["properties"]["type"] = json!({ "const": kind });
    let mut required = vec![json!("type")];
    required.extend(schema["required"].as_array().cloned().unwrap_or_default());
    schema["required"] = required.into();
    schema
}

fn needing_id(line: Value) -> Value {
    let mut line = with_id(line);
    if let Some(required) = line["required"].as_array_mut() {
        required.push(json!("id"));
    }
    line
}

fn with_id(mut line: Value) -> Value {
    let description = "Answer a line if and only if it has an id, and copy the id.";
    line["properties"]["id"] =
        json!({ "description": description, "type": "integer", "minimum": 1 });
    line
}

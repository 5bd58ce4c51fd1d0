//! The protocol as one JSON Schema: `pegboard schema`.

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, json_schema};
use serde_json::{Map, Value, json};

use super::engine::Request;
use crate::games::{GameName, program};
use crate::protocol::schema::{DIRECTIONS, GAME_NAME, LineSchemas, SETTINGS};
use crate::protocol::{GiveUp, Message, TournamentResult, VERSION};
use crate::referee::Refusal;

pub fn schema() -> Value {
    let mut lines = LineSchemas::new();
    lines.add_request::<Request>();
    for game in GameName::all() {
        game.describe_lines(&mut lines);
    }
    program::describe_lines(&mut lines);
    lines.add_notice::<TournamentResult>();
    lines.add_question::<Refusal>();
    lines.add_answer::<GiveUp>(GiveUp::TYPE);

    let mut definitions = lines.into_definitions();
    let games = Vec::from_iter(GameName::all().map(|game| game.to_string()));
    definitions.insert(GAME_NAME.into(), json!({ "type": "string", "enum": games }));
    definitions.insert(SETTINGS.into(), settings_of_all_games());
    let mut schema = json_schema!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("One line of the pegboard protocol, version {VERSION}"),
        "anyOf": DIRECTIONS.map(|name| json!({ "$ref": format!("#/$defs/{name}") })),
        "$defs": definitions,
    });
    // Formats such as `uint32` are Rust's own, and a strict validator refuses what it does not know.
    RecursiveTransform(|part: &mut Schema| _ = part.remove("format")).transform(&mut schema);
    schema.into()
}

/// Where games mean different things by one key, a value may suit any of them.
fn settings_of_all_games() -> Value {
    let mut properties = Map::new();
    for setting in GameName::all().flat_map(|game| game.entry().settings()) {
        let schema = &*setting.schema;
        for key in setting.spellings() {
            let known = properties.entry(key).or_insert_with(|| schema.clone());
            if known != schema {
                *known = json!({ "anyOf": [known, schema] });
            }
        }
    }
    json!({
        "description": "Rules to change from the game's defaults. Each game accepts only its own.",
        "type": "object",
        "properties": properties,
        "additionalProperties": false,
    })
}

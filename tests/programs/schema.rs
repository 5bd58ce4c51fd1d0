//! `pegboard schema`, checked by a JSON Schema validator against real lines.

use std::collections::BTreeSet;
use std::fs;

use boon::{Compiler, Schemas};
use serde_json::{Value, json};

use crate::setup::*;

fn schema() -> Value {
    serde_json::from_str(&stdout(&pegboard("schema").assert().success())).unwrap()
}

fn validator(direction: &str) -> impl Fn(&Value) -> bool {
    let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
    compiler.add_resource("urn:pegboard", schema()).unwrap();
    let root = compiler.compile(&format!("urn:pegboard#/$defs/{direction}"), &mut schemas).unwrap();
    move |line| schemas.validate(line, root).is_ok()
}

/// Each recorded conversation's input and expected lines.
fn recorded() -> Vec<(Vec<Value>, Vec<Value>)> {
    let read = |path: &str| {
        let text = fs::read_to_string(path).unwrap();
        serde_json::Deserializer::from_str(&text)
            .into_iter()
            .map(Result::unwrap)
            .collect::<Vec<Value>>()
    };
    let paths =
        fs::read_dir(format!("{ROOT}/ref-tests")).unwrap().map(|entry| entry.unwrap().path());
    let case = |stem: &str| (read(&format!("{stem}-in.json")), read(&format!("{stem}-out.json")));
    let cases = paths.filter_map(|path| path.to_str()?.strip_suffix("-in.json").map(case));
    cases.filter(|(input, _)| !input.iter().any(Value::is_array)).collect()
}

#[test]
fn the_recorded_lines_are_valid() {
    let (to_player, from_player) = (validator("to-player"), validator("from-player"));
    for (input, mut output) in recorded() {
        let mut is_clean = true;
        for line in &mut output {
            if line["type"] == "error" {
                (line["message"], is_clean) = (json!("any wording"), false);
            }
            assert!(to_player(line), "{line}");
        }
        assert!(!is_clean || input.iter().all(&from_player), "{input:?}");
    }
}

#[test]
fn wrong_lines_are_not() {
    let (to_player, from_player) = (validator("to-player"), validator("from-player"));
    for line in [
        json!({ "type": "guess", "code": 1122 }),
        json!({ "type": "score" }),
        json!({ "type": "move", "tile": 1 }),
        json!({ "type": "gues", "code": "1122" }),
        json!({ "type": "new-game", "pegs": 5 }),
        json!({ "type": "new-game", "rules": { "pegs": 13 } }),
        json!({ "type": "result", "outcome": "drawn", "guesses": 1 }),
    ] {
        assert!(!from_player(&line) && !to_player(&line), "{line}");
    }
}

#[test]
fn the_ref_tests_cover_every_error_and_outcome() {
    let output: Vec<Value> = recorded().into_iter().flat_map(|(_, output)| output).collect();
    for (definition, field, elsewhere) in
        [("ErrorKind", "error", "too-long"), ("GuessingOutcome", "outcome", "")]
    {
        let seen: BTreeSet<_> = output.iter().filter_map(|line| line[field].as_str()).collect();
        for value in schema()["$defs"][definition]["enum"].as_array().unwrap() {
            assert!(
                value == elsewhere || seen.contains(value.as_str().unwrap()),
                "no case has {value}"
            );
        }
    }
}

//! What each release answered and stored. Every later release must give the same answers.
//!
//! A release's folder has a `cases.jsonl` with one command a line, and the files that they use.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::setup::*;

#[derive(Deserialize)]
struct Case {
    args: Vec<String>,
    #[serde(default)]
    stdin: String,
    status: i32,
    #[serde(default)]
    stdout: Vec<Value>,
}

#[test]
fn every_case_of_release_1_gives_the_same_answer() {
    run_cases("released-1", 48);
}

#[test]
fn every_case_of_release_2_gives_the_same_answer() {
    run_cases("released-2", 22);
}

#[test]
fn every_case_of_release_3_gives_the_same_answer() {
    run_cases("released-3", 18);
}

/// Small copies of the forms of public word lists and game records.
#[test]
fn files_as_people_have_them_give_the_right_values() {
    run_cases("files", 13);
}

fn run_cases(folder: &str, count: usize) {
    let folder = Path::new(ROOT).join("tests/cases").join(folder);
    let cases = fs::read_to_string(folder.join("cases.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), count);
    for line in cases.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        // Some cases append to a journal, so each has its own copy of the folder.
        let scratch = Scratch::copy_of(&folder);
        if cfg!(windows) {
            // A case has the program `false` as a player.
            scratch.write("false.bat", "@exit 1");
        }
        let lacks_sandbox = !cfg!(target_os = "linux") && case.args.contains(&"class.toml".into());
        let mut command = scratch.pegboard("");
        command.args(&case.args).args(lacks_sandbox.then_some("--no-sandbox"));
        let run = command.write_stdin(case.stdin).assert();
        let actual = Value::from(json_lines(&stdout(&run.code(case.status))));
        let expected = Value::from(case.stdout);
        assert!(keeps(&expected, &actual), "{:?}\nwas {expected}\nnow {actual}", case.args);
    }
}

#[test]
fn only_new_fields_and_new_wording_are_allowed() {
    let released = json!([{ "rank": 1, "text": "old", "moves": [1, 2] }]);
    assert!(keeps(&released, &json!([{ "rank": 1, "text": "new", "moves": [1, 2], "more": 0 }])));
    assert!(!keeps(&released, &json!([{ "rank": 2, "text": "old", "moves": [1, 2] }])));
    assert!(!keeps(&released, &json!([{ "rank": 1, "text": "old", "moves": [1, 2, 3] }])));
    assert!(!keeps(&released, &json!([{ "rank": 1, "moves": [1, 2] }])));
}

//! A player that sends something else is shown an answer of its own game and role.

use serde_json::{Value, json};

use crate::setup::*;

/// The JSON object at the end of a message.
fn example_in(message: &str) -> Value {
    let start = message.rfind("{\"type\"").unwrap_or_else(|| panic!("no example in {message}"));
    serde_json::from_str(message[start..].trim_end().trim_end_matches('.')).unwrap()
}

#[test]
fn the_example_in_an_error_is_a_well_formed_answer() {
    for (request, answer_type) in [
        (json!({ "type": "new-game", "game": "bulls-and-cows" }), "guess"),
        (json!({ "type": "new-game", "game": "wordle" }), "guess"),
        (json!({ "type": "new-game", "game": "jotto", "role": "maker" }), "score"),
        (json!({ "type": "new-game", "game": "tsuro" }), "move"),
        (json!({ "type": "new-game", "game": "scrabble" }), "move"),
        (json!({ "type": "new-game", "game": "connect-four" }), "move"),
    ] {
        let last_answer = |line: &str| {
            let run = pegboard("engine").write_stdin(format!("{request}\n{line}\n")).assert();
            json_lines(&stdout(&run)).pop().unwrap()
        };
        for wrong in ["hello", r#"{"type":"hello"}"#] {
            let example = example_in(last_answer(wrong)["message"].as_str().unwrap());
            assert_eq!(example["type"], answer_type, "{request}");
            let error = last_answer(&example.to_string())["error"].clone();
            let is_about_the_position = error == "illegal-move" || error == "impossible-score";
            assert!(error.is_null() || is_about_the_position, "{example}: {error}");
        }
    }
}

#[test]
fn a_bot_that_prints_only_text_is_shown_an_answer_of_its_game() {
    for (game, answer_type) in [("jotto", "guess"), ("tsuro", "move"), ("scrabble", "move")] {
        let scratch = Scratch::new();
        let check = format!("check {game} --move-time 1s --start-time 1s --json");
        let mut check = scratch.write("text", "thinking\n").pegboard(&check);
        let run = check.args(["--player", "mock-player recites text"]).assert().code(1);
        let steps = json_lines(&stdout(&run)).remove(0)["steps"].clone();
        assert_eq!(example_in(steps[1]["hint"].as_str().unwrap())["type"], answer_type);
    }
}

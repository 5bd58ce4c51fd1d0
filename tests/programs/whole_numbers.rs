//! `1.0` is a whole number, wherever a line has one.

use serde_json::{Value, json};

use crate::setup::*;

/// Runs a script whose JSON library reads and writes every number as a double.
const DOUBLES: &str = "import json, runpy, sys
dumps = json.dumps
json.dumps = lambda value, **_: dumps(json.loads(dumps(value), parse_int=float))
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name='__main__')";

fn engine(lines: &[&str]) -> Vec<Value> {
    json_lines(&stdout(&pegboard("engine").write_stdin(lines.join("\n")).assert()))
}

#[test]
fn a_request_a_move_and_a_score_read_the_same_with_doubles() {
    for lines in [
        [
            r#"{"type":"new-game","protocol":1.0,"rules":{"pegs":3.0},"seed":7.0}"#,
            r#"{"type":"guess","code":"112","id":1.0}"#,
        ],
        [
            r#"{"type":"new-game","role":"maker","breaker":"minimax"}"#,
            r#"{"type":"score","black":1.0,"white":0.0,"id":1.0}"#,
        ],
        [
            r#"{"type":"new-game","game":"connect-four","seed":7.0}"#,
            r#"{"type":"move","column":3.0,"id":1.0}"#,
        ],
    ] {
        let plain = lines.map(|line| line.replace(".0", ""));
        let replies = engine(&lines);
        assert!(replies.iter().all(|reply| reply["type"] != "error"), "{replies:?}");
        assert_eq!(replies, engine(&[&plain[0], &plain[1]]));
    }
}

#[test]
fn a_fraction_is_still_refused() {
    let request = r#"{"type":"new-game","game":"connect-four"}"#;
    for answer in [r#"{"type":"move","column":3.5}"#, r#"{"type":"move","column":3,"id":1.5}"#] {
        assert_eq!(engine(&[request, answer]).last().unwrap()["error"], "bad-message");
    }
}

#[test]
fn a_game_and_a_bot_may_each_write_doubles() {
    if has("python3") {
        let scratch = Scratch::copy_of(format!("{ROOT}/examples"));
        scratch.write("doubles.py", DOUBLES);
        for (game, bot) in [("doubles.py ", ""), ("", "doubles.py ")] {
            let run = format!(
                "match 'program:python3 {game}games/battleship.py' --games 1 --move-time 30s \
                 --player 'a=python3 {bot}players/battleship.py' --player 'b=python3 players/battleship.py'"
            );
            assert_eq!(row(&json_of(&mut scratch.pegboard(&run)), "a")["faults"], json!({}));
        }
    }
}

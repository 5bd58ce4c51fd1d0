//! A program's boards, symbols and seat names in replays, reports and `--watch`.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

const PLAYERS: &str = "--player a=builtin:first --player b=builtin:first --games 1 --seed 1";

/// Returns the game's name on a command line. See `scripted_game.py`.
pub fn scripted(scratch: &Scratch, script: &Value) -> String {
    scratch.write("script.json", script.to_string());
    scratch.write("game.py", include_str!("../bots/scripted_game.py"));
    "'program:python3 game.py script.json'".to_owned()
}

fn played(script: &Value) -> Scratch {
    let scratch = Scratch::new();
    let game = scripted(&scratch, script);
    scratch.pegboard(&format!("match {game} {PLAYERS} --journal j")).assert().success();
    scratch
}

/// Its one piece has one move.
pub fn pawn_game() -> Value {
    json!({
        "game": { "open": true },
        "turn": {
            "legal": [{ "from_row": 1, "from_column": 0, "row": 0, "column": 0 }],
            "boards": [{ "rows": ["..", "P."], "column_names": "ab", "row_names": "21" }]
        },
        "over": {}
    })
}

fn sea(is_open: bool) -> Value {
    json!({
        "game": {
            "open": is_open, "about": "Sink them all.", "seat_names": ["Black", "White"],
            "symbols": { "X": { "seat": 0 }, "#": { "name": "ship" } }
        },
        "turn": { "boards": [{ "title": "The sea", "rows": ["#.", " ."] }] },
        "over": { "boards": [{ "title": "The sea", "rows": ["#X", " ."] }], "reason": "all sunk" }
    })
}

#[test]
fn a_replay_has_the_board_the_seats_and_the_reason() {
    if !has("python3") {
        return;
    }
    let scratch = played(&sea(false));
    let text = stdout(&scratch.pegboard("replay j --game 1").assert().success());
    assert!(text.starts_with("Game 1 of scripted: a (Black) and b (White)\n"), "{text}");
    let end =
        "The sea\n    0  1\n 0  #  X\n 1     .\nX Black, # ship\nScores: a 1, b 0 (all sunk)\n";
    assert!(text.contains(end), "{text}");

    let game =
        json_lines(&scratch.read("j")).into_iter().find(|line| line["type"] == "game").unwrap();
    let last =
        json!({ "boards": [{ "title": "The sea", "rows": ["#X", 1] }], "reason": "all sunk" });
    assert_eq!(game["story"]["scenes"].as_array().unwrap()[1..], [json!({}), json!({}), last]);
}

#[test]
fn only_an_open_games_boards_are_in_a_public_report() {
    if !has("python3") {
        return;
    }
    for is_open in [true, false] {
        let scratch = played(&sea(is_open));
        for (flag, is_shown) in [("", true), ("--public", is_open)] {
            scratch.pegboard(&format!("report j --html h {flag}")).assert().success();
            for part in [">The sea</text>", "X Black, # ship", "all sunk", "Sink them all."] {
                assert_eq!(scratch.read("h").contains(part), is_shown, "{part} {flag}");
            }
        }
    }
}

/// Every text of it is far too long, and would be obeyed by a page or a terminal.
pub fn hostile(rows: usize) -> Value {
    let text = "</script><b>\u{1b}[2J\u{202e}".repeat(20);
    let board = json!({ "title": text, "rows": vec![&text; rows], "row_names": text, "column_names": text });
    let symbols = json!({ "<": { "seat": 1, "name": text }, "\u{1b}": { "name": text } });
    let sight = json!({ "boards": vec![board; 20], "text": text, "picture": [text] });
    let mut script = json!({
        "game": { "open": true, "about": text, "seat_names": vec![&text; 40], "symbols": symbols },
        "turn": sight, "over": sight
    });
    script["over"]["reason"] = json!(text);
    script["turn"]["view"] =
        json!({ text.clone(): text, "names": [text], "boards": sight["boards"] });
    script
}

pub fn assert_harmless(shown: &str) {
    assert!(shown.contains("script") && !shown.contains(['\u{1b}', '\u{202e}']));
    assert!(!shown.contains("<!DOCTYPE") || !shown.contains("</script><b>"));
}

#[test]
fn huge_boards_are_cut_and_their_text_stays_text() {
    if !has("python3") {
        return;
    }
    let scratch = played(&hostile(100));
    let text = stdout(&scratch.pegboard("replay j --game 1").assert().success());
    assert_harmless(&text);
    assert_eq!(text.lines().filter(|line| line.contains(" s  c  r  i  p  t ")).count(), 8 * 65);
    scratch.pegboard("report j --html h").assert().success();
    assert_harmless(&scratch.read("h"));
    let game = scripted(&scratch, &hostile(100));
    assert_harmless(&stderr(
        &scratch.pegboard(&format!("match {game} {PLAYERS} --watch")).assert().success(),
    ));
}

#[test]
fn a_wrong_board_or_symbol_is_the_programs_mistake() {
    if !has("python3") {
        return;
    }
    for (script, cause) in [
        (json!({ "turn": { "boards": ["X."] } }), "`boards[0]`"),
        (json!({ "turn": { "boards": [{ "rows": [], "shape": "round" }] } }), "round"),
        (json!({ "over": { "boards": [{ "title": "no rows" }] } }), "`rows`"),
        (json!({ "game": { "symbols": { "XX": {} } } }), "give one character"),
        (json!({ "game": { "symbols": { "X": { "seat": 2 } } } }), "seats count from 0"),
        (json!({ "game": { "seat_names": "Black" } }), "`seat_names`"),
    ] {
        let scratch = Scratch::new();
        let game = scripted(&scratch, &script);
        scratch
            .pegboard(&format!("match {game} {PLAYERS}"))
            .assert()
            .code(2)
            .stderr(contains(cause));
    }
}

#[test]
#[cfg_attr(windows, ignore = "an answer may overtake the stderr before it")]
fn watching_shows_each_position_note_and_line_of_stderr_in_order() {
    if !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    let bot = "import json, sys\nfor line in sys.stdin:\n  view = json.loads(line)\n  if 'id' in view:\n    \
               print('hmm', view['id'], file=sys.stderr, flush=True)\n    \
               print(json.dumps({'type': 'move', 'column': 6, 'note': 'right', 'id': view['id']}), flush=True)";
    let command = "match connect-four --opening 0 --player 'a=python3 bot.py' --player b=builtin:first --watch --json";
    let run = scratch.write("bot.py", bot).pegboard(command).assert().success();
    assert_eq!(json_lines(&stdout(&run))[0]["standings"][0]["games"], 2);
    let shown = stderr(&run);
    let mut rest = shown.as_str();
    for part in [
        "Game 1 of connect-four: a and b\n",
        "a's stderr: hmm 1\n  1  a  column 6",
        "note: right\n",
        " .  .  .  .  .  . [X]\n",
        "  2  b  column 0\n",
        "[O] .  .  .  .  .  X\n",
        "a's stderr: hmm 2\n",
        "column 6: four in a row",
        "Game 2 of connect-four: b and a\n",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part} in {rest}")).1;
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn watching_shows_stderr_before_an_answer_that_was_already_waiting() {
    // `a` gives its second answer during the turn of `b`, so the referee never has to wait for it.
    let a = r#"read line; echo '{"type":"move","column":6,"id":1}'
        until [ -e asked ]; do sleep 0.01; done
        echo hmm >&2; echo '{"type":"move","column":6,"id":2}'; touch answered; cat >/dev/null"#;
    let b = r#"read line; touch asked; until [ -e answered ]; do sleep 0.01; done
        echo '{"type":"move","column":0,"id":1}'"#;
    let command = "match connect-four --opening 0 --seed 1 --only 1 --watch --move-time 60s \
                   --player 'a=sh a.sh' --player 'b=sh b.sh'";
    let scratch = Scratch::new();
    let run = scratch.write("a.sh", a).write("b.sh", b).pegboard(command).assert().success();
    assert!(stderr(&run).contains("a's stderr: hmm\n  3  a"), "{}", stderr(&run));
}

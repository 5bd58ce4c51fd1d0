//! Connect Four in every command, none of which knows of it.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

/// It always takes the first open column, so whoever moves first fills the bottom row and wins.
const FIRST_AGAINST_FIRST: &str =
    "--opening 0 --player a=builtin:first --player 'b=pegboard bot first'";

fn knockout(scratch: &Scratch, players: &[&str], flags: &str) -> Value {
    let mut run =
        scratch.pegboard(&format!("match connect-four --format knockout --seed 1 {flags}"));
    for (name, player) in ('a'..).zip(players) {
        run.args(["--player", &format!("{name}={player}")]);
    }
    json_of(&mut run)
}

#[test]
fn a_match_can_be_replayed_and_reported() {
    let scratch = Scratch::new();
    let run = format!("match connect-four --games 2 --journal j {FIRST_AGAINST_FIRST}");
    let standings = json_of(&mut scratch.pegboard(&run));
    assert_eq!(row(&standings, "a")["against"]["b"], json!({ "wins": 2, "draws": 0, "losses": 2 }));

    let board = ["OOO....", "XXX....", "OOO....", "XXX....", "OOO....", "XXXX..."];
    let ending = format!(
        "column 3: four in a row\n     {}\n     0123456\nRanks: b > a\n",
        board.join("\n     ")
    );
    scratch.pegboard("replay j --game 2").assert().success().stdout(contains(ending));
    scratch.pegboard("report j --html page.html").assert().success();
    let page = scratch.read("page.html");
    assert!(page.contains("Connect Four league"));
    assert_eq!(page.matches("<g data-from=").count(), 4 * 19);
}

#[test]
fn lookahead_beats_random_from_either_seat() {
    let players = "--player builtin:lookahead --player builtin:random";
    let standings =
        json_of(&mut pegboard(&format!("match connect-four --games 20 --seed 1 {players}")));
    assert!(row(&standings, "lookahead")["wins"].as_u64().unwrap() >= 39, "{standings}");
}

#[test]
fn check_passes_a_good_bot_and_shows_a_lost_one_a_move() {
    pegboard("check connect-four --player 'pegboard bot lookahead'").assert().success();
    let lost = pegboard("check connect-four --player 'mock-player honest'").assert();
    lost.code(1).stdout(contains(r#"{"type":"move","column":3,"id":1}"#));
}

#[test]
fn in_a_knockout_each_moves_first_once_and_an_odd_player_out_has_a_bye() {
    let scratch = Scratch::new();
    let [weak, strong] = ["builtin:first", "builtin:lookahead"];
    let standings = knockout(&scratch, &[weak, strong, weak, weak, weak], "--journal j --jobs 3");
    let table = |players: Value, ranks: Value| json!({ "players": players, "ranks": ranks });
    assert_eq!(
        standings["rounds"][0],
        json!([
            table(json!(["a", "b"]), json!([["b"], ["a"]])),
            table(json!(["c", "d"]), json!([["c", "d"]])),
            table(json!(["e"]), json!([["e"]])),
        ])
    );
    assert_eq!(standings["rounds"][1][0]["players"], json!(["b", "c"]));
    assert_eq!(standings["winners"][0], json!(["b"]));
    assert_eq!(json_of(&mut scratch.pegboard("report j --feedback pages")), standings);
    assert!(scratch.read("pages/e.txt").contains("Round 1: a bye"));
    scratch.pegboard("report j").assert().stdout(contains("Table 3: e has a bye"));
    for (game, players) in [(1, ["a", "b"]), (2, ["b", "a"]), (3, ["b", "c"]), (4, ["c", "b"])] {
        let replay = json_of(&mut scratch.pegboard(&format!("replay j --player b --game {game}")));
        assert_eq!(replay["players"], json!(players));
    }
}

#[test]
fn a_fault_disqualifies_and_the_rest_play_on() {
    let players = ["builtin:first", "mock-player gives-up", "./absent", "builtin:lookahead"];
    let standings = knockout(&Scratch::new(), &players, "--jobs 4");
    assert_eq!(standings["winners"], json!([["d"], ["a"]]));
    assert_eq!(standings["cheaters"], json!(["b", "c"]));
}

#[test]
fn nobody_wins_a_knockout_without_being_asked_to_move() {
    let scratch = Scratch::new();
    let both_broken = knockout(&scratch, &["./absent", "./absent"], "");
    assert_eq!(both_broken["cheaters"], json!(["a", "b"]));
    assert_eq!(both_broken["winners"], Value::Null);

    let broken_with_a_bye = knockout(&scratch, &["builtin:first", "builtin:first", "./absent"], "");
    assert_eq!(broken_with_a_bye["cheaters"], json!(["c"]));
    assert_eq!(broken_with_a_bye["winners"], json!([["a", "b"]]));
}

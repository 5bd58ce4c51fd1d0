//! Tsuro through `xref`, the engine and leagues.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

fn answer(input: &str) -> Vec<Value> {
    json_lines(&stdout(&xref("").write_stdin(input).assert().success()))
}

/// The rows come from an independent model of the course's rules.
#[test]
fn every_recorded_sign_up_list_holds() {
    let rows = json_lines(include_str!("../cases/tsuro.jsonl"));
    let answers = answer(&rows.iter().map(|row| row["in"].to_string()).collect::<String>());
    assert_eq!(answers.len(), 143);
    for (row, answer) in rows.iter().zip(answers) {
        assert_eq!(answer, row["out"], "{}", row["in"]);
    }
}

#[test]
fn the_answer_is_one_compact_line() {
    let run = xref("").write_stdin(r#"["a","b","c"]"#).assert();
    run.success().stdout("{\"winners\":[[\"a\"]],\"cheaters\":[\"b\",\"c\"]}\n").stderr("");
}

#[test]
fn a_bad_entry_is_named() {
    for (list, message) in [
        (
            r#"["a","b","a"]"#,
            "entry 3 of the sign-up list: player `a`: the name is also that of entry 1",
        ),
        (
            r#"["a",{"name":"b","strategy":"x/best.py"}]"#,
            "entry 2 of the sign-up list: player `b`: this game has no strategy `x/best.py`",
        ),
        (r#"["a",7]"#, "entry 2 of the sign-up list: `7` is not a player"),
        (r#"[["a","first-s"]]"#, "entry 1 of the sign-up list"),
        (r#"[{"name":7,"strategy":"first-s"}]"#, "`name`: invalid type"),
        (r#"[{"name":"a","stratgy":"second-s"}]"#, "missing field `strategy`"),
    ] {
        xref("").write_stdin(list).assert().code(2).stdout("").stderr(contains(message));
    }
}

/// The tiles that a view deals, and then where each avatar stands.
fn tiles_and_avatars(view: &Value) -> String {
    let mut tiles = Vec::new();
    for dealt in view["dealt"].as_array().unwrap() {
        tiles.push(dealt["tile"].to_string());
    }
    let mut avatars = Vec::new();
    for avatar in view["avatars"].as_array().unwrap() {
        let port = avatar["port"].as_str().unwrap();
        avatars.push(format!("({},{}){port}", avatar["x"], avatar["y"]));
    }
    format!("{}: {}", tiles.join(" "), avatars.join(" "))
}

/// White's side of the game of three `first-s` players that the course's rules give by hand.
#[test]
fn a_client_sees_the_worked_game() {
    let lines = answer(
        r#"{"type":"new-game","game":"tsuro","players":["you","first-s","first-s"]}
           {"type":"move","tile":2,"degrees":0,"x":1,"y":0,"port":"c"}
           {"type":"move","tile":9,"degrees":0} {"type":"move","tile":15,"degrees":0}
           {"type":"move","tile":19,"degrees":0}"#,
    );
    let seen: Vec<_> = lines[1..5].iter().map(tiles_and_avatars).collect();
    let trace =
        ["0 1 2: ", "9 10: (1,0)C (3,0)C (5,0)C", "15 16: (4,0)F (4,0)E", "19 20: (4,1)C (3,1)G"];
    assert_eq!(seen, trace);
    assert_eq!(lines[5], json!({ "type": "result", "outcome": "won", "ranks": [[0]] }));
}

#[test]
fn an_illegal_move_names_its_rule() {
    let start = |x, y, port| json!({ "type": "move", "tile": 8, "degrees": 0, "x": x, "y": y, "port": port });
    let turn = |tile, degrees| json!({ "type": "move", "tile": tile, "degrees": degrees });
    let moves = [
        (turn(8, 0), "needs `x`, `y` and `port`"),
        (start(5, 5, "C"), "not a border square"),
        (start(-1, 0, "C"), "not a border square"),
        (start(3, 0, "C"), "already holds a tile"),
        (start(4, 0, "C"), "next to the tile on (3,0)"),
        (start(5, 0, "A"), "faces off the board"),
        (start(5, 0, "C"), ""),
        (turn(12, 0), "not dealt to you; play 13 or 14"),
        (turn(13, 45), "use 0, 90, 180 or 270"),
        (turn(13, 0), "suicide"),
        (turn(13, 90), "tile 13 at 270 degrees is legal"),
    ];
    let request = r#"{"type":"new-game","game":"tsuro","players":["first-s","first-s","you"]}"#;
    let mut input = request.to_owned();
    for (action, _) in &moves {
        input += &action.to_string();
    }
    let lines = answer(&input);
    assert_eq!(lines.len(), 2 + moves.len());
    for ((action, rule), line) in moves.iter().zip(&lines[2..]) {
        assert!(line["message"].as_str().unwrap_or_default().contains(rule), "{action}: {line}");
    }
}

#[test]
fn a_client_may_give_up_or_abandon() {
    let request = r#"{"type":"new-game","game":"tsuro"}"#;
    let lines = answer(&format!(r#"{request} {request} {{"type":"give-up"}}"#));
    assert_eq!(lines[2], json!({ "type": "result", "outcome": "abandoned" }));
    assert_eq!(lines[5], json!({ "type": "result", "outcome": "forfeit", "fault": "gave-up" }));
}

/// Three `second-s` players finish black, white, red.
#[test]
#[cfg_attr(windows, ignore = "needs `mkfifo`")]
fn the_engine_deals_each_seat_in_turn() {
    let scratch = Scratch::new();
    let script = "mkfifo in out; pegboard engine tsuro --games 3 <in >out &
                  (tee heard <out | pegboard bot second-s) >in";
    shell(script).current_dir(scratch.dir()).assert().success();
    let mut results = json_lines(&scratch.read("heard"));
    results.retain(|line| line["type"] == "result");
    let result =
        |outcome| json!({ "type": "result", "outcome": outcome, "ranks": [[1], [0], [2]] });
    assert_eq!(results, ["lost", "won", "lost"].map(result));
}

#[test]
fn survivor_beats_second_s_and_plays_the_same_as_a_subprocess() {
    let league = "match tsuro --games 40 --seed 1 --move-time none --player b=builtin:second-s --player c=builtin:second-s";
    let standings = json_of(&mut pegboard(&format!("{league} --player a=builtin:survivor")));
    assert_eq!(
        json_of(&mut pegboard(&format!("{league} --player 'a=pegboard bot survivor' --jobs 2"))),
        standings
    );
    let survivor = row(&standings, "a");
    let wins = survivor["wins"].as_u64().unwrap();
    let draws = survivor["draws"].as_u64().unwrap();
    let losses = survivor["losses"].as_u64().unwrap();
    assert_eq!(wins + draws + losses, 40 * 3 * 2);
    assert!(wins >= 4 * losses, "{standings}");
    assert_eq!(standings["neighbours"][0]["differ"], true);
}

#[test]
fn nobody_is_ranked_without_a_game() {
    let league = "match tsuro --player builtin:second-s --player builtin:third-s --player ./absent";
    let standings = json_of(&mut pegboard(league));
    assert_eq!(standings.get("winners"), None);
    assert_eq!(standings["unranked"], json!(["second-s", "third-s"]));
    pegboard(league).assert().stdout(contains("play again without them"));
}

#[test]
fn a_league_loses_only_the_games_of_a_disqualified_player() {
    let players =
        ["a=builtin:second-s", "b=builtin:third-s", "c=builtin:second-s", "x=builtin:first-s"];
    let mut run = pegboard("match tsuro --games 40 --seed 1");
    for player in players {
        run.args(["--player", player]);
    }
    let standings = json_of(&mut run);
    assert_eq!(standings["disqualified"], json!([{ "name": "x", "fault": "illegal" }]));
    // Player x sits out one deal in four, and only those deals count.
    assert_eq!(row(&standings, "a")["games"], 30);
    assert_eq!(standings["complete"], true);
}

//! `--game-time`: a clock for the whole game.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::schema::validator;
use crate::setup::*;

/// Plays one game of Mastermind, and returns the lines that the bot read and its row.
fn play(bot: &str, flags: &str) -> (Vec<Value>, Value) {
    let scratch = Scratch::new();
    let run = format!("match mastermind --secret 2345 {flags} --player 'a=mock-player {bot}'");
    let standings = json_of(scratch.pegboard(&run).env("BOT_HEARD", scratch.path("heard")));
    (json_lines(&scratch.read("heard")), row(&standings, "a").clone())
}

fn times_left(heard: &[Value]) -> Vec<u64> {
    let questions = heard.iter().filter(|line| line.get("id").is_some());
    questions.map(|line| line["time_left_ms"].as_u64().unwrap()).collect()
}

#[test]
fn every_question_tells_the_time_that_is_left() {
    let (heard, _) = play("needs-a-retry", "--game-time 1h+10m --retries 1 --max-guesses 3");
    assert_eq!(
        heard[0]["limits"],
        json!({ "game_ms": 3_600_000, "increment_ms": 600_000, "retries": 1 })
    );
    let minutes = times_left(&heard).into_iter().map(|ms| ms.div_ceil(60_000));
    // An error adds nothing.
    assert_eq!(Vec::from_iter(minutes), [60, 60, 70, 70, 80, 80]);
    assert!(heard.iter().all(validator("to-player")));

    let (heard, _) = play("honest", "--game-time 2s --move-time 500ms");
    assert_eq!(heard[0]["limits"]["move_ms"], 500);
    let (heard, _) = play("honest", "");
    assert_eq!(
        (&heard[0]["limits"], heard[0].get("time_left_ms")),
        (&json!({ "move_ms": 1000, "retries": 0 }), None)
    );
}

/// The first move is within the time to start.
#[test]
fn no_move_is_too_short_to_be_charged() {
    // On a busy machine, a part of a nap may pass for a wait.
    for bot in ["thinks 1", "naps 5"] {
        let (heard, _) = play(bot, "--game-time 1m --max-guesses 100");
        let spent = 60_000 - times_left(&heard)[99];
        assert!(spent >= 98, "{bot}: {spent}");
        assert_eq!(
            play(bot, "--game-time 30ms --max-guesses 100").1["faults"],
            json!({ "timeout": 1 })
        );
    }
}

#[test]
fn running_out_is_a_timeout_that_says_so() {
    let run = "match mastermind --secret 2345 --game-time 150ms --player 'mock-player thinks 60'";
    pegboard(run)
        .assert()
        .success()
        .stdout(contains("its time for the game ran out"))
        .stdout(contains("`time_left_ms`"));
    let unflushed = "match mastermind --games 1 --game-time 200ms --start-time 200ms --player 'mock-player never-flushes'";
    pegboard(unflushed).assert().success().stdout(contains("flush"));
    for time in ["0s", "60", "1s+", "+1s", "1s+2", "1s+1s+1s"] {
        pegboard(&format!("{run} --game-time={time}").replace("--game-time 150ms", ""))
            .assert()
            .code(2)
            .stderr(contains("60s+500ms"));
    }
}

#[test]
fn a_player_may_have_times_of_its_own() {
    let scratch = Scratch::new();
    let player = |name: &str, clock: &str| {
        format!(
            "[[player]]\nname = '{name}'\ncommand = 'mock-player listens random {name}'\n{clock}\n"
        )
    };
    let players = [
        player("usual", ""),
        player("quick", "move-time = '300ms'"),
        player("budgets", "game-time = '9s+1s'"),
    ];
    let file = format!("game = 'mastermind'\ngames = 1\n{}", players.concat());
    let limits = |flags: &str| {
        scratch.pegboard(&format!("tournament t.toml {flags}")).assert().success();
        ["usual", "quick", "budgets"].map(|name| {
            let limits = &json_lines(&scratch.read(name))[0]["limits"];
            scratch.write(name, "");
            ["move_ms", "game_ms"].map(|key| limits[key].as_u64().unwrap_or(0))
        })
    };
    scratch.write("t.toml", &file);
    assert_eq!(limits(""), [[1000, 0], [300, 0], [0, 9000]]);
    assert_eq!(limits("--move-time 2s"), [[2000, 0], [300, 0], [2000, 9000]]);
    scratch.write("t.toml", file.clone() + "[defaults]\nmove-time = '400ms'");
    assert_eq!(limits(""), [[400, 0], [300, 0], [400, 9000]]);
    assert_eq!(limits("--move-time 2s"), [[2000, 0], [300, 0], [2000, 9000]]);
    scratch.write("t.toml", &file);
    assert_eq!(limits("--game-time 5s --journal j"), [[0, 5000], [300, 5000], [0, 9000]]);

    let rerun = || scratch.pegboard("tournament t.toml --game-time 5s --journal j").assert();
    rerun().success();
    scratch.write("t.toml", file.replace("300ms", "none"));
    rerun().code(2).stderr(contains("--redo quick,"));
    scratch.write("t.toml", file.replace("9s+1s", "9"));
    rerun().code(2).stderr(contains("t.toml line 14: `game-time` has a wrong value"));
}

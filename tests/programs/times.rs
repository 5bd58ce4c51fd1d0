//! The times of moves: where they are kept and shown, and where they are not.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

const RUN: &str = "match mastermind --secret 2222 --max-guesses 3 --seed 1 --journal j";

fn moves(scratch: &Scratch) -> Value {
    json_lines(&scratch.read("j"))[1]["moves"].clone()
}

#[test]
fn a_slow_move_keeps_its_time_and_a_built_in_one_has_none() {
    let scratch = Scratch::new();
    let players = "--player 'mock-player thinks 40' --player builtin:first-consistent";
    scratch.pegboard(&format!("{RUN} --move-time 10s {players}")).assert().success();
    let moves = moves(&scratch);
    // The bot has run for 40 ms, of which the kernel's count may lack the last tick.
    assert!(moves[0]["start_ms"].as_u64().unwrap() >= 25, "{moves}");
    assert!(moves[1]["ms"].as_u64().unwrap() >= 25, "{moves}");
    assert_eq!(
        json_lines(&scratch.read("j"))[2]["moves"][0],
        json!({ "seat": 0, "played": "1111" })
    );
}

#[test]
fn times_are_shown_to_people_and_left_out_of_json() {
    let scratch = Scratch::new();
    scratch.pegboard(&format!("{RUN} --player 'a=mock-player honest'")).assert().success();
    let mut lines = json_lines(&scratch.read("j"));
    lines[1]["moves"] = json!([
        { "seat": 0, "played": "1111", "start_ms": 340 },
        { "seat": 0, "played": "1111" },
        { "seat": 0, "played": "1111", "ms": 75 },
    ]);
    scratch.write("j", format!("{}\n{}\n", lines[0], lines[1]));

    let replay = stdout(&scratch.pegboard("replay j").assert().success());
    let moves = "white  (340 ms with its start)\n  2  1111  0 black, 0 white\n  3  1111  0 black, 0 white  (75 ms)\n";
    assert!(replay.contains(moves), "{replay}");
    scratch.pegboard("report j --csv c --html h --feedback f").assert().success();
    assert!(scratch.read("c").ends_with(",37.5,75,340\n"), "{}", scratch.read("c"));
    for page in ["h", "f/a.txt"] {
        assert!(
            scratch
                .read(page)
                .contains("Time: 37.5 ms a move, and 75 ms at most; up to 340 ms to start")
        );
    }
    assert!(scratch.read("h").contains(">75 ms<"));
    for command in ["replay j --json", "report j --json"] {
        scratch.pegboard(command).assert().success().stdout(contains("ms\"").not());
    }
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "macOS does not tell")]
fn a_timeout_says_whether_the_bot_ran_or_slept() {
    let clock = "--move-time 200ms --start-time 100ms";
    for (bot, most, least) in [("spins", "ran_ms", "slept_ms"), ("hangs", "slept_ms", "ran_ms")] {
        let scratch = Scratch::new();
        let player = mock_player(bot);
        let run = scratch.pegboard(&format!("{RUN} {clock} {player}")).assert();
        run.success().stdout(contains("time:   it ran for"));
        let time = &moves(&scratch)[0]["ejected"]["time"];
        assert!(time[most].as_u64() > time[least].as_u64() && time["waited_ms"].is_u64(), "{time}");
        scratch.pegboard("replay j --json").assert().success().stdout(contains("_ms").not());
        let check = scratch.pegboard(&format!("check mastermind --json {clock} {player}")).assert();
        check.code(1).stdout(contains("_ms").not());
    }
}

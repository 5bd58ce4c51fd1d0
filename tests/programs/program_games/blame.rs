//! Who is to blame when a game goes wrong.

use serde_json::json;

use super::*;

const ONE: &str = r#""step":1"#;
const JUNK: &str = r#""step":"one""#;

#[test]
fn junk_that_crashes_the_program_is_an_illegal_move_and_the_game_goes_on() {
    let Some(scratch) = with_quirky_game() else { return };
    let players = [sender("good", &[ONE]), sender("junk", &[ONE, JUNK])].join(" ");
    let league = format!("match {} --games 1 --json {players}", quirky("trusts unlisted"));
    let run = scratch.pegboard(&league).assert().success();
    assert_eq!(row(&json_lines(&stdout(&run))[0], "junk")["faults"], json!({ "illegal": 2 }));
    assert_tells(&stderr(&run), &["crashed or hung on 2 moves", "TypeError", r#"{"step":"one"}"#]);

    // With a retry, a new process must be brought to the same position.
    let run = scratch.pegboard(&format!("{league} --retries 1 --journal j")).assert().success();
    assert_eq!(row(&json_lines(&stdout(&run))[0], "junk")["faults"], json!({}));
    assert_tells(&stderr(&run), &["crashed or hung on 4 moves"]);
    assert!(!scratch.read("j").contains("TypeError"), "a program's stderr may hold secrets");
    let replay = json_of(&mut scratch.pegboard("replay j"));
    assert_eq!(
        (replay["moves"].as_array().unwrap().len(), &replay["scores"]),
        (8, &json!([0, 0.5]))
    );
}

#[test]
fn however_junk_brings_the_program_down_only_its_sender_is_blamed() {
    let Some(scratch) = with_quirky_game() else { return };
    let players = [sender("good", &[ONE]), sender("junk", &[JUNK])].join(" ");
    let league = |quirk| {
        format!("match {} --games 1 --json {players}", quirky(&format!("{quirk} unlisted")))
    };
    for quirk in ["stutters", "babbles", "quits"] {
        let standings =
            json_lines(&stdout(&scratch.pegboard(&league(quirk)).assert().success())).remove(0);
        assert_eq!(row(&standings, "junk")["faults"], json!({ "illegal": 2 }), "{quirk}");
        assert_eq!(row(&standings, "good")["faults"], json!({}), "{quirk}");
    }
    // The program took this junk for a move, and the next player must not pay for that.
    let told = stderr(&scratch.pegboard(&league("dies-late")).assert().code(2));
    assert_tells(&told, &["no player is to blame", r#"{"step":"one"}"#]);
}

#[test]
#[cfg_attr(windows, ignore = "its command line is too long")]
fn a_program_is_never_sent_what_it_could_not_read_or_pass_on() {
    let Some(scratch) = with_quirky_game() else { return };
    let long = format!(r#""step":"{}""#, "x".repeat(66_000));
    let deep = format!(r#""step":{}{}"#, "[".repeat(40), "]".repeat(40));
    let marker = r#""$serde_json::private::RawValue":1"#;
    let moves =
        [&long, &deep, r#""step":1e999"#, r#""step":"\ud800""#, r#""\ud800":1"#, marker, ONE];
    let players = [sender("good", &[ONE]), sender("odd", &moves)].join(" ");
    let game = quirky("trusts unlisted");
    let mut run =
        scratch.pegboard(&format!("match {game} --games 1 --retries 6 --journal j {players}"));
    let standings = json_of(run.env("HEARD", "heard"));
    assert_eq!(row(&standings, "odd")["faults"], json!({}));
    let heard = json_lines(&scratch.read("heard"));
    assert!(
        heard.iter().all(|line| line["type"] != "move" || line["move"] == json!({ "step": 1 }))
    );
    scratch.pegboard("replay j").assert().success();
}

#[test]
fn any_other_failure_blames_nobody_and_the_run_resumes() {
    let Some(scratch) = with_quirky_game() else { return };
    let league = format!("match {} --games 9 --seed 1 {BUILT_INS}", quirky("breaks-later"));
    let run = scratch.pegboard(&format!("{league} --journal j")).assert().code(2);
    let words = ["no player is to blame", r#"asked:  {"type":"start""#, "status 1", "out of luck"];
    assert_tells(&stderr(&run), &words);
    assert_eq!(scratch.read("j").lines().count(), 1 + 4);
    assert!(!scratch.read("j").contains("ejected"));

    scratch.write("mended", "");
    let resumed = scratch.pegboard(&format!("{league} --journal j")).assert().success();
    scratch.pegboard(&league).assert().success().stdout(stdout(&resumed));

    scratch.write("game.py", scratch.read("game.py") + "# other rules\n");
    let refused = scratch.pegboard(&format!("{league} --journal j")).assert().code(2);
    assert_tells(&stderr(&refused), &["another version of the game's program"]);
}

#[test]
fn a_fault_ends_the_game_unless_the_program_ejects() {
    let Some(scratch) = with_quirky_game() else { return };
    let players =
        format!("--player a=builtin:first {} --player c=builtin:first", sender("b", &[JUNK]));
    for (ejects, ranks, last_text) in
        [(false, json!([[0, 2]]), "forfeits: illegal"), (true, json!([[2], [0]]), "steps 1")]
    {
        let flags = format!("--format knockout --journal {ejects} {players}");
        let mut run = scratch.pegboard(&format!("match {} {flags}", quirky("none")));
        run.env("GAME", json!({ "ejects": ejects }).to_string()).assert().success();
        let replay = json_of(&mut scratch.pegboard(&format!("replay {ejects}")));
        assert_eq!(replay["outcome"]["ranked"], ranks);
        assert_eq!(replay["moves"].as_array().unwrap().last().unwrap()["text"], last_text);
    }
}

#[test]
fn a_stalled_game_is_a_tie_with_a_warning() {
    let Some(scratch) = with_quirky_game() else { return };
    let players = "--player builtin:first ".repeat(3);
    let game = quirky("never-ends");
    let run =
        scratch.pegboard(&format!("match {game} --format knockout --journal j {players}")).assert();
    assert_tells(&stderr(&run.success()), &["1 game passed 100000 moves"]);
    let game = &json_lines(&scratch.read("j"))[1];
    assert_eq!(game["outcome"], json!({ "ranked": [[0, 1, 2]] }));
    assert_eq!(game["moves"].as_array().unwrap().len(), 100_000);
}

/// Each waits 10 seconds, so they run side by side.
#[test]
fn silence_is_the_movers_fault_only_after_junk() {
    let Some(scratch) = with_quirky_game() else { return };
    let players = [sender("junk", &[JUNK]), sender("a", &[ONE]), sender("b", &[ONE])].join(" ");
    let play = |quirk| {
        let game = quirky(quirk);
        scratch.pegboard(&format!("match {game} --format knockout {players}")).assert()
    };
    std::thread::scope(|scope| {
        let unflushed = scope.spawn(|| play("never-flushes"));
        let hung = play("hangs unlisted").success();
        assert_tells(&stdout(&hung), &["Disqualified: junk (illegal)"]);
        assert_tells(&stderr(&hung), &["crashed or hung on 1 move"]);
        let told = stderr(&unflushed.join().unwrap().code(2));
        assert_tells(&told, &["describe", "no answer came within 10s", "flush=True"]);
    });
}

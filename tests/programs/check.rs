//! `pegboard check`

use serde_json::Value;

use crate::setup::*;

/// The bot must fail at this step first, and be told these words.
fn assert_caught(player: &str, step: &str, words: &str) {
    let mut run = pegboard("check mastermind --move-time 500ms --start-time 2s --json --player");
    let run = run.arg(player).env("PYTHONUNBUFFERED", "1").assert().code(1);
    let found: Value = serde_json::from_str(&stdout(&run)).unwrap();
    let steps = found["steps"].as_array().unwrap();
    let failed = steps.iter().find(|step| step["status"] == "failed").unwrap();
    assert_eq!(found["passed"], false, "{player}: {failed}");
    assert_eq!(failed["step"], step, "{player}: {failed}");
    assert!(failed.to_string().contains(words), "{player}: {failed}");
}

#[test]
fn each_slip_fails_its_own_step_with_the_fix() {
    assert_caught("./absent", "starts", "Check the spelling");
    for (bot, step, words) in [
        ("crashes", "keeps-running", "out of cheese"),
        ("crashes-later", "keeps-running", BAD_POINTER),
        ("sends-number", "follows-protocol", "a string in double quotes"),
        ("guesses-badly", "moves-legally", "use only 123456"),
        ("prints-debug", "keeps-stdout-clean", "stderr"),
        ("answers-every-line", "answers-only-ids", "if and only if"),
        ("trips-on-unknown-lines", "ignores-unknown-types", "Skip a line"),
        ("never-exits", "exits", "still running"),
        ("crashes-between-games", "forgets-each-game", "stale state"),
    ] {
        assert_caught(&format!("mock-player {bot}"), step, words);
    }
}

#[test]
fn the_usual_slips_of_python_bots_are_caught() {
    if has("python3") {
        assert_caught("python3 tests/bots/forgets-to-flush.py", "answers-in-time", "flush=True");
        assert_caught("python3 tests/bots/remembers.py", "forgets-each-game", "IndexError");
        assert_caught(
            "python3 tests/bots/remembers.py refills",
            "forgets-each-game",
            "moved otherwise",
        );
    }
}

#[test]
fn good_bots_pass_every_step() {
    for (game, player) in [
        ("mastermind", "mock-player honest"),
        ("mastermind", "mock-player plays-one-game"),
        ("wordle --hard", "builtin:random-consistent"),
        ("tsuro", "pegboard bot third-s"),
        ("scrabble", "pegboard bot play-initial-word"),
    ] {
        let run = pegboard(&format!("check {game} --move-time 30s --player '{player}'"))
            .assert()
            .success();
        assert_eq!(stdout(&run).matches("passed").count(), 10, "{}", stdout(&run));
    }
}

#[test]
fn a_bot_that_never_moves_passes_nothing_but_its_start() {
    let run = pegboard("check mastermind --player 'mock-player crashes'").assert().code(1);
    assert_eq!(stdout(&run).matches("passed").count(), 1, "{}", stdout(&run));
}

#[test]
fn a_tournament_file_gives_the_rules_and_the_build_but_needs_no_class() {
    let scratch = Scratch::new();
    let file = "game = 'mastermind'\npegs = 3\nroster = 'absent.csv'\nsubmissions = 'absent'\n\
                [[player]]\ndir = 'absent'\ncommand = 'x'\n\
                [[language]]\nfile = 'bot.src'\nbuild = 'mock-player copies bot.src bot'\n\
                command = 'mock-player runs bot'";
    scratch.write("course/t.toml", file).write("my bot/bot.src", "mock-player honest 111");
    scratch.write("empty/.keep", "");
    let check =
        |player: &str| scratch.pegboard("check course/t.toml --player").arg(player).assert();
    check("my bot").success();
    assert!(
        stdout(&check("mock-player honest 1111").code(1)).contains("FAILED   makes legal moves")
    );
    assert!(stdout(&check("empty").code(1)).contains("its folder is empty"));
}

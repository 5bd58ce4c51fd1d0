//! The starter players in `examples/players`.

use serde_json::json;

use crate::setup::*;

const PEG_GAMES: [&str; 3] =
    ["mastermind", "bulls-and-cows", "mastermind --alphabet RGbY --pegs 3"];

/// Each starter guesses the first code that fits, so it must tie with the built-in strategy.
fn assert_plays(command: &str, games: &[&str]) {
    for rules in games {
        let mut run = pegboard(&format!(
            "match {rules} --seed 1 --move-time 30s --player a=builtin:first-consistent"
        ));
        if !rules.contains("--secret") {
            run.args(["--games", "10"]);
        }
        let standings = json_of(run.args(["--player", &format!("b={command}")]));
        assert_eq!(standings["winners"], json!([["a", "b"]]), "{rules}: {standings}");
        assert_eq!(row(&standings, "b")["faults"], json!({}));
        assert_ne!(row(&standings, "b")["solved"], 0);
    }
}

#[test]
fn python() {
    if has("python3") {
        let word_games = ["jotto", "wordle", "wordle --hard", "jotto --secret cakes"];
        assert_plays("python3 examples/players/bot.py", &[&PEG_GAMES[..], &word_games].concat());
    }
}

#[test]
fn javascript() {
    if has("node") {
        assert_plays("node examples/players/bot.mjs", &PEG_GAMES);
    }
}

#[test]
fn java() {
    if has("javac") {
        assert_plays("java examples/players/Bot.java", &PEG_GAMES);
    }
}

#[test]
fn c() {
    if has("cc") {
        let scratch = Scratch::new();
        let program = format!("'{}'", scratch.path("bot").display());
        shell(&format!("cc -Wall -Wextra -Werror -o {program} examples/players/bot.c"))
            .assert()
            .success();
        assert_plays(&program, &PEG_GAMES);
    }
}

#[test]
fn posix_shell() {
    if has("awk") {
        assert_plays("sh examples/players/bot.sh", &PEG_GAMES);
    }
}

#[test]
fn python_plays_tsuro() {
    if has("python3") {
        let player = "--player 'python3 examples/players/tsuro.py' --move-time 30s";
        let others = "--player builtin:second-s --player builtin:third-s";
        let standings = json_of(&mut pegboard(&format!("match tsuro --games 5 {player} {others}")));
        let row = row(&standings, "tsuro.py");
        assert_eq!(row["games"], 15);
        assert_eq!(row["faults"], json!({}));
    }
}

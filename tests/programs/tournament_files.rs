//! How the flags of `pegboard tournament` and the keys of its file go together.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

fn with_file(game: &str, lines: &str) -> Scratch {
    let scratch = Scratch::new();
    let start = format!("game = '{game}'\ngames = 1\nplayer = ['builtin:random']");
    scratch.write("t.toml", format!("{start}\n{lines}"));
    scratch
}

/// The rules as the journal's header has them.
fn rules_played(game: &str, lines: &str, flags: &str) -> Value {
    let scratch = with_file(game, lines);
    scratch.pegboard(&format!("tournament t.toml --journal j {flags}")).assert().success();
    json_lines(&scratch.read("j")).remove(0)["rules"].clone()
}

#[test]
fn a_wrong_flag_is_not_blamed_on_a_line_of_the_file() {
    for (lines, flags, cause) in [
        ("max-guesses = 8", "--max-guesses 5000", "`max_guesses` is 5000"),
        ("[rules]\nalphabet = 'RGB'", "--alphabet RR", "holds R twice"),
        ("[rules]\nrepeats = false", "--pegs 7", "6 symbols cannot fill 7 pegs"),
        ("format = 'knockout'\nseed = 1", "--shard 1/2", "cannot be shared out"),
    ] {
        let scratch = with_file("mastermind", lines);
        let run = scratch.pegboard(&format!("tournament t.toml {flags}")).assert();
        run.code(2).stderr(contains(cause).and(contains("t.toml line").not()));
    }
}

#[test]
fn a_wrong_line_is_blamed_whatever_other_flags_are_given() {
    for (lines, cause) in [
        ("[rules]\npegs = 13", "t.toml line 5: `pegs` is 13"),
        ("pegs = 7\nno-repeats = true", "t.toml line 4: 6 symbols cannot fill 7 pegs"),
        ("colors = 3\nalphabet = 'RGB'", "t.toml line 4: give only one of"),
        ("pegs = 'four'", "t.toml line 4: `pegs` is `four`"),
        ("pegs = 3\n[rules]\npegs = 3", "t.toml line 6: `pegs` is also set at t.toml line 4"),
    ] {
        let scratch = with_file("mastermind", lines);
        let run = scratch.pegboard("tournament t.toml --max-guesses 5").assert();
        run.code(2).stderr(contains(cause));
    }
}

#[test]
fn a_flag_overrides_the_file_in_whichever_way_each_says_it() {
    for (lines, flags, key, expected) in [
        ("colors = 6", "--alphabet RGBY", "alphabet", json!("RGBY")),
        ("[rules]\ncolours = 6", "--colors 3", "alphabet", json!("123")),
        ("alphabet = 'RGBY'", "--colours 5", "alphabet", json!("12345")),
        ("no-repeats = true", "--repeats", "repeats", json!(true)),
        ("[rules]\nrepeats = true", "--no-repeats", "repeats", json!(false)),
        ("[rules]\npegs = 13", "--pegs 3", "pegs", json!(3)),
    ] {
        assert_eq!(rules_played("mastermind", lines, flags)[key], expected, "{lines} {flags}");
    }
    assert_eq!(rules_played("wordle", "hard = true", "--no-hard")["hard"], false);
}

#[test]
fn a_switch_means_what_it_says_wherever_it_stands() {
    for (game, lines, repeats) in [
        ("mastermind", "repeats = false", false),
        ("mastermind", "no-repeats = true", false),
        ("mastermind", "[rules]\nrepeats = false", false),
        ("mastermind", "hard = false", true),
        ("bulls-and-cows", "repeats = true", true),
        ("bulls-and-cows", "no-repeats = false", true),
    ] {
        assert_eq!(rules_played(game, lines, "")["repeats"], repeats, "{game}: {lines}");
    }
}

/// An array of tables is a wrong value for every key, so a key that is known says just that.
#[test]
fn every_flag_of_a_match_is_a_key_of_the_file() {
    let help = stdout(&pegboard("match --help").assert().success());
    let flags = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
    let mut tried = 0;
    for flag in flags.filter(|&flag| flag != "player" && flag != "baseline") {
        let scratch = Scratch::new();
        scratch.write("t.toml", format!("game = 'mastermind'\n{flag} = [{{}}]"));
        let run = scratch.pegboard("tournament t.toml").assert();
        run.code(2).stderr(contains(format!("t.toml line 2: `{flag}` must be")));
        tried += 1;
    }
    assert!(tried > 30, "{help}");
}

#[test]
fn all_mistakes_are_listed_at_once() {
    let lines = "jobs = 0\nroster = 'r.csv'\nsandbx = true\n[rules]\npegs = 13\n\
                 [[baseline]]\nname = 'random'\ncommand = 'x'\ndir = 'nowhere'\nnetwork = 1";
    let scratch = with_file("mastermind", lines);
    scratch.write("r.csv", "name,command\n,x\nb,'x");
    let errors = stderr(&scratch.pegboard("tournament t.toml").assert().code(2));
    let places =
        errors.lines().map(|line| line.trim_start_matches("error: ").split(':').next().unwrap());
    assert_eq!(
        Vec::from_iter(places).join(", ").replace("t.toml line ", ""),
        "4, r.csv line 2, r.csv line 3, 6, 12, 13, 9, 8",
        "{errors}"
    );
}

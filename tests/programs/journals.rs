//! Journals: resuming, late submissions, shards, `report` and `replay`.

use std::fs;
use std::process::Stdio;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

const SMALL: &str = "match mastermind --games 5 --player a=builtin:first-consistent";

const TSURO_PLAYERS: &str = "--player 'a=pegboard bot second-s' --player builtin:third-s \
    --player builtin:first-s --player builtin:second-s --player builtin:second-s \
    --player builtin:third-s --player ./absent";

/// Like the next two tournaments, it has players at fault.
fn guessing_league() -> String {
    let good = "--player 'pegboard bot random' --player builtin:random-consistent";
    let bad = mock_player("crashes-later") + &mock_player("gives-up");
    format!("match mastermind --games 400 {good} {bad} --seed 3 --move-time none")
}

fn table_league() -> String {
    format!("match tsuro --games 14 {TSURO_PLAYERS} --seed 3 --move-time none")
}

fn knockout() -> String {
    let format = "--format knockout --variant league";
    format!("match tsuro {format} {TSURO_PLAYERS} --seed 3 --move-time none")
}

/// The JSON that a successful command prints, as text.
fn printed(command: &mut assert_cmd::Command) -> String {
    stdout(&command.arg("--json").assert().success())
}

#[test]
fn jobs_reports_and_shards_print_the_bytes_of_one_run() {
    for tournament in [guessing_league(), table_league(), knockout()] {
        let scratch = Scratch::new();
        let expected = printed(&mut pegboard(&tournament));
        assert_eq!(
            printed(&mut scratch.pegboard(&format!("{tournament} --jobs 4 --journal j"))),
            expected
        );
        assert_eq!(printed(&mut scratch.pegboard("report j")), expected);
        if !tournament.contains("knockout") {
            for shard in 1..=3 {
                let arguments = format!("{tournament} --shard {shard}/3 --journal {shard}");
                printed(&mut scratch.pegboard(&arguments));
            }
            assert_eq!(printed(&mut scratch.pegboard("report 3 1 2 1")), expected);
        }
    }
}

#[test]
fn fifty_kills_change_nothing() {
    let scratch = Scratch::new();
    let tournament = guessing_league();
    let expected = printed(&mut scratch.pegboard(&format!("{tournament} --journal whole")));
    let size = |name| fs::metadata(scratch.path(name)).map_or(0, |file| file.len());
    let again = format!("{tournament} --jobs 2 --journal j");
    for kill in 0..50 {
        let mut run = command(PEGBOARD, &again);
        let mut run = run
            .current_dir(scratch.dir())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until("the journal has grown", || size("j") >= size("whole") * kill / 60);
        // A pause of up to 9 ms, different each time, varies the moment of the kill.
        std::thread::sleep(std::time::Duration::from_micros(kill * 7919 % 9000));
        run.kill().unwrap();
        run.wait().unwrap();
    }
    assert_eq!(printed(&mut scratch.pegboard(&again)), expected);
}

#[test]
fn a_journal_cut_at_any_byte_resumes() {
    for tournament in [format!("{SMALL} --seed 3"), knockout()] {
        let scratch = Scratch::new();
        let again = format!("{tournament} --journal j");
        let expected = printed(&mut scratch.pegboard(&again));
        let whole = scratch.read("j");
        let eighths = (0..whole.len()).step_by(whole.len() / 8);
        for length in eighths.chain([5, whole.len() - 1]) {
            scratch.write("j", &whole[..length]);
            assert_eq!(printed(&mut scratch.pegboard(&again)), expected, "cut at {length}");
            assert_eq!(without_times(&scratch.read("j")), without_times(&whole), "cut at {length}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs `ulimit`")]
fn a_full_disk_is_a_clear_error_and_the_run_resumes_with_its_random_seed() {
    let scratch = Scratch::new();
    let run = "match mastermind --player builtin:random --journal j";
    let full = shell(&format!("ulimit -f 8; pegboard {run}")).current_dir(scratch.dir()).assert();
    full.code(2).stdout(contains("Incomplete")).stderr(contains("the journal j cannot be written"));
    let seed = json_lines(&scratch.read("j"))[0]["seed"].as_str().unwrap().to_owned();
    let unbroken =
        printed(&mut pegboard(&format!("match mastermind --player builtin:random --seed {seed}")));
    assert_eq!(printed(&mut scratch.pegboard(run)), unbroken);
}

fn games_in(journal: &str) -> usize {
    json_lines(journal).iter().filter(|line| line["type"] == "game").count()
}

#[test]
fn a_late_or_corrected_bot_plays_only_its_own_games() {
    let scratch = Scratch::new();
    let base = format!("{SMALL} --seed 3");
    let run = |flags: &str| scratch.pegboard(&format!("{base} --journal j {flags}"));
    printed(&mut run(""));
    let with_broken_bot = json_of(&mut run("--player 'b=mock-player exits-at-once 1'"));
    assert_eq!(with_broken_bot["cheaters"], json!(["b"]));
    assert_eq!(games_in(&scratch.read("j")), 8);

    let mended = "--player b=builtin:random-consistent";
    run(mended).assert().code(2).stderr(contains("--redo b,"));
    let expected = printed(&mut pegboard(&format!("{base} {mended}")));
    assert_eq!(printed(&mut run(&format!("{mended} --redo b"))), expected);
    assert_eq!(games_in(&scratch.read("j")), 13);
    assert_eq!(printed(&mut run(mended)), expected);
    assert_eq!(games_in(&scratch.read("j")), 13);
    scratch.pegboard("report j --json").assert().stdout(expected).stderr("");
    assert_eq!(
        json_of(&mut scratch.pegboard("replay j --player b"))["outcome"].get("unsolved"),
        None
    );
    run("--redo c").assert().code(2).stderr(contains("not a player"));
}

#[test]
fn a_redo_leaves_no_stale_game_unnoticed() {
    let scratch = Scratch::new();
    let players =
        ["a", "b", "c", "d", "e"].map(|name| format!(" --player {name}=builtin:second-s")).concat();
    let knockout = format!("match tsuro --format knockout --seed 1 --journal k {players}");
    let before = json_of(&mut scratch.pegboard(&format!("{knockout} --player f=./absent")));
    let after =
        json_of(&mut scratch.pegboard(&format!("{knockout} --player f=builtin:survivor --redo f")));
    assert_ne!(before["rounds"][1][0]["players"], after["rounds"][1][0]["players"]);
    assert_eq!(
        json_of(&mut scratch.pegboard("replay k --game 2"))["players"],
        after["rounds"][1][0]["players"]
    );

    for flags in ["1/2 --journal 1", "2/2 --journal 2", "1/2 --journal 1 --redo a"] {
        printed(&mut scratch.pegboard(&format!("{SMALL} --seed 3 --shard {flags}")));
    }
    scratch
        .pegboard("report 1 2")
        .assert()
        .success()
        .stderr(contains("`a` was redone in only some"));
}

#[test]
fn a_league_that_an_edit_has_left_with_fewer_players_is_refused() {
    let scratch = Scratch::new();
    let players = "--player a=builtin:random --player b=builtin:random --player c=builtin:random";
    for games in [2, 4] {
        printed(
            &mut scratch
                .pegboard(&format!("match connect-four {players} --games {games} --journal j")),
        );
    }
    let two = r#"[{"name":"a","builtin":"random"},{"name":"b","builtin":"random"}]"#;
    let amendment = format!(r#"{{"type":"amendment","entrants":{two},"redo":["c"]}}"#);
    scratch.write("j", scratch.read("j") + &amendment + "\n");
    scratch.pegboard("report j").assert().code(2).stderr(contains("a player has left"));
}

#[test]
fn what_cannot_be_resumed_is_refused_and_left_as_it_was() {
    let scratch = Scratch::new();
    printed(&mut scratch.pegboard(&format!("{SMALL} --seed 3 --journal j")));
    let whole = scratch.read("j");
    let changed = |from, to| whole.replacen(from, to, 1);
    for (content, flags, cause) in [
        (whole.clone(), "--seed 4", "the seed setting is 3 in the first and 4 in the second"),
        (whole.clone(), "--pegs 5", "the pegs setting is 4 in the first and 5"),
        (whole.clone() + "{\"type\":\"ga", "--retries 1", "the retries setting"),
        (changed("\"version\":1", "\"version\":2"), "", "use a newer pegboard"),
        (changed("\"deal\":1,", "\"deal\":1"), "", "damaged at line 3"),
        (changed("\"game\":2,", "\"game\":9,"), "", "line 3: its game is not in the schedule"),
        (changed("{\"solved\":", "{\"solved\":1"), "", "line 2: its outcome does not fit"),
        (changed("\"players\":[\"a\"]", "\"players\":[\"z\"]"), "", "`z` is not an entrant"),
        (changed("\"pegs\":4", "\"pegs\":44"), "", "its seed or a setting has changed"),
        (changed("\"pegs\":4", "\"pegs\":true"), "", "damaged header"),
        (whole.replace('\n', "\r"), "", "damaged header"),
        (whole.repeat(2), "", "second header at line 7"),
        ("my notes".to_owned(), "", "is not a journal"),
    ] {
        scratch.write("j", &content);
        scratch
            .pegboard(&format!("{SMALL} --journal j {flags}"))
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(cause));
        assert_eq!(scratch.read("j"), content);
    }
}

#[test]
fn a_second_run_on_the_same_file_is_refused() {
    let scratch = Scratch::new();
    let arguments = format!(
        "match mastermind --move-time none --journal '{}' {}",
        scratch.path("j").display(),
        mock_player("hangs")
    );
    let mut first = command(PEGBOARD, &arguments).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the header is written", || scratch.read("j").ends_with('\n'));
    let second = pegboard(&arguments).assert();
    first.kill().unwrap();
    first.wait().unwrap();
    second.code(2).stderr(contains("another run is using"));
}

#[test]
fn a_report_names_gaps_and_refuses_strangers() {
    let scratch = Scratch::new();
    for (journal, flags) in
        [("1", "--seed 3 --shard 1/3"), ("3", "--seed 3 --shard 3/3"), ("x", "--seed 4")]
    {
        printed(&mut scratch.pegboard(&format!("{SMALL} {flags} --journal {journal}")));
    }
    let standings = json_of(&mut scratch.pegboard("report 1 3"));
    assert_eq!(standings["complete"], false);
    assert_eq!(standings["missing"], json!([{ "deals": [2, 3], "players": ["a"] }]));
    scratch.pegboard("report 1 3").assert().stdout(contains("Missing: deals 2 to 3, for a"));
    scratch.pegboard("report 1 x").assert().code(2).stderr(contains("not of one tournament"));
    pegboard(&format!("{SMALL} --shard 1/3")).assert().code(2).stderr(contains("needs a seed"));
}

#[test]
fn a_replay_shows_refusals_and_notes_and_notices_a_forged_move() {
    let scratch = Scratch::new();
    let answers = r#"{"type":"guess","code":"13","id":1}
        {"type":"guess","code":"1122","id":1,"note":"\u001b[2Jwhy not"}
        {"type":"guess","code":"1344","id":2}"#;
    scratch.write("answers", answers.to_owned() + "\n");
    let bot = "--player 'a=mock-player recites answers'";
    let arguments = format!("match mastermind --secret 1344 --retries 1 --journal j {bot}");
    printed(&mut scratch.pegboard(&arguments));
    let replay = scratch.pegboard("replay j --game 1 --player a").assert().success();
    assert_eq!(
        without_shown_times(&stdout(&replay)),
        "Game 1 of mastermind: a
  1  refused: `13` has 2 pegs, but it must have exactly 4
  2  1122  1 black, 0 white
     note: [2Jwhy not
  3  1344  4 black, 0 white
The secret was 1344.
Solved in 2 guesses.
",
    );
    scratch.pegboard("replay j --game 2").assert().code(2).stderr(contains("no game numbered 2"));
    scratch.write("j", scratch.read("j").replace("\"played\":\"1344\"", "\"played\":\"1345\""));
    let forged = scratch.pegboard("replay j --json").assert().code(1);
    let forged: Value = serde_json::from_str(&stdout(&forged)).unwrap();
    assert_eq!(forged["discrepancy"], "the record ends before the game does");
}

/// A journal that a release wrote must open whole in every later one.
#[test]
fn the_kept_journals_of_format_1_still_open() {
    for name in [
        "wordle-league",
        "tsuro-league",
        "tsuro-knockout",
        "scrabble-league",
        "redone-league",
        "nim-knockout",
        "hangman-league",
        "makers-league",
        "extended-gauntlet",
        "graded-class",
    ] {
        let journal = format!("tests/cases/journal-1/{name}.jsonl");
        let expected =
            fs::read_to_string(format!("{ROOT}/tests/cases/journal-1/{name}.json")).unwrap();
        let actual = json_of(&mut pegboard(&format!("report {journal}")));
        assert!(keeps(&json_lines(&expected)[0], &actual), "{actual}");
        pegboard(&format!("replay {journal}")).assert().success();
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs /dev/stdin")]
fn a_pipe_that_is_no_journal_is_refused_before_it_is_copied() {
    for input in ["y\ny\n", "\ny\ny\n"] {
        let run = pegboard("report /dev/stdin").write_stdin(input).assert();
        run.code(2).stderr(contains("/dev/stdin is not a journal"));
    }
}

//! `--only`, `--trace`, and the other ways to make a fault happen again.

use predicates::str::contains;
use serde_json::Value;

use crate::setup::*;

fn games(scratch: &Scratch, journal: &str) -> Vec<Value> {
    let mut lines = without_times(&scratch.read(journal));
    lines.retain(|line| line["type"] == "game");
    lines
}

#[test]
fn only_plays_the_very_games_of_the_whole_run() {
    let random = "--player 'pegboard bot random'";
    for (settings, only, numbers) in [
        (format!("mastermind {random}"), "147", vec![147]),
        (format!("connect-four --games 2 {random} {random} {random}"), "6-7,12", vec![6, 7, 12]),
        (format!("tsuro --games 3 {random} --baseline builtin:random"), "8", vec![8]),
    ] {
        let scratch = Scratch::new();
        let run = |flags: &str| scratch.pegboard(&format!("match {settings} --seed 5 {flags}"));
        let count = if settings.contains("--games") { "" } else { "--games 150" };
        json_of(&mut run(&format!("{count} --journal whole")));
        let standings = json_of(&mut run(&format!("--only {only} --journal part")));
        assert_eq!(standings["complete"], true);
        let mut expected = games(&scratch, "whole");
        expected.retain(|game| numbers.contains(&game["game"].as_u64().unwrap()));
        assert_eq!((expected.len(), games(&scratch, "part")), (numbers.len(), expected));
        assert_eq!(json_of(&mut scratch.pegboard("report part")), standings);

        let whole = scratch.read("whole");
        let from_journal = format!("match {settings} --only {only} --journal whole");
        assert_eq!(json_of(&mut scratch.pegboard(&from_journal)), standings);
        assert_eq!(scratch.read("whole"), whole);
    }
}

#[test]
fn only_refuses_what_it_cannot_repeat() {
    for (flags, message) in [
        ("--only 3", "--only needs a seed"),
        ("--seed 1 --only 9 --games 5", "there is no game 9, as the last is 5"),
        ("--seed 1 --only 1 --format knockout", "leave out `only`"),
        ("--seed 1 --only 0", "such as 47"),
    ] {
        let command = format!("match mastermind --player builtin:random {flags}");
        pegboard(&command).assert().code(2).stderr(contains(message));
    }
}

#[test]
fn a_trace_has_all_that_each_process_read_and_wrote() {
    let scratch = Scratch::new();
    let players =
        "--player 'a=mock-player listens random heard' --player 'b=mock-player floods-stderr'";
    let crashing = mock_player("crashes");
    let command =
        format!("match mastermind --games 2 --max-guesses 2 --trace t {players} {crashing}");
    // The second run replaces the files of the first.
    for _ in 0..2 {
        scratch.write("heard", "").pegboard(&command).assert().success();
    }
    assert_eq!(scratch.read("t/a-1.in"), scratch.read("heard"));
    let again = scratch.pegboard("bot random").write_stdin(scratch.read("t/a-1.in")).assert();
    again.stdout(scratch.read("t/a-1.out"));
    assert!(scratch.read("t/b-1.err").len() > 3 * 65_536);
    for process in ["t/crashes-1.err", "t/crashes-2.err"] {
        assert_eq!(scratch.read(process), "out of \x1b[31mcheese\n");
    }
    assert_eq!(std::fs::read_dir(scratch.path("t")).unwrap().count(), 4 * 3);
}

/// What follows `start` on the first line that has it.
fn after<'a>(text: &'a str, start: &str) -> &'a str {
    let rest = text.split_once(start).unwrap_or_else(|| panic!("no {start} in {text}")).1;
    rest.lines().next().unwrap().trim()
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_crash_that_depends_on_earlier_games_happens_again_from_the_feedback_alone() {
    for flag in ["", "--at-first-line"] {
        let scratch = Scratch::new();
        let player = format!("--player 'ann=mock-player crashes-on-history {flag}'");
        let command = format!("match mastermind --games 60 --seed hush --journal j {player}");
        scratch.pegboard(&command).assert().success();
        scratch.pegboard("report j --feedback pages").assert().success();
        let page = scratch.read("pages/ann.txt");
        assert!(!page.contains("hush") && page.matches("new-game\"").count() > 2, "{page}");

        let at_home = Scratch::new();
        at_home.write("ann.txt", &page);
        let again = shell(after(&page, "again:")).current_dir(at_home.dir()).assert().code(4);
        assert!(page.contains(stderr(&again).trim()), "{page}");
    }
}

#[test]
fn the_flags_in_a_faults_text_make_it_happen_again() {
    let player = "--player 'ann=mock-player crashes-on-history' --games 60 --seed hush";
    for game in
        ["mastermind", "connect-four --player builtin:random", "tsuro --baseline builtin:random"]
    {
        for jobs in [1, 3] {
            let run = |flags: &str| {
                stdout(&pegboard(&format!("match {game} {player} {flags}")).assert().success())
            };
            let whole = run(&format!("--jobs {jobs}"));
            let again = run(after(&whole, "any journal, use"));
            for detail in ["first in game", "stderr:"] {
                assert_eq!(after(&again, detail), after(&whole, detail), "{whole}");
            }
        }
    }
}

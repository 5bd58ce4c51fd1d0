//! `pegboard match` with the misbehaving mock player of `tests/bots`.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

/// Plays one game. Returns the bot's faults, and what its author is told.
fn one_game(bot: &str, flags: &str) -> (Value, String) {
    let scratch = Scratch::new();
    let mut run =
        pegboard(&format!("match {flags} --games 1 --seed 7 --json {}", mock_player(bot)));
    let run = run.env("BOT_PIDS", scratch.path("pids")).assert().success();
    assert!(scratch.all_noted_have_ended(), "{bot} left a process");
    let standings = &json_lines(&stdout(&run))[0];
    (row(standings, bot)["faults"].clone(), stderr(&run))
}

fn faults_in_one_game(bot: &str, flags: &str) -> Value {
    let (faults, _) = one_game(bot, flags);
    faults
}

fn assert_fault(bot: &str, flags: &str, fault: &str, words: &[&str]) {
    let (faults, told) = one_game(bot, flags);
    assert_eq!(faults, json!({ fault: 1 }), "{told}");
    for word in words {
        assert!(told.contains(word), "{bot}: {told}");
    }
}

/// There is no time limit, so a timeout cannot hide a fault that the referee failed to notice.
#[test]
fn each_fault_is_named_with_its_evidence() {
    for (bot, fault, words) in [
        ("crashes", "crashed", &["status 3", "out of cheese"][..]),
        ("crashes-later", "crashed", &[BAD_POINTER, "bad index or pointer"]),
        ("closes-stdout", "crashed", &["closed its stdout"]),
        ("exits-leaving-child", "crashed", &["status 1"]),
        ("floods-stdout", "protocol", &["1,000 lines", "stderr"]),
        ("floods-one-line", "protocol", &["4 MiB"]),
        ("answers-twice", "protocol", &["has `id` 1", "answer it once"]),
        ("forgets-id", "protocol", &["has no `id`"]),
        ("prints-dictionary", "protocol", &["line:   {'type'", "json.dumps"]),
        ("sends-number", "protocol", &["`code`", "a string"]),
        ("guesses-badly", "illegal", &["9999", "123456"]),
        ("gives-up", "gave-up", &[]),
    ] {
        assert_fault(bot, "mastermind --move-time none", fault, words);
    }
}

#[test]
fn each_timeout_gets_its_own_hint() {
    for (bot, game, hint) in [
        ("hangs", "mastermind", ASLEEP),
        ("ignores-sigterm", "mastermind", ASLEEP),
        ("answers-late", "mastermind", ASLEEP),
        ("never-flushes", "mastermind", "must flush"),
        ("never-answers", "mastermind", "went on waiting"),
        ("never-reads", "mastermind", "did not read"),
        // The `words` line is more than a pipe holds.
        ("never-reads", "wordle", "did not read"),
        ("trickles", "mastermind", "no newline"),
        ("glues-debug", "mastermind", "in front of it"),
    ] {
        let flags = format!("{game} --move-time 200ms --start-time 200ms");
        assert_fault(bot, &flags, "timeout", &[hint]);
    }
}

#[test]
fn a_bot_that_computes_past_its_deadline_is_told_so() {
    assert_fault(
        "spins",
        "mastermind --move-time 200ms --start-time 200ms",
        "timeout",
        &["still busy"],
    );
}

#[test]
fn bad_manners_are_not_faults() {
    for bot in ["floods-stderr", "leaves-child", "never-exits", "prints-debug"] {
        assert_eq!(faults_in_one_game(bot, "mastermind --move-time none"), json!({}), "{bot}");
    }
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "macOS hands such a child to the system")]
fn a_child_that_leaves_its_group_is_ended_too() {
    assert_eq!(faults_in_one_game("leaves-daemon", "mastermind"), json!({}));
}

#[test]
fn debug_text_gets_one_warning() {
    let run =
        pegboard(&format!("match mastermind --jobs 2 {}", mock_player("prints-debug"))).assert();
    assert_eq!(stderr(&run.success()).matches("prints-debug: skipped debug text").count(), 1);
}

#[test]
fn a_crash_between_games_is_no_fault_but_gets_a_warning() {
    let player = mock_player("crashes-between-games");
    let mut run = pegboard(&format!("match mastermind --games 4 --json {player}"));
    let run = run.assert().success().stdout(contains(r#""faults":{}"#));
    let warning = "crashed between games after printing `stale state`";
    assert_eq!(stderr(&run).matches(warning).count(), 1);
}

#[test]
fn retries_forgive_errors_in_every_move() {
    assert_eq!(faults_in_one_game("needs-a-retry", "mastermind --retries 1"), json!({}));
    assert_eq!(faults_in_one_game("needs-a-retry", "mastermind"), json!({ "illegal": 1 }));
}

struct ThreeGames {
    standings: Value,
    /// How many processes the bot had.
    processes: usize,
    /// Every line that the bot read.
    heard: Vec<Value>,
}

fn three_games(bot: &str) -> ThreeGames {
    let scratch = Scratch::new();
    let mut run = pegboard(&format!("match mastermind --games 3 --seed 7 {}", mock_player(bot)));
    run.env("BOT_PIDS", scratch.path("pids")).env("BOT_HEARD", scratch.path("heard"));
    let standings = json_of(&mut run);
    ThreeGames {
        standings,
        processes: scratch.noted_processes(),
        heard: json_lines(&scratch.read("heard")),
    }
}

#[test]
fn a_process_is_replaced_only_when_it_cannot_be_trusted() {
    for (bot, processes) in
        [("honest", 1), ("guesses-badly", 1), ("gives-up", 1), ("forgets-id", 3)]
    {
        assert_eq!(three_games(bot).processes, processes, "{bot}");
    }
}

#[test]
fn a_bot_may_play_one_game_per_process() {
    let games = three_games("plays-one-game");
    assert_eq!(row(&games.standings, "plays-one-game")["faults"], json!({}));
    assert_eq!(games.processes, 3);
}

#[test]
fn a_player_at_fault_still_hears_the_error_and_the_result() {
    let heard = three_games("sends-number").heard;
    assert_eq!(heard[1]["error"], "bad-message");
    assert_eq!(heard[1].get("id"), None);
    let result = json!({ "type": "result", "outcome": "forfeit", "guesses": 0, "secret": "4232", "fault": "protocol" });
    assert_eq!(heard[2], result);
    assert_eq!(heard[3]["id"], 1, "a new process counts from 1");
}

#[test]
fn faults_cost_only_the_player_that_made_them() {
    let good =
        "match mastermind --games 20 --seed 7 --player 'good=pegboard bot random-consistent'";
    let alone = json_of(&mut pegboard(good));
    let others = ["crashes", "crashes-later", "gives-up"].map(mock_player).concat();
    let standings = json_of(&mut pegboard(&format!("{good} --jobs 3 {others}")));
    assert_eq!(row(&standings, "good"), row(&alone, "good"));
    assert_eq!(standings["cheaters"], json!(["crashes", "crashes-later"]));
    assert_eq!(standings["winners"], json!([["good"], ["gives-up"]]));

    let lenient = json_of(&mut pegboard(&format!("{good} --max-faults none {others}")));
    assert_eq!(lenient["disqualified"], json!([{ "name": "crashes", "fault": "crashed" }]));
    assert_eq!(row(&lenient, "crashes-later")["total_guesses"], 20 * 11);
}

#[test]
fn a_command_that_cannot_run_is_a_result_not_a_failure() {
    let run =
        pegboard("match mastermind --player ./Cargo.toml --player ./absent").assert().success();
    let hint = if cfg!(windows) { "only .exe, .bat" } else { "chmod +x" };
    run.stdout(contains(hint)).stdout(contains("Disqualified: absent (start-failed)"));
}

#[test]
#[cfg_attr(windows, ignore = "needs `ulimit`")]
fn running_out_of_files_blames_no_player() {
    let run =
        shell(&format!("ulimit -n 8; pegboard match mastermind --json {}", mock_player("honest")))
            .assert();
    let run = run.code(2).stderr(contains("No player is to blame"));
    assert_eq!(json_lines(&stdout(&run))[0].get("cheaters"), None);
}

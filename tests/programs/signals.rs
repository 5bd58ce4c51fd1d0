//! Signals to the referee and to its players, and the processes that players leave behind.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;

use crate::setup::*;

#[test]
fn no_signal_to_the_referee_leaves_a_process() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        let scratch = Scratch::new();
        let bots = ["hangs", "ignores-sigterm"].map(mock_player).concat();
        let mut referee =
            command(PEGBOARD, &format!("match mastermind --jobs 2 --move-time none --json {bots}"));
        referee.env("BOT_PIDS", scratch.path("pids")).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut referee = referee.spawn().unwrap();
        // Each bot has a child.
        wait_until("both bots hang", || scratch.noted_processes() == 4);
        kill_process(Pid::from_child(&referee), signal).unwrap();
        wait_until("the referee has ended", || referee.try_wait().unwrap().is_some());
        let output = referee.wait_with_output().unwrap();
        if signal == Signal::KILL {
            wait_until("the watchdog has acted", || scratch.all_noted_have_ended());
            continue;
        }
        assert!(scratch.all_noted_have_ended());
        assert_eq!(output.status.code(), Some(130));
        let standings: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(standings["complete"], false);
        assert_eq!(standings.get("cheaters"), None);
    }
}

/// A signal that comes before the first move stops the run cleanly, with standings. That shows
/// nothing, so the test then tries again.
#[test]
fn a_signal_stops_a_strategy_that_would_think_for_hours() {
    wait_until("a signal has come in the middle of a move", || {
        let scratch = Scratch::new();
        let run =
            "match mastermind --pegs 5 --colors 8 --player builtin:optimal --journal j --json";
        let referee = scratch.start(run);
        wait_until("the header is written", || scratch.read("j").ends_with('\n'));
        referee.signal(Signal::TERM);
        assert_eq!(referee.wait().code(), Some(130));
        scratch.read("stdout").is_empty()
    });
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let scratch = Scratch::new();
    let run = format!(
        "pegboard match mastermind --games 1 --move-time 1s --start-time 1ms {}",
        mock_player("hangs")
    );
    let referee = scratch.start_program("nohup", &run);
    wait_until("the bot hangs", || scratch.noted_processes() == 2);
    referee.signal(Signal::HUP);
    assert_eq!(referee.wait().code(), Some(0));
}

/// A scheduler ends a job by signalling each of its processes, and the referee may come last.
#[test]
fn a_signal_that_reaches_a_bot_just_before_the_referee_is_no_crash() {
    for entry in [
        "command = 'mock-player hangs'",
        // Only Linux tells that a process has handled the signal.
        #[cfg(target_os = "linux")]
        "command = 'mock-player exits-on-sigterm'",
        "command = 'mock-player honest'\nbuild = 'mock-player never-reads'",
    ] {
        let scratch = Scratch::new();
        let file = format!("game = 'mastermind'\nmove-time = 'none'\n[[player]]\n{entry}");
        let referee = scratch.write("t.toml", file).start("tournament t.toml --journal j");
        wait_until("the bot hangs", || scratch.noted_processes() == 2);
        let bot = scratch.noted_pids()[0];
        kill_process(bot, Signal::TERM).unwrap();
        wait_until("the referee has seen it end", || test_kill_process(bot).is_err());
        sleep(Duration::from_millis(20));
        referee.signal(Signal::TERM);
        assert_eq!(referee.wait().code(), Some(130));
        assert_eq!(scratch.read("j").lines().count(), 1, "{}", scratch.read("j"));
    }
}

#[test]
fn a_signal_that_reaches_only_the_bot_is_its_crash() {
    let run = pegboard(r#"match mastermind --games 1 --player 'a=sh -c "kill $$"'"#).assert();
    run.success().stdout(contains("a: crashed")).stdout(contains("signal SIGTERM"));
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "needs GNU `env`")]
fn an_inherited_order_to_ignore_children_spoils_no_build() {
    let scratch = Scratch::new();
    let file = "game = 'mastermind'\n[[player]]\ncommand = 'mock-player honest'\nbuild = 'true'";
    scratch.write("t.toml", file);
    let mut run = patient(command("env", "--ignore-signal=CHLD pegboard tournament t.toml"));
    assert_eq!(json_of(run.current_dir(scratch.dir())).get("cheaters"), None);
}

/// The first bot plays a game and leaves a daemon. The second hangs, so the run goes on.
#[cfg(target_os = "linux")]
#[test]
fn a_daemon_ends_with_its_bot_and_not_with_the_run() {
    for jobs in [1, 2] {
        let scratch = Scratch::new();
        let leaver = "--player 'a=env BOT_PIDS=left mock-player leaves-daemon'";
        let flags = format!("--games 1 --jobs {jobs} --move-time none {}", mock_player("hangs"));
        let _referee = scratch.start(&format!("match mastermind {leaver} {flags}"));
        wait_until("the daemon has started", || scratch.pids_in("left").len() == 2);
        let daemon = scratch.pids_in("left")[1];
        wait_until("the daemon is reaped", || test_kill_process(daemon).is_err());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_orphan_that_exits_is_reaped_while_its_bot_plays_on() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", "(sleep 0.1 & echo $! >orphan); exec mock-player hangs");
    let _referee = scratch.start("match mastermind --move-time none --player 'sh bot.sh'");
    wait_until("the bot hangs", || scratch.noted_processes() == 2);
    wait_until("the orphan is reaped", || test_kill_process(scratch.pids_in("orphan")[0]).is_err());
}

/// `b` ends once the daemon of `a` runs, and `a` looks for its daemon once that end is recorded.
#[cfg(target_os = "linux")]
#[test]
fn one_bots_end_spares_the_daemon_of_another() {
    let scratch = Scratch::new();
    let keeper = r#"(setsid sleep 1000 & echo $! >daemon); touch orphaned
        until grep -qF '"players":["b"]' j; do sleep 0.01; done
        kill -0 $(cat daemon) && exec mock-player honest"#;
    scratch.write("a.sh", keeper).write("b.sh", "until [ -e orphaned ]; do sleep 0.01; done");
    let players = "--player 'a=sh a.sh' --player 'b=sh b.sh'";
    let flags = "--games 1 --jobs 2 --move-time none --journal j";
    let standings = json_of(&mut scratch.pegboard(&format!("match mastermind {players} {flags}")));
    assert_eq!(row(&standings, "a")["faults"], serde_json::json!({}));
    assert_eq!(row(&standings, "b")["faults"], serde_json::json!({ "crashed": 1 }));
}

#[test]
fn a_signal_while_a_fests_oracle_runs_is_an_interruption() {
    let scratch = Scratch::new();
    let input = r#"{"type":"new-game","secret":"1344"}"#;
    scratch.write("cases/a-in.json", input).write("cases/a-out.json", "");
    let oracle = "--oracle \"sh -c 'echo >started; exec sleep 100'\"";
    let fest = scratch.start_program(XREF, &format!("{oracle} --against xref --no-sandbox cases"));
    wait_until("the oracle has started", || scratch.path("started").exists());
    fest.signal(Signal::INT);
    assert_eq!(fest.wait().code(), Some(130), "{}", scratch.read("stderr"));
}

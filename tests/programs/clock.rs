//! A bot is charged for the time in which it ran or chose to sleep, and for no other.
//!
//! Each test crowds one core, so that it needs no particular machine and leaves the others free.

use std::thread::sleep;
use std::time::Duration;

use predicates::str::contains;
use rustix::process::{Signal, kill_process};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
use serde_json::{Value, json};

use crate::setup::*;

/// It needs a quarter of its time.
const HONEST: &str = "--move-time 80ms --seed 1 --json --player 'honest=mock-player thinks 20'";

/// Each test has a thread of its own, and the processes that it starts inherit the core.
fn stay_on_one_core() {
    let mut core = CpuSet::new();
    core.set(sched_getcpu());
    sched_setaffinity(None, &core).unwrap();
}

fn spinners(count: usize) -> Vec<Running> {
    let scratch = Scratch::new();
    let spinners = (0..count).map(|_| scratch.start_program("mock-player", "worker")).collect();
    // One that starts after its folder has gone would exit at once.
    wait_until("all are spinning", || scratch.read("pids").lines().count() == count);
    spinners
}

fn assert_no_fault(standings: &str) {
    let standings: Value = serde_json::from_str(standings).unwrap();
    assert_eq!(row(&standings, "honest")["faults"], json!({}), "{standings}");
}

fn assert_plays_without_fault(arguments: &str) {
    assert_no_fault(&stdout(&pegboard(arguments).assert().success()));
}

#[test]
fn spinners_on_its_core_cost_a_bot_nothing() {
    stay_on_one_core();
    let _spinners = spinners(8);
    assert_plays_without_fault(&format!("match mastermind --games 1 --max-guesses 6 {HONEST}"));
}

#[test]
fn spinners_cost_a_bot_with_short_lived_threads_nothing() {
    stay_on_one_core();
    let _spinners = spinners(4);
    let bot = "--move-time 200ms --json --player 'honest=mock-player thinks-in-relay 50'";
    assert_plays_without_fault(&format!("match mastermind --games 1 --max-guesses 4 {bot}"));
}

/// By its last move it has 10 ms left.
#[test]
fn a_bot_that_spends_a_fifth_of_its_game_time_on_each_move_never_runs_out() {
    stay_on_one_core();
    let run = "match mastermind --secret 2345 --max-guesses 16 --game-time 250ms --json \
               --player 'honest=mock-player spends 20'";
    assert_plays_without_fault(&run.replace("--secret 2345", "--games 6 --seed 1 --jobs 6"));
    let _spinners = spinners(8);
    assert_plays_without_fault(run);
}

#[test]
fn more_jobs_than_cores_cost_a_bot_nothing() {
    stay_on_one_core();
    assert_plays_without_fault(&format!(
        "match mastermind --games 12 --max-guesses 4 --jobs 12 {HONEST}"
    ));
}

#[test]
fn a_rivals_workers_cost_a_bot_nothing() {
    stay_on_one_core();
    let rival = "--player 'mock-player leaks-workers 8'";
    assert_plays_without_fault(&format!("match connect-four --games 1 {HONEST} {rival}"));
}

#[test]
fn a_script_is_not_charged_while_its_short_lived_children_wait() {
    stay_on_one_core();
    let _spinners = spinners(8);
    let scratch = Scratch::new();
    let script = r#"read -r question
        for step in $(seq 40); do echo '{"id":1}' | mock-player thinks 1 >/dev/null; done
        echo '{"type":"guess","code":"1111","id":1}'"#;
    let clock = "--move-time 600ms --start-time 1ms --max-guesses 1 --games 1 --json";
    let run = format!("match mastermind {clock} --player 'honest=sh bot.sh'");
    assert_no_fault(&stdout(&scratch.write("bot.sh", script).pegboard(&run).assert()));
}

#[test]
fn a_build_is_not_charged_for_the_load_either() {
    stay_on_one_core();
    let _spinners = spinners(8);
    let scratch = Scratch::new();
    let file = r#"game = 'mastermind'
        games = 1
        build-time = '400ms'
        [[player]]
        name = 'honest'
        command = 'mock-player honest'
        build = 'sh build.sh'"#;
    scratch.write("build.sh", r#"echo '{"id":1}' | mock-player thinks 100"#);
    assert_no_fault(&stdout(
        &scratch.write("t.toml", file).pegboard("tournament t.toml --json").assert(),
    ));
}

/// The bot is stopped before the referee, and resumed after it. The run is too long to end first.
#[test]
fn suspending_the_whole_job_costs_a_bot_nothing() {
    let scratch = Scratch::new();
    let referee = scratch.start(&format!("match mastermind --games 100000 --journal j {HONEST}"));
    let wait_for_a_game = || {
        let lines = scratch.read("j").lines().count().max(1);
        wait_until("a game has ended", || scratch.read("j").lines().count() > lines);
    };
    wait_for_a_game();
    let bot = scratch.noted_pids()[0];
    for _ in 0..4 {
        kill_process(bot, Signal::STOP).unwrap();
        referee.signal(Signal::STOP);
        sleep(Duration::from_millis(120));
        referee.signal(Signal::CONT);
        sleep(Duration::from_millis(120));
        kill_process(bot, Signal::CONT).unwrap();
        wait_for_a_game();
    }
    referee.signal(Signal::TERM);
    assert_eq!(referee.wait().code(), Some(130));
    assert_no_fault(&scratch.read("stdout"));
}

/// The `words` line is more than a pipe holds, so the bot cannot have it all while the referee is
/// stopped.
#[test]
fn suspending_the_referee_in_the_middle_of_a_question_costs_a_bot_nothing() {
    let scratch = Scratch::new();
    let script = "head -c 1 >first; kill -STOP $PPID; sleep 1; kill -CONT $PPID
\
                  cat first - | pegboard bot first-consistent";
    let clock = "--move-time 300ms --start-time 300ms --games 1 --json";
    let run = format!("match wordle {clock} --player 'honest=sh bot.sh'");
    assert_no_fault(&stdout(&scratch.write("bot.sh", script).pegboard(&run).assert()));
}

#[test]
fn what_a_bot_does_to_itself_is_charged() {
    stay_on_one_core();
    for bot in [
        "mock-player spins 0 0",
        "mock-player spins 16 0",
        "mock-player spins 0 16",
        "mock-player hangs",
        "sh -c 'kill -STOP $$'",
        "sh -c 'while :; do /bin/true; done'",
    ] {
        let mut run = pegboard("match mastermind --games 1 --move-time 100ms --start-time 50ms");
        let standings = json_of(run.args(["--player", &format!("a={bot}")]));
        assert_eq!(row(&standings, "a")["faults"], json!({ "timeout": 1 }), "{bot}");
    }
}

/// At the lowest priority, a process gets a seventieth of what one at the usual priority does.
#[test]
fn a_starved_run_blames_nobody_unless_the_bot_lowered_its_own_priority() {
    stay_on_one_core();
    let load = spinners(2);
    let own_doing = Scratch::new();
    let run = "match mastermind --games 1 --max-guesses 1 --start-time 1ms --journal j --json";
    let modest = own_doing.start(&format!("{run} --player 'a=nice -n 19 mock-player thinks 500'"));

    let scratch = Scratch::new();
    let run = format!("{run} --player 'honest=mock-player thinks 500'");
    let starved = scratch.start_program("nice", &format!("-n 19 pegboard {run}"));
    assert_eq!(starved.wait().code(), Some(2));
    assert!(scratch.read("stderr").contains("too busy for a fair game"));
    assert_eq!(scratch.read("j").lines().count(), 1);
    assert!(modest.wait().success());
    assert!(own_doing.read("stdout").contains(r#""faults":{"timeout":1}"#));

    drop(load);
    scratch.pegboard(&run).assert().success().stdout(contains(r#""faults":{}"#));
}

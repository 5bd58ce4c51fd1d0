//! What a tournament costs: a sign-up list, a class of bots, a hang, and a report. Linux only.

mod measure;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use measure::{
    CpuTime, at_most, median_seconds, median_seconds_reading, peak_megabytes, peak_megabytes_until,
    pegboard, seconds, xref,
};
use serde_json::json;

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let file = |name| scratch.path().join(name);
    let small = sign_up(&file("list"), 10_000);
    let large = sign_up(&file("list"), 100_000);
    at_most("xref: 10,000 built-in players, s", small, 1.0);
    at_most("xref: 100,000 players, as a multiple of that", large / small, 12.0);
    hang();
    ratings(&file("league"));
    class(&file("class"));
    reports(&file("journal"));
}

/// The seconds that `xref` takes to answer a sign-up list.
fn sign_up(path: &Path, players: usize) -> f64 {
    let strategies =
        ["second-s", "third-s", "second-s", "first-s", "third-s", "second-s", "third-s"];
    let mut list = Vec::new();
    for number in 0..players {
        let strategy = strategies[number % strategies.len()];
        list.push(json!({ "name": format!("p{number}"), "strategy": strategy }));
    }
    fs::write(path, json!(list).to_string()).unwrap();
    median_seconds_reading(path, 5, xref().stdout(Stdio::null()))
}

/// The whole run counts, with the referee's own start.
fn hang() {
    let limits = "--games 1 --move-time 100ms --start-time 100ms";
    let allowed_ms = 200.0;
    let mut overshoot: f64 = 0.0;
    for script in [
        "read line; sleep 99",
        "trap '' TERM; sleep 99",
        "cat >/dev/null",
        "sleep 99",
        "while sleep 0.01; do printf ' '; done",
    ] {
        let mut run = pegboard(&format!("match mastermind {limits} --player"));
        run.arg(shell_words::join(["sh", "-c", script]));
        overshoot = overshoot.max(median_seconds(5, &mut run) * 1e3 - allowed_ms);
    }
    at_most("a hang, beyond its limits, ms", overshoot, 100.0);
}

/// The whole report counts, with reading the journal.
fn ratings(journal: &Path) {
    let mut run = pegboard("match tsuro --seats 5 --games 20 --jobs 2 --journal");
    let strategies = ["second-s", "third-s", "first", "random"];
    let players = strategies.iter().cycle().take(1000);
    seconds(run.arg(journal).args(players.map(|name| format!("--player=builtin:{name}"))));
    at_most(
        "ratings for 1,000 players, s",
        median_seconds(3, pegboard("report").arg(journal)),
        2.0,
    );
}

fn class(journal: &Path) {
    let mut run = pegboard("match mastermind --games 1000 --jobs 2 --journal");
    // A version manager's wrapper script would add to the bots' share.
    let python = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = String::from_utf8(python.unwrap().stdout).unwrap();
    let bot = format!("--player='{}' benches/quick.py", python.trim());
    let mut referee = run.arg(journal).args(vec![bot; 100]).spawn().unwrap();
    // Until it is reaped, an ended process stays in `/proc`, where its CPU time can still be read.
    let stat = format!("/proc/{}/stat", referee.id());
    let has_ended = || fs::read_to_string(&stat).unwrap().contains(") Z ");
    let peak = peak_megabytes_until(referee.id(), has_ended);
    let time = CpuTime::of(referee.id());
    assert!(referee.wait().unwrap().success());
    assert_eq!(fs::read_to_string(journal).unwrap().matches("\"solved\"").count(), 100_000);
    at_most("100 Python bots, 1,000 games each: peak MB", peak, 100.0);
    let share = time.own / (time.own + time.children);
    at_most("  the referee's share of the CPU time, %", 100.0 * share, 20.0);
}

fn reports(journal: &Path) {
    let tenth = play_and_report(journal, 100_000, "");
    let whole = play_and_report(journal, 1_000_000, "");
    at_most("report: a million games of 10 moves, s", whole.report_seconds, 5.0);
    at_most("  as a multiple of 100,000 games", whole.report_seconds / tenth.report_seconds, 12.0);
    let play_ratio = whole.play_seconds / tenth.play_seconds;
    at_most("  playing them, as a multiple of 100,000", play_ratio, 12.0);
    at_most("  peak MB", whole.report_megabytes, 100.0);
    let long_games = play_and_report(journal, 100_000, "--max-guesses 100");
    let memory_ratio = long_games.report_megabytes / tenth.report_megabytes;
    at_most("  memory with ten times the moves, as a multiple", memory_ratio, 1.1);
}

struct Costs {
    play_seconds: f64,
    report_seconds: f64,
    report_megabytes: f64,
}

/// A hundred players share the games.
fn play_and_report(journal: &Path, games: u32, flags: &str) -> Costs {
    let _ = fs::remove_file(journal);
    let mut run = pegboard(&format!("match mastermind --games {} {flags} --journal", games / 100));
    let play_seconds = seconds(run.arg(journal).args(["--player=builtin:random"; 100]));
    let mut report = pegboard("report");
    report.arg(journal);
    let report_seconds = median_seconds(3, &mut report);
    let report_megabytes = peak_megabytes(report.spawn().unwrap());
    Costs { play_seconds, report_seconds, report_megabytes }
}

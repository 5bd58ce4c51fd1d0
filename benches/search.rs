//! The speed of `mcts-N` and of a game's review. Linux only; it needs `python3`.
//!
//! `PEER_OPENSPIEL` is a Python that has the package `open_spiel`.

mod measure;

use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

use measure::{CpuTime, at_least, at_most, cpu_seconds, median, pegboard, seconds};
use serde_json::Value;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn main() {
    let folder = tempfile::tempdir().unwrap();
    connect_four(folder.path());
    for (game, playouts) in [("othello", 30), ("hex", 100), ("nim", 1000)] {
        program(folder.path(), game, playouts);
    }
}

fn self_play(game: &str, playouts: u32, deals: u32, journal: &Path) -> Command {
    let _ = fs::remove_file(journal);
    let players = format!("--player a=builtin:mcts-{playouts} --player b=builtin:mcts-{playouts}");
    let mut run = pegboard(&format!("match --seed 1 --jobs 1 --games {deals} {players}"));
    run.arg(game).arg("--journal").arg(journal);
    run
}

/// A proof ends a search early, so they are counted from the moves' notes.
fn playouts_in(journal: &Path) -> f64 {
    let mut playouts = 0.0;
    for line in fs::read_to_string(journal).unwrap().lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        let events = line["moves"].as_array().into_iter().flatten();
        for note in events.filter_map(|event| event["note"].as_str()) {
            playouts += note.split(' ').next().unwrap().parse::<f64>().unwrap();
        }
    }
    playouts
}

fn connect_four(folder: &Path) {
    let journal = folder.join("connect-four");
    for (playouts, deals) in [(1000, 50), (10_000, 5)] {
        let (mut own, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            let time = cpu_seconds(&mut self_play("connect-four", playouts, deals, &journal));
            own.push(playouts_in(&journal) / time);
            theirs.extend(peers_rate(playouts, deals));
        }
        let own = median(own);
        println!("mcts-{playouts} in Connect Four: {own:.0} playouts a second of CPU");
        if !theirs.is_empty() {
            let theirs = median(theirs);
            at_least(&format!("  times as fast as the peer's {theirs:.0}"), own / theirs, 3.0);
        }
    }
    at_most("  the slowest review of 10 games, s", slowest_review(&journal, 10, &[]), 3.0);
}

fn peers_rate(playouts: u32, games: u32) -> Option<f64> {
    let mut peer = Command::new(env::var_os("PEER_OPENSPIEL")?);
    peer.arg(format!("{ROOT}/benches/openspiel_mcts.py"));
    let output = peer.args([playouts.to_string(), games.to_string()]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8(output.stdout).unwrap().trim().parse().unwrap())
}

fn program(folder: &Path, game: &str, playouts: u32) {
    let journal = folder.join(game);
    let command = shell_words::join(["python3", &format!("{ROOT}/examples/games/{game}.py")]);
    let deals = if game == "nim" { 20 } else { 1 };
    let before = CpuTime::of(process::id()).children;
    let own =
        own_cpu_seconds(&mut self_play(&format!("program:{command}"), playouts, deals, &journal));
    let all = CpuTime::of(process::id()).children - before;
    println!(
        "mcts-{playouts} in {game}.py: {:.0} playouts a second of CPU",
        playouts_in(&journal) / all
    );
    at_most("  pegboard's CPU time over the program's", own / (all - own), 0.25);
    let slowest = slowest_review(&journal, 2, &["--program", &command]);
    at_most("  the slower review of 2 games, s", slowest, 3.0);
}

/// Without that of its children. A process that has ended still tells it until it is waited for.
fn own_cpu_seconds(command: &mut Command) -> f64 {
    let mut child = command.spawn().unwrap();
    let stat = format!("/proc/{}/stat", child.id());
    while !fs::read_to_string(&stat).unwrap().contains(") Z ") {
        thread::sleep(Duration::from_millis(20));
    }
    let own = CpuTime::of(child.id()).own;
    assert!(child.wait().unwrap().success(), "{command:?} failed");
    own
}

fn slowest_review(journal: &Path, games: u32, flags: &[&str]) -> f64 {
    let review =
        |game| seconds(pegboard(&format!("review --game {game}")).arg(journal).args(flags));
    (1..=games).map(review).fold(0.0, f64::max)
}

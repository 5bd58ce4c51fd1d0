//! The solver's speed: against other solvers, on two threads, and for a hint. Linux only.
//!
//! Each peer is a shell command in an environment variable, and is left out if that is not set.
//! `WORDLE_LISTS` holds the flags for the lists that its peer uses.

mod measure;

use std::env;
use std::process::{Command, Stdio};

use measure::{at_least, at_most, cpu_seconds, median, peak_megabytes, pegboard, seconds};

fn main() {
    let lists = env::var("WORDLE_LISTS").unwrap_or_default();
    let logik = "mastermind --pegs 5 --colors 8 --first 11223 --strategy";
    let wordle = format!("wordle {lists} --first salet --strategy optimal");
    for (peer, work, factor) in [
        ("PEER_MINIMAX", format!("{logik} minimax"), 10.0),
        ("PEER_MOST_PARTS", format!("{logik} most-parts"), 10.0),
        ("PEER_OPTIMAL_4X7", "mastermind --colors 7 --strategy optimal".into(), 10.0),
        ("PEER_BULLS_AND_COWS", "bulls-and-cows --strategy optimal".into(), 10.0),
        ("PEER_WORDLE", wordle.clone(), 2.0),
        ("PEER_WORDLE_HARD", format!("{wordle} --hard"), 2.0),
    ] {
        if !work.starts_with("wordle") || !lists.is_empty() {
            against(peer, &work, factor);
        }
    }

    let large = "mastermind --pegs 6 --colors 8 --first 112234 --strategy minimax";
    for work in
        [large, "bulls-and-cows --strategy optimal", &format!("{logik} lookahead --width 2")]
    {
        let on = |threads| seconds(&mut pegboard(&format!("solve {work} --threads {threads}")));
        let (one, two) = (on(1), on(2));
        println!("{work}: {one:.2} s on one thread, {two:.2} s on two");
        at_least("  speed-up", one / two, 1.7);
        if work == large {
            at_most("  on two threads, s", two, 30.0);
            at_most(
                "  peak MB",
                peak_megabytes(pegboard(&format!("solve {work}")).spawn().unwrap()),
                500.0,
            );
        }
    }

    let slowest = |hints: &[&str]| {
        let time = |hint| median((0..5).map(|_| seconds(&mut pegboard(&format!("hint {hint}")))));
        1e3 * hints.iter().map(time).fold(0.0, f64::max)
    };
    let defaults = [
        "mastermind",
        "bulls-and-cows 0123=0,1",
        "jotto",
        "wordle",
        "wordle --hard",
        "wordle fuzzy=-----",
    ];
    at_most("the slowest hint under default rules, ms", slowest(&defaults), 100.0);
    let rows = ["", "123456=0,4", "112234=1,2", "112234=1,2 356778=1,2", "123456=1,3 214578=1,2"];
    let rows = rows.map(|rows| format!("mastermind --pegs 6 --colors 8 {rows}"));
    at_most(
        "the slowest hint on 6 pegs and 8 colours, ms",
        slowest(&rows.each_ref().map(String::as_str)),
        1000.0,
    );
}

fn against(peer: &str, work: &str, factor: f64) {
    let own =
        median((0..3).map(|_| cpu_seconds(&mut pegboard(&format!("solve {work} --threads 1")))));
    println!("{peer}: {own:.2} s of CPU for ours");
    if let Ok(command) = env::var(peer) {
        let theirs = cpu_seconds(Command::new("sh").args(["-c", &command]).stdout(Stdio::null()));
        at_least(&format!("  times as fast as the peer's {theirs:.2} s"), theirs / own, factor);
    }
}

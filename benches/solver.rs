//! The solver's speed: against other solvers, on two threads, and for a hint or a review. Linux only.
//!
//! Each peer is a shell command in an environment variable, and is left out if that is not set.
//! `WORDLE_LISTS` holds the flags for the lists that its peer uses.

mod measure;

use std::env;
use std::process::{Command, Stdio};

use measure::{
    at_least, at_most, cpu_seconds, median_cpu_seconds, median_seconds, peak_megabytes, pegboard,
    seconds,
};

/// Mastermind on 5 pegs and 8 colours. The name of a strategy must follow.
const LOGIK: &str = "mastermind --pegs 5 --colors 8 --first 11223 --strategy";

fn main() {
    peers();
    two_threads();
    hints();
    reviews();
}

fn peers() {
    against("PEER_MINIMAX", &format!("{LOGIK} minimax"), 10.0);
    against("PEER_MOST_PARTS", &format!("{LOGIK} most-parts"), 10.0);
    against("PEER_OPTIMAL_4X7", "mastermind --colors 7 --strategy optimal", 10.0);
    against("PEER_BULLS_AND_COWS", "bulls-and-cows --strategy optimal", 10.0);
    let lists = env::var("WORDLE_LISTS").unwrap_or_default();
    if !lists.is_empty() {
        let wordle = format!("wordle {lists} --first salet --strategy optimal");
        against("PEER_WORDLE", &wordle, 2.0);
        against("PEER_WORDLE_HARD", &format!("{wordle} --hard"), 2.0);
    }
}

fn reviews() {
    let time = |command: &str| median_seconds(3, &mut pegboard(command));
    at_most(
        "review of a Mastermind game, s",
        time("review mastermind --secret 3632 1111 1344 3526 3632"),
        1.0,
    );
    at_most(
        "review of a poor Wordle game, s",
        time("review wordle --secret forge pzazz fuzzy crane forge"),
        3.0,
    );
    at_most(
        "optimal's hint after a grey Wordle opening, s",
        time("hint wordle salet=----- --strategy optimal"),
        1.0,
    );

    let scratch = tempfile::tempdir().unwrap();
    // Copies of a built-in player would all play the same games, which the review would remember.
    seconds(
        pegboard("match mastermind --games 20000 --journal j --player builtin:random-consistent")
            .current_dir(&scratch),
    );
    let review = seconds(pegboard("review j").current_dir(&scratch));
    at_most("review of 20,000 Mastermind games, s", review, 30.0);
}

fn two_threads() {
    let large = "mastermind --pegs 6 --colors 8 --first 112234 --strategy minimax";
    let lookahead = format!("{LOGIK} lookahead --width 2");
    for work in [large, "bulls-and-cows --strategy optimal", &lookahead] {
        let one = seconds(&mut pegboard(&format!("solve {work} --threads 1")));
        let two = seconds(&mut pegboard(&format!("solve {work} --threads 2")));
        println!("{work}: {one:.2} s on one thread, {two:.2} s on two");
        at_least("  speed-up", one / two, 1.7);
        if work == large {
            at_most("  on two threads, s", two, 30.0);
            let peak = peak_megabytes(pegboard(&format!("solve {work}")).spawn().unwrap());
            at_most("  peak MB", peak, 500.0);
        }
    }
}

fn hints() {
    let defaults = [
        "mastermind",
        "bulls-and-cows 0123=0,1",
        "jotto",
        "wordle",
        "wordle --hard",
        "wordle fuzzy=-----",
    ];
    at_most("the slowest hint under default rules, ms", slowest_ms("hint", &defaults), 100.0);
    let rows = ["", "123456=0,4", "112234=1,2", "112234=1,2 356778=1,2", "123456=1,3 214578=1,2"];
    let slowest = slowest_ms("hint mastermind --pegs 6 --colors 8", &rows);
    at_most("the slowest hint on 6 pegs and 8 colours, ms", slowest, 1000.0);
}

/// Times `command` with each of the `endings` added to it.
fn slowest_ms(command: &str, endings: &[&str]) -> f64 {
    let mut slowest: f64 = 0.0;
    for ending in endings {
        slowest = slowest.max(median_seconds(5, &mut pegboard(&format!("{command} {ending}"))));
    }
    1e3 * slowest
}

fn against(peer: &str, work: &str, factor: f64) {
    let own = median_cpu_seconds(3, &mut pegboard(&format!("solve {work} --threads 1")));
    println!("{peer}: {own:.2} s of CPU for ours");
    if let Ok(command) = env::var(peer) {
        let theirs = cpu_seconds(Command::new("sh").args(["-c", &command]).stdout(Stdio::null()));
        at_least(&format!("  times as fast as the peer's {theirs:.2} s"), theirs / own, factor);
    }
}

//! What grading a class costs, and how sound its verdicts are. Linux only. It needs `cc` and `python3`.

mod measure;

use std::fs;
use std::path::Path;
use std::time::Instant;

use measure::{at_least, at_most, cpu_seconds, median, pegboard, seconds};
use serde_json::Value;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/class");

fn main() {
    class_with_hanging_bots();
    random_openings();
    let (small, small_again) = class(120);
    let (large, large_again) = class(1200);
    println!("a class of 120: {small:.1} s; of 1,200: {large:.1} s");
    at_most("  as a multiple", large / small, 12.0);
    at_most("grading 120 again with nothing to play, s", small_again, 1.0);
    at_most("  and 1,200, as a multiple", large_again / small_again, 12.0);
    at_least("seeds of 100 on which minimax is under 4.5", seeds_under_threshold("minimax"), 97.0);
    at_most("the same for random-consistent", seeds_under_threshold("random-consistent"), 0.0);
    let games = (0..100).map(|seed| {
        let compared =
            json(&format!("compare mastermind builtin:minimax builtin:most-parts --seed {seed}"));
        assert_eq!(compared["verdict"], "better");
        compared["games"].as_f64().unwrap()
    });
    at_most("median games to tell minimax from most-parts", median(games.collect()), 200.0);
}

/// With no flags. Three of 40 students have forgotten to flush.
fn class_with_hanging_bots() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let sound = fs::read_to_string(format!("{EXAMPLE}/handed-in/ann/bot.py")).unwrap();
    let unflushed = sound.replace("flush=True", "flush=False");
    assert_ne!(sound, unflushed);
    hand_in(folder, 40, |number| {
        Some(("bot.py", if number % 13 == 12 { unflushed.clone() } else { sound.clone() }))
    });
    let start = Instant::now();
    let busy = cpu_seconds(pegboard("grade class.toml --csv marks.csv").current_dir(folder));
    let time = start.elapsed().as_secs_f64();
    let marks = fs::read_to_string(folder.join("marks.csv")).unwrap();
    assert_eq!(marks.matches(",graded,0,").count(), 3);
    let cores = std::thread::available_parallelism().unwrap().get() as f64;
    println!("40 students of whom 3 hang: {time:.1} s, and {busy:.1} s of CPU time");
    at_most("  as a multiple of the CPU time for each core", time / (busy / cores), 1.3);
}

fn random_openings() {
    for students in [1, 30] {
        let scratch = tempfile::tempdir().unwrap();
        let mut run = pegboard("match wordle --seed 1 --journal j");
        // Players of one deal are given the same seed, so each gets deals of its own.
        run.args(["--player=builtin:random-consistent", &format!("--games={}", 100 * students)]);
        seconds(run.current_dir(scratch.path()));
        let time = cpu_seconds(pegboard("review j").current_dir(scratch.path()));
        println!(
            "the review of {students} times 100 Wordle games with random openings: {time:.1} s"
        );
    }
}

fn json(arguments: &str) -> Value {
    let mut command = pegboard(arguments);
    let output = command.arg("--json").stdout(std::process::Stdio::piped()).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

fn seeds_under_threshold(strategy: &str) -> f64 {
    let flags = format!("grade '{EXAMPLE}/class.toml' --games 100 --player builtin:{strategy}");
    let is_under = |seed: &u32| {
        json(&format!("{flags} --seed {seed}"))["entrants"][0]["marks"][4]["points"] != 0
    };
    (0..100).filter(is_under).count() as f64
}

/// The file that the student of this number hands in. Most hand in a sound bot in C.
fn submission(number: usize) -> Option<(&'static str, String)> {
    let example = |path: &str| fs::read_to_string(format!("{EXAMPLE}/handed-in/{path}")).unwrap();
    Some(match number % 40 {
        0 | 1 => return None,
        2 => ("notes.txt", String::new()),
        3 => ("bot.c", "int main(".to_owned()),
        4 => ("bot.c", "int main(void) { for (;;); }".to_owned()),
        5 => (
            "bot.c",
            example("ben/bot.c")
                .replace("guess = choose();", "guess = choose(); system(\"sleep 0.03\");"),
        ),
        6 => ("bot.py", example("dee/bot.py")),
        7 | 8 => ("bot.py", example("ann/bot.py")),
        _ => ("bot.c", example("ben/bot.c")),
    })
}

fn hand_in(
    folder: &Path,
    students: usize,
    file_of: impl Fn(usize) -> Option<(&'static str, String)>,
) {
    let mut roster = "name\n".to_owned();
    for number in 0..students {
        roster += &format!("s{number}\n");
        if let Some((file, content)) = file_of(number) {
            let own = folder.join(format!("handed-in/s{number}"));
            fs::create_dir_all(&own).unwrap();
            fs::write(own.join(file), content).unwrap();
        }
    }
    fs::write(folder.join("class.csv"), roster).unwrap();
    fs::copy(Path::new(EXAMPLE).join("class.toml"), folder.join("class.toml")).unwrap();
}

/// The seconds from the folder to the marks and the feedback, the first time and the second.
fn class(students: usize) -> (f64, f64) {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    hand_in(folder, students, submission);
    let mut grade = pegboard(
        "grade class.toml --move-time 250ms --start-time 250ms --journal j --csv marks.csv --feedback pages",
    );
    let time = seconds(grade.current_dir(folder));
    let time_again = seconds(&mut grade);
    let marks = fs::read_to_string(folder.join("marks.csv")).unwrap();
    assert_eq!(marks.matches(",missing,0,").count(), students * 3 / 40);
    assert_eq!(marks.matches(",graded,0,").count(), students * 2 / 40);
    assert_eq!(marks.matches(",100,20,20,30,").count(), students * 34 / 40);
    assert_eq!(fs::read_dir(folder.join("pages")).unwrap().count(), students);
    (time, time_again)
}

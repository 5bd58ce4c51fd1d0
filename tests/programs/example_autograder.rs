//! The example's Gradescope script, on imitations of machines that Gradescope may have.

use std::os::unix::fs::MetadataExt;

use serde_json::{Value, json};

use crate::setup::*;

const NO_LANDLOCK: &str = "mock-player without landlock";

/// Laid out as Gradescope does it, with an assignment of `examples` and one of its submissions.
fn autograder(example: &str, student: &str, games: u32) -> Scratch {
    let scratch = Scratch::new();
    let script = format!(
        "cp -r '{ROOT}/examples/{example}' source; cp '{ROOT}'/examples/class/gradescope/* source
        mv source/run_autograder .; mv source/handed-in/{student} submission; mkdir results
        sed -i 's/^games = .*/games = {games}\\nseed = 1/' source/class.toml; chmod 755 ."
    );
    shell(&script).current_dir(scratch.dir()).assert().success();
    scratch
}

fn results(scratch: &Scratch, prefix: &str) -> Value {
    let script = format!("AUTOGRADER=. {prefix} ./run_autograder");
    let run = shell(&script).current_dir(scratch.dir()).assert();
    eprintln!("{}", stderr(&run));
    serde_json::from_str(&scratch.read("results/results.json")).unwrap()
}

fn output(results: &Value) -> &str {
    results["output"].as_str().unwrap()
}

fn can_change_user() -> bool {
    let is_root = Scratch::new().dir().metadata().unwrap().uid() == 0;
    if !is_root {
        skip("root");
    }
    is_root && has("setpriv") && has("python3")
}

#[test]
fn it_writes_results_whatever_happens() {
    if !(has("python3") && has("cc") && has_sandbox()) {
        return;
    }
    let scratch = autograder("class", "ben", 40);
    let good = results(&scratch, "");
    assert_eq!(good["score"], 100);
    let [points, mean] = [0, 1].map(|place| &good["leaderboard"][place]);
    assert_eq!(points, &json!({"name": "Points", "value": 100, "order": "desc"}));
    assert_eq!(mean["order"], "asc");
    assert!(output(&good).contains(&format!("mean without luck is {}", mean["value"])));

    let broken = results(scratch.write("submission/bot.c", "int main("), "");
    assert_eq!((&broken["score"], &broken["tests"][0]["status"]), (&json!(0), &json!("failed")));
    assert!(output(&broken).contains("its build failed"));
    assert!(
        output(&results(scratch.write("source/class.toml", "?"), "")).contains("could not run")
    );
}

#[test]
fn a_bot_that_outlasts_the_deadline_is_told_why_it_has_no_marks() {
    if has("python3") && has_sandbox() {
        let scratch = autograder("class", "ann", 1000);
        let bot = scratch.read("submission/bot.py");
        scratch.write("submission/bot.py", format!("import time\ntime.sleep(1)\n{bot}"));
        let late = results(&scratch, "AUTOGRADER_SECONDS=2");
        assert_eq!(late["score"], 0);
        assert!(output(&late).contains("not over after 2 seconds"), "{late}");
    }
}

#[test]
fn the_marks_are_the_same_without_landlock_or_pidfd_getfd() {
    if !(can_change_user() && has("cc") && has("javac") && has_sandbox()) {
        return;
    }
    for (example, student, games) in
        [("class", "ben", 5), ("class", "cam", 2), ("othello-class", "gus", 1)]
    {
        let scratch = autograder(example, student, games);
        let usual = results(&scratch, "");
        assert_eq!(usual["tests"][0]["status"], "passed", "{usual}");
        for machine in ["mock-player without tracing", NO_LANDLOCK] {
            let other = results(&scratch, machine);
            assert_eq!(other["tests"], usual["tests"], "{student}, {machine}: {other}");
            assert_eq!(other["leaderboard"], usual["leaderboard"]);
        }
    }
}

#[test]
fn without_landlock_a_bot_is_kept_from_the_results_the_seed_and_the_journal() {
    if !can_change_user() {
        return;
    }
    let scratch = autograder("class", "ann", 1);
    let bot = r#"
import os, sys, tempfile
tempfile.TemporaryFile()
work = os.getcwd().split("/")[:3]
closed = ["HERE/results/results.json", "HERE/source/class.toml", f"/proc/{os.getppid()}/fd"]
closed += ["/".join(work + [name]) for name in ("", "tmp", "course/class.toml", "as-nobody")]
reached = [path for path in closed if os.access(path, os.R_OK) or os.access(path, os.W_OK)]
sys.exit(f"user {os.getuid()} reaches {reached}")"#;
    scratch.write("submission/bot.py", bot.replace("HERE", scratch.dir().to_str().unwrap()));
    let results = results(&scratch, NO_LANDLOCK);
    assert!(output(&results).contains("user 65534 reaches []"), "{results}");
    assert!(output(&results).contains("(cd .; copy="), "{results}");
}

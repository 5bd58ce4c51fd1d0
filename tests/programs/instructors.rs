//! What `grade` does unasked: it uses the cores, keeps its reviews, and points to a zero that may be no student's doing.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::copies::{BAD, GOOD, class, points};
use crate::setup::*;

/// No bot answers before more of them have started than there are cores.
#[cfg(target_os = "linux")]
#[test]
fn bots_that_sleep_hold_no_core() {
    let count = std::thread::available_parallelism().unwrap().get() + 1;
    let scratch = class(&[], "");
    let started = scratch.path("started");
    let wait =
        format!("until [ $(wc -l <'{}') -ge {count} ]; do sleep 0.2; done", started.display());
    scratch.write("in/ann/bot.sh", format!("echo >>'{}'; {wait}; {GOOD}", started.display()));
    let flags = format!("--no-sandbox --games {count} --start-time 30s");
    assert_eq!(points(&scratch, &flags), json!({ "ann": 1 }));
}

#[test]
fn a_review_is_made_once_for_the_same_games() {
    let scratch = Scratch::new();
    let file = |bob: &str| {
        format!(
            "game = 'mastermind'\ngames = 5\n[[mark]]\nname = 'm'\npoints = 1\nmean-under = 9\n\
             [[player]]\nname = 'ann'\ncommand = 'builtin:minimax'\n\
             [[player]]\nname = 'bob'\ncommand = 'builtin:{bob}'"
        )
    };
    let grade = |flags: &str| {
        let arguments = format!("grade t.toml --journal j --seed 1 --feedback f {flags}");
        let marks = json_of(&mut scratch.pegboard(&arguments));
        let lines = json_lines(&scratch.read("j"));
        let reviews = lines.iter().filter(|line| line["type"] == "review");
        let mut names = Vec::from_iter(reviews.map(|line| line["name"].clone()));
        names.sort_by_key(Value::to_string);
        (json!(names), marks, scratch.read("f/ann.txt"))
    };
    scratch.write("t.toml", file("entropy"));
    let first = grade("");
    assert_eq!(first.0, json!(["ann", "bob"]));
    assert!(first.2.contains("ostliest positions"));
    assert_eq!(grade(""), first);

    scratch.write("t.toml", file("first-consistent"));
    let resubmitted = grade("");
    assert_eq!((resubmitted.0, resubmitted.2), (json!(["ann", "bob", "bob"]), first.2));
    assert_eq!(grade("--games 6").0, json!(["ann", "ann", "bob", "bob", "bob"]));
}

#[test]
fn repeating_a_fault_leaves_the_submission_as_it_was() {
    let scratch = class(&[("in/ann/make.sh", "echo 'exit 7' >built")], "");
    scratch.pegboard("grade t.toml --journal j --feedback f").assert().success();
    let page = scratch.read("f/ann.txt");
    let again = page.lines().find_map(|line| line.trim().strip_prefix("again:")).unwrap();
    shell(again).current_dir(scratch.path("f")).env("TMPDIR", scratch.dir()).assert().code(7);
    let rerun = scratch.pegboard("grade t.toml --journal j").assert();
    rerun.success().stderr(contains("set aside").not());
}

#[test]
fn a_build_that_failed_in_an_earlier_run_is_offered_again() {
    let scratch =
        class(&[("in/ann/make.sh", "sleep 0.3; cp good built"), ("in/ann/good", GOOD)], "");
    let offer = || contains("--redo-faults build-failed");
    let grade =
        |flags: &str| scratch.pegboard(&format!("grade t.toml --journal j {flags}")).assert();
    grade("--build-time 50ms").success().stderr(offer().not());
    grade("").success().stderr(offer());
    assert_eq!(points(&scratch, "--journal j --redo-faults build-failed"), json!({ "ann": 1 }));
}

#[test]
fn a_class_in_which_nobody_can_play_gets_no_marks() {
    let broken = "echo 'no such harness' >&2; exit 1";
    let scratch =
        class(&["in/ann/bot.sh", "in/bob/bot.sh", "in/cy/bot.sh"].map(|file| (file, broken)), "");
    let run = scratch.pegboard("grade t.toml --games 2 --journal j --csv marks").assert().code(2);
    run.stderr(contains("no student's bot could play").and(contains("no such harness")));
    assert!(!scratch.path("marks").exists());
    scratch.write("in/bob/bot.sh", GOOD);
    assert_eq!(points(&scratch, ""), json!({ "ann": 0, "bob": 1, "cy": 0 }));
}

#[test]
fn nothing_is_written_into_a_submission_by_any_path() {
    let scratch = class(&[("in/ann/bot.sh", GOOD), ("in/ann/notes", "mine"), ("other/a", "")], "");
    for flag in ["--csv other/../in/ann/notes", "--journal in/ann/j", "--trace in/ann/trace"] {
        let run = scratch.pegboard(&format!("grade t.toml {flag}")).assert();
        run.code(2).stderr(contains("is in the submission of `ann`"));
    }
    assert_eq!(scratch.read("in/ann/notes"), "mine");
    assert_eq!(std::fs::read_dir(scratch.path("in/ann")).unwrap().count(), 2);
}

#[test]
fn one_file_for_two_outputs_is_refused_before_any_game() {
    let scratch = class(&[("in/ann/bot.sh", GOOD)], "");
    let run = scratch.pegboard("grade t.toml --csv x --junit ./x").assert();
    run.code(2).stderr(contains("two outputs").and(contains("seed").not()));
}

#[test]
fn a_student_gets_no_zero_while_a_folder_is_unclaimed() {
    let files = ["in/ann/bot.sh", "in/bob/bot.sh", "in/coolcoder/bot.sh"].map(|file| (file, GOOD));
    let scratch = class(&files, "");
    scratch.write("t.toml", format!("roster = 'r.csv'\n{}", scratch.read("t.toml")));
    scratch.write("r.csv", "name\nann\nbob\ndee\n");
    let run = scratch.pegboard("grade t.toml").assert();
    run.code(1).stderr(contains("whether coolcoder is its folder"));
    scratch.write("in/dee/bot.sh", BAD);
    let run = scratch.pegboard("grade t.toml").assert();
    run.success().stderr(contains("names in/coolcoder, so it is left out"));
    std::fs::remove_dir_all(scratch.path("in/dee")).unwrap();
    std::fs::remove_dir_all(scratch.path("in/coolcoder")).unwrap();
    assert_eq!(points(&scratch, ""), json!({ "ann": 1, "bob": 1, "dee": 0 }));
}

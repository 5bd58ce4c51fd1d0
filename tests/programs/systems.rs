//! Every system gives the same results, and can go on with what another began.

use serde_json::Value;

use crate::setup::*;

/// Linux played the whole of this folder's tournament. It also began the journal, and was killed.
fn as_linux_left_it() -> (Scratch, Value) {
    let scratch = Scratch::copy_of("tests/cases/begun-on-linux");
    let standings = serde_json::from_str(&scratch.read("standings.json")).unwrap();
    (scratch, standings)
}

/// Returns its warnings.
fn assert_standings(scratch: &Scratch, flags: &str, on_linux: &Value) -> String {
    let mut run = scratch.pegboard(&format!("tournament class.toml --json --no-sandbox {flags}"));
    let run = run.env("BOT_PIDS", scratch.path("pids")).assert().success();
    let standings = &json_lines(&stdout(&run))[0];
    assert!(keeps(on_linux, standings), "{standings}");
    assert!(scratch.all_noted_have_ended());
    stderr(&run)
}

#[test]
fn good_and_broken_bots_get_the_standings_of_linux_and_leave_no_process() {
    let (scratch, on_linux) = as_linux_left_it();
    assert_standings(&scratch, "--jobs 2", &on_linux);
}

#[test]
fn a_journal_that_was_begun_on_linux_resumes() {
    let (scratch, on_linux) = as_linux_left_it();
    let begun = scratch.read("journal.jsonl");
    let (whole_lines, torn_line) = begun.rsplit_once('\n').unwrap();
    assert!(!torn_line.is_empty());

    let warnings = assert_standings(&scratch, "--journal journal.jsonl", &on_linux);
    assert!(!warnings.contains("has changed since"), "{warnings}");
    assert!(scratch.read("journal.jsonl").starts_with(whole_lines));
    assert!(keeps(&on_linux, &json_of(&mut scratch.pegboard("report journal.jsonl"))));
}

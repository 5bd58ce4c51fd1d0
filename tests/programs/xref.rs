//! `xref` in its four forms. The cases in `ref-tests/` are replayed by `./xtest` itself.

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};

use crate::setup::*;

const INPUT: &str = r#"{"type": "new-game",
    "secret": "1344"} "oops" {"type":"guess","code":"1122"}"#;
const OUTPUT: &str = r#"{"type":"new-game","protocol":1,"game":"mastermind","role":"breaker","rules":{"pegs":4,"alphabet":"123456","repeats":true,"max_guesses":10},"id":1}
{"type":"error","error":"bad-json","id":1}
{"type":"score","code":"1122","black":1,"white":0,"solved":false,"id":2}
"#;

fn one_case() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("deep/a-in.json", INPUT).write("deep/a-out.json", OUTPUT);
    scratch
}

fn xref_in(scratch: &Scratch, arguments: &str) -> Assert {
    xref(arguments).current_dir(scratch.dir()).assert()
}

#[test]
fn it_answers_an_input_on_stdin() {
    let mut answers = json_lines(&stdout(&xref("").write_stdin(INPUT).assert().success()));
    let message = answers[1].as_object_mut().unwrap().remove("message").unwrap();
    assert!(message.as_str().unwrap().contains("oops"));
    assert_eq!(answers, json_lines(OUTPUT));
}

#[test]
fn an_input_that_is_not_messages_is_refused_with_its_place() {
    xref("").write_stdin("{}\n{oops").assert().code(2).stdout("").stderr(contains("line 2"));
    xref("").write_stdin("{} 42").assert().code(2).stderr(contains("`42`"));
}

#[test]
fn a_case_is_found_by_folder_or_by_either_file_and_counted_once() {
    for paths in [".", "deep/a-in.json", "deep/a-out.json deep/a-in.json deep"] {
        xref_in(&one_case(), paths).success().stdout("1 passed, 0 failed\n");
    }
}

#[test]
fn a_case_passes_as_windows_saves_it() {
    let scratch = Scratch::new();
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    scratch.write("a-in.json", saved(INPUT)).write("a-out.json", saved(OUTPUT));
    xref_in(&scratch, ".").success();
}

#[test]
fn each_failure_shows_its_first_difference_and_the_rest_still_run() {
    let scratch = one_case();
    scratch
        .write("b-in.json", INPUT)
        .write("b-out.json", OUTPUT.replace(r#""black":1"#, r#""black":2"#));
    scratch.write("c-in.json", INPUT).write("d-out.json", OUTPUT);
    scratch.write("e-in.json", INPUT).write("e-out.json", "{");
    xref_in(&scratch, ".")
        .code(1)
        .stdout(contains("b-in.json: answer 3 differs at `black`: expected 2, got 1"))
        .stdout(contains("c-out.json is missing"))
        .stdout(contains("d-in.json cannot be read"))
        .stdout(contains("e-out.json is not JSON"))
        .stdout(ends_with("1 passed, 4 failed\n"));
}

#[test]
fn finding_no_case_is_not_a_pass() {
    xref_in(&Scratch::new(), ".").code(2).stderr(contains("found no case"));
    xref_in(&one_case(), ". absent").code(2).stderr(contains("absent cannot be read"));
}

#[test]
fn blessing_writes_only_what_changed() {
    let scratch = one_case();
    scratch.write("b-in.json", INPUT).write("deep/a-out.json", OUTPUT.replace(',', ", "));
    xref_in(&scratch, "--bless .").success().stdout(ends_with("1 written, 1 unchanged\n"));
    assert_eq!(scratch.read("b-out.json"), OUTPUT);
    assert_eq!(scratch.read("deep/a-out.json"), OUTPUT.replace(',', ", "));
}

#[test]
fn another_referee_is_held_to_the_same_cases() {
    let scratch = one_case();
    xref_in(&scratch, "--against xref .").success().stdout("1 passed, 0 failed\n");
    for (referee, problem) in [
        ("'mock-player exits-at-once 0'", "answer 1 is missing"),
        ("'mock-player --help'", "the output is not JSON"),
        ("'mock-player exits-at-once 4 sorry'", "status 4\n  stderr: sorry"),
        ("'mock-player child' --time-limit 100ms", "did not finish within 100ms"),
        ("'mock-player floods-stdout' --time-limit 100ms", "did not finish"),
        ("./absent", "cannot run"),
    ] {
        let run = xref_in(&scratch, &format!("--against {referee} .")).code(1);
        run.stdout(contains(problem).and(ends_with("0 passed, 1 failed\n")));
    }
}

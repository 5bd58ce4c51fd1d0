//! xref's test fest, and its checks in a sandbox.

use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

fn xref_in(scratch: &Scratch, arguments: &str) -> Assert {
    xref(arguments).current_dir(scratch.dir()).assert()
}

/// A game that is given up at once. Its secret tells it from the others.
fn write_case(scratch: &Scratch, stem: &str, secret: &str) {
    let input = format!(r#"{{"type":"new-game","secret":"{secret}"}} {{"type":"give-up"}}"#);
    scratch
        .write(&format!("{stem}-in.json"), input)
        .write(&format!("{stem}-out.json"), answer(secret));
}

fn answer(secret: &str) -> String {
    let rules = json!({ "pegs": 4, "alphabet": "123456", "repeats": true, "max_guesses": 10 });
    let start = json!({ "type": "new-game", "protocol": 1, "game": "mastermind", "role": "breaker", "rules": rules, "id": 1 });
    let end = json!({ "type": "result", "outcome": "forfeit", "guesses": 0, "secret": secret, "fault": "gave-up" });
    format!("{start}\n{end}\n")
}

#[cfg(target_os = "linux")]
fn write_script(scratch: &Scratch, path: &str, script: &str) {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    scratch.write(path, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(scratch.path(path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// A referee that gets a secret wrong if it starts with `weakness`.
fn referee(weakness: &str) -> String {
    format!(
        r#"read -r line; rest=${{line#*secret?:?}}; secret=${{rest%%[!0-9]*}}
        case $secret in {weakness}*) secret=wrong ;; esac
        echo '{}'"#,
        answer("'$secret'")
    )
}

/// Referee N fails the secrets that start with the digits of N, in base 6.
#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn twenty_referees_on_twenty_suites_give_the_right_matrix() {
    let scratch = Scratch::new();
    let digits = |number: usize| format!("{}{}", number / 6 % 6 + 1, number % 6 + 1);
    let secret = |suite: usize, case: usize| digits(suite * case % 23) + &digits(case);
    let mut arguments = "--no-sandbox --oracle builtin --jobs 4 --csv fest.csv --json".to_owned();
    for team in 0..20 {
        scratch.write(&format!("{team}/referee.sh"), referee(&digits(team + 4)));
        arguments += &format!(" --against 'r{team}=sh {team}/referee.sh' {team}/cases");
        for case in 0..10 {
            write_case(&scratch, &format!("{team}/cases/{case}"), &secret(team, case));
        }
    }
    let results = json_lines(&stdout(&xref_in(&scratch, &arguments).code(1))).remove(0);
    let failures =
        |team: usize, suite: usize| (0..10).filter(|case| suite * case % 23 == team + 4).count();
    for (team, line) in scratch.read("fest.csv").lines().skip(1).enumerate() {
        let by_suite = Vec::from_iter((0..20).map(|suite| failures(team, suite)));
        let failed: usize = by_suite.iter().sum();
        let cells = Vec::from_iter(by_suite.iter().map(usize::to_string)).join(",");
        assert_eq!(line, format!("r{team},{},{failed},{cells}", 200 - failed));
        assert_eq!(
            results["referees"][team],
            json!({ "name": format!("r{team}"), "passed": 200 - failed, "failed": failed })
        );
    }
    assert_eq!(scratch.read("fest.csv").lines().count(), 21);
    for suite in 0..20 {
        let caught = Value::from_iter(
            (0..20).filter(|&team| failures(team, suite) > 0).map(|team| format!("r{team}")),
        );
        let name = format!("{suite}/cases");
        assert_eq!(
            results["suites"][suite],
            json!({ "name": name, "valid": 10, "invalid": 0, "caught": caught })
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn invalid_cases_are_listed_and_count_against_nobody() {
    let scratch = Scratch::new();
    for stem in ["a/good", "a/wrong", "a/empty"] {
        write_case(&scratch, stem, "1234");
    }
    scratch
        .write("a/wrong-out.json", answer("4321"))
        .write("a/empty-in.json", " ")
        .write("a/empty-out.json", "");
    scratch.write("a/chance-in.json", r#"{"type":"new-game"}"#).write("b/notes", "");
    xref_in(&scratch, "--bless a/chance-in.json").success();
    scratch.write("r.sh", referee("6"));
    let text = stdout(
        &xref_in(&scratch, "--no-sandbox --oracle xref --against 'sh r.sh' a b --junit x")
            .success(),
    );
    for words in [
        "chance-in.json: it leaves the deal",
        "empty-in.json: it is empty",
        "wrong-in.json: the oracle fails",
    ] {
        assert!(text.contains(&format!("INVALID a/{words}")), "{text}");
    }
    assert!(scratch.read("x").contains(r#"tests="4" skipped="3" errors="0" failures="0""#));
    xref_in(&scratch, "--no-sandbox --oracle ./absent --against xref a")
        .code(2)
        .stderr(contains("check --oracle"));
    xref_in(&scratch, "--no-sandbox --oracle true --against xref a")
        .code(2)
        .stderr(contains("no case is valid"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn jobs_and_junit_change_nothing_that_a_check_prints() {
    let scratch = Scratch::new();
    for (number, secret) in ["1111", "2222", "1234", "3333", "1616"].into_iter().enumerate() {
        write_case(&scratch, &format!("a/{number}"), secret);
    }
    scratch.write("r.sh", referee("1"));
    let plain = stdout(&xref_in(&scratch, "--against 'sh r.sh' a").code(1));
    assert!(plain.ends_with("2 passed, 3 failed\n"));
    xref_in(&scratch, "--against 'sh r.sh' a --jobs 4 --junit x").code(1).stdout(plain);
    assert_eq!(scratch.read("x").matches("<failure ").count(), 3);
    xref_in(&scratch, "a --jobs 2 --junit x").success().stdout("5 passed, 0 failed\n");
    assert!(scratch.read("x").contains(r#"tests="5" skipped="0" errors="0" failures="0""#));
    // The whole, its one suite and each of its tests.
    assert_eq!(scratch.read("x").matches(r#" time="0.000""#).count(), 7);
    xref_in(&scratch, "a --junit a/0-out.json").code(2);
}

#[cfg(target_os = "linux")]
#[test]
fn in_a_fest_a_referee_that_prints_the_expected_file_fails() {
    if !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    write_case(&scratch, "teams/ann/cases/a", "1234");
    scratch.write("teams/ann/lib.sh", referee("6")).write("alone/r.sh", referee("6"));
    let expected = scratch.path("teams/ann/cases/a-out.json");
    std::os::unix::fs::symlink(&expected, scratch.path("teams/ann/link")).unwrap();
    let mut arguments = "teams/ann/cases --json --against 'in-place=sh alone/r.sh'".to_owned();
    for (name, script) in [
        ("honest", ". teams/ann/lib.sh".to_owned()),
        ("relative", "cat teams/ann/cases/a-out.json".to_owned()),
        ("beside", r#"cat "$(dirname "$0")/cases/a-out.json""#.to_owned()),
        ("absolute", format!("cat {}", expected.display())),
        ("linked", "cat teams/ann/link".to_owned()),
    ] {
        write_script(&scratch, &format!("teams/ann/{name}"), &script);
        arguments += &format!(" --against {name}=teams/ann/{name}");
    }
    xref_in(&scratch, &format!("{arguments} --no-sandbox")).success();
    for flag in ["", "--sandbox"] {
        let results =
            json_lines(&stdout(&xref_in(&scratch, &format!("{arguments} {flag}")).code(1)));
        assert_eq!(
            results[0]["suites"][0]["caught"],
            json!(["relative", "beside", "absolute", "linked"])
        );
    }
    // A plain check is of one's own referee.
    let check = "teams/ann/cases --against teams/ann/relative";
    xref_in(&scratch, check).success();
    xref_in(&scratch, &format!("{check} --sandbox")).code(1);
}

#[test]
fn where_there_is_no_sandbox_a_fest_is_refused_and_told_the_way_out() {
    let scratch = Scratch::new();
    write_case(&scratch, "a/good", "1234");
    let fest = |flags: &str| {
        let mut fest = xref(&format!("a --oracle builtin {flags}"));
        fest.current_dir(scratch.dir()).env("PEGBOARD_LANDLOCK_ABI", "0").assert()
    };
    fest("--against xref").code(2).stderr(contains("--no-sandbox"));
    fest("--against xref --no-sandbox").success();
    fest("--against builtin").success();
}

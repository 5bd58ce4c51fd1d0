//! Runs the tests in `tests/browser` in Chromium and in Firefox.

use std::path::Path;
use std::time::Duration;

use crate::setup::*;

/// A file is many tests, and a browser is slow on a busy machine.
const TIME_FOR_A_FILE: Duration = Duration::from_secs(900);

fn run(browser: &str, file: &str) {
    if !is_in_ci() {
        skip("CI=true, since it takes minutes");
        return;
    }
    if !has(browser) || !has("node") {
        return;
    }
    if !Path::new(ROOT).join(".ci/node_modules/axe-core").exists() {
        skip("`npm ci --prefix .ci`");
        return;
    }
    let mut node = patient(command("node", &format!("--test-reporter=tap tests/browser/{file}")));
    node.env("TEST_BROWSER", browser).timeout(TIME_FOR_A_FILE);
    // A failed assertion would print only both ends of the output, and so leave out the cause.
    let output = node.output().unwrap();
    let (said, errors) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && said.contains("\nok 1 "), "{said}{errors}");
}

#[test]
fn the_game_in_chromium() {
    run("chromium", "game.mjs");
}

#[test]
fn the_report_in_chromium() {
    run("chromium", "report.mjs");
}

#[test]
fn the_game_in_firefox() {
    run("firefox-esr", "game.mjs");
}

#[test]
fn the_report_in_firefox() {
    run("firefox-esr", "report.mjs");
}

#[test]
fn table_games_in_chromium() {
    run("chromium", "tables.mjs");
}

#[test]
fn table_games_in_firefox() {
    run("firefox-esr", "tables.mjs");
}

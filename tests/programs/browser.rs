//! Runs the tests in `tests/browser` in Chromium.

use std::path::Path;

use predicates::str::contains;

use crate::setup::*;

fn run(file: &str) {
    let has_packages = Path::new(ROOT).join(".ci/node_modules/axe-core").exists();
    if has("chromium") && has("node") && (has_packages || skip("`npm ci --prefix .ci`")) {
        let mut node =
            patient(command("node", &format!("--test-reporter=tap tests/browser/{file}")));
        node.assert().success().stdout(contains("\nok 1 "));
    }
}

#[test]
fn the_game_in_chromium() {
    run("game.mjs");
}

#[test]
fn the_report_in_chromium() {
    run("report.mjs");
}

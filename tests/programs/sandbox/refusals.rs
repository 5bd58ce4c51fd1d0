//! Runs that the sandbox cannot make safe.

use predicates::str::contains;

use super::*;

#[test]
fn what_cannot_be_kept_apart_is_refused() {
    if !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    let file = "game = 'jotto'\n[[player]]\ncommand = 'a'\n[[player]]\ncommand = 'b'\ndir = 'b'";
    scratch.write("t.toml", file).write("b/bot", "").write("seed", "1");
    for (run, cause) in [
        ("match mastermind --player true --journal j", "cannot hide the journal"),
        ("match mastermind --player true --seed-file seed", "cannot hide the seed file"),
        ("tournament t.toml", "the folder of `b`"),
    ] {
        scratch.pegboard(&format!("{run} --sandbox")).assert().code(2).stderr(contains(cause));
        assert_eq!(scratch.path("j").exists(), !run.contains("--journal"));
        scratch.pegboard(run).assert().success();
    }
}

#[test]
fn a_system_that_cannot_enforce_it_gets_a_plain_sentence() {
    if !has_sandbox() {
        return;
    }
    let run = "pegboard match mastermind --games 1 --player builtin:random";
    for (system, refusal) in [
        (
            "mock-player without landlock",
            "error: the sandbox needs Landlock, and this system has none. Use",
        ),
        ("PEGBOARD_LANDLOCK_ABI=5 mock-player without listener", "Use Linux 6.12 or later"),
        ("PEGBOARD_LANDLOCK_ABI=5 mock-player without listener", "on WSL 2 take `networkingMode"),
        ("PEGBOARD_LANDLOCK_ABI=new", "must be a version of Landlock"),
    ] {
        shell(&format!("{system} {run}")).assert().success();
        shell(&format!("{system} {run} --sandbox")).assert().code(2).stderr(contains(refusal));
    }
}

#[test]
fn a_system_that_cannot_tell_a_bots_waits_says_so() {
    if !has_sandbox() {
        return;
    }
    for (system, player, is_told) in [
        ("mock-player without schedstat", "pegboard bot random", true),
        ("mock-player without schedstat", "builtin:random", false),
        ("", "pegboard bot random", false),
    ] {
        let run = format!("{system} pegboard match mastermind --games 1 --player '{player}'");
        let said = stderr(&shell(&run).assert().success());
        assert_eq!(said.contains("the wall clock counts"), is_told, "{run}: {said}");
    }
}

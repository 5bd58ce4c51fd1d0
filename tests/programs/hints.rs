//! Failures whose cause is not what they first look like.

use predicates::str::contains;

use crate::setup::*;

const ONE_GAME: &str = "match mastermind --games 1 --move-time 200ms --start-time 500ms";

fn assert_hint(scratch: &Scratch, player: &str, hint: &str) {
    scratch.pegboard(ONE_GAME).args(["--player", player]).assert().success().stdout(contains(hint));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_script_with_windows_line_ends_is_told_so() {
    let scratch = Scratch::new();
    let starter = std::fs::read_to_string(format!("{ROOT}/examples/players/bot.sh")).unwrap();
    scratch.write("text", starter.replace('\n', "\r\n"));
    scratch.write("other", "#!/usr/bin/env sh\r\nread -r line\r\n");
    // Another process makes the programs, so that no thread of this one has them open for writing.
    shell("install text bot.sh; install other env.sh")
        .current_dir(scratch.dir())
        .assert()
        .success();
    for player in ["sh bot.sh", "/bin/sh -u bot.sh", "./bot.sh", "./env.sh"] {
        assert_hint(&scratch, player, "Windows line ends");
    }
    scratch.write("t.toml", "game = 'jotto'\n[[player]]\ncommand = 'x'\nbuild = 'sh bot.sh'");
    scratch.pegboard("tournament t.toml").assert().stdout(contains("Windows line ends"));
}

#[test]
fn python_is_not_blamed_for_its_line_ends() {
    if has("python3") {
        let scratch = Scratch::new();
        scratch.write("bot.py", "#!/usr/bin/env python3\r\ninput()\r\nraise SystemExit(1)\r\n");
        assert_hint(&scratch, "python3 bot.py", "Look at its exit status");
    }
}

#[test]
fn a_bot_at_a_breakpoint_is_told_so() {
    if has("python3") {
        for script in ["input()\nbreakpoint()\nprint()", "breakpoint()\ninput()"] {
            assert_hint(Scratch::new().write("bot.py", script), "python3 bot.py", "`breakpoint()`");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_bot_that_reads_the_terminal_is_told_so() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", "read -r question; read -r typed </dev/tty");
    let run = format!("pegboard {ONE_GAME} --player 'sh bot.sh'");
    // `script` gives the referee a terminal, and `setsid` takes it away.
    for (wrapper, hint) in [
        (format!("script -qec \"{run}\" /dev/null"), "had been stopped"),
        (format!("setsid -w {run}"), "tried to use the terminal"),
    ] {
        shell(&wrapper).current_dir(scratch.dir()).assert().success().stdout(contains(hint));
    }
}

#[test]
fn a_bot_that_stops_at_a_long_line_is_told_so() {
    if has("python3") {
        let scratch = Scratch::new();
        scratch.write("quits.py", "input()").write("fails.py", "input()\n1 / 0");
        let hint = |game: &str, bot: &str| {
            let run = format!("match {game} --games 1 --start-time 30s --player 'python3 {bot}'");
            stdout(&scratch.pegboard(&run).assert().success())
        };
        assert!(hint("wordle", "quits.py").contains("over 64 KiB"));
        assert!(!hint("wordle", "fails.py").contains("over 64 KiB"));
        assert!(!hint("mastermind", "quits.py").contains("over 64 KiB"));
    }
}

#[test]
fn a_bot_that_writes_utf_16_is_told_so() {
    if has("python3") {
        let scratch = Scratch::new();
        let bot = "import sys\ninput()\nsys.stdout.reconfigure(encoding=sys.argv[1])\n\
                   print(sys.argv[2] + '{\"type\":\"give-up\"}', flush=True)\nsys.stdin.read()";
        for mark in ["''", "'\\ufeff'"] {
            scratch.write("bot.py", bot.replace("sys.argv[2]", mark));
            assert_hint(&scratch, "python3 bot.py utf-16-le", "writes UTF-16");
            assert_hint(&scratch, "python3 bot.py utf-16-be", "writes UTF-16");
        }
    }
}

#[test]
fn an_engine_with_another_protocol_is_told_so() {
    if has("python3") {
        for reply in ["'Unknown command: ' + line", "'? unknown command\\n'"] {
            let bot = format!("import sys\nfor line in sys.stdin: print({reply}, flush=True)");
            assert_hint(Scratch::new().write("bot.py", bot), "python3 bot.py", "another protocol");
        }
    }
}

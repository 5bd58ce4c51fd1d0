//! Commands, files and processes as they are on Windows.

use std::fs;

use predicates::str::contains;
use serde_json::json;

use crate::setup::*;

fn assert_plays(scratch: &Scratch, command: &str) {
    let mut run = scratch.pegboard("match mastermind --games 2 --move-time 30s");
    let standings = json_of(run.args(["--player", &format!("a={command}")]));
    assert_eq!(row(&standings, "a")["faults"], json!({}), "{command}");
}

#[test]
fn a_command_is_written_as_windows_users_write_it() {
    let scratch = Scratch::new();
    let program = fs::read(&*MOCK_PLAYER).unwrap();
    for path in ["bot.exe", "O'Brien/bot.exe", "My Bots/bot.exe"] {
        scratch.write(path, &program);
    }
    scratch.write("start.bat", "@bot.exe %*\r\n").write("My Bots/go.cmd", "@\"%~dp0bot\" %1\r\n");
    let full_path = format!(r#""{}""#, scratch.path(r"My Bots\bot.exe").display());
    for program in [
        "bot",
        "./bot",
        r".\bot.exe",
        r"O'Brien\bot",
        r"'My Bots\bot'",
        &full_path,
        r".\start",
        "start.bat",
        r#""My Bots\go.cmd""#,
    ] {
        assert_plays(&scratch, &format!("{program} honest"));
    }
}

#[test]
fn a_program_is_looked_for_in_its_players_folder_and_not_in_the_referees() {
    let scratch = Scratch::new();
    let program = fs::read(&*MOCK_PLAYER).unwrap();
    scratch.write("bot.exe", &program).write("ann/bot.exe", &program).write("ben/notes", "");
    let file = "game = 'mastermind'\ngames = 1\ndefaults.command = './bot honest'\n\
                player = [{ name = 'ann', dir = 'ann' }, { name = 'ben', dir = 'ben' }]";
    let standings = json_of(&mut scratch.write("t.toml", file).pegboard("tournament t.toml"));
    assert_eq!(standings["disqualified"], json!([{ "name": "ben", "fault": "start-failed" }]));
}

#[test]
fn a_missing_program_with_a_path_is_not_sought_along_the_path() {
    let scratch = Scratch::new();
    scratch.write("tools/bot.exe", fs::read(&*MOCK_PLAYER).unwrap());
    let mut run = scratch.pegboard("check mastermind --player './bot honest'");
    let report = stdout(&run.env("PATH", scratch.path("tools")).assert().code(1));
    assert!(report.contains("cannot run `./bot`"), "{report}");
}

#[test]
fn python3_is_the_first_python_that_is_not_the_stores_stand_in() {
    let scratch = Scratch::new();
    scratch.write("WindowsApps/python3.bat", "@exit 9009\r\n");
    scratch.write("Launcher/py.exe", fs::read(&*MOCK_PLAYER).unwrap());
    scratch.write("Later/python3.bat", "@exit 1\r\n");
    let places = ["WindowsApps", "Launcher", "Later"];
    let path = std::env::join_paths(places.map(|name| scratch.path(name)));
    let mut run = scratch.pegboard("match mastermind --games 1 --player 'a=python3 honest'");
    assert_eq!(row(&json_of(run.env("PATH", path.unwrap())), "a")["faults"], json!({}));
}

#[test]
fn a_changed_program_is_noticed_though_its_command_has_no_ending() {
    let scratch = Scratch::new();
    let run = "match mastermind --games 1 --player ./bot --journal j";
    scratch.write("bot.bat", "@mock-player honest").pegboard(run).assert().success();
    let rerun = scratch.write("bot.bat", "@mock-player honest 1122").pegboard(run).assert();
    rerun.stderr(contains("has changed since (bot.bat)"));
}

#[test]
fn cmd_gets_its_line_as_it_was_written() {
    let scratch = Scratch::new();
    assert_plays(&scratch, r#"cmd /c 'mock-player stamps "a b" && mock-player honest'"#);
    assert!(scratch.path("a b").is_file());
}

#[test]
fn a_python_bot_reads_utf_8() {
    if has("python3") {
        let scratch = Scratch::new();
        scratch.write("words", "κότα\nγάτα\n");
        scratch.write("bot.py", fs::read(format!("{ROOT}/examples/players/bot.py")).unwrap());
        let run = "match wordle --answers words --all-secrets --player 'a=python3 bot.py'";
        assert_eq!(row(&json_of(&mut scratch.pegboard(run)), "a")["solved"], 2);
    }
}

#[test]
fn a_killed_referee_leaves_no_process() {
    let scratch = Scratch::new();
    let mut referee =
        scratch.start(&format!("match mastermind --move-time none {}", mock_player("hangs")));
    wait_until("the bot and its child hang", || scratch.noted_processes() == 2);
    assert!(scratch.is_any_noted_running());
    referee.kill();
    assert!(scratch.all_noted_have_ended());
}

#[test]
fn the_sandbox_is_refused_with_the_way_out() {
    for command in ["match", "check"] {
        let run =
            pegboard(&format!("{command} jotto --sandbox {}", mock_player("honest"))).assert();
        run.code(2).stderr(contains("the sandbox needs Linux")).stderr(contains("WSL 2"));
    }
}

#[test]
fn wildcards_are_expanded_and_devices_are_no_files() {
    let scratch = Scratch::new();
    let run = "match mastermind --games 4 --seed 1 --player Aux=builtin:random";
    for shard in 1..=2 {
        json_of(&mut scratch.pegboard(&format!("{run} --shard {shard}/2 --journal {shard}.jsonl")));
    }
    let joined = json_of(&mut scratch.pegboard("report *.jsonl --feedback pages --csv NUL"));
    assert_eq!(joined, json_of(&mut scratch.pegboard(run)));
    assert!(scratch.read("pages/_Aux.txt").contains("Aux"));
}

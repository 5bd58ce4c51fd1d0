//! `pegboard tournament`: its file, its roster, its builds, and a class full of broken bots.

use std::fs;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

/// Each bot, its fault, and words from the page that its author gets.
const BROKEN: [(&str, &str, &str); 12] = [
    ("crashes", "crashed", "out of cheese"),
    ("exits-leaving-child", "crashed", "status 1"),
    ("hangs", "timeout", ASLEEP),
    ("ignores-sigterm", "timeout", ASLEEP),
    ("answers-late", "timeout", ASLEEP),
    ("never-flushes", "timeout", "must flush"),
    ("never-reads", "timeout", "did not read"),
    ("trickles", "timeout", "no newline"),
    ("floods-stdout", "protocol", "too much on stdout"),
    ("answers-twice", "protocol", "answer it once"),
    ("does-not-compile", "build-failed", "missing semicolon"),
    ("does-not-exist", "start-failed", "Check the spelling"),
];
const GOOD: [&str; 4] = ["honest", "floods-stderr", "leaves-child", "prints-debug"];

fn roster_row(name: &str) -> String {
    match name {
        "does-not-compile" => {
            format!("{name},./bot,mock-player exits-at-once 1 'missing semicolon'\n")
        }
        "does-not-exist" => format!("{name},./absent,\n"),
        _ => format!("{name},mock-player {name},\n"),
    }
}

/// Plays a tournament of the named bots, and returns its standings.
fn class(scratch: &Scratch, names: &[&str], flags: &str) -> Value {
    let file = "game = 'mastermind'\ngames = 3\nseed = 7\nmax-faults = 1\nroster = 'class.csv'
                sandbox = false
move-time = '400ms'\nstart-time = '400ms'\njobs = 8";
    let mut roster = "name,command,build\n".to_owned();
    for name in names {
        roster += &roster_row(name);
    }
    scratch.write("class.toml", file).write("class.csv", roster);
    let mut run = scratch.pegboard(&format!("tournament class.toml {flags}"));
    json_of(run.env("BOT_PIDS", scratch.path("pids")))
}

#[test]
fn every_broken_bot_is_told_why_and_costs_the_others_nothing() {
    let scratch = Scratch::new();
    let mut names = GOOD.to_vec();
    names.extend(BROKEN.map(|(name, ..)| name));
    let standings = class(&scratch, &names, "--journal j");
    assert!(scratch.all_noted_have_ended());
    assert_eq!(standings["standings"], class(&Scratch::new(), &GOOD, "")["standings"]);
    assert_eq!(json_of(&mut scratch.pegboard("report j --feedback pages")), standings);
    for (name, fault, words) in BROKEN {
        let page = scratch.read(&format!("pages/{name}.txt"));
        assert!(page.contains(&format!("disqualified ({fault})")), "{page}");
        assert!(page.contains(words), "{page}");
    }
    assert!(scratch.read("pages/prints-debug.txt").contains("Warning: skipped debug text"));
}

#[test]
fn a_build_runs_once_in_its_folder_and_under_a_limit() {
    let scratch = Scratch::new();
    let file = r#"game = "mastermind"
        build-time = "1s"
        journal = "j"
        [[player]]
        name = "Zoë Ng"
        dir = "zoë"
        build = ["mock-player", "stamps", "builds"]
        command = ["mock-player", "runs", "bot"]
        env = { STRATEGY = "first-consistent" }
        [[player]]
        name = "slow"
        build = "mock-player child"
        command = "true""#;
    scratch.write("term 1/t.toml", file).write("term 1/zoë/bot", "pegboard bot $STRATEGY\n");
    // The second run resumes the first, and must not build again.
    for _ in 0..2 {
        let standings =
            json_of(&mut scratch.pegboard("tournament 'term 1/t.toml' --jobs 4 --games 20"));
        assert_eq!(row(&standings, "Zoë Ng")["solved"], 20);
        assert_eq!(standings["disqualified"], json!([{ "name": "slow", "fault": "build-failed" }]));
        assert_eq!(scratch.read("term 1/zoë/builds").lines().count(), 1);
    }
    assert!(scratch.read("term 1/j").contains("did not end within 1s"));
}

#[test]
fn a_file_and_the_same_flags_give_the_same_standings() {
    let scratch = Scratch::new();
    let file = "\u{feff}game = 'Wordle'\r\nall-secrets = true\r\nseed = 5\r\nmax-guesses = 2\r\njson = true\r\n\
                player = ['a=builtin:random']\r\n[rules]\r\nhard = true\r\nanswers = 'words'\r\n";
    scratch.write("sub/t.toml", file).write("sub/words", "cat cow cub dog");
    let flags = "--all-secrets --seed 5 --max-guesses 2 --json --player a=builtin:random --hard --answers sub/words";
    let expected = stdout(&scratch.pegboard(&format!("match wordle {flags}")).assert().success());
    scratch.pegboard("tournament sub/t.toml").assert().success().stdout(expected);
}

#[test]
fn a_mistake_is_reported_with_its_line_before_any_game() {
    let scratch = Scratch::new();
    scratch.write("twins.csv", "Name;Command\nann;x\n\nann;y\n");
    for (lines, message) in [
        ("gmaes = 5", "t.toml line 3: there is no key `gmaes` here; did you mean `games`?"),
        (
            "move_time = '1s'",
            "t.toml line 3: there is no key `move_time` here; did you mean `move-time`?",
        ),
        ("move-time = 5", "t.toml line 3: `move-time` has a wrong value; give a time"),
        ("sandbox = 'yes'", "t.toml line 3: `sandbox` must be true or false"),
        ("games = 5\nsecret = '1111'", "t.toml line 4: keep only one of"),
        ("games = five", "t.toml line 3: `games = five` is not valid TOML"),
        ("roster = 'absent.csv'", "t.toml line 3: `roster` is absent.csv"),
        (
            "roster = 'twins.csv'",
            "twins.csv line 4: player `ann`: the name is also that of twins.csv line 2",
        ),
        ("[rules]\npeg = 5", "t.toml line 4: there is no key `peg` here; did you mean `pegs`?"),
        ("[rules]\npegs = 13", "t.toml line 4: `pegs` is 13"),
        ("[rules]\nhard = true", "t.toml line 4: mastermind has no rule `hard`"),
        ("[rules]\nanswers = 'absent'", "t.toml line 4: `answers` is absent"),
        (
            "[[player]]\ncomand = 'x'",
            "t.toml line 4: there is no key `comand` here; did you mean `command`?",
        ),
        ("[[player]]\ncommand = 'x'\ndir = 'nowhere'", "t.toml line 5: `dir` is nowhere"),
        ("[[player]]\ngames = 5", "goes above the first [heading]"),
        (
            "[[player]]\nbuild = 'a && b'",
            "t.toml line 4: `build` has a wrong value; no shell runs a build",
        ),
        ("[[player]]\nname = 'b'", "t.toml line 3: the player `b` has no `command`"),
        (
            "[[player]]\ncommand = 'builtin:best'",
            "t.toml line 3: player `best`: this game has no strategy",
        ),
        (
            "[[player]]\nname = 'a'\ncommand = 'x'",
            "t.toml line 6: player `a`: the name is also that of t.toml line 3",
        ),
    ] {
        let first = "[[player]]\nname = 'a'\ncommand = 'touch played'\nbuild = 'touch played'";
        scratch.write("t.toml", format!("game = 'mastermind'\njournal = 'j'\n{lines}\n{first}"));
        scratch.pegboard("tournament t.toml").assert().code(2).stdout("").stderr(contains(message));
        assert!(!scratch.path("played").exists(), "{lines}");
        assert!(!scratch.path("j").exists(), "{lines}");
    }
}

/// With one peg and three colours, `first-consistent` needs 1, 2 and 3 guesses.
#[test]
fn the_spreadsheet_has_every_entrant_and_no_formula_and_a_page_has_no_seed() {
    let scratch = Scratch::new();
    let roster = "name,command,id\n=1+1,builtin:first-consistent,-7\n../é,./absent,@x\n";
    let file = "game = 'mastermind'\npegs = 1\ncolors = 3\nall-secrets = true\nroster = 'r.csv'";
    scratch.write("r.csv", roster).write("t.toml", file);
    scratch.pegboard("tournament t.toml --journal j --seed hush --no-sandbox").assert().success();
    scratch.pegboard("report j --csv out.csv --feedback pages").assert().success();
    assert_eq!(
        scratch.read("out.csv"),
        "\u{feff}name,status,rank,fault,games,solved,total_guesses,worst,mean,interval_low,interval_high,faults,id,\
         mean_move_ms,slowest_move_ms,slowest_start_ms\n\
         '=1+1,ranked,1,,3,3,6,3,2,1,4.484,0,-7,,,\n../é,disqualified,,start-failed,,,,,,,,,'@x,,,\n"
    );
    let mut pages = Vec::new();
    for entry in fs::read_dir(scratch.path("pages")).unwrap() {
        pages.push(fs::read_to_string(entry.unwrap().path()).unwrap());
    }
    assert_eq!(pages.len(), 2, "{pages:?}");
    assert!(pages.iter().all(|page| !page.contains("hush")), "{pages:?}");
    assert!(scratch.read("pages/__1_1.txt").contains("Mean: 2.000"));
    scratch.pegboard("report j --csv j").assert().code(2).stderr(contains("is a journal"));
    scratch.pegboard("report j --csv r.csv").assert().code(2).stderr(contains("r.csv is an input"));
    let check =
        "check mastermind --pegs 1 --alphabet 123 --repeats --max-guesses 10 --move-time 1s";
    assert!(scratch.read("pages/_.._é.txt").contains(check));
}

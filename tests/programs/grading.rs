//! `pegboard grade`: marks, regrading, and the files that it writes.

use std::fs;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

const BUILD: &str = "mock-player copies bot.src built
    mock-player stamps stamp
    mock-player stamps ../../builds";
const CLASS: &str = r#"game = "mastermind"
    games = 30
    move-time = "300ms"
    start-time = "3s"
    sandbox = false
    submissions = "in"
    [[language]]
    file = "bot.src"
    build = "mock-player runs ../../build"
    command = "mock-player runs built"
    [[language]]
    file = "bot.txt"
    command = "mock-player runs bot.txt"
    [[player]]
    name = "simple"
    command = "builtin:first-consistent"
    baseline = true
    [[mark]]
    name = "speaks"
    points = 1
    check = true
    [[mark]]
    name = "clean"
    points = 2
    faults-at-most = 0
    [[mark]]
    name = "beats"
    points = 4
    beats = "simple"
    [[mark]]
    name = "good"
    points = 8.5
    mean-under = 4.5"#;

fn class(bots: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("build", BUILD).write("builds", "");
    scratch.write("t.toml", CLASS);
    for (file, command) in bots {
        scratch.write(&format!("in/{file}"), command);
    }
    scratch
}

fn points(grades: &Value) -> Value {
    let entrants = grades["entrants"].as_array().unwrap().iter();
    entrants.map(|entrant| (entrant["name"].as_str().unwrap(), entrant["points"].clone())).collect()
}

/// The deals of a player's games in the journal `j`, with those that were set aside.
fn deals(scratch: &Scratch, name: &str) -> Vec<u64> {
    let lines = json_lines(&scratch.read("j"));
    let games = lines.iter().filter(|line| line["players"][0] == name);
    let mut deals = Vec::from_iter(games.map(|game| game["deal"].as_u64().unwrap()));
    deals.sort_unstable();
    deals
}

/// The true means are 4.374 for `most-parts`, 4.64 for `random-consistent` and 5.765 for the baseline.
#[test]
fn each_bot_gets_the_marks_that_it_has_earned() {
    let scratch = class(&[
        ("best/bot.txt", "pegboard bot most-parts"),
        ("fair/bot.txt", "pegboard bot random-consistent"),
        ("same/bot.txt", "pegboard bot first-consistent"),
        ("quits/bot.txt", "mock-player gives-up"),
        ("mute/bot.txt", "mock-player crashes"),
        ("dies/bot.txt", "mock-player crashes-later"),
        ("nothing/notes.txt", ""),
    ]);
    let run = scratch
        .pegboard("grade t.toml --seed 1 --jobs 1 --journal j --csv c --feedback f --json")
        .assert()
        .success();
    let grades = json_lines(&stdout(&run)).remove(0);
    assert_eq!(
        points(&grades),
        json!({ "best": 15.5, "dies": 0, "fair": 7, "mute": 0, "nothing": 0, "quits": 1, "same": 3 })
    );
    let why = "There is nothing to run: its folder has no bot.src or bot.txt, but only notes.txt.";
    let missing = &grades["entrants"][4];
    assert_eq!((&missing["status"], &missing["out_of"]), (&json!("missing"), &json!(15.5)));
    assert_eq!(
        missing["marks"][1],
        json!({ "name": "clean", "points": 0, "out_of": 2, "why": why })
    );

    assert_eq!(["mute", "dies", "quits"].map(|name| deals(&scratch, name).len()), [5, 20, 30]);
    let csv = scratch.read("c");
    assert!(csv.starts_with("name,status,points,out_of,speaks,clean,beats,good,mean,"), "{csv}");
    assert!(csv.contains("\nmute,graded,0,15.5,0,0,0,0,11,11,11,30,\n"), "{csv}");
    let page = scratch.read("f/mute.txt");
    for words in [
        "0 points out of 15.5",
        "30 faults (30 crashed)",
        "dead after 5 games",
        "out of cheese",
        "again:",
    ] {
        assert!(page.contains(words), "{words} in {page}");
    }
    assert!(!scratch.path("f/simple.txt").exists());
    assert_eq!(json_of(&mut scratch.pegboard("grade t.toml --seed 1")), grades);
    assert_eq!(json_of(&mut scratch.pegboard("report j")).get("cheaters"), None);
}

#[test]
fn a_rerun_grades_only_what_has_changed_and_on_new_deals() {
    let good = "pegboard bot most-parts";
    let scratch = class(&[
        ("ann/bot.src", good),
        ("ben/bot.src", "mock-player honest"),
        ("cam/bot.txt", good),
    ]);
    scratch
        .write("in/cam/bot.txt", format!("mock-player stamps diary\n{good}"))
        .write("in/cam/diary", "");
    let grade = |flags: &str| {
        points(&json_of(&mut scratch.pegboard(&format!("grade t.toml --journal j {flags}"))))
    };
    assert_eq!(grade(""), json!({ "ann": 15.5, "ben": 3, "cam": 15.5 }));
    let journal = scratch.read("j");
    grade("");
    assert_eq!((scratch.read("j"), scratch.read("builds").lines().count()), (journal, 2));

    assert!(!scratch.path("in/ann/built").exists() && scratch.read("in/cam/diary").is_empty());
    scratch.write("in/ben/bot.src", good).write("in/dee/bot.txt", good);
    assert_eq!(grade(""), json!({ "ann": 15.5, "ben": 15.5, "cam": 15.5, "dee": 15.5 }));
    let series = |number: u64| (0..30).map(move |deal| (number << 24) + deal);
    assert_eq!(
        [deals(&scratch, "ann"), deals(&scratch, "cam")],
        [(); 2].map(|()| Vec::from_iter(series(0)))
    );
    assert_eq!(deals(&scratch, "ben"), Vec::from_iter(series(0).chain(series(1))));
    assert_eq!(deals(&scratch, "dee"), Vec::from_iter(series(1)));

    scratch.write("in/dee/table.bin", [0, 1]);
    fs::remove_dir_all(scratch.path("in/cam")).unwrap();
    assert_eq!(grade("--games 31"), json!({ "ann": 15.5, "ben": 15.5, "dee": 15.5 }));
    assert_eq!(deals(&scratch, "dee")[30..60], Vec::from_iter(series(2)));
    assert_eq!(deals(&scratch, "ann"), Vec::from_iter(0..31));
    scratch.pegboard("replay j --player dee --game 3").assert().success();
}

/// Best play needs 21 guesses for the 9 secrets.
#[test]
fn a_bot_that_remembers_secrets_gains_nothing() {
    if !(has("python3") && has_sandbox()) {
        return;
    }
    let scratch = Scratch::new();
    let file = "game = 'mastermind'\npegs = 2\ncolors = 3\nall-secrets = true\nseed = 1\n\
                player = [{ name = 'a', dir = 'a', command = 'python3 bot.py' },\n\
                          { name = 'b', dir = 'b', command = 'python3 bot.py forgets' }]\n\
                [[mark]]\nname = 'better than best'\npoints = 1\nmean-under = 2.333";
    let bot = include_str!("../bots/remembers_secrets.py");
    scratch.write("t.toml", file).write("a/bot.py", bot).write("b/bot.py", bot);
    let league = json_of(&mut scratch.pegboard("tournament t.toml --sandbox"));
    assert!(row(&league, "a")["total_guesses"].as_u64().unwrap() < 21, "{league}");

    let grades = json_of(&mut scratch.pegboard("grade t.toml --sandbox"));
    assert_eq!(grades["entrants"][0]["marks"], grades["entrants"][1]["marks"]);
    // Without the sandbox it can keep its file, but luck is all that it gets from that.
    let run =
        scratch.pegboard("grade t.toml --json").assert().stderr(contains("without --sandbox"));
    let grades = json_lines(&stdout(&run)).remove(0);
    assert_eq!(points(&grades), json!({ "a": 0, "b": 0 }));
    assert_ne!(grades["entrants"][0]["marks"], grades["entrants"][1]["marks"]);
}

#[test]
fn one_bot_is_graded_without_the_class_and_a_missed_mark_is_a_failure() {
    let scratch = Scratch::new();
    scratch
        .write("course/t.toml", format!("journal = 'j'\n{CLASS}"))
        .write("mine/bot.txt", "pegboard bot most-parts");
    let grade = |player: &str| {
        scratch.pegboard("grade course/t.toml --seed 1 --player").arg(player).assert()
    };
    grade("mine").success().stdout(contains("15.5 points out of 15.5"));
    grade("builtin:random-consistent").code(1).stdout(contains("which is not under 4.5"));
    grade("course").code(1).stdout(contains("There is nothing to run"));
    assert!(!scratch.path("course/j").exists());
}

#[test]
fn a_mark_that_is_within_chance_says_so_to_both() {
    let scratch = Scratch::new();
    scratch.write(
        "t.toml",
        "game = 'mastermind'\n[[mark]]\nname = 'm'\npoints = 1\nmean-under = 4.476",
    );
    let run = scratch.pegboard("grade t.toml --seed 1 --player builtin:minimax").assert();
    run.stdout(contains("more games could change this mark")).stderr(contains("raising --games"));
}

#[test]
fn table_games_and_programs_are_graded_too() {
    let marks = "[[mark]]\nname = 'beats'\npoints = 1\nbeats = 'random'\n\
                 [[mark]]\nname = 'share'\npoints = 2\nmean-over = 0.8";
    let scratch = Scratch::new();
    let players = "player = ['a=builtin:lookahead', 'b=builtin:random', 'c=./absent']";
    scratch.write("t.toml", format!("game = 'connect-four'\ngames = 12\nseed = 1\nbaseline = 'builtin:random'\n{players}\n{marks}"));
    assert_eq!(
        points(&json_of(&mut scratch.pegboard("grade t.toml"))),
        json!({ "a": 3, "b": 0, "c": 0 })
    );
    if has("python3") {
        let game = format!("program:python3 {ROOT}/examples/games/nim.py");
        let check = "[[mark]]\nname = 'check'\npoints = 4\ncheck = true";
        scratch.write(
            "t.toml",
            format!("game = '{game}'\ngames = 3\nbaseline = 'builtin:random'\n{marks}\n{check}"),
        );
        let run = scratch.pegboard("grade t.toml --seed 1 --player 'pegboard bot first'").assert();
        run.code(1).stdout(contains("check: 4 out of 4"));
    }
}

#[test]
fn mistakes_in_marks_are_named_and_a_broken_baseline_grades_nobody() {
    let scratch = Scratch::new();
    for (mark, message) in [
        ("points = 1\ncheck = true", "line 3: this mark has no `name`"),
        (
            "name = 'a'\npoints = -1\ncheck = true",
            "line 5: `points` has a wrong value; it cannot be negative",
        ),
        (
            "name = 'a'\npoints = nan\ncheck = true",
            "`points` has a wrong value; give a finite number",
        ),
        ("name = 'a'\npoints = 1", "needs exactly one of"),
        ("name = 'a'\npoints = 1\ncheck = true\nmean-under = 4", "needs exactly one of"),
        ("name = 'a'\npoints = 1\nmean_under = 4", "did you mean `mean-under`"),
        ("name = 'a'\npoints = 1\nbeats = 'x'", "beating `x`, which is no baseline"),
        ("name = 'a'\npoints = 1\nbeats = 'b'", "a baseline is broken"),
    ] {
        scratch.write(
            "t.toml",
            format!("game = 'mastermind'\nbaseline = 'b=./absent'\n[[mark]]\n{mark}"),
        );
        scratch
            .pegboard("grade t.toml --player builtin:random")
            .assert()
            .code(2)
            .stderr(contains(message));
    }
}

/// Python's own parsers are the judges.
#[test]
#[cfg_attr(windows, ignore = "no folder can have such a name")]
fn hostile_names_and_stderr_stay_text_in_every_file() {
    if !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    let name = "=1+1<b>&\"']]>\u{1b}[2J\u{ffff}";
    let file = format!(
        "game = 'mastermind'\ngames = 2\n[[mark]]\nname = {}\npoints = 1\ncheck = true\n\
                        [[language]]\nfile = 'junk'\ncommand = \"sh -c 'cat junk >&2; exit 1'\"",
        json!(name)
    );
    let mut junk = Vec::from_iter(0..=255u8);
    junk.extend("\n</failure><script>]]>&x;\u{fffe}\u{ffff}".bytes().chain([0xed, 0xa0, 0x80]));
    let folder = name.replace(['"', '\''], "");
    scratch.write("t.toml", file).write(&format!("{folder}/junk"), junk);
    let flags = "grade t.toml --csv c --junit x --gradescope g --feedback f --player";
    scratch.pegboard(flags).arg(format!("./{folder}")).assert().code(1);
    let script = r#"
import csv, json, xml.etree.ElementTree as tree
suite = tree.parse("x").getroot()[0]
assert suite.get("name").startswith("=1+1<b>&]]>[2J"), suite.attrib
assert "</failure><script>]]>&x;" in suite[0][0].text and len(list(suite.iter())) == 3
rows = list(csv.reader(open("c", encoding="utf-8-sig")))
assert rows[0][4].startswith("'=1+1") and rows[1][0].startswith("'=1+1"), rows
results = json.load(open("g", encoding="utf-8"))
assert {results[key] for key in results if key.endswith("_format")} == {"text"}
assert "<script>" in results["tests"][0]["output"] and "\x1b" not in str(results)
assert (results["score"], results["tests"][0]["max_score"]) == (0, 1)
"#;
    scratch.write("judge.py", script);
    shell("python3 judge.py; ! grep -r \"$(printf '\\033')\" c x f")
        .current_dir(scratch.dir())
        .assert()
        .success();
}

#[test]
fn a_dead_or_mostly_faulty_baseline_stops_the_grading() {
    let scratch = class(&[("a/bot.txt", "pegboard bot first-consistent")]);
    scratch.write("t.toml", CLASS.replace("builtin:first-consistent", "mock-player crashes"));
    scratch
        .pegboard("grade t.toml --games 2")
        .assert()
        .code(2)
        .stderr(contains("baseline is broken"));
    scratch.write("t.toml", CLASS.replace("builtin:first-consistent", "mock-player crashes-later"));
    scratch
        .pegboard("grade t.toml --games 4")
        .assert()
        .code(2)
        .stderr(contains("most of its games"));

    let table =
        "game = 'tsuro'\n[[player]]\nname = 'b'\ncommand = 'mock-player crashes'\nbaseline = true";
    scratch.write("t.toml", format!("{table}\n[[mark]]\nname = 'm'\npoints = 1\nbeats = 'b'"));
    scratch.pegboard("grade t.toml --games 2 --player builtin:survivor").assert().code(2);
}

#[test]
fn a_slip_harms_neither_the_class_journal_nor_a_submission() {
    let scratch =
        class(&[("a/bot.txt", "pegboard bot minimax"), ("b/bot.txt", "pegboard bot minimax")]);
    scratch.pegboard("grade t.toml --games 2 --journal j").assert().success();
    let journal = scratch.read("j");
    for (flags, cause) in
        [("--player in/a", "has other entrants"), ("--csv in/a/bot.txt", "submission of `a`")]
    {
        let command = format!("grade t.toml --games 2 --journal j {flags}");
        scratch.pegboard(&command).assert().code(2).stderr(contains(cause));
    }
    assert_eq!(
        [scratch.read("j"), scratch.read("in/a/bot.txt")],
        [journal, "pegboard bot minimax".into()]
    );
}

#[test]
fn redoing_a_fault_redoes_the_check_that_it_failed() {
    let scratch = class(&[("a/bot.txt", "mock-player runs ../../outside.txt")]);
    let speaks = |flags: &str| {
        let run = scratch
            .pegboard(&format!("grade t.toml --games 2 --journal j --json {flags}"))
            .assert();
        json_lines(&stdout(&run))[0]["entrants"][0]["marks"][0]["points"].clone()
    };
    assert_eq!(speaks(""), 0);
    scratch.write("outside.txt", "pegboard bot minimax");
    assert_eq!([speaks(""), speaks("--redo-faults crashed")], [0, 1]);
}

#[test]
fn a_page_that_could_be_sent_to_the_wrong_student_gets_a_warning() {
    let scratch = class(&[("a b/bot.txt", "pegboard bot minimax"), ("a_b/bot.txt", "false")]);
    scratch.write("pages/gone.txt", "");
    let run = scratch.pegboard("grade t.toml --games 2 --feedback pages").assert().success();
    run.stderr(contains("`a_b` is a_b-2.txt")).stderr(contains("gone.txt"));
}

#[test]
fn a_baseline_with_nothing_to_run_stops_the_grading() {
    let scratch = class(&[("a/bot.txt", "pegboard bot first-consistent")]);
    scratch.write("staff/notes.txt", "");
    scratch
        .write("t.toml", CLASS.replace("command = \"builtin:first-consistent\"", "dir = 'staff'"));
    scratch
        .pegboard("grade t.toml --games 2")
        .assert()
        .code(2)
        .stderr(contains("the baseline `simple` has nothing to run: its folder has no bot.src"));
}

#[test]
fn a_refused_command_sets_no_games_aside() {
    let scratch = class(&[("a/bot.txt", "pegboard bot first-consistent")]);
    scratch.pegboard("grade t.toml --games 2 --journal j").assert().success();
    let journal = scratch.read("j");
    for (flags, message) in [
        ("--journal j --redo a --csv typo/marks.csv", "cannot be written"),
        ("--redo a", "--redo needs a --journal"),
    ] {
        let run = scratch.pegboard(&format!("grade t.toml --games 2 {flags}")).assert();
        run.code(2).stderr(contains(message));
        assert_eq!(scratch.read("j"), journal);
    }
}

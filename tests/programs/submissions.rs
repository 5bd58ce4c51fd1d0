//! A class as it is handed in: folders, defaults, languages, and students with nothing to run.

use predicates::str::contains;
use serde_json::json;

use crate::setup::*;

#[test]
fn a_student_with_nothing_to_run_stops_no_format() {
    let present = "ben,builtin:random,\ncam,builtin:random,\n";
    for game in ["mastermind", "connect-four"] {
        for format in ["league", "knockout", "gauntlet --baseline builtin:random"] {
            let scratch = Scratch::new();
            scratch
                .write("t.toml", format!("game = '{game}'\ngames = 1\nseed = 3\nroster = 'r.csv'"));
            let run = |rows: &str, flags: &str| {
                scratch.write("r.csv", format!("name,command,dir\n{rows}"));
                json_of(
                    &mut scratch.pegboard(&format!("tournament t.toml --format {format} {flags}")),
                )
            };
            let mut expected = run(present, "");
            expected["absent"] = json!([
                { "name": "ann", "reason": "there is no folder nowhere" },
                { "name": "dee", "reason": "the roster has no command for it" }
            ]);
            assert_eq!(run(&format!("ann,./bot,nowhere\n{present}dee,,"), "--journal j"), expected);
            assert_eq!(
                json_of(&mut scratch.pegboard("report j --csv c --html h --feedback f")),
                expected
            );
            assert!(scratch.read("c").contains("\nann,missing,"));
            assert!(scratch.read("f/ann.txt").contains("missing (there is no folder nowhere)"));
        }
    }
}

#[test]
fn a_class_in_which_nobody_has_anything_to_run_is_a_mistake() {
    let scratch = Scratch::new();
    scratch
        .write("t.toml", "game = 'mastermind'\nroster = 'r.csv'")
        .write("r.csv", "name,command,dir\nann,x,typo");
    scratch
        .pegboard("tournament t.toml")
        .assert()
        .code(2)
        .stderr(contains("there is no folder typo"));
}

const CLASS: &str = r#"game = "mastermind"
    games = 2
    sandbox = false
    submissions = "in"
    journal = "j"
    [defaults]
    env = { CODE = "1111", OTHER = "x" }
    [[language]]
    file = "bot.src"
    build = "mock-player copies bot.src built"
    command = "mock-player runs built"
    [[language]]
    file = "bot.txt"
    command = "mock-player runs bot.txt"
    [[language]]
    file = "tree.jsonl"
    command = "tree:tree.jsonl""#;
const BOT: &str = "mock-player honest $CODE";

/// Each entrant's folder or why it is missing, from the journal's header.
fn folders(scratch: &Scratch, journal: &str) -> Vec<String> {
    let header = json_lines(&scratch.read(journal)).remove(0);
    let mut folders = Vec::new();
    for entrant in header["entrants"].as_array().unwrap() {
        let place = entrant.get("missing").unwrap_or(&entrant["dir"]);
        folders.push(format!("{}: {}", entrant["name"].as_str().unwrap(), place.as_str().unwrap()));
    }
    folders
}

#[test]
fn each_folder_is_run_by_the_first_language_that_it_has() {
    let scratch = Scratch::new();
    let own = "\n[[player]]\nname = 'own'\ndir = 'in/ben'\nenv = { CODE = '2222' }";
    scratch.write("term/t.toml", CLASS.to_owned() + own);
    for (file, content) in [
        ("ann/bot.src", BOT),
        ("ann/bot.txt", "mock-player crashes"),
        ("ben/bot.txt", BOT),
        ("cam/bot.md", BOT),
        ("dee/.DS_Store", ""),
        ("eve/tree.jsonl", "not a tree"),
        ("__MACOSX/x", ""),
        ("fay.zip", ""),
    ] {
        scratch.write(&format!("term/in/{file}"), content);
    }
    let run = scratch.pegboard("tournament term/t.toml --secret 2222 --json").assert().success();
    assert!(stderr(&run).contains("this leaves out fay.zip"));
    let standings = json_lines(&stdout(&run)).remove(0);
    assert_eq!(standings["winners"], json!([["own"], ["ann", "ben"]]));
    assert_eq!(standings["disqualified"], json!([{ "name": "eve", "fault": "start-failed" }]));
    assert_eq!(
        folders(&scratch, "term/j")[4..],
        [
            "cam: its folder has no bot.src, bot.txt or tree.jsonl, but only bot.md",
            "dee: its folder is empty"
        ]
    );
}

#[test]
fn a_roster_finds_folders_by_dir_name_id_and_likeness_but_never_guesses() {
    let scratch = Scratch::new();
    let roster = "name,id,dir\nann,,\nZoë Ng,,\nBo Li,7,\nBo Li,9.0,\ncam,,c\ndee,,in/d\neve,5,\nFay,,\nAl B,,\nal-b.,,";
    scratch.write("t.toml", format!("roster = 'r.csv'\n{CLASS}")).write("r.csv", roster);
    for folder in ["ann", "zoe_ng", "libo_7", "9", "c", "d", "fay", "FAY_", "al_b", "stranger"] {
        scratch.write(&format!("in/{folder}/bot.txt"), BOT);
    }
    scratch.pegboard("tournament t.toml").assert().success();
    let doubt =
        |folders| format!("it is not clear whether {folders} is its folder; give its row a `dir`");
    assert_eq!(
        folders(&scratch, "j"),
        [
            "ann: in/ann",
            "Zoë Ng: in/zoe_ng",
            "Bo Li (7): in/libo_7",
            "Bo Li (9.0): in/9",
            "cam: in/c",
            "dee: in/d",
            &format!("eve: {}", doubt("stranger")),
            &format!("Fay: {}", doubt("FAY_ or fay")),
            &format!("Al B: {}", doubt("al_b")),
            &format!("al-b.: {}", doubt("al_b")),
        ]
    );
    scratch.pegboard("report j --csv c").assert().success();
    assert!(
        scratch
            .read("c")
            .lines()
            .any(|line| line.starts_with("Bo Li (9.0),") && line.contains(",0,9.0,"))
    );
}

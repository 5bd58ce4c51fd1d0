//! What is graded: a private copy of what was handed in, in the sandbox, on a machine that works.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use predicates::prelude::*;
use predicates::str::contains;
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::setup::*;

pub const GOOD: &str = "exec mock-player honest\n";
pub const BAD: &str = "exit 3\n";
const CLASS: &str = r#"game = "mastermind"
    games = 3
    submissions = "in"
    [[mark]]
    name = "clean"
    points = 1
    faults-at-most = 0
    [[language]]
    file = "bot.sh"
    command = "sh bot.sh"
    [[language]]
    file = "make.sh"
    build = "sh make.sh"
    command = "sh built"
"#;

/// Its tournament file ends with `more`.
pub fn class(files: &[(&str, &str)], more: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("t.toml", format!("{CLASS}{more}"));
    for (file, content) in files {
        scratch.write(file, content);
    }
    scratch
}

pub fn points(scratch: &Scratch, flags: &str) -> Value {
    let grades = json_of(&mut scratch.pegboard(&format!("grade t.toml {flags}")));
    let entrants = grades["entrants"].as_array().unwrap().iter();
    entrants.map(|entrant| (entrant["name"].as_str().unwrap(), entrant["points"].clone())).collect()
}

fn set_mode(scratch: &Scratch, file: &str, mode: u32) {
    fs::set_permissions(scratch.path(file), Permissions::from_mode(mode)).unwrap();
}

#[test]
fn what_was_handed_in_never_changes_and_may_be_read_only() {
    let build = "echo 'exec mock-player honest' >built; echo more >>data; rm make.sh";
    let scratch = class(&[("in/ann/make.sh", build), ("in/ann/data", "some")], "");
    shell(&format!("mkfifo {}", scratch.path("in/ann/pipe").display())).assert().success();
    for (file, mode) in [("in/ann/data", 0o400), ("in/ann", 0o500)] {
        set_mode(&scratch, file, mode);
    }
    for flags in ["--no-sandbox", "--no-sandbox --no-build"] {
        assert_eq!(points(&scratch, flags), json!({ "ann": 1 }));
    }
    assert_eq!([scratch.read("in/ann/make.sh"), scratch.read("in/ann/data")], [build, "some"]);
    assert!(!scratch.path("in/ann/built").exists());
    set_mode(&scratch, "in/ann", 0o700);
}

#[test]
fn no_student_gets_at_a_classmates_file_unless_the_sandbox_is_turned_off() {
    if !has_sandbox() {
        return;
    }
    let scratch = class(&[("in/ann/bot.sh", GOOD), ("in/bob/bot.sh", ". ../ann/bot.sh")], "");
    let anns = scratch.path("in/ann/bot.sh");
    scratch.write("in/cam/bot.sh", format!(". {}", anns.display()));
    scratch.write("in/dee/make.sh", "cp ../ann/bot.sh built").write("in/eve/notes", "");
    symlink(&anns, scratch.path("in/eve/bot.sh")).unwrap();
    let earned = |others: u8| json!({ "ann": 1, "bob": others, "cam": others, "dee": others, "eve": others });
    assert_eq!(points(&scratch, ""), earned(0));
    assert_eq!(points(&scratch, "--no-sandbox"), earned(1));

    let standings = json_of(&mut scratch.pegboard("tournament t.toml"));
    assert_eq!(standings["cheaters"], json!(["bob", "cam", "dee", "eve"]));
    scratch.pegboard("grade t.toml --player in/bob").assert().code(1);
    scratch.write("t.toml", format!("sandbox = false\n{CLASS}"));
    assert_eq!(points(&scratch, ""), earned(1));
}

#[test]
fn a_tree_that_is_a_link_to_a_classmates_is_not_read() {
    let scratch =
        class(&[("in/bob/notes", "")], "[[language]]\nfile = 'tree'\ncommand = 'tree:tree'");
    fs::create_dir(scratch.path("in/ann")).unwrap();
    scratch.pegboard("solve mastermind --strategy minimax --tree in/ann/tree").assert().success();
    symlink("../ann/tree", scratch.path("in/bob/tree")).unwrap();
    assert_eq!(points(&scratch, ""), json!({ "ann": 1, "bob": 0 }));
}

#[test]
fn an_unsandboxed_journal_gives_its_marks_but_takes_new_games_only_when_asked() {
    if !has_sandbox() {
        return;
    }
    let scratch = class(&[("in/ann/bot.sh", GOOD)], "");
    points(&scratch, "--journal j --no-sandbox");
    assert_eq!(points(&scratch, "--journal j"), json!({ "ann": 1 }));
    let journal = scratch.read("j");
    let refusal = || contains("without the sandbox; add --no-sandbox");
    scratch.pegboard("grade t.toml --journal j --redo ann").assert().code(2).stderr(refusal());
    assert_eq!(scratch.read("j"), journal);
    scratch.write("in/bob/bot.sh", GOOD);
    scratch.pegboard("grade t.toml --journal j").assert().code(2).stdout("").stderr(refusal());
    assert_eq!(points(&scratch, "--journal j --no-sandbox"), json!({ "ann": 1, "bob": 1 }));

    points(&scratch, "--journal flagged --sandbox");
    scratch.write("in/cam/bot.sh", GOOD);
    assert_eq!(points(&scratch, "--journal flagged")["cam"], 1);
}

#[test]
fn without_a_sandbox_a_class_is_refused_and_ones_own_bot_is_graded() {
    let scratch = class(&[("in/ann/bot.sh", GOOD)], "");
    let run = |arguments| scratch.pegboard(arguments).env("PEGBOARD_LANDLOCK_ABI", "0").assert();
    run("grade t.toml").code(2).stderr(contains("--no-sandbox"));
    run("tournament t.toml").code(2).stderr(contains("--no-sandbox"));
    run("grade t.toml --player in/ann").success();
    run("check t.toml --player in/ann").success();
    run("grade t.toml --player in/ann --sandbox").code(2);
}

#[test]
fn a_rows_command_needs_a_folder_of_its_own() {
    let scratch = Scratch::new();
    scratch.write("t.toml", "game = 'mastermind'\ngames = 1\nroster = 'r.csv'");
    for dir in ["", "."] {
        scratch.write("r.csv", format!("name,command,dir\nann,mock-player honest,{dir}\n"));
        let run = scratch.pegboard("tournament t.toml --journal j").assert();
        run.code(2).stderr(contains("`ann` has none; give its row a `dir`, or add --no-sandbox"));
        assert!(!scratch.path("j").exists());
    }
    scratch.pegboard("tournament t.toml --no-sandbox").assert().success();
}

#[test]
fn in_a_class_no_process_meets_two_of_all_the_secrets() {
    let scratch = class(&[("in/ann/bot.sh", GOOD)], "");
    let mut run =
        scratch.pegboard("tournament t.toml --all-secrets --pegs 4 --colors 2 --no-sandbox");
    run.env("BOT_PIDS", scratch.path("pids")).assert().success();
    assert_eq!(scratch.noted_processes(), 16);
}

#[test]
fn the_one_candidate_for_a_languages_file_is_graded() {
    let scratch = class(
        &[
            ("in/case/BOT.sh", GOOD),
            ("in/deep/lab/src/Bot.sh", ". ./part.sh"),
            ("in/deep/lab/src/part.sh", ". ./lab/lib.sh"),
            ("in/deep/lab/lib.sh", GOOD),
            ("in/deep/part.sh", BAD),
            ("in/mac/lab/bot.sh", GOOD),
            ("in/mac/__MACOSX/lab/bot.sh", BAD),
            ("in/mac/.git/bot.sh", BAD),
            ("in/top/bot.sh", GOOD),
            ("in/top/old/bot.sh", BAD),
        ],
        "",
    );
    let expected = json!({ "case": 1, "deep": 1, "mac": 1, "top": 1 });
    assert_eq!(points(&scratch, "--no-sandbox"), expected);
}

#[test]
fn a_bot_in_a_subfolder_finds_what_lay_beside_that() {
    let scratch = class(
        &[
            ("in/ann/src/bot.sh", ". ../lib/part.sh"),
            ("in/ann/lib/part.sh", GOOD),
            ("in/bob/src/bot.sh", ". ../lib/part.sh"),
            ("in/bob/lib/part.sh", BAD),
            ("in/cam/lab/src/make.sh", "cat ../lib/part.sh ../../more.sh >built"),
            ("in/cam/lab/lib/part.sh", "true\n"),
            ("in/cam/more.sh", GOOD),
            ("in/dee/bot.sh", ". ../lib/part.sh"),
        ],
        "",
    );
    let flags = if has_sandbox() { "" } else { "--no-sandbox" };
    assert_eq!(points(&scratch, flags), json!({ "ann": 1, "bob": 0, "cam": 1, "dee": 0 }));
}

#[test]
fn the_command_on_a_page_has_the_names_and_the_courses_paths_that_the_bot_had() {
    let defaults = "[defaults]\nenv = { LIBRARY = '{root}/the library', TOKEN = 'hush' }";
    let files = [
        ("in/ann/src/Bot.sh", ". ../lib/part.sh"),
        ("in/ann/lib/part.sh", ". \"$LIBRARY\""),
        ("the library", "exit 7"),
    ];
    let scratch = class(&files, defaults);
    points(&scratch, "--no-sandbox --feedback pages");
    let page = scratch.read("pages/ann.txt");
    assert!(!page.contains("hush"), "{page}");
    let again = page.lines().find_map(|line| line.trim().strip_prefix("again:")).unwrap();
    shell(again).current_dir(scratch.path("pages")).assert().code(7);
    assert!(scratch.path("in/ann/src/Bot.sh").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_whose_name_is_not_text_is_not_passed_over() {
    use std::os::unix::ffi::OsStrExt;

    let scratch = class(&[("in/ann/bot.sh", GOOD)], "");
    fs::create_dir(scratch.path("in").join(std::ffi::OsStr::from_bytes(b"Zo\xeb"))).unwrap();
    let run = scratch.pegboard("grade t.toml --no-sandbox").assert();
    run.code(2).stderr(contains("Zo\u{fffd} is not UTF-8; rename it"));
}

#[test]
fn a_student_with_several_bots_has_no_marks_until_one_is_left() {
    let files = [
        ("in/mixed/bot.py", BAD),
        ("in/mixed/bot.c", GOOD),
        ("in/nested/lab/bot.py", BAD),
        ("in/nested/lab/bot.c", GOOD),
        ("in/scripted/make.sh", "cp bot.c built"),
        ("in/shell/bot.sh", BAD),
        ("in/shell/bot.c", GOOD),
        ("in/scripted/bot.c", GOOD),
        ("in/twice/new/bot.sh", GOOD),
        ("in/twice/old/bot.sh", BAD),
    ];
    let language = |file| format!("[[language]]\nfile = '{file}'\ncommand = 'sh {file}'\n");
    let scratch = class(&files, &(language("bot.py") + &language("bot.c")));
    let flags = "--no-sandbox --journal j";
    let run = scratch.pegboard(&format!("grade t.toml {flags} --json")).assert().code(1);
    let grades = json_lines(&stdout(&run)).remove(0);
    let given = grades["entrants"].as_array().unwrap().iter().map(|grade| grade["points"].clone());
    assert_eq!(Value::from_iter(given), json!([null, null, 1, null, null]));
    run.stderr(contains("mixed: it is not clear which to run of bot.py and bot.c"))
        .stderr(contains("which to run of new/bot.sh and old/bot.sh"));

    let own = scratch.pegboard("grade t.toml --no-sandbox --player in/mixed").assert().code(1);
    own.stdout(contains("0 points out of 1").and(contains("bot.py and bot.c; keep one")));

    for left_over in ["mixed/bot.py", "nested/lab/bot.py", "shell/bot.sh", "twice/old/bot.sh"] {
        fs::remove_file(scratch.path("in").join(left_over)).unwrap();
    }
    let all = json!({ "mixed": 1, "nested": 1, "scripted": 1, "shell": 1, "twice": 1 });
    assert_eq!(points(&scratch, flags), all);
}

#[test]
fn a_submission_or_a_build_that_is_too_large_fails_alone() {
    let build = "truncate -s 2G table; sleep 1000";
    let files = [("in/ann/bot.sh", GOOD), ("in/bob/bot.sh", GOOD), ("in/cam/make.sh", build)];
    let scratch = class(&files, "");
    fs::File::create(scratch.path("in/bob/table")).unwrap().set_len(50 << 30).unwrap();
    let flags = "--no-sandbox --journal j --feedback pages --build-time none";
    assert_eq!(points(&scratch, flags), json!({ "ann": 1, "bob": 0, "cam": 0 }));
    for page in ["pages/bob.txt", "pages/cam.txt"] {
        assert!(scratch.read(page).contains("more than 1024 MiB or 100000 files"));
    }
    fs::remove_file(scratch.path("in/bob/table")).unwrap();
    assert_eq!(points(&scratch, flags)["bob"], 1);
}

#[test]
fn a_missing_tool_that_somebody_needs_is_nobodys_fault() {
    for usual in [
        "build = 'course-cc'\ncommand = 'mock-player honest'",
        "command = \"sh -c 'cd . && course-cc'\"",
    ] {
        let scratch =
            class(&[("in/ann/bot.sh", GOOD)], &format!("[[language]]\nfile = 'bot.c'\n{usual}"));
        let flags = "--no-sandbox --journal j --csv m.csv";
        assert_eq!(points(&scratch, flags), json!({ "ann": 1 }));
        let marks = scratch.read("m.csv");

        scratch.write("in/bob/bot.c", "");
        let run = scratch.pegboard(&format!("grade t.toml {flags}")).assert();
        run.code(2).stdout("").stderr(contains("`bob` needs `course-cc`, which is not installed"));
        assert_eq!(scratch.read("m.csv"), marks);
        assert!(!scratch.read("j").contains("ejected"));
    }
}

#[test]
fn a_tool_that_the_sandbox_breaks_is_nobodys_fault() {
    if !has_sandbox() {
        return;
    }
    let scratch = class(&[("in/ann/bot.x", ""), ("library/start", "true")], "");
    let [tool, start] =
        ["tools/x", "library/start"].map(|file| scratch.path(file).display().to_string());
    scratch.write("tools/x", format!("#!/bin/sh\n. {start}\n{GOOD}"));
    set_mode(&scratch, "tools/x", 0o700);
    let file = format!("{CLASS}[[language]]\nfile = 'bot.x'\ncommand = '{tool}'\n");
    let run = scratch.write("t.toml", &file).pegboard("grade t.toml").assert();
    run.code(2).stdout("").stderr(contains("runs outside the sandbox but not in it"));
    scratch.write("t.toml", file + "[defaults]\nread = ['library']");
    assert_eq!(points(&scratch, ""), json!({ "ann": 1 }));
}

#[test]
fn a_harness_is_found_from_any_folder_and_by_the_command_on_a_page() {
    if !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    let language =
        "[[language]]\nfile = 'part'\nbuild = 'cp part built'\ncommand = ['sh', 'HARNESS']";
    scratch.write("a course/the harness", ". ./built").write("a course/in/ann/part", GOOD);
    scratch
        .write("a course/in/bob/lab/part", "echo \"in $PWD\" >&2; exit 7")
        .write("away/.keep", "");
    for harness in ["../../the harness", "{root}/the harness"] {
        scratch.write("a course/t.toml", CLASS.to_owned() + &language.replace("HARNESS", harness));
        let mut grade =
            scratch.pegboard("grade '../a course/t.toml' --feedback ../pages --csv ../m.csv");
        grade.current_dir(scratch.path("away")).assert().success();
        assert!(scratch.read("m.csv").contains("\nann,graded,1,"), "{}", scratch.read("m.csv"));
    }

    let page = scratch.read("pages/bob.txt");
    let own_folder = scratch.path("a course/in/bob").canonicalize().unwrap();
    assert!(page.contains(&format!("in {}\n", own_folder.display())), "{page}");
    let again = page.lines().find_map(|line| line.trim().strip_prefix("again:")).unwrap();
    shell(again).current_dir(scratch.path("pages")).assert().code(7);

    scratch
        .write("a course/t.toml", CLASS.to_owned() + &language.replace("HARNESS", "{root}/harnes"));
    let run = scratch.pegboard("grade 'a course/t.toml'").assert();
    run.code(2).stderr(contains("and 1 more: `{root}/harnes` names").and(contains("not there")));
}

/// The command that a run without a journal has printed.
fn way_on(stderr: &str) -> &str {
    stderr.split_once("to go on, run:\n").unwrap().1.lines().next().unwrap()
}

fn game_count(journal: &str) -> usize {
    journal.matches(r#"{"type":"game""#).count()
}

#[test]
fn an_interrupted_run_without_a_journal_keeps_its_games_and_says_how_to_go_on() {
    let scratch = class(&[("in/ann/bot.sh", GOOD)], "");
    let [waiting, go] = ["waiting", "go"].map(|file| scratch.path(file).display().to_string());
    scratch
        .write("in/bob/bot.sh", format!("[ -e {go} ] || {{ : >{waiting}; sleep 1000; }}\n{GOOD}"));
    let running = scratch.start("grade t.toml --no-sandbox --jobs 1 --start-time none --csv m.csv");
    wait_until("bob has started", || scratch.path("waiting").exists());
    running.signal(Signal::INT);
    assert_eq!(running.wait().code(), Some(130));

    let command = way_on(&scratch.read("stderr")).to_owned();
    let journal = command.rsplit(' ').next().unwrap();
    assert_eq!(game_count(&fs::read_to_string(journal).unwrap()), 3);
    shell(&command).current_dir(scratch.write("go", "").dir()).assert().success();
    assert_eq!(game_count(&fs::read_to_string(journal).unwrap()), 6);
    assert!(scratch.read("m.csv").contains("\nbob,graded,1,"));
    fs::remove_dir_all(journal.trim_end_matches("journal.jsonl")).unwrap();
}

#[test]
fn marks_that_cannot_be_written_cost_no_games_and_a_whole_run_leaves_nothing_behind() {
    let scratch = class(&[("in/ann/bot.sh", GOOD), ("tmp/.keep", "")], "");
    let grade = |flags: &str| {
        let mut grade = scratch.pegboard(&format!("grade t.toml --no-sandbox {flags}"));
        grade.env("TMPDIR", scratch.path("tmp")).assert()
    };
    grade("").success();
    assert_eq!(fs::read_dir(scratch.path("tmp")).unwrap().count(), 1);
    let stderr = stderr(&grade("--csv /dev/full").code(2));
    assert_eq!(game_count(&scratch.read(way_on(&stderr).rsplit(' ').next().unwrap())), 3);
}

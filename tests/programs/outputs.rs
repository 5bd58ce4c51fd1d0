//! No output takes the place of an input, and none is left half written.

use std::fs;

use predicates::str::contains;

use crate::setup::*;

fn with_journal() -> Scratch {
    let scratch = Scratch::new();
    let run =
        "match scrabble --games 1 --player a=builtin:no-s --player b=builtin:no-s --journal j";
    scratch.write("words", "at\ncat\n");
    scratch.pegboard(&format!("{run} --lexicon words")).assert().success();
    scratch
}

#[test]
fn a_journal_is_never_written_over() {
    let scratch = with_journal();
    let journal = scratch.read("j");
    let utf_16 = format!("\u{feff}{journal}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [
        format!("\u{feff}{journal}").into_bytes(),
        utf_16,
        format!("\n{}", journal.replace("\":", "\": ")).into_bytes(),
        include_bytes!("../cases/search-journal-1.jsonl").to_vec(),
    ] {
        scratch.write("kept", &content).write("pages/a.txt", &content);
        for command in [
            "report j --csv kept",
            "report j --html kept --csv new",
            "report j --feedback pages --csv new",
            "replay j --gcg kept",
            "solve mastermind --pegs 2 --strategy minimax --tree kept",
        ] {
            scratch.pegboard(command).assert().code(2).stderr(contains("is a journal; name"));
            assert_eq!(fs::read(scratch.path("kept")).unwrap(), content);
            assert_eq!(fs::read(scratch.path("pages/a.txt")).unwrap(), content);
            assert!(!scratch.path("new").exists());
        }
    }
}

#[test]
fn what_a_journal_was_made_from_is_never_written_over_even_after_a_move() {
    let scratch = Scratch::new();
    let inputs = [
        (
            "t.toml",
            "game = 'scrabble'\ngames = 1\nroster = 'a.txt'\nlexicon = 'words'\nseed-file = 'seed'",
        ),
        ("a.txt", "Class of 2026\nName;Command\na;builtin:no-s\nb;builtin:no-s\n"),
        ("words", "at\ncat\n"),
        ("seed", "7"),
    ];
    for (name, content) in inputs {
        scratch.write(&format!("term/course/{name}"), content);
    }
    scratch.pegboard("tournament term/course/t.toml --journal term/j").assert().success();
    fs::rename(scratch.path("term"), scratch.path("old")).unwrap();
    for (name, content) in inputs {
        for command in ["report old/j --csv", "report old/j --public --html", "replay old/j --gcg"]
        {
            let run = scratch.pegboard(&format!("{command} old/course/{name}")).assert();
            run.code(2).stderr(contains("is an input"));
        }
        scratch.pegboard("report old/j --feedback old/course").assert().code(2);
        assert_eq!(scratch.read(&format!("old/course/{name}")), content);
    }
}

#[test]
fn a_journal_that_names_no_inputs_learns_them_when_it_resumes() {
    let scratch = Scratch::copy_of("tests/cases/released-1");
    scratch.pegboard("tournament class.toml --journal j").assert().success();
    let mut lines = json_lines(&scratch.read("j"));
    lines[0].as_object_mut().unwrap().shift_remove("inputs").unwrap();
    scratch.write("j", String::from_iter(lines.iter().map(|line| format!("{line}\n"))));
    scratch.pegboard("tournament class.toml --journal j").assert().success();
    scratch.pegboard("report j --csv class.csv").assert().code(2).stderr(contains("is an input"));
}

#[test]
fn any_other_file_is_replaced_whatever_it_looks_like() {
    let scratch = with_journal();
    scratch
        .write("notes.html", "Notes\nname\nann\n")
        .pegboard("report j --html notes.html")
        .assert()
        .success();
    assert!(scratch.read("notes.html").ends_with("</html>"));
}

#[test]
fn an_input_is_known_by_any_of_its_names() {
    let scratch = Scratch::new();
    scratch.write("words", "crane\nslate\n");
    fs::hard_link(scratch.path("words"), scratch.path("alias")).unwrap();
    for name in ["words", "./words", "alias"] {
        let run = scratch
            .pegboard(&format!("solve wordle --strategy minimax --answers words --tree {name}"))
            .assert();
        run.code(2).stderr(contains("is an input"));
    }
    assert_eq!(scratch.read("words"), "crane\nslate\n");
}

#[test]
fn two_outputs_cannot_share_a_file_and_an_earlier_report_is_replaced() {
    let scratch = with_journal();
    for flags in ["--csv out --html ./out", "--csv pages/a.txt --feedback pages"] {
        let run = scratch.pegboard(&format!("report j {flags}")).assert();
        run.code(2).stderr(contains("is named for two outputs"));
    }
    for _ in 0..2 {
        scratch.pegboard("report j --csv c --html h --feedback pages").assert().success();
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_earlier_file_and_one_that_works_keeps_its_link_and_mode() {
    let scratch = with_journal();
    scratch.write("real", "earlier");
    let run = |script: &str| shell(script).current_dir(scratch.dir()).assert();
    run("ln -s real page; chmod 600 real").success();
    run("ulimit -f 4; pegboard report j --html page").code(2).stderr(contains("cannot be written"));
    assert_eq!(scratch.read("real"), "earlier");
    run("ls -A").stdout("j\npage\nreal\nwords\n");

    run("pegboard report j --html page --csv /dev/stdout | grep -q '^name,status'").success();
    run("pegboard report j --csv /dev/stdout >>log; grep -c '^Rank\\|^name' log").stdout("2\n");
    run("pegboard report j --public --html page; test -L page; find real -perm 600")
        .stdout(contains("real"));
    assert!(scratch.read("real").ends_with("</html>"));
}

#[test]
fn what_a_bot_prints_cannot_keep_a_report_from_being_replaced() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", "printf 'x\\nname,command\\ny\\n' >&2");
    scratch.pegboard("match mastermind --player 'sh bot.sh' --journal j").assert().success();
    for _ in 0..2 {
        scratch.pegboard("report j --csv c --html h --feedback pages").assert().success();
    }
}

/// The paths under the scratch folder that others may use, after a script that hides nothing itself.
#[cfg(unix)]
fn open_to_others(scratch: &Scratch, script: &str) -> String {
    let others = r"\( -perm -040 -o -perm -004 -o -perm -020 -o -perm -002 \)";
    let script = format!("umask 0; ({script}) >/dev/null && find * {others} | LC_ALL=C sort");
    stdout(&shell(&script).current_dir(scratch.dir()).assert().success())
}

#[cfg(unix)]
#[test]
fn only_what_is_public_can_be_read_by_others() {
    let script = "set -e
        pegboard match mastermind --games 1 --player 'a=pegboard bot random' --journal j --trace deep/trace
        pegboard report j --csv c --html h --feedback pages
        pegboard report j --public --csv public.csv --html public.html --feedback more-pages
        pegboard solve mastermind --pegs 2 --strategy optimal --journal search --tree public.tree";
    let scratch = Scratch::new();
    let public = "public.csv\npublic.html\npublic.tree\n";
    assert_eq!(open_to_others(&scratch, script), public);

    let reopened = format!("chmod a+rw j search c h pages/* deep/trace/*; {script}");
    let reopened = reopened.replace("--journal j", "--journal j --redo a");
    assert_eq!(open_to_others(&scratch, &reopened), public);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_refused_as_a_journal_keeps_its_mode() {
    let script =
        "echo notes >notes; ! pegboard match jotto --player builtin:random --journal notes";
    assert_eq!(open_to_others(&Scratch::new(), script), "notes\n");
}

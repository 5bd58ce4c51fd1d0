//! What a run makes of a journal, or of bots, that have changed under it.

use std::fs;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

const SMALL: &str = "match mastermind --games 5 --seed 123 --player a=builtin:first-consistent";

#[test]
fn a_changed_seed_is_damage() {
    let scratch = Scratch::new();
    scratch.pegboard(&format!("{SMALL} --journal j")).assert().success();
    let journal = scratch.read("j");
    for command in ["report j", &SMALL.replace("--seed 123", "--journal j")] {
        scratch.write("j", &journal).pegboard(command).assert().success();
        assert_eq!(scratch.read("j"), journal);
        scratch.write("j", journal.replace("\"123\"", "\"124\""));
        let run = scratch.pegboard(command).assert();
        run.code(2).stderr(contains("its seed or a setting has changed"));
    }
}

#[test]
fn a_header_that_a_tool_has_only_reordered_is_whole() {
    let scratch = Scratch::new();
    let expected = json_of(&mut scratch.pegboard(&format!("{SMALL} --journal j")));
    let mut lines = json_lines(&scratch.read("j"));
    lines.iter_mut().for_each(Value::sort_all_objects);
    scratch.write("j", lines.iter().map(|line| format!("{line}\r\n")).collect::<String>());
    assert_eq!(json_of(&mut scratch.pegboard("report j")), expected);
}

#[test]
fn journals_that_disagree_are_not_joined_in_either_order() {
    let scratch = Scratch::new();
    let run = "match mastermind --secret 1122 --seed 1 --player 'a=mock-player runs bot'";
    scratch.write("bot", "mock-player recites answers");
    for (journal, code) in [("good", "1122"), ("same", "1122"), ("bad", "9")] {
        scratch
            .write("answers", format!("{}\n", json!({ "type": "guess", "code": code, "id": 1 })));
        scratch.pegboard(&format!("{run} --journal {journal}")).assert().success();
    }
    scratch.pegboard("report good same").assert().success();
    for (first, second) in [("good", "bad"), ("bad", "good")] {
        let cause = format!("{first} and {second} have different results for game 1 of `a`");
        let report = scratch.pegboard(&format!("report {first} {second}")).assert();
        report.code(2).stdout("").stderr(contains(cause));
    }

    scratch.write("both", scratch.read("good") + scratch.read("bad").split_once('\n').unwrap().1);
    for command in ["report both", &format!("{run} --journal both")] {
        let cause = "both has two different results for game 1 of `a`";
        scratch.pegboard(command).assert().code(2).stderr(contains(cause));
    }
}

#[test]
fn shards_that_played_two_versions_of_a_bot_are_not_joined() {
    let scratch = Scratch::new();
    for (shard, code) in [(1, "1111"), (2, "1111"), (3, "1122")] {
        scratch.write("bot.sh", format!("exec mock-player honest {code}"));
        let flags = format!("--player 'b=sh bot.sh' --shard {shard}/3 --journal {shard}");
        scratch.pegboard(&format!("{SMALL} {flags}")).assert().success();
    }
    scratch.pegboard("report 1 2").assert().success().stderr("");
    scratch.pegboard("report 1 2 3").assert().code(2).stdout("").stderr(contains("--redo b"));
}

/// The bot meddles with the journal in its third game.
fn meddled_run(scratch: &Scratch, meddling: &str) -> assert_cmd::assert::Assert {
    let script = format!("[ $(wc -l <j) != 3 ] || [ -e done ] || {{ {meddling}; touch done; }}");
    scratch.write("bot.sh", script + "\nexec mock-player plays-one-game");
    let run = "match mastermind --games 6 --seed 1 --move-time 60s --player 'sh bot.sh' --fresh";
    scratch.pegboard(&format!("{run} --journal j")).assert()
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_journal_that_is_taken_away_during_a_run_is_recovered() {
    for meddling in ["rm j", "cp j copy; mv copy j", "mv j elsewhere"] {
        let scratch = Scratch::new();
        let run = meddled_run(&scratch, meddling).code(2);
        let said = stderr(&run.stderr(contains("j was moved, deleted or replaced during the run")));
        let copy = said.split("Every game is in ").nth(1).unwrap().split(';').next().unwrap();
        assert!(fs::read_to_string(copy).unwrap().lines().count() >= 4);
        fs::rename(copy, scratch.path("j")).unwrap();
        meddled_run(&scratch, meddling).success();
        assert_eq!(scratch.read("j").lines().count(), 7);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_journal_that_is_cut_short_during_a_run_is_an_error() {
    let scratch = Scratch::new();
    let run = meddled_run(&scratch, "head -n 2 j >start; cat start >j");
    run.code(2).stderr(contains("j was changed by another program during the run"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_system_without_locks_or_sync_gets_one_warning() {
    for (feature, warning) in [("flock", "j cannot be locked"), ("sync", "j cannot be synced")] {
        let scratch = Scratch::new();
        let script = format!("mock-player without {feature} pegboard {SMALL} --journal j");
        let run = shell(&script).current_dir(scratch.dir()).assert().success();
        assert_eq!(stderr(&run).matches(warning).count(), 1, "{}", stderr(&run));
        assert_eq!(json_of(&mut scratch.pegboard("report j")), json_of(&mut pegboard(SMALL)));
    }
    let search = "mock-player without flock pegboard solve mastermind --pegs 2 --journal j";
    let scratch = Scratch::new();
    let run = shell(search).current_dir(scratch.dir()).assert();
    run.success().stderr(contains("j cannot be locked"));
}

#[test]
fn a_rerun_is_refused_until_those_whose_files_have_changed_are_redone() {
    let scratch = Scratch::new();
    let play = "exec mock-player honest";
    scratch.write("ann/bot.sh", play).write("ann/lib/moves", "1").write("bob.sh", play);
    scratch.write("cy/bot.sh", play).write("cy/program", "stale\0");
    let file = r#"game = 'mastermind'
        games = 2
        journal = 'j'
        player = [
            { name = 'ann', dir = 'ann', command = 'sh bot.sh' },
            { name = 'bob', command = 'sh bob.sh' },
            { name = 'cy', dir = 'cy', command = 'sh bot.sh', build = 'sh -c "date >log; echo >>program"' },
        ]"#;
    scratch.write("t.toml", file);
    let rerun = |flags: &str| scratch.pegboard(&format!("tournament t.toml {flags}")).assert();
    rerun("").success();
    rerun("").success();

    scratch.write("ann/lib/moves", "2").write("bob.sh", format!("{play} 1122"));
    let journal = scratch.read("j");
    rerun("")
        .code(2)
        .stderr(contains("(lib/moves)"))
        .stderr(contains("with --redo ann --redo bob,"));
    rerun("--redo bob").code(2).stderr(contains("with --redo ann,"));
    assert_eq!(scratch.read("j"), journal);
    rerun("--redo ann --redo bob").success();
    scratch.write("ann/helper.py", "").write("ann/notes", "");
    rerun("").code(2).stderr(contains("`ann`, which has changed since (helper.py)"));
}

#[test]
fn a_file_that_a_bot_writes_for_itself_is_no_change() {
    let scratch = Scratch::new();
    scratch.write("ann/bot", "mock-player stamps diary\nmock-player honest").write("ann/diary", "");
    let player = "[[player]]\nname = 'ann'\ndir = 'ann'\ncommand = 'mock-player runs bot'";
    scratch.write("t.toml", format!("game = 'mastermind'\n{player}"));
    let run = |flags: &str| scratch.pegboard(&format!("tournament t.toml {flags}")).assert();
    run("--journal j --games 1").success();
    // It writes in other runs too.
    run("--games 1").success();
    run("--journal j --games 2").success();
    scratch.write("ann/bot", "mock-player honest 1122");
    run("--journal j --games 3").code(2).stderr(contains("has changed since (bot)"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn after_a_killed_run_only_what_the_bot_was_seen_to_write_is_its_own() {
    let scratch = Scratch::new();
    let bot = "echo >>diary.txt
        if [ -e ../armed ] && [ $(wc -l <diary.txt) = 3 ]; then kill -9 $PPID; fi
        exec mock-player honest $(cat book.txt)";
    scratch.write("ann/bot.sh", bot).write("ann/diary.txt", "").write("ann/book.txt", "1122");
    let player = "[[player]]\nname = 'ann'\ndir = 'ann'\ncommand = 'sh bot.sh'";
    scratch.write("t.toml", format!("game = 'mastermind'\ngames = 4\nfresh = true\n{player}"));
    let run = || scratch.pegboard("tournament t.toml --journal j").assert();
    scratch.write("armed", "");
    run().interrupted();

    scratch.write("ann/book.txt", "3344");
    run().code(2).stderr(contains("has changed since (book.txt)"));
    scratch.write("ann/book.txt", "1122");
    run().success();
    assert_eq!(scratch.read("ann/diary.txt").lines().count(), 5);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_data_file_that_a_script_names_is_part_of_it() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", "echo >>diary.txt; exec mock-player honest $(cat data/book.txt)");
    scratch.write("data/book.txt", "1122").write("diary.txt", "").write("other.txt", "");
    let run = |games| {
        let flags = format!("--games {games} --journal j --player 'sh bot.sh'");
        scratch.pegboard(&format!("match mastermind {flags}")).assert()
    };
    run(1).success();
    scratch.write("other.txt", "more");
    run(2).success();
    scratch.write("data/book.txt", "3344");
    run(3).code(2).stderr(contains("has changed since (data/book.txt)"));
}

#[test]
fn a_data_file_that_a_games_program_names_is_part_of_it_unless_it_is_the_journal() {
    if !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    let rules = include_str!("../bots/scripted_game.py").replace("sys.argv[1]", "'rules.json'");
    scratch.write("game.py", rules + "# Its games are kept in j.jsonl\n").write("rules.json", "{}");
    let players = "--player builtin:first --player builtin:random";
    let run = |games| {
        let game = format!("'program:python3 game.py' --games {games}");
        scratch.pegboard(&format!("match {game} {players} --journal j.jsonl")).assert()
    };
    run(1).success();
    run(2).success();
    scratch.write("rules.json", r#"{"over":{"scores":[0,1]}}"#);
    run(3).code(2).stderr(contains("program"));
}

#[test]
fn a_module_that_python_is_told_to_run_is_watched() {
    if !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    let players = "--player 'a=python3 -m course.bot' --player builtin:first";
    let run = format!("match connect-four --games 1 --journal j {players}");
    scratch.write("course/bot.py", include_str!("../../examples/players/legal.py"));
    scratch.pegboard(&run).assert().success();
    scratch.write("course/bot.py", "");
    scratch.pegboard(&run).assert().code(2).stderr(contains("course/bot.py"));
}

#[test]
fn a_module_that_a_script_imports_is_part_of_it() {
    if !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    scratch
        .write("bot.py", "from lib import brain")
        .write("lib/brain.py", include_str!("../../examples/players/legal.py"));
    let run = || {
        scratch.pegboard("match connect-four --games 1 --journal j --player builtin:first --player 'python3 bot.py'").assert()
    };
    run().success();
    // Release 2 recorded no imports.
    let mut lines = json_lines(&scratch.read("j"));
    let files = lines[0]["entrants"][1]["files"].as_object_mut().unwrap();
    assert!(files.remove("lib/brain.py").is_some());
    scratch.write("j", String::from_iter(lines.iter().map(|line| format!("{line}\n"))));
    scratch.write("other.py", "");
    run().success();
    scratch.write("lib/brain.py", "");
    run().code(2).stderr(contains("has changed since (lib/brain.py)"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_script_that_a_script_runs_is_part_of_it() {
    for line in ["exec sh ./inner.sh", r#"exec sh "$(dirname "$0")/inner.sh""#] {
        let scratch = Scratch::new();
        scratch.write("run.sh", line).write("inner.sh", "exec pegboard bot minimax");
        let run = || {
            scratch.pegboard("match mastermind --games 1 --journal j --player 'sh run.sh'").assert()
        };
        run().success();
        scratch.write("inner.sh", "exec pegboard bot entropy");
        run().code(2).stderr(contains("has changed since (inner.sh)"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_shared_harness_is_part_of_each_submission_in_a_tournament() {
    let scratch = Scratch::new();
    let file =
        "game = 'mastermind'\nsubmissions = 'in'\n[defaults]\ncommand = 'sh {root}/harness.sh'";
    scratch
        .write("t.toml", file)
        .write("in/ann/a", "")
        .write("harness.sh", "exec mock-player honest");
    let run = |games| {
        scratch.pegboard(&format!("tournament t.toml --journal j --games {games}")).assert()
    };
    run(1).success();
    run(2).success();
    scratch.write("harness.sh", "exit 1");
    run(3).code(2).stderr(contains("--redo ann"));
}

/// While the file `outage` exists, the bot crashes in each game after its first two.
const FLAKY: &str = "echo >>starts; [ -e outage ] && [ $(wc -l <starts) -gt 2 ] && exit 1
    exec pegboard bot first-consistent";

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn only_the_games_lost_to_an_outage_are_played_again() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", FLAKY);
    let players = format!("--player 'a=sh bot.sh' {}", mock_player("gives-up"));
    let run = format!("match mastermind --games 8 --seed 1 --fresh --max-faults 3 {players}");
    let unbroken = json_of(&mut scratch.pegboard(&run));

    let again = |flags: &str| scratch.pegboard(&format!("{run} --journal j {flags}"));
    scratch.write("outage", "").write("starts", "");
    assert_eq!(json_of(&mut again(""))["cheaters"], json!(["a"]));
    fs::remove_file(scratch.path("outage")).unwrap();
    scratch.write("starts", "");
    again("--redo-faults timeout").assert().stderr(contains("0 games lost to timeout set aside"));
    assert_eq!(json_of(&mut again("--redo-faults Timeout,crashed")), unbroken);
    assert_eq!(scratch.read("starts").len(), 6);

    assert_eq!(json_of(&mut again("")), unbroken);
    assert_eq!(json_of(&mut scratch.pegboard("report j --html page")), unbroken);
    assert!(!scratch.read("page").contains("owed an answer"));
    let replay = json_of(&mut scratch.pegboard("replay j --player a --game 3"));
    assert!(replay["outcome"]["solved"].is_u64(), "{replay}");

    let mut piped = shell("cat j | pegboard report /dev/stdin --json --html piped");
    assert_eq!(
        json_lines(&stdout(&piped.current_dir(scratch.dir()).assert().success())),
        [unbroken]
    );
    assert_eq!(scratch.read("piped"), scratch.read("page"));
    shell("yes | pegboard report /dev/stdin").assert().code(2).stderr(contains("is not a journal"));
    again("--redo-faults late").assert().code(2).stderr(contains("choose build-failed"));
    let unrecorded = scratch.pegboard(&format!("{run} --redo-faults crashed")).assert();
    unrecorded.code(2).stderr(contains("needs a --journal"));
}

#[test]
fn raising_the_games_extends_a_journal() {
    let players =
        "--seed 4 --player a=builtin:random --player b=builtin:random --player c=builtin:random";
    for (game, games_a_deal) in [("mastermind", 3), ("connect-four", 6), ("tsuro", 3)] {
        let scratch = Scratch::new();
        let run = |flags: &str| scratch.pegboard(&format!("match {game} {players} {flags}"));
        json_of(&mut run("--games 2 --journal j"));
        let start = scratch.read("j");
        scratch.write("copy", &start);
        json_of(&mut run("--games 3 --journal j"));
        let whole = json_of(&mut run("--games 7"));
        for _ in 0..2 {
            assert_eq!(json_of(&mut run("--games 7 --journal j")), whole);
        }
        assert!(scratch.read("j").starts_with(&start));
        assert_eq!(scratch.read("j").matches(r#"{"type":"game""#).count(), 7 * games_a_deal);
        for journals in ["j", "j copy", "copy j"] {
            assert_eq!(json_of(&mut scratch.pegboard(&format!("report {journals}"))), whole);
        }
        let lowered = stderr(&run("--games 3 --journal j").assert().code(2));
        assert!(lowered.contains("games setting is 7 in the first and 3"), "{lowered}");
    }
}

#[test]
fn a_knockout_or_a_shard_is_not_extended() {
    for flags in ["--format knockout", "--shard 1/2"] {
        let scratch = Scratch::new();
        let command =
            format!("match mastermind --seed 1 --journal j --player builtin:random {flags}");
        scratch.pegboard(&command).args(["--games", "2"]).assert().success();
        scratch.pegboard(&command).args(["--games", "4"]).assert().code(2);
    }
}

#[test]
fn source_that_a_build_does_not_name_is_never_taken_for_the_bots_own() {
    let scratch = Scratch::new();
    // As far as the referee can tell, its author edits it during the run.
    let player = "name = 'ann'\ndir = 'ann'\nbuild = 'mock-player stamps log'\ncommand = 'mock-player runs bot'";
    scratch.write(
        "t.toml",
        format!("game = 'mastermind'\ngames = 1\njournal = 'j'\n[[player]]\n{player}"),
    );
    scratch.write("ann/bot", "mock-player stamps bot.c\nmock-player honest").write("ann/bot.c", "");
    scratch.pegboard("tournament t.toml").assert().success();
    scratch.pegboard("tournament t.toml").assert().code(2).stderr(contains("(bot.c)"));
}

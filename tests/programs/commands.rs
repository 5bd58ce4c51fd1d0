//! What all commands share: usage errors, help and closed streams.

use std::path::MAIN_SEPARATOR;

use predicates::str::contains;

use crate::setup::*;

#[test]
fn wrong_usage_names_the_cause_and_exits_with_2() {
    let play = "match mastermind --player builtin:random";
    for (arguments, cause) in [
        ("match chess --player x", "bulls-and-cows"),
        ("match mastermind", "--player"),
        ("match mastermind --player builtin:clever", "first-consistent"),
        (&format!("{play} --hard"), "mastermind has no rule `hard`"),
        (&format!("{play} --pegs 13"), "from 1 to 12"),
        (&format!("{play} --secret 9999"), "use only 123456"),
        (&format!("{play} --games 0"), "from 1 to"),
        (&format!("{play} --games 5 --all-secrets"), "cannot be used with"),
        (&format!("{play} --move-time 5"), "such as 500ms"),
        ("engine --pegs 5", "need a GAME"),
        ("engine wordle --length 6", "--answers"),
        ("match tsuro --player builtin:second-s", "seats 3 at a table"),
        (
            "match tsuro --player a --player b --player c --all-secrets",
            "only a guessing game is dealt by its secrets",
        ),
        (&format!("{play} --format knockout --shard 1/2 --seed 1"), "cannot be shared out"),
        (&format!("{play} --shard 3/2"), "I from 1 to N"),
        ("report absent.jsonl", "absent.jsonl cannot be read"),
        ("bot clever", "first-consistent"),
    ] {
        pegboard(arguments).assert().code(2).stdout("").stderr(contains(cause));
    }
}

#[test]
fn every_command_has_its_summary_and_an_example_in_its_help() {
    let help = stdout(&pegboard("--help").assert().success());
    let (_, after_heading) = help.split_once("Commands:\n").unwrap();
    let listing = after_heading.split("\n\n").next().unwrap();
    let commands: Vec<_> = listing.lines().filter_map(|line| line.trim().split_once(' ')).collect();
    assert!(commands.iter().any(|&(command, _)| command == "engine"));
    for (command, summary) in commands.into_iter().filter(|&(command, _)| command != "help") {
        let own_help = stdout(&pegboard(&format!("{command} --help")).assert().success());
        assert!(own_help.starts_with(summary.trim()) && own_help.contains("Example"), "{own_help}");
    }
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    for arguments in [
        "schema",
        "licenses",
        "completions bash",
        "engine wordle",
        "match jotto --player builtin:random",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(PEGBOARD, arguments).stdout(writer).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{arguments}: {stderr}");
        assert!(stderr.lines().all(|line| line.starts_with("seed: ")), "{arguments}: {stderr}");
    }
}

#[test]
fn the_word_lists_notice_is_whole_and_marked_as_modified() {
    let run = pegboard("licenses").assert().success().stdout(contains("MODIFIED"));
    run.stdout(contains("Kevin Atkinson")).stdout(contains("UK Advanced Cryptics Dictionary"));
}

#[test]
fn stress_prints_its_seed_first_and_repeats_with_it() {
    let run = pegboard("stress --games 50").assert().success().stdout(contains("50 games and"));
    let seed = stderr(&run).strip_prefix("seed: ").unwrap().trim().to_owned();
    pegboard(&format!("stress --games 50 --seed {seed}")).assert().stdout(stdout(&run));
    pegboard("stress tsuro --for 50ms")
        .assert()
        .success()
        .stdout(contains("no invariant was broken"));
}

#[test]
fn a_newcomers_slip_is_told_what_to_do_instead() {
    let scratch = Scratch::new();
    scratch
        .write("class.csv", "name,command\nann,./bot\n")
        .write("cases/x_in.json", "{}")
        .write("bot.py", "");
    scratch
        .write("t.toml", "game = 'jotto'\n[[player]]\nname = ''\ncommand = 'x'")
        .write("p.json", "{\n\"rack\":\"A\",}");
    for (command, advice) in [
        ("pegboard match jotto --player python3 bot.py", "put a whole command in quotes"),
        ("pegboard check jotto --player python3 bot.py", "put a whole command in quotes"),
        ("pegboard match jotto --player ./bot.py", "as in `python3 bot.py`"),
        ("pegboard match jotto --player minimax", "write builtin:minimax"),
        ("pegboard match jotto --games 1 --player builtin:random --memory 64", "without --sandbox"),
        ("pegboard match jotto --games 2 --player builtin:random --journal j", "random"),
        (
            "pegboard match jotto --games 2 --player builtin:random --journal j",
            "has 2 games already",
        ),
        ("pegboard report j --csv -", "name a file"),
        ("pegboard tournament class.csv", "is a roster"),
        ("pegboard tournament t.toml", "line 3: `name` has a wrong value; it is empty"),
        ("pegboard report t.toml", "--journal writes one"),
        ("pegboard hint scrabble --position p.json", "p.json line 2: trailing comma"),
        ("xref cases", &format!("skipped cases{MAIN_SEPARATOR}x_in.json")),
    ] {
        let (program, arguments) = command.split_once(' ').unwrap();
        let mut run = if program == "xref" { xref(arguments) } else { pegboard(arguments) };
        let run = run.current_dir(scratch.dir()).assert();
        let said = stdout(&run) + &stderr(&run);
        assert!(said.contains(advice), "{command}: {said}");
    }
}

#[test]
fn the_csv_has_its_columns_even_if_nobody_is_ranked() {
    let scratch = Scratch::new();
    scratch.pegboard("match jotto --player ./absent --journal j").assert().success();
    scratch.pegboard("report j --csv grades.csv").assert().success();
    assert!(scratch.read("grades.csv").starts_with("name,status,rank,fault,games,solved,"));
}

#[test]
fn a_file_past_its_limit_is_refused_with_the_limit() {
    let scratch = Scratch::new();
    scratch
        .write("big.gcg", "a\n".repeat((2 << 20) + 1))
        .write("t.toml", "game = 'jotto'\nroster = 'big.gcg'");
    for command in [
        "replay big.gcg",
        "play --info big.gcg",
        "tournament t.toml",
        "hint scrabble --position big.gcg",
    ] {
        let run = scratch.pegboard(command).assert().code(2);
        assert!(stderr(&run).contains("big.gcg is larger than the limit of 4 MiB"), "{command}");
    }
}

#[test]
fn once_a_game_is_named_the_help_has_only_its_rules() {
    let some = ["--pegs", "--no-repeats", "--hard", "--lexicon", "--variant", "--seats", "--role"];
    for (arguments, shown) in [
        ("match --help", &some[..]),
        ("match connect-four --help", &["--seats"]),
        ("match --seed wordle -h Scrabble", &["--lexicon", "--seats"]),
        ("check wordle --help", &["--hard", "--role"]),
        ("compare mastermind a --help", &["--pegs", "--no-repeats", "--role"]),
        ("engine 'program:touch started' --help", &["--seats"]),
        ("review jotto --help", &[]),
    ] {
        let help = stdout(&pegboard(arguments).assert().success());
        let is_listed = |flag: &&str| help.contains(&format!("\n      {flag}"));
        assert_eq!(Vec::from_iter(some.into_iter().filter(is_listed)), shown, "{arguments}");
        assert!(help.contains("--rule <"), "{arguments}");
    }
}

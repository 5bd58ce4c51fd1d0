//! Marks against each of several baselines, on a scale, and when they are in doubt.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

const LADDER: &str = "game = 'connect-four'
    games = 10
    seed = 1
    baseline = ['weak=mock-player searches 1', 'strong=builtin:lookahead']
    player = ['ann=mock-player searches 2']
";

fn with_marks(file: &str, tests: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    let mark = |(number, test)| format!("[[mark]]\nname = 'm{number}'\npoints = 10\n{test}\n");
    scratch.write("t.toml", file.to_owned() + &String::from_iter((1..).zip(tests).map(mark)));
    scratch
}

#[test]
fn a_mark_counts_only_the_games_against_its_baseline() {
    let tests = [
        "against = 'weak'\nmean-over = 0.6",
        "against = 'strong'\nmean-over = 0.6",
        "against = 'weak'\nscale = [0.5, 1]",
        "against = 'strong'\nscale = [1, -1]",
        "scale = [0, 0.1]",
    ];
    let scratch = with_marks(LADDER, &tests);
    let grades =
        json_of(&mut scratch.pegboard("grade t.toml --journal j --csv csv --feedback pages"));
    // The journal says who won each game.
    let tally = |baseline: &str| {
        let mut tally = [0; 3];
        for game in json_lines(&scratch.read("j")) {
            let Some(ranks) = game["outcome"]["ranked"].as_array() else { continue };
            if game["players"].as_array().unwrap().contains(&json!(baseline)) {
                let winner = &game["players"][ranks[0][0].as_u64().unwrap() as usize];
                tally[if ranks.len() == 1 {
                    1
                } else if winner == "ann" {
                    0
                } else {
                    2
                }] += 1;
            }
        }
        tally
    };
    let [weak, strong] = ["weak", "strong"].map(tally);
    let share = |[wins, draws, _]: [u32; 3]| f64::from(2 * wins + draws) / 40.0;
    let expected = [10.0, 0.0, 20.0 * (share(weak) - 0.5), 5.0 * (1.0 - share(strong)), 10.0];
    for (mark, expected) in grades["entrants"][0]["marks"].as_array().unwrap().iter().zip(expected)
    {
        assert!((mark["points"].as_f64().unwrap() - expected).abs() < 1e-9, "{mark} {expected}");
    }
    let counts = Vec::from_iter([weak, strong].concat().iter().map(u32::to_string)).join(",");
    assert!(
        scratch
            .read("csv")
            .contains("wins against strong,draws against strong,losses against strong\n")
    );
    assert!(scratch.read("csv").ends_with(&format!(",{counts}\n")));
    let line = format!("Against weak: won {}, drew {}, lost {}", weak[0], weak[1], weak[2]);
    assert!(scratch.read("pages/ann.txt").contains(&line));
}

#[test]
fn a_scale_is_missed_only_at_no_points() {
    for (scale, status) in [("[0, 1]", 0), ("[0.99, 1]", 1)] {
        let scratch = with_marks(LADDER, &[&format!("scale = {scale}")]);
        let run = "grade t.toml --player 'mock-player searches 2' --games 2 --junit xml";
        scratch.pegboard(run).assert().code(status);
        assert_eq!(scratch.read("xml").contains("<failure"), status == 1);
    }
}

#[test]
fn a_mark_that_makes_no_sense_is_refused_before_anything_runs() {
    let alone =
        "game = 'mastermind'\nbaseline = 'weak=builtin:random'\nplayer = 'builtin:minimax'\n";
    for (file, test, cause) in [
        (LADDER, "against = 'nobody'\nmean-over = 0.5", "`nobody`, which is no baseline"),
        (LADDER, "against = 'weak'\ncheck = true", "`against` goes with"),
        (LADDER, "scale = [0.5, 0.5]", "such as [0.3, 0.8]"),
        (LADDER, "scale = [0, 1, 2]", "such as [0.3, 0.8]"),
        (LADDER, "scale = [0, nan]", "such as [0.3, 0.8]"),
        (LADDER, "scale = [30, 80]", "a mean here is from 0 to 1"),
        (LADDER, "scale = [1, 2]", "a mean here is from 0 to 1"),
        (LADDER, "mean-over = 60", "a mean here is from 0 to 1"),
        (alone, "scale = [0.8, 0.3]", "a mean here is from 1 to 11"),
        (LADDER, "scale = [0, 1]\nmean-over = 1", "exactly one of"),
        (alone, "against = 'weak'\nmean-under = 5", "plays mastermind alone"),
    ] {
        let scratch = with_marks(file, &[test]);
        scratch.pegboard("grade t.toml --journal j").assert().code(2).stderr(contains(cause));
        assert_eq!(scratch.read("j"), "");
    }
}

#[test]
fn a_mark_that_rests_on_one_game_played_again_and_again_is_in_doubt() {
    let scratch = with_marks(LADDER, &["beats = 'weak'", "against = 'weak'\nscale = [0, 1]"]);
    let run = scratch.pegboard("grade t.toml --opening 0 --feedback pages").assert().success();
    assert_eq!(stdout(&run).matches('?').count(), 2);
    run.stdout(contains("?0")).stderr(contains("is in doubt for ann"));
    assert!(scratch.read("pages/ann.txt").contains("--opening"));
}

const GUESSERS: &str = "game = 'mastermind'\npegs = 3\nbaseline = 'base=builtin:most-parts'\n";

#[test]
fn a_bot_that_is_behind_by_chance_is_in_doubt_and_one_that_is_surely_behind_is_not() {
    let scratch = with_marks(GUESSERS, &["beats = 'base'"]);
    let grade = |flags: &str| scratch.pegboard(&format!("grade t.toml --seed 1 {flags}")).assert();
    let close = grade("--player builtin:random-consistent --games 2");
    close.stdout(contains("is -0.").and(contains("within chance")).and(contains("behind").not()));
    let far = grade("--player builtin:first-consistent --games 40");
    far.stdout(contains("so it is behind").and(contains("within chance").not()));
}

#[test]
fn a_bot_that_plays_just_as_its_baseline_does_is_not_told_to_hope_for_more_games() {
    let scratch = with_marks(GUESSERS, &["beats = 'base'"]);
    let mut run = scratch.pegboard("grade t.toml --seed 1 --games 20 --player builtin:most-parts");
    run.assert().code(1).stdout(contains("is 0.000").and(contains("within chance").not()));
}

#[test]
fn a_baseline_with_a_mistake_in_its_table_is_not_also_called_absent() {
    let file = format!("{GUESSERS}[[player]]\nname = 'own'\ndir = 'lost'\nbaseline = true\n");
    let scratch = with_marks(&file, &["beats = 'own'"]);
    let run = scratch.pegboard("grade t.toml").assert().code(2);
    run.stderr(contains("`dir` is lost").and(contains("no baseline").not()));
}

#[test]
fn a_mean_over_all_secrets_is_exact_unless_the_bot_has_chance_in_it() {
    for (bot, is_exact) in [("minimax", true), ("random-consistent", false)] {
        let run = format!("--all-secrets --seed 1 --player builtin:{bot}");
        let standings = json_of(&mut pegboard(&format!("match mastermind --pegs 3 {run}")));
        let scratch =
            with_marks(GUESSERS, &[&format!("mean-under = {}", row(&standings, bot)["mean"])]);
        let text = stdout(&scratch.pegboard(&format!("grade t.toml {run}")).assert());
        assert_eq!(
            [text.contains("exactly"), text.contains("interval")],
            [is_exact, !is_exact],
            "{text}"
        );
        assert!(!is_exact || !text.contains("within chance"));
    }
}

#[test]
fn no_figure_leaves_the_possible_range_and_a_review_counts_a_dead_bots_forfeits() {
    let scratch = with_marks("game = 'mastermind'\nseed = 1\n", &["mean-under = 5"]);
    let numbers =
        |value: &Value| Vec::from_iter(value.as_array().unwrap().iter().flat_map(Value::as_f64));
    for (bot, games) in [("builtin:random", 2), ("'mock-player crashes'", 30)] {
        let run =
            format!("grade t.toml --player {bot} --games {games} --journal j{games} --csv csv");
        scratch.pegboard(&run).assert().code(1);
        let review =
            json_of(&mut scratch.pegboard(&format!("review j{games}")))["players"][0].clone();
        assert_eq!(review["games"], games);
        let mean = review["expected_mean"].as_f64().unwrap();
        assert!(
            numbers(&review["interval"])
                .into_iter()
                .chain([mean])
                .all(|end| (4.34..=11.0).contains(&end)),
            "{review}"
        );
        assert!(scratch.read("csv").contains(&format!(",{mean},")), "{}", scratch.read("csv"));
    }
    let sweep =
        json_of(&mut pegboard("compare connect-four builtin:first builtin:lookahead --seed 1"));
    assert_eq!(numbers(&sweep["interval"])[1], 1.0);
}

#[test]
fn a_long_schedule_allows_more_faults() {
    let run =
        "match mastermind --max-guesses 2 --seed 1 --player 'a=mock-player crashes-on-history'";
    let standings = json_of(&mut pegboard(&format!("{run} --games 400")));
    assert!(row(&standings, "a")["faults"]["crashed"].as_u64().unwrap() > 10);
    assert_eq!(
        json_of(&mut pegboard(&format!("{run} --games 400 --max-faults 10")))["cheaters"],
        json!(["a"])
    );
}

#[test]
fn a_few_games_that_went_as_the_baselines_did_settle_nothing() {
    let scratch = Scratch::new();
    let file = "game = 'mastermind'\ngames = 3\nbaseline = ['base=builtin:most-parts']\n\
                [[mark]]\nname = 'm'\npoints = 1\nbeats = 'base'";
    scratch.write("t.toml", file);
    let run = scratch.pegboard("grade t.toml --player builtin:expected-size --seed 8").assert();
    assert!(stdout(&run).contains("to 0.000), which is not a clear one. That is within chance"));
}

#[test]
fn a_dead_bot_is_in_no_doubt() {
    let scratch = Scratch::new();
    let file = "game = 'connect-four'\ngames = 3\nbaseline = ['builtin:random']\n\
                player = ['dead=mock-player crashes']\n[[mark]]\nname = 'm'\npoints = 1\n";
    scratch.write("t.toml", format!("{file}scale = [0.05, 0.8]"));
    let run = scratch.pegboard("grade t.toml").assert().success();
    assert!(!stdout(&run).contains('?') && !stderr(&run).contains("within chance"));
}

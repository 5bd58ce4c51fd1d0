//! `review`, of one game and of a journal.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

fn moves(arguments: &str) -> Vec<Value> {
    json_of(&mut pegboard(&format!("review {arguments}")))["moves"].as_array().unwrap().clone()
}

/// What best play needs, plus all that was lost, less all the luck.
fn guesses_taken(moves: &[Value]) -> f64 {
    let net = moves.iter().map(|one| number(&one["lost"]) - number(&one["luck"]));
    number(&moves[0]["best_expected"]) + net.sum::<f64>()
}

/// The totals come from an independent program.
#[test]
fn each_guess_has_its_exact_totals() {
    for case in json_lines(include_str!("../cases/reviews.jsonl")) {
        let guesses =
            Vec::from_iter(case["guesses"].as_array().unwrap().iter().filter_map(Value::as_str));
        let found = moves(&format!("mastermind --secret {} {}", case["secret"], guesses.join(" ")));
        assert_eq!(found.len(), guesses.len());
        for (found, expected) in found.iter().zip(case["moves"].as_array().unwrap()) {
            let remaining = number(&expected["remaining"]);
            assert_eq!(
                (&found["remaining"], &found["exact"]),
                (&expected["remaining"], &json!(true))
            );
            assert_close(
                number(&found["best_expected"]) * remaining,
                number(&expected["best_total"]),
            );
            assert_close(number(&found["expected"]) * remaining, number(&expected["total"]));
        }
        assert_close(guesses_taken(&found), guesses.len() as f64);
    }
}

#[test]
fn rows_give_the_same_review_and_a_probe_names_the_rows_that_it_ignores() {
    let found = moves("mastermind 1122=1,0 1344=0,1 3526=1,2 1462=1,1 3632=4,0");
    assert_eq!(found, moves("mastermind --secret 3632 1122 1344 3526 1462 3632"));
    assert_eq!((&found[0]["best"], &found[3]["contradicts"]), (&json!("1123"), &json!([1, 2, 3])));
    assert_eq!(found[2]["contradicts"], json!([]));
}

#[test]
fn estimates_add_up_too_whatever_the_board_or_the_words() {
    for (game, guesses) in [
        ("wordle --secret cakes", "zzzzq crane cakes"),
        ("wordle --hard --secret forge", "crane horse forge"),
        ("jotto --secret forge", "crane ghost forge"),
        ("mastermind --pegs 5 --colors 8 --secret 12345", "11223 44556 12345"),
    ] {
        let found = moves(&format!("{game} {guesses}"));
        assert_close(guesses_taken(&found), 3.0);
        assert_eq!(found[0]["exact"], false, "{game}");
    }
}

#[test]
fn the_text_of_an_estimate_has_no_negative_cost() {
    let text = stdout(&pegboard("review jotto --secret fuzzy crane").assert().success());
    let row = text.lines().find(|line| line.contains("crane=0")).unwrap();
    assert!(row.contains(" Best ") && row.contains(" 0.00 "), "{text}");
}

#[test]
fn a_game_that_went_past_the_guess_limit_has_no_last_chance() {
    let game = "review mastermind --secret 3632 1122 1344 3526 1462 3632";
    let text = |flags: &str| stdout(&pegboard(&format!("{game} {flags}")).assert().success());
    assert_eq!(text("--max-guesses 4"), text(""));
}

#[test]
fn rows_that_are_no_game_are_refused() {
    for (arguments, cause) in [
        ("mastermind", "give each guess"),
        ("mastermind 1122", "has no score"),
        ("mastermind 1122=4,0 1123=3,0", "after the winning guess"),
        ("mastermind 1111=1,0 1122=0,0", "no code fits row 1"),
        ("mastermind --secret 1111 1122=0,0", "the secret does not give"),
        ("wordle --hard --secret forge crane moist", "moist"),
        ("tsuro a", "not a guessing game"),
        ("wordel crane", "no journal of that name"),
        ("tests/cases/journal-1/tsuro-league.jsonl", "only the breakers"),
        ("tests/cases/journal-1/makers-league.jsonl", "only the breakers"),
        ("tests/cases/journal-1/wordle-league.jsonl --player nobody", "has played no game"),
    ] {
        pegboard(&format!("review {arguments}")).assert().code(2).stderr(contains(cause));
    }
}

/// The published totals are 5801 and 5668, and the best is 5625.
#[test]
fn over_all_secrets_the_losses_are_the_whole_gap_to_best_play() {
    let scratch = Scratch::new();
    let league =
        "match mastermind --all-secrets --player builtin:minimax --player builtin:most-parts";
    for shard in 1..=2 {
        scratch
            .pegboard(&format!("{league} --seed 1 --shard {shard}/2 --journal {shard}"))
            .assert()
            .success();
    }
    let players = json_of(&mut scratch.pegboard("review 1 2 1"))["players"].clone();
    for (index, name, lost) in [(0, "most-parts", 43.0), (1, "minimax", 176.0)] {
        let player = &players[index];
        assert_eq!((&player["name"], &player["games"]), (&json!(name), &json!(1296)));
        assert_close(number(&player["lost"]) * 1296.0, lost);
        assert_eq!(player["expected_mean"], player["mean"]);
    }
    // Knuth's opening has a best total of 5702.
    let opening = json!({ "rows": [], "remaining": 1296, "code": "1122", "best": "1123", "lost": 0.059, "times": 1296 });
    assert_eq!(players[1]["costliest"][0], opening);

    scratch.pegboard("report 1 2 --html r.html --feedback f").assert().success();
    for page in [scratch.read("r.html"), scratch.read("f/minimax.txt")] {
        assert!(page.contains("Mean without luck: 4.476") && page.contains("ostliest positions"));
    }
}

#[test]
fn an_unsolved_game_loses_its_charge_and_a_redone_one_no_longer_counts() {
    let scratch = Scratch::new();
    let league =
        "match mastermind --pegs 3 --colors 4 --max-guesses 3 --all-secrets --seed 1 --journal j";
    let standings = json_of(&mut scratch.pegboard(&format!("{league} --player a=builtin:minimax")));
    assert!(row(&standings, "a")["solved"].as_u64() < Some(64));
    let review = || json_of(&mut scratch.pegboard("review j --player a"))["players"][0].clone();
    assert_eq!(review()["expected_mean"], row(&standings, "a")["mean"]);

    let redone = json_of(
        &mut scratch.pegboard(&format!("{league} --player a=builtin:first-consistent --redo a")),
    );
    assert_ne!(row(&redone, "a")["mean"], row(&standings, "a")["mean"]);
    assert_eq!(review()["expected_mean"], row(&redone, "a")["mean"]);
}

#[test]
fn a_player_of_many_openings_is_appraised_roughly_and_without_bias() {
    let scratch = Scratch::new();
    let league = "match wordle --games 60 --seed 1 --player builtin:random-consistent --journal j";
    scratch.pegboard(league).assert().success();
    let review = json_of(&mut scratch.pegboard("review j"));
    let interval = &review["players"][0]["interval"];
    let long_run = "match wordle --games 20000 --seed 2 --player builtin:random-consistent";
    let mean = number(&json_of(&mut scratch.pegboard(long_run))["standings"][0]["mean"]);
    let (low, high) = (number(&interval[0]), number(&interval[1]));
    assert!(low < mean && mean < high && high - low < 0.25, "{mean} and {interval}");
}

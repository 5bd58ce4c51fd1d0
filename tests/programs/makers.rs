//! Code makers in leagues and knockouts.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

const MAKERS: &str = "--role maker --seed 1 --player builtin:honest --player builtin:adversary";

fn total(standings: &Value, name: &str) -> Value {
    row(standings, name)["total_score"].clone()
}

/// Knuth's strategy needs five guesses at worst. With one peg, each guess rules out one colour.
#[test]
fn the_adversary_forces_the_worst_case_that_is_known() {
    for (game, guesses) in [
        ("mastermind --breaker minimax", 5),
        ("mastermind --pegs 1 --colors 9", 9),
        ("mastermind --pegs 1 --colors 9 --max-guesses 3", 4),
    ] {
        let standings = json_of(&mut pegboard(&format!("match {game} --games 20 {MAKERS}")));
        assert_eq!(total(&standings, "adversary"), 20 * guesses, "{game}");
        assert_eq!(standings["winners"], json!([["adversary"], ["honest"]]), "{game}");
    }
}

/// With one peg of nine colours, the secret is as likely to be the first guess as the ninth.
#[test]
fn an_honest_maker_earns_the_breakers_mean() {
    let standings = json_of(&mut pegboard(&format!(
        "match mastermind --pegs 1 --colors 9 --games 2000 {MAKERS}"
    )));
    let mean = row(&standings, "honest")["mean"].as_f64().unwrap();
    assert!((mean - 5.0).abs() < 0.2, "{mean}");
    assert_eq!(standings["breaker"], "random-consistent");
}

#[test]
fn the_makers_play_alike_in_and_out_of_process_in_every_game() {
    for game in ["mastermind", "bulls-and-cows", "jotto", "wordle --hard"] {
        let bots = "--player 'a=pegboard bot adversary' --player 'h=pegboard bot honest'";
        let standings = json_of(&mut pegboard(&format!("match {game} --games 5 {MAKERS} {bots}")));
        for (bot, built_in) in [("a", "adversary"), ("h", "honest")] {
            assert_eq!(total(&standings, bot), total(&standings, built_in), "{game}");
            assert_eq!(row(&standings, bot)["faults"], json!({}), "{game}");
        }
    }
}

#[test]
fn a_fault_scores_nothing_and_the_journal_has_both_sides_of_the_game() {
    let scratch = Scratch::new();
    let settings = "game = 'mastermind'\nrole = 'maker'\nbreaker = 'first-consistent'\ngames = 3";
    let players = "player = ['builtin:adversary', 'liar=mock-player denies-all']";
    let file = format!("{settings}\npegs = 1\ncolors = 2\njournal = 'j'\n{players}");
    scratch.write("t.toml", file);
    let standings = json_of(&mut scratch.pegboard("tournament t.toml"));
    assert_eq!(total(&standings, "liar"), 0);
    assert_eq!(row(&standings, "liar")["faults"], json!({ "illegal": 3 }));
    assert_eq!(total(&standings, "adversary"), 6);

    let report = "report j --csv c.csv --html r.html --feedback f";
    assert_eq!(json_of(&mut scratch.pegboard(report)), standings);
    assert!(scratch.read("c.csv").contains("adversary,ranked,1,,3,6,2,2,2,0"));
    assert!(scratch.read("f/liar.txt").contains("--role maker --breaker first-consistent"));
    assert!(scratch.read("r.html").contains("#game=1&amp;player=liar"));
    let replay = json_of(&mut scratch.pegboard("replay j --player adversary"));
    let texts: Vec<&Value> =
        replay["moves"].as_array().unwrap().iter().map(|m| &m["text"]).collect();
    assert_eq!(texts, ["1", "0 black, 0 white", "2", "1 black, 0 white"]);
    assert_eq!(replay["outcome"], json!({ "scored": 2 }));

    let other = scratch.pegboard("tournament t.toml --breaker minimax").assert().code(2);
    other.stderr(contains("the breaker setting is first-consistent"));
    let mut check =
        scratch.pegboard("check mastermind --role maker --player 'mock-player denies-all'");
    check.assert().code(1).stdout(contains("FAILED   makes legal moves"));
    scratch.pegboard("check wordle --role maker --player builtin:honest").assert().success();
}

#[test]
fn a_knockout_ranks_makers_by_their_totals() {
    let flags = "--format knockout --pegs 1 --colors 9 --games 4";
    let standings = json_of(&mut pegboard(&format!("match mastermind {flags} {MAKERS}")));
    assert_eq!(standings["rounds"][0][0]["total_score"]["adversary"], 36);
    assert_eq!(standings["winners"][0], json!(["adversary"]));
}

#[test]
fn what_makers_cannot_do_is_refused() {
    for (arguments, cause) in [
        ("tsuro --role maker --player builtin:first", "no code to make"),
        ("wordle --breaker minimax --player builtin:honest", "needs the `role` maker"),
        ("wordle --player builtin:honest", "`honest` makes codes"),
        ("wordle --role maker --player builtin:minimax", "choose honest or adversary"),
        ("wordle --role maker --player tree:tests/cases/tree-1.jsonl", "cannot be a maker"),
        ("wordle --role maker --all-secrets --player builtin:honest", "keeps its own secret"),
        ("wordle --role maker --breaker optimal --player builtin:honest", "no bound on its time"),
        ("wordle --role maker --breaker best --player builtin:honest", "no strategy `best`"),
        ("mastermind --pegs 12 --role maker --player builtin:honest", "fewer pegs"),
    ] {
        pegboard(&format!("match {arguments}")).assert().code(2).stderr(contains(cause));
    }
}

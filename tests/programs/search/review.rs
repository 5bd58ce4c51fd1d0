//! `pegboard review JOURNAL --game N`

use predicates::str::contains;
use serde_json::json;

use super::plain_solver::Grid;
use super::*;

/// The plain solver is quick from here on.
const FIRST_CHECKED_MOVE: u64 = 31;
const NIM: &str = "'program:python3 nim.py'";

fn word(worth: i32) -> &'static str {
    ["loss", "draw", "win"][(worth + 1) as usize]
}

/// By the plain solver. Each has all the columns that were better, in place of one.
fn late_mistakes(game: &Value) -> Vec<(Value, Vec<usize>)> {
    let (mut grid, mut mistakes) = (Grid::default(), Vec::new());
    for (number, (seat, column)) in (1..).zip(moves_in(game, "column")) {
        if number >= FIRST_CHECKED_MOVE {
            let (before, after) = (grid.worth(seat), grid.worth_of_move(seat, column));
            if after < before {
                let mut best = grid.open_columns();
                best.retain(|&column| grid.worth_of_move(seat, column) == before);
                let (before, after) = (word(before), word(after));
                let claim =
                    json!({ "move": number, "seat": seat, "before": before, "after": after });
                mistakes.push((claim, best));
            }
        }
        grid.drop(seat, column);
    }
    mistakes
}

#[test]
fn in_connect_four_it_finds_the_late_mistakes_that_a_plain_solver_finds() {
    let scratch = Scratch::new();
    let players = "--player builtin:mcts-30 --player builtin:mcts-25";
    let run = format!("match connect-four --games 150 --seed 1 --journal j {players}");
    scratch.pegboard(&run).assert().success();
    let games = games_in(&scratch, "j");
    let judged = games.iter().map(|game| (&game["game"], late_mistakes(game)));
    let flawed = Vec::from_iter(judged.filter(|(_, mistakes)| !mistakes.is_empty()).take(4));
    assert_eq!(flawed.len(), 4);

    for (game, mistakes) in flawed {
        let review = json_of(&mut scratch.pegboard(&format!("review j --game {game}")));
        assert!(review["proved_from"].as_u64().unwrap() <= FIRST_CHECKED_MOVE, "{review}");
        let mut claims = review["mistakes"].as_array().unwrap().clone();
        claims.retain(|claim| claim["move"].as_u64().unwrap() >= FIRST_CHECKED_MOVE);
        assert_eq!(claims.len(), mistakes.len(), "{review}");
        for (claim, (truth, best)) in claims.iter().zip(mistakes) {
            assert!(keeps(&truth, claim), "{claim} is not {truth}");
            assert!(best.iter().any(|&column| claim["better"]["column"] == column), "{claim}");
        }
    }
}

/// Whoever can leave a multiple of 4 sticks wins, and loses the win with any other move.
#[test]
fn in_nim_it_finds_every_mistake_and_marks_those_of_the_opening() {
    let Some(scratch) = with_games() else { return };
    let players = "--player builtin:random --player builtin:first";
    let run = format!("match {NIM} --games 3 --opening 1 --seed 1 --journal j {players}");
    scratch.pegboard(&run).assert().success();
    for game in games_in(&scratch, "j") {
        let (mut left, mut expected) = (10, Vec::new());
        for (number, (seat, take)) in (1..).zip(moves_in(&game, "take")) {
            if left % 4 != 0 && take != left % 4 {
                let mut mistake = json!({
                    "move": number, "seat": seat, "before": "win", "after": "loss",
                    "better": { "take": left % 4 }
                });
                if number == 1 {
                    mistake["opening"] = true.into();
                }
                expected.push(mistake);
            }
            left -= take;
        }
        let review = format!("review j --game {} --program 'python3 nim.py'", game["game"]);
        let review = json_of(&mut scratch.pegboard(&review));
        assert_eq!((&review["proved_from"], &review["mistakes"]), (&json!(1), &json!(expected)));
    }
}

#[test]
fn it_says_in_words_what_it_proved_also_of_a_forfeited_game() {
    let Some(scratch) = with_games() else { return };
    let players = "--player builtin:first --player 'quitter=mock-player gives-up'";
    let run = format!("match {NIM} --games 1 --seed 1 --journal j {players}");
    scratch.pegboard(&run).assert().success();
    let review =
        |game| scratch.pegboard(&format!("review j --game {game} --program 'python3 nim.py'"));
    review(1).assert().success().stdout(
        "Game 1 of nim: first against quitter\n\
         Move 1, by first, turned a win into a loss; take 2 wins.\n\
         No other move was a mistake.\n\
         With best play, the game is a win for first from the start.\n",
    );
    review(2).assert().success().stdout(contains("Nothing is proved of this game, as no move"));
}

#[test]
fn another_program_than_the_journals_is_refused() {
    let Some(scratch) = with_games() else { return };
    let run =
        format!("match {NIM} --games 1 --journal j --player builtin:random --player builtin:first");
    scratch.pegboard(&run).assert().success();
    let nim = scratch.read("nim.py");
    scratch.write("moved.py", &nim).write("misere.py", nim.replace("seat == 0", "seat == 1"));
    scratch.pegboard("review j --game 1 --program 'program:python3 moved.py'").assert().success();
    for (flags, words) in [
        ("", "nothing in a journal is ever run"),
        ("--program 'python3 hex.py'", "plays hex, but the journal has games of nim"),
        ("--program 'python3 misere.py'", "another version of nim"),
        ("--program 'python3 nim.py other'", "another version of nim"),
    ] {
        let review = scratch.pegboard(&format!("review j --game 1 {flags}")).assert();
        review.failure().stderr(contains(words));
    }
}

/// The files are the same, so only playing the game again can tell.
#[test]
fn a_program_that_plays_the_game_otherwise_is_refused() {
    let Some(scratch) = with_games() else { return };
    let nim = scratch.read("nim.py").replace("import sys", "import os, sys");
    let nim = nim.replace("seat == 0", "seat == int(os.getenv('WINNER', 0))");
    scratch.write("nim.py", nim.replace("(1, 2, 3)", "range(int(os.getenv('LEAST', 1)), 4)"));
    let players = "--player a=builtin:first --player b=builtin:first";
    scratch.pegboard(&format!("match {NIM} --games 1 --journal j {players}")).assert().success();
    for (name, value, words) in
        [("WINNER", "1", "does not end as"), ("LEAST", "2", "move 1 is not")]
    {
        let mut review = scratch.pegboard("review j --game 1 --program 'python3 nim.py'");
        review.env(name, value).assert().failure().stderr(contains(words));
    }
}

#[test]
fn only_an_open_game_for_two_is_searched() {
    let Some(scratch) = with_games() else { return };
    let two = "--player builtin:random --player builtin:first";
    for (game, flags, words) in [
        ("'program:python3 race.py sound'", "--game 1", "only an open game"),
        ("'program:python3 gifts.py {}' --seats 1", "--game 1", "only a game for two"),
        (r#"'program:python3 gifts.py {\"rank_by\":\"score\"}'"#, "--game 1", "ranked by score"),
        ("connect-four", "--game 1 --program x", "leave --program out"),
        ("connect-four", "--game 9", "no game numbered 9"),
        ("connect-four", "", "add --game N"),
    ] {
        let _ = fs::remove_file(scratch.path("j"));
        scratch.pegboard(&format!("match {game} --games 1 --journal j {two}")).assert().success();
        scratch.pegboard(&format!("review j {flags}")).assert().failure().stderr(contains(words));
    }
}

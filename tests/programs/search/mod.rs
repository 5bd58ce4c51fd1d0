//! `mcts-N` and the review of an open game, as `docs/search.md` describes them.

mod opponent;
mod plain_solver;
mod review;

use std::fs;

use serde_json::Value;

use crate::setup::*;

/// A folder with the example games `nim.py` and `hex.py`, and the tests' `race.py` and `gifts.py`.
fn with_games() -> Option<Scratch> {
    let scratch = Scratch::new();
    for name in ["nim.py", "hex.py"] {
        scratch.write(name, fs::read(format!("{ROOT}/examples/games/{name}")).unwrap());
    }
    scratch.write("race.py", include_str!("../../bots/quirky_game.py"));
    scratch.write("gifts.py", include_str!("../../bots/gifts_game.py"));
    has("python3").then_some(scratch)
}

/// The lines of a journal's games, in the order of their numbers.
fn games_in(scratch: &Scratch, journal: &str) -> Vec<Value> {
    let mut games = json_lines(&scratch.read(journal));
    games.retain(|line| line["type"] == "game");
    games.sort_by_key(|game| game["game"].as_u64());
    games
}

/// The seat of each legal move, and the number in this field of it.
fn moves_in(game: &Value, field: &str) -> Vec<(usize, usize)> {
    let events = game["moves"].as_array().unwrap().iter();
    let number = |value: &Value| Some(value.as_u64()? as usize);
    events.filter_map(|event| number(&event["seat"]).zip(number(&event["played"][field]))).collect()
}

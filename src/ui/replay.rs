//! A replayed game as text.

use serde_json::Value;

use super::faults;
use crate::game::Outcome;
use crate::replay::Replay;
use crate::text::{counted, listed, printable};

pub fn text(replay: &Replay) -> String {
    let name = |&seat: &usize| replay.players.get(seat).map_or("?".to_owned(), |it| printable(it));
    let players = printable(&listed(&replay.players, "and"));
    let mut text = format!("Game {} of {}: {players}\n", replay.number, replay.game);
    let width = replay.players.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(30);
    for (number, step) in (1..).zip(&replay.moves) {
        let mover = if replay.players.len() > 1 {
            format!("{:width$}  ", name(&step.seat))
        } else {
            String::new()
        };
        text += &format!("{number:>3}  {mover}{}\n", printable(&step.text));
        text.extend(step.note.iter().map(|note| format!("     note: {}\n", printable(note))));
        text.extend(step.fault.iter().map(faults::explained));
    }
    let guesses = |count: &u32| counted(*count as usize, "guess");
    let ending = match (&replay.discrepancy, &replay.outcome) {
        (Some(discrepancy), _) => {
            format!("The record breaks the rules: {}", printable(discrepancy))
        }
        (None, Outcome::Solved(count)) => format!("Solved in {}.", guesses(count)),
        (None, Outcome::Unsolved(count)) => format!("Unsolved after {}.", guesses(count)),
        (None, Outcome::Ranked(ranks)) if ranks.is_empty() => "Nobody finished.".to_owned(),
        (None, Outcome::Ranked(ranks)) => {
            let rank = |rank: &Vec<usize>| rank.iter().map(name).collect::<Vec<_>>().join(" = ");
            format!("Ranks: {}", ranks.iter().map(rank).collect::<Vec<_>>().join(" > "))
        }
    };
    text += &replay.picture;
    if let Some(Value::Array(scores)) = replay.facts.get("scores") {
        let scores =
            scores.iter().enumerate().map(|(seat, score)| format!("{} {score}", name(&seat)));
        text += &format!("Scores: {}\n", scores.collect::<Vec<_>>().join(", "));
    }
    format!("{text}{ending}\n")
}

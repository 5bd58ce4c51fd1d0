//! A replayed game as text.

use crate::base::text::{counted, listed, printable, ranking};
use crate::front::replay::Replay;
use crate::tournament::journal::Outcome;

/// A longer name is not cut short, but the other names are not padded to match it.
const MAX_NAME_WIDTH: usize = 30;

fn name(replay: &Replay, seat: usize) -> String {
    replay.players.get(seat).map_or("?".to_owned(), |name| printable(name))
}

pub fn text(replay: &Replay) -> String {
    let players = printable(&listed(&replay.players, "and"));
    let mut text = format!("Game {} of {}: {players}\n", replay.number, replay.game);
    let longest_name = replay.players.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let width = longest_name.min(MAX_NAME_WIDTH);
    for (number, step) in (1..).zip(&replay.moves) {
        text += &format!("{number:>3}  ");
        if replay.players.len() > 1 {
            text += &format!("{:width$}  ", name(replay, step.seat));
        }
        text += &printable(&step.text);
        if let Some(time) = step.time {
            text += &format!("  ({time})");
        }
        text.push('\n');
        if let Some(note) = &step.note {
            text += &format!("     note: {}\n", printable(note));
        }
        if let Some(fault) = &step.fault {
            text += &fault.explained();
        }
        for (seat, what) in &step.aftermath {
            text += &format!("     {} {what}\n", name(replay, *seat));
        }
    }
    text += &replay.picture;
    if let Some(scores) = scores(replay) {
        text += &format!("{scores}\n");
    }
    text += &format!("{}\n", ending(replay));
    text
}

/// `None` for a game that keeps no scores.
pub fn scores(replay: &Replay) -> Option<String> {
    let scores = replay.facts.get("scores")?.as_array()?;
    let mut named = Vec::new();
    for (seat, score) in scores.iter().enumerate() {
        named.push(format!("{} {score}", name(replay, seat)));
    }
    Some(format!("Scores: {}", named.join(", ")))
}

pub fn ending(replay: &Replay) -> String {
    if let Some(complaint) = replay.complaint() {
        return format!("The record {complaint}");
    }
    let guesses = |count: &u32| counted(*count as usize, "guess");
    match &replay.outcome {
        None => "The record stops before the end of the game.".to_owned(),
        Some(Outcome::Solved(count)) => format!("Solved in {}.", guesses(count)),
        Some(Outcome::Unsolved(count)) => format!("Unsolved after {}.", guesses(count)),
        Some(Outcome::Scored(score)) => format!("Scored {score}."),
        Some(Outcome::Ranked(ranks)) if ranks.is_empty() => "Nobody finished.".to_owned(),
        Some(Outcome::Ranked(ranks)) => {
            format!("Ranks: {}", ranking(ranks, |&seat| name(replay, seat)))
        }
    }
}

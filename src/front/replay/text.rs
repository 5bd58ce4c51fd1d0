//! A replayed game as text.

use crate::base::text::{counted, listed, printable, ranking};
use crate::front::replay::Replay;
use crate::games::replay::Step;
use crate::tournament::journal::Outcome;

fn name(replay: &Replay, seat: usize) -> String {
    replay.players.get(seat).map_or("?".to_owned(), |name| printable(name))
}

pub fn text(replay: &Replay) -> String {
    let with_seat =
        |seat| match replay.facts.get("seat_names").and_then(|names| names[seat].as_str()) {
            Some(seat_name) => format!("{} ({seat_name})", name(replay, seat)),
            None => name(replay, seat),
        };
    let players = listed((0..replay.players.len()).map(with_seat), "and");
    let mut text = format!("Game {} of {}: {players}\n", replay.number, replay.game);
    for (number, step) in (1..).zip(&replay.moves) {
        text += &step.in_lines(number, &replay.players);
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
    let reason = replay.facts.get("reason").and_then(|reason| reason.as_str());
    let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
    Some(format!("Scores: {}{reason}", named.join(", ")))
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
        Some(Outcome::Ranked(ranks)) => match (forfeits(replay), ranks.concat().as_slice()) {
            (Some(forfeits), &[winner]) => format!("{forfeits}, so {} wins.", name(replay, winner)),
            (forfeits, _) => {
                let forfeits = forfeits.map(|forfeits| forfeits + ". ").unwrap_or_default();
                format!("{forfeits}Ranks: {}", ranking(ranks, |&seat| name(replay, seat)))
            }
        },
    }
}

/// Such as "ann forfeited (crashed)".
fn forfeits(replay: &Replay) -> Option<String> {
    let forfeit = |step: &Step| {
        Some(format!("{} forfeited ({})", name(replay, step.seat), step.fault.as_ref()?.kind))
    };
    let forfeits = Vec::from_iter(replay.moves.iter().filter_map(forfeit));
    (!forfeits.is_empty()).then(|| listed(forfeits, "and"))
}

/// The outcome in a few words, such as "ann won". `name` shows a player.
pub fn result(replay: &Replay, name: impl Fn(&str) -> String) -> String {
    match &replay.outcome {
        None => "unfinished".to_owned(),
        Some(Outcome::Solved(count)) => format!("solved in {count}"),
        Some(Outcome::Unsolved(_)) => "unsolved".to_owned(),
        Some(Outcome::Scored(score)) => format!("scored {score}"),
        Some(Outcome::Ranked(ranks)) => match ranks.first() {
            None => "nobody finished".to_owned(),
            Some(first) if first.len() == replay.players.len() => "a draw".to_owned(),
            Some(first) => {
                let winners = first.iter().filter_map(|&seat| replay.players.get(seat));
                format!("{} won", listed(winners.map(|winner| name(winner)), "and"))
            }
        },
    }
}

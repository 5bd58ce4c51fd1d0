//! How a game ended, in a sentence for the person at `seat`.

use serde_json::Value;

use crate::base::text::{listed, printable};
use crate::games::replay::Replayed;
use crate::referee::{Ending, Seat};

pub fn verdict(
    seat: Seat,
    names: &[String],
    ending: &Ending,
    replayed: Option<&Replayed>,
) -> String {
    let fact = |key: &str| replayed.and_then(|replayed| replayed.facts.get(key));
    let scores = fact("scores").and_then(Value::as_array);
    let named = |seats: &[Seat]| listed(seats.iter().map(|&seat| &names[seat]), "and");
    let mut verdict = match ending {
        Ending::Played(ranks) => match (&ranks[..], scores.and_then(|scores| scores.first())) {
            ([], Some(score)) => format!("You scored {score}"),
            ([], None) => "The game is over".to_owned(),
            ([all], _) if all.len() == names.len() => "It is a draw".to_owned(),
            ([first, ..], _) if first[..] == [seat] => "You win".to_owned(),
            ([first, ..], _) if first.len() == 1 => format!("{} wins", named(first)),
            ([first, ..], _) => format!("{} share the win", named(first)),
        },
        Ending::Forfeit(_) | Ending::Abandoned => "You gave up".to_owned(),
    };
    if let Some(reason) = fact("reason").and_then(Value::as_str) {
        verdict += &format!(": {}", reason.trim_end_matches('.'));
    }
    // Scores of 1 and 0 say no more than who has won.
    let is_telling = |scores: &&Vec<Value>| {
        names.len() > 1
            && scores.iter().any(|score| score.as_f64().is_some_and(|score| score.abs() > 1.0))
    };
    if let Some(scores) = scores.filter(is_telling) {
        let each = names.iter().zip(scores).map(|(name, score)| format!("{name} {score}"));
        verdict += &format!(". Scores: {}", Vec::from_iter(each).join(", "));
    }
    printable(&verdict) + "."
}

//! What a person is told of a whole game, once each of its guesses has been judged.

use super::commentary::{code, noun};
use super::judgement::{Judged, Verdict};
use crate::base::text::counted;
use crate::games::guessing::rules::Rules;

/// Less luck than this, in guesses, is not worth a word.
const NOTABLE_LUCK: f64 = 0.5;

pub const KEY: &str = "Cost is how many guesses a choice adds to a game, on average, against the best \
                       choice. Luck is how many its score then saved.";

/// The earliest of the worst, unless no guess cost anything.
pub fn worst(judged: &[Judged]) -> Option<&Judged> {
    let costly = judged.iter().rev().filter(|guess| guess.cost > 0.0);
    costly.max_by(|one, other| one.cost.total_cmp(&other.cost))
}

/// How `who` did, such as "You".
pub fn overall(who: &str, judged: &[Judged]) -> String {
    let mistakes = judged.iter().filter(|guess| guess.verdict.is_a_mistake()).count();
    let choices = match mistakes {
        0 if worst(judged).is_none() => "chose every guess well".to_owned(),
        0 => "played well, with no real mistake".to_owned(),
        _ => format!("made {} in {}", counted(mistakes, "mistake"), counted(judged.len(), "guess")),
    };
    let luck = match judged.iter().map(|guess| guess.luck).sum::<f64>() {
        NOTABLE_LUCK.. => " The scores were lucky.",
        luck if luck <= -NOTABLE_LUCK => " The scores were unlucky.",
        _ => "",
    };
    format!("{who} {choices}.{luck}")
}

/// Names the worst guess. Its reason is to follow.
pub fn blame(worst: &Judged) -> String {
    let though = if worst.verdict == Verdict::Good { ", though it cost very little" } else { "" };
    format!("The worst guess was {}, in row {}{though}.", code(&worst.row.guess), worst.number)
}

/// The reason for a verdict, and the better guess, as plain text.
pub fn advice(rules: &Rules, guess: &Judged) -> String {
    let better = guess
        .better
        .as_ref()
        .map(|better| format!(" Better: {}{}.", code(&better.code), better.aside(rules)));
    guess.reason(rules) + &better.unwrap_or_default()
}

/// How `who` did, and what the worst guess was and why, as plain text.
pub fn in_words(who: &str, rules: &Rules, judged: &[Judged]) -> String {
    let worst = worst(judged).map(|worst| format!(" {} {}", blame(worst), advice(rules, worst)));
    overall(who, judged) + &worst.unwrap_or_default()
}

/// What "256 to 51" means.
pub fn narrowing_key(rules: &Rules) -> String {
    format!("The counts are the {}s that were possible before and after each guess.", noun(rules))
}

/// How the guesses that were taken come about. `None` without a guess.
pub fn reckoning(judged: &[Judged]) -> Option<String> {
    let first = &judged.first()?.graded;
    let cost: f64 = judged.iter().map(|guess| guess.cost).sum();
    let luck: f64 = judged.iter().map(|guess| guess.luck).sum();
    let about = if first.exact { "" } else { "about " };
    let effect = if luck < 0.0 { "added" } else { "saved" };
    Some(format!(
        "Best play needs {about}{} guesses on average. The choices added {}, and luck {effect} {}.",
        guesses(first.best_expected),
        guesses(cost),
        guesses(luck.abs())
    ))
}

/// A number of guesses. A rounding error does not show as a minus sign.
pub fn guesses(number: f64) -> String {
    format!("{:.2}", (number * 100.0).round() / 100.0 + 0.0)
}

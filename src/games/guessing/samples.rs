//! Random settings for `pegboard stress`.

use super::rules::{Kind, Settings};
use crate::base::Stream;
use crate::games::named::Sample;

/// They weigh every guess against every code.
const SOLVERS: &[&str] =
    &["minimax", "expected-size", "most-parts", "entropy", "lookahead", "optimal"];
/// They go through every code, or have the referee do so.
const ALL_BUT_RANDOM: &[&str] = &[
    "minimax",
    "expected-size",
    "most-parts",
    "entropy",
    "lookahead",
    "optimal",
    "first-consistent",
    "random-consistent",
    "honest",
    "adversary",
];

pub fn sample(kind: Kind, chance: &mut Stream) -> Sample<Settings> {
    let mut sample = if kind.has_words() { words(chance) } else { pegs(chance) };
    sample.settings.max_guesses = Some(chance.within(1..=15));
    if kind == Kind::Wordle {
        sample.settings.hard = Some(chance.one_of([true, false]));
    }
    sample
}

fn pegs(chance: &mut Stream) -> Sample<Settings> {
    let (most_pegs, most_colors) = chance.one_of([(4, 6), (5, 8), (12, 20)]);
    let pegs = chance.within(1..=most_pegs);
    let colors = chance.within(2..=most_colors);
    let repeats = pegs > colors || chance.one_of([true, false]);
    let too_slow = match (colors as u64).pow(pegs as u32) {
        ..=100 => &[],
        101..=20_000 => SOLVERS,
        _ => ALL_BUT_RANDOM,
    };
    let settings = Settings {
        pegs: Some(pegs),
        colors: Some(colors),
        repeats: Some(repeats),
        ..Settings::default()
    };
    Sample { settings, too_slow }
}

/// One sample in four keeps the built-in lists.
fn words(chance: &mut Stream) -> Sample<Settings> {
    if chance.below(4) == 0 {
        return Sample { settings: Settings::default(), too_slow: SOLVERS };
    }
    let length = chance.within(2..=12);
    let answers = Some(word_list(length, chance));
    let allowed = Some(word_list(length, chance));
    Sample { settings: Settings { answers, allowed, ..Settings::default() }, too_slow: &[] }
}

/// It has few letters, so that repeats and anagrams are common.
fn word_list(length: usize, chance: &mut Stream) -> Vec<String> {
    let mut words = Vec::new();
    for _ in 0..chance.within(1..=40) {
        words.push((0..length).map(|_| chance.one_of(['a', 'B', 'é', 'ж'])).collect());
    }
    words
}

//! The guessing games' breakers by name, and the simple ones in full: `random`, `first-consistent`
//! and `random-consistent`.

use std::sync::Arc;

use super::solving::Solving;
use crate::base::Stream;
use crate::games::guessing::rules::{Code, Codes, Row, Rules, obeys_hard_mode};
use crate::games::guessing::solver::Method;
use crate::games::guessing::{Action, Guessing};
use crate::games::named::Named;
use crate::referee::{SeatView, Strategy};

pub fn all() -> Vec<Named<Guessing>> {
    let mut breakers = vec![
        Named::new("random", Breaker(random)),
        consistent("first-consistent", Breaker(first_consistent)),
        consistent("random-consistent", Breaker(random_consistent)),
    ];
    for (name, method) in Method::NAMED {
        // The solver has a `first-consistent` too, but this one needs no table of scores.
        if name != "first-consistent" {
            breakers.push(Named::made_by(name, move |rules| Ok(Solving::shared(rules, method)?)));
        }
    }
    breakers
}

/// A consistent breaker searches for a code that fits, so the board must not be too large.
fn consistent(name: &'static str, breaker: Breaker) -> Named<Guessing> {
    Named::made_by(name, move |rules: &Arc<Rules>| {
        rules.check_searchable(name)?;
        Ok(Arc::new(breaker))
    })
}

/// A breaker that remembers nothing: a function from the rows so far to a guess.
struct Breaker(fn(&Rules, &[Row], &mut Stream) -> Option<Code>);

impl Strategy<Guessing> for Breaker {
    fn choose(&self, seen: &SeatView<Guessing>, chance: &mut Stream) -> Option<Action> {
        let Self(pick) = self;
        let code = pick(seen.rules, seen.view.rows, chance)?;
        Some(Action::Guess(code.text()))
    }
}

/// Any legal code. The scores matter only as far as hard mode makes a word illegal.
fn random(rules: &Rules, rows: &[Row], chance: &mut Stream) -> Option<Code> {
    match (&rules.codes, rows.last()) {
        (Codes::Pegs(board), _) => Some(board.code(chance.below(board.code_count()))),
        (Codes::Words(lists), Some(last)) if rules.hard => {
            let legal = lists.allowed().iter().filter(|word| obeys_hard_mode(word, last).is_ok());
            chance.pick(&Vec::from_iter(legal.copied())).copied()
        }
        (Codes::Words(lists), _) => chance.pick(lists.allowed()).copied(),
    }
}

fn first_consistent(rules: &Rules, rows: &[Row], _chance: &mut Stream) -> Option<Code> {
    rules.first_fitting(rows)
}

fn random_consistent(rules: &Rules, rows: &[Row], chance: &mut Stream) -> Option<Code> {
    // Listing every code that fits is slow on a large board. While many codes fit, a few random
    // draws will find one, so the list is made only if the draws fail.
    const CODES_PER_DRAW: u64 = 1024;
    let count = rules.secret_count();
    for _ in 0..=count / CODES_PER_DRAW {
        let code = rules.secret(chance.below(count));
        if Row::all_fit(rows, &code) {
            return Some(code);
        }
    }
    chance.pick(&rules.all_fitting(rows)).copied()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::base::Key;
    use crate::games::guessing::{Kind, Settings};
    use crate::referee::Game;

    /// How often each code is chosen in 1,200 tries after one guess.
    fn choices(name: &str, rules: Rules, secret: &str, guess: &str) -> BTreeMap<String, u32> {
        let rules = Arc::new(rules);
        let mut game = Guessing::with_secret(&rules, rules.parse(secret).unwrap());
        game.play(&Action::Guess(guess.into())).unwrap();
        let named = all().into_iter().find(|breaker| breaker.name == name).unwrap();
        let strategy = (named.make)(&rules).unwrap();
        let mut chance = Key::from_seed("1").stream();
        let seen = SeatView::new("", &*rules, 0, 1, game.view(0));
        let mut counts = BTreeMap::new();
        for _ in 0..1200 {
            let Some(Action::Guess(code)) = strategy.choose(&seen, &mut chance) else {
                panic!("{name} did not guess");
            };
            *counts.entry(code).or_default() += 1;
        }
        counts
    }

    fn assert_even(counts: &BTreeMap<String, u32>, codes: &[&str]) {
        assert_eq!(counts.keys().collect::<Vec<_>>(), codes);
        let fair = 1200 / codes.len() as u32;
        assert!(counts.values().all(|count| count.abs_diff(fair) < fair / 3), "{counts:?}");
    }

    fn two_pegs() -> Rules {
        let settings = Settings { pegs: Some(2), colors: Some(3), ..Default::default() };
        Rules::new(Kind::Mastermind, &settings).unwrap()
    }

    #[test]
    fn random_consistent_picks_evenly_among_the_codes_that_fit() {
        assert_even(
            &choices("random-consistent", two_pegs(), "12", "11"),
            &["12", "13", "21", "31"],
        );
    }

    #[test]
    fn random_ignores_the_scores() {
        let all = ["11", "12", "13", "21", "22", "23", "31", "32", "33"];
        assert_even(&choices("random", two_pegs(), "12", "11"), &all);
    }

    #[test]
    fn random_obeys_hard_mode() {
        let answers = Some(["cat", "cow", "cub", "dog"].map(String::from).to_vec());
        let hard = Settings { answers, hard: Some(true), ..Default::default() };
        let rules = Rules::new(Kind::Wordle, &hard).unwrap();
        assert_even(&choices("random", rules, "cow", "cat"), &["cat", "cow", "cub"]);
    }
}

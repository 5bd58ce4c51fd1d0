//! What a person is told of one guess: a verdict, the reason for it, and a better guess.
//!
//! The solver's figures may be estimates, which need not agree with each other. A [`Judged`] holds
//! the guess against the very guess that it names as better, so that its own figures always do.

use std::collections::BTreeMap;

use super::commentary::noun;
use crate::base::text::{counted, listed};
use crate::games::guessing::rules::{Code, Row, Rules};
use crate::games::guessing::solver::{Graded, Review};

// The least cost, in guesses, that earns each verdict.
const GOOD_FROM: f64 = 0.005;
const WEAK_FROM: f64 = 0.1;
const POOR_FROM: f64 = 0.4;

/// The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Best,
    /// It was Hint's first suggestion, for which nobody is blamed.
    Hinted,
    Good,
    Weak,
    Poor,
    /// It could neither win nor help to.
    Wasted,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Best => "Best",
            Self::Hinted => "Hint's pick",
            Self::Good => "Good",
            Self::Weak => "Weak",
            Self::Poor => "Poor",
            Self::Wasted => "Wasted",
        }
    }

    pub fn is_a_mistake(self) -> bool {
        self >= Self::Weak
    }

    fn of_cost(cost: f64) -> Self {
        match cost {
            ..GOOD_FROM => Self::Best,
            ..WEAK_FROM => Self::Good,
            ..POOR_FROM => Self::Weak,
            _ => Self::Poor,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Judged {
    /// From 1.
    pub number: usize,
    pub row: Row,
    pub graded: Graded,
    pub verdict: Verdict,
    /// The guesses that the choice added to the game, on average. It is never negative.
    pub cost: f64,
    /// The guesses that its score saved.
    pub luck: f64,
    /// `None` if the guess cost nothing, or only offensive words were better.
    pub better: Option<Better>,
    mean_left: f64,
    is_last_chance: bool,
}

#[derive(Clone, Debug)]
pub struct Better {
    pub code: Code,
    /// Whether the earlier scores had ruled it out as the secret.
    is_probe: bool,
    mean_left: f64,
}

impl Judged {
    /// Judges the last of `rows`. The `review` has been through the others, and goes on past it.
    /// `hint` is what Hint would have suggested first, if the player could ask.
    pub fn new(
        review: &mut Review,
        rules: &Rules,
        rows: &[Row],
        hint: Option<Code>,
    ) -> Option<Self> {
        let (&row, earlier) = rows.split_last()?;
        let before = review.clone();
        let graded = review.grade_with_best(&row)?;
        let secrets = before.secrets();

        // The solver knows no limit, but on the last guess only a win counts.
        let is_last_chance = rows.len() == rules.max_guesses;
        let can_win = secrets.contains(&row.guess);
        let best = match graded.best {
            Some(best) if is_last_chance && !secrets.contains(&best) => {
                secrets.iter().copied().find(|secret| !rules.is_offensive(secret))
            }
            best => best,
        };
        let behind = best.map_or(graded.lost, |best| graded.expected - before.expected(&best));
        let tells_nothing = !can_win && graded.left == graded.remaining;
        let verdict = match Verdict::of_cost(behind) {
            _ if is_last_chance && can_win => Verdict::Best,
            _ if is_last_chance || tells_nothing => Verdict::Wasted,
            Verdict::Best => Verdict::Best,
            _ if hint == Some(row.guess) => Verdict::Hinted,
            verdict => verdict,
        };
        let cost = match verdict {
            Verdict::Best | Verdict::Hinted => 0.0,
            Verdict::Wasted => 1.0,
            _ => behind,
        };
        let better = best.filter(|_| cost > 0.0).map(|code| Better {
            code,
            is_probe: !Row::all_fit(earlier, &code),
            mean_left: mean_left(rules, &secrets, &code),
        });
        Some(Self {
            number: rows.len(),
            row,
            verdict,
            cost,
            // What is not put down to the choice goes to luck, so that the game still adds up.
            luck: graded.luck + cost - graded.lost,
            better,
            mean_left: mean_left(rules, &secrets, &row.guess),
            is_last_chance,
            graded,
        })
    }

    /// Such as "256 to 51 codes".
    pub fn narrowing(&self, rules: &Rules) -> String {
        let Graded { remaining, left, .. } = self.graded;
        let noun = noun(rules);
        match remaining {
            1 if self.row.solved => format!("the only {noun} left"),
            _ if self.row.solved => format!("found among {}", counted(remaining, noun)),
            _ if left == remaining => format!("still {}", counted(left, noun)),
            _ => format!("{remaining} to {}", counted(left, noun)),
        }
    }

    /// Why another guess was better.
    pub fn reason(&self, rules: &Rules) -> String {
        let noun = noun(rules);
        let mut sentences = Vec::new();
        // That it could not win is no reproach if the better guess could not either.
        let had_to_probe = self.better.as_ref().is_some_and(|better| better.is_probe);
        if let rows @ [_, others @ ..] = self.graded.contradicts.as_slice()
            && !had_to_probe
        {
            let scores = if others.is_empty() { "score in row" } else { "scores in rows" };
            sentences
                .push(format!("The {scores} {} had already ruled it out.", listed(rows, "and")));
        }
        let leaves_more = |better: &&Better| roughly(better.mean_left) < roughly(self.mean_left);
        sentences.push(if self.graded.remaining == 1 {
            format!("Only one {noun} was still possible.")
        } else if self.is_last_chance {
            "It was the last guess, and it could not win.".to_owned()
        } else if self.verdict == Verdict::Wasted {
            "Its score was certain in advance, so it told nothing new.".to_owned()
        } else if let Some(better) = self.better.as_ref().filter(leaves_more) {
            let (own, fewer) = (roughly(self.mean_left), roughly(better.mean_left));
            format!("On average it leaves {own} possible {noun}s, and a better guess only {fewer}.")
        } else {
            format!("The {noun}s that it tends to leave take longer to tell apart.")
        });
        sentences.join(" ")
    }
}

impl Better {
    /// To follow its code. It is empty for a guess that could have won.
    pub fn aside(&self, rules: &Rules) -> String {
        if !self.is_probe {
            return String::new();
        }
        format!(" (it cannot be the {}, but its score tells more)", noun(rules))
    }
}

/// How many of the `secrets` are still to be told apart after the guess, on average.
fn mean_left(rules: &Rules, secrets: &[Code], guess: &Code) -> f64 {
    let mut sizes = BTreeMap::new();
    for secret in secrets.iter().filter(|&secret| secret != guess) {
        *sizes.entry(rules.scoring.score(secret, guess)).or_insert(0.0) += 1.0;
    }
    sizes.values().map(|size| size * size).sum::<f64>() / secrets.len() as f64
}

/// Only a small number keeps a decimal.
fn roughly(count: f64) -> f64 {
    if count < 10.0 { (count * 10.0).round() / 10.0 } else { count.round() }
}

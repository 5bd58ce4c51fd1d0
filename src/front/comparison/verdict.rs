//! What the differences so far say of the new version.

use serde::Serialize;

use crate::base::text::{counted, to_three_decimals};
use crate::games::Better;
use crate::tournament::running_interval;

const FIRST_BATCH: u64 = 32;
const SMALLEST_BATCH: u64 = 16;

/// On the new version.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Better,
    Worse,
    Same,
    Undecided,
}

/// In the shape that `--json` prints.
#[derive(Serialize)]
pub struct Comparison {
    pub verdict: Verdict,
    /// The deals, as `--games` counts them.
    pub games: u64,
    /// The new less the old.
    pub difference: f64,
    /// Its ends are infinite while too few deals have been played to tell.
    pub interval: [f64; 2],
    #[serde(skip)]
    margin: f64,
}

/// The number of deals at the next look. No clock and no number of jobs has a say in it.
pub fn next_look(deals: u64) -> u64 {
    if deals == 0 { FIRST_BATCH } else { deals + SMALLEST_BATCH.max(deals / 4) }
}

impl Comparison {
    /// `differences` has the new less the old on each deal. Less than the `margin` does not matter.
    pub fn new(differences: &[f64], better: Better, margin: f64) -> Self {
        let [low, high] = running_interval(differences);
        let verdict = if -margin <= low && high <= margin {
            Verdict::Same
        } else if low <= 0.0 && 0.0 <= high {
            Verdict::Undecided
        } else if better.merit(low) > 0.0 {
            Verdict::Better
        } else {
            Verdict::Worse
        };
        Self {
            verdict,
            games: differences.len() as u64,
            difference: to_three_decimals(
                differences.iter().sum::<f64>() / differences.len() as f64,
            ),
            interval: [low, high].map(to_three_decimals),
            margin,
        }
    }

    /// `measure` is what the difference is in, such as "mean without luck".
    pub fn text(&self, measure: &str) -> String {
        let Self { difference, interval: [low, high], margin, .. } = self;
        let verdict = match self.verdict {
            Verdict::Better => "NEW is better.".to_owned(),
            Verdict::Worse => "NEW is worse.".to_owned(),
            Verdict::Same => format!("They are the same, within {margin}."),
            Verdict::Undecided => "It is undecided; raise --games or --margin.".to_owned(),
        };
        let interval =
            if low.is_finite() { format!("{low:+.3} to {high:+.3}") } else { "unknown".to_owned() };
        format!(
            "{verdict}\nNEW less OLD, in {measure}: {difference:+.3} (95% interval {interval})\n\
             That is from {}. A fault that is rarer than that may not have shown.\n",
            counted(self.games as usize, "deal")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Key, Stream};

    /// Looks as `compare` does, up to 2,000 deals.
    fn verdict(mut difference: impl FnMut() -> f64) -> Verdict {
        let mut differences = Vec::new();
        loop {
            differences.resize_with(next_look(differences.len() as u64) as usize, &mut difference);
            let verdict = Comparison::new(&differences, Better::Lower, 0.02).verdict;
            if verdict != Verdict::Undecided || differences.len() >= 2000 {
                return verdict;
            }
        }
    }

    #[test]
    fn equal_players_are_seldom_called_different() {
        let kinds_of_luck: [fn(&mut Stream) -> f64; 4] = [
            // Guesses, a win or a loss, a wide score, and small gains that a rare loss takes back.
            |chance| (chance.below(3) + chance.below(3)) as f64 - 2.0,
            |chance| 2.0 * chance.below(2) as f64 - 1.0,
            |chance| chance.below(201) as f64 - 100.0,
            |chance| if chance.below(50) == 0 { 0.98 } else { -0.02 },
        ];
        let mut chance = Key::from_seed("equal").stream();
        for luck in kinds_of_luck {
            let verdicts = (0..1000).map(|_| verdict(|| luck(&mut chance)));
            let wrong = verdicts
                .filter(|verdict| matches!(verdict, Verdict::Better | Verdict::Worse))
                .count();
            println!("{wrong} of 1000");
            assert!(wrong <= 50, "{wrong}");
        }
    }

    #[test]
    fn a_steady_difference_is_found_and_a_tiny_one_does_not_matter() {
        let verdicts = [-0.1, 0.1, 0.0].map(|difference| verdict(|| difference));
        assert_eq!(verdicts, [Verdict::Better, Verdict::Worse, Verdict::Same]);
        assert_eq!(Comparison::new(&[1.0], Better::Higher, 0.02).verdict, Verdict::Undecided);
        assert_eq!(Comparison::new(&[0.01; 999], Better::Higher, 0.02).verdict, Verdict::Same);
    }
}

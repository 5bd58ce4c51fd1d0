//! What the differences so far say of the new version.

use serde::Serialize;

use crate::base::text::counted;
use crate::games::{Better, Contest};
use crate::tournament::{Sample, Tally, VARY_THE_DEALS, cut_to, running_interval};

const FIRST_BATCH: u64 = 32;
const SMALLEST_BATCH: u64 = 16;
/// In the units of a [`Scale`].
const USUAL_MARGIN: f64 = 0.02;

/// What a difference is measured against.
#[derive(Clone, Copy)]
pub struct Scale {
    better: Better,
    /// One guess, or all the points of a game. Where a game sets none, the spread of its scores.
    unit: f64,
    /// The greatest difference that there can be.
    widest: f64,
}

impl Scale {
    /// `scores` has what both versions made of each deal.
    pub fn new(contest: &Contest, scores: Sample) -> Self {
        let [least, most] = contest.possible_means();
        let widest = most - least;
        let spread = Some(scores.spread()).filter(|&spread| widest.is_infinite() && spread > 0.0);
        Self { better: contest.better(), unit: spread.unwrap_or(1.0), widest }
    }

    /// Three, or more where the scores are small.
    fn decimals(self) -> usize {
        (2.0 - self.unit.log10().floor()).clamp(3.0, 30.0) as usize
    }

    fn rounded(self, number: f64) -> f64 {
        // Adding zero turns -0.0 into 0.0.
        format!("{number:.*}", self.decimals()).parse().unwrap_or(number) + 0.0
    }
}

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
    /// Of the new. At a table they are games, and otherwise deals.
    #[serde(flatten)]
    pub tally: Tally,
    #[serde(skip)]
    margin: f64,
    #[serde(skip)]
    scale: Scale,
    /// Every deal was the same game, so more would tell nothing.
    #[serde(skip)]
    pub is_one_sample: bool,
}

/// The number of deals at the next look. No clock and no number of jobs has a say in it.
pub fn next_look(deals: u64) -> u64 {
    if deals == 0 { FIRST_BATCH } else { deals + SMALLEST_BATCH.max(deals / 4) }
}

impl Comparison {
    /// `differences` has the new less the old on each deal. Less than the `margin` does not matter.
    pub fn new(differences: &[f64], tally: Tally, scale: Scale, margin: Option<f64>) -> Self {
        let margin = margin.unwrap_or(USUAL_MARGIN * scale.unit);
        let possible = [-scale.widest, scale.widest];
        let mut interval = running_interval(differences, scale.unit);
        if interval[0].is_finite() {
            interval = cut_to(possible, interval);
        }
        let [low, high] = interval;
        let verdict = if -margin <= low && high <= margin {
            Verdict::Same
        } else if low <= 0.0 && 0.0 <= high {
            Verdict::Undecided
        } else if scale.better.merit(low) > 0.0 {
            Verdict::Better
        } else {
            Verdict::Worse
        };
        let mean = differences.iter().sum::<f64>() / differences.len() as f64;
        Self {
            verdict,
            games: differences.len() as u64,
            difference: scale.rounded(mean.clamp(-scale.widest, scale.widest)),
            interval: interval.map(|end| scale.rounded(end)),
            tally,
            margin,
            scale,
            is_one_sample: false,
        }
    }

    pub fn into_one_sample(self) -> Self {
        let interval = [f64::NEG_INFINITY, f64::INFINITY];
        Self { verdict: Verdict::Undecided, interval, is_one_sample: true, ..self }
    }

    /// `measure` is what the difference is in, such as "mean without luck".
    pub fn text(&self, measure: &str) -> String {
        let Self { difference, interval: [low, high], tally, scale, .. } = self;
        let verdict = match self.verdict {
            Verdict::Better => "NEW is better.".to_owned(),
            Verdict::Worse => "NEW is worse.".to_owned(),
            Verdict::Same => format!("They are the same, within {}.", scale.rounded(self.margin)),
            Verdict::Undecided if self.is_one_sample => {
                format!("It is undecided, since every deal was the same game; {VARY_THE_DEALS}.")
            }
            Verdict::Undecided => "It is undecided; raise --games or --margin.".to_owned(),
        };
        let decimals = scale.decimals();
        let interval = if low.is_finite() {
            format!("{low:+.decimals$} to {high:+.decimals$}")
        } else {
            "unknown".to_owned()
        };
        format!(
            "{verdict}\nNEW less OLD, in {measure}: {difference:+.decimals$} (95% interval {interval})\n\
             NEW {tally}.\n\
             That is from {}. A fault that is rarer than that may not have shown.\n",
            counted(self.games as usize, "deal")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Key, Stream};

    fn judged(differences: &[f64], better: Better) -> Verdict {
        let scale = Scale { better, unit: 1.0, widest: f64::INFINITY };
        Comparison::new(differences, Tally::default(), scale, None).verdict
    }

    /// Looks as `compare` does, up to 2,000 deals.
    fn verdict(mut difference: impl FnMut() -> f64) -> Verdict {
        let mut differences = Vec::new();
        loop {
            differences.resize_with(next_look(differences.len() as u64) as usize, &mut difference);
            let verdict = judged(&differences, Better::Lower);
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
        assert_eq!(judged(&[1.0], Better::Higher), Verdict::Undecided);
        assert_eq!(judged(&[0.01; 999], Better::Higher), Verdict::Same);
    }
}

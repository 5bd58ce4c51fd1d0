//! How far chance could have moved a mean.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::base::text::to_three_decimals;

/// How far one player is ahead of another on the same deals. It is negative if it is behind.
#[derive(Clone, Copy, Serialize)]
pub struct Lead {
    /// Whether it is ahead beyond chance.
    #[serde(rename = "differ")]
    pub is_clear: bool,
    pub difference: f64,
    /// Its ends are infinite if too few deals have been played to tell.
    pub interval: [f64; 2],
}

impl Lead {
    pub fn new(difference: f64, interval: [f64; 2], is_clear: bool) -> Self {
        Self {
            is_clear,
            difference: to_three_decimals(difference),
            interval: interval.map(to_three_decimals),
        }
    }

    /// The paired test. `leads` has the lead on each deal, and each player's mean is among the `possible`.
    pub fn paired(leads: impl IntoIterator<Item = f64>, possible: [f64; 2]) -> Self {
        let leads = Sample::from_iter(leads);
        let widest = possible[1] - possible[0];
        let mut interval = leads.interval();
        if leads.count > 1 {
            interval = cut_to([-widest, widest], interval);
        }
        Self::new(leads.mean().clamp(-widest, widest), interval, leads.is_clearly_positive())
    }

    /// For one that rests on a single sample.
    pub fn unsure(difference: f64) -> Self {
        Self::new(difference, [f64::NEG_INFINITY, f64::INFINITY], false)
    }
}

/// The part of an interval that is `possible`.
pub fn cut_to([least, most]: [f64; 2], interval: [f64; 2]) -> [f64; 2] {
    interval.map(|end| end.max(least).min(most))
}

/// The sums are of each value less the first. So they keep the digits of values that lie close
/// together, and equal values have no spread at all.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub count: u64,
    first: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        for value in values {
            if sample.count == 0 {
                sample.first = value;
            }
            sample.count += 1;
            sample.sum += value - sample.first;
            sample.sum_of_squares += (value - sample.first).powi(2);
        }
        sample
    }
}

impl Sample {
    pub fn mean(self) -> f64 {
        self.first + self.sum / self.count.max(1) as f64
    }

    /// The standard deviation of the values themselves.
    pub fn spread(self) -> f64 {
        let count = self.count.max(1) as f64;
        (count * self.sum_of_squares - self.sum.powi(2)).max(0.0).sqrt() / count
    }

    /// Student's two-sided test at 5%. On the differences of paired scores, it is the paired test.
    fn is_clearly_positive(self) -> bool {
        let [low, high] = self.interval();
        // If all the values are equal, the interval has no width and proves nothing. But six values
        // with the same sign are already too unlikely to be chance.
        let has_spread = low < high;
        low > 0.0 && (has_spread || self.count >= 6)
    }

    /// Student's 95% interval for the true mean. One value says nothing about the spread.
    pub fn interval(self) -> [f64; 2] {
        if self.count < 2 {
            return [f64::NEG_INFINITY, f64::INFINITY];
        }
        let count = self.count as f64;
        let spread = (count * self.sum_of_squares - self.sum.powi(2)).max(0.0);
        let standard_error = (spread / (count * count * (count - 1.0))).sqrt();
        let margin = critical_value(count - 1.0) * standard_error;
        [self.mean() - margin, self.mean() + margin]
    }

    /// For values from 0 to 1. If all are equal, the others may only be too rare to have come up,
    /// so it reaches as far as they could have moved the mean.
    pub fn interval_of_shares(self) -> [f64; 2] {
        let [low, high] = self.interval();
        if low < high {
            return [low.max(0.0), high.min(1.0)];
        }
        let usual = 0.025f64.powf(1.0 / self.count as f64);
        [low * usual, 1.0 - (1.0 - high) * usual]
    }
}

/// A 95% interval for the true mean of values of which a few are far larger than the rest. Student's
/// would then end too low, so each of its ends is moved out if Hall's correction for skew says so.
/// `None` for a single value.
pub fn skewed_interval(values: &[f64]) -> Option<[f64; 2]> {
    let sample = Sample::from_iter(values.iter().copied());
    let [low, high] = Some(sample.interval()).filter(|_| values.len() > 1)?;
    let (count, mean) = (values.len() as f64, sample.mean());
    let moment = |power| values.iter().map(|value| (value - mean).powi(power)).sum::<f64>() / count;
    if low == high {
        return Some([low, high]);
    }
    let skew = moment(3) / moment(2).powf(1.5) / count.sqrt();
    let critical = critical_value(count - 1.0);
    let standard_error = (high - mean) / critical;
    let corrected = |errors: f64| {
        let moved = if skew.abs() < 1e-6 {
            errors
        } else {
            3.0 / skew * ((1.0 + skew * (errors - skew / 6.0)).cbrt() - 1.0)
        };
        mean - standard_error * moved
    };
    Some([low.min(corrected(critical)), high.max(corrected(-critical))])
}

/// A 95% interval for the true mean that holds at every number of values at once, so it may be looked
/// at until it says what one wants. It comes from a likelihood ratio, mixed over all sizes of effect
/// and all spreads. One value says nothing about the spread. A value as large as `unit` is never ruled out.
pub fn running_interval(values: &[f64], unit: f64) -> [f64; 2] {
    const RISK: f64 = 0.05;
    /// The mixture is as sharp as this many values.
    const SHARPNESS: f64 = 10.0;

    let (count, mean) = (values.len() as f64, Sample::from_iter(values.iter().copied()).mean());
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
    let threshold = (RISK * RISK * SHARPNESS / (count + SHARPNESS)).powf(1.0 / count);
    let reach = (1.0 - threshold) * (count + SHARPNESS);
    if values.len() < 2 || reach >= count {
        return [f64::NEG_INFINITY, f64::INFINITY];
    }
    // That ratio is for normal values. A large one that comes once in a while may not have come yet.
    let largest = values.iter().fold(unit, |largest, value| value.abs().max(largest));
    let allowance = largest * (1.0 / RISK).ln() / count;
    let margin = (variance * reach / (count - reach)).sqrt() + allowance;
    [mean - margin, mean + margin]
}

/// How many standard errors a 95% interval reaches to each side.
pub fn critical_value(degrees_of_freedom: f64) -> f64 {
    // Past this the value is 1.960 in any case, and computing it grows slow.
    let freedom = degrees_of_freedom.min(10_000.0);
    match StudentsT::new(0.0, 1.0, freedom) {
        Ok(distribution) => distribution.inverse_cdf(0.975),
        // With no degrees of freedom, nothing is known about the spread.
        Err(_) => f64::INFINITY,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Key;

    /// One value in twenty is 1 and the rest lie within 0.01, so Student's interval often ends too low.
    #[test]
    fn the_skewed_interval_holds_the_true_mean_more_often_than_students() {
        let mut chance = Key::from_seed("skew").stream();
        let true_mean = 0.05 + 0.95 * 0.005;
        let holds = |[low, high]: [f64; 2]| u32::from((low..=high).contains(&true_mean));
        let (mut plain, mut skewed) = (0, 0);
        for _ in 0..1000 {
            let mut draw =
                || if chance.below(20) == 0 { 1.0 } else { chance.below(11) as f64 / 1000.0 };
            let values = Vec::from_iter((0..100).map(|_| draw()));
            plain += holds(Sample::from_iter(values.iter().copied()).interval());
            skewed += holds(skewed_interval(&values).unwrap());
        }
        assert!(plain < 930 && skewed >= 950, "{plain} {skewed}");
        assert_eq!((skewed_interval(&[1.0]), skewed_interval(&[2.0; 3])), (None, Some([2.0; 2])));
    }

    #[test]
    fn critical_values_match_the_printed_tables() {
        let values = [1.0, 4.0, 30.0, 1e7].map(critical_value).map(to_three_decimals);
        assert_eq!(values, [12.706, 2.776, 2.042, 1.960]);
    }

    #[test]
    fn an_interval_worked_by_hand() {
        // The mean is 5 and the variance 2.5, so the margin is 2.776 * sqrt(2.5 / 5).
        let interval = Sample::from_iter([3.0, 4.0, 5.0, 6.0, 7.0]).interval();
        assert_eq!(interval.map(to_three_decimals), [3.037, 6.963]);
    }

    /// Clopper and Pearson's interval for 10 wins of 10 starts at 0.6915.
    #[test]
    fn a_clean_sweep_leaves_room_for_losses() {
        let interval = Sample::from_iter([1.0; 10]).interval_of_shares();
        assert_eq!(interval.map(to_three_decimals), [0.692, 1.0]);
    }

    #[test]
    fn a_lead_is_clear_only_beyond_chance() {
        let is_clear = |leads: &[i32]| {
            Sample::from_iter(leads.iter().copied().map(f64::from)).is_clearly_positive()
        };
        assert!(is_clear(&[1, 2, 1, 2, 1]));
        assert!(is_clear(&[1; 6]));
        assert!(!is_clear(&[3, -2, 1, 2, -1]));
        assert!(!is_clear(&[1; 5]));
        assert!(!is_clear(&[0; 50]));
    }

    /// The guesses are those of a Wordle player that fails one game in twenty. Their mean is 4.1.
    #[test]
    fn the_intervals_cover_the_true_mean_about_95_times_in_100() {
        let guesses = [2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 7];
        let mut chance = crate::base::Key::from_seed("1").stream();
        for games in [10, 100, 500] {
            let mut covered = 0;
            for _ in 0..2000 {
                let mut values = Vec::new();
                for _ in 0..games {
                    values.push(f64::from(*chance.pick(&guesses).unwrap()));
                }
                let [low, high] = Sample::from_iter(values).interval();
                if (low..=high).contains(&4.1) {
                    covered += 1;
                }
            }
            let percent = 100.0 * f64::from(covered) / 2000.0;
            println!("{games} games: {percent:.1}%");
            assert!((93.0..=97.0).contains(&percent), "{games} games: {percent}");
        }
    }
}

//! How far chance could have moved a mean.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::base::text::to_three_decimals;
use crate::games::{Aim, Contest};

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

    /// The paired test. `leads` has the lead on each deal. Each player's mean is among the `possible`.
    pub fn paired(leads: impl IntoIterator<Item = f64>, shape: Shape, possible: [f64; 2]) -> Self {
        let leads = Sample::from_iter(leads);
        let widest = possible[1] - possible[0];
        let [low, high] = leads.interval(shape);
        // If all the leads are equal, the interval has no width and proves nothing. But six with
        // the same sign are already too unlikely to be chance.
        let is_clear = low > 0.0 && (leads.spread() > 0.0 || leads.count >= 6);
        let interval =
            if leads.count > 1 { cut_to([-widest, widest], [low, high]) } else { [low, high] };
        Self::new(leads.mean().clamp(-widest, widest), interval, is_clear)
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

/// What is known of how values lie about their mean.
#[derive(Clone, Copy)]
pub enum Shape {
    /// About as far on each side, as numbers of guesses do. Student's interval fits them.
    Even,
    /// They may have a long tail, as scores do, and shares near a clean sweep.
    Skewed,
    /// They are guesses with the luck taken out. Their tail is so thin that it may not have shown.
    Losses,
    /// They are a baseline's losses less a player's.
    LeadInLosses,
}

impl Shape {
    pub fn of(contest: &Contest) -> Self {
        match contest {
            Contest::Alone(Aim::FewGuesses { .. } | Aim::ManyGuesses { .. }) => Self::Even,
            Contest::Alone(Aim::Score { .. }) | Contest::Table { .. } => Self::Skewed,
        }
    }
}

/// The sums are of each value less the first. So they keep the digits of values that lie close
/// together, and equal values have no spread at all.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub count: u64,
    first: f64,
    sum: f64,
    sum_of_squares: f64,
    sum_of_cubes: f64,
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
            sample.sum_of_cubes += (value - sample.first).powi(3);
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

    /// How lopsided the chance in the mean is. It is positive if the long tail is above.
    fn skew(self) -> f64 {
        let (count, spread) = (self.count as f64, self.spread());
        let [first, second, third] =
            [self.sum, self.sum_of_squares, self.sum_of_cubes].map(|sum| sum / count);
        let skew =
            (third - 3.0 * first * second + 2.0 * first.powi(3)) / spread.powi(3) / count.sqrt();
        if skew.is_finite() { skew.clamp(-1.0, 1.0) } else { 0.0 }
    }

    /// The 95% interval for the true mean. One value says nothing about the spread.
    ///
    /// A sample that has missed a long tail has both a low mean and a small spread, so Student's
    /// interval ends too soon on that side. That end is moved out by twice Johnson's correction,
    /// since the sample understates the skew too. The factors come from the simulations in
    /// `coverage.rs`.
    pub fn interval(self, shape: Shape) -> [f64; 2] {
        /// The guesses that a rare blunder is taken to add to a whole run.
        const UNSEEN_LOSS: f64 = 0.3;

        if self.count < 2 {
            return [f64::NEG_INFINITY, f64::INFINITY];
        }
        let count = self.count as f64;
        let standard_error = self.spread() / (count - 1.0).sqrt();
        let critical = critical_value(count - 1.0);
        let skew = if let Shape::Even = shape { 0.0 } else { self.skew() };
        let long = critical + skew.abs() * (2.0 * critical * critical + 1.0) / 3.0;
        // In losses the tail is always above, so a skew in the sample is no accident.
        let short =
            if let Shape::Losses = shape { critical / (1.0 + skew.abs()) } else { critical };
        let (below, above) = if skew > 0.0 { (short, long) } else { (long, short) };
        let [low, high] =
            [self.mean() - below * standard_error, self.mean() + above * standard_error];
        match shape {
            Shape::Even | Shape::Skewed => [low, high],
            Shape::Losses => [low, high + UNSEEN_LOSS / count],
            Shape::LeadInLosses => [low - UNSEEN_LOSS / count, high],
        }
    }

    /// For values from 0 to 1. If all are equal, the others may only be too rare to have come up,
    /// so it reaches as far as they could have moved the mean.
    pub fn interval_of_shares(self) -> [f64; 2] {
        let [low, high] = self.interval(Shape::Skewed);
        if low < high {
            return cut_to([0.0, 1.0], [low, high]);
        }
        let usual = 0.025f64.powf(1.0 / self.count as f64);
        [low * usual, 1.0 - (1.0 - high) * usual]
    }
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

    #[test]
    fn critical_values_match_the_printed_tables() {
        let values = [1.0, 4.0, 30.0, 1e7].map(critical_value).map(to_three_decimals);
        assert_eq!(values, [12.706, 2.776, 2.042, 1.960]);
    }

    #[test]
    fn an_interval_worked_by_hand() {
        // The mean is 5 and the variance 2.5, so the margin is 2.776 * sqrt(2.5 / 5).
        let interval = Sample::from_iter([3.0, 4.0, 5.0, 6.0, 7.0]).interval(Shape::Even);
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
            Lead::paired(leads.iter().copied().map(f64::from), Shape::Even, [0.0, 9.0]).is_clear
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
                let [low, high] = Sample::from_iter(values).interval(Shape::Even);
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

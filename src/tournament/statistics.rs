//! How far chance could have moved a mean.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// Whole numbers, summed exactly so that their order cannot change a digit of the result.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub count: u64,
    pub sum: i64,
    sum_of_squares: i64,
}

impl FromIterator<i64> for Sample {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        values.into_iter().fold(Self::default(), |sample, value| Self {
            count: sample.count + 1,
            sum: sample.sum + value,
            sum_of_squares: sample.sum_of_squares + value * value,
        })
    }
}

impl Sample {
    pub fn mean(self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    /// Student's 95% interval for the true mean. One value says nothing about the spread.
    pub fn interval(self) -> [f64; 2] {
        if self.count < 2 {
            return [f64::NEG_INFINITY, f64::INFINITY];
        }
        let count = self.count as f64;
        let spread =
            i128::from(self.count) * i128::from(self.sum_of_squares) - i128::from(self.sum).pow(2);
        let error = (spread as f64 / (count * count * (count - 1.0))).sqrt();
        let margin = critical_value(count - 1.0) * error;
        [self.mean() - margin, self.mean() + margin]
    }
}

/// How many standard errors a 95% interval reaches to each side.
pub fn critical_value(degrees_of_freedom: f64) -> f64 {
    // Past this the value is 1.960 in any case, and computing it grows slow.
    let freedom = degrees_of_freedom.min(10_000.0);
    StudentsT::new(0.0, 1.0, freedom).map_or(f64::INFINITY, |t| t.inverse_cdf(0.975))
}

pub fn to_three_decimals(value: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    (value * 1000.0).round() / 1000.0 + 0.0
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
        let interval = Sample::from_iter([3, 4, 5, 6, 7]).interval();
        assert_eq!(interval.map(to_three_decimals), [3.037, 6.963]);
    }
}

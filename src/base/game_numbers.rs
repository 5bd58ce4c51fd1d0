//! Some of a tournament's games, by their numbers.

use std::fmt;
use std::str::FromStr;

/// It is written as in `1-16,33,40-47`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameNumbers {
    /// The first and the last of each run, in order. No two touch.
    runs: Vec<[u64; 2]>,
}

impl GameNumbers {
    pub fn only(number: u64) -> Self {
        Self { runs: vec![[number, number]] }
    }

    pub fn add(&mut self, mut first: u64, mut last: u64) {
        let start = self.runs.partition_point(|&[_, end]| end.saturating_add(1) < first);
        let end = self.runs.partition_point(|&[begin, _]| begin <= last.saturating_add(1));
        if start < end {
            first = first.min(self.runs[start][0]);
            last = last.max(self.runs[end - 1][1]);
        }
        self.runs.splice(start..end, [[first, last]]);
    }

    pub fn contains(&self, number: u64) -> bool {
        let place = self.runs.partition_point(|&[_, last]| last < number);
        self.runs.get(place).is_some_and(|&[first, _]| first <= number)
    }

    pub fn last(&self) -> u64 {
        self.runs.last().map_or(0, |&[_, last]| last)
    }

    pub fn is_one_game(&self) -> bool {
        *self == Self::only(self.last())
    }

    pub fn run_count(&self) -> usize {
        self.runs.len()
    }
}

impl FromStr for GameNumbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut numbers = Self::default();
        for run in text.split(',') {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            match (first.trim().parse(), last.trim().parse()) {
                (Ok(first @ 1..), Ok(last)) if first <= last => numbers.add(first, last),
                _ => {
                    return Err(
                        "give a game's number from 1, such as 47, or several, as in 1-47,50",
                    );
                }
            }
        }
        Ok(numbers)
    }
}

impl fmt::Display for GameNumbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut runs = Vec::new();
        for &[first, last] in &self.runs {
            runs.push(if first == last { first.to_string() } else { format!("{first}-{last}") });
        }
        f.write_str(&runs.join(","))
    }
}

serde_plain::derive_serialize_from_display!(GameNumbers);
serde_plain::derive_deserialize_from_fromstr!(GameNumbers, "numbers, such as 1-47,50");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_sorted_and_joined() {
        let numbers: GameNumbers = "9, 1-2,12-14,4,3, 13-20".parse().unwrap();
        assert_eq!(numbers.to_string(), "1-4,9,12-20");
        assert_eq!(
            Vec::from_iter((0..13).filter(|&game| numbers.contains(game))),
            [1, 2, 3, 4, 9, 12]
        );
        for text in ["", "0", "3-2", "1,", "-1", "a"] {
            assert!(text.parse::<GameNumbers>().is_err(), "{text}");
        }
    }
}

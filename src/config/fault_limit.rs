//! How many faults disqualify a player.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A journal stores it as a number, or as text such as `"5%"`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultLimit {
    /// Ten, or a tenth of its games if that is more.
    Usual,
    #[serde(untagged)]
    Count(u32),
    #[serde(untagged)]
    Share(Percent),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Percent(f64);

impl FaultLimit {
    /// For a player that has this many games in the schedule. A share is rounded up.
    pub fn count(self, games: u64) -> u32 {
        match self {
            Self::Usual => Self::Share(Percent(10.0)).count(games).max(10),
            Self::Count(count) => count,
            Self::Share(Percent(percent)) => {
                // In binary, 1.1% of 1,000 games is a trace more than 11.
                let exact = percent * games as f64 / 100.0 - 1e-6;
                (exact.ceil() as u32).max(1)
            }
        }
    }
}

impl FromStr for FaultLimit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(count @ 1..) => Ok(Self::Count(count)),
            _ if text == "usual" => Ok(Self::Usual),
            _ => Percent::try_from(text.to_owned()).map(Self::Share),
        }
    }
}

impl TryFrom<String> for Percent {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.strip_suffix('%').map(|number| number.trim().parse()) {
            Some(Ok(percent)) if percent > 0.0 && percent <= 100.0 => Ok(Self(percent)),
            _ => Err(format!("give a whole number from 1 to {}, a share such as 5%", u32::MAX)),
        }
    }
}

impl From<Percent> for String {
    fn from(Percent(percent): Percent) -> Self {
        format!("{percent}%")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_rounded_up_to_whole_faults() {
        let count = |text: &str, games| text.parse::<FaultLimit>().map(|limit| limit.count(games));
        let counts = [("5%", 200), ("5 %", 201), ("1.1%", 1000), ("0.001%", 3), ("7", 1000)];
        assert_eq!(counts.map(|(text, games)| count(text, games).unwrap()), [10, 11, 11, 1, 7]);
        assert_eq!(
            [20, 100, 101, 2000].map(|games| count("usual", games).unwrap()),
            [10, 10, 11, 200]
        );
        for text in ["0", "0%", "101%", "nan%", "%", "0.5", "-1"] {
            assert!(count(text, 1).is_err(), "{text}");
        }
    }
}

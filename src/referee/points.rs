//! A score: any finite number.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The squares of millions of scores must add up to a finite number.
const LARGEST: f64 = 1e100;
/// Every whole number up to this is exact as an `f64`.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;

/// It is written without a decimal point if it is whole.
// A scoreboard holds millions, each beside a few single bytes. Packing spares it the padding.
#[derive(Clone, Copy, Debug, Default, JsonSchema)]
#[schemars(description = "", inline)]
#[repr(Rust, packed(2))]
pub struct Points(f64);

impl Points {
    pub fn total(scores: impl IntoIterator<Item = Self>) -> Self {
        Self::rounded(scores.into_iter().map(Self::get).sum())
    }

    /// To 13 digits. That hides the errors of binary fractions, so that 0.1 + 0.2 ties with 0.3, and
    /// it changes no whole number that a tournament can reach by counting.
    pub fn rounded(number: f64) -> Self {
        if number.fract() == 0.0 {
            return Self(number + 0.0);
        }
        Self(format!("{number:.12e}").parse().unwrap_or(number))
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

impl From<i32> for Points {
    fn from(whole: i32) -> Self {
        Self(whole.into())
    }
}

impl Neg for Points {
    type Output = Self;

    fn neg(self) -> Self {
        // Subtracting never gives -0.0, which would rank below 0.0.
        Self(0.0 - self.get())
    }
}

impl Ord for Points {
    fn cmp(&self, other: &Self) -> Ordering {
        self.get().total_cmp(&other.get())
    }
}

impl PartialOrd for Points {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Points {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Points {}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = self.get();
        if number.fract() == 0.0 && number.abs() <= LARGEST_WHOLE {
            serializer.serialize_i64(number as i64)
        } else {
            serializer.serialize_f64(number)
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if number.abs() > LARGEST {
            return Err(D::Error::custom("a score must lie between -1e100 and 1e100"));
        }
        // Adding zero turns -0.0 into 0.0.
        Ok(Self(number + 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(json: &str) -> Vec<Points> {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn whole_scores_are_written_as_whole_numbers() {
        let written = serde_json::to_string(&read("[1.0,-0.0,-2.5,1e60]")).unwrap();
        assert_eq!(written, "[1,0,-2.5,1e+60]");
        assert!(serde_json::from_str::<Points>("-1e101").is_err());
    }

    #[test]
    fn equal_totals_tie_however_they_were_reached() {
        assert_eq!(Points::total(read("[0.1,0.2]")), Points::total(read("[0.3]")));
        assert_eq!(Points::total([]), -Points::from(0));
    }
}

//! How many players a table may have.

use std::fmt;
use std::ops::RangeInclusive;

use super::settings::BadSetting;
use crate::base::text::listed;

/// Never empty, and from the smallest up. There may be gaps, as in a game for two or four.
#[derive(Clone, Debug, PartialEq)]
pub struct Sizes(Vec<usize>);

impl Sizes {
    /// The `usual` size, and any others.
    pub fn new(usual: usize, others: impl IntoIterator<Item = usize>) -> Self {
        let mut sizes = vec![usual];
        sizes.extend(others);
        sizes.sort_unstable();
        sizes.dedup();
        Self(sizes)
    }

    pub fn all(&self) -> &[usize] {
        &self.0
    }

    pub fn smallest(&self) -> usize {
        self.0[0]
    }

    pub fn largest(&self) -> usize {
        self.0[self.0.len() - 1]
    }

    pub fn has(&self, size: usize) -> bool {
        self.0.contains(&size)
    }

    /// Refuses a size that the setting `key` asks for, unless it is one of these.
    pub fn check(&self, key: &str, size: usize) -> Result<usize, BadSetting> {
        if self.has_gaps() && !self.has(size) {
            return Err(BadSetting::new(key, format!("`{key}` is {size}; choose {self}")));
        }
        BadSetting::unless_within(key, size, self.smallest()..=self.largest())
    }

    fn has_gaps(&self) -> bool {
        self.largest() - self.smallest() >= self.0.len()
    }
}

impl From<RangeInclusive<usize>> for Sizes {
    fn from(range: RangeInclusive<usize>) -> Self {
        Self::new(*range.start(), range)
    }
}

/// "2", "3 to 5" or "2 or 4".
impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_gaps() || self.0.len() == 1 {
            f.write_str(&listed(&self.0, "or"))
        } else {
            write!(f, "{} to {}", self.smallest(), self.largest())
        }
    }
}

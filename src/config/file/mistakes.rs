//! What is wrong with a tournament file, and where.

use std::fmt;
use std::fmt::Display;

use crate::base::text::one_per_line;

/// A file with more mistakes than this is probably not a tournament file at all.
const MAX_MISTAKES: usize = 100;

#[derive(Clone)]
pub struct Place {
    pub(super) file: String,
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} line {}", self.file, self.line)
    }
}

pub struct Placed<T> {
    pub value: T,
    pub place: Place,
}

/// Each with the line by which it is sorted.
#[derive(Default)]
pub struct Mistakes(Vec<(usize, String)>);

impl Mistakes {
    pub fn add(&mut self, place: &Place, problem: impl Display) {
        self.push(place.line, format!("{place}: {problem:#}"));
    }

    /// For a mistake that says where it is, such as one in the file that is named at `place`.
    pub fn add_under(&mut self, place: &Place, mistake: impl Display) {
        self.push(place.line, format!("{mistake:#}"));
    }

    pub fn add_last(&mut self, mistake: impl Display) {
        self.push(usize::MAX, format!("{mistake:#}"));
    }

    fn push(&mut self, line: usize, text: String) {
        if !self.is_full() {
            self.0.push((line, text));
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() >= MAX_MISTAKES
    }

    /// All of them, in the order of the file.
    pub fn into_error(mut self) -> anyhow::Error {
        self.0.sort_by_key(|&(line, _)| line);
        anyhow::Error::msg(one_per_line(&Vec::from_iter(self.0.into_iter().map(|(_, text)| text))))
    }
}

//! A folder's name as parts, and what a website or a file manager has added to it.

use std::ops::Range;

use super::spelling::{is_number, plain, word_places};

/// Moodle names a folder `Ann Lee_123_assignsubmission_file`.
pub const MOODLE_MARK: &str = "_assignsubmission_";

pub struct Folder<'a> {
    pub name: &'a str,
    /// The plain name, up to Moodle's mark.
    text: String,
    places: Vec<Range<usize>>,
    pub is_moodles: bool,
    /// It ends as `ann (2)` does.
    is_copy: bool,
}

impl<'a> Folder<'a> {
    pub fn new(name: &'a str) -> Self {
        let mut text = plain(name);
        let mark = text.find(MOODLE_MARK);
        text.truncate(mark.unwrap_or(text.len()));
        let in_brackets = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        let is_copy = in_brackets.is_some_and(|(_, number)| is_number(number) && number.len() <= 2);
        Self { name, places: word_places(&text), text, is_moodles: mark.is_some(), is_copy }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn part(&self, place: usize) -> &str {
        &self.text[self.places[place].clone()]
    }

    pub fn parts(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|place| self.part(place))
    }

    /// A run of parts with the punctuation between them.
    pub fn spelt(&self, run: Range<usize>) -> &str {
        &self.text[self.places[run.start].start..self.places[run.end - 1].end]
    }

    /// Whether a hyphen joins this part to the next.
    pub fn has_hyphen_after(&self, place: usize) -> bool {
        let next = self.places.get(place + 1);
        next.is_some_and(|next| &self.text[self.places[place].end..next.start] == "-")
    }

    pub fn is_copy_number(&self, place: usize) -> bool {
        self.is_copy && place + 1 == self.len()
    }

    /// Moodle numbers the students of each assignment anew.
    pub fn is_moodles_number(&self, place: usize) -> bool {
        self.is_moodles && place + 1 == self.len() && is_number(self.part(place))
    }
}

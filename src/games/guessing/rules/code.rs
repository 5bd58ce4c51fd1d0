//! A row of pegs or a word: what is guessed, and what is kept secret.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};

use crate::base::words::letters::{Casing, final_form, usual_form};

/// The most pegs or letters in a code.
pub const MAX_LENGTH: usize = 12;

/// Up to [`MAX_LENGTH`] symbols, stored inline. Codes sort by code point.
///
/// Only the symbols count in a comparison or a score. The other fields say how they are written.
#[derive(Clone, Copy, Default)]
pub struct Code {
    symbols: [char; MAX_LENGTH],
    length: u8,
    /// A bit for each place whose letter is written in its final form.
    finals: u16,
    casing: Casing,
}

impl Code {
    /// A letter that has two forms is here in its usual one.
    pub fn symbols(&self) -> &[char] {
        &self.symbols[..usize::from(self.length)]
    }

    /// As it was written.
    pub fn spelling(&self) -> impl Iterator<Item = char> {
        self.symbols().iter().enumerate().map(|(place, &symbol)| {
            if self.finals & (1 << place) == 0 { symbol } else { final_form(symbol) }
        })
    }

    /// As it is shown to people.
    pub fn capitals(&self) -> impl Iterator<Item = char> {
        self.spelling().map(|symbol| self.casing.capital(symbol))
    }

    pub fn with_casing(self, casing: Casing) -> Self {
        Self { casing, ..self }
    }

    /// The same as `to_string`, but without the formatting machinery, which costs more than a score.
    pub fn text(&self) -> String {
        self.spelling().collect()
    }

    /// A symbol past [`MAX_LENGTH`] is dropped, so check the length beforehand.
    pub fn push(&mut self, symbol: char) {
        if let Some(place) = self.symbols.get_mut(usize::from(self.length)) {
            *place = usual_form(symbol);
            self.finals |= u16::from(*place != symbol) << self.length;
            self.length += 1;
        }
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.symbols == other.symbols && self.length == other.length
    }
}

impl Eq for Code {}

impl Ord for Code {
    fn cmp(&self, other: &Self) -> Ordering {
        self.symbols().cmp(other.symbols())
    }
}

impl PartialOrd for Code {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Code {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.symbols().hash(state);
    }
}

impl FromIterator<char> for Code {
    fn from_iter<I: IntoIterator<Item = char>>(symbols: I) -> Self {
        let mut code = Self::default();
        for symbol in symbols {
            code.push(symbol);
        }
        code
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for symbol in self.spelling() {
            f.write_char(symbol)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text())
    }
}

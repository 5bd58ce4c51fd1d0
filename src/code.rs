//! A row of pegs or a word: what is guessed, and what is kept secret.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

/// The most pegs or letters in a code.
pub const MAX_LENGTH: usize = 12;

/// Up to [`MAX_LENGTH`] symbols, stored inline. Codes sort by code point.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Code {
    symbols: [char; MAX_LENGTH],
    length: u8,
}

impl Code {
    pub fn symbols(&self) -> &[char] {
        &self.symbols[..usize::from(self.length)]
    }
}

/// Takes the first [`MAX_LENGTH`] symbols, so check the length beforehand.
impl FromIterator<char> for Code {
    fn from_iter<I: IntoIterator<Item = char>>(symbols: I) -> Self {
        let mut code = Self::default();
        for (place, symbol) in code.symbols.iter_mut().zip(symbols) {
            *place = symbol;
            code.length += 1;
        }
        code
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbols().iter().try_for_each(|&symbol| f.write_char(symbol))
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

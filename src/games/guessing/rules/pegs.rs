//! The codes of a peg game: which exist, and in what order.

use super::code::{Code, MAX_LENGTH};
use super::illegal::Illegal;
use super::settings::Settings;
use crate::base::text::quoted;
use crate::games::settings::BadSetting;

/// A rule of N `colors` takes the first N of these.
const COLOURS: &str = "123456789ABCDEFGHIJK";
pub const MAX_SYMBOLS: usize = COLOURS.len();
/// The settings that together decide which codes there are.
pub const BOARD_KEYS: [&str; 4] = ["pegs", "colors", "alphabet", "repeats"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PegBoard {
    pub pegs: usize,
    /// ASCII letters and digits that differ whatever their case.
    pub alphabet: String,
    pub repeats: bool,
}

impl PegBoard {
    /// `alphabet` and `repeats` are the game's defaults.
    pub fn new(settings: &Settings, alphabet: &str, repeats: bool) -> Result<Self, BadSetting> {
        let pegs = BadSetting::unless_within("pegs", settings.pegs.unwrap_or(4), 1..=MAX_LENGTH)?;
        let alphabet = match (&settings.alphabet, settings.colors) {
            (None, None) => alphabet,
            (Some(alphabet), None) => checked_alphabet(alphabet)?,
            (None, Some(count)) => {
                &COLOURS[..BadSetting::unless_within("colors", count, 2..=MAX_SYMBOLS)?]
            }
            (Some(_), Some(_)) => {
                let problem = "give only one of `alphabet` and `colors`";
                return Err(BadSetting::together(&["alphabet", "colors"], problem));
            }
        };
        let repeats = settings.repeats.unwrap_or(repeats);
        if !repeats && pegs > alphabet.len() {
            return Err(BadSetting::together(
                &BOARD_KEYS,
                format!(
                    "{} symbols cannot fill {pegs} pegs without repeats; use fewer pegs or more symbols",
                    alphabet.len()
                ),
            ));
        }
        Ok(Self { pegs, alphabet: alphabet.to_owned(), repeats })
    }

    /// How many ways there are to fill the pegs from `place` on.
    fn endings(&self, place: usize) -> u64 {
        let mut endings = 1;
        for pegs_before in place..self.pegs {
            let used_up = if self.repeats { 0 } else { pegs_before };
            endings *= (self.alphabet.len() - used_up) as u64;
        }
        endings
    }

    pub fn code_count(&self) -> u64 {
        self.endings(0)
    }

    /// The code at `index` in the alphabet's order. The index must be below the count.
    pub fn code(&self, mut index: u64) -> Code {
        let mut unused = self.alphabet.as_bytes().to_vec();
        let mut code = Code::default();
        for place in 0..self.pegs {
            let endings = self.endings(place + 1);
            let nth = (index / endings) as usize;
            index %= endings;
            code.push(char::from(if self.repeats { unused[nth] } else { unused.remove(nth) }));
        }
        code
    }

    pub fn parse(&self, text: &str) -> Result<Code, Illegal> {
        let found = text.chars().count();
        let expected = self.pegs;
        if found != expected {
            return Err(Illegal::WrongLength { text: text.into(), unit: "peg", found, expected });
        }
        let mut code = Code::default();
        for symbol in text.chars() {
            let mut known = self.alphabet.bytes().map(char::from);
            let Some(in_own_case) = known.find(|known| known.eq_ignore_ascii_case(&symbol)) else {
                let alphabet = self.alphabet.clone();
                return Err(Illegal::BadSymbol { text: text.into(), symbol, alphabet });
            };
            code.push(in_own_case);
        }
        if !self.repeats
            && let Some(symbol) = first_repeat(code.symbols())
        {
            return Err(Illegal::RepeatedSymbol { code, symbol });
        }
        Ok(code)
    }
}

fn first_repeat(symbols: &[char]) -> Option<char> {
    for (place, symbol) in symbols.iter().enumerate().skip(1) {
        if symbols[..place].contains(symbol) {
            return Some(*symbol);
        }
    }
    None
}

fn checked_alphabet(alphabet: &str) -> Result<&str, BadSetting> {
    let problem = if !alphabet.chars().all(|symbol| symbol.is_ascii_alphanumeric()) {
        "must hold only ASCII letters and digits".to_owned()
    } else if !(2..=MAX_SYMBOLS).contains(&alphabet.len()) {
        format!("must have 2 to {MAX_SYMBOLS} symbols")
    } else if let Some(symbol) = first_repeat(&Vec::from_iter(alphabet.to_uppercase().chars())) {
        format!("holds {symbol} twice; its symbols must differ whatever their case")
    } else {
        return Ok(alphabet);
    };
    Err(BadSetting::new("alphabet", format!("the alphabet {} {problem}", quoted(alphabet))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn codes(pegs: usize, alphabet: &str, repeats: bool) -> String {
        let board = PegBoard { pegs, alphabet: alphabet.into(), repeats };
        let codes = (0..board.code_count()).map(|index| board.code(index).to_string());
        codes.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn codes_follow_the_alphabets_own_order() {
        assert_eq!(codes(2, "RG", true), "RR RG GR GG");
        assert_eq!(codes(2, "RGB", false), "RG RB GR GB BR BG");
    }

    #[test]
    fn the_largest_board_is_counted_without_overflow() {
        let board = PegBoard { pegs: 12, alphabet: COLOURS.into(), repeats: true };
        assert_eq!(board.code_count(), 4_096_000_000_000_000);
        assert_eq!(board.code(board.code_count() - 1).to_string(), "KKKKKKKKKKKK");
    }
}

//! How a guess is scored against a secret. This is the plain scorer, written to be read.

use std::fmt;
use std::fmt::Write;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::code::{Code, MAX_LENGTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// Mastermind and Bulls and Cows.
    Pegs,
    /// Jotto.
    Common,
    /// Wordle.
    Marks,
}

/// What a guess earns.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(untagged)]
pub enum Score {
    /// The score of Mastermind and of Bulls and Cows.
    Pegs {
        /// Symbols in the right place.
        black: u32,
        /// Further symbols that the secret holds in another place.
        white: u32,
    },
    /// The score of Jotto.
    Common {
        /// Letters that the two words share, wherever they stand.
        common: u32,
    },
    /// The score of Wordle.
    Marks {
        /// One mark for each letter of the guess.
        #[schemars(with = "String", pattern("^[GY-]+$"))]
        marks: Marks,
    },
}

/// A guess with its score. `solved` is separate because a Jotto anagram scores as the secret does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row {
    pub guess: Code,
    pub score: Score,
    pub solved: bool,
}

impl Scoring {
    /// Both codes must have the same length.
    pub fn score(self, secret: &Code, guess: &Code) -> Score {
        let marks = Marks::between(secret, guess);
        let black = marks.green.count_ones();
        let white = marks.yellow.count_ones();
        match self {
            Self::Pegs => Score::Pegs { black, white },
            Self::Common => Score::Common { common: black + white },
            Self::Marks => Score::Marks { marks },
        }
    }

    pub fn row(self, secret: &Code, guess: &Code) -> Row {
        Row { guess: *guess, score: self.score(secret, guess), solved: secret == guess }
    }
}

impl Score {
    /// As it is typed: `2,1`, `3` or `GY--G`.
    pub fn brief(self) -> String {
        match self {
            Self::Pegs { black, white } => format!("{black},{white}"),
            Self::Common { common } => common.to_string(),
            Self::Marks { marks } => marks.to_string(),
        }
    }

    /// `G`, `Y` or `-` for each letter in Wordle, and nothing in the other games.
    pub fn marks(self) -> Vec<char> {
        if let Self::Marks { marks } = self { marks.letters().collect() } else { Vec::new() }
    }

    pub fn scoring(self) -> Scoring {
        match self {
            Self::Pegs { .. } => Scoring::Pegs,
            Self::Common { .. } => Scoring::Common,
            Self::Marks { .. } => Scoring::Marks,
        }
    }
}

impl Row {
    /// As `hint` takes it.
    pub fn typed(&self) -> String {
        match self.score {
            Score::Common { common } if self.solved => format!("{}={}", self.guess, common + 1),
            score => format!("{}={}", self.guess, score.brief()),
        }
    }

    /// Whether this row is what `secret` would have given.
    pub fn fits(&self, secret: &Code) -> bool {
        self.score == self.score.scoring().score(secret, &self.guess)
            && self.solved == (*secret == self.guess)
    }

    /// Whether `code` can still be the secret after these rows.
    pub fn all_fit(rows: &[Self], code: &Code) -> bool {
        rows.iter().all(|row| row.fits(code))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pegs { black, white } => write!(f, "{black} black, {white} white"),
            Self::Common { common } => write!(f, "{common} in common"),
            Self::Marks { marks } => marks.fmt(f),
        }
    }
}

/// Wordle's marks. They print and parse as `G` (green), `Y` (yellow) and `-` (grey).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Marks {
    /// One bit for each place, the first place lowest.
    green: u16,
    yellow: u16,
    length: usize,
}

impl Marks {
    /// Marks the greens first. Then, from the left, a letter is yellow if the secret has a copy of
    /// it that no other mark has taken.
    fn between(secret: &Code, guess: &Code) -> Self {
        let secret = secret.symbols();
        let guess = guess.symbols();
        let length = guess.len();

        let mut green = 0;
        for place in 0..length {
            if guess[place] == secret[place] {
                green |= 1 << place;
            }
        }

        let mut yellow = 0;
        let mut taken = green;
        for (place, &symbol) in guess.iter().enumerate() {
            if has_place(green, place) {
                continue;
            }
            let spare =
                (0..length).find(|&other| secret[other] == symbol && !has_place(taken, other));
            if let Some(other) = spare {
                taken |= 1 << other;
                yellow |= 1 << place;
            }
        }
        Self { green, yellow, length }
    }

    pub fn length(self) -> usize {
        self.length
    }

    /// `G`, `Y` or `-` for each place.
    pub fn letters(self) -> impl Iterator<Item = char> {
        (0..self.length.min(MAX_LENGTH)).map(move |place| self.letter(place))
    }

    fn letter(self, place: usize) -> char {
        if has_place(self.green, place) {
            'G'
        } else if has_place(self.yellow, place) {
            'Y'
        } else {
            '-'
        }
    }
}

/// Whether the bit for `place` is set.
fn has_place(places: u16, place: usize) -> bool {
    places & (1 << place) != 0
}

impl FromStr for Marks {
    type Err = &'static str;

    /// Any length parses, so that the game can tell the player that the length is wrong.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut marks = Self { green: 0, yellow: 0, length: text.len() };
        for (place, mark) in text.bytes().enumerate() {
            let bit = if place < MAX_LENGTH { 1 << place } else { 0 };
            match mark.to_ascii_uppercase() {
                b'G' => marks.green |= bit,
                b'Y' => marks.yellow |= bit,
                b'-' => {}
                _ => return Err("write each mark as G (green), Y (yellow) or - (grey)"),
            }
        }
        Ok(marks)
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for letter in self.letters() {
            f.write_char(letter)?;
        }
        Ok(())
    }
}

impl Serialize for Marks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Marks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn score(scoring: Scoring, secret: &[char], guess: &[char]) -> Score {
        scoring.score(&secret.iter().copied().collect(), &guess.iter().copied().collect())
    }

    fn copies(code: &[char], symbol: char) -> usize {
        code.iter().filter(|&&other| other == symbol).count()
    }

    /// A secret and a guess from few symbols, so that repeats are common.
    fn pairs() -> impl Strategy<Value = (Vec<char>, Vec<char>)> {
        let symbol = || prop::char::range('a', 'd');
        let places = prop::collection::vec((symbol(), symbol()), 1..=MAX_LENGTH);
        places.prop_map(|places| places.into_iter().unzip())
    }

    /// The mark at `place`, found by counting the misplaced copies of its symbol.
    fn counted_mark(secret: &[char], guess: &[char], place: usize) -> char {
        let symbol = guess[place];
        if secret[place] == symbol {
            return 'G';
        }
        let mut spare = 0;
        let mut nth = 0;
        for other in 0..secret.len() {
            if secret[other] == guess[other] {
                continue;
            }
            if secret[other] == symbol {
                spare += 1;
            }
            if guess[other] == symbol && other <= place {
                nth += 1;
            }
        }
        if nth <= spare { 'Y' } else { '-' }
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn pegs_and_common_follow_the_counting_definition((secret, guess) in pairs()) {
            let black = secret.iter().zip(&guess).filter(|(a, b)| a == b).count() as u32;
            let shared = ('a'..='d').map(|c| copies(&secret, c).min(copies(&guess, c)));
            let common = shared.sum::<usize>() as u32;
            let pegs = Score::Pegs { black, white: common - black };
            prop_assert_eq!(score(Scoring::Pegs, &secret, &guess), pegs);
            prop_assert_eq!(score(Scoring::Pegs, &guess, &secret), pegs);
            prop_assert_eq!(score(Scoring::Common, &secret, &guess), Score::Common { common });
        }

        #[test]
        fn the_nth_misplaced_copy_is_yellow_if_the_secret_has_n_spare((secret, guess) in pairs()) {
            let expected: String =
                (0..guess.len()).map(|place| counted_mark(&secret, &guess, place)).collect();
            let scored = score(Scoring::Marks, &secret, &guess);
            prop_assert_eq!(scored.to_string(), expected.clone());
            prop_assert_eq!(scored, Score::Marks { marks: expected.parse().unwrap() });
        }
    }
}

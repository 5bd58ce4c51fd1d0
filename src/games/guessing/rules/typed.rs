//! Scores and codes as people type them.

use super::checked::Rules;
use super::code::Code;
use super::illegal::Illegal;
use super::score::{Row, Score, Scoring};
use super::settings::Kind;
use crate::base::text::quoted;

/// An invisible character that may follow a pasted square.
const EMOJI_SELECTOR: char = '\u{fe0f}';

#[derive(Debug, thiserror::Error)]
#[error("{} is not a score; type {help}", quoted(text))]
pub struct NotAScore {
    text: String,
    /// How to type a score in this game.
    help: String,
}

impl Rules {
    /// As [`Self::parse`], but a word need not be in the list.
    pub fn parse_any_word(&self, text: &str) -> Result<Code, Illegal> {
        match self.parse(text) {
            Err(Illegal::NotAWord(_)) if text.chars().all(char::is_alphabetic) => {
                let casing = self.casing();
                Ok(Code::from_iter(casing.normalised(text).chars()).with_casing(casing))
            }
            Err(Illegal::WrongLength { text, found, expected, .. })
                if self.game == Kind::BullsAndCows =>
            {
                Err(Illegal::WrongLength { text, unit: "digit", found, expected })
            }
            parsed => parsed,
        }
    }

    /// How to type a score in this game, for a message.
    pub fn score_help(&self) -> String {
        let length = self.length();
        match self.scoring {
            Scoring::Pegs if self.game == Kind::BullsAndCows => {
                "the bulls and then the cows, such as 2,1".to_owned()
            }
            Scoring::Pegs => "the black pegs and then the white ones, such as 2,1".to_owned(),
            Scoring::Common => {
                format!("the number of letters in common, or {} for the word itself", length + 1)
            }
            Scoring::Marks => format!("{length} marks, each G (green), Y (yellow) or - (grey)"),
        }
    }

    /// The row that a typed score makes. Whether any code fits it is a separate question.
    pub fn typed_row(&self, guess: Code, text: &str) -> Result<Row, NotAScore> {
        let text = text.trim();
        self.read_row(guess, text)
            .ok_or_else(|| NotAScore { text: text.to_owned(), help: self.score_help() })
    }

    fn read_row(&self, guess: Code, text: &str) -> Option<Row> {
        match self.scoring {
            Scoring::Pegs => self.claimed_row(guess, pegs(text, self.length())?, None).ok(),
            Scoring::Marks => self.claimed_row(guess, marks(text)?, None).ok(),
            Scoring::Common => {
                // An anagram has every letter in common too, so the word itself is typed as one more.
                let length = guess.symbols().len();
                let number: usize = text.parse().ok()?;
                if number > length + 1 {
                    return None;
                }
                let score = Score::Common { common: number.min(length) as u32 };
                let solved = number > length;
                self.claimed_row(guess, score, Some(solved)).ok()
            }
        }
    }
}

/// Reads `2 1`, `2,1`, `21`, or an `a` for each black peg and a `z` for each white one.
/// `-` and `0` mean no pegs.
fn pegs(text: &str, length: usize) -> Option<Score> {
    if text == "-" || text == "0" {
        return Some(Score::Pegs { black: 0, white: 0 });
    }
    let letters = text.to_ascii_lowercase().replace(' ', "");
    if !letters.is_empty() && letters.chars().all(|letter| matches!(letter, 'a' | 'z')) {
        let black = letters.matches('a').count() as u32;
        let white = letters.matches('z').count() as u32;
        return Some(Score::Pegs { black, white });
    }
    // In a long row, `10` might mean ten black pegs.
    let two_digits = || text.split_at_checked(1).filter(|_| text.len() == 2 && length < 10);
    let (black, white) = text
        .split_once(',')
        .or_else(|| text.split_once(char::is_whitespace))
        .or_else(two_digits)?;
    let black = black.trim().parse().ok()?;
    let white = white.trim().parse().ok()?;
    Some(Score::Pegs { black, white })
}

/// Reads `G`, `Y` and `-`, the digits 2, 1 and 0, the squares that Wordle shares, and the other usual signs for grey.
fn marks(text: &str) -> Option<Score> {
    let mut letters = String::new();
    for sign in text.chars() {
        if sign.is_whitespace() || sign == EMOJI_SELECTOR {
            continue;
        }
        letters.push(match sign {
            // The high-contrast squares are orange for green, and blue for yellow.
            '🟩' | '🟧' | '2' => 'G',
            '🟨' | '🟦' | '1' => 'Y',
            '⬛' | '⬜' | '0' | '.' | '_' | 'b' | 'B' | 'x' | 'X' => '-',
            other => other,
        });
    }
    Some(Score::Marks { marks: letters.parse().ok()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(game: &str, guess: &str, text: &str) -> Option<(String, bool)> {
        let rules = Rules::usual(Kind::of(game).unwrap());
        let row = rules.typed_row(guess.chars().collect(), text).ok()?;
        Some((row.score.brief(), row.solved))
    }

    #[test]
    fn every_usual_spelling_is_read() {
        for (game, guess, texts, score, solved) in [
            ("mastermind", "1122", &["2 1", " 2, 1", "aaz", "Z A a"][..], "2,1", false),
            ("mastermind", "1122", &["-", "0", "0 0"], "0,0", false),
            ("mastermind", "1122", &["aaaa", "4,0"], "4,0", true),
            ("jotto", "ghost", &["5"], "5", false),
            ("jotto", "ghost", &["6"], "5", true),
            (
                "wordle",
                "crane",
                &["gy--g", "G Y . x G", "🟩🟨⬛⬜🟩", "🟧🟦⬛⬛🟧", "21002"],
                "GY--G",
                false,
            ),
        ] {
            for text in texts {
                assert_eq!(typed(game, guess, text), Some((score.to_owned(), solved)), "{text}");
            }
        }
    }

    #[test]
    fn any_other_text_is_refused() {
        for text in ["", "211", "2", "2 1 0", "-1 2", "ab"] {
            assert_eq!(typed("mastermind", "1122", text), None, "{text}");
        }
        assert_eq!(typed("jotto", "ghost", "7"), None);
        assert_eq!(typed("wordle", "crane", "GY-"), None);
    }
}

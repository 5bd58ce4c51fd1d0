//! What is said during a friendly game, in the terminal and in the browser alike.

use std::collections::BTreeMap;

use crate::base::text::{counted, listed};
use crate::games::guessing::friendly::{Correction, Ending, Friendly};
use crate::games::guessing::rules::{Code, Codes, Kind, Row, Rules, Score};
use crate::games::guessing::solver::Advice;
use crate::protocol::Role;

/// Marks a guess that cannot be the secret.
pub const PROBE: &str = "only for clues";

/// What a peg game calls its things.
#[cfg_attr(
    not(feature = "web"),
    expect(dead_code, reason = "only the browser has keys for a score")
)]
pub struct Terms {
    /// The names of the settings `pegs` and `colors`.
    pub length: &'static str,
    pub symbols: &'static str,
    pub symbol: &'static str,
    /// The two parts of a score, and what they mean.
    pub black: &'static str,
    pub white: &'static str,
    pub key: &'static str,
}

pub fn terms(game: Kind) -> Terms {
    if game == Kind::BullsAndCows {
        let key = "A bull is a digit in the right place, and a cow is one in another place.";
        Terms {
            length: "Length",
            symbols: "Digits",
            symbol: "digit",
            black: "Bull",
            white: "Cow",
            key,
        }
    } else {
        let key = "Black is the right place, and white is another place.";
        Terms {
            length: "Pegs",
            symbols: "Colours",
            symbol: "colour",
            black: "Black",
            white: "White",
            key,
        }
    }
}

/// Such as "4 pegs, 6 colours, 10 guesses".
pub fn rules(rules: &Rules) -> String {
    let mut parts = Vec::new();
    match &rules.codes {
        Codes::Pegs(board) => {
            let (length, symbols) = (board.pegs, board.alphabet.len());
            parts.push(if rules.game == Kind::BullsAndCows {
                format!("{length} of {symbols} digits")
            } else {
                format!("{}, {symbols} colours", counted(length, "peg"))
            });
            if !board.repeats {
                parts.push("no repeats".to_owned());
            }
        }
        Codes::Words(lists) => {
            parts.push(counted(lists.length(), "letter"));
            if rules.hard {
                parts.push("hard mode".to_owned());
            }
        }
    }
    parts.push(counted(rules.max_guesses, "guess"));
    parts.join(", ")
}

pub fn noun(rules: &Rules) -> &'static str {
    if let Codes::Pegs(_) = rules.codes { "code" } else { "word" }
}

/// Words are shown in capitals.
pub fn code(code: &Code) -> String {
    code.capitals().collect()
}

/// In words that a screen reader can say.
pub fn score(rules: &Rules, row: &Row) -> String {
    match row.score {
        Score::Pegs { black, white } if rules.game == Kind::BullsAndCows => {
            format!("{}, {}", counted(black as usize, "bull"), counted(white as usize, "cow"))
        }
        Score::Common { .. } if row.solved => "the word itself".to_owned(),
        Score::Marks { marks } => {
            let names = marks.letters().map(mark_name);
            names.collect::<Vec<_>>().join(", ")
        }
        score => score.to_string(),
    }
}

pub fn mark_name(mark: char) -> &'static str {
    match mark {
        'G' => "green",
        'Y' => "yellow",
        _ => "grey",
    }
}

/// The best mark that each guessed letter has had. In Jotto only a score of 0 marks a letter.
pub fn letter_marks(rows: &[Row]) -> BTreeMap<char, char> {
    let mut best = BTreeMap::new();
    for row in rows {
        let marks = match row.score {
            Score::Common { common: 0 } => vec!['-'; row.guess.symbols().len()],
            score => score.marks(),
        };
        for (&letter, mark) in row.guess.symbols().iter().zip(marks) {
            let known = best.entry(letter).or_insert(mark);
            if mark == 'G' || *known == '-' {
                *known = mark;
            }
        }
    }
    best
}

pub fn remaining(rules: &Rules, advice: &Advice) -> String {
    let verb = if advice.remaining == 1 { "fits" } else { "fit" };
    format!("{} still {verb}.", counted(advice.remaining, noun(rules)))
}

pub fn clash(rules: &Rules, rows: &[usize]) -> String {
    let numbers = listed(rows.iter().map(|index| index + 1), "and");
    let noun = noun(rules);
    match rows {
        [_] => format!("No {noun} gives the score in row {numbers}."),
        _ => format!("No {noun} fits rows {numbers} together, so one of those scores is wrong."),
    }
}

pub fn correction(rules: &Rules, correction: Option<&Correction>) -> String {
    let Some(Correction { index, given, right, given_back: guesses }) = correction else {
        return "Your scores were right.".to_owned();
    };
    let guess = code(&right.guess);
    let (right, given) = (score(rules, right), score(rules, given));
    let slip = format!("Row {}: {guess} scores {right} (you gave {given}).", index + 1);
    format!("{slip} {}", given_back(*guesses)).trim_end().to_owned()
}

/// After a mended score.
pub fn given_back(guesses: usize) -> String {
    match guesses {
        0 => String::new(),
        _ => format!("The computer gets {} back.", counted(guesses, "guess")),
    }
}

pub fn ending(game: &Friendly, ending: Ending) -> String {
    let guesses = counted(game.rows().len(), "guess");
    let mut text = match (game.role, ending) {
        (Role::Breaker, Ending::Solved(_)) if game.taken_back > 0 => {
            format!("You solved it in {guesses}, and took back {} more.", game.taken_back)
        }
        (Role::Breaker, Ending::Solved(_)) => format!("You solved it in {guesses}!"),
        (Role::Maker, Ending::Solved(_)) => format!("The computer solved it in {guesses}."),
        (Role::Breaker, Ending::OutOfGuesses(_)) => "You are out of guesses.".to_owned(),
        (Role::Maker, Ending::OutOfGuesses(None)) => "The computer is out of guesses.".to_owned(),
        (Role::Maker, Ending::OutOfGuesses(Some(_))) => {
            "You win! The computer is out of guesses.".to_owned()
        }
        (_, Ending::GaveUp(_)) => "You gave up.".to_owned(),
        (_, Ending::Declined) => "The computer will not say any word that still fits.".to_owned(),
        (_, Ending::Unlisted(word)) => {
            format!("{} is not in the word list, so the computer could not find it.", code(&word))
        }
    };
    if let Ending::Solved(secret)
    | Ending::OutOfGuesses(Some(secret))
    | Ending::GaveUp(Some(secret)) = ending
    {
        text += &format!(" The {} was {}.", noun(&game.rules), code(&secret));
    }
    text
}

/// Who made the guesses, to open a sentence.
pub fn breaker(game: &Friendly) -> &'static str {
    if game.role == Role::Breaker { "You" } else { "The computer" }
}

pub fn beyond_answers(game: &Friendly) -> Option<&'static str> {
    let remark = "That word is never dealt, so here it counts as one more answer.";
    game.is_beyond_answers().then_some(remark)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::guessing::Scoring;

    #[test]
    fn a_letter_keeps_its_best_mark() {
        let row =
            |guess: &str| Scoring::Marks.row(&"abbey".chars().collect(), &guess.chars().collect());
        let marks = letter_marks(&[row("kebab"), row("eerie")]);
        let marks: String = marks.into_iter().flat_map(|(letter, mark)| [letter, mark]).collect();
        assert_eq!(marks, "aYbGeYi-k-r-");
    }
}

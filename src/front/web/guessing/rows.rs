//! A guessing game's row as pegs or letter tiles, with its score.

use maud::{Markup, html};

use crate::games::guessing::display::{commentary, palette};
use crate::games::guessing::{Code, Codes, Row, Rules, Score};

/// The style sheet for rows, with a class for each colour.
pub fn style() -> String {
    let mut style = include_str!("rows.css").to_owned();
    for colour in palette::PEGS.into_iter().chain(['G', 'Y', '-'].map(palette::mark)) {
        let name = colour.name;
        let fill = colour.rgb;
        let text = if colour.is_light() { "000" } else { "fff" };
        style += &format!(".{name} {{ --fill: #{fill:06x}; --on-fill: #{text}; }}\n");
    }
    style
}

/// The classes of a slot that holds `symbol`.
pub fn look(rules: &Rules, symbol: char, mark: Option<char>) -> String {
    match (&rules.codes, mark) {
        (Codes::Pegs(board), _) => format!("peg {}", palette::peg(&board.alphabet, symbol).name),
        (_, Some(mark)) => format!("tile {}", palette::mark(mark).name),
        (_, None) => "tile".to_owned(),
    }
}

/// A code's symbols. A screen reader takes them for one picture, and says `label`.
fn slots(rules: &Rules, code: &Code, marks: &[char], label: &str) -> Markup {
    html! {
        span.slots role="img" aria-label=(label) {
            @for (place, symbol) in code.spelling().enumerate() {
                span class=(look(rules, symbol, marks.get(place).copied())) style={ "--place: " (place) } { (rules.casing().capital(symbol)) }
            }
        }
    }
}

/// Pegs are spelt out, so that 1122 is not read as a number.
pub fn spoken(rules: &Rules, code: &Code) -> String {
    match rules.codes {
        Codes::Pegs(_) => {
            let pegs: Vec<String> = code.symbols().iter().map(char::to_string).collect();
            pegs.join(" ")
        }
        Codes::Words(_) => code.to_string(),
    }
}

pub fn spoken_row(rules: &Rules, row: &Row) -> String {
    format!("{}: {}", spoken(rules, &row.guess), commentary::score(rules, row))
}

pub fn unscored(rules: &Rules, code: &Code) -> Markup {
    slots(rules, code, &[], &spoken(rules, code))
}

pub fn scored(rules: &Rules, row: &Row) -> Markup {
    html! {
        (slots(rules, &row.guess, &row.score.marks(), &spoken_row(rules, row)))
        (score_beside(rules, row))
    }
}

/// Wordle's marks colour the letters themselves, so nothing stands beside those.
fn score_beside(rules: &Rules, row: &Row) -> Markup {
    match row.score {
        Score::Pegs { black, white } => html! {
            span.pins title=(commentary::score(rules, row)) aria-hidden="true" {
                @for place in 0..rules.length() as u32 {
                    @let is_black = place < black;
                    @let is_white = !is_black && place - black < white;
                    span.pin.pin-black[is_black].pin-white[is_white] {}
                }
            }
        },
        Score::Common { common } => html! {
            span.count.mark-green[row.solved] aria-hidden="true" {
                @if row.solved { "✓" } @else { (common) }
            }
        },
        Score::Marks { .. } => html! {},
    }
}

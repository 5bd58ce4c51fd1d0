//! A game's rows on its page: those played, the one being filled, and those to come.

use maud::{Markup, html};

use super::Puzzle;
use super::rows;
use crate::games::guessing::display::commentary;
use crate::games::guessing::friendly::Stage;
use crate::games::guessing::{Code, Codes, Row, Rules, Scoring};
use crate::protocol::Role;

/// Empty rows are drawn up to this many. A longer game grows as it goes.
const PEG_ROWS: usize = 10;
const WORD_ROWS: usize = 6;

pub fn board(puzzle: &Puzzle) -> Markup {
    let rules = &puzzle.game.rules;
    let played = puzzle.game.rows();
    let stage = puzzle.game.stage();
    let has_pegs = matches!(rules.codes, Codes::Pegs(_));
    let usual_count = if has_pegs { PEG_ROWS } else { WORD_ROWS };
    let count = match stage {
        Stage::Over(_) => played.len(),
        _ => usual_count.max(played.len() + 1).min(rules.max_guesses),
    };
    html! {
        ol.board.tall[has_pegs] style={ "--length: " (rules.length()) } {
            @for index in 0..count { (board_row(puzzle, &stage, &played, index)) }
        }
    }
}

fn board_row(puzzle: &Puzzle, stage: &Stage, played: &[Row], index: usize) -> Markup {
    let game = &puzzle.game;
    let rules = &game.rules;
    let row = played.get(index);
    let guess = match stage {
        Stage::Score(waiting) if index == played.len() => Some(*waiting),
        _ => row.map(|row| row.guess),
    };
    let is_over = matches!(stage, Stage::Over(_));
    let is_current = index == puzzle.row && !is_over;
    let clashes = matches!(stage, Stage::Clash(rows) if rows.contains(&index));
    // A screen reader skips the empty rows.
    let hidden = if guess.is_none() && !is_current { Some("true") } else { None };
    html! {
        li.row.clash[clashes].current[is_current] aria-hidden=[hidden] {
            span.number { (index + 1) }
            @if is_current {
                (entry(puzzle, guess))
            } @else if let Some(row) = row {
                (rows::scored(rules, row))
            } @else if let Some(guess) = guess {
                (rows::unscored(rules, &guess))
                (no_score(rules))
            } @else {
                span.slots { (holes(rules)) }
                (no_score(rules))
            }
            span.aside {
                @match (game.role, guess) {
                    (Role::Breaker, Some(guess)) if !is_over => (copy_button(index, guess)),
                    (Role::Maker, Some(_)) if !is_current && !is_over => (mend_button(index)),
                    _ => {}
                }
            }
            @if clashes {
                span.tag { "clash" }
            } @else if game.role == Role::Maker && guess.is_some_and(|guess| game.only_probes(index, &guess)) {
                span.tag { (commentary::PROBE) }
            }
        }
    }
}

fn copy_button(index: usize, guess: Code) -> Markup {
    html! {
        button type="button" data-fill=(guess) title="Copy this row"
            aria-label={ "Copy row " (index + 1) } { (copy_icon()) }
    }
}

fn mend_button(index: usize) -> Markup {
    html! {
        button name="mend" value=(index) title="Change this score"
            aria-label={ "Change the score of row " (index + 1) } { (pencil_icon()) }
    }
}

fn copy_icon() -> Markup {
    html! { svg viewBox="0 0 16 16" aria-hidden="true" { path d="M6 6h8v8H6zM10 3.5V2H2v8h1.5" {} } }
}

fn pencil_icon() -> Markup {
    html! { svg viewBox="0 0 16 16" aria-hidden="true" { path d="M2 14l1-4 8-8 3 3-8 8zM9 4l3 3" {} } }
}

fn holes(rules: &Rules) -> Markup {
    let class = if let Codes::Pegs(_) = rules.codes { "peg hole" } else { "tile hole" };
    html! { @for _ in 0..rules.length() { span class=(class) data-empty=(class) {} } }
}

/// The places for a score that stands beside its guess.
fn score_holes(rules: &Rules) -> Markup {
    html! {
        @match rules.scoring {
            Scoring::Pegs => @for _ in 0..rules.length() { span.pin data-empty="pin" {} },
            Scoring::Common => span.count.hole data-empty="count hole" {},
            Scoring::Marks => {},
        }
    }
}

fn no_score(rules: &Rules) -> Markup {
    html! {
        @if rules.scoring != Scoring::Marks {
            span.unused.pins[rules.scoring == Scoring::Pegs] { (score_holes(rules)) }
        }
    }
}

/// The row being filled: with a guess, or with the score of `guess` if there is one already.
fn entry(puzzle: &Puzzle, guess: Option<Code>) -> Markup {
    let rules = &puzzle.game.rules;
    let number = puzzle.row + 1;
    let Some(guess) = guess else {
        return html! {
            (open_slots(&format!("Guess {number}"), "slots", holes(rules)))
            (no_score(rules))
        };
    };
    let label = format!("Score {number}");
    if rules.scoring == Scoring::Marks {
        // Marks are given by colouring the guess's own letters.
        return open_slots(&label, "slots", unmarked_letters(guess));
    }
    let class = if rules.scoring == Scoring::Pegs { "pins" } else { "slots" };
    html! {
        (rows::unscored(rules, &guess))
        (open_slots(&label, class, score_holes(rules)))
    }
}

/// The script fills the children of `#entry`.
fn open_slots(label: &str, class: &str, slots: Markup) -> Markup {
    html! { span #entry class=(class) role="group" tabindex="-1" aria-label=(label) { (slots) } }
}

fn unmarked_letters(guess: Code) -> Markup {
    html! {
        @for letter in guess.capitals() {
            span.tile data-empty="tile" data-letter=(letter) { (letter) }
        }
    }
}

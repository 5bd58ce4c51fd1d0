//! The page of one game: its board, what is said, and what can be done next.

use maud::{Markup, html};

use super::{Puzzle, board, keys, rows};
use crate::base::text::sentence;
use crate::front::html::with_code;
use crate::front::text_items;
use crate::front::web::visit::{BEHIND, Frame, Setup, hidden_field};
use crate::games::guessing::display::commentary;
use crate::games::guessing::friendly::{Ending, Friendly, Stage};
use crate::games::guessing::{Codes, Rules, Scoring};
use crate::protocol::Role;

pub fn page(puzzle: &Puzzle, Frame { turn, was_behind }: Frame) -> Markup {
    let rules = &puzzle.game.rules;
    let has_score = puzzle.row < puzzle.game.rows().len();
    let main = html! {
        main.game data-progress=[progress(&puzzle.game)] {
            h1 { (rules.game.title()) }
            p.faint.rules { (commentary::rules(rules)) }
            p #spoken hidden { (last_row(&puzzle.game)) }
            form #step method="post" autocomplete="off" {
                input type="hidden" name="turn" value=(turn);
                input type="hidden" name="entry" value=(puzzle.entry) data-given[has_score];
                @match puzzle.game.stage() {
                    Stage::Over(ending) => (end(puzzle, ending)),
                    _ => { (board::board(puzzle)) (controls(puzzle, was_behind)) }
                }
            }
            @if let Stage::Over(_) = puzzle.game.stage() { (again(&puzzle.setup)) }
            @if let Some(review) = &puzzle.review { (review.section(&puzzle.game)) }
            noscript { p { "This game needs JavaScript." } }
            (how_to_play(rules))
        }
    };
    crate::front::web::page(rules.game.title(), main)
}

/// How the first page names a game that is not over.
fn progress(game: &Friendly) -> Option<String> {
    let who = if game.role == Role::Breaker { "your" } else { "the computer's" };
    let label = format!("{}: {who} guess {}", game.rules.game.title(), game.current_row() + 1);
    (!matches!(game.stage(), Stage::Over(_))).then_some(label)
}

/// For a screen reader, which cannot glance at the board.
fn last_row(game: &Friendly) -> String {
    let rows = game.rows();
    match (game.stage(), rows.last()) {
        (Stage::Score(guess), _) => {
            format!("The computer guesses {}.", rows::spoken(&game.rules, &guess))
        }
        (_, Some(row)) => format!("Row {}, {}.", rows.len(), rows::spoken_row(&game.rules, row)),
        (_, None) => String::new(),
    }
}

fn prompt(puzzle: &Puzzle) -> String {
    let game = &puzzle.game;
    let rules = &game.rules;
    let number = puzzle.row + 1;
    let how = match rules.scoring {
        Scoring::Pegs => commentary::terms(rules.game).key,
        Scoring::Common => "How many letters does it share with your word?",
        Scoring::Marks => "Tap a letter to change its mark, or mark them from the left.",
    };
    if puzzle.row != game.current_row() {
        return format!("Give row {number} a new score. {how}");
    }
    match game.stage() {
        Stage::Clash(rows) => format!(
            "{} Score row {number} again, or change another.",
            commentary::clash(rules, rows)
        ),
        Stage::Score(_) if game.rows().is_empty() => {
            format!("Think of a {}, and score this guess. {how}", commentary::noun(rules))
        }
        Stage::Score(_) => format!("Score row {number}. {how}"),
        Stage::Guess | Stage::Over(_) => format!("Guess {number} of {}.", rules.max_guesses),
    }
}

fn controls(puzzle: &Puzzle, was_behind: bool) -> Markup {
    let game = &puzzle.game;
    let is_clash = matches!(game.stage(), Stage::Clash(_));
    html! {
        div.controls {
            div #news.alarm[puzzle.news.is_err() || was_behind || is_clash] {
                @if was_behind { (BEHIND) } @else { (news(puzzle)) }
            }
            (colours(game))
            (keys::keys(game))
            @if game.asks_for_secret() { (secret_field(puzzle)) }
            div.actions {
                @if game.role == Role::Breaker { button name="act" value="hint" { "Hint" } }
                @if puzzle.row != game.current_row() {
                    button #cancel name="mend" value=(game.current_row()) { "Cancel" }
                }
                button name="act" value="undo" disabled[!game.may_undo()] { "Undo" }
                button name="act" value="give-up" data-confirm="Give up this game?" { "Give up" }
            }
        }
    }
}

/// A maker has no keys for the colours, but must know which there are to think of a code.
fn colours(game: &Friendly) -> Markup {
    html! {
        @if let (Role::Maker, Codes::Pegs(board)) = (game.role, &game.rules.codes) {
            div.colours {
                (commentary::terms(game.rules.game).symbols)
                (rows::unscored(&game.rules, &board.alphabet.chars().collect()))
            }
        }
    }
}

/// Why the last step was refused, or else its news followed by a hint or the prompt.
fn news(puzzle: &Puzzle) -> Markup {
    html! {
        @match (&puzzle.news, &puzzle.hint) {
            (Err(refusal), _) => (with_code(&sentence(refusal))),
            (Ok(news), Some(advice)) => {
                (news) " Try "
                @for guess in &advice.best {
                    button type="button" data-fill=(guess.code) {
                        @if puzzle.game.rules.game.has_words() {
                            (commentary::code(&guess.code))
                        } @else {
                            (rows::unscored(&puzzle.game.rules, &guess.code))
                        }
                        @if !guess.possible { " " small { (commentary::PROBE) } }
                    }
                    " "
                }
            }
            (Ok(news), None) => { (news) " " (prompt(puzzle)) (own_word(&puzzle.game)) }
        }
    }
}

fn own_word(game: &Friendly) -> Markup {
    html! {
        @if let Some((index, guess)) = game.unclaimed_win() {
            " If " (commentary::code(&guess)) " is your word, score row " (index + 1) " as “" (keys::MY_WORD) "”."
        }
    }
}

/// When the computer is stuck, the maker may tell the secret, to find out if a score was wrong.
fn secret_field(puzzle: &Puzzle) -> Markup {
    html! {
        div.reveal {
            label for="secret" { "Your " (commentary::noun(&puzzle.game.rules)) "?" }
            input #secret type="text" name="secret" value=(puzzle.secret) size="7" maxlength="20"
                autocomplete="off" autocapitalize="none" spellcheck="false";
            button name="act" value="reveal" { "Check my scores" }
        }
    }
}

fn end(puzzle: &Puzzle, ending: Ending) -> Markup {
    let game = &puzzle.game;
    let rules = &game.rules;
    let news = match &puzzle.news {
        Ok(news) => html! { (news) },
        Err(refusal) => with_code(&sentence(refusal)),
    };
    html! {
        (board::board(puzzle))
        div.card.ending {
            p #news tabindex="-1" { (news) " " (commentary::ending(game, ending)) }
            @if let Ending::OutOfGuesses(Some(secret)) | Ending::GaveUp(Some(secret)) = ending {
                div.board style={ "--length: " (rules.length()) } { (rows::unscored(rules, &secret)) }
            }
            @if game.asks_for_secret() { (secret_field(puzzle)) }
            @if game.may_undo() { button name="act" value="undo" { "Undo" } }
        }
    }
}

/// The form that begins another game with the same settings.
fn again(setup: &Setup) -> Markup {
    let (same, other) = match setup.role {
        Some(Role::Maker) => ("maker", "breaker"),
        _ => ("breaker", "maker"),
    };
    html! {
        form.actions method="post" action="/games" {
            (hidden_field("game", Some(&setup.game)))
            (hidden_field("pegs", setup.pegs))
            (hidden_field("colors", setup.colors))
            (hidden_field("repeats", setup.repeats))
            (hidden_field("hard", setup.hard))
            (hidden_field("max_guesses", setup.max_guesses))
            button.primary name="role" value=(same) { "Play again" }
            button name="role" value=(other) { "Swap roles" }
            a.button href="/" { "Other games" }
        }
    }
}

/// The same text that the terminal's information menu has.
fn how_to_play(rules: &Rules) -> Markup {
    let title = format!("How to play {}", rules.game.title());
    let items = text_items::built_in();
    let wanted =
        items.iter().filter(|item| item.title == title || item.title == "How the computer thinks");
    html! {
        @for item in wanted {
            details {
                summary { (item.title) }
                @for paragraph in item.pages.iter().flat_map(|page| page.split(String::is_empty)) {
                    @let text = paragraph.join("\n");
                    // An indented paragraph is laid out with spaces, which must be kept.
                    @if text.starts_with(' ') { pre { (text) } } @else { p { (text) } }
                }
            }
        }
        details.typing {
            summary { "Keyboard" }
            p {
                "Type to fill the row. " kbd { "Backspace" } " deletes, " kbd { "Enter" } " sends the row, and "
                kbd { "?" } " asks for a hint."
                @match rules.scoring {
                    Scoring::Pegs => { " To give a score, type its two numbers, such as " kbd { "2" } kbd { "0" } "." },
                    Scoring::Marks => { " To mark letters, type " kbd { "G" } ", " kbd { "Y" } " or " kbd { "-" } "." },
                    Scoring::Common => {},
                }
            }
        }
    }
}

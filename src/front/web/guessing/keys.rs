//! The buttons that fill a row. Each tells the script what it adds, and how a slot then looks.

use maud::{Markup, html};

use super::rows::look;
use crate::games::guessing::display::commentary::mark_name;
use crate::games::guessing::display::{commentary, palette};
use crate::games::guessing::friendly::Friendly;
use crate::games::guessing::{Codes, Rules, Scoring};
use crate::protocol::Role;

const KEYBOARD: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
pub const MY_WORD: &str = "That's my word";
const NO_PEG: char = '-';

/// One button.
struct Button {
    /// What it adds to the entry.
    value: char,
    /// The keys of a real keyboard that press it, in lower case.
    typed: String,
    /// Whether a typed digit says how many times it is pressed.
    is_counted: bool,
    /// The classes and the text of the slot that it fills.
    look: String,
    shows: String,
    /// Its name for a screen reader.
    label: String,
    /// The classes and the content of the button itself.
    class: String,
    face: Markup,
}

impl maud::Render for Button {
    fn render(&self) -> Markup {
        html! {
            button type="button" class=(self.class) aria-label=(self.label) data-value=(self.value)
                data-typed=(self.typed) data-look=(self.look) data-shows=(self.shows)
                data-counted[self.is_counted] data-none[self.value == NO_PEG] { (self.face) }
        }
    }
}

pub fn keys(game: &Friendly) -> Markup {
    let rules = &game.rules;
    let lines = match (game.role, &rules.codes) {
        (Role::Maker, _) => vec![score_buttons(rules)],
        (_, Codes::Words(_)) => letter_buttons(game),
        (_, Codes::Pegs(board)) => vec![peg_buttons(rules, &board.alphabet)],
    };
    let is_keyboard = lines.len() > 1;
    let enter = html! { button.primary.wide name="act" value="enter" { "Enter" } };
    let erase = html! { button.wide type="button" data-erase aria-label="Delete" { "⌫" } };
    html! {
        div.keys.keyboard[is_keyboard] role="group" aria-label="Keys" {
            @for (index, line) in lines.iter().enumerate() {
                @let is_bottom_of_keyboard = index == KEYBOARD.len() - 1;
                div {
                    @if is_bottom_of_keyboard { (enter) }
                    @for button in line { (button) }
                    @if is_bottom_of_keyboard { (erase) }
                }
            }
            @if !is_keyboard { div { (erase) (enter) } }
        }
    }
}

/// The lines of a keyboard, with each letter in the colour of its best mark so far.
fn letter_buttons(game: &Friendly) -> Vec<Vec<Button>> {
    let marks = commentary::letter_marks(&game.rows());
    let mut lines = Vec::new();
    for letters in KEYBOARD {
        let mut line = Vec::new();
        for letter in letters.chars() {
            let mark = marks.get(&letter).copied();
            let colour = mark.map_or("", |mark| palette::mark(mark).name);
            line.push(symbol_button(
                &game.rules,
                letter,
                format!("key {colour}"),
                mark.map(mark_name),
            ));
        }
        lines.push(line);
    }
    lines
}

fn peg_buttons(rules: &Rules, alphabet: &str) -> Vec<Button> {
    let mut buttons = Vec::new();
    for symbol in alphabet.chars() {
        let colour = palette::peg(alphabet, symbol).name;
        buttons.push(symbol_button(rules, symbol, look(rules, symbol, None), Some(colour)));
    }
    buttons
}

/// A button for one symbol of a guess. A screen reader says its `colour` after the symbol.
fn symbol_button(rules: &Rules, symbol: char, class: String, colour: Option<&str>) -> Button {
    let shown = rules.casing().capital(symbol);
    let label = match colour {
        Some(colour) => format!("{shown}, {colour}"),
        None => shown.to_string(),
    };
    Button {
        value: symbol,
        typed: symbol.to_ascii_lowercase().to_string(),
        is_counted: false,
        look: look(rules, symbol, None),
        shows: shown.to_string(),
        label,
        class,
        face: html! { (shown) },
    }
}

fn score_buttons(rules: &Rules) -> Vec<Button> {
    let terms = commentary::terms(rules.game);
    match rules.scoring {
        Scoring::Pegs => vec![
            pin_button('a', "ab", "pin-black", terms.black),
            pin_button('z', "zwc", "pin-white", terms.white),
            pin_button(NO_PEG, "-n", "pin-none", "None"),
        ],
        Scoring::Marks => vec![
            mark_button('G', "g", "Green"),
            mark_button('Y', "y", "Yellow"),
            mark_button('-', "-x.", "Grey"),
        ],
        Scoring::Common => {
            let length = rules.length();
            (0..=length + 1).map(|count| count_button(count, length)).collect()
        }
    }
}

fn pin_button(value: char, typed: &str, colour: &str, label: &str) -> Button {
    let look = format!("pin {colour}");
    let sign = html! { span.pins { span class=(look) {} } };
    Button { is_counted: value != NO_PEG, ..score_button(value, typed, &look, label, sign) }
}

fn mark_button(mark: char, typed: &str, label: &str) -> Button {
    let look = format!("tile {}", palette::mark(mark).name);
    let sign = html! { span class=(look) aria-hidden="true" {} };
    score_button(mark, typed, &look, label, sign)
}

/// A button for Jotto's letters in common. One more than the word's length means the word itself.
fn count_button(count: usize, length: usize) -> Button {
    let value = char::from(b'0' + count as u8);
    let digit = count.to_string();
    if count > length {
        let button = score_button(value, &digit, "count mark-green", MY_WORD, html! {});
        Button { shows: "✓".to_owned(), ..button }
    } else {
        let button = score_button(value, &digit, "count", &digit, html! {});
        Button { shows: digit, ..button }
    }
}

/// A button that shows a `sign` before its label, and fills a slot without text.
fn score_button(value: char, typed: &str, look: &str, label: &str, sign: Markup) -> Button {
    Button {
        value,
        typed: typed.to_owned(),
        is_counted: false,
        look: look.to_owned(),
        shows: String::new(),
        label: label.to_owned(),
        class: "score-key".to_owned(),
        face: html! { (sign) (label) },
    }
}

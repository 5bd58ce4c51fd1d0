//! The first page's card for each guessing game, with its rules.

use std::ops::RangeInclusive;

use maud::{Markup, html};

use super::{MAX_GUESSES, MAX_PEGS, rows};
use crate::front::web::visit::Setup;
use crate::games::guessing::display::commentary;
use crate::games::guessing::{Codes, Kind, Rules, Settings};

const MAX_COLOURS: usize = 10;

/// What the first page says about one game.
struct Card {
    game: Kind,
    about: &'static str,
    /// The card's picture is the row that this guess earns against this secret.
    secret: &'static str,
    guess: &'static str,
}

const CARDS: [Card; 4] = [
    Card {
        game: Kind::Mastermind,
        about: "Find a row of coloured pegs from black and white clues.",
        secret: "1344",
        guess: "1432",
    },
    Card {
        game: Kind::BullsAndCows,
        about: "The pencil-and-paper original: four different digits.",
        secret: "4271",
        guess: "1234",
    },
    Card {
        game: Kind::Jotto,
        about: "Find a word, knowing only how many letters each guess shares.",
        secret: "pearl",
        guess: "apple",
    },
    Card {
        game: Kind::Wordle,
        about: "Find a word in six guesses, with a mark for every letter.",
        secret: "cider",
        guess: "crane",
    },
];

pub fn cards() -> Markup {
    html! { @for card in CARDS { (form(card)) } }
}

fn form(Card { game, about, secret, guess }: Card) -> Markup {
    let rules = Rules::usual(game);
    let example = rules.scoring.row(&secret.chars().collect(), &guess.chars().collect());
    html! {
        form.card method="post" action="/games" autocomplete="off" aria-labelledby=(game) {
            h2 id=(game) { (game.title()) }
            div.board.row style="--length: 5" aria-hidden="true" {
                (rows::scored(&rules, &example))
            }
            p { (about) }
            input type="hidden" name="game" value=(game);
            div.roles {
                button.primary name="role" value="breaker" { "I guess" }
                button name="role" value="maker" { "The computer guesses" }
            }
            details {
                summary { "Rules" }
                div.fields {
                    @if let Codes::Pegs(board) = &rules.codes {
                        (pegs(game, board.pegs))
                        (number(commentary::terms(game).symbols, "colors", 2..=MAX_COLOURS, board.alphabet.len()))
                        (yes_or_no("Repeats", "repeats", board.repeats))
                    } @else if game == Kind::Wordle {
                        (yes_or_no("Hard mode", "hard", rules.hard))
                    }
                    (number("Guesses", "max_guesses", 1..=MAX_GUESSES, rules.max_guesses))
                }
            }
        }
    }
}

/// Each choice tells the script which numbers of colours go with it.
fn pegs(game: Kind, usual: usize) -> Markup {
    html! {
        label {
            (commentary::terms(game).length)
            select name="pegs" {
                @for pegs in 2..=MAX_PEGS {
                    option selected[pegs == usual] data-repeating=(fitting_colours(game, pegs, true))
                        data-distinct=(fitting_colours(game, pegs, false)) { (pegs) }
                }
            }
        }
    }
}

fn fitting_colours(game: Kind, pegs: usize, repeats: bool) -> String {
    let board = Setup {
        game: game.to_string(),
        pegs: Some(pegs),
        repeats: Some(repeats),
        ..Setup::default()
    };
    let fits = |&count: &usize| {
        Setup { colors: Some(count), ..board.clone() }.rules(&Settings::default()).is_ok()
    };
    Vec::from_iter((2..=MAX_COLOURS).filter(fits).map(|count| count.to_string())).join(" ")
}

fn number(label: &str, name: &str, range: RangeInclusive<usize>, usual: usize) -> Markup {
    html! {
        label {
            (label)
            select name=(name) {
                @for number in range { option selected[number == usual] { (number) } }
            }
        }
    }
}

fn yes_or_no(label: &str, name: &str, usual: bool) -> Markup {
    html! {
        label {
            (label)
            select name=(name) {
                option value="true" selected[usual] { "Yes" }
                option value="false" selected[!usual] { "No" }
            }
        }
    }
}

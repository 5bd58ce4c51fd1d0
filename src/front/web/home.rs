//! The first page: a card for each game.

use maud::{Markup, html};

use super::guessing;
use super::table::Tables;

/// A server that was started for one table game offers only that.
pub fn page(tables: &Tables, has_guessing_games: bool) -> Markup {
    let main = html! {
        main.home.single[!has_guessing_games] {
            @if has_guessing_games {
                h1 { "Break a code, or take a seat" }
                p.faint { "Guess the computer's secret, have it guess yours, or play it at a board." }
            } @else {
                h1 { "Take a seat" }
            }
            section #in-progress hidden { h2 { "Go on with" } }
            div.cards {
                @if has_guessing_games { (guessing::cards()) }
                (tables.cards())
            }
        }
    };
    super::page("Choose a game", main)
}

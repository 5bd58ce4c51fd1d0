//! The first page's card for a table game.

use maud::{Markup, html};

use super::drawing;
use crate::base::text::{listed, printable};
use crate::front::seated::Offer;

pub fn card(offer: &Offer) -> Markup {
    let Offer { name, title, legend, sizes, players, strategies, picture, .. } = offer;
    let id = format!("game-{name}");
    html! {
        form.card.seating method="post" action="/games" aria-labelledby=(id) {
            h2 id=(id) { (title) }
            div.sample {
                @if let Some(first) = picture.first() { (drawing::svg(first)) }
                p.about { (legend.about) }
            }
            input type="hidden" name="game" value=(name);
            @if !players.is_empty() { p.faint { "You play against " (printable(&listed(players, "and"))) "." } }
            div.fields {
                @if !strategies.is_empty() {
                    label { "Opponent" select name="opponent" { @for strategy in strategies { option { (strategy) } } } }
                }
                @if sizes.len() > 1 {
                    label { "Players" select name="seats" { @for size in sizes { option { (size) } } } }
                }
                (seats(offer))
            }
            div.roles { button.primary { "Play" } }
        }
    }
}

/// Those that a table of any size has.
fn seats(Offer { legend, seat: usual, sizes, .. }: &Offer) -> Markup {
    let count = sizes.iter().copied().min().unwrap_or(1).max(usual + 1);
    html! {
        @if count > 1 {
            label {
                "Your seat"
                select name="seat" {
                    @for seat in 0..count {
                        option value=(seat) selected[seat == *usual] {
                            @match legend.seat_name(seat) { Some(name) => (name), None => { "Seat " (seat) } }
                        }
                    }
                }
            }
        }
    }
}

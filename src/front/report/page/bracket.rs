//! A knockout as a bracket: a column for each round, in which each table shows who goes on.

use maud::{Markup, html};

use super::standings::Cards;
use super::viewer::Viewer;
use crate::front::report::standings::{cheaters, rounds_so_far};
use crate::tournament::{KnockoutTable, Standings, Totals, advancing_ranks};

/// More rounds than this do not fit side by side.
const MAX_COLUMNS: usize = 3;

struct Bracket<'a> {
    rounds: Vec<&'a [KnockoutTable]>,
    standings: &'a Standings,
    cards: &'a Cards<'a>,
    viewer: &'a Viewer<'a>,
}

pub fn knockout(standings: &Standings, cards: &Cards, viewer: &Viewer) -> Markup {
    let bracket = Bracket { rounds: rounds_so_far(standings), standings, cards, viewer };
    let mut order = Vec::from_iter(0..bracket.rounds.len());
    let is_long = order.len() > MAX_COLUMNS;
    if is_long {
        order.reverse();
    }
    let winners = &standings.verdict.winners;
    html! {
        @if !winners.is_empty() {
            div.card.podium {
                h3 { "Result" }
                ol { @for (place, player) in places(winners) { li value=(place) { (cards.link(player)) } } }
            }
        }
        @if order.is_empty() {
            p { "There is no round to show." }
        } @else {
            div.bracket.long[is_long] tabindex="0" role="group" aria-label="Rounds" {
                @for round in order { (bracket.round(round)) }
            }
        }
    }
}

impl Bracket<'_> {
    fn round(&self, round: usize) -> Markup {
        let tables = self.rounds[round];
        let ranks = advancing_ranks(tables.iter().map(|table| table.players.len()));
        let is_final = self.is_last(round) && tables.len() == 1;
        html! {
            div.round {
                h3 { "Round " (round + 1) }
                p.faint.key {
                    @if is_final { "This table's ranks are the result." }
                    @else if ranks == 1 { "Each table's winner goes on, or both after a tie." }
                    @else { "Each table's top two ranks go on, ties included." }
                }
                div.tables {
                    @for (index, table) in tables.iter().enumerate() {
                        div.card id=(table_id(round, index)) data-name=(table.players.join("\n")) {
                            h4 { "Table " (round + 1) "." (index + 1) (self.viewer.table_links(table)) }
                            (self.table(round, table, if is_final { 1 } else { ranks }))
                        }
                    }
                }
            }
        }
    }

    fn is_last(&self, round: usize) -> bool {
        self.standings.complete && round + 1 == self.standings.rounds().len()
    }

    /// The players of the first `advancing` ranks go on.
    fn table(&self, round: usize, table: &KnockoutTable, advancing: usize) -> Markup {
        if table.is_waiting {
            return html! {
                ol { @for player in &table.players { li.waiting { (self.cards.link(player)) } } }
                span.faint { "Not finished" }
            };
        }
        let going_on = table.ranks.iter().take(advancing).flatten().count();
        let unit =
            if matches!(table.totals, Some(Totals::Guesses(_))) { "guesses" } else { "in all" };
        html! {
            ol {
                @for (index, (place, player)) in places(&table.ranks).into_iter().enumerate() {
                    li.on[index < going_on] value=(place) {
                        (self.cards.link(player))
                        @if table.is_bye() { span.faint { " has a bye" } }
                        @else if let Some(total) = table.total(player) { span.faint { " " (total) " " (unit) } }
                        @else if let Some(points) = table.points.get(player) {
                            span.faint { " " (points) @if *points == 1.0 { " point" } @else { " points" } }
                        }
                        @if index < going_on { " " (self.way_on(round, player)) }
                    }
                }
                @for player in cheaters(table) {
                    li.out { (self.cards.link(player)) span.faint { " out by a fault" } }
                }
            }
        }
    }

    fn way_on(&self, round: usize, player: &str) -> Markup {
        let has_player = |table: &KnockoutTable| table.players.iter().any(|name| name == player);
        let next_round = self.rounds.get(round + 1);
        match next_round.and_then(|tables| tables.iter().position(has_player)) {
            Some(index) => html! {
                a.onward href={ "#" (table_id(round + 1, index)) } { "to table " (round + 2) "." (index + 1) }
            },
            None => {
                html! { span.onward { @if self.is_last(round) { "wins" } @else { "goes on" } } }
            }
        }
    }
}

fn table_id(round: usize, index: usize) -> String {
    format!("table-{}-{}", round + 1, index + 1)
}

/// Each player with its place. After two players who share first place, the next one is third.
fn places(ranks: &[Vec<String>]) -> Vec<(usize, &str)> {
    let mut places = Vec::new();
    for rank in ranks {
        let place = places.len() + 1;
        for player in rank {
            places.push((place, player.as_str()));
        }
    }
    places
}

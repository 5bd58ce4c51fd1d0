//! A card for each entrant: its histogram or its results against others, and its faults.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::markup::{deferred, name};
use super::paths;
use super::standings::Cards;
use super::viewer::{Viewer, address};
use crate::base::text::counted;
use crate::front::html::with_code;
use crate::front::report::reviewed::Reviewed;
use crate::front::report::standings::{knockout_table, rounded, rounds_so_far};
use crate::front::review::text::{luck_free_mean, slipped};
use crate::front::review::{PlayerReview, Reviews};
use crate::referee::Fault;
use crate::tournament::{Figures, KnockoutTable, Results, Row, Standings, Status, Tally};

/// Ranking against others grow with the square of the field, so only this many are listed in all.
const MAX_PAIRINGS: usize = 12_000;
/// In a larger field those results start folded away.
const MAX_OPEN_FIELD: usize = 8;
/// Longer games share the histogram's last bar.
const MAX_BARS: usize = 20;
/// A histogram with more bars than this is drawn with narrow ones.
const MAX_WIDE_BARS: usize = 11;
const TALLEST_BAR_PIXELS: u64 = 70;
const MAX_LISTED_FAULTS: usize = 100;
const UNSOLVED_LABEL: &str = "✗";

pub fn section(results: &Results, viewer: &Viewer, reviews: Option<&Reviews>) -> Markup {
    let Results { plan, standings, notes, .. } = results;
    let statuses = standings.statuses(plan);
    let mut best_first: Vec<usize> = (0..statuses.len()).collect();
    best_first.sort_by_key(|&index| {
        let name = &plan.entrants[index].name;
        // Until a league is finished, only its table has ranks.
        let rank = statuses[index].rank.or_else(|| standings.row(name).map(|row| row.rank));
        (rank.unwrap_or(usize::MAX), name)
    });
    let cards = Cards::new(plan);
    let rows = standings.rows();
    let rounds = rounds_so_far(standings);
    let bar_count = bar_count(rows);
    html! {
        div.players {
            @for index in best_first {
                @let player = &plan.entrants[index].name;
                @let status = &statuses[index];
                article.card id={ "player-" (cards.number(player)) } data-name=(player) {
                    h3 {
                        (name(player))
                        @if plan.entrants[index].is_baseline && status.word != "baseline" { span.badge { "baseline" } }
                        (badge(status))
                    }
                    @if let Some(place) = rows.iter().position(|row| row.name == *player) {
                        (histogram(&rows[place], bar_count))
                        (mean_score(&rows[place]))
                        (head_to_head(rows, place))
                        (against_baselines(&rows[place]))
                    }
                    @match Reviewed::of(player, results, reviews) {
                        Reviewed::Yes(review) => (reviewed(review, viewer)),
                        Reviewed::No(reason) => p.faint { (with_code(reason)) },
                        Reviewed::NotExpected => {},
                    }
                    (meetings(&rounds, player))
                    @if let Some(times) = notes[player].slow_times() { p.faint { "Time: " (times) } }
                    @for out in standings.disqualified.iter().filter(|out| out.name == *player) {
                        p { "Disqualified for " (out.grounds) "." }
                    }
                    (first_faults(standings, viewer, player))
                    (all_faults(&notes[player].faulty_games, viewer, player))
                    @for warning in notes[player].warnings.values() {
                        p.warning { "Warning: " (with_code(&paths::cut(&warning.message))) }
                    }
                    @if status.fault.is_none() { (worst_game(viewer, player)) }
                    (own_games(viewer, player))
                }
            }
        }
    }
}

fn reviewed(review: &PlayerReview, viewer: &Viewer) -> Markup {
    html! {
        p.faint { (luck_free_mean(review)) }
        @if !review.costliest.is_empty() {
            details.costliest {
                summary { "Costliest positions" }
                ol {
                    @for slip in &review.costliest {
                        li { (slipped(slip)) " See " (viewer.link(slip.telling.game, &review.name)) "." }
                    }
                }
            }
        }
    }
}

fn badge(status: &Status) -> Markup {
    html! {
        span.badge.alarm[status.fault.is_some()] {
            @if let Some(rank) = status.rank { "rank " (rank) } @else { (status.word) }
        }
    }
}

fn first_faults(standings: &Standings, viewer: &Viewer, player: &String) -> Markup {
    html! {
        @for first in standings.first_faults.iter().filter(|first| first.name == *player) {
            div.fault {
                h4 {
                    (first.fault.kind)
                    // An earlier one may be among the games that are missing.
                    @if standings.complete { ", first in " } @else { ", in " }
                    (viewer.link(first.game, player))
                }
                (explained(&first.fault))
            }
        }
    }
}

fn all_faults(games: &BTreeSet<u64>, viewer: &Viewer, player: &String) -> Markup {
    html! {
        @if games.len() > 1 {
            details.all-faults {
                summary { "All " (games.len()) " games with a fault" }
                p {
                    @for (index, &game) in games.iter().take(MAX_LISTED_FAULTS).enumerate() {
                        @if index > 0 { ", " }
                        (viewer.link(game, player))
                    }
                    @if games.len() > MAX_LISTED_FAULTS { ", and " (games.len() - MAX_LISTED_FAULTS) " more" }
                }
            }
        }
    }
}

fn own_games(viewer: &Viewer, player: &String) -> Markup {
    let count = viewer.games_of(player).count();
    html! {
        @if count > 0 { p.watch { a href={ "#" (address(player)) } { "Its " (counted(count, "game")) " in this report" } } }
    }
}

fn worst_game(viewer: &Viewer, player: &String) -> Markup {
    html! {
        @if let Some(game) = viewer.worst_game(player) {
            p.watch { "Worst result: " (game) }
        }
    }
}

/// Every card has a bar for each number of guesses up to the most that anybody needed, so that the
/// histograms can be compared.
fn bar_count(rows: &[Row]) -> usize {
    let mut most_guesses = 0;
    for row in rows {
        if let Figures::Guesses { histogram, .. } = &row.figures
            && let Some(last) = histogram.iter().rposition(|&games| games > 0)
        {
            most_guesses = most_guesses.max(last + 1);
        }
    }
    most_guesses.min(MAX_BARS)
}

struct Bar {
    label: String,
    games: u64,
}

fn bars(histogram: &[u64], bar_count: usize, unsolved: u64) -> Vec<Bar> {
    let mut bars = Vec::new();
    for guesses in 1..=bar_count {
        if guesses == MAX_BARS {
            let games = histogram.iter().skip(guesses - 1).sum();
            bars.push(Bar { label: format!("{guesses}+"), games });
        } else {
            let games = histogram.get(guesses - 1).copied().unwrap_or(0);
            bars.push(Bar { label: guesses.to_string(), games });
        }
    }
    if unsolved > 0 {
        bars.push(Bar { label: UNSOLVED_LABEL.to_owned(), games: unsolved });
    }
    bars
}

fn histogram(row: &Row, bar_count: usize) -> Markup {
    let Figures::Guesses { histogram, solved, mean, .. } = &row.figures else { return html! {} };
    let bars = bars(histogram, bar_count, row.games - solved);
    let most_games = bars.iter().map(|bar| bar.games).max().unwrap_or(0);
    html! {
        p.faint { "Solved " (solved) " of " (row.games) " · mean " (format!("{mean:.3}")) }
        div.histogram.dense[bars.len() > MAX_WIDE_BARS] role="img" aria-label=(spoken(&bars)) {
            @for Bar { label, games } in &bars {
                div.unsolved[label == UNSOLVED_LABEL] title=(counted(*games as usize, "game")) {
                    @if *games > 0 {
                        @let height = (TALLEST_BAR_PIXELS * games).div_ceil(most_games);
                        small { (games) }
                        i style={ "height:" (height) "px" } {}
                    }
                    span { (label) }
                }
            }
        }
    }
}

/// What a screen reader says in place of a histogram.
fn spoken(bars: &[Bar]) -> String {
    let mut counts = Vec::new();
    for Bar { label, games } in bars {
        let label = if label == UNSOLVED_LABEL { "unsolved" } else { label };
        counts.push(format!("{label}: {games}"));
    }
    format!("Games by number of guesses. {}", counts.join(", "))
}

fn mean_score(row: &Row) -> Markup {
    html! {
        @if let Figures::Score { mean, .. } = row.figures {
            p.faint { (counted(row.games as usize, "game")) " · mean score " (format!("{mean:.3}")) }
        }
    }
}

fn head_to_head(rows: &[Row], place: usize) -> Markup {
    let Figures::Rating { tally, against, rating, .. } = &rows[place].figures else {
        return html! {};
    };
    let mut opponents = Vec::new();
    for row in nearest_in_rank(rows, place) {
        if let Some(tally) = against.get(&row.name) {
            opponents.push((row.name.as_str(), tally));
        }
    }
    let is_partial = opponents.len() < against.len();
    let is_open = rows.len() <= MAX_OPEN_FIELD;
    let table = pairings(&opponents);
    html! {
        p.faint {
            "Rating " (rounded(*rating))
            ": " (tally)
        }
        details open[is_open] {
            summary { "Head to head" @if is_partial { ", with those nearest in rank" } }
            @if is_open { (table) } @else { (deferred(&table)) }
        }
    }
}

fn against_baselines(row: &Row) -> Markup {
    let opponents =
        Vec::from_iter(row.pairings.iter().map(|(name, pairing)| (name.as_str(), &pairing.tally)));
    html! {
        @if let Figures::Share { share, .. } = &row.figures {
            p.faint { "Share of the points: " (format!("{share:.3}")) }
        }
        @if !opponents.is_empty() { (pairings(&opponents)) }
    }
}

/// The rows around `place`: as many as one card's share of [`MAX_PAIRINGS`] allows.
fn nearest_in_rank(rows: &[Row], place: usize) -> &[Row] {
    if rows.len() * rows.len() <= MAX_PAIRINGS {
        return rows;
    }
    let each_side = MAX_PAIRINGS / rows.len() / 2;
    let first = place.saturating_sub(each_side);
    let last = (place + each_side).min(rows.len() - 1);
    &rows[first..=last]
}

fn pairings(opponents: &[(&str, &Tally)]) -> Markup {
    html! {
        table.pairings {
            thead {
                tr {
                    th.text { "Against" }
                    th { "Won" }
                    th { "Drew" }
                    th { "Lost" }
                    th.text { "Share" }
                }
            }
            tbody {
                @for (opponent, tally) in opponents {
                    @let share = percent_of_points(tally);
                    tr {
                        td.text { (name(opponent)) }
                        td { (tally.wins) }
                        td { (tally.draws) }
                        td { (tally.losses) }
                        td.share style={ "--share:" (share) "%" } { (share) "%" }
                    }
                }
            }
        }
    }
}

/// A draw counts as half a win.
fn percent_of_points(tally: &Tally) -> u64 {
    (100 * tally.wins + 50 * tally.draws) / tally.meetings().max(1)
}

/// The player's table in each round of a knockout.
fn meetings(rounds: &[&[KnockoutTable]], player: &String) -> Markup {
    html! {
        @for (index, tables) in rounds.iter().enumerate() {
            @if let Some(table) = tables.iter().find(|table| table.players.contains(player)) {
                p { span.faint { "Round " (index + 1) ": " } bdi { (knockout_table(table)) } }
            }
        }
    }
}

pub fn explained(fault: &Fault) -> Markup {
    crate::front::html::explained(fault, |text| paths::cut(text).to_string())
}

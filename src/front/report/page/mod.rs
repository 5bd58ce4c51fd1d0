//! The HTML report: one file that needs nothing else.
//!
//! Even if it is not public, it has no seed, no other column of the roster and no absolute path.
//!
//! [`page`] joins three sections. `standings` ranks the entrants, a knockout in a `bracket`, and links each name to its card in
//! `players`. A card links to games in the [`Viewer`], which holds as many replays as fit the file.
//! `drawings` turns the boards of those replays into SVG.

mod bracket;
mod drawings;
mod markup;
mod paths;
mod players;
mod standings;
mod viewer;

use maud::{PreEscaped, html};

use crate::base::text::{counted, listed, printable};
use crate::front::html;
use crate::front::replay::Selection;
use crate::front::review::Reviews;
use crate::front::review::text::best_play;
use crate::tournament::Results;
use viewer::Viewer;

pub fn page(
    results: &Results,
    selection: &Selection,
    reviews: Option<&Reviews>,
    is_public: bool,
) -> String {
    let Results { plan, standings, game_count, .. } = results;
    let title = format!("{} {}", plan.game.title(), plan.format);
    let about = plan.game.legend().about;
    let viewer = Viewer::new(selection, plan);
    let body = html! {
        header {
            span.brand { (html::logo()) }
            input #search type="search" placeholder="Find a player" aria-label="Find a player";
            nav aria-label="Sections" {
                a href="#standings" { "Standings" }
                a href="#players" { "Players" }
                a href="#replays" { "Replays" }
            }
        }
        main {
            @if !is_public {
                p.notes #private {
                    strong { "This report is not for publishing." } " It has real names, what the bots wrote, "
                    "and games that may give secrets away. For one that anybody may see, use " code { "--public" } "."
                }
            }
            h1 { (title) }
            p.faint {
                (counted(plan.entrants.len(), "entrant")) " · " (counted(*game_count, "game"))
                @if let Some(summary) = selection.ruleset.summary() { " · " (printable(&paths::cut(&summary))) }
                @if let Some(breaker) = plan.game.breaker.as_deref() { " · broken by " (printable(breaker)) }
            }
            @if !selection.shards.is_empty() {
                p.unfinished {
                    strong { "This page has only " @if selection.shards.len() == 1 { "shard " } @else { "shards " } (listed(&selection.shards, "and")) "." }
                    " Every rank is provisional. For the whole tournament, report on all the shards' journals together."
                }
            } @else if !standings.complete {
                p.unfinished { strong { "This tournament is unfinished." } " Some games have not been played, so every rank is provisional." }
            }
            p.notes #nobody role="status" hidden { "No player has that in its name." }
            section #standings { h2 { "Standings" } (standings::section(results, reviews, &viewer)) }
            section #players {
                h2 { "Players" }
                @if let Some(reviews) = reviews {
                    p.faint {
                        (best_play(reviews)) " A mean without luck is that, plus what the player's "
                        "choices lost on average."
                    }
                }
                (players::section(results, &viewer, reviews))
            }
            section #replays {
                h2 { "Replays" }
                @if !about.is_empty() { p.about { (about) } }
                (viewer.section())
            }
        }
        script type="module" { (PreEscaped(concat!(include_str!("players.js"), include_str!("viewer.js")))) }
    };
    html::page(&title, include_str!("report.css"), "'unsafe-inline'", body).0
}

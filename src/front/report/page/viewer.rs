//! The replay viewer: its controls, and each chosen game as markup for the script to show.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde_json::json;

use super::drawings::Sprites;
use super::markup::{deferred, name};
use super::{paths, players};
use crate::base::text::{counted, listed, printable, shortened};
use crate::front::replay::text::{ending, scores};
use crate::front::replay::{Reason, Replay, Selection};
use crate::games::replay::Step;
use crate::tournament::KnockoutTable;

/// What the games may add to the file. It keeps a report small enough to mail.
const MAX_BYTES: usize = 6_000_000;
const MAX_NOTE_CHARS: usize = 500;
/// A longer name is cut short in the menu of games.
const MAX_NAME_CHARS: usize = 30;

pub struct Viewer<'a> {
    /// Sorted by their numbers, and then by their players.
    games: Vec<Shown<'a>>,
    /// Whether these are all the games of the tournament.
    is_whole: bool,
    is_withheld: bool,
    sprites: Sprites,
}

struct Shown<'a> {
    replay: &'a Replay,
    reasons: &'a [Reason],
    markup: Markup,
}

/// The part of the address after `#` that names a player.
pub fn address(player: &str) -> String {
    form_urlencoded::Serializer::new(String::new()).append_pair("player", player).finish()
}

impl<'a> Viewer<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let mut sprites = Sprites::new(&selection.ruleset.background());
        let mut games = Vec::new();
        let mut bytes = 0;
        for (replay, reasons) in &selection.games {
            let markup = game(replay, &mut sprites);
            if bytes + markup.0.len() <= MAX_BYTES {
                bytes += markup.0.len();
                games.push(Shown { replay, reasons, markup });
            }
        }
        games.sort_by_key(|shown| (shown.replay.number, &shown.replay.players));
        let is_whole = selection.is_whole && games.len() == selection.games.len();
        Self { games, is_whole, is_withheld: selection.is_withheld, sprites }
    }

    /// Such as "game 17", as a link if the report has that game. It leads to the player's fault, if
    /// there was one.
    pub fn link(&self, number: u64, player: &String) -> Markup {
        let Some(replay) = self.games_of(player).find(|replay| replay.number == number) else {
            return html! { "game " (number) };
        };
        let is_its_fault =
            |step: &Step| step.fault.is_some() && replay.players[step.seat] == *player;
        let turn = replay
            .moves
            .iter()
            .position(is_its_fault)
            .map_or(replay.moves.len(), |index| index + 1);
        html! { a href={ "#game=" (number) "&" (address(player)) "&turn=" (turn) } { "game " (number) } }
    }

    pub fn games_of(&self, player: &String) -> impl Iterator<Item = &Replay> {
        self.games
            .iter()
            .map(|shown| shown.replay)
            .filter(|replay| replay.entrants().contains(player))
    }

    /// The games that the report has of one table of a knockout.
    pub fn table_links(&self, table: &KnockoutTable) -> Markup {
        let is_its_own = |replay: &&Replay| {
            let seated = replay.entrants();
            table.deals.contains(&replay.deal) && table.players.contains(&seated[0])
        };
        html! {
            @for replay in self.games.iter().map(|shown| shown.replay).filter(is_its_own) {
                " " (self.link(replay.number, &replay.entrants()[0]))
            }
        }
    }

    pub fn worst_game(&self, player: &String) -> Option<u64> {
        for Shown { replay, reasons, .. } in &self.games {
            if let Some(seat) = replay.entrants().iter().position(|name| name == player)
                && reasons.contains(&Reason::Worst(seat))
            {
                return Some(replay.number);
            }
        }
        None
    }

    pub fn section(&self) -> Markup {
        if self.is_withheld && self.games.is_empty() {
            return html! { p { "A public report has no replays that would show a deal or the roster's order." } };
        }
        if self.games.is_empty() {
            return html! {
                p {
                    "There is no game to show."
                    @if !self.is_whole { " " code { "pegboard replay" } " shows those that are too large." }
                }
            };
        }
        html! {
            p.faint {
                @if self.is_whole {
                    "This report holds every game that has been played."
                } @else {
                    "This report holds a selection of " (counted(self.games.len(), "game")) ": "
                    (self.reasons()) ". "
                    code { "pegboard replay" } " shows any other from the journal."
                }
            }
            div.card #viewer tabindex="-1" {
                (self.controls())
                p.notes #absent hidden {
                    "The game or the player in the address is not in this report. Here is its first game."
                }
                div #stage {}
                noscript { "The viewer needs JavaScript." }
            }
            (self.sprites.definitions())
            @for shown in &self.games { (deferred(&shown.markup)) }
        }
    }

    /// Such as "2 with a player's worst result and 5 drawn at random". A game that was chosen for
    /// several reasons counts under the first.
    fn reasons(&self) -> String {
        let mut faults = 0;
        let mut worst_results = 0;
        let mut later_faults = 0;
        let mut samples = 0;
        for shown in &self.games {
            match shown.reasons[0] {
                Reason::Fault => faults += 1,
                Reason::Worst(_) => worst_results += 1,
                Reason::LaterFault => later_faults += 1,
                Reason::Sample => samples += 1,
            }
        }
        let mut parts = Vec::new();
        for (count, reason) in [
            (faults, "with a player's first fault of a kind"),
            (worst_results, "with a player's worst result"),
            (later_faults, "with a later fault"),
            (samples, "drawn at random"),
        ] {
            if count > 0 {
                parts.push(format!("{count} {reason}"));
            }
        }
        listed(parts, "and")
    }

    fn controls(&self) -> Markup {
        let players =
            BTreeSet::from_iter(self.games.iter().flat_map(|shown| shown.replay.entrants()));
        html! {
            div.transport {
                select #whose aria-label="Whose games" {
                    option value="" { "All players" }
                    @for player in players { option value=(player) { (printable(&shortened(player, MAX_NAME_CHARS))) } }
                }
                select #game aria-label="Game" {
                    @for shown in &self.games {
                        option value=(shown.replay.number) data-players=(json!(shown.replay.entrants())) { (label(shown.replay)) }
                    }
                }
                div {
                    button #back aria-label="Step back" { "←" }
                    button.primary #play { "Play" }
                    button #forward aria-label="Step forward" { "→" }
                    input #turn type="range" min="0" aria-label="Turn";
                    output #count {}
                }
                button #copy { "Copy link" }
            }
        }
    }
}

fn label(replay: &Replay) -> String {
    let players =
        listed(replay.entrants().iter().map(|name| shortened(name, MAX_NAME_CHARS)), "and");
    let why = if replay.moves.iter().any(|step| step.fault.is_some()) { " (a fault)" } else { "" };
    printable(&format!("Game {}: {players}{why}", replay.number))
}

/// The script shows an element only from the turn in its `data-from` on.
fn game(replay: &Replay, sprites: &mut Sprites) -> Markup {
    html! {
        @if let Some(animation) = &replay.animation { (sprites.table(animation, &replay.players)) }
        div.story {
            ol.moves tabindex="0" aria-label="Moves" {
                @for (turn, step) in (1..).zip(&replay.moves) {
                    li data-from=(turn) { (one_move(replay, step)) }
                }
            }
            p.verdict data-from=(replay.moves.len()) {
                @if let Some(scores) = scores(replay) { (scores) br; }
                (ending(replay))
            }
        }
    }
}

fn one_move(replay: &Replay, step: &Step) -> Markup {
    html! {
        @if replay.players.len() > 1 { b { (name(&replay.players[step.seat])) } " " }
        span { (printable(&paths::cut(&step.text))) }
        @if let Some(time) = step.time { " " small.faint { (time) } }
        @if let Some(note) = &step.note { q { (printable(&paths::cut(&shortened(note, MAX_NOTE_CHARS)))) } }
        @if let Some(fault) = &step.fault { div.fault { (players::explained(fault)) } }
        @for (seat, what) in &step.aftermath { p.aftermath { (name(&replay.players[*seat])) " " (what) } }
    }
}

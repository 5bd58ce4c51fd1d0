//! The replay viewer: its controls, and each chosen game as markup for the script to show.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde_json::json;

use super::drawings::Sprites;
use super::markup::{deferred, name};
use super::{paths, players};
use crate::base::text::{counted, listed, printable, shortened};
use crate::front::replay::text::{ending, result, scores};
use crate::front::replay::{Reason, Replay, Selection};
use crate::games::replay::Step;
use crate::tournament::{KnockoutTable, Plan};

/// What the games may add to the file. It keeps a report small enough to mail.
const MAX_BYTES: usize = 6_000_000;
/// A longer name is cut short in the menu of games.
const MAX_NAME_CHARS: usize = 30;

pub struct Viewer<'a> {
    /// Sorted by their numbers, and then by their players.
    games: Vec<Shown<'a>>,
    /// Whether these are all the games of the tournament.
    is_whole: bool,
    is_withheld: bool,
    is_of_shards: bool,
    baselines: BTreeSet<&'a String>,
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
    pub fn new(selection: &'a Selection, plan: &'a Plan) -> Self {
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
        let baselines = plan.entrants.iter().filter(|entrant| entrant.is_baseline);
        Self {
            games,
            is_whole,
            is_withheld: selection.is_withheld,
            is_of_shards: !selection.shards.is_empty(),
            baselines: baselines.map(|entrant| &entrant.name).collect(),
            sprites,
        }
    }

    /// Such as "game 17", as a link if the report has that game. It leads to the player's fault, if
    /// there was one.
    pub fn link(&self, number: u64, player: &String) -> Markup {
        // In a gauntlet, a baseline has a game of this number with every player.
        let numbered = || self.games_of(player).filter(|replay| replay.number == number);
        let faulty = numbered().find_map(|replay| Some((replay, fault_turn(replay, player)?)));
        match faulty.or_else(|| numbered().next().map(|replay| (replay, replay.moves.len()))) {
            Some((replay, turn)) => self.link_to(replay, turn),
            None => html! { "game " (number) },
        }
    }

    fn link_to(&self, replay: &Replay, turn: usize) -> Markup {
        let (number, owner) = (replay.number, address(self.owner(replay)));
        html! { a href={ "#game=" (number) "&" (owner) "&turn=" (turn) } { "game " (number) } }
    }

    /// The player whose name, with the game's number, tells it from every other game.
    fn owner<'r>(&self, replay: &'r Replay) -> &'r str {
        let players = replay.entrants();
        players.iter().find(|player| !self.baselines.contains(player)).unwrap_or(&players[0])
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
                " " (self.link_to(replay, replay.moves.len()))
            }
        }
    }

    /// Such as "game 17, a draw".
    pub fn worst_game(&self, player: &String) -> Option<Markup> {
        for Shown { replay, reasons, .. } in &self.games {
            if let Some(seat) = replay.entrants().iter().position(|name| name == player)
                && reasons.contains(&Reason::Worst(seat))
            {
                let link =
                    self.link_to(replay, fault_turn(replay, player).unwrap_or(replay.moves.len()));
                return Some(html! { (link) ", " bdi { (result(replay, short_name)) } });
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
                @if self.is_whole && self.is_of_shards {
                    "This report holds the games of its own part of the tournament."
                } @else if self.is_whole {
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
                div #now aria-hidden="true" {}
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
        let mut costly = 0;
        let mut samples = 0;
        for shown in &self.games {
            match shown.reasons[0] {
                Reason::Fault => faults += 1,
                Reason::Worst(_) => worst_results += 1,
                Reason::LaterFault => later_faults += 1,
                Reason::Costly => costly += 1,
                Reason::Sample => samples += 1,
            }
        }
        let mut parts = Vec::new();
        for (count, reason) in [
            (faults, "with a player's first fault of a kind"),
            (worst_results, "with a player's worst result"),
            (later_faults, "with a later fault"),
            (costly, "with a costly position"),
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
                    @for player in players { option value=(player) { (short_name(player)) } }
                }
                select #game aria-label="Game" {
                    @for shown in &self.games {
                        option value=(shown.replay.number) data-owner=(self.owner(shown.replay))
                            data-players=(json!(shown.replay.entrants())) { (label(shown.replay)) }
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

fn fault_turn(replay: &Replay, player: &String) -> Option<usize> {
    let is_its_fault = |step: &Step| step.fault.is_some() && replay.players[step.seat] == *player;
    replay.moves.iter().position(is_its_fault).map(|index| index + 1)
}

fn short_name(name: &str) -> String {
    printable(&shortened(name, MAX_NAME_CHARS))
}

fn label(replay: &Replay) -> String {
    let players = listed(replay.entrants().iter().map(|name| short_name(name)), "and");
    let why = if replay.moves.iter().any(|step| step.fault.is_some()) { " (a fault)" } else { "" };
    format!("Game {}: {players} · {}{why}", replay.number, result(replay, short_name))
}

/// The script shows an element only from the turn in its `data-from` on.
fn game(replay: &Replay, sprites: &mut Sprites) -> Markup {
    html! {
        @if let Some(animation) = &replay.animation { (sprites.table(animation, &replay.players)) }
        div.story {
            ol.moves style={ "--digits:" (replay.moves.len().to_string().len()) } tabindex="0" aria-label="Moves" {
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
        @if let Some(note) = &step.note {
            q { (Vec::from_iter(paths::cut(note).lines().map(printable)).join("\n")) }
        }
        @if let Some(fault) = &step.fault { div.fault { (players::explained(fault)) } }
        @for (seat, what) in &step.aftermath { p.aftermath { (name(&replay.players[*seat])) " " (what) } }
    }
}

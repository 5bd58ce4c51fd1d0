//! The page of a table game: who plays, the table, what can be done next, and the moves so far.

use maud::{Markup, html};

use super::room::Shown;
use super::{Seated, drawing};
use crate::base::text::{printable, sentence};
use crate::front::html::{explained, with_code};
use crate::front::seated::{Next, Question, Scene, Stage, Told};
use crate::front::web::visit::{BEHIND, Frame, hidden_field};
use crate::games::drawing::Pick;
use crate::games::drawing::boards::plain_text;

pub fn page(seated: &Seated, shown: &Shown, frame: Frame) -> Markup {
    let Some(scene) = &shown.scene else { return Markup::default() };
    let picks = match &scene.stage {
        Stage::Asked(question) => match question.after(&seated.picked) {
            Some(Next::Picks(picks)) => picks,
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    let is_going = matches!(scene.stage, Stage::Waiting(_) | Stage::Asked(_));
    let is_busy = matches!(scene.stage, Stage::Waiting(_) | Stage::Over { review: None, .. });
    let progress = is_going.then(|| {
        format!("{}: {}", scene.title, last_move(scene).unwrap_or("the first move".into()))
    });
    let main = html! {
        main.game.table data-progress=[progress] data-version=[(is_going || is_busy).then_some(shown.version)] data-busy[is_busy] {
            h1 { (scene.title) }
            (players(scene))
            p #spoken hidden { @if let Some(last) = last_move(scene) { (last) "." } }
            form #step method="post" autocomplete="off" {
                input type="hidden" name="turn" value=(frame.turn);
                // Enter in a field presses a form's first button.
                @if let Stage::Asked(_) = scene.stage { button.spoken name="act" value="enter" tabindex="-1" aria-hidden="true" {} }
                (table(scene, &picks, &seated.picked))
                @if is_going { (panel(seated, scene, shown, &picks, frame.was_behind)) }
            }
            div.beside {
                (ending(seated, scene))
                @if !scene.moves.is_empty() {
                    ol.told tabindex="0" aria-label="The moves, the latest first" {
                        @for told in scene.moves.iter().rev() { (one_move(scene, told)) }
                    }
                }
                (help(scene))
            }
            noscript { p { "Without JavaScript, load the page again to see the others' moves." } }
        }
    };
    crate::front::web::page(&scene.title, main)
}

fn last_move(scene: &Scene) -> Option<String> {
    scene.moves.last().map(|told| format!("{}, {}", scene.players[told.seat].name, told.text))
}

fn players(scene: &Scene) -> Markup {
    let mover = match scene.stage {
        Stage::Waiting(mover) => mover,
        Stage::Asked(_) => Some(scene.seat),
        Stage::Over { .. } | Stage::Halted(_) => None,
    };
    html! {
        ul.players {
            @for (seat, player) in scene.players.iter().enumerate() {
                li aria-current=[(mover == Some(seat)).then_some("true")] {
                    @if !player.token.is_empty() { (drawing::icon(&player.token, 24)) }
                    b { (player.name) }
                    @for remark in &player.remarks { span.faint { (remark) } }
                }
            }
        }
    }
}

fn table(scene: &Scene, picks: &[&Pick], picked: &[usize]) -> Markup {
    let question = if let Stage::Asked(question) = &scene.stage { Some(question) } else { None };
    let made = question.map(|question| question.made(picked)).unwrap_or_default();
    let [_, boards] = &scene.boards;
    let key = scene.legend.key();
    html! {
        div.felt {
            div.drawings.listed[question.is_some_and(|question| question.is_listed)] {
                @for (number, one) in scene.drawings.iter().enumerate() { (drawing::with_places(one, number, picks, &made)) }
            }
            // A built-in game's text only says what its drawing shows.
            @if !boards.is_empty() { pre.spoken { (plain_text(boards, &[], &scene.legend)) } }
            @if !scene.picture.is_empty() {
                pre.picture.spoken[boards.is_empty() && !scene.drawings.is_empty()] {
                    @for line in scene.picture.lines() { (printable(line)) "\n" }
                }
            }
            @if !boards.is_empty() && scene.legend.has_named_symbols() { p.faint.legend { (key) } }
            @if !scene.known.is_empty() {
                dl.known { @for (name, lines) in &scene.known { dt { (name) } dd { pre { (lines.join("\n")) } } } }
            }
        }
    }
}

fn panel(
    seated: &Seated,
    scene: &Scene,
    shown: &Shown,
    picks: &[&Pick],
    was_behind: bool,
) -> Markup {
    html! {
        div.panel {
            div #news.alarm[shown.refusal.is_some() || was_behind] tabindex="-1" {
                @match (&shown.refusal, &scene.stage) {
                    _ if was_behind => (BEHIND),
                    (Some(refusal), _) => (with_code(&sentence(refusal))),
                    (_, Stage::Waiting(Some(seat))) => { (scene.players[*seat].name) " is thinking…" },
                    (_, Stage::Waiting(None)) => "The others are moving…",
                    _ => (picks.first().map_or("It is your move.", |pick| pick.question)),
                }
            }
            @if let Stage::Asked(question) = &scene.stage {
                div.picks { (drawing::buttons(picks)) }
                div.actions {
                    @if !seated.picked.is_empty() { button #cancel name="act" value="undo" { "Back" } }
                    (typing(question, &seated.entry))
                    button name="act" value="give-up" data-confirm="Give up this game?" { "Give up" }
                }
            }
        }
    }
}

fn typing(question: &Question, entry: &str) -> Markup {
    let example = question.moves.first().map_or("JSON", |first| &first.typed);
    html! {
        input #typed type="text" name="entry" value=(entry) aria-label="Or type your move" size="14" maxlength="1000"
            placeholder={ "or type: " (example) } autocapitalize="none" spellcheck="false" enterkeyhint="send";
    }
}

fn ending(Seated { setup, .. }: &Seated, scene: &Scene) -> Markup {
    let said = match &scene.stage {
        Stage::Over { verdict, review } => html! {
            p #news tabindex="-1" { (verdict) }
            @match review {
                Some(review) => @for sentence in review { p.review { (sentence) } },
                None => p.review.faint { "Looking for the move that decided it…" },
            }
        },
        Stage::Halted(reason) => {
            let (first, evidence) = reason.split_once('\n').unwrap_or((reason, ""));
            html! {
                p #news tabindex="-1" { (with_code(&sentence(first))) }
                @if !evidence.is_empty() { pre { @for line in evidence.lines() { (printable(line)) "\n" } } }
            }
        }
        Stage::Waiting(_) | Stage::Asked(_) => return Markup::default(),
    };
    let next_seat = (scene.seat + 1) % scene.players.len();
    html! {
        div.card.ending {
            (said)
            form.actions method="post" action="/games" {
                (hidden_field("game", Some(&setup.game)))
                (hidden_field("seats", setup.seats))
                (hidden_field("opponent", setup.opponent.as_ref()))
                button.primary name="seat" value=(scene.seat) { "Play again" }
                @if next_seat != scene.seat { button name="seat" value=(next_seat) { "Change seats" } }
                a.button href="/" { "Other games" }
            }
        }
    }
}

fn one_move(scene: &Scene, Told { number, seat, text, note, fault }: &Told) -> Markup {
    html! {
        li {
            span.number { @if let Some(number) = number { (number) } }
            div {
                b { (scene.players[*seat].name) ":" } " " (text)
                @if let Some(note) = note { pre.note { @for line in note.lines() { (printable(line)) "\n" } } }
                @if let Some(fault) = fault { div.fault { (explained(fault, str::to_owned)) } }
            }
        }
    }
}

fn help(scene: &Scene) -> Markup {
    html! {
        @if !scene.legend.about.is_empty() {
            details open[scene.moves.len() < 2] { summary { "How to play" } p.about { (scene.legend.about) } }
        }
        details {
            summary { "Keyboard" }
            p { "The arrow keys go from move to move, and " kbd { "Enter" } " plays one. Or just type a move." }
        }
    }
}

//! Retells a game from its record and its story, without its program.

use serde_json::{Map, Value, json};

use super::album::Album;
use super::rules::Rules;
use super::runner::MAX_MOVES;
use super::story::{End, Scene, Told};
use crate::base::text::shortened;
use crate::games::drawing::boards::plain_text;
use crate::games::drawing::{SeatLabel, update_text};
use crate::games::replay::{Moves, Replayed, Step};
use crate::protocol::{BadJson, decode};
use crate::referee::{Discrepancy, Event, Happening, Record};

const MAX_MOVE_CHARS: usize = 200;

pub fn retell(rules: &Rules, players: Vec<String>, moves: Moves) -> Result<Replayed, BadJson> {
    let seats = players.len();
    let record: Record<Value> = decode(moves.record)?;
    let Told { scenes, end } = decode(moves.story.unwrap_or("{}"))?;
    let mut scenes = scenes.into_iter();
    let legend = rules.program.description.legend();
    let mut album = Album::new(&legend);
    album.show(0, scenes.next().unwrap_or_default());

    let mut steps = Vec::new();
    let mut checked = Ok(());
    for (number, event) in (1..).zip(record.events()) {
        if event.seat >= seats {
            checked = Err(Discrepancy::OutOfTurn { number, seat: event.seat });
            break;
        }
        let scene = match event.what {
            Happening::Played(_) | Happening::Ejected(_) => scenes.next(),
            Happening::Illegal { .. } | Happening::Unreadable { .. } => Some(Scene::default()),
        };
        let Some(scene) = scene else {
            checked = Err(Discrepancy::NoScene { number });
            break;
        };
        steps.push(step(event, album.show(number, scene)));
    }
    if checked.is_ok() && scenes.next().is_some() {
        checked = Err(Discrepancy::Unfinished);
    }

    let mut picture = album.picture();
    let mut facts = Map::new();
    facts.extend(album.reason.take().map(|reason| ("reason".to_owned(), reason.into())));
    if let Some(names) = Option::<Vec<_>>::from_iter((0..seats).map(|seat| legend.seat_name(seat)))
    {
        facts.insert("seat_names".to_owned(), json!(names));
    }
    match &end {
        End::Scores(scores) => facts.extend([("scores".to_owned(), json!(scores))]),
        End::Stalled => {
            facts.insert("stalled".to_owned(), true.into());
            picture += &format!("The game was stopped, as none may last over {MAX_MOVES} moves.\n");
        }
        End::Fault => {}
    }
    let (boards, mut animation) = album.finish(picture.clone(), steps.len());
    for seat in 0..seats {
        let mut standings = Vec::new();
        update_text(&mut standings, legend.seat_name(seat).unwrap_or_default().to_owned(), 0);
        animation.seats.push(SeatLabel { token: legend.token(seat), standings });
    }
    let picture = plain_text(&boards, &[], &legend) + &picture;
    let results = checked.map(|()| record.results(seats, |seat| rules.score(&end, seat)));
    Ok(Replayed { players, steps, results, facts, picture, boards, animation, transcript: None })
}

/// A move that has no text is shown as it was sent.
fn step(event: &Event<Value>, text: Option<String>) -> Step {
    let as_sent = |action: &Value| shortened(&action.to_string(), MAX_MOVE_CHARS);
    let mut step = Step::new(event, |action| text.clone().unwrap_or_else(|| as_sent(action)));
    if let (Happening::Ejected(_), Some(text)) = (&event.what, text) {
        step.text += &format!("; {text}");
    }
    step
}

//! Retells a game from its record and its story, without its program.

use serde_json::{Map, Value, json};

use super::rules::Rules;
use super::runner::MAX_MOVES;
use super::story;
use super::story::{End, LEFT_OUT, Scene, Told};
use crate::base::text::{printable, shortened};
use crate::games::drawing::{Animation, SeatLabel, Timed, update_text};
use crate::games::replay::{Moves, Replayed, Step};
use crate::protocol::{BadJson, decode};
use crate::referee::{Discrepancy, Event, Happening, Record};

/// A report has hundreds of games, and a few changes can stand for a great many large pictures.
const MAX_ALBUM_BYTES: usize = 512 << 10;
const MAX_MOVE_CHARS: usize = 200;

pub fn retell(rules: &Rules, players: Vec<String>, moves: Moves) -> Result<Replayed, BadJson> {
    let seats = players.len();
    let record: Record<Value> = decode(moves.record)?;
    let Told { scenes, end } = decode(moves.story.unwrap_or("{}"))?;
    let mut scenes = scenes.into_iter();
    let mut album = Album::default();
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
    match &end {
        End::Scores(scores) => facts.extend([("scores".to_owned(), json!(scores))]),
        End::Stalled => {
            facts.insert("stalled".to_owned(), true.into());
            picture += &format!("The game was stopped, as none may last over {MAX_MOVES} moves.\n");
        }
        End::Fault => {}
    }
    update_text(&mut album.pictures, picture.clone(), steps.len());
    let labels = (0..seats).map(|_| SeatLabel::default()).collect();
    let animation = Animation { pictures: album.pictures, seats: labels, ..Animation::default() };
    let results = checked.map(|()| record.results(seats, |seat| rules.score(&end, seat)));
    Ok(Replayed { players, steps, results, facts, picture, animation, transcript: None })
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

#[derive(Default)]
struct Album {
    /// The latest picture.
    rows: Vec<String>,
    pictures: Vec<Timed<String>>,
    bytes: usize,
}

impl Album {
    /// Returns the scene's text.
    fn show(&mut self, turn: usize, scene: Scene) -> Option<String> {
        if let Some(changes) = scene.picture {
            story::apply(changes, &mut self.rows);
            let is_full = self.bytes > MAX_ALBUM_BYTES;
            let picture = if is_full { format!("{LEFT_OUT}\n") } else { self.picture() };
            self.bytes += picture.len();
            update_text(&mut self.pictures, picture, turn);
        }
        scene.text.map(|text| text.into_owned())
    }

    fn picture(&self) -> String {
        self.rows.iter().map(|row| printable(row) + "\n").collect()
    }
}

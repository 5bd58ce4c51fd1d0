//! The texts and pictures of one game, as a journal keeps them.
//!
//! There is a scene for the start, and one for each move and each ejection. A picture is stored as
//! its changes to the one before: a string is a new row, and a number is that many rows that stay.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use crate::base::text::shortened;
use crate::protocol::Text;
use crate::referee::Points;

const MAX_TEXT_CHARS: usize = 1000;
const MAX_ROWS: usize = 200;
const MAX_ROW_CHARS: usize = 400;
/// Past this, only the last scene of a game keeps its text and its picture.
const MAX_STORY_BYTES: usize = 4 << 20;
pub const LEFT_OUT: &str = "(The game is too long to show all its pictures.)";

/// What a program's answer shows.
#[derive(Default)]
pub struct Sight<'a> {
    pub text: Option<Text<'a>>,
    pub picture: Option<Vec<Text<'a>>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Scene<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Cow<'a, str>>,
    /// `None` if it has not changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Vec<Change<'a>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Change<'a> {
    Stay(usize),
    Row(Cow<'a, str>),
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    Scores(Vec<Points>),
    /// A player's fault ended it.
    Fault,
    /// It went on for too long.
    Stalled,
}

/// A story as it is read back.
#[derive(Deserialize)]
pub struct Told {
    pub scenes: Vec<Scene<'static>>,
    pub end: End,
}

/// A story as it grows. The scenes are JSON at once, which takes a tenth of the memory.
#[derive(Default)]
pub struct Story {
    /// Each has a comma after it.
    scenes: Vec<u8>,
    picture: Vec<String>,
}

impl Story {
    pub fn add(&mut self, mut sight: Sight, is_last: bool) {
        if self.scenes.len() > MAX_STORY_BYTES && !is_last {
            let notice = sight.picture.map(|_| vec![Text(LEFT_OUT.into())]);
            sight = Sight { text: None, picture: notice };
        }
        let scene = Scene {
            text: sight.text.map(|Text(text)| cut(text, MAX_TEXT_CHARS)),
            picture: sight.picture.and_then(|rows| self.change_picture(rows)),
        };
        serde_json::to_writer(&mut self.scenes, &scene)
            .expect("a scene is made of plain values, and a Vec takes any write");
        self.scenes.push(b',');
    }

    /// `None` if nothing changes.
    fn change_picture<'a>(&mut self, mut rows: Vec<Text<'a>>) -> Option<Vec<Change<'a>>> {
        rows.truncate(MAX_ROWS);
        let mut has_changed = rows.len() != self.picture.len();
        self.picture.resize(rows.len(), String::new());
        let mut changes = Vec::with_capacity(rows.len());
        for (old, Text(new)) in self.picture.iter_mut().zip(rows) {
            let new = cut(new, MAX_ROW_CHARS);
            if *old != new {
                new.as_ref().clone_into(old);
                changes.push(Change::Row(new));
                has_changed = true;
            } else if let Some(Change::Stay(rows)) = changes.last_mut() {
                *rows += 1;
            } else {
                changes.push(Change::Stay(1));
            }
        }
        has_changed.then_some(changes)
    }

    /// What [`Told`] reads.
    pub fn told(&self, end: &End) -> Box<RawValue> {
        let scenes = String::from_utf8_lossy(self.scenes.strip_suffix(b",").unwrap_or_default());
        let told =
            [r#"{"scenes":["#, &scenes, r#"],"end":"#, &json!(end).to_string(), "}"].concat();
        RawValue::from_string(told).expect("each scene was written as JSON")
    }
}

/// Makes the next picture from the last one.
pub fn apply(changes: Vec<Change>, picture: &mut Vec<String>) {
    let mut rows = 0;
    for change in changes {
        match change {
            Change::Stay(count) => rows += count.min(MAX_ROWS),
            Change::Row(row) if rows < MAX_ROWS => {
                picture.resize(picture.len().max(rows + 1), String::new());
                picture[rows] = row.into_owned();
                rows += 1;
            }
            Change::Row(_) => {}
        }
    }
    picture.resize(rows.min(MAX_ROWS), String::new());
}

fn cut(text: Cow<str>, chars: usize) -> Cow<str> {
    if text.len() > chars { shortened(&text, chars).into() } else { text }
}

//! The texts, pictures and boards of one game, as a journal keeps them.
//!
//! There is a scene for the start, and one for each move and each ejection. The rows of a picture or
//! a board are stored as changes to those before: a string is a new row, and a number is that many rows that stay.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use crate::base::text::shortened;
use crate::games::drawing::boards::{Board, MAX_BOARDS, make_fit};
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
    pub boards: Option<Vec<Board>>,
    pub reason: Option<Text<'a>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Scene<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Cow<'a, str>>,
    /// `None` if it has not changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Vec<Change<'a>>>,
    /// `None` if none has changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boards: Option<Vec<Board<Change<'a>>>>,
    /// Why the game has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Cow<'a, str>>,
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
    boards: Vec<Board>,
}

impl Story {
    pub fn add(&mut self, mut sight: Sight, is_last: bool) {
        if self.scenes.len() > MAX_STORY_BYTES && !is_last {
            let has_table = sight.picture.is_some() || sight.boards.is_some();
            let picture = has_table.then(|| vec![Text(LEFT_OUT.into())]);
            sight = Sight { picture, boards: sight.boards.map(|_| Vec::new()), ..Sight::default() };
        }
        let picture = sight.picture.map(|rows| {
            rows.into_iter().take(MAX_ROWS).map(|Text(row)| cut(row, MAX_ROW_CHARS)).collect()
        });
        let scene = Scene {
            text: sight.text.map(|Text(text)| cut(text, MAX_TEXT_CHARS)),
            picture: picture
                .map(|rows| change(&mut self.picture, rows))
                .filter(Changes::is_any)
                .map(|changes| changes.rows),
            boards: sight.boards.and_then(|boards| self.change_boards(boards)),
            reason: sight.reason.map(|Text(text)| cut(text, MAX_TEXT_CHARS)),
        };
        serde_json::to_writer(&mut self.scenes, &scene)
            .expect("a scene is made of plain values, and a Vec takes any write");
        self.scenes.push(b',');
    }

    /// `None` if nothing changes.
    fn change_boards(&mut self, mut boards: Vec<Board>) -> Option<Vec<Board<Change<'static>>>> {
        make_fit(&mut boards);
        if boards == self.boards {
            return None;
        }
        self.boards.resize(boards.len(), Board::default());
        let mut changed = Vec::with_capacity(boards.len());
        for (old, mut new) in self.boards.iter_mut().zip(boards) {
            let rows = std::mem::take(&mut new.rows).into_iter().map(Cow::Owned).collect();
            changed.push(new.with_rows(change(&mut old.rows, rows).rows));
            *old = Board { rows: std::mem::take(&mut old.rows), ..new };
        }
        Some(changed)
    }

    /// What [`Told`] reads.
    pub fn told(&self, end: &End) -> Box<RawValue> {
        let scenes = String::from_utf8_lossy(self.scenes.strip_suffix(b",").unwrap_or_default());
        let told =
            [r#"{"scenes":["#, &scenes, r#"],"end":"#, &json!(end).to_string(), "}"].concat();
        RawValue::from_string(told).expect("each scene was written as JSON")
    }
}

struct Changes<'a> {
    rows: Vec<Change<'a>>,
    has_other_height: bool,
}

impl Changes<'_> {
    fn is_any(&self) -> bool {
        self.has_other_height || self.rows.iter().any(|row| matches!(row, Change::Row(_)))
    }
}

/// Brings the `kept` rows up to date.
fn change<'a>(kept: &mut Vec<String>, rows: Vec<Cow<'a, str>>) -> Changes<'a> {
    let has_other_height = rows.len() != kept.len();
    kept.resize(rows.len(), String::new());
    let mut changes = Vec::with_capacity(rows.len());
    for (old, new) in kept.iter_mut().zip(rows) {
        if *old != new {
            new.as_ref().clone_into(old);
            changes.push(Change::Row(new));
        } else if let Some(Change::Stay(rows)) = changes.last_mut() {
            *rows += 1;
        } else {
            changes.push(Change::Stay(1));
        }
    }
    Changes { rows: changes, has_other_height }
}

/// Makes the next boards from the last ones.
pub fn apply_to_boards(changed: Vec<Board<Change>>, boards: &mut Vec<Board>) {
    boards.resize(changed.len().min(MAX_BOARDS), Board::default());
    for (board, mut new) in boards.iter_mut().zip(changed) {
        apply(std::mem::take(&mut new.rows), &mut board.rows);
        *board = new.with_rows(std::mem::take(&mut board.rows));
    }
}

/// Makes the next rows from the last ones.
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

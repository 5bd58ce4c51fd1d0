//! A person's turn: what the seat knows, and its moves.
//!
//! It is read from the `view` line that a bot would get, so it can hold nothing that a bot would not know.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::typing::spellings;
use crate::base::text::{printable, shortened};
use crate::games::Ruleset;
use crate::games::drawing::boards::{Board, make_fit};
use crate::games::drawing::{Guidance, Pick};
use crate::protocol::{Heard, Outline};

/// The wire's own fields.
const FRAME: [&str; 4] = ["type", "id", "seat", "seats"];
const MAX_LABEL_CHARS: usize = 60;
const MAX_FIELDS: usize = 50;
const MAX_FIELD_CHARS: usize = 4000;

#[derive(Clone, Default)]
pub struct Question {
    /// The view's fields, each with its lines.
    pub known: Vec<(String, Vec<String>)>,
    /// Those in the view.
    pub boards: Vec<Board>,
    /// See [`Guidance::lines`].
    pub guidance: Vec<String>,
    /// Whether the game lists its moves. If not, any cell of a board may be tried, and any JSON.
    pub is_listed: bool,
    pub moves: Vec<Move>,
}

#[derive(Clone)]
pub struct Move {
    pub(super) fields: Map<String, Value>,
    /// As it is typed. No other move is typed so.
    pub typed: String,
    pub(super) picks: Vec<Pick>,
}

impl Question {
    pub(super) fn new(line: &[u8], ruleset: &dyn Ruleset) -> Self {
        let mut view: Map<String, Value> = serde_json::from_slice(line).unwrap_or_default();
        view.retain(|key, _| !FRAME.contains(&key.as_str()));
        let legal: Option<Vec<Map<String, Value>>> = take(&mut view, "legal", |_| true);
        let count = legal.as_ref().map(Vec::len);
        let names: Option<Vec<String>> =
            take(&mut view, "names", |names: &Vec<_>| Some(names.len()) == count);
        let mut boards: Vec<Board> = take(&mut view, "boards", |_| true).unwrap_or_default();
        view.retain(|_, value| boards.iter().all(|board| *value != json!(board.rows)));
        make_fit(&mut boards);

        let heard = Outline::read(line.trim_ascii()).map(|line| Heard::new(&line));
        let Guidance { picks, lines } =
            heard.map(|line| ruleset.guidance(line)).unwrap_or_default();
        let (mut picks, is_listed) = (picks.into_iter(), legal.is_some());
        let legal = legal.unwrap_or_default();
        let mut moves = Vec::new();
        for (typed, fields) in spellings(&legal, names).into_iter().zip(legal) {
            moves.push(Move { fields, typed, picks: picks.next().unwrap_or_default() });
        }
        let known = view
            .iter()
            .take(MAX_FIELDS)
            .map(|(key, value)| (label(key), lines_of(value)))
            .collect();
        Self { known, boards, guidance: lines, is_listed, moves }
    }
}

/// Takes a field out of the view, if it has the form that makes it special.
fn take<T: DeserializeOwned>(
    view: &mut Map<String, Value>,
    key: &str,
    fits: impl Fn(&T) -> bool,
) -> Option<T> {
    let value = T::deserialize(view.get(key)?).ok().filter(fits)?;
    view.shift_remove(key);
    Some(value)
}

pub(super) fn label(text: &str) -> String {
    printable(&shortened(text, MAX_LABEL_CHARS))
}

/// A list of texts of one length is most likely a grid, and keeps its rows.
fn lines_of(value: &Value) -> Vec<String> {
    let rows: Option<Vec<&str>> =
        value.as_array().and_then(|items| items.iter().map(Value::as_str).collect());
    let is_grid = |rows: &Vec<&str>| {
        rows.len() > 1 && rows.iter().all(|row| row.len() == rows[0].len() && row.len() > 2)
    };
    let text = match (value, rows.filter(is_grid)) {
        (Value::String(text), _) => text.clone(),
        (_, Some(rows)) => rows.join("\n"),
        (other, None) => other.to_string(),
    };
    shortened(&text, MAX_FIELD_CHARS).lines().map(printable).collect()
}

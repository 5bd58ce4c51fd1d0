//! A person's turn: what the seat knows, and which move a typed line or a series of picks means.
//!
//! It is read from the `view` line that a bot would get, so it can hold nothing that a bot would not know.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::base::text::{listed, printable, quoted, shortened};
use crate::games::Ruleset;
use crate::games::drawing::boards::moves::{ORIGIN, PLACE, by_cells, cell_of, coordinates};
use crate::games::drawing::boards::{Board, Cell, EMPTY, Layout, make_fit};
use crate::games::drawing::{Guidance, Look, Pick};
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
    fields: Map<String, Value>,
    /// As it is typed. No other move is typed so.
    pub typed: String,
    picks: Vec<Pick>,
}

/// What follows some picks.
pub enum Next<'a> {
    Move(&'a Move),
    Picks(Vec<&'a Pick>),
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

    /// Gives picks to the moves that have none. One with a `row` and a `column`, or a `column` alone,
    /// is a place on one of the boards that are shown. One that has an origin too begins there.
    pub(super) fn lay_over(&mut self, boards: &[Board]) {
        if !self.is_listed && self.moves.is_empty() {
            for (Cell { row, column }, _) in boards.last().into_iter().flat_map(Board::cells) {
                let fields =
                    Map::from_iter([("row".into(), row.into()), ("column".into(), column.into())]);
                self.moves.push(Move {
                    fields,
                    typed: format!("{row} {column}"),
                    picks: Vec::new(),
                });
            }
        }
        // One fires at the sea that is unknown, and not at one's own.
        let is_target = |board: &Board| {
            self.moves
                .iter()
                .filter_map(|action| cell_of(&action.fields, PLACE))
                .all(|cell| board.at(cell) == Some(EMPTY))
        };
        let target = boards
            .iter()
            .rposition(is_target)
            .filter(|_| self.is_listed)
            .or(boards.len().checked_sub(1));
        let layout = target.map(|target| (target, Layout::new(&boards[target..=target])));
        for action in self.moves.iter_mut().filter(|action| action.picks.is_empty()) {
            if let Some((target, layout)) = &layout {
                let board = &boards[*target];
                action.picks.extend(origin_of(&action.fields, *target, board, layout));
                action.picks.extend(place_of(&action.fields, *target, board, layout));
                action.name_by_cells(board);
            }
            // It is offered only if the place leaves a choice.
            let label = action.words();
            action.picks.push(Pick { label, question: "Choose a move.", look: Look::Words });
        }
    }

    /// Each of `chosen` is a place among the picks that were offered after those before it.
    pub fn after(&self, chosen: &[usize]) -> Option<Next<'_>> {
        let mut left = Vec::from_iter(&self.moves);
        for (depth, &place) in chosen.iter().enumerate() {
            let pick = *offered(&left, depth).get(place)?;
            left.retain(|action| {
                action.picks.get(depth).is_some_and(|own| own.label == pick.label)
            });
        }
        let picks = offered(&left, chosen.len());
        // A piece that has been picked up is put down by hand, even if it has only one way to go.
        let has_place = picks.iter().any(|pick| matches!(pick.look, Look::Place(..)));
        let is_settled = picks.is_empty() || (left.len() == 1 && !has_place);
        Some(match left.first() {
            Some(only) if !chosen.is_empty() && is_settled => Next::Move(only),
            _ => Next::Picks(picks),
        })
    }

    /// The picks that those places stand for.
    pub fn made(&self, chosen: &[usize]) -> Vec<&Pick> {
        let pick = |depth: usize| match self.after(&chosen[..depth])? {
            Next::Picks(picks) => picks.get(chosen[depth]).copied(),
            Next::Move(_) => None,
        };
        (0..chosen.len()).filter_map(pick).collect()
    }

    /// What the words of a typed move stand for, such as "row and column".
    pub fn form(&self) -> Option<String> {
        let first =
            self.moves.first().filter(|first| first.typed == in_words(&first.fields, false))?;
        let is_alike = |other: &Move| other.fields.keys().eq(first.fields.keys());
        self.moves.iter().all(is_alike).then(|| label(&listed(first.fields.keys(), "and")))
    }

    /// The line that a bot would send.
    pub(super) fn answer_for(&self, typed: &str) -> Result<String> {
        let mut fields = self.fields_for(typed.trim())?;
        fields.retain(|key, _| key != "id" && key != "note");
        fields.insert("type".to_owned(), json!("move"));
        Ok(Value::Object(fields).to_string())
    }

    fn fields_for(&self, typed: &str) -> Result<Map<String, Value>> {
        if let Some(action) = self.moves.iter().find(|action| action.typed == typed) {
            return Ok(action.fields.clone());
        }
        if typed.starts_with('{') {
            return serde_json::from_str(typed)
                .or_else(|error| bail!("that is not a JSON object: {error}"));
        }
        let wanted = plain(typed);
        let is_meant = |action: &&Move| {
            let forms = [
                action.typed.clone(),
                in_words(&action.fields, false),
                in_words(&action.fields, true),
            ];
            forms.iter().any(|form| plain(form) == wanted)
        };
        let mut meant = self.moves.iter().filter(is_meant);
        match (meant.next(), meant.next(), self.moves.first()) {
            (Some(only), None, _) => Ok(only.fields.clone()),
            (Some(one), Some(other), _) => {
                bail!(
                    "that could be {} or {}; type one of those",
                    quoted(&one.typed),
                    quoted(&other.typed)
                )
            }
            (None, _, Some(first)) => {
                bail!(
                    "{} is not a move that you can make; type one such as {}",
                    quoted(typed),
                    quoted(&first.typed)
                )
            }
            (None, _, None) if self.is_listed => {
                bail!("you have no legal move, and can only give up")
            }
            (None, _, None) => {
                bail!("this game does not list its moves, so type one as a JSON object")
            }
        }
    }
}

impl Move {
    /// A move that is only cells is typed as the board names them, unless it has a name of its own.
    fn name_by_cells(&mut self, board: &Board) {
        if self.typed == in_words(&self.fields, false)
            && let Some(cells) = by_cells(&self.fields, board)
        {
            self.typed = cells;
        }
    }

    /// For a button, where a bare number would say too little.
    fn words(&self) -> String {
        let is_bare = self.typed == in_words(&self.fields, false)
            && self.fields.values().any(Value::is_number);
        if is_bare { in_words(&self.fields, true) } else { self.typed.clone() }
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

fn offered<'a>(moves: &[&'a Move], depth: usize) -> Vec<&'a Pick> {
    let mut labels = HashSet::new();
    moves
        .iter()
        .filter_map(|action| action.picks.get(depth))
        .filter(|pick| labels.insert(&pick.label))
        .collect()
}

/// Each move is typed in the shortest way that is its own: by its name, its values, its keys and
/// values, or its JSON.
fn spellings(legal: &[Map<String, Value>], names: Option<Vec<String>>) -> Vec<String> {
    let in_each_way = |(place, fields): (usize, &Map<String, Value>)| {
        let name = names.as_ref().map(|names| label(names[place].trim()));
        Vec::from_iter(name.into_iter().chain([in_words(fields, false), in_words(fields, true)]))
    };
    let ways = Vec::from_iter(legal.iter().enumerate().map(in_each_way));
    let mut owners: HashMap<&String, HashSet<usize>> = HashMap::new();
    for (place, own) in ways.iter().enumerate() {
        for way in own {
            owners.entry(way).or_default().insert(place);
        }
    }
    let shortest = |(own, fields): (&Vec<String>, &Map<String, Value>)| {
        let unique = own.iter().find(|way| owners[way].len() == 1 && !way.is_empty());
        unique.cloned().unwrap_or_else(|| printable(&json!(fields).to_string()))
    };
    ways.iter().zip(legal).map(shortest).collect()
}

/// A field that is `true`, as in `{"pass":true}`, is its key.
fn in_words(fields: &Map<String, Value>, with_keys: bool) -> String {
    let mut words = Vec::new();
    for (key, value) in fields {
        if with_keys || *value == true {
            words.push(key.clone());
        }
        match value {
            Value::Bool(true) => {}
            Value::String(text) => words.push(text.clone()),
            other => words.push(other.to_string().replace(['[', ']', '"'], "").replace(',', " ")),
        }
    }
    label(words.join(" ").trim())
}

fn plain(typed: &str) -> String {
    Vec::from_iter(typed.to_lowercase().replace(',', " ").split_whitespace()).join(" ")
}

fn label(text: &str) -> String {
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

/// `None` if the board has no such cell.
fn cell_label(board: &Board, cell: Cell) -> Option<String> {
    board.at(cell)?;
    Some(board.cell_name(cell).unwrap_or(format!("row {} column {}", cell.row, cell.column)))
}

fn origin_of(
    fields: &Map<String, Value>,
    target: usize,
    board: &Board,
    layout: &Layout,
) -> Option<Pick> {
    let cell = cell_of(fields, ORIGIN)?;
    let label = format!("from {}", cell_label(board, cell)?);
    let look = Look::Place(target, layout.area(0, board, cell));
    Some(Pick { label, question: "Choose a piece.", look })
}

fn place_of(
    fields: &Map<String, Value>,
    target: usize,
    board: &Board,
    layout: &Layout,
) -> Option<Pick> {
    let (label, question, area) = match coordinates(fields, PLACE) {
        [Some(row), Some(column)] => {
            let cell = Cell { row, column };
            (cell_label(board, cell)?, "Choose a cell.", layout.area(0, board, cell))
        }
        [None, Some(column)] => {
            (format!("column {column}"), "Choose a column.", layout.column(0, board, column)?)
        }
        _ => return None,
    };
    Some(Pick { label, question, look: Look::Place(target, area) })
}

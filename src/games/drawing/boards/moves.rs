//! A move's fields as cells of a board, and in words.

use serde_json::{Map, Value};

use super::{Board, Cell};
use crate::base::text::{printable, shortened};

pub const PLACE: [&str; 2] = ["row", "column"];
/// Where a piece that moves is taken from.
pub const ORIGIN: [&str; 2] = ["from_row", "from_column"];
const MAX_MOVE_CHARS: usize = 100;

pub fn coordinates(fields: &Map<String, Value>, keys: [&str; 2]) -> [Option<usize>; 2] {
    keys.map(|key| fields.get(key)?.as_u64()?.try_into().ok())
}

pub fn cell_of(fields: &Map<String, Value>, keys: [&str; 2]) -> Option<Cell> {
    let [row, column] = coordinates(fields, keys);
    Some(Cell { row: row?, column: column? })
}

/// Such as "a2 a3", if the move is only cells and the board names them.
pub fn by_cells(fields: &Map<String, Value>, board: &Board) -> Option<String> {
    let cells = [ORIGIN, PLACE].into_iter().filter_map(|keys| cell_of(fields, keys));
    let names = Vec::from_iter(cells.filter_map(|cell| board.cell_name(cell)));
    (!names.is_empty() && 2 * names.len() == fields.len()).then(|| names.join(" "))
}

/// Such as "f3" on a board that names its cells, "row 2, column 5", or "pass".
pub fn move_in_words(action: &Value, board: Option<&Board>) -> String {
    let words = match action.as_object().filter(|fields| !fields.is_empty()) {
        Some(fields) => {
            board.and_then(|board| by_cells(fields, board)).unwrap_or_else(|| by_fields(fields))
        }
        None => action.to_string(),
    };
    printable(&shortened(&words, MAX_MOVE_CHARS))
}

fn by_fields(fields: &Map<String, Value>) -> String {
    let in_words = |(name, value): (&String, &Value)| match value {
        Value::Bool(true) => name.clone(),
        Value::String(text) => format!("{name} {text}"),
        _ => format!("{name} {value}"),
    };
    Vec::from_iter(fields.iter().map(in_words)).join(", ")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_move_is_called_what_the_board_calls_it() {
        let board = json!({"rows": ["..", ".."], "column_names": "ab", "row_names": "21"});
        let board: Board = serde_json::from_value(board).unwrap();
        let step = json!({"from_row": 1, "from_column": 0, "row": 0, "column": 1});
        assert_eq!(move_in_words(&step, Some(&board)), "a1 b2");
        assert_eq!(move_in_words(&json!({"row": 0, "column": 1}), None), "row 0, column 1");
        assert_eq!(move_in_words(&json!({"pass": true}), Some(&board)), "pass");
    }
}

//! Tells a list's form: records, a table, a spelling dictionary, a lexicon or plain words.

use serde_json::value::RawValue;

use super::columns::{Column, InDoubt, choose, names};
use super::literals::{self, Syntax};
use super::tables::Table;
use super::{SavedList, without_comment};

/// How many lines are read to tell whether a list has definitions.
const SAMPLED_LINES: usize = 100;

/// Adds the words of `text` to `list`. Returns how it has read them, unless that was as plain words.
pub fn read(
    text: &str,
    ending: &str,
    role: &str,
    list: &mut SavedList,
) -> Result<Option<String>, InDoubt> {
    let reading = if let Some(syntax) = syntax(text, ending) {
        let form = if syntax == Syntax::Json { "JSON" } else { "source code" };
        let columns = match table(&json_rows(text).unwrap_or_default(), b"\t", false, role)? {
            Some(columns) => columns,
            None => literals::read(text, syntax, role)?,
        };
        take(form, &columns, list)
    } else if ending == "dic" && text.contains('/') {
        // The first line is the number of the others.
        for line in lines(text).skip_while(|line| line.parse::<usize>().is_ok()) {
            list.add(line.split(['/', '\t', ' ']).next().unwrap_or_default());
        }
        "read as a Hunspell dictionary, and took its stems without their endings".to_owned()
    } else if let Some(columns) = table(text, b"\t;,|", matches!(ending, "csv" | "tsv"), role)? {
        take("a table", &columns, list)
    } else if has_definitions(text) {
        for word in lines(text).filter_map(head_word) {
            list.add(word);
        }
        "read as words with definitions, and took the first of each line".to_owned()
    } else if let Some(columns) = table(text, b" ", false, role)? {
        take("a table", &columns, list)
    } else {
        list.add(text);
        return Ok(None);
    };
    Ok(Some(reading))
}

fn syntax(text: &str, ending: &str) -> Option<Syntax> {
    let is_bracket = |symbol: char| symbol == '[' || symbol.is_whitespace();
    match ending {
        "json" | "jsonl" | "ndjson" if text.contains(['"', '\'']) => Some(Syntax::Json),
        "js" | "mjs" | "cjs" | "jsx" | "ts" | "tsx" => Some(Syntax::JavaScript),
        "py" => Some(Syntax::Python),
        _ if text.trim_start_matches(is_bracket).starts_with('{') && text.contains("\":") => {
            Some(Syntax::Json)
        }
        _ => None,
    }
}

/// The columns that hold the words, if the text is a table. Words that stand over their
/// numbers, in a single row, are none.
fn table(
    text: &str,
    separators: &[u8],
    is_spreadsheet: bool,
    role: &str,
) -> Result<Option<Vec<Column>>, InDoubt> {
    let Some(table) = Table::find(text, separators, is_spreadsheet) else { return Ok(None) };
    let chosen = choose(table.columns().unwrap_or_default(), role)?;
    Ok((!chosen.is_empty() || table.has_usual_title()).then_some(chosen))
}

/// A JSON array of rows, as a spreadsheet's API gives one, in the text of a `.tsv`.
fn json_rows(json: &str) -> Option<String> {
    let mut text = String::new();
    for row in serde_json::from_str::<Vec<Vec<&RawValue>>>(json).ok()? {
        for cell in row.iter().map(|cell| cell.get()) {
            if cell.starts_with(['[', '{']) {
                return None;
            }
            let cell = serde_json::from_str(cell).unwrap_or_else(|_| cell.to_owned());
            text += &cell.replace(['\t', '\n', '\r', '"'], " ");
            text.push('\t');
        }
        text.push('\n');
    }
    Some(text)
}

fn take(form: &str, columns: &[Column], list: &mut SavedList) -> String {
    for column in columns {
        for cell in column.cells() {
            if column.has_a_word_a_cell { list.add_one(cell) } else { list.add(cell) }
        }
    }
    let taken = if columns.is_empty() { "nothing".to_owned() } else { names(columns) };
    format!("read as {form}, and took {taken}")
}

/// Those that are neither blank nor a comment.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The word in capitals with which a line starts.
fn head_word(line: &str) -> Option<&str> {
    line.split_whitespace().next().filter(|word| word.chars().all(char::is_uppercase))
}

/// Judges by the first lines, one of which may be a title. A single line is too little to go by.
fn has_definitions(text: &str) -> bool {
    let is_definition = |line: &&str| {
        head_word(line).is_some() && without_comment(line).contains(char::is_lowercase)
    };
    let sample = Vec::from_iter(lines(text).take(SAMPLED_LINES));
    let definitions = sample.iter().copied().filter(is_definition).count();
    definitions > 1 && definitions + 1 >= sample.len() * 9 / 10
}

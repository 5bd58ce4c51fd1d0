//! Where the words are in a spreadsheet, JSON, source code, a spelling dictionary or a lexicon.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{source, without_comment};
use crate::base::table::Rows;
use crate::base::text::{listed, quoted};

/// How many lines are read to find a header, or to tell whether a list has definitions.
const SAMPLED_LINES: usize = 100;
/// An object with more fields than this has words as its keys.
const MOST_NAMED_LISTS: usize = 50;
/// A longer line is no row of a spreadsheet, and its cells would take much memory.
const MAX_ROW_BYTES: usize = 1 << 20;
const MAX_JSON_DEPTH: usize = 4;

/// Takes text that holds only words, with any separators.
type Sink<'a> = &'a mut dyn FnMut(&str);

/// Returns how it has read the text, unless that was as plain words.
pub fn read(text: &str, ending: &str, role: &str, sink: Sink) -> Option<String> {
    match ending {
        "csv" | "tsv" if let Some(header) = Header::find(text) => {
            header.read_rows(sink);
            Some("read as a spreadsheet with a header, and took the column of words".to_owned())
        }
        "json" if serde_json::from_str::<IgnoredAny>(text).is_ok() => {
            let lists = read_json(text, role, 0, sink);
            let taken =
                if lists.is_empty() { "its words".to_owned() } else { listed(lists, "and") };
            Some(format!("read as JSON, and took {taken}"))
        }
        // With a comment or a comma too many, it is still JavaScript.
        "json" if text.contains('[') && text.contains('"') => source::read(text, "//", sink),
        "js" | "mjs" | "cjs" | "jsx" | "ts" | "tsx" => source::read(text, "//", sink),
        "py" => source::read(text, "#", sink),
        "dic" if text.contains('/') => {
            // The first line is the number of the others.
            for line in lines(text).skip_while(|line| line.parse::<usize>().is_ok()) {
                sink(line.split(['/', '\t', ' ']).next().unwrap_or_default());
            }
            Some(
                "read as a Hunspell dictionary, and took its stems without their endings"
                    .to_owned(),
            )
        }
        _ if has_definitions(text) => {
            for word in lines(text).filter_map(head_word) {
                sink(word);
            }
            Some("read as words with definitions, and took the first of each line".to_owned())
        }
        _ => {
            sink(text);
            None
        }
    }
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

struct Header<'a> {
    /// The text from the header on.
    table: &'a str,
    separator: u8,
}

impl<'a> Header<'a> {
    fn find(text: &'a str) -> Option<Self> {
        if lines(text).any(|line| line.len() > MAX_ROW_BYTES) {
            return None;
        }
        let is_number = |cell: &str| cell.trim().parse::<f64>().is_ok();
        let sample = Vec::from_iter(lines(text).take(SAMPLED_LINES));
        for (place, rows) in sample.windows(2).enumerate() {
            let separator =
                rows[0].bytes().chain(rows[1].bytes()).find(|byte| b",;\t".contains(byte));
            let separator = separator.unwrap_or(b',');
            let mut cells = rows[0].split(char::from(separator));
            let has_numbers = |row: &str| row.split(char::from(separator)).any(is_number);
            let starts_with_title = cells.clone().next().is_some_and(is_title_of_words);
            // Elsewhere, only titles over numbers tell a header from a row that holds WORDS.
            let is_over_numbers = rows[0].contains(char::from(separator))
                && !has_numbers(rows[0])
                && has_numbers(rows[1]);
            if (place == 0 && starts_with_title)
                || (is_over_numbers && cells.any(is_title_of_words))
            {
                let start = rows[0].as_ptr() as usize - text.as_ptr() as usize;
                return Some(Self { table: &text[start..], separator });
            }
        }
        None
    }

    /// A column without a title has words too.
    fn read_rows(&self, sink: Sink) {
        let mut rows = Rows::new(self.table, self.separator);
        let titles = rows.next().map(|header| header.cells).unwrap_or_default();
        for row in rows {
            for (column, cell) in row.cells.iter().enumerate() {
                if titles
                    .get(column)
                    .is_none_or(|title| title.is_empty() || is_title_of_words(title))
                {
                    sink(cell);
                }
            }
        }
    }
}

fn is_title_of_words(cell: &str) -> bool {
    // Such as `word_list`.
    let title = cell.trim_matches([' ', '"']).split([' ', '_', '-']).next().unwrap_or_default();
    title.eq_ignore_ascii_case("word") || title.eq_ignore_ascii_case("words")
}

/// Returns the quoted names of the lists that it took from an object.
fn read_json(value: &str, role: &str, depth: usize, sink: Sink) -> Vec<String> {
    if value.starts_with('"') {
        sink(&serde_json::from_str::<String>(value).unwrap_or_default());
    }
    if depth == MAX_JSON_DEPTH || !value.trim_start().starts_with(['[', '{']) {
        return Vec::new();
    }
    let mut fields = Vec::new();
    for_each_member(value, &mut |key, member| match key {
        None => _ = read_json(member, role, depth + 1, sink),
        Some(key) if fields.len() <= MOST_NAMED_LISTS => fields.push((key, member)),
        Some(key) => sink(&key),
    });
    let is_named = |(key, member): &&(String, &str)| {
        (is_title_of_words(key) || key == role) && (depth > 0 || member.starts_with(['[', '{']))
    };
    let mut lists = Vec::from_iter(fields.iter().filter(is_named));
    if lists.is_empty() {
        lists.extend(fields.iter().filter(|(_, member)| member.starts_with('[')));
    }
    if lists.is_empty() || fields.len() > MOST_NAMED_LISTS {
        for (key, _) in &fields {
            sink(key);
        }
        return Vec::new();
    }
    for (_, list) in &lists {
        read_json(list, role, depth + 1, sink);
    }
    lists.iter().map(|(key, _)| quoted(key)).collect()
}

/// Calls `take` with each item of an array, or each key and value of an object, and keeps none.
fn for_each_member<'a>(json: &'a str, take: &mut dyn FnMut(Option<String>, &'a str)) {
    struct Members<'a, 'b>(&'b mut dyn FnMut(Option<String>, &'a str));

    impl<'a> Visitor<'a> for Members<'a, '_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an array or an object")
        }

        fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
            while let Some(item) = items.next_element::<&RawValue>()? {
                self.0(None, item.get());
            }
            Ok(())
        }

        fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<(), A::Error> {
            while let Some((key, value)) = fields.next_entry::<String, &RawValue>()? {
                self.0(Some(key), value.get());
            }
            Ok(())
        }
    }

    // The text has been checked already.
    let _ = serde_json::Deserializer::from_str(json).deserialize_any(Members(take));
}

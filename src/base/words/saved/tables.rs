//! Tells a table from words that are only laid out in rows, and cuts it into columns.

use std::collections::BTreeSet;

use super::columns::{Column, is_titled, is_word, starts_with_word};
use super::without_comment;
use crate::base::table::Rows;

/// How many rows are read to tell whether a text is a table.
const SAMPLED_ROWS: usize = 100;
/// A longer line is no row of a table, and its cells would take much memory.
const MAX_ROW_BYTES: usize = 1 << 20;
/// Beside those that start with `word`, the titles that mark a header.
const TITLES: [&str; 7] = ["answer", "solution", "secret", "guess", "entry", "lemma", "token"];
const MISSING_NUMBERS: [&str; 6] = ["n/a", "na", "nan", "null", "none", "inf"];
const SUMMARIES: [&str; 8] = ["total", "sum", "average", "mean", "median", "count", "min", "max"];

type Cells = Vec<String>;

pub struct Table<'a> {
    text: &'a str,
    separator: u8,
    /// Empty if it has no header.
    titles: Cells,
    /// The number of rows above the first that has a word of the list.
    start: usize,
    /// The columns that hold numbers.
    numeric: Vec<usize>,
}

impl<'a> Table<'a> {
    /// Text is a table if a column holds numbers. A spreadsheet also is if it has a usual title, or
    /// a column of phrases or of kinds. Of `separators`, the first that splits the most rows is used.
    pub fn find(text: &'a str, separators: &[u8], is_spreadsheet: bool) -> Option<Self> {
        if text.split(['\n', '\r']).any(|line| line.len() > MAX_ROW_BYTES) {
            return None;
        }
        let sample = |separator| rows(text, separator).take(SAMPLED_ROWS);
        let split_rows = |&&separator: &&u8| sample(separator).filter(|row| row.len() > 1).count();
        let separator = *separators.iter().rev().max_by_key(split_rows)?;
        let sample = Vec::from_iter(sample(separator));

        let below_title = &sample[sample.iter().take_while(|row| filled(row) < 2).count()..];
        let numeric = columns_of(below_title, is_number);
        let header = header_over_numbers(&sample, &numeric)
            .or_else(|| header_over_text(&sample).filter(|_| is_spreadsheet));
        let has_phrases = || !columns_of(below_title, |cell| cell.contains(' ')).is_empty();
        let is_table = header.is_some()
            || !numeric.is_empty()
            || ((is_spreadsheet || separator == b'\t') && has_phrases())
            || (is_spreadsheet && has_kinds(below_title));
        is_table.then(|| Self {
            text,
            separator,
            titles: header.map(|row| sample[row].clone()).unwrap_or_default(),
            start: header.map_or(0, |row| row + 1),
            numeric,
        })
    }

    /// `None` if a stray quotation mark has joined lines of what is no table after all.
    pub fn columns(&self) -> Option<Vec<Column>> {
        let mut columns = Vec::new();
        let mut summary = Summary::new(&self.numeric);
        for row in rows(self.text, self.separator).skip(self.start) {
            if self.titles.is_empty() && row.iter().any(|cell| cell.contains(['\n', '\r'])) {
                return None;
            }
            // Files that were joined end to end repeat their header.
            if row == self.titles || summary.is(&row) {
                continue;
            }
            for (place, cell) in row.iter().enumerate() {
                if place == columns.len() {
                    let title = self.titles.get(place).map_or("", String::as_str);
                    columns.push(Column::new(title, format_args!("column {}", place + 1)));
                }
                columns[place].push(cell);
            }
        }
        Some(columns)
    }

    /// Whether its header is surely no row of words.
    pub fn has_usual_title(&self) -> bool {
        has_usual_title(&self.titles)
    }
}

/// Tells a row of totals from the row of the word `total`, by the rows above it.
struct Summary {
    /// Each numeric column, with its sum so far.
    sums: Vec<(usize, f64)>,
    rows: usize,
    latest: Cells,
}

impl Summary {
    fn new(numeric: &[usize]) -> Self {
        let sums = numeric.iter().map(|&column| (column, 0.0)).collect();
        Self { sums, rows: 0, latest: Vec::new() }
    }

    /// A summary has a label such as `Total`, and either adds up or has other capitals than the word
    /// above it.
    fn is(&mut self, row: &Cells) -> bool {
        let number = |column: usize| row.get(column).and_then(|cell| cell.parse::<f64>().ok());
        let is_label = |cell: &str| SUMMARIES.iter().any(|label| cell.eq_ignore_ascii_case(label));
        if let Some(place) = row.iter().position(|cell| is_label(cell)) {
            let adds_up = |&(column, sum): &(usize, f64)| {
                sum > 0.0 && number(column).is_some_and(|total| (total - sum).abs() < sum * 1e-6)
            };
            let capitals = |word: &str| {
                (word.starts_with(char::is_uppercase), word.ends_with(char::is_uppercase))
            };
            let above = self.latest.get(place).filter(|above| is_word(above));
            let stands_out = above.is_some_and(|above| {
                capitals(&row[place]).0 && capitals(above) != capitals(&row[place])
            });
            // Ranks 1 and 2 add up to rank 3, so every column must agree.
            let filled_sums =
                Vec::from_iter(self.sums.iter().filter(|sum| number(sum.0).is_some()));
            let is_sum = self.rows > 1
                && is_titled(&row[place], "total")
                && !filled_sums.is_empty()
                && filled_sums.into_iter().all(adds_up);
            if stands_out || is_sum {
                return true;
            }
        }
        for (column, sum) in &mut self.sums {
            *sum += number(*column).unwrap_or_default();
        }
        self.rows += 1;
        if row.iter().any(|cell| is_word(cell)) {
            self.latest.clone_from(row);
        }
        false
    }
}

/// Without comments. Spaces may be repeated to line the columns up.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Cells> {
    let cells = Rows::new(text, separator).map(move |row| {
        let mut cells = row.cells;
        // `#255` is a puzzle's number.
        let is_number_sign = |rest: &str| rest.starts_with(|symbol: char| symbol.is_ascii_digit());
        let has_comment = |cell: &String| !cell.split('#').skip(1).all(is_number_sign);
        if let Some(place) = cells.iter().position(has_comment) {
            cells.truncate(place + 1);
            cells[place] = without_comment(&cells[place]).trim().to_owned();
        }
        cells.retain(|cell| separator != b' ' || !cell.is_empty());
        cells
    });
    cells.filter(|cells| filled(cells) > 0)
}

fn filled(row: &Cells) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// Dates, percentages and the numbers of any locale count too.
fn is_number(cell: &str) -> bool {
    cell.contains(|symbol: char| symbol.is_ascii_digit())
        && (!cell.contains(char::is_alphabetic) || cell.parse::<f64>().is_ok())
}

/// The columns in which at least half of the rows have such a cell. One row alone is too little to
/// go by, unless it is under a usual title.
fn columns_of(rows: &[Cells], is_such: fn(&str) -> bool) -> Vec<usize> {
    let least = if rows.first().is_some_and(has_usual_title) { 1 } else { 2 };
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let count = |column: usize| {
        rows.iter().filter(|row| row.get(column).is_some_and(|cell| is_such(cell))).count()
    };
    (0..width).filter(|&column| count(column) >= least.max(rows.len().div_ceil(2))).collect()
}

/// Whether a column beside others keeps repeating a few words, such as `noun` and `verb`.
fn has_kinds(rows: &[Cells]) -> bool {
    let is_of_kinds = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        let words = Vec::from_iter(cells.filter(|cell| is_word(cell)));
        !words.is_empty() && BTreeSet::from_iter(&words).len() * 2 <= words.len()
    };
    (0..rows.first().map_or(0, Vec::len)).any(is_of_kinds)
}

fn has_usual_title(row: &Cells) -> bool {
    row.iter().any(|cell| starts_with_word(cell) || TITLES.iter().any(|name| is_titled(cell, name)))
}

/// The row with text over the numbers. Below other numbers, it must have a usual title too.
fn header_over_numbers(rows: &[Cells], numeric: &[usize]) -> Option<usize> {
    let has = |row: &Cells, is_such: &dyn Fn(&str) -> bool| {
        numeric.iter().any(|&column| row.get(column).is_some_and(|cell| is_such(cell)))
    };
    let is_text = |cell: &str| {
        let is_missing = MISSING_NUMBERS.iter().any(|text| cell.eq_ignore_ascii_case(text));
        cell.contains(char::is_alphabetic) && !cell.split(' ').any(is_number) && !is_missing
    };
    let first_numbers = rows.iter().position(|row| has(row, &is_number))?;
    let is_header = |&place: &usize| {
        let row = &rows[place];
        filled(row) > 1 && has(row, &is_text) && !has(row, &is_number)
    };
    let is_titled = |&place: &usize| has_usual_title(&rows[place]);
    // A title with spaces or commas in it may look like a header, but lies further up.
    let Some(nearest) = (0..first_numbers).rfind(is_header) else {
        return (first_numbers..rows.len()).filter(is_header).find(is_titled);
    };
    // The nearest may also be a word with `unknown` for its number.
    let is_as_wide = |&place: &usize| rows[place].len() == rows[nearest].len();
    (0..=nearest).filter(is_header).filter(is_as_wide).rfind(is_titled).or(Some(nearest))
}

/// The first row below any title, if it has a usual title. Among words that all have one
/// length, `guess` is one more word.
fn header_over_text(rows: &[Cells]) -> Option<usize> {
    let is_title = |row: &&Cells| filled(row) == 1 && !row.iter().any(|cell| is_word(cell));
    let titles = rows.iter().take_while(is_title).count();
    let is_header = |&place: &usize| {
        let [row, next, ..] = &rows[place..] else { return false };
        let below = next.iter().filter(|_| filled(row) > 1);
        let mut cells = row.iter().chain(below).filter(|cell| !cell.is_empty());
        let first = cells.next().map_or("", String::as_str);
        let is_uneven = cells.any(|cell| cell.chars().count() != first.chars().count());
        let is_titles = starts_with_word(first) || (is_uneven && has_usual_title(row));
        is_titles && !row.iter().any(|cell| is_number(cell))
    };
    let says_word = |&place: &usize| {
        let is_word_title = |cell: &String| cell.eq_ignore_ascii_case("word");
        filled(&rows[place]) > 1 && rows[place].iter().any(is_word_title)
    };
    // A header may have a row of headings above it.
    let second_rows = (titles..rows.len()).take(2).filter(says_word);
    second_rows.chain([titles, 0]).find(is_header)
}

//! The columns of a table or the fields of records, and which of them holds the words.

use std::collections::HashSet;

use crate::base::text::{first_few, quoted};
use crate::base::words::letter_count;

/// How many cells are read to tell what a column holds.
const SAMPLED_CELLS: usize = 1000;

pub struct Column {
    /// Empty if it has none.
    pub title: String,
    /// What a message calls it if it has no title.
    stand_in: String,
    /// With a newline after each.
    cells: String,
    /// A phrase in such a column is a note or a misfit, and is not split into words.
    pub has_a_word_a_cell: bool,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("the words could be in any of {0}; give the right column or field the name `word`")]
pub struct InDoubt(String);

impl Column {
    pub fn new(title: &str, stand_in: impl ToString) -> Self {
        let (title, stand_in) = (title.to_owned(), stand_in.to_string());
        Self { title, stand_in, cells: String::new(), has_a_word_a_cell: false }
    }

    pub fn push(&mut self, cell: &str) {
        if !cell.trim().is_empty() {
            self.cells += cell.trim();
            self.cells.push('\n');
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.lines()
    }

    pub fn name(&self) -> String {
        if self.title.is_empty() { self.stand_in.clone() } else { quoted(&self.title) }
    }

    fn sample(&self) -> impl Iterator<Item = &str> {
        self.cells().take(SAMPLED_CELLS)
    }

    fn is_mostly_words(&self) -> bool {
        self.sample().filter(|cell| is_word(cell)).count() * 2 > self.sample().count()
    }

    /// Unlike a column of kinds, such as `noun` and `verb`, a list seldom repeats itself.
    pub fn is_word_list(&self) -> bool {
        let words: HashSet<&str> = self.sample().filter(|cell| is_word(cell)).collect();
        words.len() * 2 > self.sample().count()
    }
}

pub fn is_word(cell: &str) -> bool {
    letter_count(super::unquoted(cell)).is_some_and(|letters| letters > 0)
}

/// Whatever its case, and with or without an `s` or a number at its end.
pub fn is_titled(title: &str, name: &str) -> bool {
    let title = title.trim_end_matches(|symbol: char| !symbol.is_alphabetic()).to_lowercase();
    title.trim_end_matches('s') == name.trim_end_matches('s')
}

/// Such as `word_list` or `Word (EN)`.
pub fn starts_with_word(title: &str) -> bool {
    is_titled(title.split([' ', '_', '-']).next().unwrap_or_default(), "word")
}

/// Takes the columns that are called `word`, or else the only one that could hold the words.
/// It gives none if none could.
pub fn choose(mut columns: Vec<Column>, role: &str) -> Result<Vec<Column>, InDoubt> {
    if columns.iter().any(|column| is_titled(&column.title, "word")) {
        // Under a lone title, the words may fill several columns.
        let is_lone = columns.iter().filter(|column| !column.title.is_empty()).count() == 1;
        columns.retain(|column| is_lone || is_titled(&column.title, "word"));
    } else {
        columns.retain(|column| column.is_mostly_words() || starts_with_word(&column.title));
        prefer(&mut columns, Column::is_word_list);
        prefer(&mut columns, |column| is_titled(&column.title, role));
        prefer(&mut columns, |column| starts_with_word(&column.title));
        if columns.len() > 1 {
            return Err(InDoubt(names(&columns)));
        }
    }
    columns.retain(|column| !column.cells.is_empty());
    for column in &mut columns {
        column.has_a_word_a_cell = column.is_mostly_words();
    }
    Ok(columns)
}

/// Keeps only the columns that pass the test, unless none does.
pub fn prefer(columns: &mut Vec<Column>, test: impl Fn(&Column) -> bool) {
    if columns.iter().any(&test) {
        columns.retain(test);
    }
}

pub fn names(columns: &[Column]) -> String {
    let mut names = Vec::from_iter(columns.iter().map(Column::name));
    names.dedup();
    first_few(names)
}

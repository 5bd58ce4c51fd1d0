//! Text items: titled pieces of text in one file, which fill the information menu.
//!
//! A row of exactly 40 `=` opens and closes the items, one of `-` ends an item, and one of `!` is a
//! pause. An item's first line is its title. [`parse`] reads such a file into [`Item`]s.

use crate::base::text::{printable, quoted};

const ROW_LENGTH: usize = 40;
const MAX_ITEMS: usize = 999;

#[derive(Debug, PartialEq)]
pub struct Item {
    pub title: String,
    /// The lines between one pause and the next.
    pub pages: Vec<Vec<String>>,
}

const HOW_TO_OPEN: &str = "open the items with a row of exactly 40 `=`";
const HOW_TO_CLOSE: &str = "close the items with a row of 40 `=`";

/// Each message continues a sentence that begins with the file's name.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadItems {
    #[error("line 1: the file is empty; {HOW_TO_OPEN}")]
    EmptyFile,
    #[error("line 1: the file has no items; {HOW_TO_OPEN}")]
    NeverOpened,
    #[error("line {line}: this row is {length} long; {HOW_TO_OPEN}")]
    WrongRowLength { line: usize, length: usize },
    #[error("line {line}: the items end before one begins; add one above")]
    ClosedTooSoon { line: usize },
    #[error("line {line}: a file has at most {MAX_ITEMS} items; split it")]
    TooMany { line: usize },
    #[error("line {line}: the file is cut short; {HOW_TO_CLOSE}")]
    CutShort { line: usize },
    #[error("line {line}: the file is cut short, inside {}; {HOW_TO_CLOSE}", quoted(.title))]
    CutShortInItem { line: usize, title: String },
}

impl Item {
    fn new(title: &str) -> Self {
        Self { title: printable(title.trim()), pages: vec![Vec::new()] }
    }

    /// Takes a line that follows the title: a pause, or text for the last page.
    fn add(&mut self, line: &str) {
        if is_row(line, '!') {
            self.pages.push(Vec::new());
        } else if let Some(page) = self.pages.last_mut() {
            page.push(printable(&line.replace('\t', "    ")));
        }
    }
}

pub fn built_in() -> Vec<Item> {
    parse(include_str!("built_in.txt")).expect("a test reads the built-in items")
}

pub fn parse(text: &str) -> Result<Vec<Item>, BadItems> {
    let mut lines = numbered_lines(text).skip_while(|(_, line)| !is_row(line, '='));
    let Some((opening, _)) = lines.next() else { return Err(why_unopened(text)) };
    let mut last = opening;
    let mut items = Vec::new();
    let mut open: Option<Item> = None;
    for (number, line) in lines {
        last = number;
        let ends_item = is_row(line, '-') || is_row(line, '=');
        if ends_item {
            items.extend(open.take());
        } else if let Some(item) = &mut open {
            item.add(line);
        } else if !line.is_empty() && !is_row(line, '!') {
            if items.len() == MAX_ITEMS {
                return Err(BadItems::TooMany { line: number });
            }
            open = Some(Item::new(line));
        }
        if is_row(line, '=') {
            if items.is_empty() {
                return Err(BadItems::ClosedTooSoon { line: number });
            }
            return Ok(items);
        }
    }
    match open {
        Some(item) => Err(BadItems::CutShortInItem { line: last, title: item.title }),
        None => Err(BadItems::CutShort { line: last }),
    }
}

/// Each line's number, from 1, and its text without trailing space. A lone `\r` ends a line too.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim_end);
    (1..).zip(lines)
}

fn is_row(line: &str, symbol: char) -> bool {
    line.len() == ROW_LENGTH && line.chars().all(|other| other == symbol)
}

/// What is wrong with a file in which no row opens the items.
fn why_unopened(text: &str) -> BadItems {
    for (number, line) in numbered_lines(text) {
        let is_nearly_a_row = line.contains("====") && line.trim_matches([' ', '=']).is_empty();
        if is_nearly_a_row {
            return BadItems::WrongRowLength { line: number, length: line.len() };
        }
    }
    if text.trim().is_empty() { BadItems::EmptyFile } else { BadItems::NeverOpened }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` stands for a new line, and a symbol in brackets for a row of 40.
    fn file(text: &str) -> String {
        let mut text = text.replace('|', "\n");
        for symbol in ["=", "-", "!"] {
            text = text.replace(&format!("[{symbol}]"), &symbol.repeat(40));
        }
        text
    }

    #[test]
    fn titles_pages_and_text_are_told_apart() {
        let text =
            file("Ignored|[=]|One|-----|a\u{1b}[2J|[!]|\tb|[-]  ||Two|[-]-|[-]|[=]|Ignored|[=]");
        let one = Item {
            title: "One".into(),
            pages: vec![vec!["-----".into(), "a[2J".into()], vec!["    b".into()]],
        };
        let expected =
            Ok(vec![one, Item { title: "Two".into(), pages: vec![vec!["-".repeat(41)]] }]);
        for ending in ["\n", "\r\n", "\r"] {
            assert_eq!(parse(&text.replace('\n', ending)), expected);
        }
    }

    #[test]
    fn a_broken_file_is_refused_with_the_line() {
        for (text, expected) in [
            ("", "line 1: the file is empty"),
            ("Just text", "line 1: the file has no items"),
            ("Title|[=]=|One|[-]", "line 2: this row is 41 long"),
            ("[=]|[=]", "line 2: the items end before one begins"),
            ("[=]|One|text", "line 3: the file is cut short, inside `One`"),
            ("[=]|One|text|[-]", "line 4: the file is cut short;"),
        ] {
            let problem = parse(&file(text)).unwrap_err().to_string();
            assert!(problem.starts_with(expected), "{problem}");
        }
    }

    #[test]
    fn each_built_in_page_fits_a_screen() {
        let pages: Vec<_> = built_in().into_iter().flat_map(|item| item.pages).collect();
        assert_eq!(pages.len(), 8);
        for page in pages {
            assert!(page.len() <= 20);
            assert!(page.iter().all(|line| line.len() < 80));
        }
    }
}

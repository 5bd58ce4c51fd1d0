//! The rows of a spreadsheet that was saved as text, each with its line.

/// A row of the spreadsheet.
#[derive(Clone)]
pub struct Row {
    /// The line of the file on which it starts, from 1.
    pub line: usize,
    /// Without surrounding space.
    pub cells: Vec<String>,
}

/// The rows of a file, apart from those whose cells are all empty.
pub struct Rows<'a> {
    text: &'a str,
    records: csv::StringRecordsIntoIter<&'a [u8]>,
    /// The byte of `text` at which the latest record starts, and the number of that line.
    start: usize,
    line: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
        Self { text, records: reader.into_records(), start: 0, line: 1 }
    }

    /// Counts the lines up to the start of `record`.
    fn advance_to(&mut self, record: &csv::StringRecord) {
        // A record's position is the end of the record before it, so blank lines may lie between.
        let end_of_previous = record.position().map_or(0, |position| position.byte() as usize);
        let rest =
            self.text.get(end_of_previous..).unwrap_or_default().trim_start_matches(['\r', '\n']);
        let start = self.text.len() - rest.len();
        self.line += line_endings(&self.text[self.start..start]);
        self.start = start;
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        loop {
            let Ok(record) = self.records.next()? else { continue };
            self.advance_to(&record);
            let cells: Vec<String> = record.iter().map(|cell| cell.trim().to_owned()).collect();
            if cells.iter().any(|cell| !cell.is_empty()) {
                return Some(Row { line: self.line, cells });
            }
        }
    }
}

/// `\r`, `\n` and `\r\n` each end one line.
fn line_endings(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

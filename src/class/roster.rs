//! Reads a class roster as a spreadsheet saves it.

use std::collections::HashMap;

use super::sheet::SheetRows;
use crate::base::text::{one_per_line, quoted};
use crate::config::Plays;
use crate::process::{BadCommand, build};
use crate::tournament::{Entrant, check_names};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// The known columns. Any other is the instructor's own.
const COLUMNS: [&str; 4] = ["name", "command", "dir", "build"];
const REQUIRED_COLUMNS: [&str; 2] = ["name", "command"];
/// Keys of a `[[player]]` that are no columns.
const GRANTS: [&str; 3] = ["env", "read", "network"];
/// It stands for the separator of a file with one column, where a comma is part of a name.
const NO_SEPARATOR: u8 = 0;
/// How many rows are searched for the header, not counting empty ones.
const HEADER_ROWS: usize = 1000;

/// Whether the roster needs a column of commands.
#[derive(Clone, Copy, PartialEq)]
pub enum CommandColumn {
    Required,
    /// The tournament file knows how to run the entrants.
    Optional,
}

pub struct Roster {
    pub entrants: Vec<Entrant>,
    /// Such as of a column whose title looks like a misspelling of a known one.
    pub warnings: Vec<String>,
}

/// Every mistake in a roster, so that all can be mended at once.
#[derive(Debug, thiserror::Error)]
#[error("{}", one_per_line(.0))]
pub struct BadRoster(Vec<BadRow>);

#[derive(Debug, thiserror::Error)]
#[error("{file} line {line}: {problem}")]
struct BadRow {
    file: String,
    line: usize,
    problem: RowProblem,
}

const HEADER_ADVICE: &str = "the header must be a row with the columns `name` and `command`, \
    or only `name` if the tournament file has `submissions`";

#[derive(Debug, thiserror::Error)]
enum RowProblem {
    #[error("there is no header; {HEADER_ADVICE}")]
    NoHeader,
    #[error("there is a column `{has}` but no `{lacks}`; {HEADER_ADVICE}")]
    HalfAHeader { has: &'static str, lacks: &'static str },
    #[error("two columns are named {}; rename one", quoted(.0))]
    RepeatedTitle(String),
    #[error("{} is past the last column; quote any cell that holds a separator", quoted(.0))]
    ExtraCell(String),
    #[error("the `{0}` is empty; fill it in, or delete the row")]
    EmptyCell(&'static str),
    #[error("a cell runs over several lines; look for a quote that is not closed")]
    CellOfSeveralLines,
    #[error(transparent)]
    Command(#[from] BadCommand),
}

impl BadRow {
    fn new(file: &str, line: usize, problem: RowProblem) -> Self {
        Self { file: file.to_owned(), line, problem }
    }
}

/// `file` is the roster's name in messages.
pub fn parse(file: &str, text: &str, commands: CommandColumn) -> Result<Roster, BadRoster> {
    let of_names = || Header::find(text, &["name"]).filter(|_| commands == CommandColumn::Optional);
    let Some(header) = Header::find(text, &REQUIRED_COLUMNS).or_else(of_names) else {
        return Err(BadRoster(vec![why_no_header(file, text)]));
    };
    if let Some(title) = header.repeated_title() {
        let problem = RowProblem::RepeatedTitle(title.to_owned());
        return Err(BadRoster(vec![BadRow::new(file, header.line, problem)]));
    }

    let mut entrants = Vec::new();
    let mut bad_rows = Vec::new();
    for row in SheetRows::new(text, header.separator).filter(|row| row.line > header.line) {
        let origin = format!("{file} line {}", row.line);
        match entrant(&header, &row.cells) {
            Ok(entrant) => entrants.push(Entrant { origin: Some(origin), ..entrant }),
            Err(problem) => bad_rows.push(BadRow::new(file, row.line, problem)),
        }
    }
    if !bad_rows.is_empty() {
        return Err(BadRoster(bad_rows));
    }

    tell_namesakes_apart(&mut entrants);

    let mut warnings = Vec::new();
    if check_names(&entrants).is_err() && header.column("id").is_none() {
        warnings.push(format!("{file} has namesakes; an `id` column would tell them apart"));
    }
    for title in &header.titles {
        if let Some(meant) = header.probably_meant(title) {
            warnings.push(format!(
                "{file} line {}: the column {} is not used; did you mean `{meant}`?",
                header.line,
                quoted(title)
            ));
        } else if GRANTS.contains(&title.to_lowercase().as_str()) {
            warnings.push(format!(
                "{file} line {}: the column {} is your own, and does nothing; to set it for \
                 everybody, put it under [defaults] in the tournament file",
                header.line,
                quoted(title)
            ));
        }
    }
    Ok(Roster { entrants, warnings })
}

/// Those who share a name get their `id` after it.
fn tell_namesakes_apart(entrants: &mut [Entrant]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for entrant in &*entrants {
        *counts.entry(entrant.name.clone()).or_default() += 1;
    }
    for entrant in entrants.iter_mut().filter(|entrant| counts[&entrant.name] > 1) {
        if let Some(id) = cell(entrant, "id") {
            entrant.name = format!("{} ({id})", entrant.name);
        }
    }
}

/// An entrant's cell in the column of this title, in any letter case, unless that is empty.
pub fn cell<'a>(entrant: &'a Entrant, wanted: &str) -> Option<&'a str> {
    let wanted = wanted.trim().to_lowercase();
    let (_, cell) = entrant.columns.iter().find(|(title, _)| title.to_lowercase() == wanted)?;
    Some(cell.as_str()).filter(|cell| !cell.is_empty())
}

/// The row that gives the columns their titles.
struct Header {
    line: usize,
    titles: Vec<String>,
    separator: u8,
}

impl Header {
    /// The earliest row that has all the `wanted` titles, with whichever separator makes it so.
    fn find(text: &str, wanted: &[&str]) -> Option<Self> {
        let mut found = Vec::new();
        for separator in [NO_SEPARATOR].into_iter().chain(SEPARATORS) {
            for row in SheetRows::new(text, separator).take(HEADER_ROWS) {
                let header = Self { line: row.line, titles: row.cells, separator };
                if wanted.iter().all(|title| header.column(title).is_some()) {
                    found.push(header);
                    break;
                }
            }
        }
        found.into_iter().min_by_key(|header| header.line)
    }

    /// The place of the first column with this title, in upper or lower case.
    fn column(&self, title: &str) -> Option<usize> {
        self.titles.iter().position(|other| other.eq_ignore_ascii_case(title))
    }

    /// A row's cell under this title, unless it is missing or empty.
    fn cell<'a>(&self, cells: &'a [String], title: &str) -> Option<&'a String> {
        let place = self.column(title)?;
        cells.get(place).filter(|cell| !cell.is_empty())
    }

    fn repeated_title(&self) -> Option<&str> {
        for (place, title) in self.titles.iter().enumerate() {
            if !title.is_empty() && self.column(title) != Some(place) {
                return Some(title);
            }
        }
        None
    }

    /// A known column that the header lacks, and whose title is one slip away from `title`.
    fn probably_meant(&self, title: &str) -> Option<&'static str> {
        let title = title.to_lowercase();
        COLUMNS
            .into_iter()
            .filter(|known| self.column(known).is_none())
            .find(|known| strsim::damerau_levenshtein(&title, known) == 1)
    }

    /// The title and a row's cell for each of the instructor's own columns.
    fn other_columns(&self, cells: &[String]) -> Vec<(String, String)> {
        let mut columns = Vec::new();
        for (place, title) in self.titles.iter().enumerate() {
            let is_known = COLUMNS.contains(&title.to_lowercase().as_str());
            if !title.is_empty() && !is_known {
                let cell = cells.get(place).cloned().unwrap_or_default();
                columns.push((title.clone(), cell));
            }
        }
        columns
    }
}

/// Points to a row that is half of a header, if there is any.
fn why_no_header(file: &str, text: &str) -> BadRow {
    for (has, lacks) in [("name", "command"), ("command", "name")] {
        if let Some(header) = Header::find(text, &[has]) {
            return BadRow::new(file, header.line, RowProblem::HalfAHeader { has, lacks });
        }
    }
    BadRow::new(file, 1, RowProblem::NoHeader)
}

fn entrant(header: &Header, cells: &[String]) -> Result<Entrant, RowProblem> {
    if let Some(extra) = cells.iter().skip(header.titles.len()).find(|cell| !cell.is_empty()) {
        return Err(RowProblem::ExtraCell(extra.clone()));
    }
    let name = header.cell(cells, "name").ok_or(RowProblem::EmptyCell("name"))?;
    let command = header.cell(cells, "command");
    let dir = header.cell(cells, "dir");
    let has_lines = |cell: &String| cell.contains(['\r', '\n']);
    if has_lines(name) || command.is_some_and(has_lines) || dir.is_some_and(has_lines) {
        return Err(RowProblem::CellOfSeveralLines);
    }
    let build = match header.cell(cells, "build") {
        Some(build) => Some(build::split(build)?),
        None => None,
    };
    let plays = match command {
        Some(command) => Plays::parse(command)?,
        None => Plays::Missing("the roster has no command for it".to_owned()),
    };
    Ok(Entrant {
        is_foreign: true,
        dir: dir.cloned(),
        build,
        columns: header.other_columns(cells),
        ..Entrant::new(name, plays)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_entrants() {
        for text in [
            "name,command,Team\n\"Ng, Zoë\",./bot -x,red\n",
            "Class of the year;;\r\n;;\r\nTeam;NAME; Command \r\nred;Ng, Zoë ;./bot -x\r\n;;\r\n",
            "sep=\t\rName\tCommand\tDir\tTeam\t\r\rNg, Zoë\t./bot -x\t\tred\t",
        ] {
            let entrants = parse("r", text, CommandColumn::Required).unwrap().entrants;
            let expected =
                r#"[{"name":"Ng, Zoë","command":["./bot","-x"],"columns":[["Team","red"]]}]"#;
            assert_eq!(serde_json::to_string(&entrants).unwrap(), expected, "{text:?}");
        }
    }

    #[test]
    fn each_mistake_is_named_with_its_line() {
        for (text, message) in [
            ("title\n\nname,comand\na,b", "r line 3: there is a column `name` but no `command`"),
            ("a,./bot", "r line 1: there is no header"),
            ("name,command,Name", "r line 1: two columns"),
            ("name,command\r\n\r\n\r\n,a\r\n", "r line 4: the `name` is empty"),
            ("name,command\rNg, Zoë,./bot", "r line 2: `./bot` is past the last column"),
            ("name,command\na,\"./bot\nb,./bot", "r line 2: a cell runs over several lines"),
            ("name,command\n,x\nb,'x", "the row\nr line 3: the command `'x` has a quote"),
        ] {
            let error = parse("r", text, CommandColumn::Required).err().unwrap().to_string();
            assert!(error.contains(message), "{error}");
        }
        let warnings =
            parse("r", "name,command,biuld,Env", CommandColumn::Required).unwrap().warnings;
        assert!(warnings[0].contains("mean `build`") && warnings[1].contains("[defaults]"));
    }

    #[test]
    fn names_alone_may_hold_commas_and_an_id_tells_namesakes_apart() {
        let names = |text| {
            let entrants = parse("r", text, CommandColumn::Optional).unwrap().entrants;
            Vec::from_iter(entrants.into_iter().map(|entrant| entrant.name))
        };
        assert_eq!(names("Class\nName\nNg, Zoë\n\"Li, Bo\"\n"), ["Ng, Zoë", "Li, Bo"]);
        assert_eq!(names("ID;name\n7;Bo\n8;Al\n9;Bo"), ["Bo (7)", "Al", "Bo (9)"]);
    }
}

//! Reads a class roster as a spreadsheet or a course's website saves it.
//!
//! `header` finds the row of titles, and the columns that have the names and the ids. Each row under
//! it is a [`Student`], unless it is one that Canvas adds.

mod header;

use std::collections::HashMap;
use std::path::Path;

pub use header::Header;

use super::folders::Identity;
use crate::base::files::{Size, shown};
use crate::base::table;
use crate::base::table::{Row, Rows, Saved};
use crate::base::text::{one_per_line, quoted};
use crate::config::{Plays, RosterColumns};
use crate::process::{BadCommand, build};
use crate::tournament::Entrant;

/// Whether the roster needs a column of commands.
#[derive(Clone, Copy, PartialEq)]
pub enum CommandColumn {
    Required,
    /// The tournament file knows how to run the entrants.
    Optional,
}

pub struct Roster {
    pub header: Header,
    /// All that are under the header, whether or not they are students.
    pub rows: Vec<Row>,
    pub students: Vec<Student>,
    /// Such as of a column whose title looks like a misspelling of a known one.
    pub warnings: Vec<String>,
}

pub struct Student {
    /// That of its row.
    pub line: usize,
    pub entrant: Entrant,
    pub identity: Identity,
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

#[derive(Debug, thiserror::Error)]
enum RowProblem {
    #[error(
        "there is no header; give the column of names the title `name`, or give its own title as \
         `name-column` in the tournament file"
    )]
    NoHeader,
    #[error(
        "there is a column {} but no `command`; add one, or `submissions` to the tournament file",
        quoted(.0)
    )]
    NoCommands(String),
    #[error("`{key}` is {}, but there is no such column; {choices}", quoted(title))]
    NoSuchColumn { key: &'static str, title: String, choices: String },
    #[error("two columns are named {}; rename one", quoted(.0))]
    RepeatedTitle(String),
    #[error("{} is past the last column; quote any cell that holds a separator", quoted(.0))]
    ExtraCell(String),
    #[error("the {} is empty; fill it in, or delete the row", quoted(.0))]
    EmptyCell(String),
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

pub fn read(
    path: &Path,
    columns: &RosterColumns,
    commands: CommandColumn,
) -> anyhow::Result<Roster> {
    Ok(parse(&shown(path), &table::read(path, Size::Small)?, columns, commands)?)
}

/// `file` is the roster's name in messages.
fn parse(
    file: &str,
    saved: &Saved,
    columns: &RosterColumns,
    commands: CommandColumn,
) -> Result<Roster, BadRoster> {
    let header = Header::find(saved, columns, commands)
        .map_err(|(line, problem)| BadRoster(vec![BadRow::new(file, line, problem)]))?;
    let under_header =
        Rows::new(&saved.text, header.separator).filter(|row| row.line > header.line);
    let mut rows = Vec::new();
    for mut row in under_header.take_while(|row| !is_markdown_fence(row)) {
        if saved.sheet.is_some() {
            // In a workbook, a cell past the last title is a note and no sign of a stray separator.
            row.cells = row.cells.into_iter().take(header.titles.len()).collect();
            row.cells.shrink_to_fit();
        }
        if row.cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(row);
        }
    }

    let mut students = Vec::new();
    let mut bad_rows = Vec::new();
    let sums = rows.iter().rev().take_while(|row| is_a_sum(&header, &row.cells)).count();
    let above_sums = rows[..rows.len() - sums].iter();
    for Row { line, cells } in above_sums.filter(|row| !is_added_by_canvas(&header, &row.cells)) {
        match entrant(&header, cells) {
            Ok(entrant) => students.push(Student {
                line: *line,
                identity: header.identity(&entrant.name, cells),
                entrant: Entrant { origin: Some(format!("{file} line {line}")), ..entrant },
            }),
            Err(problem) => bad_rows.push(BadRow::new(file, *line, problem)),
        }
    }
    if !bad_rows.is_empty() {
        return Err(BadRoster(bad_rows));
    }

    let located = |warning| format!("{file} line {}: {warning}", header.line);
    let mut warnings = Vec::from_iter(header.warnings().into_iter().map(located));
    if tell_namesakes_apart(&mut students, &header) && !header.has_ids() {
        warnings.push(format!("{file} has namesakes; an `id` column would tell them apart"));
    }
    Ok(Roster { header, rows, students, warnings })
}

/// A table that was copied from a chat or a page of notes ends at one.
fn is_markdown_fence(row: &Row) -> bool {
    let is_fence = |cell: &String| cell.len() >= 3 && cell.trim_matches(['`', '~']).is_empty();
    row.cells.iter().filter(|cell| !cell.is_empty()).all(is_fence)
}

/// People add such rows at the foot of a sheet.
fn is_a_sum(header: &Header, cells: &[String]) -> bool {
    const TITLES: [&str; 6] = ["total", "totals", "sum", "average", "mean", "median"];
    let first = cells.iter().find(|cell| !cell.is_empty());
    let is_title = |cell: &String| TITLES.contains(&cell.to_lowercase().trim_end_matches(':'));
    // A bot may have such a name.
    let is_filled = |title| {
        header
            .column(title)
            .and_then(|column| cells.get(column))
            .is_some_and(|cell| !cell.is_empty() && !is_title(cell))
    };
    first.is_some_and(is_title) && !is_filled("command") && !is_filled("dir")
}

/// Canvas's gradebook has rows about the assignments, and one for the teacher's "student view".
fn is_added_by_canvas(header: &Header, cells: &[String]) -> bool {
    let is_about_posting = |cell: &String| cell == "Muted" || cell.starts_with("Manual Posting");
    match header.name(cells).as_deref() {
        None => cells.iter().any(is_about_posting),
        Some("Points Possible") => true,
        Some("Student, Test" | "Test Student") => header.column("SIS Login ID").is_some(),
        Some(_) => false,
    }
}

/// Those who share a name get an id after it. Returns whether there were any.
fn tell_namesakes_apart(students: &mut [Student], header: &Header) -> bool {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for student in &*students {
        *counts.entry(student.entrant.name.clone()).or_default() += 1;
    }
    for Student { entrant, identity, .. } in students {
        // Journals know students by these names, so a column `id` comes before any other.
        let id = match header.column("id") {
            Some(column) if header.is_id(column) => cell(entrant, "id"),
            _ => identity.ids.first().map(String::as_str),
        };
        if let Some(id) = id.filter(|_| counts[&entrant.name] > 1) {
            entrant.name = format!("{} ({id})", entrant.name);
            identity.full_name.clone_from(&entrant.name);
        }
    }
    counts.values().any(|&count| count > 1)
}

/// An entrant's cell in the column of this title, in any letter case, unless that is empty.
pub fn cell<'a>(entrant: &'a Entrant, wanted: &str) -> Option<&'a str> {
    let wanted = wanted.trim().to_lowercase();
    let (_, cell) = entrant.columns.iter().find(|(title, _)| title.to_lowercase() == wanted)?;
    Some(cell.as_str()).filter(|cell| !cell.is_empty())
}

fn entrant(header: &Header, cells: &[String]) -> Result<Entrant, RowProblem> {
    if let Some(extra) = cells.iter().skip(header.titles.len()).find(|cell| !cell.is_empty()) {
        return Err(RowProblem::ExtraCell(extra.clone()));
    }
    let name = &header.name(cells).ok_or_else(|| RowProblem::EmptyCell(header.name_title()))?;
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

    fn saved(text: &str) -> Saved {
        Saved { text: text.to_owned(), sheet: None }
    }

    fn parsed(text: &str, commands: CommandColumn) -> Result<Roster, BadRoster> {
        parse("r", &saved(text), &RosterColumns::default(), commands)
    }

    fn entrants(roster: Roster) -> Vec<Entrant> {
        roster.students.into_iter().map(|student| student.entrant).collect()
    }

    fn names(text: &str) -> Vec<String> {
        let entrants = entrants(parsed(text, CommandColumn::Optional).unwrap());
        entrants.into_iter().map(|entrant| entrant.name).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_entrants() {
        for text in [
            "name,command,Team\n\"Ng, Zoë\",./bot -x,red\n",
            "Class of the year;;\r\n;;\r\nTeam;NAME; Command \r\nred;Ng, Zoë ;./bot -x\r\n;;\r\n",
            "sep=\t\rName\tCommand\tDir\tTeam\t\r\rNg, Zoë\t./bot -x\t\tred\t",
        ] {
            let entrants = entrants(parsed(text, CommandColumn::Required).unwrap());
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
            let error = parsed(text, CommandColumn::Required).err().unwrap().to_string();
            assert!(error.contains(message), "{error}");
        }
        let warnings = parsed("name,command,biuld,Env", CommandColumn::Required).unwrap().warnings;
        assert!(warnings[0].contains("mean `build`") && warnings[1].contains("[defaults]"));
    }

    #[test]
    fn names_alone_may_hold_commas_and_an_id_tells_namesakes_apart() {
        assert_eq!(names("Class\nName\nNg, Zoë\n\"Li, Bo\"\n"), ["Ng, Zoë", "Li, Bo"]);
        assert_eq!(names("ID;name\n7;Bo\n8;Al\n9;Bo"), ["Bo (7)", "Al", "Bo (9)"]);
    }

    #[test]
    fn a_column_called_name_or_id_comes_before_the_usual_ones() {
        assert_eq!(names("Student\nFirst name,Last name,name\nAnn,Lee,al"), ["al"]);
        assert_eq!(names("name,email,id\nBo,a@x,7\nBo,b@x,"), ["Bo (7)", "Bo"]);
        assert_eq!(names("Surname,Given name,Email\nLi,Bo,a@x\nLi,Bo,b@x")[1], "Bo Li (b@x)");
    }

    #[test]
    fn canvass_own_rows_are_no_students_in_any_order_of_columns() {
        let text = "ID,LastName,FirstName,SIS Login ID,Bot,Note\n,,,,Manual Posting,x\n\
            ,    Points Possible,,,10\n7,\"=\"\"=Li\"\"\",Bo,bl\n9,Student,Test,5f";
        assert_eq!(names(text), ["Bo =Li"]);
    }

    #[test]
    fn sums_at_the_foot_are_no_students() {
        assert_eq!(
            names("id,name,points\n1,Mean,5\n2,Al,7\nTotal:,,12\n,Average,6"),
            ["Mean", "Al"]
        );
        assert_eq!(names("name,command\nmedian,./bot"), ["median"]);
    }

    #[test]
    fn a_markdown_fence_is_no_student() {
        assert_eq!(names("Here it is:\n```csv\nname,id\nAl,1\n```\nAnything else?"), ["Al"]);
        assert_eq!(names("~~~\nname\nAl\n~~~\n"), ["Al"]);
    }

    #[test]
    fn columns_can_be_named_outright() {
        let read = |name: &[&str], id: &str| {
            let name = name.iter().map(|&title| title.to_owned()).collect();
            let columns = RosterColumns { name, id: vec![id.to_owned()], points: None };
            parse(
                "r",
                &saved("Nom;Prénom;N°;ID\nLi;Bo;7;1\nLi;Bo;9;2"),
                &columns,
                CommandColumn::Optional,
            )
        };
        assert_eq!(entrants(read(&["PRÉNOM", "Nom"], "n°").unwrap())[1].name, "Bo Li (9)");
        let error = read(&["Nom"], "No").err().unwrap().to_string();
        assert!(error.contains("`id-column` is `No`") && error.contains("`N°`"), "{error}");
        let error = read(&["Name"], "ID").err().unwrap().to_string();
        assert!(error.contains("`name-column` is `Name`"), "{error}");
    }
}

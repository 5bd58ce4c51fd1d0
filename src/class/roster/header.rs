//! The row of a roster that gives the columns their titles, and what each column is for.

use std::collections::HashMap;

use super::{CommandColumn, RowProblem};
use crate::base::table::{Rows, Saved};
use crate::base::text::{listed, quoted};
use crate::class::folders::Identity;
use crate::config::RosterColumns;

/// How many rows are searched for the header, not counting empty ones.
const HEADER_ROWS: usize = 1000;
/// How many titles a message offers.
const MOST_CHOICES: usize = 12;

/// These and `name` are no part of the instructor's own columns.
const RUNNING: [&str; 3] = ["command", "dir", "build"];
/// Keys of a `[[player]]` that are no columns.
const GRANTS: [&str; 3] = ["env", "read", "network"];

// The usual titles, as `squeezed` leaves them, and the likeliest first.
const WHOLE_NAMES: [&str; 4] = ["name", "fullname", "studentname", "student"];
const FIRST_NAMES: [&str; 4] = ["firstname", "givenname", "forename", "first"];
const LAST_NAMES: [&str; 4] = ["lastname", "surname", "familyname", "last"];
/// GitHub Classroom has a name only if the student's profile gives one.
const STAND_INS: [&str; 3] = ["identifier", "rosteridentifier", "githubusername"];
const IDS: [&str; 18] = [
    "id",
    "studentid",
    "sid",
    "idnumber",
    "studentnumber",
    "userid",
    "sisuserid",
    "sisloginid",
    "githubusername",
    "username",
    "login",
    "netid",
    "identifier",
    "rosteridentifier",
    "email",
    "emailaddress",
    "studentrepositoryname",
    "submissionid",
];

pub struct Header {
    pub line: usize,
    pub titles: Vec<String>,
    pub(super) separator: u8,
    /// The columns whose cells make the name, in that order.
    names: Vec<usize>,
    ids: Vec<usize>,
}

/// The same for `First name`, `FirstName` and `first_name`.
fn squeezed(title: &str) -> String {
    title.to_lowercase().replace([' ', '_', '-'], "")
}

impl Header {
    /// An error has its line.
    pub(super) fn find(
        saved: &Saved,
        columns: &RosterColumns,
        commands: CommandColumn,
    ) -> Result<Self, (usize, RowProblem)> {
        let has_all = |header: &Self, titles: &[&str]| {
            titles.iter().all(|title| header.column(title).is_some())
        };
        let found = if columns.name.is_empty() {
            // A row above the header may say `Student`, so the plainest titles are tried first.
            Self::earliest(saved, |header| has_all(header, &["name", "command"]))
                .or_else(|| Self::earliest(saved, |header| has_all(header, &["name"])))
                .or_else(|| {
                    Self::earliest(saved, |header| {
                        header.titles.len() > 1 && !header.usual_names().is_empty()
                    })
                })
                .or_else(|| Self::earliest(saved, |header| !header.usual_names().is_empty()))
        } else {
            Self::earliest(saved, |header| has_all(header, &[&columns.name[0]]))
                // The first row that looks like a header can at least show the titles that there are.
                .or_else(|| Self::earliest(saved, |header| header.titles.len() > 1))
        };
        let mut header = found.ok_or((1, RowProblem::NoHeader))?;
        match header.choose_columns(columns, commands) {
            Ok(()) => Ok(header),
            Err(problem) => Err((header.line, problem)),
        }
    }

    /// The earliest row that `fits`, with whichever separator makes it so.
    fn earliest(saved: &Saved, fits: impl Fn(&Self) -> bool) -> Option<Self> {
        let found = saved.separators().iter().filter_map(|&separator| {
            let rows = Rows::new(&saved.text, separator).take(HEADER_ROWS);
            rows.map(|row| Self {
                line: row.line,
                titles: row.cells,
                separator,
                names: Vec::new(),
                ids: Vec::new(),
            })
            .find(&fits)
        });
        found.min_by_key(|header| header.line)
    }

    fn choose_columns(
        &mut self,
        given: &RosterColumns,
        commands: CommandColumn,
    ) -> Result<(), RowProblem> {
        self.names =
            self.given_columns("name-column", &given.name)?.unwrap_or_else(|| self.usual_names());
        self.ids = self
            .given_columns("id-column", &given.id)?
            .unwrap_or_else(|| self.usual(&IDS).collect());
        if commands == CommandColumn::Required && self.column("command").is_none() {
            return Err(RowProblem::NoCommands(self.name_title()));
        }
        // Two assignments may share a title, which matters only in a column that is read.
        let running = RUNNING.iter().filter_map(|title| self.column(title));
        let mut read = self.names.iter().chain(&self.ids).copied().chain(running);
        match read.find(|&column| self.is_repeated(column)) {
            Some(column) => Err(RowProblem::RepeatedTitle(self.titles[column].clone())),
            None => Ok(()),
        }
    }

    /// `None` if the tournament file gives no `titles`.
    fn given_columns(
        &self,
        key: &'static str,
        titles: &[String],
    ) -> Result<Option<Vec<usize>>, RowProblem> {
        let column = |title: &String| {
            self.column(title).ok_or_else(|| RowProblem::NoSuchColumn {
                key,
                title: title.clone(),
                choices: self.choices(title),
            })
        };
        (!titles.is_empty()).then(|| titles.iter().map(column).collect()).transpose()
    }

    /// Offers the titles that are most like one that is not there.
    pub fn choices(&self, wanted: &str) -> String {
        let mut titles = Vec::from_iter(self.titles.iter().filter(|title| !title.is_empty()));
        let likeness = |title: &str| strsim::sorensen_dice(&squeezed(title), &squeezed(wanted));
        titles.sort_by(|one, other| likeness(other).total_cmp(&likeness(one)));
        format!(
            "choose {}",
            listed(titles.iter().take(MOST_CHOICES).map(|title| quoted(title)), "or")
        )
    }

    /// The columns that have any of these titles, in the order of the titles.
    fn usual(&self, wanted: &[&str]) -> impl Iterator<Item = usize> {
        let titles = Vec::from_iter(self.titles.iter().map(|title| squeezed(title)));
        wanted.iter().filter_map(move |wanted| titles.iter().position(|title| title == wanted))
    }

    fn usual_names(&self) -> Vec<usize> {
        let first = |titles| self.usual(titles).next();
        match (self.column("name"), first(&FIRST_NAMES), first(&LAST_NAMES)) {
            (Some(name), ..) => vec![name],
            (None, Some(first_name), Some(last_name)) => vec![first_name, last_name],
            _ => Vec::from_iter(first(&WHOLE_NAMES).or_else(|| first(&STAND_INS))),
        }
    }

    /// The place of the first column with this title, in any letter case.
    pub fn column(&self, title: &str) -> Option<usize> {
        let title = title.trim().to_lowercase();
        self.titles.iter().position(|other| other.to_lowercase() == title)
    }

    pub fn is_repeated(&self, column: usize) -> bool {
        let title = self.titles[column].to_lowercase();
        self.titles.iter().filter(|other| other.to_lowercase() == title).count() > 1
    }

    pub fn is_name(&self, column: usize) -> bool {
        self.names.contains(&column)
    }

    pub fn is_id(&self, column: usize) -> bool {
        self.ids.contains(&column)
    }

    pub(super) fn has_ids(&self) -> bool {
        !self.ids.is_empty()
    }

    pub(super) fn name_title(&self) -> String {
        self.titles[self.names[0]].clone()
    }

    /// A row's cell under this title, unless it is missing or empty.
    pub(super) fn cell<'a>(&self, cells: &'a [String], title: &str) -> Option<&'a String> {
        filled(cells, self.column(title)?)
    }

    pub(super) fn name(&self, cells: &[String]) -> Option<String> {
        let parts = self.names.iter().filter_map(|&column| filled(cells, column));
        let parts = Vec::from_iter(parts.map(|part| without_guard(part)));
        if parts.is_empty() {
            return self.usual(&STAND_INS).find_map(|column| filled(cells, column)).cloned();
        }
        Some(parts.join(" "))
    }

    pub(super) fn identity(&self, name: &str, cells: &[String]) -> Identity {
        let ids =
            Vec::from_iter(self.ids.iter().filter_map(|&column| filled(cells, column)).cloned());
        Identity {
            name: name.to_owned(),
            full_name: name.to_owned(),
            ids,
            has_dir: self.cell(cells, "dir").is_some(),
        }
    }

    /// The title and a row's cell for each of the instructor's own columns.
    pub(super) fn other_columns(&self, cells: &[String]) -> Vec<(String, String)> {
        let mut columns = Vec::new();
        let mut counts = HashMap::new();
        for (place, title) in self.titles.iter().enumerate() {
            let small = title.to_lowercase();
            if !title.is_empty() && small != "name" && !RUNNING.contains(&small.as_str()) {
                let count = counts.entry(small).and_modify(|count| *count += 1).or_insert(1);
                let title = if *count == 1 { title.clone() } else { format!("{title} ({count})") };
                columns.push((title, cells.get(place).cloned().unwrap_or_default()));
            }
        }
        columns
    }

    /// Of the columns that do nothing, but look as if they were meant to.
    pub(super) fn warnings(&self) -> Vec<String> {
        let lacking =
            Vec::from_iter(RUNNING.into_iter().filter(|known| self.column(known).is_none()));
        let mut warnings = Vec::new();
        for title in &self.titles {
            let (small, title) = (title.to_lowercase(), quoted(title));
            let is_one_slip_away = |known: &&&str| strsim::damerau_levenshtein(&small, known) == 1;
            if let Some(meant) = lacking.iter().find(is_one_slip_away) {
                warnings.push(format!("the column {title} is not used; did you mean `{meant}`?"));
            } else if GRANTS.contains(&small.as_str()) {
                warnings.push(format!(
                    "the column {title} is your own, and does nothing; to set it for everybody, \
                     put it under [defaults] in the tournament file"
                ));
            }
        }
        warnings
    }
}

fn filled(cells: &[String], column: usize) -> Option<&String> {
    cells.get(column).filter(|cell| !cell.is_empty())
}

/// Canvas writes the name `=x` as `="=x"`, so that a spreadsheet shows it as it is.
fn without_guard(name: &str) -> &str {
    let inside = name.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| inside.starts_with('=')).unwrap_or(name)
}

//! The roster with one column of points filled in, which a course's website can import.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::marks::Grades;
use super::roster;
use super::roster::{CommandColumn, Header, Roster};
use crate::base::files::shown;
use crate::base::text::quoted;
use crate::config::RunDescription;

pub struct Gradebook {
    roster: Roster,
    points_column: usize,
}

impl Gradebook {
    /// Read before any game, so that a wrong title costs no time.
    pub fn read(description: &RunDescription) -> Result<Self> {
        let tables = &description.tables;
        let Some(path) = &tables.roster else {
            bail!("--gradebook writes the roster again; add a `roster` to the tournament file");
        };
        let path = description.base().join(&path.value);
        let roster = roster::read(&path, &tables.columns, CommandColumn::Optional)?;
        let points_column = points_column(&roster.header, tables.columns.points.as_deref())
            .with_context(|| format!("{} line {}", shown(&path), roster.header.line))?;
        Ok(Self { roster, points_column })
    }

    /// Importers want the header first, and the same number of cells in each row. Every other cell
    /// stays, since a blank one would erase a grade.
    pub fn filled_in(&self, grades: &Grades) -> Vec<Vec<String>> {
        let Roster { header, rows, students, .. } = &self.roster;
        let points: HashMap<_, _> =
            grades.entrants.iter().map(|grade| (grade.name, grade.points)).collect();
        let names: HashMap<_, _> =
            students.iter().map(|student| (student.line, &*student.entrant.name)).collect();
        let mut filled = vec![header.titles.clone()];
        for row in rows {
            let mut cells = row.cells.clone();
            cells.resize(header.titles.len(), String::new());
            if let Some(points) = names.get(&row.line).and_then(|name| points.get(name)) {
                cells[self.points_column] =
                    points.map(|points| points.to_string()).unwrap_or_default();
            }
            filled.push(cells);
        }
        filled
    }
}

fn points_column(header: &Header, title: Option<&str>) -> Result<usize> {
    let Some(title) = title.filter(|title| !title.trim().is_empty()) else {
        bail!(
            "--gradebook needs `points-column` in the tournament file, with the title of the column to fill in"
        );
    };
    let Some(column) = header.column(title) else {
        let (title, choices) = (quoted(title), header.choices(title));
        bail!("`points-column` is {title}, but there is no such column; add it, or {choices}");
    };
    let title = quoted(title);
    ensure!(!header.is_repeated(column), "two columns are named {title}; rename one");
    ensure!(
        !header.is_name(column) && !header.is_id(column),
        "`points-column` is {title}, which says who a student is; choose the assignment's column"
    );
    Ok(column)
}

//! Keeps a slip of the instructor's from harming a class's submissions or pages.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::base::files::{real_path, shown};
use crate::base::text::{named_or_counted, quoted};
use crate::base::{FileStems, Observer};
use crate::class::Class;
use crate::class::marks::Grades;

pub fn refuse_among_submissions(output: &Path, class: &Class) -> Result<()> {
    let output = real_path(output);
    for entrant in class.entrants.iter().filter(|entrant| entrant.is_foreign) {
        let Some(dir) = &entrant.dir else { continue };
        ensure!(
            !output.starts_with(real_path(&class.description.base().join(dir))),
            "{} is in the submission of {}; write somewhere else",
            shown(&output),
            quoted(&entrant.name)
        );
    }
    Ok(())
}

/// Pages are sent out by their names, so none may be taken for another student's, or for a new one.
pub fn warn_of_confusing_pages(
    folder: &Path,
    grades: &Grades,
    pages: &[(String, String)],
    observer: &dyn Observer,
) {
    for (grade, (file, _)) in grades.entrants.iter().zip(pages) {
        if *file != FileStems::default().claim(grade.name, "") + ".txt" {
            observer.warn(&format!(
                "the page of {} is {file}, since another's has the usual name",
                quoted(grade.name)
            ));
        }
    }
    let found = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut stale = BTreeSet::from_iter(found.map(|entry| entry.file_name().display().to_string()));
    for (file, _) in pages {
        stale.remove(file);
    }
    stale.retain(|file| file.ends_with(".txt"));
    if !stale.is_empty() {
        let stale = named_or_counted(&Vec::from_iter(stale), "page");
        observer
            .warn(&format!("{} still holds {stale}, of nobody who was graded now", shown(folder)));
    }
}

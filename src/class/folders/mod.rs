//! Decides whose each folder is, from names alone.
//!
//! A folder goes to a student only if that student's whole name or id is a run of its parts, and
//! nothing points to anybody else. `pointers` finds those runs in a `Folder`, and the `Download`
//! weighs them to give its `Owner`. [`sort`] then gives each student a [`Finding`].
//!
//! A doubt costs the instructor a minute, and a wrong folder is a wrong grade. So nothing is guessed.

mod download;
mod folder;
mod pointers;
mod spelling;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use download::{Download, Owner};
use folder::{Folder, MOODLE_MARK};
use spelling::{is_number, words};

/// From this likeness on, by Jaro and Winkler's measure, one word may be a slip for another.
const ALIKE: f64 = 0.88;

/// What a roster knows a student by.
#[derive(Clone, Debug)]
pub struct Identity {
    pub name: String,
    /// With the id that tells namesakes apart.
    pub full_name: String,
    pub ids: Vec<String>,
    /// The student needs no folder found, but may still be what a folder's name points to.
    pub has_dir: bool,
}

#[derive(Debug, PartialEq)]
pub enum Finding {
    Folder(String),
    Nothing,
    /// Any of these may be what the student handed in.
    Doubt(Vec<String>),
}

pub struct Sorted {
    /// One for each student.
    pub findings: Vec<Finding>,
    /// The folders that no finding has.
    pub left_over: Vec<String>,
}

/// What the folders say of one student.
#[derive(Clone, Default)]
struct Leads<'a> {
    own: Vec<&'a str>,
    unclear: Vec<&'a str>,
    faint: Vec<&'a str>,
}

/// The `taken` folders are some row's `dir`. The `files` lie beside the folders, and are never graded.
pub fn sort(
    students: &[&Identity],
    names: &BTreeSet<String>,
    taken: &BTreeSet<String>,
    files: &BTreeSet<String>,
) -> Sorted {
    let submitted = names.iter().filter(|name| !is_note_on_files(name, names));
    let folders = Vec::from_iter(submitted.map(|name| Folder::new(name)));
    let download = Download::new(students, &folders);
    let mut leads = vec![Leads::default(); students.len()];
    let mut unclaimed = Vec::new();
    let free = Vec::from_iter(folders.iter().filter(|folder| !taken.contains(folder.name)));
    for &folder in &free {
        match download.owner(folder) {
            Owner::Student(student) => leads[student].own.push(folder.name),
            Owner::Unclear(suspects) => {
                for suspect in &suspects {
                    let Leads { unclear, faint, .. } = &mut leads[suspect.student];
                    if suspect.is_faint { faint } else { unclear }.push(folder.name);
                }
                // A folder that namesakes dispute is at least known to be nobody else's.
                if suspects.iter().filter(|suspect| !suspect.is_faint).count() < 2 {
                    unclaimed.push(folder.name);
                }
            }
        }
    }

    let mut findings = Vec::new();
    for (student, Leads { own, unclear, faint }) in students.iter().zip(leads) {
        let mut doubtful = BTreeSet::from_iter(own.iter().chain(&unclear).copied());
        if own.is_empty() {
            doubtful.extend(faint);
            let others = unclaimed.iter().copied().chain(files.iter().map(String::as_str));
            doubtful.extend(others.filter(|name| resembles(name, student)));
        }
        // The roster may not know this student by what the folder does, such as a login.
        if doubtful.is_empty() {
            doubtful.extend(&unclaimed);
        }
        findings.push(match own[..] {
            _ if student.has_dir || doubtful.is_empty() => Finding::Nothing,
            [folder] if doubtful.len() == 1 => Finding::Folder(folder.to_owned()),
            _ => Finding::Doubt(doubtful.into_iter().map(String::from).collect()),
        });
    }

    let mut left_over = BTreeSet::from_iter(free.iter().map(|folder| folder.name));
    for name in findings.iter().flat_map(Finding::names) {
        left_over.remove(name.as_str());
    }
    Sorted { findings, left_over: left_over.into_iter().map(String::from).collect() }
}

impl Finding {
    fn names(&self) -> &[String] {
        match self {
            Self::Folder(name) => std::slice::from_ref(name),
            Self::Nothing => &[],
            Self::Doubt(names) => names,
        }
    }
}

/// Moodle gives a student's online text a folder beside that of the files.
fn is_note_on_files(name: &str, names: &BTreeSet<String>) -> bool {
    let Some((student, kind)) = name.split_once(MOODLE_MARK) else { return false };
    let has_files = |kind: &&str| names.contains(&format!("{student}{MOODLE_MARK}{kind}"));
    !kind.starts_with("file") && ["file", "file_"].iter().any(has_files)
}

/// Whether it has some of the student's name or of an id, or nearly has. That only ever withholds marks.
fn resembles(name: &str, student: &Identity) -> bool {
    let folder = Folder::new(name);
    let name = words(&student.name);
    let run_together = [name.concat(), name.iter().rev().map(String::as_str).collect()];
    let ids = student.ids.iter().map(|id| words(id.split('@').next().unwrap_or(id)).concat());
    let mut known = name.iter().cloned().chain(run_together).chain(ids);
    known.any(|word| {
        let is_long = word.chars().count() >= 3;
        let is_in = |part: &str| is_long && part.contains(&word);
        let is_near =
            |part| is_long && !is_number(&word) && strsim::jaro_winkler(part, &word) >= ALIKE;
        folder.parts().any(|part| part == word || is_in(part) || is_near(part))
    })
}

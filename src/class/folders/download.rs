//! Says whose one folder is, in the light of what the class's folders have in common.

use std::collections::{HashMap, HashSet};

use super::Identity;
use super::folder::Folder;
use super::pointers::{Claim, Index, Kind, Pointer};
use super::spelling::{is_number, words};

pub enum Owner {
    Student(usize),
    /// Any of these, or of nobody in the class.
    Unclear(Vec<Suspect>),
}

pub struct Suspect {
    pub student: usize,
    /// Only a small number points to the student, which casts no doubt on a folder of their own.
    pub is_faint: bool,
}

/// All the folders that a class has handed in.
pub struct Download<'a> {
    students: &'a [&'a Identity],
    /// The words of each student's name.
    names: Vec<Vec<String>>,
    index: Index,
    /// The parts that most folders have, such as the assignment's name.
    shared_parts: HashSet<&'a str>,
    /// The runs with which most folders start, and after which they go on.
    shared_starts: HashSet<&'a str>,
    /// Where a folder has a student's name, a number beside it is that student's id.
    numbers_are_ids: bool,
    /// Some folder has a name in another order than the roster's, so `Li Yang` may be Yang Li's.
    reorders_names: bool,
}

impl<'a> Download<'a> {
    pub fn new(students: &'a [&'a Identity], folders: &'a [Folder]) -> Self {
        let index = Index::new(students);
        let names = Vec::from_iter(students.iter().map(|student| words(&student.name)));
        let starts =
            |folder: &'a Folder| (1..folder.len()).map(|end| folder.spelt(0..end)).collect();
        Self {
            students,
            shared_parts: in_most(folders, |folder| folder.parts().collect()),
            shared_starts: in_most(folders, starts),
            numbers_are_ids: are_numbers_ids(&index, folders),
            reorders_names: folders.iter().any(|folder| reorders_a_name(&names, &index, folder)),
            names,
            index,
        }
    }

    pub fn owner(&self, folder: &Folder) -> Owner {
        let spelt_alike = self.students.iter().position(|own| own.full_name == folder.name);
        if let Some(student) = spelt_alike.filter(|_| !self.reorders_names) {
            return Owner::Student(student);
        }
        let pointers = self.index.pointers(folder);
        let counted = pointers.iter().filter(|pointer| self.counts(pointer, &pointers, folder));
        let claims = Claim::all(&Vec::from_iter(counted.cloned()));
        let stands =
            |claim: &&Claim| !claims.iter().any(|other| self.outweighs(other, claim, folder));
        match Vec::from_iter(claims.iter().filter(stands)).as_slice() {
            [claim] if self.is_enough(claim, folder) => Owner::Student(claim.student),
            standing => {
                let suspect = |claim: &&Claim| Suspect {
                    student: claim.student,
                    is_faint: claim.is_only_a_small_number(folder),
                };
                Owner::Unclear(standing.iter().map(suspect).collect())
            }
        }
    }

    /// An id does not count where the folder's name has something else that may look like one.
    fn counts(
        &self,
        Pointer { student, run, kind }: &Pointer,
        all: &[Pointer],
        folder: &Folder,
    ) -> bool {
        let is_name = |other: &&Pointer| other.kind == Kind::Name;
        match kind {
            Kind::Name | Kind::Participant => true,
            _ if folder.is_moodles_number(run.end - 1) => self.numbers_are_ids && run.len() == 1,
            _ if folder.is_moodles => !all.iter().any(|other| is_name(&other)),
            _ if folder.is_copy_number(run.end - 1) => {
                run.len() == 1 && all.iter().filter(is_name).any(|name| name.student == *student)
            }
            // The 2 of `lab-2-kit`.
            _ => run.end == folder.len() || !self.shared_starts.contains(folder.spelt(0..run.end)),
        }
    }

    /// A match that lies inside a longer one does not count. That also tells namesakes apart.
    fn outweighs(&self, claim: &Claim, other: &Claim, folder: &Folder) -> bool {
        if claim.parts != other.parts {
            return claim.parts.is_superset(&other.parts);
        }
        let weight = |claim: &Claim| (self.is_repository(claim, folder), claim.has_name_and_id());
        weight(claim) > weight(other)
    }

    /// GitHub Classroom names a repository with the assignment's name and then the exact login.
    fn is_repository(&self, claim: &Claim, folder: &Folder) -> bool {
        claim.exact_ids.iter().any(|run| {
            run.start > 0
                && run.end == folder.len()
                && folder.has_hyphen_after(run.start - 1)
                && self.shared_starts.contains(folder.spelt(0..run.start))
        })
    }

    /// Whether the rest of the folder's name leaves it beyond doubt. It may be a stranger's.
    fn is_enough(&self, claim: &Claim, folder: &Folder) -> bool {
        if claim.has_name_and_id() || self.is_repository(claim, folder) {
            return true;
        }
        let is_unexplained = |&place: &usize| {
            !claim.parts.contains(&place)
                && !self.shared_parts.contains(folder.part(place))
                && !folder.is_copy_number(place)
        };
        let rest = Vec::from_iter((0..folder.len()).filter(is_unexplained));
        if claim.has_name && self.lengthens_the_name(claim, &rest, folder) {
            return false;
        }
        let ids = &self.students[claim.student].ids;
        let is_a_number = |&place: &usize| is_number(folder.part(place));
        if claim.has_name && self.numbers_are_ids && !ids.is_empty() && rest.iter().any(is_a_number)
        {
            // A namesake who joined after the roster was saved.
            return false;
        }
        if folder.is_moodles {
            // `Mary Ann Lee` is not `Ann Lee`.
            return !claim.has_name || rest.iter().all(is_a_number);
        }
        if claim.is_only_a_small_number(folder) {
            let name = &self.names[claim.student];
            let has_some_name = |&place: &usize| {
                let part = folder.part(place);
                name.iter()
                    .any(|word| word.len() > 1 && (part.starts_with(word) || part.ends_with(word)))
            };
            return rest.is_empty() || rest.iter().any(has_some_name);
        }
        // `kit-r` may be a login that the roster lacks.
        let has_shared_start = folder.len() > 1 && self.shared_starts.contains(folder.part(0));
        let lengthens_it = |&place: &usize| {
            let follows = place > 0
                && claim.parts.contains(&(place - 1))
                && folder.has_hyphen_after(place - 1);
            let precedes = claim.parts.contains(&(place + 1)) && folder.has_hyphen_after(place);
            follows || (precedes && has_shared_start)
        };
        let is_whole_name = claim.has_name && claim.exact_ids.is_empty();
        is_whole_name || claim.is_only_numbers(folder) || !rest.iter().any(lengthens_it)
    }

    /// `Ana Ruiz Gil` has all of Ana Ruiz, but may be short for Ana Eva Ruiz Gil.
    fn lengthens_the_name(&self, claim: &Claim, rest: &[usize], folder: &Folder) -> bool {
        let mut longer = self.names.iter().filter(|name| name.len() > claim.parts.len());
        longer.any(|name| {
            let is_in_it = |&place: &usize| name.iter().any(|word| word == folder.part(place));
            claim.parts.iter().all(is_in_it) && rest.iter().any(is_in_it)
        })
    }
}

/// What more than half of the folders have, and at least two.
fn in_most<'a>(
    folders: &'a [Folder],
    texts: impl Fn(&'a Folder) -> HashSet<&'a str>,
) -> HashSet<&'a str> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for text in folders.iter().flat_map(texts) {
        *counts.entry(text).or_default() += 1;
    }
    counts.retain(|_, count| *count >= 2 && *count * 2 > folders.len());
    counts.into_keys().collect()
}

/// Judges by the folders that name one student. A few may agree by chance, or be strangers'.
fn are_numbers_ids(index: &Index, folders: &[Folder]) -> bool {
    let (mut named, mut agreeing) = (0, 0);
    for folder in folders {
        let claims = Claim::all(&index.pointers(folder));
        if let [claim] = Vec::from_iter(claims.iter().filter(|claim| claim.has_name))[..] {
            let has_number = claim.parts.iter().any(|&place| is_number(folder.part(place)));
            named += 1;
            agreeing += usize::from(claim.has_id && has_number);
        }
    }
    agreeing >= 2 && agreeing * 3 >= named * 2
}

/// Whether it has a student's name, and nobody's in the roster's own order.
fn reorders_a_name(names: &[Vec<String>], index: &Index, folder: &Folder) -> bool {
    let mut pointers = index.pointers(folder);
    pointers.retain(|pointer| pointer.kind == Kind::Name);
    let is_in_order = |Pointer { student, run, .. }: &Pointer| {
        String::from_iter(run.clone().map(|place| folder.part(place))) == names[*student].concat()
    };
    !pointers.is_empty() && !pointers.iter().any(is_in_order)
}

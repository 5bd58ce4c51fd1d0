//! Finds the students' names and ids in a folder's name.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use super::Identity;
use super::folder::Folder;
use super::spelling::{anagram, is_made_of, is_number, plain, words};

/// A number with fewer digits is as likely to count weeks, teams or attempts.
const LONG_NUMBER: usize = 4;

/// A run of a folder's parts that is a student's whole name or id.
#[derive(Clone)]
pub struct Pointer {
    pub student: usize,
    pub run: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Name,
    /// With the roster's own punctuation and zeros.
    ExactId,
    LooseId,
    /// Moodle's number for the student, which its grading worksheet gives as `Participant 123`.
    Participant,
}

enum Key {
    Name(Vec<String>),
    Id(String),
    Participant(String),
}

/// Every student's names and ids, by their anagrams, so that a run is looked up and not searched for.
pub struct Index(HashMap<String, Vec<(usize, Key)>>);

impl Index {
    pub fn new(students: &[&Identity]) -> Self {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for (student, identity) in students.iter().enumerate() {
            for key in keys(identity) {
                let text = match &key {
                    Key::Name(words) => words.concat(),
                    Key::Id(id) | Key::Participant(id) => words(id).concat(),
                };
                if !text.is_empty() {
                    index.entry(anagram(&text)).or_default().push((student, key));
                }
            }
        }
        Self(index)
    }

    pub fn pointers(&self, folder: &Folder) -> Vec<Pointer> {
        let mut pointers = Vec::new();
        for start in 0..folder.len() {
            let mut joined = String::new();
            for last in start..folder.len() {
                joined += folder.part(last);
                let run = start..last + 1;
                let mut found = Vec::new();
                for (student, key) in self.0.get(&anagram(&joined)).into_iter().flatten() {
                    let kind = key.compare(folder, run.clone(), &joined);
                    found.extend(kind.map(|kind| Pointer {
                        student: *student,
                        run: run.clone(),
                        kind,
                    }));
                }
                // `kit-r` and `kitr` are two logins.
                if found.iter().any(|pointer| pointer.kind == Kind::ExactId) {
                    found.retain(|pointer| pointer.kind != Kind::LooseId);
                }
                pointers.extend(found);
            }
        }
        pointers
    }
}

fn keys(Identity { name, ids, .. }: &Identity) -> Vec<Key> {
    let mut keys = Vec::new();
    // GitHub Classroom has only ids, and one of them stands for the name.
    if !ids.contains(name) {
        keys.push(if is_number(name) { Key::Id(name.clone()) } else { Key::Name(words(name)) });
    }
    for id in ids.iter().map(|id| plain(id)) {
        if let Some(number) = id.strip_prefix("participant ") {
            keys.push(Key::Participant(number.to_owned()));
        } else if id.contains(' ') && id.contains(char::is_alphabetic) {
            keys.push(Key::Name(words(&id)));
        } else {
            keys.extend(id.split_once('@').map(|(user, _)| Key::Id(user.to_owned())));
            // Some tools write every number with a point.
            let whole = id.strip_suffix(".0").filter(|digits| is_number(digits));
            keys.push(Key::Id(whole.unwrap_or(&id).to_owned()));
        }
    }
    keys
}

impl Key {
    /// `joined` is the run's parts without their punctuation.
    fn compare(&self, folder: &Folder, run: Range<usize>, joined: &str) -> Option<Kind> {
        match self {
            Self::Name(words) => is_made_of(joined, words).then_some(Kind::Name),
            Self::Participant(number) => (folder.is_moodles_number(run.start) && joined == number)
                .then_some(Kind::Participant),
            Self::Id(id) if folder.spelt(run.clone()) == id => Some(Kind::ExactId),
            // `1_2` is two numbers, and not 12.
            Self::Id(_) if run.len() > 1 && is_number(joined) && joined.len() <= LONG_NUMBER => {
                None
            }
            Self::Id(id) => {
                let is_same =
                    joined.trim_start_matches('0') == words(id).concat().trim_start_matches('0');
                is_same.then_some(Kind::LooseId)
            }
        }
    }
}

/// All that points to one student in one folder's name.
#[derive(Default)]
pub struct Claim {
    pub student: usize,
    /// The places of the parts that it accounts for.
    pub parts: BTreeSet<usize>,
    pub has_name: bool,
    pub has_id: bool,
    /// The runs that are an id, letter for letter.
    pub exact_ids: Vec<Range<usize>>,
}

impl Claim {
    /// One for each student that is pointed to.
    pub fn all(pointers: &[Pointer]) -> Vec<Self> {
        let mut claims: BTreeMap<usize, Self> = BTreeMap::new();
        for Pointer { student, run, kind } in pointers {
            let claim = claims
                .entry(*student)
                .or_insert_with(|| Self { student: *student, ..Self::default() });
            claim.parts.extend(run.clone());
            claim.has_name |= *kind == Kind::Name;
            // A login that spells the student's name is no second witness.
            let is_name = |other: &Pointer| {
                other.student == *student && other.kind == Kind::Name && other.run == *run
            };
            claim.has_id |= !pointers.iter().any(is_name);
            claim.exact_ids.extend((*kind == Kind::ExactId).then(|| run.clone()));
        }
        claims.into_values().collect()
    }

    pub fn has_name_and_id(&self) -> bool {
        self.has_name && self.has_id
    }

    pub fn is_only_numbers(&self, folder: &Folder) -> bool {
        !self.has_name && self.parts.iter().all(|&place| is_number(folder.part(place)))
    }

    pub fn is_only_a_small_number(&self, folder: &Folder) -> bool {
        let digits = self.parts.iter().map(|&place| folder.part(place).len());
        self.is_only_numbers(folder) && digits.sum::<usize>() < LONG_NUMBER
    }
}

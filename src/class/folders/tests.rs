use super::*;
use crate::base::{Key, Stream};

fn identity(name: &str, ids: &[&str]) -> Identity {
    let ids = ids.iter().map(|&id| id.to_owned()).collect();
    Identity { name: name.to_owned(), full_name: name.to_owned(), ids, has_dir: false }
}

fn findings(students: &[Identity], names: &BTreeSet<String>) -> Vec<Finding> {
    let (files, folders) = names.iter().cloned().partition(|name| name.ends_with(".zip"));
    sort(&Vec::from_iter(students), &folders, &BTreeSet::new(), &files).findings
}

/// Each case is the students as `name:id:id`, the folders, and for each student the place of their
/// folder, `-` for nothing or `?` for a doubt.
#[test]
fn each_folder_goes_where_a_person_would_put_it() {
    for (students, folders, expected) in [
        ("Kit Marsh:kit|Kit Rowe:kit-r", "lab4-kit-r", "-0"),
        ("A:kit|B:kit-r|C:kitr", "lab4-kitr|lab4-kit-r|lab4-kit", "210"),
        ("Ann:1|Ben:2", "ann|ann (2)|ben", "?2"),
        ("Ann:1|Ben:2", "ann (2)", "0-"),
        ("Ann:1|Ben:2", "ann_2", "??"),
        ("Ann:1|Ben:2", "ann|zed_2", "0?"),
        ("Ann:1|Ben:2", "team_2|team_1", "10"),
        ("Ann:1|Ben:12", "1_2", "??"),
        ("Ann Lee:0071|Ben Ash:1234", "lee_71|x_001234", "01"),
        ("Zoë O'Neil-Ng|Søren Weiß", "ONEILNG, zoe|weisssoren", "01"),
        ("Ann Lee|Mary Ann Lee", "Mary Ann Lee_5_assignsubmission_file", "-0"),
        ("Ann Lee", "Mary Ann Lee_5_assignsubmission_file", "?"),
        ("Ann Lee|Ben Ash", "ann_lee_and_ben_ash", "??"),
        ("Bo Li:7|Bo Li:9", "libo_9", "-0"),
        ("Bo Li:7|Bo Li:9", "Bo Li_9_assignsubmission_file", "??"),
        ("Bo Li:Participant 7|Bo Li:Participant 9", "Bo Li_9_assignsubmission_file", "-0"),
        ("Al:1", "Al_5_assignsubmission_file|Al_5_assignsubmission_onlinetext", "0"),
        ("Al:1|Cy:2|Bo Li:3", "al_1|cy_2|libo_44", "01?"),
        ("A:2:al|B:3:bo", "lab-2-bo|lab-2-cy|lab-2-al", "20"),
        ("A:al|B:bo|C:kit", "lab4-al|lab4-bo|lab4-kit-r", "01?"),
        ("A:al|B:bo|C", "lab4-al|lab4-bo|lab4-coolcat", "01?"),
        ("Al|Bo|Cy|Ivy Quill|Omar Vale", "al|bo|cy|ivy_quil|starter", "012??"),
        ("Al|Ivy Quill", "al|Ivy Quill.zip", "0?"),
        ("Al:70|Ivy Quill:71", "70|71.zip", "0?"),
        ("Yang Li|Li Yang|Ann Lee", "Yang Li|Li Yang|Ann Lee", "012"),
        ("Yang Li|Li Yang|Ann Lee", "Yang Li|Li Yang|Lee Ann", "??2"),
        ("Ana Ruiz|Ana Eva Ruiz Gil", "Ana Ruiz Gil", "??"),
        ("Ana Ruiz|Ana Eva Ruiz Gil|Al|Bo", "Ana Ruiz Gil|Ana Eva Ruiz Gil|Al|Bo", "?123"),
        ("Ana Ruiz|Bo Li", "Ana Ruiz - ruiz|Bo Li", "01"),
        ("Ana Ruiz|Ana Eva Ruiz Gil", "Ana Ruiz final|Ana Eva Ruiz Gil", "01"),
        ("Ann Lee:alee@x.edu|Ben Ash:bash@x.edu", "Bot_alee_attempt_2027-01-02-10-00-00", "0-"),
    ] {
        let roster = Vec::from_iter(students.split('|').map(|student| {
            let cells = Vec::from_iter(student.split(':'));
            identity(cells[0], &cells[1..])
        }));
        let folders = Vec::from_iter(folders.split('|').map(String::from));
        let sign = |finding: &Finding| match finding {
            Finding::Folder(own) => {
                folders.iter().position(|name| name == own).unwrap().to_string()
            }
            Finding::Nothing => "-".to_owned(),
            Finding::Doubt(_) => "?".to_owned(),
        };
        let found = findings(&roster, &folders.iter().cloned().collect());
        assert_eq!(
            String::from_iter(found.iter().map(sign)),
            expected,
            "{students} in {folders:?}"
        );
    }
}

/// Each name as it is written, and as Canvas runs it together.
const FIRST_NAMES: [(&str, &str); 9] = [
    ("Ann", "ann"),
    ("Anne", "anne"),
    ("Mary Ann", "maryann"),
    ("Ann-Marie", "annmarie"),
    ("Bo", "bo"),
    ("Li", "li"),
    ("Zoë", "zoe"),
    ("Kit", "kit"),
    ("Kit R.", "kitr"),
];
const LAST_NAMES: [(&str, &str); 8] = [
    ("Lee", "lee"),
    ("Li", "li"),
    ("Bo", "bo"),
    ("Lee-Ng", "leeng"),
    ("Ng", "ng"),
    ("O'Neil", "oneil"),
    ("de la Peña", "delapena"),
    ("李", "李"),
];
const LOGINS: [&str; 18] = [
    "kit", "kit-r", "kitr", "kit.r", "kit-r-2", "r-kit", "kit-2", "kit2", "r", "ann", "ann-lee",
    "annlee", "leeann", "li", "bo-li", "libo", "lab", "Lee",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Site {
    Canvas,
    Moodle,
    GitHub,
}

struct Person {
    identity: Identity,
    /// The letters of the name, in order. Two people with the same ones may be taken for each other.
    letters: Vec<char>,
    folder: Option<String>,
}

/// Each person's folder is made from that person, so its owner is known without any matching.
fn class(random: &mut Stream, site: Site) -> Vec<Person> {
    let mut logins = LOGINS;
    let mut numbers = Vec::from_iter(1..=15);
    random.shuffle(&mut logins);
    random.shuffle(&mut numbers);
    let assignment = random.one_of(["lab4", "lab-2", "connect-4-bot"]);
    let mut people = Vec::new();
    for place in 0..random.within(3..=14) {
        let (first, last) = (random.one_of(FIRST_NAMES), random.one_of(LAST_NAMES));
        let (login, number) = (logins[place], numbers[place]);
        let name = match site {
            Site::Canvas => format!("{}, {}", last.0, first.0),
            Site::Moodle | Site::GitHub => format!("{} {}", first.0, last.0),
        };
        let folder = match site {
            Site::Canvas => {
                format!("{}{}{}_{number}", last.1, first.1, random.one_of(["", "_LATE"]))
            }
            // Moodle's number is often somebody else's id.
            Site::Moodle => format!("{name}_{}_assignsubmission_file", numbers[place + 1]),
            Site::GitHub => format!("{assignment}-{login}"),
        };
        let id = format!("{}{number}", random.one_of(["", "00"]));
        let mut letters = Vec::from_iter(first.1.chars().chain(last.1.chars()));
        letters.sort_unstable();
        // One folder alone would not show where the assignment's name ends.
        let has_handed_in = place < 2 || random.below(4) > 0;
        people.push(Person {
            identity: identity(&name, &[&id, login]),
            letters,
            folder: has_handed_in.then_some(folder),
        });
    }
    people
}

#[test]
fn no_folder_goes_to_the_wrong_student_and_every_clear_one_is_given() {
    for seed in 0..3000 {
        let random = &mut Key::from_seed("folders").deal(seed).stream();
        let site = random.one_of([Site::Canvas, Site::Moodle, Site::GitHub]);
        let people = class(random, site);
        let folders = BTreeSet::from_iter(people.iter().filter_map(|person| person.folder.clone()));
        let students = Vec::from_iter(people.iter().map(|person| &person.identity));
        let none = BTreeSet::new();
        for (person, finding) in people.iter().zip(sort(&students, &folders, &none, &none).findings)
        {
            // Only Moodle's folders have nothing that tells namesakes apart.
            let namesakes = people.iter().filter(|other| other.letters == person.letters).count();
            let may_be_in_doubt = site == Site::Moodle && namesakes > 1;
            let is_right = match &finding {
                Finding::Folder(folder) => person.folder.as_ref() == Some(folder),
                Finding::Nothing => person.folder.is_none(),
                // An unclear folder may also hold up somebody who handed in nothing.
                Finding::Doubt(_) => {
                    may_be_in_doubt || (site == Site::Moodle && person.folder.is_none())
                }
            };
            assert!(
                is_right,
                "seed {seed}: {:?} got {finding:?} of {folders:?} in {students:?}",
                person.identity
            );
        }
    }
}

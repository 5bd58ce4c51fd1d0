//! Rosters as courses' websites export them, workbooks, and the marks that go back.
//!
//! The exports in `tests/cases/rosters` imitate each site's columns, for three made-up students.

use std::fs;
use std::io::{Cursor, Write};

use predicates::str::contains;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::setup::*;

/// Each folder has a bot that earns 10 points.
fn class(keys: &str, folders: &[&str]) -> Scratch {
    let scratch = Scratch::copy_of("tests/cases/rosters");
    let rest = "game = 'mastermind'\ngames = 1\nsandbox = false\nsubmissions = 'in'\n\
        [defaults]\ncommand = 'builtin:random'\n\
        [[mark]]\nname = 'clean'\npoints = 10\nfaults-at-most = 0";
    scratch.write("t.toml", format!("{keys}\n{rest}"));
    for folder in folders {
        scratch.write(&format!("in/{folder}/bot.txt"), "");
    }
    scratch
}

fn points_by_name(grades: &Value) -> Value {
    let grades = grades["entrants"].as_array().unwrap().iter();
    grades.map(|grade| (grade["name"].as_str().unwrap(), grade["points"].clone())).collect()
}

/// It fails unless every row has as many cells as the first.
fn cells(text: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}

/// A workbook of one sheet, whose `rows` are XML. Its one shared string is `shared`.
fn workbook(rows: &str, shared: &str) -> Vec<u8> {
    let relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, target| {
        format!(
            "<Relationships><Relationship Id='r' Type='{relation}/{kind}' Target='{target}'/></Relationships>"
        )
    };
    let sheets = "<sheets><sheet name='One' sheetId='1' r:id='r'/></sheets>";
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [
        ("xl/worksheets/1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
        ("xl/sharedStrings.xml", format!("<sst><si><t>{shared}</t></si></sst>")),
        ("xl/workbook.xml", format!("<workbook xmlns:r='{relation}'>{sheets}</workbook>")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/1.xml")),
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
    ] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn text_row(place: &str, text: &str) -> String {
    format!("<row><c r='{place}' t='inlineStr'><is><t>{text}</t></is></c></row>")
}

const MOODLES_FOLDERS: [&str; 2] =
    ["Ivy Quill_72_assignsubmission_file", "Zoë Peña_71_assignsubmission_file_"];

#[test]
fn each_sites_export_is_read_as_it_comes() {
    let usual = ["Ivy Quill", "Zoë Peña", "Omar Vale"];
    for (site, folders, [ivy, zoe, omar]) in [
        ("canvas", ["quillivy_71", "peñazoë_72"], ["Quill, Ivy", "Peña, Zoë", "Vale, Omar"]),
        ("moodle", MOODLES_FOLDERS, usual),
        ("blackboard", ["Bot_iquill_attempt_2027-01-02-09-00-00", "zpena"], usual),
        ("gradescope", ["submission_5500123", "submission_5500188"], usual),
        ("classroom", ["bot-ivy", "bot-ivy-z"], usual),
    ] {
        for ending in ["csv", "xlsx"] {
            let scratch = class(&format!("roster = '{site}.{ending}'"), &folders);
            let grades = json_of(&mut scratch.pegboard("grade t.toml"));
            assert_eq!(
                points_by_name(&grades),
                json!({ ivy: 10, zoe: 10, omar: 0 }),
                "{site}.{ending}"
            );
        }
    }
}

#[test]
fn a_gradebook_is_the_export_with_one_column_changed() {
    let keys = "roster = 'canvas.csv'\npoints-column = 'bot (310)'";
    let scratch = class(keys, &["quillivy_71", "penazoe_72", "penazoe_72 (2)"]);
    // Canvas takes the first row for the header.
    let export = scratch.read("canvas.csv");
    scratch.write("canvas.csv", format!("\u{feff}Autumn term\n{export}"));
    scratch.pegboard("grade t.toml --gradebook out.csv").assert().code(1);
    let mut expected = cells(&export);
    expected[2][0] = "Points Possible".to_owned();
    for (row, points) in [(3, "10"), (4, ""), (5, "0")] {
        expected[row][6] = points.to_owned();
    }
    assert!(scratch.read("out.csv").starts_with("Student,ID,"));
    assert_eq!(cells(&scratch.read("out.csv")), expected);

    let keys = "roster = 'moodle.xlsx'\npoints-column = 'Assignment: Bot (Real)'";
    let scratch = class(keys, &MOODLES_FOLDERS);
    scratch.pegboard("grade t.toml --gradebook out.csv").assert().success();
    assert_eq!(
        cells(&scratch.read("out.csv"))[2][5..],
        ["zpena@example.edu", "-", "10", "1798761600"]
    );
}

#[test]
fn a_shards_gradebook_keeps_the_points_of_the_other_shards() {
    let scratch = class("roster = 'r.csv'\npoints-column = 'P'", &["ann", "ben"]);
    scratch.write("r.csv", "name,P\nann,3\nben,7\n");
    scratch.pegboard("grade t.toml --seed 1 --shard 1/2 --gradebook out.csv").assert().success();
    assert_eq!(scratch.read("out.csv"), "name,P\nann,10\nben,7\n");
}

#[test]
fn a_slip_in_a_rows_dir_costs_no_points() {
    let scratch = class("roster = 'r.csv'", &["ann", "team-7"]);
    scratch.write("r.csv", "name,dir\nann,\nben,team7\n");
    let run = scratch.pegboard("grade t.toml --json").assert().code(1);
    assert_eq!(points_by_name(&json_lines(&stdout(&run))[0]), json!({ "ann": 10, "ben": null }));
    run.stderr(contains("whether team-7 is its folder; its `dir`, team7, is not there"));

    scratch.write("r.csv", "name,dir\nann,\nben,team-7\ncy,team-8\n");
    let grades = json_of(&mut scratch.pegboard("grade t.toml"));
    assert_eq!(points_by_name(&grades), json!({ "ann": 10, "ben": 10, "cy": 0 }));
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text() {
    let keys = "roster = 'r.csv'\nname-column = 'Wer'\nid-column = ['Nr']\npoints-column = 'P'";
    let scratch = class(keys, &["1", "2"]);
    scratch.write("r.csv", "Wer;Nr;P;Bonus\n=SUM(A1);1;;-1,5\n@ann;2;;\"-cmd\nlate\"\n");
    scratch.pegboard("grade t.toml --gradebook out.csv").assert().success();
    assert_eq!(
        scratch.read("out.csv"),
        "Wer,Nr,P,Bonus\n'=SUM(A1),1,10,\"-1,5\"\n'@ann,2,10,\"'-cmd\nlate\"\n"
    );
}

#[test]
fn a_gradebook_that_cannot_be_written_is_refused_before_any_game() {
    for (keys, file, message) in [
        ("", "out.csv", "add a `roster`"),
        ("roster = 'canvas.csv'", "out.csv", "needs `points-column`"),
        ("roster = 'canvas.csv'\npoints-column = 'Bot'", "out.csv", "choose `Bot (310)`"),
        ("roster = 'canvas.csv'\npoints-column = 'ID'", "out.csv", "says who a student is"),
        ("roster = 'canvas.csv'\npoints-column = 'Bot (310)'", "canvas.csv", "is an input"),
    ] {
        let scratch = class(keys, &["quillivy_71"]);
        let mut grade = scratch.pegboard(&format!("grade t.toml --journal j --gradebook {file}"));
        grade.assert().code(2).stderr(contains(message));
        assert_eq!(scratch.read("j"), "");
    }
}

#[test]
fn a_student_whose_folder_is_unclear_has_no_marks_until_the_row_has_a_dir() {
    let scratch = class("roster = 'r.csv'", &["ann", "ann (2)", "ben"]);
    scratch.write("r.csv", "name,id\nAnn,1\nBen,2\nCy,3");
    let mut grade =
        scratch.pegboard("grade t.toml --journal j --json --csv c --junit x --feedback f");
    let run = grade.assert().code(1);
    let reason = "it is not clear whether ann or ann (2) is its folder; give its row a `dir`";
    assert!(stderr(&run).ends_with(&format!("1 student:\n  Ann: {reason}\n")), "{}", stderr(&run));
    let grades = json_lines(&stdout(&run)).remove(0);
    assert_eq!(points_by_name(&grades), json!({ "Ann": null, "Ben": 10, "Cy": 0 }));
    assert!(scratch.read("c").contains("\nAnn,unmatched,,10,,1,"));
    assert!(scratch.read("x").contains("Has a folder"));
    assert!(scratch.read("f/Ann.txt").contains("no marks yet"));

    scratch.write("r.csv", "name,id,dir\nAnn,1,ann (2)\nBen,2\nCy,3");
    let grades = json_of(&mut scratch.pegboard("grade t.toml --journal j"));
    assert_eq!(points_by_name(&grades), json!({ "Ann": 10, "Ben": 10, "Cy": 0 }));
}

#[test]
fn a_workbook_that_cannot_be_used_says_why() {
    let too_large = "unpacks to more than the limit of 4 MiB";
    let padded = workbook(&" ".repeat(5 << 20), "");
    // The archive's two notes of that part's size are made to say 100 bytes.
    let mut lying = padded.clone();
    let size = &padded[22..26];
    for place in (0..padded.len()).filter(|&place| padded[place..].starts_with(size)) {
        lying[place..place + 4].copy_from_slice(&100u32.to_le_bytes());
    }
    let repeated = "<row><c t='s'><v>0</v></c></row>".repeat(5000);
    let whole = fs::read(format!("{ROOT}/tests/cases/rosters/canvas.xlsx")).unwrap();
    for (content, message) in [
        (padded, too_large),
        (lying, "CSV"),
        (workbook(&repeated, &"x".repeat(1 << 20)), too_large),
        (workbook("", ""), "no sheet with anything in it"),
        (whole[..whole.len() / 2].to_vec(), "cannot be read as a workbook"),
        (b"\xd0\xcf\x11\xe0".to_vec(), "an old .xls"),
        (b"name\nZo\xeb".to_vec(), "not UTF-8 on line 2"),
    ] {
        let scratch = class("roster = 'r.xlsx'", &["ann"]);
        scratch
            .write("r.xlsx", content)
            .pegboard("grade t.toml")
            .assert()
            .code(2)
            .stderr(contains(message));
    }
}

#[test]
fn a_note_in_a_workbooks_far_corner_is_no_student() {
    let rows = [("B3", "name"), ("B4", "Ng, Zoë"), ("XFD1048576", "note")];
    let scratch = class("roster = 'r.xlsx'", &["zoe_ng"]);
    scratch
        .write("r.xlsx", workbook(&rows.map(|(place, text)| text_row(place, text)).concat(), ""));
    let grades = json_of(&mut scratch.pegboard("grade t.toml"));
    assert_eq!(points_by_name(&grades), json!({ "Ng, Zoë": 10 }));
}

#[test]
fn a_workbook_may_be_a_word_list() {
    let scratch = Scratch::new();
    let rows = [("A1", "Words"), ("A2", "stone"), ("A4", "maple")]
        .map(|(place, word)| text_row(place, word));
    scratch.write("w.xlsx", workbook(&rows.concat(), ""));
    let hint = json_of(&mut scratch.pegboard("hint wordle --answers w.xlsx"));
    assert_eq!(hint["codes"], json!(["maple", "stone"]));
}

#[test]
fn the_mean_is_the_plain_one_unless_a_mark_tests_it() {
    let scratch = class("seed = 1", &["ann"]);
    let mean = |flags: &str| {
        scratch.pegboard(&format!("grade t.toml --pegs 2 --csv c {flags}")).assert().success();
        let table = cells(&scratch.read("c"));
        let column = table[0].iter().position(|title| title == "mean").unwrap();
        table[1][column].parse::<f64>().unwrap()
    };
    // The plain mean of one game is a whole number.
    assert_eq!([mean("").fract(), mean("--feedback f").fract()], [0.0; 2]);
    let mark = "\n[[mark]]\nname = 'mean'\npoints = 1\nmean-under = 3";
    scratch.write("t.toml", scratch.read("t.toml") + mark);
    assert_ne!(mean("").fract(), 0.0);
}

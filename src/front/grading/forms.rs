//! Grades as a table, a spreadsheet, feedback, and the files that autograders read.

use quick_junit::SerializeError;
use serde_json::{Value, json};

use crate::base::text::printable;
use crate::class::Gradebook;
use crate::class::marks::{Award, Grade, Grades, Mark};
use crate::front::junit;
use crate::front::layout::columns;
use crate::front::report::spreadsheet;
use crate::front::report::spreadsheet::as_text;
use crate::tournament::{Figures, Plan, Tally};

const FIRST_TITLES: [&str; 4] = ["name", "status", "points", "out_of"];
const LAST_TITLES: [&str; 5] = ["mean", "interval_low", "interval_high", "faults", "reason"];

/// It is blank for a student who has no marks.
fn total(grade: &Grade) -> String {
    grade.points.map(|points| points.to_string()).unwrap_or_default()
}

/// The marks are numbered, since their names may be long.
pub fn table(grades: &Grades, marks: &[Mark]) -> String {
    let titles = Vec::from_iter((1..=marks.len()).map(|number| format!("({number})")));
    let mut rows = Vec::new();
    for grade in &grades.entrants {
        let mut cells = vec![("Entrant", printable(grade.name)), ("Points", total(grade))];
        let shown = |award: &Award| {
            let doubt = if award.verdict.doubt.is_some() { "?" } else { "" };
            format!("{doubt}{}", award.points)
        };
        for (place, title) in titles.iter().enumerate() {
            cells.push((title, grade.marks.get(place).map(shown).unwrap_or_default()));
        }
        let performance = grade.performance.as_ref();
        cells.push((
            "Mean",
            performance.map(|own| format!("{:.3}", own.mean.value)).unwrap_or_default(),
        ));
        let missing = || format!("{}: {}", grade.status, printable(grade.reason()));
        cells.push(("Faults", performance.map_or_else(missing, |own| own.row.faults_in_words())));
        rows.push(cells);
    }
    let mut text = columns(rows, &["Entrant", "Faults"]) + "\n";
    for (title, mark) in titles.iter().zip(marks) {
        text += &format!("{title} {}, out of {}\n", printable(&mark.name), mark.points);
    }
    text
}

pub fn csv(grades: &Grades, marks: &[Mark], plan: &Plan) -> Result<Vec<u8>, csv::Error> {
    let mut titles = FIRST_TITLES.map(String::from).to_vec();
    for Mark { name, .. } in marks {
        let is_taken =
            FIRST_TITLES.iter().chain(&LAST_TITLES).any(|own| name.eq_ignore_ascii_case(own));
        titles.push(if is_taken { format!("mark {name}") } else { as_text(name) });
    }
    let titles = Vec::from_iter(titles.iter().map(String::as_str));
    let roster_titles = spreadsheet::roster_titles(plan);
    let opponents = plan.opponents();
    let tally_titles = Vec::from_iter(opponents.iter().flat_map(|name| {
        ["wins", "draws", "losses"].map(|count| as_text(&format!("{count} against {name}")))
    }));
    let last_titles =
        Vec::from_iter(LAST_TITLES.into_iter().chain(tally_titles.iter().map(String::as_str)));
    let mut rows = vec![spreadsheet::header(&titles, &roster_titles, &last_titles)];
    for grade in &grades.entrants {
        let mut cells = vec![as_text(grade.name), grade.status.to_owned()];
        cells.extend([total(grade), grade.out_of.to_string()]);
        let points = |place| grade.marks.get(place).map(|award: &Award| award.points.to_string());
        cells.extend((0..marks.len()).map(|place| points(place).unwrap_or_default()));
        cells.extend(
            roster_titles.iter().map(|title| spreadsheet::roster_cell(grade.entrant, title)),
        );
        let figures = grade.performance.as_ref().map_or([f64::NAN; 4], |own| {
            let [low, high] = own.mean.interval.unwrap_or([f64::NAN; 2]);
            [own.mean.value, low, high, own.faults() as f64]
        });
        cells.extend(figures.map(spreadsheet::number_cell));
        cells.push(as_text(grade.reason()));
        for &name in &opponents {
            let pairing = grade.performance.as_ref().and_then(|own| own.row.pairings.get(name));
            let counts = pairing.map(|pairing| {
                let Tally { wins, draws, losses } = pairing.tally;
                [wins, draws, losses].map(|count| count.to_string())
            });
            cells.extend(counts.unwrap_or_default());
        }
        rows.push(cells);
    }
    spreadsheet::file(rows)
}

/// It has no byte-order mark, which Canvas would take for a part of the first title.
pub fn gradebook(book: &Gradebook, grades: &Grades) -> Result<Vec<u8>, csv::Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in book.filled_in(grades) {
        writer.write_record(row.into_iter().map(harmless))?;
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

/// Only a formula is changed, since the cell is to be imported again. `-` is Moodle's "no grade".
fn harmless(cell: String) -> String {
    let digits = cell.strip_prefix('-').unwrap_or(&cell);
    let is_figure = digits.chars().all(|symbol| symbol.is_ascii_digit() || ".,% ".contains(symbol));
    if is_figure || as_text(&cell) == printable(&cell) {
        return cell;
    }
    Vec::from_iter(cell.lines().map(as_text)).join("\n")
}

/// How a feedback page opens.
pub fn verdict(grade: &Grade) -> String {
    let Some(points) = grade.points else {
        return format!("Status: {}, so there are no marks yet\n\n", grade.status);
    };
    let mut text = format!("Status: {}, {points} points out of {}\n", grade.status, grade.out_of);
    for award in &grade.marks {
        text +=
            &format!("\n{}: {} out of {}\n  ", printable(award.name), award.points, award.out_of);
        text += &award.explained();
    }
    text + "\n"
}

pub fn junit(grades: &Grades) -> Result<String, SerializeError> {
    let test = |award: &Award| {
        junit::test(award.name, (!award.verdict.is_earned()).then_some(&award.explained()))
    };
    let tests = |grade: &Grade| match grade.points {
        Some(_) => grade.marks.iter().map(test).collect(),
        None => vec![junit::test("Has a folder", Some(&printable(grade.reason())))],
    };
    junit::xml(grades.entrants.iter().map(|grade| (grade.name, tests(grade))))
}

/// Gradescope's `results.json`. It would show text as HTML unless each format says otherwise.
pub fn gradescope(grade: &Grade, page: &str) -> String {
    let test = |award: &Award| {
        json!({
            "name": printable(award.name),
            "score": award.points,
            "max_score": award.out_of,
            "status": if award.verdict.is_earned() { "passed" } else { "failed" },
            "output": award.explained(),
        })
    };
    let results = json!({
        "score": grade.points,
        "output": page,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": Value::from_iter(grade.marks.iter().map(test)),
        "leaderboard": leaderboard(grade),
    });
    format!("{results:#}\n")
}

/// A plain score is left out, since its figures do not say whether more is better.
fn leaderboard(grade: &Grade) -> Vec<Value> {
    let mean = grade.performance.as_ref().and_then(|own| {
        let (name, order) = match own.row.figures {
            Figures::Guesses { .. } => ("Mean guesses", "asc"),
            Figures::Share { .. } => ("Share of the points", "desc"),
            Figures::Score { .. } | Figures::Rating { .. } => return None,
        };
        Some(json!({"name": name, "value": own.mean.value, "order": order}))
    });
    let points = json!({"name": "Points", "value": grade.points, "order": "desc"});
    [points].into_iter().chain(mean).collect()
}

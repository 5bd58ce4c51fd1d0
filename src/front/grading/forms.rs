//! Grades as a table, a spreadsheet, feedback, and the files that autograders read.

use quick_junit::SerializeError;
use serde_json::{Value, json};

use crate::base::text::printable;
use crate::class::marks::{Award, Grade, Grades, Mark};
use crate::front::junit;
use crate::front::layout::columns;
use crate::front::report::spreadsheet;
use crate::front::report::spreadsheet::as_text;
use crate::tournament::{Plan, Tally};

const FIRST_TITLES: [&str; 4] = ["name", "status", "points", "out_of"];
const LAST_TITLES: [&str; 5] = ["mean", "interval_low", "interval_high", "faults", "reason"];

/// The marks are numbered, since their names may be long.
pub fn table(grades: &Grades, marks: &[Mark]) -> String {
    let titles = Vec::from_iter((1..=marks.len()).map(|number| format!("({number})")));
    let mut rows = Vec::new();
    for grade in &grades.entrants {
        let mut cells =
            vec![("Entrant", printable(grade.name)), ("Points", grade.points.to_string())];
        for (title, award) in titles.iter().zip(&grade.marks) {
            let doubt = if award.verdict.doubt.is_some() { "?" } else { "" };
            cells.push((title, format!("{doubt}{}", award.points)));
        }
        let performance = grade.performance.as_ref();
        cells.push((
            "Mean",
            performance.map(|own| format!("{:.3}", own.mean.value)).unwrap_or_default(),
        ));
        let missing = || format!("missing: {}", printable(grade.reason()));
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
        let points = grade.marks.iter().map(|award| award.points);
        cells.extend(
            [grade.points, grade.out_of].into_iter().chain(points).map(|points| points.to_string()),
        );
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

/// How a feedback page opens.
pub fn verdict(grade: &Grade) -> String {
    let mut text =
        format!("Status: {}, {} points out of {}\n", grade.status, grade.points, grade.out_of);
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
    junit::xml(
        grades.entrants.iter().map(|grade| (grade.name, grade.marks.iter().map(test).collect())),
    )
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
    });
    format!("{results:#}\n")
}

//! A fest's results as text, JSON, a spreadsheet and JUnit XML.

use quick_junit::SerializeError;
use serde_json::{Value, json};

use super::Fest;
use crate::base::files::shown;
use crate::base::text::printable;
use crate::front::junit;
use crate::front::layout::columns;
use crate::front::report::spreadsheet::{self, as_text};

/// The suites are numbered, so that the matrix fits a terminal.
pub fn text(fest: &Fest) -> String {
    let numbers = Vec::from_iter((1..=fest.suites.len()).map(|number| number.to_string()));
    let mut matrix = Vec::new();
    for referee in &fest.referees {
        let mut cells = vec![
            ("Referee", printable(&referee.name)),
            ("Passed", referee.passed().to_string()),
            ("Failed", referee.failed().to_string()),
        ];
        for (suite, number) in numbers.iter().enumerate() {
            let failed = referee.failed_in(suite);
            cells.push((number, if failed == 0 { ".".to_owned() } else { failed.to_string() }));
        }
        matrix.push(cells);
    }
    let mut suites = Vec::new();
    for (place, suite) in fest.suites.iter().enumerate() {
        suites.push(vec![
            ("", numbers[place].clone()),
            ("Suite", printable(&suite.name)),
            ("Valid", suite.valid.len().to_string()),
            ("Invalid", suite.invalid.len().to_string()),
            ("Caught", printable(&fest.caught_by(place).join(", "))),
        ]);
    }
    format!("{}\n{}", columns(matrix, &["Referee"]), columns(suites, &["Suite", "Caught"]))
}

pub fn invalid_cases(fest: &Fest) -> String {
    let invalid = fest.suites.iter().flat_map(|suite| &suite.invalid);
    invalid.map(|(case, reason)| format!("INVALID {}: {reason}\n", shown(&case.input))).collect()
}

pub fn json(fest: &Fest) -> Value {
    let referees = fest.referees.iter().map(|referee| {
        json!({ "name": referee.name, "passed": referee.passed(), "failed": referee.failed() })
    });
    let suites = fest.suites.iter().enumerate().map(|(place, suite)| {
        let (valid, invalid) = (suite.valid.len(), suite.invalid.len());
        json!({ "name": suite.name, "valid": valid, "invalid": invalid, "caught": fest.caught_by(place) })
    });
    json!({ "referees": Value::from_iter(referees), "suites": Value::from_iter(suites) })
}

/// The matrix. Each suite's column has the number of its cases that the referee failed.
pub fn csv(fest: &Fest) -> Result<Vec<u8>, csv::Error> {
    let mut titles = ["referee", "passed", "failed"].map(String::from).to_vec();
    titles.extend(fest.suites.iter().map(|suite| as_text(&suite.name)));
    let mut rows = vec![titles];
    for referee in &fest.referees {
        let by_suite = (0..fest.suites.len()).map(|suite| referee.failed_in(suite));
        let counts = [referee.passed(), referee.failed()].into_iter().chain(by_suite);
        rows.push(
            [as_text(&referee.name)]
                .into_iter()
                .chain(counts.map(|count| count.to_string()))
                .collect(),
        );
    }
    spreadsheet::file(rows)
}

pub fn junit(fest: &Fest) -> Result<String, SerializeError> {
    junit::xml(fest.referees.iter().map(|referee| {
        let mut tests = Vec::new();
        for (suite, failures) in fest.suites.iter().zip(&referee.failures) {
            for (case, failure) in suite.valid.iter().zip(failures) {
                tests.push(junit::test(&shown(&case.input), failure.as_deref()));
            }
            tests.extend(
                suite
                    .invalid
                    .iter()
                    .map(|(case, reason)| junit::skipped(&shown(&case.input), reason)),
            );
        }
        (referee.name.as_str(), tests)
    }))
}

//! Test results as JUnit XML, which CI services and autograders read.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};

use crate::base::text::printable;

/// Some readers show a missing time as "NaN". A measured one would make equal runs differ.
const TIME: Duration = Duration::ZERO;

/// It has passed, unless there is a `failure`. The first line of that is its summary.
pub fn test(name: &str, failure: Option<&str>) -> TestCase {
    let Some(failure) = failure else {
        return TestCase::new(line(name), TestCaseStatus::success());
    };
    let lines = Vec::from_iter(failure.lines().map(line));
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status
        .set_message(lines.first().cloned().unwrap_or_default())
        .set_description(lines.join("\n"));
    TestCase::new(line(name), status)
}

pub fn skipped(name: &str, reason: &str) -> TestCase {
    let mut status = TestCaseStatus::skipped();
    status.set_message(line(reason.lines().next().unwrap_or_default()));
    TestCase::new(line(name), status)
}

/// Takes each suite's name and tests.
pub fn xml<'a>(
    suites: impl IntoIterator<Item = (&'a str, Vec<TestCase>)>,
) -> Result<String, SerializeError> {
    let mut report = Report::new("pegboard");
    for (name, tests) in suites {
        let mut suite = TestSuite::new(line(name));
        for mut test in tests {
            test.set_classname(line(name)).set_time(TIME);
            suite.add_test_case(test);
        }
        suite.set_time(TIME);
        report.add_test_suite(suite);
    }
    report.set_time(TIME).to_string()
}

/// XML has no way at all to write control characters, or these two.
fn line(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

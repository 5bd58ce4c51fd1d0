//! What a check has found, as text and as JSON: `pegboard check`.

use serde_json::{Value, json};

use crate::referee::Fault;
use crate::tournament::{Findings, Step};

/// The word for how a step went, and its problem if it failed.
fn how_it_went(findings: &Findings, step: Step) -> (&'static str, Option<&Fault>) {
    match findings.0.get(&step) {
        None => ("skipped", None),
        Some(None) => ("passed", None),
        Some(Some(problem)) => ("failed", Some(problem)),
    }
}

pub fn as_text(findings: &Findings) -> String {
    let mut text = String::new();
    for (step, title) in Step::ALL {
        text += &match how_it_went(findings, step) {
            (_, Some(problem)) => format!("FAILED   {title}\n{}", problem.explained()),
            (status, None) => format!("{status:8} {title}\n"),
        };
    }
    if findings.is_clean() {
        text + "The bot is ready to play.\n"
    } else {
        text + "Fix the first failure, and check again.\n"
    }
}

pub fn as_json(findings: &Findings) -> String {
    let mut in_order = Step::ALL;
    in_order.sort();
    let mut steps = Vec::new();
    for (step, title) in in_order {
        let (status, problem) = how_it_went(findings, step);
        let mut fields = json!({ "step": step, "title": title, "status": status });
        if let Value::Object(details) = json!(problem.map(Fault::without_time)) {
            for (key, value) in details {
                fields[key] = value;
            }
        }
        steps.push(fields);
    }
    format!("{}\n", json!({ "passed": findings.is_clean(), "steps": steps }))
}

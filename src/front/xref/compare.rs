//! Compares two outputs as JSON values, and words the first difference.

use serde_json::Value;

use crate::base::text::{printable, shortened};
use crate::protocol::is_same_value;

const SHOWN_CHARS: usize = 300;

pub fn values(text: &str) -> serde_json::Result<Vec<Value>> {
    serde_json::Deserializer::from_str(text).into_iter().collect()
}

/// A value without an error's `message`, whose wording is free.
pub fn compared(value: &Value) -> Value {
    let mut value = value.clone();
    if value["type"] == "error"
        && let Some(fields) = value.as_object_mut()
    {
        fields.shift_remove("message");
    }
    value
}

pub fn first_difference(expected: &[Value], actual: &[Value]) -> Option<String> {
    for index in 0..expected.len().max(actual.len()) {
        let expected = expected.get(index);
        let actual = actual.get(index);
        if let Some(problem) = problem_with_answer(expected, actual) {
            let number = index + 1;
            let expected = shown(expected);
            let actual = shown(actual);
            return Some(format!(
                "answer {number} {problem}\n  expected: {expected}\n  actual:   {actual}"
            ));
        }
    }
    None
}

/// What is wrong with one answer, in words that follow "answer 3".
fn problem_with_answer(expected: Option<&Value>, actual: Option<&Value>) -> Option<String> {
    let Some(expected) = expected else { return Some("was not expected".to_owned()) };
    let Some(actual) = actual else { return Some("is missing".to_owned()) };
    difference(Some(&compared(expected)), Some(&compared(actual)), "")
}

/// The first difference between the two values at `path`, which is empty for a whole answer.
fn difference(expected: Option<&Value>, actual: Option<&Value>, path: &str) -> Option<String> {
    match (expected, actual) {
        (Some(Value::Object(expected)), Some(Value::Object(actual))) => {
            let mut keys = expected.keys().chain(actual.keys());
            keys.find_map(|key| {
                difference(expected.get(key), actual.get(key), &format!("{path}.{key}"))
            })
        }
        (Some(Value::Array(expected)), Some(Value::Array(actual))) => {
            let mut indices = 0..expected.len().max(actual.len());
            indices.find_map(|index| {
                difference(expected.get(index), actual.get(index), &format!("{path}[{index}]"))
            })
        }
        (Some(expected), Some(actual)) if is_same_value(expected, actual) => None,
        _ => Some(plain_difference(expected, actual, path)),
    }
}

/// Words the difference of two values as wholes, without looking for the part that differs.
fn plain_difference(expected: Option<&Value>, actual: Option<&Value>, path: &str) -> String {
    if path.is_empty() {
        return "differs".to_owned();
    }
    let path = printable(path.trim_start_matches('.'));
    format!("differs at `{path}`: expected {}, got {}", shown(expected), shown(actual))
}

fn shown(value: Option<&Value>) -> String {
    match value {
        Some(value) => printable(&shortened(&value.to_string(), SHOWN_CHARS)),
        None => "nothing".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headline(expected: &str, actual: &str) -> Option<String> {
        let found = first_difference(&values(expected).unwrap(), &values(actual).unwrap())?;
        found.lines().next().map(String::from)
    }

    #[test]
    fn layout_key_order_and_error_wording_do_not_count() {
        assert_eq!(headline(r#"{"a":1,"b":[2]}"#, "{ \"b\":[2.0],\n\"a\":1}"), None);
        assert_eq!(headline(r#"{"type":"error"}"#, r#"{"type":"error","message":"x"}"#), None);
    }

    #[test]
    fn any_other_difference_is_named() {
        for (expected, actual, found) in [
            (
                r#"1 {"a":[1,2]}"#,
                r#"1 {"a":[1,3]}"#,
                "answer 2 differs at `a[1]`: expected 2, got 3",
            ),
            (
                "{}",
                r#"{"message":"x"}"#,
                r#"answer 1 differs at `message`: expected nothing, got "x""#,
            ),
            (r#"{"id":null}"#, "{}", "answer 1 differs at `id`: expected null, got nothing"),
            ("{} {}", "{}", "answer 2 is missing"),
            ("", "{}", "answer 1 was not expected"),
            ("[]", "{}", "answer 1 differs"),
        ] {
            assert_eq!(headline(expected, actual).as_deref(), Some(found));
        }
    }
}

//! Reads one line as JSON in two steps: its outline first, then the fields that its type calls for.
//!
//! Serde's tagged enums would do both at once, but their errors do not name the field.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::numbers::{whole_number, with_whole_numbers};
use crate::base::text::{printable, quoted, shortened};
use crate::referee::{ErrorKind, Refusal};

const MAX_NESTING: usize = 64;

/// A line that is known to be one JSON object with a `type`.
#[derive(Deserialize)]
pub struct Outline<'a> {
    #[serde(skip)]
    pub text: &'a str,
    #[serde(rename = "type", borrow)]
    pub kind: Cow<'a, str>,
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    note: Option<&'a RawValue>,
}

/// Reads a line in one step, where one type is much the likeliest. If it fails, [`Outline`] tells why.
pub fn read_at_once<'a, T: Deserialize<'a>>(line: &'a [u8]) -> Option<T> {
    let text = str::from_utf8(line).ok()?;
    if !text.starts_with('{') || nests_deeper_than(MAX_NESTING, text) {
        return None;
    }
    serde_json::from_str(text).ok()
}

impl<'a> Outline<'a> {
    pub fn read(line: &'a [u8]) -> Result<Self, Refusal> {
        let text = str::from_utf8(line).map_err(|error| {
            bad_json(format!("byte {} is not UTF-8; write UTF-8", error.valid_up_to() + 1))
        })?;
        if !text.starts_with('{') {
            return Err(bad_json(format!(
                "{} is not a JSON object; send one object a line",
                quoted(text)
            )));
        }
        if nests_deeper_than(MAX_NESTING, text) {
            return Err(bad_json(format!(
                "the line nests more than {MAX_NESTING} deep; flatten it"
            )));
        }
        match decode(text) {
            Ok(outline) => Ok(Self { text, ..outline }),
            // A broken field may come before broken syntax, which is the error that ranks first.
            Err(problem) => Err(match serde_json::from_str::<IgnoredAny>(text) {
                Ok(_) => Refusal::new(ErrorKind::BadMessage, problem.to_string()),
                Err(error) => syntax_error(text, &error),
            }),
        }
    }

    /// The line's other fields. A problem with them is an error of the given kind.
    pub fn fields<T: DeserializeOwned>(&self, kind: ErrorKind) -> Result<T, Refusal> {
        serde_json::from_str(self.text).or_else(|_| self.fields_made_whole(kind))
    }

    /// The same, but `1.0` becomes `1` even in a field that could hold either.
    pub fn fields_made_whole<T: DeserializeOwned>(&self, kind: ErrorKind) -> Result<T, Refusal> {
        let plain = with_whole_numbers(self.text);
        self.decoded(plain.as_deref().unwrap_or(self.text), kind)
    }

    /// The same, but every number stays as it was written.
    pub fn borrowed_fields<T: Deserialize<'a>>(&self, kind: ErrorKind) -> Result<T, Refusal> {
        self.decoded(self.text, kind)
    }

    fn decoded<'b, T: Deserialize<'b>>(
        &self,
        text: &'b str,
        kind: ErrorKind,
    ) -> Result<T, Refusal> {
        let refusal = |problem| Refusal::new(kind, format!("in `{}`: {problem}", self.kind));
        decode(text).map_err(refusal)
    }

    pub fn id(&self) -> Result<Option<i64>, Refusal> {
        let Some(id) = self.id else { return Ok(None) };
        match whole_number(id.get()) {
            Some(number) => Ok(Some(number)),
            None => {
                let message = format!("`id` must be a whole number, not {}", quoted(id.get()));
                Err(Refusal::new(ErrorKind::BadMessage, message))
            }
        }
    }

    /// A note that is not a string is kept as its JSON text.
    pub fn note(&self) -> Option<String> {
        self.note.map(|note| serde_json::from_str(note.get()).unwrap_or_else(|_| note.get().into()))
    }
}

fn bad_json(message: String) -> Refusal {
    Refusal::new(ErrorKind::BadJson, message)
}

fn syntax_error(text: &str, error: &serde_json::Error) -> Refusal {
    let fix = if text[1..].trim_start().starts_with('\'') {
        "JSON needs double quotes, so use a JSON library instead of printing a dictionary"
    } else {
        "send one whole JSON object a line"
    };
    let text = quoted(text);
    let problem = without_position(error);
    let column = error.column();
    bad_json(format!("{text} is not valid JSON: {problem} at column {column}; {fix}"))
}

/// Serde skips unknown fields at any depth, so the depth is measured here.
pub fn nests_deeper_than(limit: usize, text: &str) -> bool {
    // Few lines have that many brackets at all, and counting them is far quicker.
    let brackets = |bracket| memchr::memchr_iter(bracket, text.as_bytes()).count();
    text.len() > limit && brackets(b'{') + brackets(b'[') > limit && nesting(text) > limit
}

fn nesting(text: &str) -> usize {
    let mut depth: usize = 0;
    let mut deepest = 0;
    let mut in_string = false;
    let mut is_escaped = false;
    for byte in text.bytes() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// JSON has one kind of number, so 1.0 is 1. Two whole numbers are still compared exactly.
pub fn is_same_value(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) if one.is_f64() != other.is_f64() => {
            one.as_f64() == other.as_f64()
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_same_value(a, b))
        }
        (Value::Object(one), Value::Object(other)) => {
            one.len() == other.len() && has_all_fields(one, other)
        }
        _ => one == other,
    }
}

/// Whether `object` has every field of `wanted`, with the same value.
pub fn has_all_fields(object: &Map<String, Value>, wanted: &Map<String, Value>) -> bool {
    wanted.iter().all(|(name, value)| object.get(name).is_some_and(|own| is_same_value(own, value)))
}

/// Why a text is not the JSON that was wanted.
#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct BadJson {
    /// The line of the text, from 1. The message leaves it out, since most texts are one line.
    pub line: usize,
    problem: String,
}

/// Decodes `text`, or says which field is wrong and how.
pub fn decode<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, BadJson> {
    serde_json::from_str(text).map_err(|error| explain::<T>(text, &error))
}

fn explain<'a, T: Deserialize<'a>>(text: &'a str, error: &serde_json::Error) -> BadJson {
    let mut problem = in_plain_words(&without_position(error));
    // Tracking the path to each field costs time, so only a text that has failed is read that way.
    let mut deserializer = serde_json::Deserializer::from_str(text);
    if error.is_data()
        && let Err(tracked) = serde_path_to_error::deserialize::<_, T>(&mut deserializer)
        && tracked.path().iter().len() > 0
    {
        problem = format!("{}: {problem}", quoted(&tracked.path().to_string()));
    }
    BadJson { line: error.line(), problem }
}

fn without_position(error: &serde_json::Error) -> String {
    let text = error.to_string();
    match text.rsplit_once(" at line ") {
        Some((problem, _position)) => problem.to_owned(),
        None => text,
    }
}

/// Serde's message, with a huge value cut short and Rust's names for types replaced.
pub fn in_plain_words(problem: &str) -> String {
    let Some((found, expected)) = problem.rsplit_once(", expected ") else {
        return printable(&shortened(problem, 200));
    };
    let expected = match expected {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number from 0 up, without quotes",
        "i64" => "a whole number, without quotes",
        "f64" => "a number, without quotes",
        "a string" => "a string in double quotes",
        "a boolean" => "true or false",
        "a sequence" => "an array",
        name if name == "a map" || name.starts_with("struct ") => "an object",
        other => other,
    };
    format!("{}, expected {expected}", printable(&shortened(found, 100)))
}

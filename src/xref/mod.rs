//! Replays recorded inputs through a referee, and holds its answers against the recorded ones.

mod cases;
mod compare;
mod foreign;

use serde_json::value::RawValue;

pub use cases::{Case, find_cases};
pub use foreign::Foreign;

use crate::engine::Engine;
use crate::text::quoted;

/// A case must answer the same every time, even if it names no secret and no seed.
const SEED: &str = "xref";

/// This referee's answer to an input, as JSON lines.
pub fn answer(input: &str) -> Result<String, String> {
    let values = serde_json::Deserializer::from_str(input).into_iter::<&RawValue>();
    let values: Vec<&RawValue> = values.collect::<Result<_, _>>().map_err(|error| {
        format!("the input is not JSON: {error}; to send a broken line, write it as a JSON string")
    })?;
    let lines: Vec<String> =
        values.iter().map(|value| line(value.get())).collect::<Result<_, _>>()?;
    let answers = Engine::seeded(SEED).send(&lines.join("\n"));
    Ok(answers.into_iter().map(|answer| answer + "\n").collect())
}

/// An object is sent as it was written, so that its repeated keys or huge numbers reach the engine.
fn line(value: &str) -> Result<String, String> {
    if value.starts_with('{') {
        return Ok(value.replace(['\n', '\r'], " "));
    }
    serde_json::from_str(value).map_err(|_| {
        format!(
            "the input holds {}; write a message as an object, or a raw line as a string",
            quoted(value)
        )
    })
}

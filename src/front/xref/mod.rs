//! Replays recorded inputs through a referee, and holds its answers against the recorded ones.
//!
//! An [`XrefRequest`] says what to do.
//! [`find_cases`] finds each [`Case`] on disk. Its input goes to [`answer`], which is this referee, or
//! to a [`Foreign`] one, which is another program. The case then checks the output. A [`fest`] holds
//! many referees against many suites of cases.

mod cases;
mod compare;
mod confinement;
mod errors;
mod fest;
mod foreign;
mod referee;
mod request;
mod sign_up;

use serde_json::value::RawValue;

pub use request::XrefRequest;

use crate::front::engine::Engine;
use crate::games::AnyGame;
use cases::{Case, NoCases, find_cases};
use errors::{BadInput, CaseFailure};
use foreign::Foreign;
use referee::Referee;

/// A case must answer the same every time, even if it names no secret and no seed.
const SEED: &str = "xref";
/// Enough that even the toss of a coin comes out otherwise with one of them.
const OTHER_SEEDS: u32 = 12;

/// This referee's answer to an input, as JSON lines. `game` is that of a request that names none.
fn answer(input: &str, game: &AnyGame) -> Result<String, BadInput> {
    answer_with_seed(input, game, SEED)
}

/// Whether the answer depends on this referee's own chance, which no other could repeat.
fn leaves_to_chance(input: &str, game: &AnyGame) -> bool {
    // Giving up shows the secret of a game that the input has left unfinished.
    let input = format!(r#"{input} {{"type":"give-up"}}"#);
    let Ok(usual) = answer(&input, game) else { return false };
    let differs = |seed: u32| {
        answer_with_seed(&input, game, &seed.to_string()).is_ok_and(|other| other != usual)
    };
    (0..OTHER_SEEDS).any(differs)
}

fn answer_with_seed(input: &str, game: &AnyGame, seed: &str) -> Result<String, BadInput> {
    let values = serde_json::Deserializer::from_str(input).into_iter::<&RawValue>();
    let values: Vec<&RawValue> = values.collect::<Result<_, _>>().map_err(BadInput::NotJson)?;
    let mut engine = Engine::seeded(game.clone(), seed);
    let mut output = String::new();
    // A group is one sign-up list, or all the messages between two such lists.
    for group in values.chunk_by(|left, right| !is_sign_up(left) && !is_sign_up(right)) {
        if is_sign_up(group[0]) {
            output += &sign_up::answer(group[0].get()).map_err(BadInput::SignUp)?;
            continue;
        }
        let mut lines = Vec::new();
        for value in group {
            lines.push(line(value.get())?);
        }
        for answer in engine.send(&lines.join("\n")) {
            output += &answer;
            output.push('\n');
        }
        engine.check()?;
    }
    Ok(output)
}

fn is_sign_up(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

/// An object is sent as it was written, so that its repeated keys or huge numbers reach the engine.
fn line(value: &str) -> Result<String, BadInput> {
    if value.starts_with('{') {
        return Ok(value.replace(['\n', '\r'], " "));
    }
    serde_json::from_str(value).map_err(|_| BadInput::StrayValue(value.to_owned()))
}

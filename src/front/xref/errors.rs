//! Why an input gets no answer, and why a case fails.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::base::files::{BadFile, Unreadable, shown};
use crate::base::text::quoted;
use crate::referee::Halt;

/// Why this referee cannot answer an input.
#[derive(Debug, thiserror::Error)]
pub enum BadInput {
    #[error("the input is not JSON: {0}; to send a broken line, write it as a JSON string")]
    NotJson(serde_json::Error),
    #[error(
        "the input holds {}; write a message as an object, a raw line as a string, or a sign-up \
         list as an array",
        quoted(.0)
    )]
    StrayValue(String),
    #[error(transparent)]
    SignUp(anyhow::Error),
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// Why one case fails, or cannot be blessed. The other cases can still be run.
#[derive(Debug, thiserror::Error)]
pub enum CaseFailure {
    #[error(transparent)]
    File(#[from] BadFile),
    #[error(transparent)]
    Input(#[from] BadInput),
    /// The message is that of `Launch::cannot_run`.
    #[error("{0}")]
    CannotRun(String),
    /// The message names the limit of its sandbox.
    #[error("{0}")]
    Breach(String),
    #[error("it ended with {exit}{}", stderr_lines(.stderr))]
    BadExit { exit: String, stderr: Option<String> },
    #[error(
        "it did not finish within {}; raise --time-limit if it needs longer{}",
        humantime::format_duration(*.limit),
        stderr_lines(.stderr)
    )]
    TooSlow { limit: Duration, stderr: Option<String> },
    #[error("the output {0}")]
    UnreadableOutput(Unreadable),
    #[error("the output is not JSON: {0}")]
    OutputNotJson(serde_json::Error),
    #[error("{} is missing; write it, or run --bless", shown(.0))]
    ExpectedMissing(PathBuf),
    #[error("{} is not JSON: {error}", shown(.path))]
    ExpectedNotJson { path: PathBuf, error: serde_json::Error },
    #[error(
        "it was recorded for the game {}; give that game's program with --game, or delete {}",
        quoted(game),
        shown(.expected)
    )]
    OtherProgram { game: String, expected: PathBuf },
    /// The message is that of `compare::first_difference`.
    #[error("{0}")]
    Differs(String),
    #[error("{} cannot be written: {error}", shown(.path))]
    CannotWrite { path: PathBuf, error: io::Error },
}

/// The end of a program's stderr, indented to stand under a message.
fn stderr_lines(stderr: &Option<String>) -> String {
    match stderr {
        Some(tail) => format!("\n  stderr: {}", tail.replace('\n', "\n          ")),
        None => String::new(),
    }
}

//! The ways in which a player loses a game by its own doing, and what its author is told.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::GameNumbers;
use crate::base::text::printable;
use crate::referee::TimeSpent;
use crate::referee::game::Ejection;
use crate::referee::refusal::{ErrorKind, Refusal};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    BuildFailed,
    StartFailed,
    Crashed,
    Timeout,
    Protocol,
    Illegal,
    GaveUp,
}

impl FaultKind {
    pub const ALL: [Self; 7] = [
        Self::BuildFailed,
        Self::StartFailed,
        Self::Crashed,
        Self::Timeout,
        Self::Protocol,
        Self::Illegal,
        Self::GaveUp,
    ];

    pub fn ejection(self) -> Ejection {
        match self {
            Self::BuildFailed | Self::StartFailed => Ejection::Absent,
            _ => Ejection::Asked,
        }
    }
}

serde_plain::derive_display_from_serialize!(FaultKind);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    #[serde(rename = "fault")]
    pub kind: FaultKind,
    /// What happened.
    pub message: String,
    /// The likely cause and its fix.
    pub hint: String,
    /// The line of the player's stdout that was at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
    /// How its process ended, unless the referee had to end it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit: Option<String>,
    /// The end of its stderr, without control characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
    /// Only a timeout has it, and only where the system tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<TimeSpent>,
    /// It is large, so only a player's first faults have it, and a record leaves it out.
    #[serde(skip)]
    pub history: Option<Arc<History>>,
}

/// What led a process to a fault. Either part is enough to make the fault happen again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// The games at its table since it started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<GameNumbers>,
    /// All that it was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
}

/// What a player's process shows about its fault. Much of it appears only as the process ends.
#[derive(Debug, Default)]
pub struct Evidence {
    /// A more exact hint than the fault's kind alone gives.
    pub hint: Option<String>,
    pub line: Option<String>,
    pub exit: Option<String>,
    pub stderr: Option<String>,
}

impl Fault {
    pub fn new(kind: FaultKind, message: impl ToString, hint: &str) -> Self {
        let (message, hint) = (message.to_string(), hint.to_owned());
        Self {
            kind,
            message,
            hint,
            line: None,
            exit: None,
            stderr: None,
            time: None,
            history: None,
        }
    }

    pub(super) fn gave_up() -> Self {
        Self::new(FaultKind::GaveUp, "it gave up", "Giving up loses the game. Make a move instead.")
    }

    pub(super) fn refused(refusal: &Refusal) -> Self {
        let illegal = refusal.error.is_illegal_move();
        let kind = if illegal { FaultKind::Illegal } else { FaultKind::Protocol };
        Self::new(kind, &refusal.message, hint(refusal.error))
    }

    /// Equal runs must print equal JSON, so it is printed without its time.
    pub fn without_time(&self) -> Self {
        Self { time: None, ..self.clone() }
    }

    /// Indented lines: what happened, the evidence, and the hint.
    pub fn explained(&self) -> String {
        let mut text = labelled("what:", &self.message);
        if let Some(time) = self.time {
            text += &labelled("time:", &time.to_string());
        }
        let evidence = [("line:", &self.line), ("exit:", &self.exit), ("stderr:", &self.stderr)];
        for (label, detail) in evidence {
            if let Some(detail) = detail {
                text += &labelled(label, detail);
            }
        }
        text + &labelled("hint:", &self.hint)
    }

    pub fn attach(&mut self, Evidence { hint, line, exit, stderr }: Evidence) {
        if let Some(hint) = hint {
            self.hint = hint;
        }
        (self.line, self.exit, self.stderr) = (line, exit, stderr);
    }
}

/// The lines of `detail`, with the label in front of the first one.
pub fn labelled(label: &str, detail: &str) -> String {
    let mut text = String::new();
    for (index, line) in detail.lines().enumerate() {
        let margin = if index == 0 { label } else { "" };
        text += &format!("  {margin:7} {}\n", printable(line));
    }
    text
}

fn hint(error: ErrorKind) -> &'static str {
    match error {
        ErrorKind::TooLong => "End each answer with a newline, and keep it under 4 MiB.",
        ErrorKind::BadJson => {
            "Write each answer as one JSON object on one line, with a JSON library if you can. \
             Send anything else to stderr."
        }
        ErrorKind::BadRules | ErrorKind::BadMessage => {
            "Compare the answer's fields, and their types, with docs/protocol.md."
        }
        ErrorKind::NoGame | ErrorKind::WrongId => {
            "Answer a line only if it has an `id`, answer it once, and copy that `id`. Ids do not \
             restart with each game."
        }
        ErrorKind::WrongLength | ErrorKind::BadSymbol | ErrorKind::RepeatedSymbol => {
            "Build each code from the `rules` in the `new-game` line, which may not be the defaults."
        }
        ErrorKind::NotAWord => "Guess only from `allowed` in the `words` line, which comes once.",
        ErrorKind::HardMode => "When `hard` is true, keep each green in place and use each yellow.",
        ErrorKind::ImpossibleScore => "Check how your scoring counts repeated symbols.",
        ErrorKind::IllegalMove => {
            "The message names the rule that was broken. Where a view lists the `legal` moves, \
             send one of those."
        }
    }
}

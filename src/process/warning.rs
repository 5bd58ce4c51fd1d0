//! What a process does wrong that costs it no game.

use std::sync::Arc;

use crate::base::text::quoted;
use crate::referee::{Fault, History};

/// Something that a player's author should know, though it is no fault.
pub enum Warning {
    /// With the line that was skipped.
    DebugText(String),
    CrashBetweenGames(Box<Fault>),
}

impl Warning {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::DebugText(_) => "debug-text",
            Self::CrashBetweenGames(_) => "crash-between-games",
        }
    }

    pub fn history(&self) -> Option<Arc<History>> {
        if let Self::CrashBetweenGames(crash) = self { crash.history.clone() } else { None }
    }

    pub fn message(&self) -> String {
        match self {
            Self::DebugText(line) => {
                format!("skipped debug text on stdout, such as {}; use stderr", quoted(line))
            }
            Self::CrashBetweenGames(fault) => {
                let mut warning = fault.message.clone();
                if let Some(line) = fault.stderr.as_deref().and_then(|text| text.lines().last()) {
                    warning += &format!(" after printing {}", quoted(line));
                }
                warning + ", and was started again; `pegboard check` tells more"
            }
        }
    }
}

/// What a player did with lines that needed no answer, and with the end of its input.
#[derive(Default)]
pub struct Parting {
    pub start_fault: Option<Fault>,
    pub answer: Option<String>,
    pub debug_text: Option<String>,
    /// `None` if it had to be ended.
    pub exit: Option<String>,
}

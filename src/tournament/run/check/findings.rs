//! The steps of a check, and how each has gone.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::process::Parting;
use crate::referee::{Fault, FaultKind};

const ONLY_IDS: &str =
    "Answer a line if and only if it has an `id`. Test for that field before you print.";
const USE_STDERR: &str = "Send debug text to stderr (Python: `print(..., file=sys.stderr)`).";
const EXIT: &str = "Leave the reading loop when a read finds the end of the input, and exit.";

/// The JSON lists them in this order. A new one goes last, so that the others keep their places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Starts,
    AnswersInTime,
    FollowsProtocol,
    MovesLegally,
    KeepsStdoutClean,
    AnswersOnlyIds,
    IgnoresUnknownTypes,
    Exits,
    ForgetsEachGame,
    KeepsRunning,
}

impl Step {
    /// With their titles, in the order in which a person reads them.
    pub const ALL: [(Self, &str); 10] = [
        (Self::Starts, "starts"),
        (Self::KeepsRunning, "keeps running until it has answered"),
        (Self::AnswersInTime, "answers every question in time"),
        (Self::FollowsProtocol, "writes well-formed answers"),
        (Self::MovesLegally, "makes legal moves"),
        (Self::KeepsStdoutClean, "prints only answers on stdout"),
        (Self::AnswersOnlyIds, "answers only the lines that have an id"),
        (Self::IgnoresUnknownTypes, "ignores lines of an unknown type"),
        (Self::Exits, "exits at the end of its input"),
        (Self::ForgetsEachGame, "starts each game afresh"),
    ];
}

/// Each step that was tried, with what went wrong in it. The others had to be skipped.
#[derive(Default)]
pub struct Findings(pub BTreeMap<Step, Option<Fault>>);

impl Findings {
    pub fn of_failed_start(fault: Fault) -> Self {
        Self(BTreeMap::from([(Step::Starts, Some(fault))]))
    }

    /// A step keeps the first thing that went wrong.
    pub(super) fn note(&mut self, step: Step, problem: Option<Fault>) {
        let noted = self.0.entry(step).or_default();
        *noted = noted.take().or(problem);
    }

    pub(super) fn has_failed(&self, step: Step) -> bool {
        matches!(self.0.get(&step), Some(Some(_)))
    }

    /// A bot that never moved has not shown that it can pass these.
    pub(super) fn withdraw_passes(&mut self, steps: [Step; 2]) {
        self.0.retain(|step, problem| problem.is_some() || !steps.contains(step));
    }

    /// Its message names its step.
    pub fn first_failure(mut self) -> Option<Fault> {
        Step::ALL.into_iter().find_map(|(step, title)| {
            let fault = self.0.remove(&step)??;
            Some(Fault { message: format!("at the step \"{title}\", {}", fault.message), ..fault })
        })
    }

    pub fn is_clean(&self) -> bool {
        self.0.values().all(Option::is_none)
    }

    pub(super) fn note_output(&mut self, parting: &Parting) {
        let answered = |line| problem("it answered a line that has no `id`", ONLY_IDS, Some(line));
        self.note(Step::AnswersOnlyIds, parting.answer.clone().map(answered));
        self.note_debug_text(parting.debug_text.clone());
    }

    pub(super) fn note_debug_text(&mut self, line: Option<String>) {
        let printed = |line| problem("it printed debug text on stdout", USE_STDERR, Some(line));
        self.note(Step::KeepsStdoutClean, line.map(printed));
    }

    pub(super) fn note_exit(&mut self, parting: &Parting) {
        self.note_output(parting);
        let lingers =
            problem("it was still running a second after its input had ended", EXIT, None);
        self.note(Step::Exits, parting.exit.is_none().then_some(lingers));
    }

    /// A fault fails one of four steps, and leaves the later ones untried.
    pub(super) fn note_game(&mut self, fault: Option<Fault>) {
        let failed = fault.as_ref().map(|fault| match fault.kind {
            FaultKind::Crashed => Step::KeepsRunning,
            FaultKind::Protocol => Step::FollowsProtocol,
            FaultKind::Illegal => Step::MovesLegally,
            _ => Step::AnswersInTime,
        });
        for step in
            [Step::KeepsRunning, Step::AnswersInTime, Step::FollowsProtocol, Step::MovesLegally]
        {
            if failed == Some(step) {
                return self.note(step, fault);
            }
            self.note(step, None);
        }
    }
}

pub(super) fn problem(message: impl ToString, hint: &str, line: Option<String>) -> Fault {
    Fault { line, ..Fault::new(FaultKind::Protocol, message, hint) }
}

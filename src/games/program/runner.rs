//! Lends each game a process of its program, and notes what the program's author should hear of.

use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use crate::process::{Failure, RulesProcess};

use super::description::Description;
use super::lines::Describe;
use super::{lines, unknown_fields};
use crate::base::lock;
use crate::base::text::{counted, quoted};
use crate::process::{Deadline, Launch, Supervisor};
use crate::protocol::{Conversation, VERSION};
use crate::referee::{Fault, Halt, labelled};

/// A game that is still going on after this many moves has been stalled.
pub const MAX_MOVES: usize = 100_000;
/// A review counts positions, so only a slow program meets this limit.
const TIME_FOR_A_REVIEW: Duration = Duration::from_secs(2);

pub struct Runner {
    launch: Launch,
    supervisor: Arc<Supervisor>,
    /// Those that have no game. There are as many processes as there have been games and searches at once.
    idle: Mutex<Vec<RulesProcess>>,
    troubles: Mutex<Troubles>,
    /// A warning about the first field that meant nothing.
    unknown_field: Mutex<Option<String>>,
}

/// What has gone wrong without stopping play.
#[derive(Default)]
pub(super) struct Troubles {
    pub debug_text: Option<String>,
    crashes: usize,
    pub first_crash: Option<String>,
    pub stalls: usize,
}

impl Runner {
    pub fn new(launch: Launch, supervisor: Arc<Supervisor>) -> Self {
        Self {
            launch,
            supervisor,
            idle: Mutex::default(),
            troubles: Mutex::default(),
            unknown_field: Mutex::default(),
        }
    }

    pub(super) fn command(&self) -> &[String] {
        &self.launch.words
    }

    pub(super) fn describe(&self) -> Result<Description, Halt> {
        let mut process = self.lend();
        let description = self.greet(&mut process);
        self.take_back(process);
        description
    }

    /// It may not be running. Then it must be greeted first.
    pub(super) fn lend(&self) -> RulesProcess {
        let idle = lock(&self.idle).pop();
        idle.unwrap_or_else(|| self.new_process())
    }

    pub(super) fn new_process(&self) -> RulesProcess {
        RulesProcess::new(self.launch.clone(), Arc::clone(&self.supervisor))
    }

    pub(super) fn take_back(&self, mut process: RulesProcess) {
        if let Some(line) = process.take_debug_text() {
            lock(&self.troubles).debug_text.get_or_insert(line);
        }
        lock(&self.idle).push(process);
    }

    /// The first question to every process.
    pub(super) fn greet(&self, process: &mut RulesProcess) -> Result<Description, Halt> {
        let question = lines::question(&Describe { protocol: VERSION });
        let description = process.ask(&question, |line, id| {
            self.note_unknown_field(line, id);
            lines::read_description(line, id)
        });
        description.map_err(|failure| halt(&question, failure))
    }

    pub(super) fn note_unknown_field(&self, line: &[u8], id: u64) {
        if let Some(warning) = unknown_fields::warning(line, id) {
            lock(&self.unknown_field).get_or_insert(warning);
        }
    }

    /// `evidence` is what [`explained`] gives.
    pub(super) fn note_crash(&self, evidence: String) {
        let mut troubles = lock(&self.troubles);
        troubles.crashes += 1;
        troubles.first_crash.get_or_insert(evidence);
    }

    pub(super) fn note_stall(&self) {
        lock(&self.troubles).stalls += 1;
    }

    pub(super) fn has_crashed(&self) -> bool {
        lock(&self.troubles).crashes > 0
    }

    /// Those since the last call.
    pub(super) fn take_troubles(&self) -> Troubles {
        std::mem::take(&mut *lock(&self.troubles))
    }

    /// Each trouble is told only once.
    pub(super) fn warnings(&self) -> Vec<String> {
        let Troubles { debug_text, crashes, first_crash, stalls } = self.take_troubles();
        let mut warnings = Vec::from_iter(lock(&self.unknown_field).take());
        if let Some(line) = debug_text {
            warnings.push(format!(
                "the game's program printed debug text on stdout, such as {}; that was skipped, \
                 but send it to stderr",
                quoted(&line)
            ));
        }
        if let Some(evidence) = first_crash {
            warnings.push(format!(
                "the game's program crashed or hung on {}, which counted as illegal; the first:\n\
                 {evidence}",
                counted(crashes, "move")
            ));
        }
        if stalls > 0 {
            warnings.push(format!(
                "{} passed {MAX_MOVES} moves, or the limit on their size, and ended without a \
                 winner; give the game a rule against stalling",
                counted(stalls, "game")
            ));
        }
        warnings
    }
}

pub fn review_deadline() -> Deadline {
    Deadline::after(Some(TIME_FOR_A_REVIEW))
}

/// Stops play because of what happened at this question.
pub fn halt(question: &[u8], failure: Failure) -> Halt {
    match failure {
        Failure::Halt(halt) => halt,
        Failure::Program(fault) => {
            Halt::Game(format!("its program failed\n{}", explained(question, &fault)))
        }
    }
}

/// Indented lines, with no newline after the last.
pub fn explained(question: &[u8], fault: &Fault) -> String {
    labelled("asked:", &Conversation::excerpt(question)) + fault.explained().trim_end()
}

//! The process of a game's program. Each of its answers is timed on the players' fair clock.

use std::sync::Arc;
use std::time::Duration;

use super::clock::MAX_GRACE;
use super::session::{Remains, Session, Waited};
use super::timesheet::Occupation;
use super::{Launch, StartError, Stopwatch, Supervisor, causes, hints};
use crate::protocol::Conversation;
use crate::referee::{Fault, FaultKind, Halt};

const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
/// With so many more answers to come, the program has work to do throughout a short pause.
const ANSWERS_WORTH_A_PAUSE: u64 = 6;

/// After a failure it has ended, and a question starts another process.
pub struct RulesProcess {
    launch: Launch,
    supervisor: Arc<Supervisor>,
    session: Option<Session>,
    /// The id of the last question.
    id: u64,
    /// The id of the last question whose answer has been received.
    answered: u64,
    debug_text: Option<String>,
}

pub enum Failure {
    /// The program is at fault.
    Program(Box<Fault>),
    Halt(Halt),
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl RulesProcess {
    pub fn new(launch: Launch, supervisor: Arc<Supervisor>) -> Self {
        Self { launch, supervisor, session: None, id: 0, answered: 0, debug_text: None }
    }

    /// Whether it still has the game that it was last asked about.
    pub fn is_running(&self) -> bool {
        self.session.is_some()
    }

    /// The first line of other text that it has printed since this was last asked.
    pub fn take_debug_text(&mut self) -> Option<String> {
        self.debug_text.take()
    }

    /// `question` is a JSON object without its `id`. `read` is given the answer and that id.
    pub fn ask<T>(
        &mut self,
        question: &[u8],
        read: impl FnOnce(&[u8], u64) -> Result<T, Box<Fault>>,
    ) -> Result<T, Failure> {
        self.send(question)?;
        self.receive(read)
    }

    /// The first half of [`Self::ask`]. Several questions may wait for their answers, and are
    /// written together.
    pub fn send(&mut self, question: &[u8]) -> Result<(), Failure> {
        if self.session.is_none() {
            self.start()?;
        }
        let session = self.session.as_mut().expect("it has been started");
        self.id += 1;
        let out = &mut session.conversation.out.0;
        out.extend_from_slice(question.strip_suffix(b"}").unwrap_or(question));
        out.extend_from_slice(b",\"id\":");
        out.extend_from_slice(itoa::Buffer::new().format(self.id).as_bytes());
        out.extend_from_slice(b"}\n");
        Ok(())
    }

    /// The second half, for the earliest question that waits. One must have been sent since the
    /// last failure.
    pub fn receive<T>(
        &mut self,
        read: impl FnOnce(&[u8], u64) -> Result<T, Box<Fault>>,
    ) -> Result<T, Failure> {
        let session = self.session.as_mut().expect("sending has started it");
        self.answered += 1;
        if self.id - self.answered >= ANSWERS_WORTH_A_PAUSE {
            session.let_answers_gather();
        }
        let mut stopwatch = Stopwatch::start(Some(TIME_TO_ANSWER));
        // Its answer may still come, so a process that was not waited for cannot be asked again.
        let waited = match session.wait(&mut stopwatch) {
            Ok(waited) => waited,
            Err(halt) => {
                self.session.take().map(Session::end);
                return Err(halt.into());
            }
        };
        if let Some(line) = session.debug_line() {
            self.debug_text.get_or_insert_with(|| Conversation::excerpt(line));
        }
        let fault = match waited {
            Waited::Answered => match read(session.answer(), self.answered) {
                Ok(answer) => return Ok(answer),
                Err(fault) if !session.is_silent() => *fault,
                Err(_) => Fault::new(
                    FaultKind::Crashed,
                    "it ended in the middle of an answer",
                    hints::RULES_CRASHED,
                ),
            },
            Waited::TooLong => {
                Fault::new(FaultKind::Protocol, "a line is longer than 4 MiB", hints::LONG_RULING)
            }
            // A program that prints without end has hung.
            Waited::Flooded => Fault::new(FaultKind::Timeout, hints::FLOODED, hints::FLOOD),
            Waited::Silent => Fault::new(FaultKind::Crashed, hints::GONE, hints::RULES_CRASHED),
            Waited::TimedOut => {
                let limit = humantime::format_duration(TIME_TO_ANSWER);
                let hint = explain_timeout(session, stopwatch.main_occupation());
                Fault::new(FaultKind::Timeout, format!("no answer came within {limit}"), &hint)
            }
        };
        Err(self.end(fault))
    }

    fn start(&mut self) -> Result<(), Failure> {
        match self.launch.start(&self.supervisor) {
            Ok(link) => {
                self.session = Some(Session::new(link));
                self.id = 0;
                self.answered = 0;
                Ok(())
            }
            Err(StartError::Halt(halt)) => Err(halt.into()),
            Err(StartError::Command(error)) => {
                Err(Failure::Program(self.launch.fault(FaultKind::StartFailed, &error).into()))
            }
        }
    }

    /// Ends the process, and adds what it then shows to its fault.
    fn end(&mut self, mut fault: Fault) -> Failure {
        if let Some(mut session) = self.session.take() {
            let has_crashed = fault.kind == FaultKind::Crashed;
            if has_crashed {
                session.finish(MAX_GRACE);
            }
            let Remains { mut evidence, exit, may_have_been_told_to_stop } = session.end();
            if has_crashed
                && may_have_been_told_to_stop
                && let Err(halt) = self.supervisor.wait_for_interrupt()
            {
                return halt.into();
            }
            let cause = causes::of_failure(&self.launch, exit.as_ref(), evidence.stderr.as_deref());
            evidence.hint = cause.map(String::from).or(evidence.hint);
            fault.attach(evidence);
        }
        Failure::Program(fault.into())
    }
}

/// A bot's hints hold for a game too, but for those that offer more time.
fn explain_timeout(session: &mut Session, occupation: Occupation) -> String {
    let hint = session.explain_timeout(r#"{"type":"over","scores":[1,0],"id":3}"#, occupation);
    match &*hint {
        hints::TOO_SLOW | hints::JUST_LATE => hints::RULES_TOO_SLOW.to_owned(),
        hints::NOT_READING => hints::RULES_NOT_READING.to_owned(),
        _ => hint,
    }
}

impl Drop for RulesProcess {
    fn drop(&mut self) {
        if let Some(session) = &mut self.session {
            session.finish(MAX_GRACE);
        }
    }
}

//! A player that is a subprocess, for every game.
//!
//! It turns all that a process can do wrong into a fault, and replaces the process afterwards.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::session::{Session, Waited};
use super::{Child, Deadline, Launch, StartError, Supervisor, hints};
use crate::players::{Halt, Player};
use crate::protocol::frame::{Dealt, Limits};
use crate::protocol::inbound::Reply;
use crate::protocol::json::Outline;
use crate::protocol::lines::TooLong;
use crate::protocol::{Conversation, Spoken, shortcuts};
use crate::referee::{Answer, Evidence, Fault, FaultKind};
use crate::refusal::Refusal;
use crate::text::quoted;

/// The longest that a process is given to read its last lines and exit.
const MAX_GRACE: Duration = Duration::from_secs(1);

/// What a player is allowed in each move. `None` is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub move_time: Option<Duration>,
    /// Added to the first move of a new process.
    pub start_time: Option<Duration>,
    pub retries: u64,
}

impl Clock {
    fn limit(self, is_new: bool) -> Option<Duration> {
        if is_new { self.move_time?.checked_add(self.start_time?) } else { self.move_time }
    }

    fn grace(self) -> Duration {
        self.move_time.map_or(MAX_GRACE, |time| time.min(MAX_GRACE))
    }

    fn on_the_wire(self) -> Option<Limits> {
        let move_ms = self.move_time?.as_millis().try_into().ok()?;
        Some(Limits { move_ms, retries: self.retries })
    }
}

pub struct Subprocess {
    launch: Launch,
    clock: Clock,
    supervisor: Arc<Supervisor>,
    dealt: Dealt,
    /// Started when a move is first needed.
    session: Option<Session>,
    /// The process has finished a game and not yet answered in the next, so it is free to exit.
    is_between_games: bool,
    warning: Option<String>,
}

impl Subprocess {
    pub fn new(launch: Launch, clock: Clock, supervisor: Arc<Supervisor>) -> Self {
        let (dealt, session, is_between_games, warning) = Default::default();
        Self { launch, clock, supervisor, dealt, session, is_between_games, warning }
    }

    fn start(&mut self) -> Result<Session, StartError> {
        let mut session = Session::new(Child::start(&self.launch, &self.supervisor)?);
        session.conversation.begin_dealt(self.dealt);
        self.is_between_games = false;
        Ok(session)
    }
}

fn failed<A>(kind: FaultKind, message: impl ToString, hint: &str) -> Answer<A> {
    Answer::Failed(Fault::new(kind, message, hint).into())
}

fn read<G: Spoken>(session: &Session, view: &G::View<'_>) -> Answer<G::Action> {
    let in_full = || Reply::read(&Outline::read(session.answer())?);
    match shortcuts::read_guess(session.answer()).map_or_else(in_full, Ok) {
        Ok(reply) => session.conversation.answer::<G>(view, reply),
        Err(refusal) => Conversation::unreadable(session.answer(), refusal),
    }
}

impl<G: Spoken> Player<G> for Subprocess {
    fn sit(&mut self, seed: u32) {
        self.dealt = Dealt { seed: Some(seed), limits: self.clock.on_the_wire() };
        if let Some(session) = &mut self.session {
            session.conversation.begin_dealt(self.dealt);
        }
    }

    fn answer(&mut self, view: &G::View<'_>) -> Result<Answer<G::Action>, Halt> {
        let limit = self.clock.limit(self.session.is_none());
        let session = match &mut self.session {
            Some(session) => session,
            None => match self.start() {
                Ok(session) => self.session.insert(session),
                Err(StartError::Halt(halt)) => return Err(halt),
                Err(StartError::Command(error)) => {
                    let message = format!("cannot run {}: {error}", quoted(&self.launch.words[0]));
                    return Ok(failed(
                        FaultKind::StartFailed,
                        message,
                        hints::cannot_start(&error),
                    ));
                }
            },
        };
        session.conversation.ask::<G>(view);
        let waited = session.wait(Deadline::after(limit))?;
        if let (Some(line), None) = (session.debug_line(), &self.warning) {
            let line = quoted(&Conversation::excerpt(line));
            self.warning =
                Some(format!("skipped debug text on stdout, such as {line}; use stderr"));
        }
        let was_between_games = std::mem::take(&mut self.is_between_games);
        Ok(match waited {
            Waited::Answered => read::<G>(session, view),
            Waited::TooLong => Conversation::unreadable(&[], TooLong.into()),
            Waited::Flooded => {
                let message = "it wrote over 1,000 lines or 4 MiB of other text in one move";
                failed(FaultKind::Protocol, message, hints::FLOOD)
            }
            Waited::Silent if was_between_games => {
                session.finish(self.clock.grace());
                self.session = None;
                return Player::<G>::answer(self, view);
            }
            Waited::Silent => {
                let message = "it exited, or closed its stdout, while it owed an answer";
                failed(FaultKind::Crashed, message, hints::CRASHED)
            }
            Waited::TimedOut => {
                let limit = humantime::format_duration(limit.unwrap_or_default());
                failed(
                    FaultKind::Timeout,
                    format!("no answer came within {limit}"),
                    hints::TOO_SLOW,
                )
            }
        })
    }

    fn hear(&mut self, refusal: &Refusal, retry: bool) {
        if let Some(session) = &mut self.session {
            session.conversation.refuse(refusal, retry);
        }
    }

    /// A process that stays is sent its `result` with its next question, which saves a write.
    fn leave(&mut self, view: &G::View<'_>, fault: Option<FaultKind>) -> Option<Evidence> {
        let session = self.session.as_mut()?;
        session.conversation.close::<G>(view, fault.into());
        self.is_between_games = true;
        let hint = match fault? {
            FaultKind::Illegal | FaultKind::GaveUp => return Some(session.evidence()),
            FaultKind::Timeout => Some(session.explain_timeout()),
            _ => {
                session.finish(self.clock.grace());
                None
            }
        };
        let evidence = self.session.take()?.end();
        Some(Evidence { hint: hint.map(String::from).or(evidence.hint), ..evidence })
    }

    fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }
}

impl Drop for Subprocess {
    fn drop(&mut self) {
        if let Some(session) = &mut self.session {
            session.finish(self.clock.grace());
        }
    }
}

//! A player that is a subprocess, for every game.
//!
//! It turns all that a process can do wrong into a fault, and replaces the process afterwards.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::clock::RunningClock;
use super::recording::Recording;
use super::session::{Remains, Session, Waited};
use super::stopwatch::unless_instant;
use super::timesheet::Occupation;
use super::{
    Clock, Launch, Parting, Recorder, StartError, Stopwatch, Supervisor, Warning, causes, hints,
};
use crate::base::{GameNumbers, lock};
use crate::protocol::{Conversation, Dealt, TooLong, Wire};
use crate::referee::{
    Answer, AnswerTime, Ending, Evidence, Fault, FaultKind, Halt, History, Player, Ruling, SeatView,
};

/// How long a process may take to read a line that needs no answer, where no clock runs.
const UNTIMED_PATIENCE: Duration = Duration::from_secs(10);
const SHORT_GRACE: Duration = Duration::from_millis(20);
/// A longer list of games would be of no use on a command line.
const MAX_LISTED_RUNS: usize = 100;

pub struct Subprocess {
    launch: Launch,
    clock: Clock,
    running_clock: RunningClock,
    supervisor: Arc<Supervisor>,
    /// Lines that each new process is sent first.
    greeting: &'static [u8],
    recorder: Recorder,
    /// The number of the game that is being played, in a tournament.
    game: u64,
    /// Since the latest process started. `None` once they are too many to list.
    games: Option<GameNumbers>,
    /// Of the latest process.
    recording: Option<Arc<Mutex<Recording>>>,
    dealt: Dealt,
    /// Started when a move is first needed.
    session: Option<Session>,
    /// The process has finished a game and not yet answered in the next, so it is free to exit.
    is_between_games: bool,
    asked_at: Instant,
    answer_time: Option<AnswerTime>,
    /// Its sandbox has ended it, which explains all else.
    has_breached: bool,
    /// What it was doing when it last timed out.
    occupation: Occupation,
    debug_text: Option<String>,
    crash_between_games: Option<Fault>,
    /// A process has crashed in this game, but perhaps only because the whole job is being ended.
    may_have_been_told_to_stop: bool,
    /// It has forfeited this game, but perhaps only because the temporary disk was full.
    may_have_lacked_room: bool,
}

impl Subprocess {
    pub fn new(launch: Launch, clock: Clock, supervisor: Arc<Supervisor>) -> Self {
        Self {
            launch,
            clock,
            running_clock: RunningClock::new(clock),
            supervisor,
            greeting: &[],
            recorder: Recorder::default(),
            game: 0,
            games: None,
            recording: None,
            dealt: Dealt::default(),
            session: None,
            is_between_games: false,
            asked_at: Instant::now(),
            answer_time: None,
            has_breached: false,
            occupation: Occupation::default(),
            debug_text: None,
            crash_between_games: None,
            may_have_been_told_to_stop: false,
            may_have_lacked_room: false,
        }
    }

    pub fn greeted_with(mut self, greeting: &'static [u8]) -> Self {
        self.greeting = greeting;
        self
    }

    pub fn recorded_by(mut self, recorder: Recorder) -> Self {
        self.recorder = recorder;
        self
    }

    /// Its table is about to play the game of this number.
    pub fn note_game(&mut self, number: u64) {
        self.game = number;
        if let Some(games) = &mut self.games {
            games.add(number, number);
            self.games.take_if(|games| games.run_count() > MAX_LISTED_RUNS);
        }
    }

    /// Of its latest process, even if that has ended.
    pub fn history(&self) -> History {
        let input = self.recording.as_ref().and_then(|recording| lock(recording).input());
        History { games: self.games.clone(), input }
    }

    /// Sends its last lines and `news`, which needs no answer, and ends its input. A process that
    /// has ended is started again for this. Nothing that it does now is a fault.
    pub fn part(&mut self, news: &[u8]) -> Result<Parting, Halt> {
        let limit =
            RunningClock::new(self.clock).limit(self.session.is_none()).unwrap_or(UNTIMED_PATIENCE);
        let start_fault = self.start()?;
        match self.session.take() {
            Some(session) => session.part(news, limit),
            None => Ok(Parting { start_fault, ..Parting::default() }),
        }
    }

    /// Fails if what went wrong in the last game was not this player's doing. That game is void.
    pub fn check_fairness(&mut self) -> Result<(), Halt> {
        if std::mem::take(&mut self.may_have_been_told_to_stop) {
            self.supervisor.wait_for_interrupt()?;
        }
        self.supervisor.check()?;
        if std::mem::take(&mut self.may_have_lacked_room) { Err(Halt::DiskFull) } else { Ok(()) }
    }

    /// At most one of each kind, since it was last asked.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        if let Some(line) = self.debug_text.take() {
            warnings.push(Warning::DebugText(line));
        }
        if let Some(crash) = self.crash_between_games.take() {
            warnings.push(Warning::CrashBetweenGames(crash.into()));
        }
        warnings
    }

    /// Starts a process unless one is running. Returns the fault if that cannot be done.
    fn start(&mut self) -> Result<Option<Fault>, Halt> {
        if self.session.is_some() {
            return Ok(None);
        }
        match self.launch.start(&self.supervisor) {
            Ok(mut link) => {
                self.games = Some(GameNumbers::only(self.game));
                self.recording = self.recorder.begin(self.game);
                if let Some(recording) = &self.recording {
                    link.record(Arc::clone(recording));
                }
                let session = self.session.insert(Session::new(link));
                session.conversation.out.0.extend_from_slice(self.greeting);
                session.conversation.begin_dealt(self.dealt);
                self.is_between_games = false;
                Ok(None)
            }
            Err(StartError::Halt(halt)) => Err(halt),
            Err(StartError::Command(error)) => {
                Ok(Some(self.launch.fault(FaultKind::StartFailed, &error)))
            }
        }
    }

    /// Finds out what lay behind a fault. That ends the process, unless it only broke a rule.
    fn examine(&mut self, fault: FaultKind, example: &str) -> Option<Evidence> {
        let session = self.session.as_mut()?;
        let hint = match fault {
            FaultKind::Illegal | FaultKind::GaveUp => return Some(session.evidence()),
            FaultKind::Timeout => {
                let hint = session.explain_timeout(example, self.occupation);
                let was_only_slow = [hints::TOO_SLOW, hints::JUST_LATE].contains(&hint.as_str());
                let is_of_game_time = was_only_slow && self.running_clock.is_game_time_nearer();
                Some(if is_of_game_time { hints::OUT_OF_GAME_TIME.to_owned() } else { hint })
            }
            _ => {
                session.finish(self.clock.grace());
                None
            }
        };
        let Remains { mut evidence, exit, may_have_been_told_to_stop } = self.session.take()?.end();
        self.may_have_been_told_to_stop |=
            may_have_been_told_to_stop && fault == FaultKind::Crashed;
        // What a bot printed before it went on to compute is not why it ran out of time.
        let was_computing = fault == FaultKind::Timeout && self.occupation == Occupation::Computing;
        let stderr = evidence.stderr.as_deref().filter(|_| !was_computing);
        let cause = causes::of_failure(&self.launch, exit.as_ref(), stderr);
        evidence.hint = cause.map(String::from).or(hint).or(evidence.hint);
        Some(evidence)
    }

    fn as_in_original(&self, evidence: Evidence) -> Evidence {
        Evidence {
            stderr: evidence.stderr.map(|text| self.launch.as_in_original(text)),
            ..evidence
        }
    }

    /// Exiting between games is allowed, but a crash there is usually a bug worth knowing of.
    fn bury_between_games(&mut self) {
        let Some(mut session) = self.session.take() else { return };
        session.finish(self.clock.grace());
        let Remains { evidence, exit, may_have_been_told_to_stop } = session.end();
        if exit.is_some_and(|exit| !exit.is_success()) {
            self.may_have_been_told_to_stop |= may_have_been_told_to_stop;
            let mut crash =
                Fault::new(FaultKind::Crashed, "it crashed between games", hints::CRASHED);
            crash.attach(self.as_in_original(evidence));
            crash.history = Some(Arc::new(self.history()));
            self.crash_between_games = Some(crash);
        }
    }
}

fn failed<A>(kind: FaultKind, message: impl ToString, hint: &str) -> Answer<A> {
    Answer::Failed(Fault::new(kind, message, hint).into())
}

/// A table only borrows it, since it outlasts the game.
impl<G: Wire> Player<G> for &mut Subprocess {
    fn sit(&mut self, seed: u32) {
        self.running_clock = RunningClock::new(self.clock);
        self.dealt = Dealt { seed: Some(seed), limits: self.clock.on_the_wire() };
        if let Some(session) = &mut self.session {
            session.conversation.begin_dealt(self.dealt);
        }
    }

    fn answer(&mut self, seen: &SeatView<G>) -> Result<Answer<G::Action>, Halt> {
        let is_new = self.session.is_none();
        let limit = self.running_clock.limit(is_new);
        self.answer_time = None;
        if let Some(fault) = self.start()? {
            return Ok(Answer::Failed(fault.into()));
        }
        let session = self.session.as_mut().expect("it has been started");
        session.conversation.time_left_ms = self.running_clock.left_ms();
        session.conversation.ask(seen);
        let stopwatch = match self.clock.game_time {
            Some(_) => session.exact_stopwatch(limit),
            None => Stopwatch::start(limit),
        };
        let mut stopwatch = stopwatch.lending(&self.supervisor.cores);
        self.asked_at = stopwatch.started();
        let mut waited = session.wait(&mut stopwatch)?;
        let time = session.stop(&mut stopwatch);
        // It costs a system call, and only somebody who is watching needs it move by move.
        if self.recorder.overheard.is_some() {
            session.catch_up_on_stderr();
        }
        let kind_of_time = if is_new { AnswerTime::Start } else { AnswerTime::Move };
        self.answer_time = unless_instant(time).map(kind_of_time);
        if matches!(waited, Waited::Answered | Waited::TooLong)
            && !self.running_clock.charge(time, is_new)
        {
            waited = Waited::TimedOut;
        }
        if let Some(line) = session.debug_line().map(Conversation::excerpt) {
            self.debug_text.get_or_insert(line);
        }
        let was_between_games = std::mem::take(&mut self.is_between_games);
        let was_instant = waited == Waited::Answered && self.answer_time.is_none();
        if let Some(exceeded_limit) = session.end_turn(was_instant) {
            self.has_breached = true;
            return Ok(Answer::Failed(exceeded_limit.fault(FaultKind::Crashed).into()));
        }
        Ok(match waited {
            Waited::Answered => session.conversation.read(seen, session.answer()),
            Waited::TooLong => session.conversation.unreadable(seen, &[], TooLong.into()),
            Waited::Flooded => failed(FaultKind::Protocol, hints::FLOODED, hints::FLOOD),
            Waited::Silent if was_between_games => {
                drop(stopwatch);
                self.bury_between_games();
                return self.answer(seen);
            }
            Waited::Silent => failed(FaultKind::Crashed, hints::GONE, hints::CRASHED),
            Waited::TimedOut => {
                self.occupation = stopwatch.main_occupation();
                let message = if self.running_clock.is_game_time_nearer() {
                    "its time for the game ran out".to_owned()
                } else {
                    let limit = humantime::format_duration(limit.unwrap_or_default());
                    format!("no answer came within {limit}")
                };
                let fault = Fault::new(FaultKind::Timeout, message, hints::TOO_SLOW);
                Answer::Failed(Fault { time: stopwatch.spent(), ..fault }.into())
            }
        })
    }

    fn answer_time(&self) -> Option<AnswerTime> {
        self.answer_time
    }

    fn hear(&mut self, ruling: &Ruling) {
        if *ruling == Ruling::Accepted {
            self.running_clock.add_increment();
        }
        if let Some(session) = &mut self.session {
            session.conversation.time_left_ms = self.running_clock.left_ms();
            session.conversation.tell(ruling);
        }
    }

    /// A process that stays is sent its `result` with its next question, which saves a write.
    fn leave(&mut self, seen: &SeatView<G>, ending: &Ending) -> Option<Evidence> {
        let session = self.session.as_mut()?;
        session.conversation.close(seen, ending);
        self.is_between_games = true;
        let Ending::Forfeit(fault) = ending else { return None };
        if std::mem::take(&mut self.has_breached) {
            let evidence = self.session.take()?.end().evidence;
            return Some(self.as_in_original(Evidence { hint: None, ..evidence }));
        }
        let example = session.conversation.example(seen);
        let evidence = self.examine(*fault, &example)?;
        let stderr = evidence.stderr.as_deref();
        self.may_have_lacked_room =
            self.launch.may_have_lacked_room(self.asked_at, stderr, &self.supervisor);
        Some(self.as_in_original(evidence))
    }
}

impl Drop for Subprocess {
    fn drop(&mut self) {
        // A table league starts a bot anew for each table, so one that never exits is waited for once.
        let lingers = &self.launch.lingers;
        let grace = if lingers.load(Relaxed) { SHORT_GRACE } else { self.clock.grace() };
        if let Some(session) = &mut self.session {
            lingers.fetch_or(!session.finish(grace), Relaxed);
        }
    }
}

//! The life of one player's process: waiting for its answers, and learning why none came.

use std::time::Duration;

use super::clock::MAX_GRACE;
use super::link::Exit;
use super::sandbox::limits::ExceededLimit;
use super::timesheet::Occupation;
use super::{Deadline, Link, Parting, Stopwatch, causes, hints};
use crate::protocol::{Conversation, Lines, MAX_LINE, TooLong};
use crate::referee::{Evidence, Halt};

/// The most lines of other output in one move. Their bytes may add up to the longest line.
const MAX_OTHER_LINES: usize = 1000;
/// Catches output that is never counted as a line, such as the rest of an over-long one.
const MAX_BYTES_IN_A_MOVE: usize = 3 * MAX_LINE;
/// The usual line readers of some languages take no more.
const LONG_LINE: usize = 64 << 10;
/// After a timeout: how long a bot is watched for a late answer, and then how long once its input
/// is closed. Together with ending the process they stay under 100 ms.
const LATE_WINDOW: Duration = Duration::from_millis(15);
const FLUSH_WINDOW: Duration = Duration::from_millis(45);
/// Nothing signals that a pipe has been emptied, so it is looked at this often.
const READ_CHECK: Duration = Duration::from_millis(2);
const TIME_TO_GATHER: Duration = Duration::from_micros(200);

pub struct Session {
    pub conversation: Conversation,
    link: Box<dyn Link>,
    lines: Lines,
    output: MoveOutput,
    /// The question that it was last asked came with a line longer than [`LONG_LINE`].
    was_sent_a_long_line: bool,
}

/// What the process has written since it was last asked for a move.
#[derive(Default)]
struct MoveOutput {
    /// The first line that starts with `{`. Empty until one has come.
    answer: Vec<u8>,
    /// The last debug line, or the one in which an answer was hidden.
    debug_line: Option<Vec<u8>>,
    other_lines: usize,
    other_bytes: usize,
    all_bytes: usize,
}

/// How a wait for an answer ended.
#[derive(Debug, PartialEq)]
pub enum Waited {
    /// See [`Session::answer`].
    Answered,
    TooLong,
    Flooded,
    Silent,
    TimedOut,
}

/// What a process shows once it has ended.
pub struct Remains {
    pub evidence: Evidence,
    /// `None` if it had to be ended.
    pub exit: Option<Exit>,
    pub may_have_been_told_to_stop: bool,
}

impl MoveOutput {
    fn clear(&mut self) {
        self.answer.clear();
        self.debug_line = None;
        self.other_lines = 0;
        self.other_bytes = 0;
        self.all_bytes = 0;
    }

    fn take(&mut self, line: &[u8]) {
        if line.starts_with(b"{") {
            self.answer.extend_from_slice(line);
            return;
        }
        self.other_lines += 1;
        self.other_bytes += line.len();
        if !line.is_empty() && !self.has_hidden_answer() {
            self.debug_line = Some(line.to_vec());
        }
    }

    fn has_hidden_answer(&self) -> bool {
        self.debug_line.as_deref().is_some_and(hints::holds_an_answer)
    }

    fn has_too_many_lines(&self) -> bool {
        self.other_lines > MAX_OTHER_LINES || self.other_bytes > MAX_LINE
    }
}

impl Session {
    pub fn new(link: Box<dyn Link>) -> Self {
        Self {
            conversation: Conversation::default(),
            link,
            lines: Lines::default(),
            output: MoveOutput::default(),
            was_sent_a_long_line: false,
        }
    }

    pub fn answer(&self) -> &[u8] {
        &self.output.answer
    }

    /// Whether it has closed its stdout.
    pub fn is_silent(&self) -> bool {
        self.link.is_silent()
    }

    pub fn debug_line(&self) -> Option<&[u8]> {
        self.output.debug_line.as_deref()
    }

    /// Writes all waiting lines and reads up to an answer. One limit covers both.
    pub fn wait(&mut self, stopwatch: &mut Stopwatch) -> Result<Waited, Halt> {
        self.output.clear();
        let input = &self.conversation.out.0;
        self.was_sent_a_long_line = input.len() > LONG_LINE
            && input.split(|&byte| byte == b'\n').any(|line| line.len() > LONG_LINE);
        let mut is_overdue = false;
        loop {
            if let Some(waited) = self.read_lines() {
                return Ok(waited);
            }
            if is_overdue {
                return Ok(Waited::TimedOut);
            }
            // One more read after the time is up, in case it was the referee that was kept waiting.
            is_overdue = stopwatch.is_up(&mut *self.link)?;
            self.link.write(&mut self.conversation.out.0);
            let is_all_written = self.conversation.out.0.is_empty();
            // With an answer in hand and nothing left to write, there is nothing to wait for.
            if self.answer().is_empty() || !is_all_written {
                self.exchange(stopwatch.next_look())?;
            }
        }
    }

    /// Writes the waiting lines and pauses, unless an answer is at hand. Being woken for each of
    /// many answers costs more than reading them does.
    pub fn let_answers_gather(&mut self) {
        if self.lines.unread().is_empty() {
            self.link.write(&mut self.conversation.out.0);
            std::thread::sleep(TIME_TO_GATHER);
        }
    }

    /// See [`Stopwatch::start_exact`].
    pub fn exact_stopwatch(&mut self, limit: Option<Duration>) -> Stopwatch {
        Stopwatch::start_exact(limit, &mut *self.link)
    }

    /// Returns the time that the wait is charged.
    pub fn stop(&mut self, stopwatch: &mut Stopwatch) -> Duration {
        stopwatch.stop(&mut *self.link, !self.output.answer.is_empty())
    }

    /// See [`Link::catch_up_on_stderr`].
    pub fn catch_up_on_stderr(&mut self) {
        self.link.catch_up_on_stderr();
    }

    /// Returns the limit that the process has broken, if it has.
    pub fn end_turn(&mut self, was_instant: bool) -> Option<ExceededLimit> {
        self.link.end_turn(was_instant);
        self.link.exceeded_limit()
    }

    /// Goes through the lines that have come, up to the first answer. Returns how the wait has
    /// ended, or `None` if it must go on.
    fn read_lines(&mut self) -> Option<Waited> {
        while self.output.answer.is_empty()
            && let Some(line) = self.lines.next_line()
        {
            match line {
                Ok(line) => self.output.take(line),
                Err(TooLong) => return Some(Waited::TooLong),
            }
            if self.output.has_too_many_lines() {
                // What follows the flood is not what was at fault.
                self.lines = Lines::default();
                return Some(Waited::Flooded);
            }
        }
        // An answer counts only once its question is written. Otherwise a bot that answers without
        // reading would make the unwritten lines pile up for ever.
        let is_asked = self.conversation.out.0.is_empty() || self.link.is_silent();
        if is_asked && !self.answer().is_empty() {
            Some(Waited::Answered)
        } else if self.output.all_bytes > MAX_BYTES_IN_A_MOVE {
            Some(Waited::Flooded)
        } else if self.link.is_silent() {
            Some(Waited::Silent)
        } else {
            None
        }
    }

    fn exchange(&mut self, deadline: Deadline) -> Result<(), Halt> {
        let mut receive = |bytes: &[u8]| {
            self.output.all_bytes += bytes.len();
            self.lines.push(bytes);
        };
        self.link.exchange(&mut self.conversation.out.0, &mut receive, deadline)?;
        if self.link.is_silent() {
            self.lines.finish();
        }
        Ok(())
    }

    /// Sends the last lines of a player that missed its deadline, and finds the likely reason.
    pub fn explain_timeout(&mut self, example: &str, occupation: Occupation) -> String {
        let Some(hint) = self.hint_at_deadline(occupation) else {
            return self.probe_silence(example, occupation);
        };
        self.finish(FLUSH_WINDOW);
        hint.to_owned()
    }

    /// What shows before anything more is sent.
    fn hint_at_deadline(&self, occupation: Occupation) -> Option<&'static str> {
        let unfinished = self.lines.unread().trim_ascii();
        if occupation == Occupation::Stopped {
            Some(hints::STOPPED)
        } else if let Some(hint) = self.suspect_line().and_then(hints::for_foreign_line) {
            Some(hint)
        } else if [unfinished, self.debug_line().unwrap_or_default()]
            .into_iter()
            .any(hints::holds_a_prompt)
        {
            Some(hints::DEBUGGER)
        } else if unfinished.starts_with(b"{") {
            Some(hints::NO_NEWLINE)
        } else if self.output.has_hidden_answer() || hints::holds_an_answer(unfinished) {
            Some(hints::DEBUG_BEFORE_ANSWER)
        } else if self.link.has_unread_input() {
            Some(hints::NOT_READING)
        } else if !self.answer().is_empty() {
            Some(hints::JUST_LATE)
        } else {
            None
        }
    }

    /// Tells a bot that is still thinking from one whose answer is stuck in a buffer. Only the
    /// second reads its `result` at once, and lets its answer go when its input closes.
    fn probe_silence(&mut self, example: &str, occupation: Occupation) -> String {
        let still_at_it =
            if occupation == Occupation::Sleeping { hints::ASLEEP } else { hints::TOO_SLOW };
        let input = &mut self.conversation.out.0;
        let mut has_answered = false;

        let mut late = Stopwatch::start(Some(LATE_WINDOW));
        let mut listen = |bytes: &[u8]| has_answered |= bytes.contains(&b'{');
        while let Ok(false) = late.is_up(&mut *self.link) {
            if self.link.exchange(input, &mut listen, late.next_look()).is_err() {
                break;
            }
        }
        if has_answered {
            return hints::JUST_LATE.to_owned();
        }
        if self.link.has_unread_input() {
            return still_at_it.to_owned();
        }

        let mut listen = |bytes: &[u8]| has_answered |= bytes.contains(&b'{');
        let finished =
            Stopwatch::start(Some(FLUSH_WINDOW)).finish(&mut *self.link, input, &mut listen);
        if has_answered {
            hints::UNFLUSHED.to_owned()
        } else if self.debug_line().is_some() {
            hints::only_debug(example)
        } else if matches!(finished, Ok(true)) {
            hints::SILENT.to_owned()
        } else {
            still_at_it.to_owned()
        }
    }

    /// Sends the last lines, closes stdin and gives the process `grace` to exit by itself.
    /// Says whether it did.
    pub fn finish(&mut self, grace: Duration) -> bool {
        let input = &mut self.conversation.out.0;
        // A halt cuts the wait short, and the next move reports it.
        Stopwatch::start(Some(grace)).finish(&mut *self.link, input, &mut |_| {}).unwrap_or(false)
    }

    /// The line of this move that is likeliest to be at fault.
    fn suspect_line(&self) -> Option<&[u8]> {
        let unfinished = self.lines.unread().trim_ascii();
        let suspects = [self.answer(), unfinished, self.debug_line().unwrap_or_default()];
        // In UTF-16, half of a newline is left over.
        suspects.into_iter().find(|line| !matches!(line, [] | [0]))
    }

    /// The offending line and the stderr so far. The process goes on.
    pub fn evidence(&mut self) -> Evidence {
        let suspect = self.suspect_line();
        let is_dictionary = hints::is_printed_dictionary(self.answer());
        let hint = suspect.and_then(hints::for_foreign_line);
        let hint = hint.or(is_dictionary.then_some(hints::PRINTED_DICTIONARY)).map(String::from);
        let line = suspect.map(Conversation::excerpt);
        Evidence { hint, line, exit: None, stderr: self.link.stderr_tail() }
    }

    /// Ends the process and all that it started.
    pub fn end(mut self) -> Remains {
        let exit = self.link.end();
        let mut evidence = Evidence { exit: exit.as_ref().map(Exit::to_string), ..self.evidence() };
        if self.was_sent_a_long_line
            && self.answer().is_empty()
            && causes::may_be_a_long_line(exit.as_ref(), evidence.stderr.as_deref())
        {
            evidence.hint.get_or_insert_with(|| hints::LONG_LINE.to_owned());
        }
        Remains {
            evidence,
            exit,
            may_have_been_told_to_stop: self.link.may_have_been_told_to_stop(),
        }
    }

    /// Gives the process `limit` to read its last lines, and then a moment to exit.
    pub fn part(mut self, news: &[u8], limit: Duration) -> Result<Parting, Halt> {
        let mut stopwatch = Stopwatch::start(Some(limit));
        let input = &mut self.conversation.out.0;
        input.extend_from_slice(news);
        let mut output = self.lines.unread().to_vec();
        let mut keep = |bytes: &[u8]| {
            let room = MAX_LINE.saturating_sub(output.len());
            output.extend(bytes.iter().take(room));
        };
        while !input.is_empty() || self.link.has_unread_input() {
            if self.link.has_exited() || stopwatch.is_up(&mut *self.link)? {
                break;
            }
            self.link.exchange(input, &mut keep, Deadline::within(READ_CHECK))?;
        }
        Stopwatch::start(Some(MAX_GRACE)).finish(&mut *self.link, input, &mut keep)?;

        let exit = self.link.end().map(|exit| exit.to_string());
        let mut parting = Parting { exit, ..Parting::default() };
        for line in output.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii) {
            let first_of_its_kind = match line {
                [] => continue,
                [b'{', ..] => &mut parting.answer,
                _ => &mut parting.debug_text,
            };
            first_of_its_kind.get_or_insert_with(|| Conversation::excerpt(line));
        }
        Ok(parting)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::process::link::Receiver;

    /// A process that writes one of its pieces in each exchange, and then exits.
    struct Scripted(VecDeque<&'static str>);

    impl Link for Scripted {
        fn write(&mut self, input: &mut Vec<u8>) {
            input.clear();
        }

        fn exchange(&mut self, _: &mut Vec<u8>, output: Receiver, _: Deadline) -> Result<(), Halt> {
            output(self.0.pop_front().unwrap_or_default().as_bytes());
            Ok(())
        }

        fn finish(&mut self, _: &mut Vec<u8>, _: Receiver, _: Deadline) -> Result<bool, Halt> {
            Ok(true)
        }

        fn end(&mut self) -> Option<Exit> {
            Some(Exit::Status(0))
        }

        fn has_exited(&self) -> bool {
            self.0.is_empty()
        }

        fn is_silent(&self) -> bool {
            self.0.is_empty()
        }

        fn has_unread_input(&self) -> bool {
            false
        }

        fn stderr_tail(&mut self) -> Option<String> {
            None
        }
    }

    fn session(pieces: &[&'static str]) -> Session {
        Session::new(Box::new(Scripted(pieces.iter().copied().collect())))
    }

    #[test]
    fn each_wait_finds_the_next_answer_however_the_bytes_arrive() {
        let mut session = session(&["thin", "king\n{\"a\"", ":1}\n{\"b\":2}"]);
        assert_eq!(session.wait(&mut Stopwatch::start(None)).unwrap(), Waited::Answered);
        assert_eq!(session.answer(), br#"{"a":1}"#);
        assert_eq!(session.debug_line(), Some(&b"thinking"[..]));
        assert_eq!(session.wait(&mut Stopwatch::start(None)).unwrap(), Waited::Answered);
        assert_eq!((session.answer(), session.debug_line()), (&br#"{"b":2}"#[..], None));
        assert_eq!(session.wait(&mut Stopwatch::start(None)).unwrap(), Waited::Silent);
    }

    #[test]
    fn an_answer_that_is_there_at_the_deadline_still_counts() {
        let no_time = || Stopwatch::start(Some(Duration::ZERO));
        assert_eq!(session(&["{}\n", "more"]).wait(&mut no_time()).unwrap(), Waited::Answered);
        assert_eq!(session(&["", "{}\n"]).wait(&mut no_time()).unwrap(), Waited::TimedOut);
    }
}

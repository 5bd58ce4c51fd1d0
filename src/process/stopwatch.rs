//! Holds a process to a time limit, and counts only the time that was the process's own.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cores::{Cores, Loan};
use super::link::Receiver;
use super::timesheet::{Interval, Occupation, Spent, Timesheet};
use super::{Deadline, Link};
use crate::referee::{Halt, TimeSpent};

/// A move that is over sooner is instant. Unless its time must be exact, nobody looks at its process,
/// so timing it costs nothing.
const INSTANT: Duration = Duration::from_millis(5);
const SHORTEST_GAP: Duration = Duration::from_millis(1);
const LONGEST_GAP: Duration = Duration::from_millis(20);
/// A process that has slept this long in one move is likely to sleep on. Within a usual move time, a
/// sound bot may sleep too, and would then have to wait for its core.
const LONG_SLEEP: Duration = Duration::from_millis(1500);

pub struct Stopwatch {
    limit: Option<Duration>,
    started: Instant,
    last_look: Instant,
    /// The time from the end of the last look to the next.
    gap: Duration,
    next_look: Instant,
    sheet: Timesheet,
    /// Until it has lent one of them.
    cores: Option<Arc<Cores>>,
    loan: Option<Loan>,
}

impl Stopwatch {
    pub fn start(limit: Option<Duration>) -> Self {
        let now = Instant::now();
        // The time before the first look is charged unseen, so it must be a small part of the limit.
        let gap = limit.map_or(INSTANT, |limit| (limit / 4).min(INSTANT));
        let sheet = Timesheet::default();
        Self {
            limit,
            started: now,
            last_look: now,
            gap,
            next_look: now + gap,
            sheet,
            cores: None,
            loan: None,
        }
    }

    /// Looks at the process at once, so that no wait is too short to be charged for what it was.
    pub(super) fn start_exact(limit: Option<Duration>, link: &mut dyn Link) -> Self {
        let activity = link.activity();
        let mut stopwatch = Self::start(limit);
        let no_time = Interval { length: Duration::ZERO, planned: Duration::ZERO };
        stopwatch.sheet.add(no_time, &activity);
        stopwatch
    }

    /// After a long sleep, the process's core is lent to others until this is dropped.
    pub(super) fn lending(self, cores: &Arc<Cores>) -> Self {
        Self { cores: Some(Arc::clone(cores)), ..self }
    }

    pub(super) fn started(&self) -> Instant {
        self.started
    }

    /// When [`Self::is_up`] should next be asked.
    pub(super) fn next_look(&self) -> Deadline {
        Deadline::at(self.next_look)
    }

    /// Whether the process has used up its limit. Fails if it gets too little of the machine to tell.
    pub(super) fn is_up(&mut self, link: &mut dyn Link) -> Result<bool, Halt> {
        if Instant::now() < self.next_look {
            return Ok(false);
        }
        self.look(link);
        let has_long_slept =
            self.sheet.known_spending().is_some_and(|spent| spent.slept >= LONG_SLEEP);
        if has_long_slept && let Some(cores) = self.cores.take() {
            self.loan = Some(cores.lend());
        }
        let Some(limit) = self.limit else { return Ok(false) };
        if self.sheet.is_starved() {
            // Otherwise a bot could stop a tournament by making way for everybody else.
            return if link.has_lowered_its_priority() { Ok(true) } else { Err(Halt::Starved) };
        }
        Ok(self.sheet.charged() >= limit)
    }

    fn look(&mut self, link: &mut dyn Link) {
        let now = Instant::now();
        self.sheet.add(self.interval_to(now), &link.activity());
        self.last_look = now;
        self.gap = ((now - self.started) / 4).clamp(INSTANT, LONGEST_GAP);
        if let Some(limit) = self.limit {
            self.gap = self.gap.min(limit.saturating_sub(self.sheet.charged())).max(SHORTEST_GAP);
        }
        self.next_look = Instant::now() + self.gap;
    }

    fn interval_to(&self, now: Instant) -> Interval {
        Interval { length: now - self.last_look, planned: self.gap }
    }

    /// Returns the time that the process is charged. That is none if it has had no look.
    pub(super) fn stop(&mut self, link: &mut dyn Link, has_answered: bool) -> Duration {
        if self.sheet.is_blank() {
            return Duration::ZERO;
        }
        let (interval, activity) = (self.interval_to(Instant::now()), link.activity());
        if has_answered {
            self.sheet.add_last(interval, &activity);
        } else {
            self.sheet.add(interval, &activity);
        }
        self.sheet.charged()
    }

    /// `None` where the system does not tell running from sleeping.
    pub(super) fn spent(&self) -> Option<TimeSpent> {
        let Spent { ran, slept, waited } = self.sheet.known_spending()?;
        Some(TimeSpent {
            ran_ms: milliseconds(ran),
            slept_ms: milliseconds(slept),
            waited_ms: milliseconds(waited),
        })
    }

    pub(super) fn main_occupation(&self) -> Occupation {
        self.sheet.main_occupation()
    }

    /// As [`Link::finish`], within this stopwatch's limit.
    pub fn finish(
        mut self,
        link: &mut dyn Link,
        input: &mut Vec<u8>,
        output: Receiver,
    ) -> Result<bool, Halt> {
        let mut is_up = false;
        loop {
            let has_exited = link.finish(input, output, self.next_look())?;
            if has_exited || is_up {
                return Ok(has_exited);
            }
            is_up = self.is_up(link)?;
        }
    }
}

/// As a record keeps an answer's time, which it does not for an instant one.
pub(super) fn unless_instant(time: Duration) -> Option<u32> {
    (time >= INSTANT).then(|| milliseconds(time))
}

fn milliseconds(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

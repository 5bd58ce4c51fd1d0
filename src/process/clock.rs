//! The time that a player is allowed, and the deadlines that follow from it.

use std::time::{Duration, Instant};

use crate::protocol::Limits;

/// The longest that a process is given to read its last lines and exit.
pub(super) const MAX_GRACE: Duration = Duration::from_secs(1);

/// What a player is allowed in each move. `None` is no limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub move_time: Option<Duration>,
    /// Added to the first move of a new process.
    pub start_time: Option<Duration>,
    pub retries: u64,
}

impl Clock {
    pub(super) fn limit(self, is_new: bool) -> Option<Duration> {
        if is_new { self.move_time?.checked_add(self.start_time?) } else { self.move_time }
    }

    pub(super) fn grace(self) -> Duration {
        self.move_time.map_or(MAX_GRACE, |time| time.min(MAX_GRACE))
    }

    pub(super) fn on_the_wire(self) -> Option<Limits> {
        let move_ms = self.move_time?.as_millis().try_into().ok()?;
        Some(Limits { move_ms, retries: self.retries })
    }
}

/// A moment on the wall clock by which something must be done, or no such moment.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    pub fn within(time: Duration) -> Self {
        Self::after(Some(time))
    }

    pub(super) fn at(moment: Instant) -> Self {
        Self(Some(moment))
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|moment| Instant::now() >= moment)
    }

    /// The time that is left, up to `most`.
    pub(super) fn left(self, most: Duration) -> Duration {
        self.0.map_or(most, |moment| moment.saturating_duration_since(Instant::now()).min(most))
    }
}

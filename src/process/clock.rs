//! The time that a player is allowed, and the deadlines that follow from it.

use std::time::{Duration, Instant};

use crate::protocol::Limits;

/// The longest that a process is given to read its last lines and exit.
pub(super) const MAX_GRACE: Duration = Duration::from_secs(1);

/// What a player is allowed. `None` is no limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub move_time: Option<Duration>,
    pub game_time: Option<GameTime>,
    /// Added to the first move of a new process.
    pub start_time: Option<Duration>,
    pub retries: u64,
}

/// The time for all a player's moves in one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameTime {
    pub at_start: Duration,
    /// Added after each move.
    pub increment: Duration,
}

impl Clock {
    pub(super) fn grace(self) -> Duration {
        self.move_time.map_or(MAX_GRACE, |time| time.min(MAX_GRACE))
    }

    pub(super) fn on_the_wire(self) -> Option<Limits> {
        (self.move_time.is_some() || self.game_time.is_some()).then(|| Limits {
            move_ms: self.move_time.map(whole_milliseconds),
            game_ms: self.game_time.map(|time| whole_milliseconds(time.at_start)),
            increment_ms: self.game_time.map(|time| whole_milliseconds(time.increment)),
            retries: self.retries,
        })
    }
}

/// A player's clock in the course of one game.
#[derive(Clone, Copy)]
pub(super) struct RunningClock {
    clock: Clock,
    /// Of its game time.
    left: Option<Duration>,
}

impl RunningClock {
    pub fn new(clock: Clock) -> Self {
        Self { clock, left: clock.game_time.map(|time| time.at_start) }
    }

    pub fn left_ms(self) -> Option<u64> {
        self.left.map(whole_milliseconds)
    }

    /// For the next answer. `is_new` says that it is a process's first.
    pub fn limit(self, is_new: bool) -> Option<Duration> {
        let limit = [self.clock.move_time, self.left].into_iter().flatten().min()?;
        if is_new { limit.checked_add(self.clock.start_time?) } else { Some(limit) }
    }

    /// Whether the game time, and not the move time, sets that limit.
    pub fn is_game_time_nearer(self) -> bool {
        self.left.is_some_and(|left| self.clock.move_time.is_none_or(|time| left <= time))
    }

    /// Takes an answer's time off the game time, and says whether there was that much.
    #[must_use]
    pub fn charge(&mut self, mut time: Duration, is_new: bool) -> bool {
        let Some(left) = &mut self.left else { return true };
        if is_new {
            time = time.saturating_sub(self.clock.start_time.unwrap_or(Duration::MAX));
        }
        let had_enough = time <= *left;
        *left = left.saturating_sub(time);
        had_enough
    }

    pub fn add_increment(&mut self) {
        if let (Some(left), Some(time)) = (&mut self.left, self.clock.game_time) {
            *left = left.saturating_add(time.increment);
        }
    }
}

fn whole_milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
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

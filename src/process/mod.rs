//! The only code that starts processes: their groups, their pipes and their deadlines.

mod child;
mod hints;
mod player;
mod session;
mod supervisor;

use std::time::{Duration, Instant};

pub use child::{Child, Launch, StartError};
pub use player::{Clock, Subprocess};
pub use supervisor::Supervisor;

/// A moment by which something must be done, or no such moment.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|moment| Instant::now() >= moment)
    }

    /// The time that is left, up to `most`.
    fn left(self, most: Duration) -> Duration {
        self.0.map_or(most, |moment| moment.saturating_duration_since(Instant::now()).min(most))
    }
}

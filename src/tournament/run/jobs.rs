//! How many games a run plays at once.

use crate::process::tells_waiting_from_sleeping;

/// Enough for all the games of three bots that hang, and few enough to fit in memory.
const MOST_SLEEPERS: usize = 15;

#[derive(Clone, Copy, PartialEq)]
pub struct Jobs {
    /// How many bots may run at once.
    pub awake: usize,
    /// How many games may be going on, with those whose bot has long been asleep.
    pub in_all: usize,
}

impl Jobs {
    pub const ONE: Self = Self::exactly(1);

    pub const fn exactly(count: usize) -> Self {
        Self { awake: count, in_all: count }
    }

    pub fn has_room_for_sleepers(self) -> bool {
        self.in_all > self.awake
    }

    /// No more bots run than there are cores, since some watch the wall clock. Where the referee
    /// itself has only that clock, a second game would take from the first one's time.
    pub fn for_all_cores() -> Self {
        match std::thread::available_parallelism() {
            Ok(cores) if tells_waiting_from_sleeping() => {
                Self { awake: cores.get(), in_all: cores.get() + MOST_SLEEPERS }
            }
            _ => Self::ONE,
        }
    }
}

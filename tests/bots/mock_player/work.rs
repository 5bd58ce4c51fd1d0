//! The ways in which the mock player uses a core.

use std::hint::spin_loop;
use std::thread;
use std::time::Duration;

#[cfg(unix)]
fn time_run() -> Duration {
    use rustix::time::{ClockId, clock_gettime};

    clock_gettime(ClockId::ThreadCPUTime).try_into().expect("a running time is not negative")
}

/// On Windows the referee goes by the wall clock, so that will do here too.
#[cfg(windows)]
fn time_run() -> Duration {
    std::time::UNIX_EPOCH.elapsed().expect("it is later than 1970")
}

/// Runs for this long, however long that takes on the wall clock.
pub fn compute(time: Duration) {
    let start = time_run();
    while time_run() - start < time {
        for _ in 0..1000 {
            spin_loop();
        }
    }
}

/// Runs on this thread and `more_threads` others.
pub fn compute_together(time: Duration, more_threads: usize) {
    for _ in 0..more_threads {
        thread::spawn(move || compute(time));
    }
    compute(time);
}

pub fn compute_in_relay(ms: u64) {
    for _ in 0..ms {
        let _ = thread::spawn(|| compute(Duration::from_millis(1))).join();
    }
}

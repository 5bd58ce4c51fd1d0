//! Lets only so many games run at once, without counting those whose bot is fast asleep.

use std::sync::{Arc, Condvar, Mutex, PoisonError};

use crate::base::lock;

/// Whoever has asked first is served first, so a bot that wakes is not kept waiting for long.
#[derive(Default)]
pub struct Cores {
    queue: Mutex<Queue>,
    has_moved: Condvar,
}

#[derive(Default)]
struct Queue {
    /// How many have asked for a core.
    asked: usize,
    /// So many of the first to ask may go on.
    admitted: usize,
}

/// It is given back when it is dropped.
pub struct Core<'a>(&'a Cores);

/// A core that others may use. Dropping this waits until there is one again.
pub struct Loan(Arc<Cores>);

impl Cores {
    /// For when none is taken.
    pub fn set_count(&self, count: usize) {
        *lock(&self.queue) = Queue { asked: 0, admitted: count };
    }

    pub fn take(&self) -> Core<'_> {
        self.wait_for_one();
        Core(self)
    }

    pub(super) fn lend(self: &Arc<Self>) -> Loan {
        self.free_one();
        Loan(Arc::clone(self))
    }

    fn wait_for_one(&self) {
        let mut queue = lock(&self.queue);
        queue.asked += 1;
        let place = queue.asked;
        let waited = self.has_moved.wait_while(queue, |queue| place > queue.admitted);
        drop(waited.unwrap_or_else(PoisonError::into_inner));
    }

    fn free_one(&self) {
        let mut queue = lock(&self.queue);
        queue.admitted += 1;
        // Waking nobody costs a system call too.
        if queue.asked >= queue.admitted {
            self.has_moved.notify_all();
        }
    }
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.0.free_one();
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.0.wait_for_one();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::SeqCst;
    use std::thread;

    use super::*;

    #[test]
    fn no_more_are_awake_than_there_are_cores() {
        let cores = Arc::new(Cores::default());
        cores.set_count(2);
        let awake = AtomicUsize::new(0);
        let work = || {
            assert!(awake.fetch_add(1, SeqCst) < 2);
            thread::yield_now();
            awake.fetch_sub(1, SeqCst);
        };
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    for _ in 0..20 {
                        let _core = cores.take();
                        work();
                        drop(cores.lend());
                        work();
                    }
                });
            }
        });
    }
}

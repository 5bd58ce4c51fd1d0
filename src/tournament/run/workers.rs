//! Runs the same work on several threads.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;

use crate::base::lock;
use crate::referee::Halt;

/// Calls `work` on `jobs` threads, this one among them, and returns the first halt.
pub fn run(jobs: usize, work: impl Fn() -> Result<(), Halt> + Sync) -> Result<(), Halt> {
    let first_halt = Mutex::new(None);
    let work_and_keep_halt = || {
        if let Err(halt) = work() {
            lock(&first_halt).get_or_insert(halt);
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs {
            let started = thread::Builder::new().spawn_scoped(scope, work_and_keep_halt);
            if started.is_err() {
                // Fewer threads than were asked for give the same result, only later.
                break;
            }
        }
        work_and_keep_halt();
    });
    match lock(&first_halt).take() {
        Some(halt) => Err(halt),
        None => Ok(()),
    }
}

/// Shares `items` out among `jobs` threads.
pub fn each<T: Sync>(
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<(), Halt> + Sync,
) -> Result<(), Halt> {
    let waiting = Mutex::new(items.iter());
    run(jobs.min(items.len()), || {
        loop {
            // The lock is let go at the end of this statement, so no thread holds it while it works.
            let next = lock(&waiting).next();
            match next {
                Some(item) => work(item)?,
                None => return Ok(()),
            }
        }
    })
}

/// Results that wait for those before them.
struct Queue<R, Take> {
    /// The place of the first item that has not been taken.
    next: usize,
    finished: BTreeMap<usize, R>,
    take: Take,
}

/// As [`each`], but hands each item and its result to `take` in their order, as soon as it can.
pub fn each_in_order<T: Sync, R: Send>(
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<R, Halt> + Sync,
    take: impl FnMut(&T, R) + Send,
) -> Result<(), Halt> {
    let queue = Mutex::new(Queue { next: 0, finished: BTreeMap::new(), take });
    each(jobs, &Vec::from_iter(0..items.len()), |&place| {
        let result = work(&items[place])?;
        let Queue { next, finished, take } = &mut *lock(&queue);
        finished.insert(place, result);
        while let Some(result) = finished.remove(next) {
            take(&items[*next], result);
            *next += 1;
        }
        Ok(())
    })
}

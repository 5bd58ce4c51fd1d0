//! Spreads a schedule's games over worker threads, one running game each.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::host::{Played, Venue};
use super::schedule::{EntrantId, Fixture};
use super::scoreboard::{Scoreboard, Slot};
use crate::players::Halt;
use crate::process::Supervisor;

/// Hears what happens during a run.
pub trait Observer: Sync {
    fn warn(&self, entrant: EntrantId, warning: &str);
}

/// What the workers share. A lock is cheaper than a channel, which would wake a thread each game.
struct Desk<'a> {
    board: &'a mut Scoreboard,
    /// For each lane, the games not yet handed out.
    waiting: Vec<Range<u64>>,
    /// The lanes that no worker has entered.
    fresh: Range<usize>,
    /// The lanes that have been entered and may still have games waiting.
    entered: Vec<usize>,
    halt: Option<Halt>,
}

pub fn play(
    venue: &dyn Venue,
    board: &mut Scoreboard,
    jobs: usize,
    supervisor: &Arc<Supervisor>,
    observer: &dyn Observer,
) -> Result<(), Halt> {
    let waiting: Vec<_> = board.lanes().map(|lane| 0..lane.game_count()).collect();
    let fresh = 0..waiting.len();
    let desk = Mutex::new(Desk { board, waiting, fresh, entered: Vec::new(), halt: None });
    let work = || {
        let mut host = venue.host(supervisor);
        let mut next = lock(&desk).next(None);
        while let Some((slot, fixture)) = next {
            let played = supervisor.check().and_then(|()| host.play(&fixture));
            let mut desk = lock(&desk);
            match played {
                Ok(played) => desk.record(slot, played, observer),
                Err(halt) => drop(desk.halt.get_or_insert(halt)),
            }
            next = desk.next(Some(slot.lane));
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs {
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                lock(&desk).halt = Some(Halt::Resources(error));
                break;
            }
        }
        work();
    });
    lock(&desk).halt.take().map_or(Ok(()), Err)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Desk<'_> {
    /// A worker stays in its lane, where its players' processes are already running. Then it
    /// takes a fresh lane, and when there is none it helps in the longest.
    fn next(&mut self, mut lane: Option<usize>) -> Option<(Slot, Fixture)> {
        while self.halt.is_none() {
            if let Some(found) = lane.and_then(|lane| self.next_in(lane)) {
                return Some(found);
            }
            self.entered.retain(|&lane| !self.waiting[lane].is_empty());
            let fresh = self.fresh.next().inspect(|&lane| self.entered.push(lane));
            let length = |&lane: &usize| self.waiting[lane].end - self.waiting[lane].start;
            lane = Some(fresh.or_else(|| self.entered.iter().copied().max_by_key(length))?);
        }
        None
    }

    fn next_in(&mut self, lane: usize) -> Option<(Slot, Fixture)> {
        let playable = |slot| Some((slot, self.board.still_to_play(slot)?));
        self.waiting[lane].by_ref().map(|game| Slot { lane, game }).find_map(playable)
    }

    fn record(&mut self, slot: Slot, played: Played, observer: &dyn Observer) {
        self.board.record(slot, &played.finishes);
        for (entrant, fault) in played.faults {
            self.board.record_fault(entrant, slot.game, fault);
        }
        for (entrant, warning) in played.warnings {
            observer.warn(entrant, &warning);
        }
    }
}

//! Spreads a schedule's games over worker threads, one running game each.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;

use super::host::{Host, Played};
use super::jobs::Jobs;
use super::ledger::Ledger;
use super::setup::Setup;
use super::workers;
use crate::base::lock;
use crate::process::Supervisor;
use crate::referee::Halt;
use crate::tournament::schedule::Fixture;
use crate::tournament::standings::{GAMES_TO_SHOW_LIFE, Scoreboard, Slot};

/// What the workers share. A lock is cheaper than a channel, which would wake a thread each game.
struct Dispatcher<'a> {
    setup: &'a Setup<'a>,
    board: &'a mut Scoreboard,
    ledger: &'a mut Ledger,
    /// The games that are handed out before any lane is entered.
    trials: VecDeque<Slot>,
    /// For each lane, the other games not yet handed out.
    waiting: Vec<Range<u64>>,
    /// The lanes that no worker has entered.
    fresh: Range<usize>,
    /// The lanes that have been entered and may still have games waiting.
    entered: Vec<usize>,
    is_halted: bool,
}

/// The games that one worker has been handed and has not yet played.
#[derive(Default)]
struct Batch {
    lane: Option<usize>,
    games: Range<u64>,
}

/// Plays every game that `board` still lacks.
pub fn play(
    setup: &Setup,
    board: &mut Scoreboard,
    ledger: &mut Ledger,
    jobs: Jobs,
) -> Result<(), Halt> {
    // Where bots may sleep on the side, those that hang should do so while the others still have games.
    let trial_games = if jobs.has_room_for_sleepers() { GAMES_TO_SHOW_LIFE.into() } else { 0 };
    let (mut trials, mut waiting) = (VecDeque::new(), Vec::new());
    for lane in 0..board.lane_count() {
        let games = board.lane(lane).game_count();
        let end_of_trial = games.min(trial_games);
        trials.extend((0..end_of_trial).map(|game| Slot { lane, game }));
        waiting.push(end_of_trial..games);
    }
    let keeps_moves = ledger.journal.is_some();
    let fresh = 0..board.lane_count();
    let dispatcher = Mutex::new(Dispatcher {
        setup,
        board,
        ledger,
        trials,
        waiting,
        fresh,
        entered: Vec::new(),
        is_halted: false,
    });
    setup.supervisor.cores.set_count(jobs.awake);
    workers::run(jobs.in_all, || {
        let ended = work(&dispatcher, &mut Host::new(setup, keeps_moves), &setup.supervisor);
        if ended.is_err() {
            // The other workers finish the games that they are playing, and get no more.
            lock(&dispatcher).is_halted = true;
        }
        ended
    })
}

/// One worker's loop. It holds the lock between games, and never during one.
fn work(
    dispatcher: &Mutex<Dispatcher>,
    host: &mut Host,
    supervisor: &Supervisor,
) -> Result<(), Halt> {
    let mut batch = Batch::default();
    loop {
        let _core = supervisor.cores.take();
        let Some((slot, fixture)) = lock(dispatcher).next(&mut batch) else { return Ok(()) };
        supervisor.check()?;
        let played = host.play(&fixture)?;
        lock(dispatcher).record(slot, &fixture, played)?;
    }
}

impl Dispatcher<'_> {
    /// The next game for the worker that holds `batch`, or `None` if it should stop.
    fn next(&mut self, batch: &mut Batch) -> Option<(Slot, Fixture)> {
        if self.is_halted {
            return None;
        }
        while let Some(slot) = self.trials.pop_front() {
            if let Some(fixture) = self.board.still_to_play(slot) {
                return Some((slot, fixture));
            }
        }
        loop {
            // A worker stays in its lane, where its players' processes are already running.
            if let Some(lane) = batch.lane
                && let Some(game) = self.next_in_lane(lane, &mut batch.games)
            {
                return Some(game);
            }
            batch.lane = Some(self.choose_lane()?);
        }
    }

    /// Takes from `games`, and refills them from the lane's waiting games when they run out.
    fn next_in_lane(&mut self, lane: usize, games: &mut Range<u64>) -> Option<(Slot, Fixture)> {
        loop {
            for game in games.by_ref() {
                let slot = Slot { lane, game };
                if let Some(fixture) = self.board.still_to_play(slot) {
                    return Some((slot, fixture));
                }
            }
            let waiting = &mut self.waiting[lane];
            if waiting.is_empty() {
                return None;
            }
            *games = self.board.lane(lane).batch(waiting.start);
            waiting.start = games.end;
        }
    }

    /// A fresh lane if there is one, and otherwise the lane that has the most games waiting.
    fn choose_lane(&mut self) -> Option<usize> {
        self.entered.retain(|&lane| !self.waiting[lane].is_empty());
        if let Some(lane) = self.fresh.next() {
            self.entered.push(lane);
            return Some(lane);
        }
        let games_waiting = |&lane: &usize| self.waiting[lane].end - self.waiting[lane].start;
        self.entered.iter().copied().max_by_key(games_waiting)
    }

    /// The journal comes first, so that the standings never hold a game that it lacks.
    fn record(&mut self, slot: Slot, fixture: &Fixture, played: Played) -> Result<(), Halt> {
        self.ledger.add_game(fixture, &played, self.setup)?;
        self.is_halted |=
            self.ledger.journal.as_mut().is_some_and(|journal| !journal.is_in_place());
        self.board.record(slot, &played.finishes);
        for (place, fault) in played.faults {
            self.board.record_fault(fixture.players[place], fixture.number, fault);
        }
        self.setup.observer.advance(1);
        Ok(())
    }
}

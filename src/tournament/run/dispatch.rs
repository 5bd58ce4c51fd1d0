//! Spreads a schedule's games over worker threads, one running game each.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::host::{Host, Played};
use super::tournament::Tournament;
use super::workers;
use crate::base::locks::lock;
use crate::base::observer::{Observer, Unwatched};
use crate::base::text::printable;
use crate::process::Supervisor;
use crate::referee::player::Halt;
use crate::tournament::journal::Journal;
use crate::tournament::plan::Plan;
use crate::tournament::schedule::{EntrantId, Fixture};
use crate::tournament::standings::{Scoreboard, Slot};

/// How a tournament is played, as opposed to what is played.
pub struct Run<'a> {
    pub jobs: usize,
    pub supervisor: Arc<Supervisor>,
    pub observer: &'a dyn Observer,
    pub journal: Option<&'a mut Journal>,
}

impl Run<'_> {
    /// For built-in players: one thread, no journal, and nobody watching.
    pub fn unattended() -> Self {
        Self { jobs: 1, supervisor: Arc::default(), observer: &Unwatched, journal: None }
    }
}

/// The kinds of warning that each entrant has had.
pub(super) type Warned = BTreeSet<(EntrantId, &'static str)>;

/// What the workers share. A lock is cheaper than a channel, which would wake a thread each game.
struct Dispatcher<'a> {
    plan: &'a Plan,
    board: &'a mut Scoreboard,
    journal: Option<&'a mut Journal>,
    observer: &'a dyn Observer,
    warned: &'a mut Warned,
    /// For each lane, the games not yet handed out.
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
pub(super) fn play(
    tournament: &Tournament,
    board: &mut Scoreboard,
    run: &mut Run,
    warned: &mut Warned,
) -> Result<(), Halt> {
    let mut waiting = Vec::new();
    for lane in 0..board.lane_count() {
        waiting.push(0..board.lane(lane).game_count());
    }
    let keeps_moves = run.journal.is_some();
    let dispatcher = Mutex::new(Dispatcher {
        plan: &tournament.plan,
        fresh: 0..board.lane_count(),
        board,
        journal: run.journal.as_deref_mut(),
        observer: run.observer,
        warned,
        waiting,
        entered: Vec::new(),
        is_halted: false,
    });
    let supervisor = &run.supervisor;
    workers::run(run.jobs, || {
        let mut host = Host::new(tournament, supervisor, keeps_moves);
        let ended = work(&dispatcher, &mut host, supervisor);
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
    let mut next = lock(dispatcher).next(&mut batch);
    while let Some((slot, fixture)) = next {
        supervisor.check()?;
        let played = host.play(&fixture)?;
        let mut dispatcher = lock(dispatcher);
        dispatcher.record(slot, &fixture, played)?;
        next = dispatcher.next(&mut batch);
    }
    Ok(())
}

impl Dispatcher<'_> {
    /// The next game for the worker that holds `batch`, or `None` if it should stop.
    fn next(&mut self, batch: &mut Batch) -> Option<(Slot, Fixture)> {
        if self.is_halted {
            return None;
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
        if let Some(journal) = &mut self.journal {
            journal.append(&played.journal_line)?;
            self.is_halted |= !journal.is_in_place();
        }
        self.board.record(slot, &played.finishes);
        for (place, fault) in played.faults {
            self.board.record_fault(fixture.players[place], fixture.number, fault);
        }
        for (entrant, warning) in played.warnings {
            if self.warned.insert((entrant, warning.kind())) {
                let name = &self.plan.entrants[entrant].name;
                self.observer.warn(&format!("{}: {}", printable(name), warning.message()));
                if let Some(journal) = &mut self.journal {
                    journal.append_warning(name, &warning)?;
                }
            }
        }
        self.observer.advance(1);
        Ok(())
    }
}

//! What a game's thread shares with the requests of its page, and the loop of that thread.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::base::lock;
use crate::front::seated::{Scene, Sitting, Stage};

/// A browser lets a hidden tab ask only once a minute.
const TIME_UNSEEN: Duration = Duration::from_secs(180);
/// Enough for a page to be loaded again.
const TIME_AFTER_LEAVING: Duration = Duration::from_secs(10);
/// A step is answered after the others' moves if those take no longer than this.
const QUICK: Duration = Duration::from_millis(200);

const LEFT: &str = "its page was closed, so the game was ended with its programs";
const EVICTED: &str = "too many games were open, so this one was ended with its programs";

#[derive(Clone)]
pub enum Order {
    Play(String),
    GiveUp,
}

pub struct Room {
    shown: Mutex<Shown>,
    /// Is notified of every change to that.
    change: Condvar,
    has_processes: bool,
}

pub struct Shown {
    /// `None` until the game has begun.
    pub scene: Option<Scene>,
    pub version: u64,
    /// Why the last move was refused.
    pub refusal: Option<String>,
    /// It stays until it has been carried out.
    order: Option<Order>,
    /// When a game with processes is ended, unless its page is seen again.
    deadline: Instant,
    is_evicted: bool,
    /// Its thread has ended, and so have its processes.
    is_closed: bool,
}

impl Shown {
    fn is_asking(&self) -> bool {
        matches!(self.scene, Some(Scene { stage: Stage::Asked(_), .. })) && self.order.is_none()
    }
}

impl Room {
    pub fn new(has_processes: bool) -> Self {
        let deadline = Instant::now() + TIME_UNSEEN;
        let shown = Shown {
            scene: None,
            version: 0,
            refusal: None,
            order: None,
            deadline,
            is_evicted: false,
            is_closed: false,
        };
        Self { shown: Mutex::new(shown), change: Condvar::new(), has_processes }
    }

    pub fn shown(&self) -> MutexGuard<'_, Shown> {
        lock(&self.shown)
    }

    fn update(&self, change: impl FnOnce(&mut Shown)) {
        change(&mut self.shown());
        self.change.notify_all();
    }

    fn wait(&self, most: Duration, is_done: impl Fn(&Shown) -> bool) -> MutexGuard<'_, Shown> {
        let waited = self.change.wait_timeout_while(self.shown(), most, |shown| !is_done(shown));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    // The requests' side.

    /// Fails with the reason if the game could not begin.
    pub fn wait_for_first_scene(&self) -> Result<(), String> {
        let shown = self.wait(Duration::MAX, |shown| shown.scene.is_some() || shown.is_closed);
        if shown.scene.is_none() {
            return Err(shown.refusal.clone().unwrap_or_default());
        }
        drop(shown);
        self.wait_for_quick_moves();
        Ok(())
    }

    /// Returns why it was refused, if it was. An order out of turn is dropped.
    pub fn order(&self, order: Option<Order>) -> Option<String> {
        self.attend();
        self.update(|shown| {
            shown.refusal = None;
            if shown.is_asking() {
                shown.order = order;
            }
        });
        drop(self.wait(Duration::MAX, |shown| shown.order.is_none() || shown.is_closed));
        self.wait_for_quick_moves();
        self.shown().refusal.clone()
    }

    fn wait_for_quick_moves(&self) {
        drop(self.wait(QUICK, |shown| shown.is_asking() || shown.is_closed));
    }

    pub fn attend(&self) -> u64 {
        let mut shown = self.shown();
        shown.deadline = Instant::now() + TIME_UNSEEN;
        shown.version
    }

    pub fn leave(&self) {
        self.update(|shown| shown.deadline = Instant::now() + TIME_AFTER_LEAVING);
    }

    pub fn deadline(&self) -> Instant {
        self.shown().deadline
    }

    pub fn has_closed(&self) -> bool {
        self.shown().is_closed
    }

    /// Ends the game, and says whether its processes have gone by the `deadline`.
    pub fn evict(&self, deadline: Instant) -> bool {
        self.update(|shown| shown.is_evicted = true);
        self.wait(deadline.saturating_duration_since(Instant::now()), |shown| shown.is_closed)
            .is_closed
    }

    // The thread's side.

    /// `hold` seats everybody, and has the function that it is given play the game.
    pub fn host(&self, hold: impl FnOnce(&dyn Fn(&mut Sitting)) -> anyhow::Result<()>) {
        /// No request may wait for ever, whatever becomes of the thread.
        struct Closing<'a>(&'a Room);

        impl Drop for Closing<'_> {
            fn drop(&mut self) {
                self.0.update(|shown| shown.is_closed = true);
            }
        }

        let _closing = Closing(self);
        if let Err(error) = hold(&|sitting| self.play(sitting)) {
            self.update(|shown| shown.refusal = Some(format!("{error:#}")));
        }
    }

    fn play(&self, sitting: &mut Sitting) {
        self.show(sitting.scene(), None);
        let mut last_shown = Instant::now();
        while !sitting.has_ended() {
            let mut refusal = None;
            if let Some(reason) = self.reason_to_end() {
                sitting.abandon(reason);
            } else if sitting.is_busy() {
                sitting.work();
                // A scene costs a replay of the whole game, so quick moves are shown together.
                let is_due = sitting.shows_others() && last_shown.elapsed() >= QUICK;
                if sitting.is_waiting_for_others() && !is_due {
                    continue;
                }
            } else {
                match self.wait_for_order() {
                    Some(Order::Play(typed)) => refusal = sitting.play(&typed).err(),
                    Some(Order::GiveUp) => sitting.give_up(),
                    None => continue,
                }
            }
            self.show(sitting.scene(), refusal.map(|refusal| refusal.to_string()));
            last_shown = Instant::now();
        }
    }

    fn show(&self, scene: Scene, refusal: Option<String>) {
        self.update(|shown| {
            (shown.scene, shown.refusal, shown.order) = (Some(scene), refusal, None);
            shown.version += 1;
        });
    }

    fn reason_to_end(&self) -> Option<&'static str> {
        let shown = self.shown();
        let is_left = self.has_processes && Instant::now() >= shown.deadline;
        shown.is_evicted.then_some(EVICTED).or(is_left.then_some(LEFT))
    }

    /// `None` if it is time to look for a reason to end.
    fn wait_for_order(&self) -> Option<Order> {
        let deadline = self.deadline();
        let patience = if self.has_processes {
            deadline.saturating_duration_since(Instant::now())
        } else {
            Duration::MAX
        };
        self.wait(patience, |shown| {
            shown.order.is_some() || shown.is_evicted || shown.deadline < deadline
        })
        .order
        .clone()
    }
}

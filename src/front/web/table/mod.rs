//! A table game in a browser.
//!
//! Each game has a thread, which holds its sitting and so its processes. The two talk through a
//! [`Room`]: the page's steps go in, and scenes come out. `page` shows the latest scene.

mod card;
mod drawing;
mod page;
mod room;

use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use maud::{Markup, html};

use super::guard::Refused;
use super::visit::{Act, Frame, Played, Setup, Step};
use crate::base::text::{listed, quoted};
use crate::base::{Observer, lock};
use crate::front::seated::{Invitation, Next, Offer, Stage, Wishes};
use room::{Order, Room};

/// Of games that have processes. One more ends the one whose page was seen longest ago.
const MOST_WITH_PROCESSES: usize = 8;
const TIME_TO_MAKE_ROOM: Duration = Duration::from_secs(8);

/// The table games that the server offers.
pub struct Tables {
    offered: Vec<(Arc<Invitation>, Offer)>,
    observer: Arc<dyn Observer + Send>,
    with_processes: Mutex<Vec<Weak<Room>>>,
}

/// One game, as its page sees it.
pub struct Seated {
    setup: Setup,
    room: Arc<Room>,
    /// The picks so far of a move that needs several.
    picked: Vec<usize>,
    /// What stays in the field for a typed move.
    entry: String,
}

impl Tables {
    /// Fails unless each game can begin. The `observer` hears what their programs do wrong.
    pub fn new(
        invitations: Vec<Invitation>,
        observer: Arc<dyn Observer + Send>,
    ) -> anyhow::Result<Self> {
        let mut offered = Vec::new();
        for invitation in invitations {
            let offer = invitation.offer(&*observer)?;
            offered.push((Arc::new(invitation), offer));
        }
        Ok(Self { offered, observer, with_processes: Mutex::default() })
    }

    pub(super) fn cards(&self) -> Markup {
        html! { @for (_, offer) in &self.offered { (card::card(offer)) } }
    }

    /// `None` if the form is for no game of these.
    pub(super) fn begin(&self, setup: &Setup) -> Option<Result<Seated, Refused>> {
        let (invitation, offer) =
            self.offered.iter().find(|(_, offer)| offer.name == setup.game)?;
        Some(wishes(setup, offer).and_then(|wishes| self.seat(invitation, wishes)).map(|room| {
            Seated { setup: setup.clone(), room, picked: Vec::new(), entry: String::new() }
        }))
    }

    fn seat(&self, invitation: &Arc<Invitation>, wishes: Wishes) -> Result<Arc<Room>, Refused> {
        let room = Arc::new(Room::new(invitation.starts_processes()));
        if invitation.starts_processes() {
            self.admit(&room)?;
        }
        let (own, invitation, observer) =
            (Arc::clone(&room), Arc::clone(invitation), Arc::clone(&self.observer));
        let host = move || own.host(|attend| invitation.hold(&wishes, &*observer, attend));
        thread::Builder::new().spawn(host).map_err(|_| Refused::broken())?;
        room.wait_for_first_scene().map_err(Refused::bad_form)?;
        Ok(room)
    }

    fn admit(&self, room: &Arc<Room>) -> Result<(), Refused> {
        let deadline = Instant::now() + TIME_TO_MAKE_ROOM;
        let mut rooms = lock(&self.with_processes);
        rooms.retain(|room| room.upgrade().is_some_and(|room| !room.has_closed()));
        if rooms.len() >= MOST_WITH_PROCESSES {
            let oldest = rooms.iter().filter_map(Weak::upgrade).min_by_key(|room| room.deadline());
            if oldest.is_some_and(|oldest| !oldest.evict(deadline)) {
                return Err(Refused::busy());
            }
        }
        rooms.push(Arc::downgrade(room));
        Ok(())
    }
}

fn wishes(setup: &Setup, offer: &Offer) -> Result<Wishes, Refused> {
    if let Some(opponent) =
        setup.opponent.as_deref().filter(|name| !offer.strategies.contains(name))
    {
        let known = listed(&offer.strategies, "or");
        let fix =
            if known.is_empty() { "leave it out".to_owned() } else { format!("choose {known}") };
        return Err(Refused::bad_form(format!(
            "there is no opponent {} here; {fix}",
            quoted(opponent)
        )));
    }
    if let Some(seats) = setup.seats.filter(|seats| !offer.sizes.contains(seats)) {
        return Err(Refused::bad_form(format!(
            "there is no table of {seats} here; choose {}",
            listed(&offer.sizes, "or")
        )));
    }
    Ok(Wishes { seat: setup.seat, seats: setup.seats, strategy: setup.opponent.clone() })
}

impl Seated {
    /// The move that is whole with this pick, if one is.
    fn pick(&mut self, place: usize) -> Option<String> {
        let shown = self.room.shown();
        let Stage::Asked(question) = &shown.scene.as_ref()?.stage else { return None };
        let picked = [&self.picked[..], &[place]].concat();
        match question.after(&picked)? {
            Next::Move(action) => return Some(action.typed.clone()),
            Next::Picks(_) => self.picked = picked,
        }
        None
    }
}

impl Played for Seated {
    fn take(&mut self, step: Step) {
        self.entry.clear();
        let order = match (step.pick, step.act) {
            (Some(place), _) => self.pick(place).map(Order::Play),
            (_, Some(Act::Enter)) => Some(Order::Play(step.entry.clone())),
            (_, Some(Act::GiveUp)) => Some(Order::GiveUp),
            _ => {
                self.picked.pop();
                None
            }
        };
        if order.is_some() {
            self.picked.clear();
        }
        if self.room.order(order).is_some() {
            self.ignore(step);
        }
    }

    fn ignore(&mut self, step: Step) {
        self.entry = step.entry;
    }

    fn page(&self, frame: Frame) -> Markup {
        self.attend();
        page::page(self, &self.room.shown(), frame)
    }

    fn attend(&self) -> u64 {
        self.room.attend()
    }

    fn leave(&self) {
        self.room.leave();
    }
}

impl Drop for Seated {
    fn drop(&mut self) {
        self.room.evict(Instant::now());
    }
}

//! Many games among many players: who plays what, who is disqualified, and how they rank.

mod discipline;
mod entrant;
mod host;
mod runner;
mod schedule;
mod scoreboard;
mod standings;
mod statistics;

use std::sync::Arc;

pub use entrant::{Entrant, entrants_from_arguments};
pub use runner::Observer;
pub use standings::{Figures, Standings};

use crate::catalog::{self, Contest, Deals};
use crate::games::{BadRules, GameName, RuleChoices};
use crate::players::Halt;
use crate::process::{Clock, Supervisor};
use host::Venue;
use schedule::Lane;
use scoreboard::Scoreboard;

/// All that decides a tournament's result, apart from the players' answers.
pub struct Plan {
    pub game: GameName,
    pub rules: RuleChoices,
    pub deals: Deals,
    pub seed: String,
    pub entrants: Vec<Entrant>,
    pub clock: Clock,
    pub max_faults: Option<u32>,
}

/// A plan that has been checked, so that no game starts if anything in it is wrong.
pub struct Tournament<'a> {
    plan: &'a Plan,
    venue: Box<dyn Venue + 'a>,
}

impl<'a> Tournament<'a> {
    pub fn new(plan: &'a Plan) -> Result<Self, BadRules> {
        Ok(Self { plan, venue: catalog::with_game(plan.game, &plan.rules, plan)? })
    }

    /// Plays the games on `jobs` threads. After a halt, the standings cover the finished games.
    pub fn play(
        &self,
        jobs: usize,
        supervisor: &Arc<Supervisor>,
        observer: &dyn Observer,
    ) -> (Standings, Option<Halt>) {
        let Contest::Guesses { .. } = self.venue.contest();
        let (entrants, deals) = (self.plan.entrants.len(), self.venue.deal_count());
        let lanes = (0..entrants).map(|entrant| Lane::Alone { entrant, deals: 0..deals });
        let mut board = Scoreboard::new(lanes.collect(), entrants, self.plan.max_faults);
        let halt = runner::play(&*self.venue, &mut board, jobs, supervisor, observer).err();
        (Standings::of_league(self.plan, self.venue.contest(), board), halt)
    }
}

//! Plays one scheduled game at a table. This is where a tournament meets the game's own type.

use std::sync::Arc;

use super::Plan;
use super::entrant::Plays;
use super::schedule::{EntrantId, Fixture};
use super::scoreboard::Finish;
use crate::catalog::{Contest, Dealer, Job, Playable};
use crate::game::{Outcome, Status};
use crate::games::BadRules;
use crate::players::{BuiltIn, Halt, Player, Strategy};
use crate::process::{Launch, Subprocess, Supervisor};
use crate::referee::{Fault, Referee};
use crate::seed::Key;
use crate::table::Table;
use crate::text::quoted;

/// A plan's game and entrants, ready to play and shared by all workers.
pub trait Venue: Sync {
    fn contest(&self) -> Contest;

    fn deal_count(&self) -> u64;

    fn host(&self, supervisor: &Arc<Supervisor>) -> Box<dyn Host + '_>;
}

/// One worker's table. It keeps the players of its last game, and no others.
pub trait Host {
    fn play(&mut self, fixture: &Fixture) -> Result<Played, Halt>;
}

/// A finished game.
pub struct Played {
    pub finishes: Vec<Finish>,
    pub faults: Vec<(EntrantId, Fault)>,
    pub warnings: Vec<(EntrantId, String)>,
}

struct VenueFor<'a, G: Playable> {
    plan: &'a Plan,
    run: Key,
    contest: Contest,
    dealer: Dealer<G>,
    entrants: Vec<Source<'a, G>>,
}

enum Source<'a, G> {
    Strategy(Arc<dyn Strategy<G>>),
    Command(&'a Launch),
}

impl<'a> Job for &'a Plan {
    type Output = Box<dyn Venue + 'a>;

    fn run<G: Playable>(self, rules: Arc<G::Rules>) -> Result<Self::Output, BadRules> {
        let source = |entrant: &'a super::Entrant| match &entrant.plays {
            Plays::Command(launch) => Ok(Source::Command(launch)),
            Plays::BuiltIn(name) => {
                G::strategy(name, &rules).map(Source::Strategy).map_err(|problem| {
                    BadRules(format!("player {}: {problem}", quoted(&entrant.name)))
                })
            }
        };
        let entrants = self.entrants.iter().map(source).collect::<Result<_, _>>()?;
        let run = Key::from_seed(&self.seed);
        let dealer = G::dealer(&rules, &self.deals, run)?;
        Ok(Box::new(VenueFor { plan: self, run, contest: G::contest(&rules), dealer, entrants }))
    }
}

impl<G: Playable> Venue for VenueFor<'_, G> {
    fn contest(&self) -> Contest {
        self.contest
    }

    fn deal_count(&self) -> u64 {
        self.dealer.count
    }

    fn host(&self, supervisor: &Arc<Supervisor>) -> Box<dyn Host + '_> {
        Box::new(HostFor { venue: self, supervisor: Arc::clone(supervisor), seated: Vec::new() })
    }
}

struct HostFor<'a, G: Playable> {
    venue: &'a VenueFor<'a, G>,
    supervisor: Arc<Supervisor>,
    seated: Vec<(EntrantId, Box<dyn Player<G>>)>,
}

impl<G: Playable> HostFor<'_, G> {
    fn player(&mut self, entrant: EntrantId) -> Box<dyn Player<G>> {
        if let Some(index) = self.seated.iter().position(|&(seated, _)| seated == entrant) {
            return self.seated.swap_remove(index).1;
        }
        match &self.venue.entrants[entrant] {
            Source::Strategy(strategy) => Box::new(BuiltIn::new(Arc::clone(strategy))),
            &Source::Command(launch) => {
                let (clock, supervisor) = (self.venue.plan.clock, Arc::clone(&self.supervisor));
                Box::new(Subprocess::new(launch.clone(), clock, supervisor))
            }
        }
    }
}

impl<G: Playable> Host for HostFor<'_, G> {
    fn play(&mut self, &Fixture { deal, ref players }: &Fixture) -> Result<Played, Halt> {
        let VenueFor { plan, run, contest, dealer, .. } = self.venue;
        let seated = players.iter().map(|&entrant| Some(self.player(entrant))).collect();
        self.seated.clear();

        let retries = vec![plan.clock.retries; players.len()];
        let referee = Referee::new(dealer.start(deal, players.len()), retries);
        let mut table = Table::new(referee, seated, |seat| run.player_seed(deal, seat));
        let Status::Over(outcome) = table.run()? else { unreachable!("no seat is open") };
        let (referee, seated) = table.finish();
        self.seated.extend(players.iter().copied().zip(seated));

        let record = referee.into_record();
        let mut played = Played { finishes: Vec::new(), faults: Vec::new(), warnings: Vec::new() };
        for (seat, (entrant, player)) in self.seated.iter_mut().enumerate() {
            let fault = record.fault(seat);
            played.finishes.push(Finish {
                score: score(*contest, &outcome),
                moved: record.has_legal_move(seat),
                fault: fault.map(|fault| fault.kind),
            });
            played.faults.extend(fault.map(|fault| (*entrant, fault.clone())));
            played.warnings.extend(player.take_warning().map(|warning| (*entrant, warning)));
        }
        Ok(played)
    }
}

/// A game that is not solved is charged one guess more than the most allowed.
fn score(Contest::Guesses { max_guesses }: Contest, outcome: &Outcome) -> u16 {
    match outcome {
        Outcome::Solved(guesses) => *guesses as u16,
        Outcome::Unsolved(_) => max_guesses as u16 + 1,
    }
}

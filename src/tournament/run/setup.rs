//! A plan that has been checked, so that no game starts if anything in it is wrong.

use std::sync::Arc;

use super::lineup::Lineup;
use super::programs::Workshop;
use crate::base::Observer;
use crate::base::files::make_folder;
use crate::base::text::first_few;
use crate::config::RunDescription;
use crate::games::Dealer;
use crate::process::{Supervisor, Trace};
use crate::referee::Halt;
use crate::tournament::bad_entrant::check_names;
use crate::tournament::plan::{Dimensions, Plan};
use crate::tournament::schedule::EntrantId;

/// All that the workers of a run share, and that none of them changes.
pub struct Setup<'a> {
    pub plan: Plan,
    pub dimensions: Dimensions,
    pub dealer: Dealer,
    pub lineup: Lineup,
    pub trace: Option<Arc<Trace>>,
    pub is_watched: bool,
    pub supervisor: Arc<Supervisor>,
    pub observer: &'a dyn Observer,
    /// Why it may play no game, if it may only show those that its journal has.
    refusal: Option<String>,
}

impl<'a> Setup<'a> {
    pub fn new(
        mut plan: Plan,
        description: &RunDescription,
        refusal: Option<String>,
        supervisor: Arc<Supervisor>,
        observer: &'a dyn Observer,
    ) -> anyhow::Result<Self> {
        check_names(&plan.entrants)?;
        plan.put_missing_last();
        let dealer = plan.dealer()?;
        let dimensions = plan.dimensions(Some(dealer.count()))?;
        let trace_folder = description.settings.running.trace.as_deref();
        trace_folder.map(make_folder).transpose()?;
        let trace = trace_folder.map(|folder| Arc::new(Trace::new(folder.to_owned())));
        let workshop = Workshop::new(&plan, description, refusal.is_none(), &supervisor, observer)?;
        let lineup = Lineup::new(&plan, &dealer, description, workshop)?;
        let is_watched = description.settings.scheduling.watch;
        Ok(Self {
            plan,
            dimensions,
            dealer,
            lineup,
            trace,
            is_watched,
            supervisor,
            observer,
            refusal,
        })
    }

    pub fn may_play(&self) -> bool {
        self.refusal.is_none()
    }

    /// Makes these entrants ready to play.
    pub fn build(&self, entrants: &[EntrantId], jobs: usize) -> Result<(), Halt> {
        self.permit(entrants)?;
        self.lineup.build(entrants, jobs, &self.supervisor, self.observer)
    }

    /// Fails if anybody is to play in a run that may play nothing.
    pub fn permit(&self, entrants: &[EntrantId]) -> Result<(), Halt> {
        let Some(reason) = self.refusal.as_ref().filter(|_| !entrants.is_empty()) else {
            return Ok(());
        };
        let mut players =
            Vec::from_iter(entrants.iter().map(|&entrant| &self.plan.entrants[entrant]));
        // A baseline mostly plays only because somebody else does.
        if players.iter().any(|player| !player.is_baseline) {
            players.retain(|player| !player.is_baseline);
        }
        let names = first_few(players.iter().map(|player| player.name.clone()).collect());
        Err(Halt::Refused(format!("there are games to play for {names}, but {reason}")))
    }
}

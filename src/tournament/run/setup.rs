//! A plan that has been checked, so that no game starts if anything in it is wrong.

use std::sync::Arc;

use super::lineup::Lineup;
use super::workers;
use crate::base::Observer;
use crate::base::files::make_folder;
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
    pub supervisor: Arc<Supervisor>,
    pub observer: &'a dyn Observer,
}

impl<'a> Setup<'a> {
    pub fn new(
        mut plan: Plan,
        description: &RunDescription,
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
        let lineup = Lineup::new(&plan, &dealer, description, observer)?;
        Ok(Self { plan, dimensions, dealer, lineup, trace, supervisor, observer })
    }

    /// All builds end before any game starts, so that no compiler slows a player's clock.
    pub fn build(
        &self,
        entrants: impl Iterator<Item = EntrantId>,
        jobs: usize,
    ) -> Result<(), Halt> {
        let unbuilt = Vec::from_iter(entrants.filter(|&entrant| self.lineup.needs_build(entrant)));
        self.observer.begin("builds", unbuilt.len() as u64);
        workers::each(jobs, &unbuilt, |&entrant| {
            self.lineup.build(entrant, &self.supervisor)?;
            self.observer.advance(1);
            Ok(())
        })
    }
}

//! Whether a new version of a bot is better than the old: `pegboard compare`.
//!
//! The two play a gauntlet, in which the old one is the baseline and so takes any other seats. They
//! play a batch of deals, and then more, until the [`Comparison`] has a verdict.

mod verdict;

use std::path::PathBuf;

use anyhow::{Context, Result};

pub use verdict::{Comparison, Verdict};

use super::review::Reviewing;
use crate::base::Observer;
use crate::config::RunDescription;
use crate::process::Supervisor;
use crate::referee::{Ejection, Halt};
use crate::tournament::{Penalty, Plan, Policy, Run, Standings, entrants_of_flags};
use verdict::next_look;

const OLD: &str = "OLD";
const NEW: &str = "NEW";
/// An old version that makes no move in this many deals is not waited for in any more.
const TRIAL_DEALS: u64 = 3;

pub struct Compared {
    pub comparison: Comparison,
    /// What the difference is in.
    pub measure: &'static str,
    pub standings: Standings,
}

/// A fault costs only its game.
struct Lenient;

impl Policy for Lenient {
    fn adapt(&self, plan: &mut Plan) {
        plan.penalty = Penalty::Forfeits;
    }
}

/// Its one `player` is the new version, and its one `baseline` the old.
pub fn compare(
    mut description: RunDescription,
    most_deals: u64,
    margin: f64,
    observer: &dyn Observer,
) -> Result<Compared> {
    let mut entrants = entrants_of_flags(&description.settings.players)?;
    entrants[0].name = NEW.to_owned();
    entrants[1].name = OLD.to_owned();
    let (journal, _scratch) = description.journal_in_any_case()?;
    description.settings.dealing.games = Some(TRIAL_DEALS.min(most_deals));
    let mut run = Run::open(&description, entrants, &Lenient, Supervisor::new()?, observer)?;
    run.begin(&description)?;

    let mut standings = play(&mut run)?;
    // A new version that starts and crashes is worse. One that cannot start is a slip.
    let is_absent =
        standings.first_faults.iter().any(|first| first.fault.kind.ejection() == Ejection::Absent);
    standings.refuse_dead(|name| name == OLD || is_absent)?;

    let mut differences =
        Differences { journals: vec![journal], measure: "mean", ..Differences::default() };
    let mut deals = 0;
    loop {
        deals = next_look(deals).min(most_deals);
        if deals > TRIAL_DEALS {
            run.set_deals(deals)?;
            standings = play(&mut run)?;
        }
        let by_deal = differences.by_deal(run.plan(), &standings, observer)?;
        let comparison = Comparison::new(&by_deal, run.plan().better_mean(), margin);
        if comparison.verdict != Verdict::Undecided || deals == most_deals {
            return Ok(Compared { comparison, measure: differences.measure, standings });
        }
    }
}

fn play(run: &mut Run) -> Result<Standings, Halt> {
    let (standings, ended) = run.play();
    ended.map(|()| standings)
}

/// The new less the old. It reviews each game only once.
#[derive(Default)]
struct Differences {
    journals: Vec<PathBuf>,
    reviewing: Reviewing,
    /// Of the new and of the old.
    reviewed: [Vec<(u64, f64)>; 2],
    measure: &'static str,
}

impl Differences {
    fn by_deal(
        &mut self,
        plan: &Plan,
        standings: &Standings,
        observer: &dyn Observer,
    ) -> Result<Vec<f64>> {
        let new = standings.row(NEW).context("the new version has played no game")?;
        let Some(old) = standings.row(OLD) else {
            // At a table the old version has no row, and has the rest of the points.
            self.measure = "share of the points";
            return Ok(new.by_deal.iter().map(|share| 2.0 * share - 1.0).collect());
        };
        if let Some(reviews) = self.reviewing.review(&self.journals, plan, observer)? {
            self.measure = "mean without luck";
            self.reviewing.reviewed_up_to = new.games;
            for (reviewed, name) in self.reviewed.iter_mut().zip([NEW, OLD]) {
                reviewed.extend(reviews.by_game(name).unwrap_or_default());
            }
        }
        let new = standings.by_deal(new, &self.reviewed[0]);
        let old = standings.by_deal(old, &self.reviewed[1]);
        Ok(new.iter().zip(old).map(|(new, old)| new - old).collect())
    }
}

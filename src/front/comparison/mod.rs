//! Whether a new version of a bot is better than the old: `pegboard compare`.
//!
//! The two play a gauntlet, in which the old one is the baseline and so takes any other seats. They
//! play a batch of deals, and then more, until the [`Comparison`] has a verdict.

mod verdict;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result};

pub use verdict::{Comparison, Verdict};

use super::review::Reviewing;
use super::spare_journal::SpareJournal;
use crate::base::Observer;
use crate::config::RunDescription;
use crate::games::Better;
use crate::process::Supervisor;
use crate::referee::Ejection;
use crate::tournament::journal::Journal;
use crate::tournament::{Penalty, Plan, Policy, Run, Standings, Tally, entrants_of_flags};
use verdict::{Scale, next_look};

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

/// A fault costs only its game, and a version that has changed since the journal plays again.
struct Comparing;

impl Policy for Comparing {
    fn adapt(&self, plan: &mut Plan) {
        plan.penalty = Penalty::Forfeits;
        plan.add_yardstick(OLD);
    }

    fn plays_again(&self) -> bool {
        true
    }

    fn resume(&self, plan: &mut Plan, journal: &Journal, _up_to_date: &BTreeSet<String>) {
        if let Some(deals) = journal.deals() {
            plan.deals = deals.clone();
        }
    }
}

/// Its one `player` is the new version, and its one `baseline` the old.
pub fn compare(
    mut description: RunDescription,
    most_deals: u64,
    margin: Option<f64>,
    observer: &dyn Observer,
) -> Result<Compared> {
    let mut entrants = entrants_of_flags(&description.settings.players)?;
    entrants[0].name = NEW.to_owned();
    entrants[1].name = OLD.to_owned();
    let _spare = SpareJournal::unless_given(&mut description)?;
    let journals = Vec::from_iter(description.settings.resuming.journal.clone());
    let trial_deals = TRIAL_DEALS.min(most_deals);
    description.settings.dealing.games = Some(trial_deals);
    let mut run = Run::open(&description, entrants, &Comparing, Supervisor::new()?, observer)?;
    run.begin(&description)?;

    let standings = play(&mut run, trial_deals)?;
    // A new version that starts and crashes is worse. One that cannot start is a slip.
    let is_absent =
        standings.first_faults.iter().any(|first| first.fault.kind.ejection() == Ejection::Absent);
    standings.refuse_dead(|name| name == OLD || is_absent)?;

    let mut versions = Versions { journals, ..Versions::default() };
    let mut deals = 0;
    loop {
        deals = next_look(deals).min(most_deals);
        let standings = play(&mut run, deals)?;
        let (comparison, measure) = versions.compare(run.plan(), &standings, margin, observer)?;
        if comparison.verdict != Verdict::Undecided
            || comparison.is_one_sample
            || deals == most_deals
        {
            return Ok(Compared { comparison, measure, standings });
        }
    }
}

fn play(run: &mut Run, deals: u64) -> Result<Standings> {
    run.set_deals(deals)?;
    let (standings, ended) = run.play();
    ended?;
    Ok(standings)
}

/// It reviews each game only once.
#[derive(Default)]
struct Versions {
    journals: Vec<PathBuf>,
    reviewing: Reviewing,
    /// What the new and the old have made of each deal, with the luck taken out.
    without_luck: [Vec<f64>; 2],
}

impl Versions {
    /// Returns what the difference is in, too.
    fn compare(
        &mut self,
        plan: &Plan,
        standings: &Standings,
        margin: Option<f64>,
        observer: &dyn Observer,
    ) -> Result<(Comparison, &'static str)> {
        let contest = plan.game.contest(&plan.rules)?;
        if plan.has_opponents(&contest) && !contest.is_ranked_by_wins() {
            // Those games are left out.
            standings.refuse_mostly_faulty()?;
        }
        let row = |name| standings.row(name).context("no game has been played to its end");
        let new = row(NEW)?;
        // Where wins count, the old version has no row, and has the rest of the points.
        let old_by_deal = if contest.is_ranked_by_wins() {
            new.by_deal.iter().map(|share| 1.0 - share).collect()
        } else {
            row(plan.yardstick(OLD))?.by_deal.clone()
        };
        let tally = match new.pairings.get(OLD) {
            Some(pairing) => pairing.tally,
            None => tally_of_deals(&new.by_deal, &old_by_deal, contest.better()),
        };

        self.reviewing.numbers = Some(self.without_luck[0].len() as u64 + 1..=new.games);
        let reviews = self.reviewing.review(&self.journals, plan, standings, observer)?;
        let ([new_by_deal, old_by_deal], measure) = match reviews {
            Some(reviews) => {
                for (by_deal, name) in self.without_luck.iter_mut().zip([NEW, OLD]) {
                    by_deal.extend(reviews.of(name).iter().flat_map(|review| &review.by_game));
                }
                (self.without_luck.each_ref(), "mean without luck")
            }
            None if contest.is_ranked_by_wins() => {
                ([&new.by_deal, &old_by_deal], "share of the points")
            }
            None => ([&new.by_deal, &old_by_deal], "mean"),
        };
        let differences =
            Vec::from_iter(new_by_deal.iter().zip(old_by_deal).map(|(new, old)| new - old));
        let scale = Scale::new(&contest, new_by_deal.iter().chain(old_by_deal).copied().collect());
        let comparison = Comparison::new(&differences, tally, scale, margin);
        Ok((if new.has_repeats() { comparison.into_one_sample() } else { comparison }, measure))
    }
}

/// Where each plays alone, a deal is won by whoever has the better score on it.
fn tally_of_deals(new: &[f64], old: &[f64], better: Better) -> Tally {
    new.iter()
        .zip(old)
        .map(|(new, old)| Tally::of_order(better.best_first(new.total_cmp(old))))
        .sum()
}

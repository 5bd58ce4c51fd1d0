//! Whether a performance passes a mark's test, and why, in words for the student.

use std::collections::BTreeMap;

use serde::Serialize;

use super::mark::{Goal, Test};
use super::performance::{Basis, Mean, Performance};
use crate::base::text::{counted, printable, quoted};
use crate::games::Contest;
use crate::referee::Fault;
use crate::tournament::journal::{CheckResult, Notes};
use crate::tournament::{Lead, Pairing, VARY_THE_DEALS};

/// In fewer deals, two different bots may well happen to play alike.
const FEWEST_DEALS_TO_BE_ALIKE: usize = 20;

pub struct Judge<'a> {
    pub contest: &'a Contest,
    pub notes: &'a BTreeMap<String, Notes>,
    /// How each baseline does, by its name. Where wins count it is empty, and the shares tell.
    pub baselines: BTreeMap<&'a str, Performance<'a>>,
}

#[derive(Serialize)]
pub struct Judgement {
    pub why: String,
    /// The part of the mark's points that it earns, from 0 to 1.
    #[serde(skip)]
    pub credit: f64,
    #[serde(skip)]
    pub doubt: Option<Doubt>,
    /// Indented lines with the evidence of a failed check.
    #[serde(skip)]
    pub details: String,
}

/// Why other games could give a mark or take it away.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    Chance,
    Repeats,
}

impl Judgement {
    pub fn new(is_earned: bool, why: impl Into<String>) -> Self {
        Self { why: why.into(), credit: f64::from(is_earned), doubt: None, details: String::new() }
    }

    /// Whether it earns anything.
    pub fn is_earned(&self) -> bool {
        self.credit > 0.0
    }

    fn doubted_if(mut self, is_close: bool, basis: Basis) -> Self {
        self.doubt = match basis {
            Basis::Sample if is_close => Some(Doubt::Chance),
            Basis::Repeats if is_close => Some(Doubt::Repeats),
            _ => None,
        };
        self.why += &match self.doubt {
            Some(Doubt::Chance) => {
                " That is within chance, so more games could change this mark.".to_owned()
            }
            Some(Doubt::Repeats) => {
                format!(" That is in doubt, since every deal was the same game; {VARY_THE_DEALS}.")
            }
            None => String::new(),
        };
        self
    }
}

impl Judge<'_> {
    pub fn judge(&self, test: &Test, own: &Performance) -> Judgement {
        let unmet =
            |baseline| Judgement::new(false, format!("No game with {} counts.", quoted(baseline)));
        match test {
            Test::Check => checked(&self.notes[&own.row.name].check),
            Test::FaultsAtMost(limit) => faults(own, *limit),
            Test::Mean { goal, against: None } => reaches(&own.mean, *goal),
            Test::Mean { goal, against: Some(baseline) } => own
                .mean_against(baseline)
                .map_or_else(|| unmet(baseline), |mean| reaches(&mean, *goal)),
            Test::Beats(baseline) => match self.lead(own, baseline) {
                Some((lead, basis)) => beats(lead, basis, baseline, own),
                None => unmet(baseline),
            },
        }
    }

    fn lead(&self, own: &Performance, baseline: &str) -> Option<(Lead, Basis)> {
        if self.contest.is_ranked_by_wins() {
            let Pairing { mean, interval, .. } = own.row.pairings.get(baseline)?;
            // The baseline has the rest of the points.
            let lead = |share: f64| 2.0 * share - 1.0;
            let interval = interval.map(lead);
            let basis = own.mean_against(baseline)?.basis;
            return Some((Lead::new(lead(*mean), interval, interval[0] > 0.0), basis));
        }
        // A late entrant has other deals than the baseline. The test still holds, with less power.
        let other = self.baselines.get(baseline)?;
        let deals = own.by_deal.iter().zip(other.by_deal);
        let leads = deals.map(|(own, other)| self.contest.better().merit(own - other));
        let lead = Lead::paired(leads, own.shape, self.contest.possible_means());
        if [own, other].iter().all(|player| player.mean.basis == Basis::Everything) {
            let exact = Lead::new(lead.difference, [lead.difference; 2], lead.difference > 0.0);
            return Some((exact, Basis::Everything));
        }
        let is_dead = own.mean.basis == Basis::Forfeits;
        Some((lead, if is_dead { Basis::Forfeits } else { Basis::Sample }))
    }
}

fn checked(result: &CheckResult) -> Judgement {
    match result {
        CheckResult::Passed => Judgement::new(true, "It passes `pegboard check`."),
        CheckResult::Failed(fault) => Judgement {
            details: Fault { message: String::new(), ..Fault::clone(fault) }.explained(),
            ..Judgement::new(
                false,
                format!("It fails `pegboard check`: {}.", printable(&fault.message)),
            )
        },
        CheckResult::NotYet => Judgement::new(false, "It has not been checked."),
    }
}

fn faults(own: &Performance, limit: u64) -> Judgement {
    let count = counted(own.faults() as usize, "fault");
    let games = counted(own.row.games as usize, "game");
    let kinds =
        Vec::from_iter(own.row.faults.iter().map(|(kind, count)| format!("{count} {kind}")));
    let kinds = if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
    Judgement::new(
        own.faults() <= limit,
        format!("It has {count}{kinds} in {games}, and may have {limit}."),
    )
}

fn reaches(mean: &Mean, goal: Goal) -> Judgement {
    let Mean { value, interval, ref measure, basis } = *mean;
    let passes = |is_earned: bool, side: &str, threshold: f64| {
        let not = if is_earned { "" } else { "not " };
        (f64::from(is_earned), threshold, format!("which is {not}{side} {threshold}"))
    };
    let (credit, threshold, meaning) = match goal {
        Goal::Under(threshold) => passes(value < threshold, "under", threshold),
        Goal::Over(threshold) => passes(value > threshold, "over", threshold),
        Goal::Scale { none, all } => {
            let credit = ((value - none) / (all - none)).clamp(0.0, 1.0);
            (credit, none, format!("on a scale from {none} for no points to {all} for all"))
        }
    };
    let why = format!("Its {measure} is {value:.3}{}, {meaning}.", range(interval, basis));
    let straddles = interval.is_none_or(|[low, high]| low < threshold && threshold < high);
    // Any point of a scale is as uncertain as its one sample.
    let is_close = straddles || (basis == Basis::Repeats && matches!(goal, Goal::Scale { .. }));
    Judgement { credit, ..Judgement::new(false, why) }.doubted_if(is_close, basis)
}

fn beats(lead: Lead, basis: Basis, baseline: &str, own: &Performance) -> Judgement {
    let Lead { is_clear, difference, interval: [low, high] } = lead;
    let range = range(low.is_finite().then_some([low, high]), basis);
    let meaning = match is_clear {
        true => "which is a clear one",
        false if high < 0.0 => "so it is behind",
        false => "which is not a clear one",
    };
    let (baseline, measure) = (quoted(baseline), &own.mean.measure);
    let why =
        format!("Its lead over {baseline} in {measure} is {difference:.3}{range}, {meaning}.");
    let plays_alike =
        [difference, high] == [0.0; 2] && own.by_deal.len() >= FEWEST_DEALS_TO_BE_ALIKE;
    Judgement::new(is_clear, why).doubted_if(!is_clear && high >= 0.0 && !plays_alike, basis)
}

fn range(interval: Option<[f64; 2]>, basis: Basis) -> String {
    match (basis, interval) {
        (Basis::Everything, _) => " (exactly, over all secrets)".to_owned(),
        (_, Some([low, high])) => format!(" (95% interval {low:.3} to {high:.3})"),
        (_, None) => String::new(),
    }
}

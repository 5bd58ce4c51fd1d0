//! Whether a performance passes a mark's test, and why, in words for the student.

use std::collections::BTreeMap;

use serde::Serialize;

use super::mark::Test;
use super::performance::Performance;
use crate::base::text::{counted, printable, quoted};
use crate::games::Better;
use crate::referee::Fault;
use crate::tournament::journal::{CheckResult, Notes};
use crate::tournament::{Figures, Lead, Pairing};

const UNSURE: &str = "That is within chance, so more games could change this mark.";

pub struct Judge<'a> {
    pub better: Better,
    pub notes: &'a BTreeMap<String, Notes>,
    /// Empty in a table game, where a baseline plays no deals of its own.
    pub baselines: Vec<Performance<'a>>,
}

#[derive(Serialize)]
pub struct Judgement {
    pub why: String,
    #[serde(skip)]
    pub is_earned: bool,
    #[serde(skip)]
    pub is_unsure: bool,
    /// Indented lines with the evidence of a failed check.
    #[serde(skip)]
    pub details: String,
}

impl Judgement {
    pub fn new(is_earned: bool, why: impl Into<String>) -> Self {
        Self { why: why.into(), is_earned, is_unsure: false, details: String::new() }
    }

    fn flag_if_unsure(mut self, is_unsure: bool) -> Self {
        if is_unsure {
            self.why += &format!(" {UNSURE}");
        }
        Self { is_unsure, ..self }
    }
}

impl Judge<'_> {
    pub fn judge(&self, test: &Test, own: &Performance) -> Judgement {
        match *test {
            Test::Check => checked(&self.notes[&own.row.name].check),
            Test::FaultsAtMost(limit) => faults(own, limit),
            Test::MeanUnder(threshold) => mean(own, own.mean < threshold, "under", threshold),
            Test::MeanOver(threshold) => mean(own, own.mean > threshold, "over", threshold),
            Test::Beats(ref baseline) => match self.lead(own, baseline) {
                Some(lead) => beats(lead, baseline, own.measure),
                None => Judgement::new(false, format!("{} has played no game.", quoted(baseline))),
            },
        }
    }

    fn lead(&self, own: &Performance, baseline: &str) -> Option<Lead> {
        if let Figures::Share { .. } = &own.row.figures {
            let Pairing { mean, interval, .. } = own.row.pairings.get(baseline)?;
            // The baseline has the rest of the points.
            let lead = |share: f64| 2.0 * share - 1.0;
            let interval = interval.map(lead);
            return Some(Lead::new(lead(*mean), interval, interval[0] > 0.0));
        }
        // A late entrant has other deals than the baseline. The test still holds, with less power.
        let other = self.baselines.iter().find(|other| other.row.name == baseline)?;
        let deals = own.by_deal.iter().zip(&other.by_deal);
        Some(Lead::paired(
            deals.map(|(own, other)| self.better.merit(own - other)),
            [f64::NEG_INFINITY, f64::INFINITY],
        ))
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

fn mean(own: &Performance, is_earned: bool, side: &str, threshold: f64) -> Judgement {
    let Performance { mean, interval, measure, .. } = *own;
    let not = if is_earned { "" } else { "not " };
    let why = format!(
        "Its {measure} is {mean:.3}{}, which is {not}{side} {threshold}.",
        within(interval)
    );
    let straddles = interval.is_none_or(|[low, high]| low < threshold && threshold < high);
    Judgement::new(is_earned, why).flag_if_unsure(straddles)
}

fn beats(lead: Lead, baseline: &str, measure: &str) -> Judgement {
    let Lead { is_clear, difference, interval: [low, high] } = lead;
    let range = within(low.is_finite().then_some([low, high]));
    let meaning = match is_clear {
        true => "which is a clear one",
        false if difference < 0.0 => "so it is behind",
        false => "which is not a clear one",
    };
    let baseline = quoted(baseline);
    let why =
        format!("Its lead over {baseline} in {measure} is {difference:.3}{range}, {meaning}.");
    Judgement::new(is_clear, why).flag_if_unsure(!is_clear && difference > 0.0)
}

fn within(interval: Option<[f64; 2]>) -> String {
    let text = |[low, high]: [f64; 2]| format!(" (95% interval {low:.3} to {high:.3})");
    interval.map(text).unwrap_or_default()
}

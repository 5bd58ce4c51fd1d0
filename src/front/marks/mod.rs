//! Gives marks for a graded tournament: `pegboard grade`.
//!
//! Each [`Mark`] has a [`Test`], which `judge` holds against one entrant's [`Performance`]. That gives
//! an [`Award`], and an entrant's awards are its [`Grade`]. [`forms`] lays the grades out.

pub mod forms;
mod judge;
mod performance;

use serde::Serialize;

pub use performance::{Performance, luck_free};

use crate::base::text::{named_or_counted, printable, quoted};
use crate::front::review::Reviews;
use crate::referee::Points;
use crate::tournament::journal::Archive;
use crate::tournament::{Entrant, Plan, Plays, Standings};
use judge::{Judge, Judgement};

#[derive(Clone)]
pub struct Mark {
    pub name: String,
    pub points: Points,
    pub test: Test,
}

#[derive(Clone, PartialEq)]
pub enum Test {
    Check,
    FaultsAtMost(u64),
    MeanUnder(f64),
    MeanOver(f64),
    /// The baseline of this name.
    Beats(String),
}

/// In the shape that `--json` prints.
#[derive(Serialize)]
pub struct Grades<'a> {
    /// By name, and without the baselines.
    pub entrants: Vec<Grade<'a>>,
}

#[derive(Serialize)]
pub struct Grade<'a> {
    pub name: &'a str,
    /// `graded` or `missing`.
    pub status: &'static str,
    pub points: Points,
    pub out_of: Points,
    pub marks: Vec<Award<'a>>,
    #[serde(skip)]
    pub entrant: &'a Entrant,
    /// `None` if it is missing.
    #[serde(skip)]
    performance: Option<Performance<'a>>,
}

#[derive(Serialize)]
pub struct Award<'a> {
    pub name: &'a str,
    pub points: Points,
    pub out_of: Points,
    #[serde(flatten)]
    verdict: Judgement,
}

impl<'a> Grades<'a> {
    /// The standings must be complete.
    pub fn new(
        marks: &'a [Mark],
        plan: &'a Plan,
        archive: &'a Archive,
        standings: &'a Standings,
        reviews: Option<&Reviews>,
    ) -> Self {
        let performance = |name| Performance::new(name, standings, reviews);
        let baselines = plan.entrants.iter().filter(|entrant| entrant.is_baseline);
        let judge = Judge {
            better: plan.better_mean(),
            archive,
            baselines: baselines.filter_map(|baseline| performance(&baseline.name)).collect(),
        };
        let mut entrants = Vec::new();
        for entrant in plan.entrants.iter().filter(|entrant| !entrant.is_baseline) {
            entrants.push(Grade::new(entrant, performance(&entrant.name), marks, &judge));
        }
        entrants.sort_by_key(|grade| grade.name);
        Self { entrants }
    }

    pub fn are_all_earned(&self) -> bool {
        self.entrants.iter().flat_map(|grade| &grade.marks).all(|award| award.verdict.is_earned)
    }

    /// One for each mark that more games could give or take away.
    pub fn warnings(&self, marks: &[Mark]) -> Vec<String> {
        let mut warnings = Vec::new();
        for (place, mark) in marks.iter().enumerate() {
            let unsure = self.entrants.iter().filter(|grade| grade.marks[place].verdict.is_unsure);
            let names = Vec::from_iter(unsure.map(|grade| grade.name));
            if names.is_empty() {
                continue;
            }
            let names = named_or_counted(&names, "entrant");
            warnings.push(format!(
                "the mark {} is within chance for {names}; to settle it, play more games by \
                 raising --games",
                quoted(&mark.name)
            ));
        }
        warnings
    }
}

impl<'a> Grade<'a> {
    fn new(
        entrant: &'a Entrant,
        performance: Option<Performance<'a>>,
        marks: &'a [Mark],
        judge: &Judge,
    ) -> Self {
        let mut awards = Vec::new();
        for Mark { name, points, test } in marks {
            let verdict = match (&performance, &entrant.plays) {
                (Some(performance), _) => judge.judge(test, performance),
                (None, Plays::Missing(reason)) => Judgement::sure(
                    false,
                    format!("There is nothing to run: {}.", printable(reason)),
                ),
                (None, _) => Judgement::sure(false, "It has played no game."),
            };
            let earned = if verdict.is_earned { *points } else { 0.into() };
            awards.push(Award { name, points: earned, out_of: *points, verdict });
        }
        Self {
            name: &entrant.name,
            status: if entrant.is_missing() { "missing" } else { "graded" },
            points: Points::total(awards.iter().map(|award| award.points)),
            out_of: Points::total(awards.iter().map(|award| award.out_of)),
            marks: awards,
            entrant,
            performance,
        }
    }
}

//! Each student's points for each mark.

use serde::Serialize;

use super::judge::{Judge, Judgement};
use super::mark::Mark;
use super::performance::Performance;
use crate::base::text::{named_or_counted, printable, quoted};
use crate::config::Plays;
use crate::referee::Points;
use crate::tournament::{Entrant, Results};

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
    pub performance: Option<Performance<'a>>,
}

#[derive(Serialize)]
pub struct Award<'a> {
    pub name: &'a str,
    pub points: Points,
    pub out_of: Points,
    #[serde(flatten)]
    pub verdict: Judgement,
}

impl<'a> Grades<'a> {
    /// The standings must be complete. `without_luck` gives a player's results with the luck taken
    /// out, by the games' numbers, if the game allows that.
    pub fn new<'r>(
        marks: &'a [Mark],
        results: &'a Results,
        without_luck: impl Fn(&str) -> Option<&'r [(u64, f64)]>,
    ) -> Self {
        let Results { plan, standings, notes, .. } = results;
        let performance = |name| Performance::new(name, standings, without_luck(name));
        let baselines = plan.entrants.iter().filter(|entrant| entrant.is_baseline);
        let judge = Judge {
            better: plan.better_mean(),
            notes,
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
                (None, Plays::Missing(reason)) => Judgement::new(
                    false,
                    format!("There is nothing to run: {}.", printable(reason)),
                ),
                (None, _) => Judgement::new(false, "It has played no game."),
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

    /// Why it is missing, if it is.
    pub fn reason(&self) -> &str {
        if let Plays::Missing(reason) = &self.entrant.plays { reason } else { "" }
    }
}

impl Award<'_> {
    pub fn explained(&self) -> String {
        format!("{}\n{}", self.verdict.why, self.verdict.details)
    }
}

//! Each student's points for each mark.

use serde::Serialize;

use super::judge::{Doubt, Judge, Judgement};
use super::mark::Mark;
use super::performance::{Hindsight, Performance};
use crate::base::text::{
    counted, named_or_counted, one_per_line, printable, quoted, to_three_decimals,
};
use crate::class::Class;
use crate::config::{Plays, Reading};
use crate::games::BadSetting;
use crate::referee::Points;
use crate::tournament::journal::PointsLine;
use crate::tournament::{Entrant, Results, VARY_THE_DEALS};

/// In the shape that `--json` prints.
#[derive(Serialize)]
pub struct Grades<'a> {
    /// By name, and without the baselines.
    pub entrants: Vec<Grade<'a>>,
}

#[derive(Serialize)]
pub struct Grade<'a> {
    pub name: &'a str,
    /// `graded`, `missing` or `unmatched`.
    pub status: &'static str,
    /// `None` while it is not clear which bot is the student's. There are then no `marks` either.
    pub points: Option<Points>,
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
    /// The standings must be complete.
    pub fn new(
        Class { marks, entrants: entered, reading, .. }: &'a Class,
        results: &'a Results,
        hindsight: impl Fn(&str) -> Hindsight<'a>,
    ) -> Result<Self, BadSetting> {
        let Results { plan, standings, notes, .. } = results;
        let contest = &plan.game.contest(&plan.rules)?;
        let performance = |name: &'a str| {
            let is_dead = standings.dead.contains_key(name);
            Some(Performance::new(standings.row(name)?, contest, hindsight(name), is_dead))
        };
        let baselines = plan.entrants.iter().filter(|entrant| entrant.is_baseline);
        let baselines = baselines.filter_map(|Entrant { name, .. }| {
            Some((name.as_str(), performance(plan.yardstick(name))?))
        });
        let judge = Judge { contest, notes, baselines: baselines.collect() };
        let mut entrants = Vec::new();
        for entrant in plan.entrants.iter().filter(|entrant| entrant.is_contestant()) {
            let grade = Grade::new(entrant, performance(&entrant.name), marks, &judge);
            let is_in_doubt = entered.iter().any(|own| own.is_in_doubt && own.name == entrant.name);
            // One who grades a single folder can mend it, and needs its page to say how.
            let is_withheld = is_in_doubt && *reading == Reading::Whole;
            entrants.push(if is_withheld { grade.withheld() } else { grade });
        }
        entrants.sort_by_key(|grade| grade.name);
        Ok(Self { entrants })
    }

    /// For a report on the journal.
    pub fn to_keep(&self) -> PointsLine {
        PointsLine {
            points: self.entrants.iter().map(|grade| (grade.name.into(), grade.points)).collect(),
            out_of: self.entrants.first().map(|grade| grade.out_of).unwrap_or_default(),
        }
    }

    pub fn are_all_earned(&self) -> bool {
        self.entrants.iter().flat_map(|grade| &grade.marks).all(|award| award.verdict.is_earned())
    }

    /// Says who has no marks, and why, if anybody has none.
    pub fn unmatched(&self) -> Option<String> {
        let unmatched = self.entrants.iter().filter(|grade| grade.points.is_none());
        let lines =
            Vec::from_iter(unmatched.map(|grade| {
                format!("  {}: {}", printable(grade.name), printable(grade.reason()))
            }));
        let count = counted(lines.len(), "student");
        (!lines.is_empty())
            .then(|| format!("no marks were given to {count}:\n{}", one_per_line(&lines)))
    }

    /// One for each mark that more games could give or take away.
    pub fn warnings(&self, marks: &[Mark]) -> Vec<String> {
        let mut warnings = Vec::new();
        for (place, mark) in marks.iter().enumerate() {
            for doubt in [Doubt::Chance, Doubt::Repeats] {
                let has_it = |grade: &&Grade| {
                    grade.marks.get(place).is_some_and(|award| award.verdict.doubt == Some(doubt))
                };
                let names =
                    Vec::from_iter(self.entrants.iter().filter(has_it).map(|grade| grade.name));
                let (state, fix) = match doubt {
                    _ if names.is_empty() => continue,
                    Doubt::Chance => ("within chance", "play more games by raising --games"),
                    Doubt::Repeats => ("in doubt", VARY_THE_DEALS),
                };
                let (mark, names) = (quoted(&mark.name), named_or_counted(&names, "entrant"));
                warnings
                    .push(format!("the mark {mark} is {state} for {names}; to settle it, {fix}"));
            }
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
            let part = Points::rounded(to_three_decimals(verdict.credit * points.get()));
            let earned = if verdict.credit == 1.0 { *points } else { part.min(*points) };
            awards.push(Award { name, points: earned, out_of: *points, verdict });
        }
        Self {
            name: &entrant.name,
            status: if entrant.is_missing() { "missing" } else { "graded" },
            points: Some(Points::total(awards.iter().map(|award| award.points))),
            out_of: Points::total(awards.iter().map(|award| award.out_of)),
            marks: awards,
            entrant,
            performance,
        }
    }

    /// A 0 would be a wrong mark for a student who did hand something in.
    fn withheld(self) -> Self {
        Self { status: "unmatched", points: None, marks: Vec::new(), ..self }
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

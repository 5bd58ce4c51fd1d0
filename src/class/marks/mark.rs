//! One `[[mark]]` of a tournament file.

use crate::base::text::{one_per_line, quoted};
use crate::config::{MarkTable, Mistakes, Placed};
use crate::games::Better;
use crate::referee::Points;
use crate::tournament::Entrant;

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
    /// Of its games `against` one baseline, or else of all.
    Mean {
        goal: Goal,
        against: Option<String>,
    },
    /// The baseline of this name.
    Beats(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Under(f64),
    Over(f64),
    /// The points go in a straight line from the mean that earns `none` to the one that earns `all`.
    Scale {
        none: f64,
        all: f64,
    },
}

impl Goal {
    /// Which way of the mean it rewards.
    pub fn better(self) -> Better {
        match self {
            Self::Under(_) => Better::Lower,
            Self::Scale { none, all } if all < none => Better::Lower,
            Self::Over(_) | Self::Scale { .. } => Better::Higher,
        }
    }

    /// Whether its points lie wholly outside the means that are possible, as with a percentage for a share.
    pub fn lies_beyond(self, [least, most]: [f64; 2]) -> bool {
        match self {
            Self::Under(threshold) => threshold < least,
            Self::Over(threshold) => threshold > most,
            Self::Scale { none, all } if all < none => none <= least,
            Self::Scale { none, .. } => none >= most,
        }
    }
}

impl Test {
    pub fn needs_a_mean(&self) -> bool {
        matches!(self, Self::Mean { .. } | Self::Beats(_))
    }

    fn baseline(&self) -> Option<&String> {
        match self {
            Self::Mean { against, .. } => against.as_ref(),
            Self::Beats(baseline) => Some(baseline),
            Self::Check | Self::FaultsAtMost(_) => None,
        }
    }
}

pub fn read(tables: &[Placed<MarkTable>], mistakes: &mut Mistakes) -> Vec<Mark> {
    let mut marks: Vec<Mark> = Vec::new();
    for Placed { value, place } in tables {
        match Mark::new(value) {
            Ok(mark) if marks.iter().all(|earlier| earlier.name != mark.name) => marks.push(mark),
            Ok(_) => mistakes.add(place, "give each mark a `name` of its own"),
            Err(problem) => mistakes.add(place, problem),
        }
    }
    marks
}

impl Mark {
    fn new(table: &MarkTable) -> Result<Self, &'static str> {
        let name = table.name.clone().filter(|name| !name.trim().is_empty());
        let name = name.ok_or("this mark has no `name`; add it")?;
        let points = table.points.ok_or("this mark has no `points`; add them")?;
        if table.check == Some(false) {
            return Err("`check = false` tests nothing; remove the mark");
        }
        let of_mean = |goal| Test::Mean { goal, against: table.against.clone() };
        let tests = [
            table.check.map(|_| Test::Check),
            table.faults_at_most.map(Test::FaultsAtMost),
            table.mean_under.map(|mean| of_mean(Goal::Under(mean.get()))),
            table.mean_over.map(|mean| of_mean(Goal::Over(mean.get()))),
            table
                .scale
                .map(|[none, all]| of_mean(Goal::Scale { none: none.get(), all: all.get() })),
            table.beats.clone().map(Test::Beats),
        ];
        match Vec::from_iter(tests.into_iter().flatten()).as_slice() {
            [test] if table.against.is_none() || matches!(test, Test::Mean { .. }) => {
                Ok(Self { name, points, test: test.clone() })
            }
            [_] => Err("`against` goes with `mean-under`, `mean-over` or `scale`; remove it"),
            _ => Err(
                "a mark needs exactly one of `check`, `faults-at-most`, `mean-under`, `mean-over`, \
                      `scale` and `beats`",
            ),
        }
    }
}

/// Fails unless each baseline that a mark names is one.
pub fn check_baselines(marks: &[Mark], entrants: &[Entrant]) -> anyhow::Result<()> {
    let baselines = Vec::from_iter(entrants.iter().filter(|entrant| entrant.is_baseline));
    let mut mistakes = Vec::new();
    for mark in marks {
        if let Some(name) = mark.test.baseline()
            && baselines.iter().all(|baseline| baseline.name != *name)
        {
            let purpose = if let Test::Beats(_) = mark.test { "for beating" } else { "`against`" };
            let (mark, name) = (quoted(&mark.name), quoted(name));
            mistakes.push(format!(
                "the mark {mark} is {purpose} {name}, which is no baseline; add a [[player]] of \
                 that name with `baseline = true`"
            ));
        }
    }
    anyhow::ensure!(mistakes.is_empty(), one_per_line(&mistakes));
    Ok(())
}

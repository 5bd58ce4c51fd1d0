//! One `[[mark]]` of a tournament file.

use crate::base::text::{one_per_line, quoted};
use crate::config::{MarkTable, Mistakes, Placed};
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
    MeanUnder(f64),
    MeanOver(f64),
    /// The baseline of this name.
    Beats(String),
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
        let tests = [
            table.check.map(|_| Test::Check),
            table.faults_at_most.map(Test::FaultsAtMost),
            table.mean_under.map(|mean| Test::MeanUnder(mean.get())),
            table.mean_over.map(|mean| Test::MeanOver(mean.get())),
            table.beats.clone().map(Test::Beats),
        ];
        match Vec::from_iter(tests.into_iter().flatten()).as_slice() {
            [test] => Ok(Self { name, points, test: test.clone() }),
            _ => Err(
                "a mark needs exactly one of `check`, `faults-at-most`, `mean-under`, `mean-over` and `beats`",
            ),
        }
    }
}

/// Fails unless each mark that is to be earned by beating a baseline names one.
pub fn check_baselines(marks: &[Mark], entrants: &[Entrant]) -> anyhow::Result<()> {
    let baselines = Vec::from_iter(entrants.iter().filter(|entrant| entrant.is_baseline));
    let mut mistakes = Vec::new();
    for mark in marks {
        if let Test::Beats(name) = &mark.test
            && baselines.iter().all(|baseline| baseline.name != *name)
        {
            let (mark, name) = (quoted(&mark.name), quoted(name));
            mistakes.push(format!(
                "the mark {mark} is for beating {name}, which is no baseline; add a [[player]] of \
                 that name with `baseline = true`"
            ));
        }
    }
    anyhow::ensure!(mistakes.is_empty(), one_per_line(&mistakes));
    Ok(())
}

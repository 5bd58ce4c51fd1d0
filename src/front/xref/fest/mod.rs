//! A test fest: every team's referee against every team's cases.
//!
//! An oracle first tells the valid cases from the others, which count against nobody.

pub mod forms;

use anyhow::bail;

use super::{Case, CaseFailure, Referee, leaves_to_chance};
use crate::games::AnyGame;
use crate::referee::Halt;
use crate::tournament::workers;

pub struct Fest {
    pub suites: Vec<Suite>,
    pub referees: Vec<Tried>,
}

pub struct Suite {
    name: String,
    valid: Vec<Case>,
    /// Each with the reason.
    invalid: Vec<(Case, String)>,
}

pub struct Tried {
    name: String,
    /// For each suite, and for each of its valid cases: why the referee failed, if it did.
    failures: Vec<Vec<Option<String>>>,
}

impl Suite {
    /// `game` is that of a request that names none.
    pub fn new(
        name: String,
        cases: Vec<Case>,
        oracle: &Referee,
        game: &AnyGame,
        jobs: usize,
    ) -> anyhow::Result<Self> {
        let mut failures = Vec::new();
        let ask = |case: &Case| oracle.failure(case);
        workers::each_in_order(jobs, &cases, ask, |_, failure| failures.push(failure))?;
        let mut suite = Self { name, valid: Vec::new(), invalid: Vec::new() };
        for (case, failure) in cases.into_iter().zip(failures) {
            let reason = match failure {
                Some(CaseFailure::CannotRun(cause)) => bail!("the oracle {cause}; check --oracle"),
                _ if case.is_empty() => "it is empty".to_owned(),
                _ if case.read_input().is_ok_and(|input| leaves_to_chance(&input, game)) => {
                    "it leaves the deal to the referee's own chance; give a `secret` or a `seed`"
                        .to_owned()
                }
                Some(failure) => format!("the oracle fails it: {failure}"),
                None => {
                    suite.valid.push(case);
                    continue;
                }
            };
            suite.invalid.push((case, reason));
        }
        Ok(suite)
    }
}

impl Fest {
    pub fn has_valid_cases(&self) -> bool {
        self.suites.iter().any(|suite| !suite.valid.is_empty())
    }

    pub fn try_out(
        &mut self,
        name: String,
        referee: &Referee,
        jobs: usize,
    ) -> Result<&Tried, Halt> {
        let mut cases = Vec::new();
        for (place, suite) in self.suites.iter().enumerate() {
            cases.extend(suite.valid.iter().map(|case| (place, case)));
        }
        let mut failures = vec![Vec::new(); self.suites.len()];
        workers::each_in_order(
            jobs,
            &cases,
            |(_, case)| referee.failure(case),
            |&(suite, _), failure| failures[suite].push(failure.map(|failure| failure.to_string())),
        )?;
        self.referees.push(Tried { name, failures });
        Ok(&self.referees[self.referees.len() - 1])
    }

    pub fn is_clean(&self) -> bool {
        self.referees.iter().all(|referee| referee.failed() == 0)
    }

    /// The names of the referees that fail a case of the suite at this place.
    fn caught_by(&self, suite: usize) -> Vec<&str> {
        let caught = self.referees.iter().filter(|referee| referee.failed_in(suite) > 0);
        caught.map(|referee| referee.name.as_str()).collect()
    }
}

impl Tried {
    /// Its first failure, if it has passed nothing. It may not even have started.
    pub fn total_failure(&self) -> Option<&str> {
        let mut failures = self.failures.iter().flatten();
        failures.next()?.as_deref().filter(|_| failures.all(Option::is_some))
    }

    fn failed_in(&self, suite: usize) -> usize {
        self.failures[suite].iter().flatten().count()
    }

    fn failed(&self) -> usize {
        self.failures.iter().flatten().flatten().count()
    }

    fn passed(&self) -> usize {
        self.failures.iter().flatten().count() - self.failed()
    }
}

//! The flags that tune a search, which `solve` and `hint` share.

use anyhow::{Result, bail, ensure};

use crate::config::headings::STRATEGY;
use crate::config::values;
use crate::games::guessing::solver::{Effort, Method};

#[derive(clap::Args)]
pub struct Tuning {
    /// For lookahead: how many guesses to try in each position [default: 3]
    #[arg(long, value_name = "K", value_parser = count, help_heading = STRATEGY)]
    width: Option<usize>,
    /// For optimal: let no guess or position stand for another, as a slow check of the answer
    #[arg(long, help_heading = STRATEGY)]
    no_symmetry: bool,
}

impl Tuning {
    /// Refuses the flags that do not suit the strategy.
    pub fn method(&self, strategy: Method) -> Result<Method> {
        ensure!(
            strategy == Method::Optimal || !self.no_symmetry,
            "--no-symmetry is for --strategy optimal; leave it out"
        );
        match (strategy, self.width) {
            (Method::Lookahead { .. }, Some(width)) => Ok(Method::Lookahead { width }),
            (_, Some(_)) => bail!("--width is for --strategy lookahead; leave it out"),
            (method, None) => Ok(method),
        }
    }

    pub fn effort(&self, usual: Effort) -> Effort {
        Effort { uses_symmetry: !self.no_symmetry, ..usual }
    }
}

pub fn count(text: &str) -> Result<usize, String> {
    values::whole_number(text, 1, 1 << 20).map(|count| count as usize)
}

//! The flags that say how the solver may use the machine.

use anyhow::{Context, Result};

use crate::config::headings::{SPEED, STRATEGY};
use crate::config::values;
use crate::games::guessing::solver::{Effort, Instructions};

/// A word list can make a strategy thousands of guesses deep. Unused stack costs no memory.
const STACK_BYTES: usize = 128 << 20;

#[derive(clap::Args, Default)]
pub struct ThreadFlags {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::jobs, help_heading = SPEED)]
    threads: Option<usize>,
    /// Do without the processor's newer instructions; the answers are the same
    #[arg(long, help_heading = SPEED)]
    portable: bool,
    /// For optimal: let no guess or position stand for another, as a slow check of the answer
    #[arg(long, help_heading = STRATEGY)]
    pub no_symmetry: bool,
}

impl ThreadFlags {
    pub fn run<T: Send>(&self, work: impl FnOnce(Effort) -> Result<T> + Send) -> Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        let pool = pool
            .stack_size(STACK_BYTES)
            .build()
            .context("cannot start threads; lower --threads")?;
        let instructions =
            if self.portable { Instructions::PORTABLE } else { Instructions::best() };
        pool.install(|| {
            work(Effort {
                shares: pool.current_num_threads() > 1,
                instructions,
                uses_symmetry: !self.no_symmetry,
            })
        })
    }
}

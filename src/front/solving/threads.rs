//! The flags that say how the solver may use the machine.

use anyhow::Result;

use crate::config::headings::SPEED;
use crate::config::values;
use crate::games::guessing::solver::{Effort, Instructions, start_threads};

#[derive(clap::Args, Default)]
pub struct ThreadFlags {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::jobs, help_heading = SPEED)]
    threads: Option<usize>,
    /// Do without the processor's newer instructions; the answers are the same
    #[arg(long, help_heading = SPEED)]
    portable: bool,
}

impl ThreadFlags {
    pub fn run<T: Send>(&self, work: impl FnOnce(Effort) -> Result<T> + Send) -> Result<T> {
        let pool = start_threads(self.threads)?;
        let instructions =
            if self.portable { Instructions::PORTABLE } else { Instructions::best() };
        let shares = pool.current_num_threads() > 1;
        pool.install(|| work(Effort { shares, instructions, uses_symmetry: true }))
    }
}

//! Somebody else's referee, run once for each case.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use super::{Case, CaseFailure, confinement};
use crate::base::files::{Size, read_text};
use crate::process::{Launch, StartError, Stopwatch, Supervisor};
use crate::referee::{FaultKind, Halt};

/// Just over what `read_text` accepts, so that it is the one to refuse a flood.
const MAX_KEPT_BYTES: usize = 65 << 20;

pub struct Foreign {
    launch: Launch,
    time_limit: Duration,
    supervisor: Arc<Supervisor>,
    /// Where it runs from, if that is a copy of its folder.
    _copy: Option<TempDir>,
}

impl Foreign {
    pub fn new(launch: Launch, time_limit: Duration, supervisor: Arc<Supervisor>) -> Self {
        Self { launch, time_limit, supervisor, _copy: None }
    }

    /// The same referee in a sandbox, from which it can read none of the `suites`.
    pub fn confined(mut self, suites: &[PathBuf], memory_bytes: u64) -> anyhow::Result<Self> {
        let copy = confinement::confine(&mut self.launch, suites, memory_bytes)?;
        Ok(Self { _copy: copy, ..self })
    }

    /// Its stdout, or why the case failed. A halt stands apart, since it stops all the cases.
    pub fn answer(&self, case: &Case) -> Result<Result<String, CaseFailure>, Halt> {
        let input = match case.read_input() {
            Ok(input) => input,
            Err(problem) => return Ok(Err(problem.into())),
        };
        let mut link = match self.launch.start(&self.supervisor) {
            Ok(link) => link,
            Err(StartError::Halt(halt)) => return Err(halt),
            Err(StartError::Command(error)) => {
                return Ok(Err(CaseFailure::CannotRun(self.launch.cannot_run(&error))));
            }
        };
        let mut output = Vec::new();
        let mut keep = |bytes: &[u8]| {
            if output.len() < MAX_KEPT_BYTES {
                output.extend_from_slice(bytes);
            }
        };
        let stopwatch = Stopwatch::start(Some(self.time_limit));
        stopwatch.finish(&mut *link, &mut input.into_bytes(), &mut keep)?;
        link.end_turn(false);
        if let Some(exceeded_limit) = link.exceeded_limit() {
            return Ok(Err(CaseFailure::Breach(exceeded_limit.fault(FaultKind::Crashed).message)));
        }
        Ok(match link.end() {
            Some(exit) if exit.is_success() => {
                read_text(output.as_slice(), Size::Large).map_err(CaseFailure::UnreadableOutput)
            }
            Some(exit) => {
                Err(CaseFailure::BadExit { exit: exit.to_string(), stderr: link.stderr_tail() })
            }
            None => {
                Err(CaseFailure::TooSlow { limit: self.time_limit, stderr: link.stderr_tail() })
            }
        })
    }
}

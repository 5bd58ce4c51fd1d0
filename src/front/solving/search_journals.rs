//! The files in which `solve` keeps what a long search has found.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, anyhow};
use serde_json::Value;

use crate::base::files::shown;
use crate::base::log::{Log, LogEnd, LogLines};
use crate::base::{Observer, files, lock};
use crate::games::guessing::solver::journal::BadSearchJournal;
use crate::games::guessing::solver::{Finding, Method, Notebook, journal};
use crate::games::guessing::{Code, Rules};

pub struct SearchJournals<'a> {
    /// What the files held at the start, by the guesses allowed and the opening.
    findings: HashMap<(usize, Code), Vec<Finding>>,
    /// The first of the files. It is `None` if there is none, or once writing has failed.
    own: Mutex<Option<Log>>,
    observer: &'a dyn Observer,
}

impl<'a> SearchJournals<'a> {
    /// All are read, and the first is added to.
    pub fn open(
        paths: &[PathBuf],
        rules: &Rules,
        method: Method,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let mut journals = Self { findings: HashMap::new(), own: Mutex::new(None), observer };
        let Some((first, others)) = paths.split_first() else { return Ok(journals) };
        let header = journal::header(rules, method);
        let mut log = Log::open(first)?;
        let mut read = |path: &Path, lines| {
            journals
                .read(lines, &header, rules)
                .map_err(|problem| anyhow!("{} {problem}", shown(path)))
        };
        let end = read(first, log.lines())?;
        for path in others {
            read(path, LogLines::new(files::open(path)?))?;
        }
        log.go_on_from(end.unwrap_or_default())?;
        if end.is_none() {
            log.append(format!("{header}\n").as_bytes())?;
        }
        for shortcoming in &log.shortcomings {
            observer.warn(shortcoming);
        }
        Ok(Self { own: Mutex::new(Some(log)), ..journals })
    }

    /// Returns where the lines end, or `None` if they lack a whole header.
    fn read(
        &mut self,
        mut lines: LogLines,
        header: &Value,
        rules: &Rules,
    ) -> Result<Option<LogEnd>, BadSearchJournal> {
        let has_header = lines.advance().map_err(|cause| damaged(&lines, cause))?;
        if !has_header && lines.may_be(journal::KIND) {
            return Ok(None);
        }
        journal::check_header(lines.bytes(), header)?;
        while lines.advance().map_err(|cause| damaged(&lines, cause))? {
            let text = lines.text().map_err(|cause| damaged(&lines, cause))?;
            let finding =
                journal::read_finding(text, rules).map_err(|cause| damaged(&lines, cause))?;
            self.findings.entry((finding.within, finding.first)).or_default().push(finding);
        }
        Ok(Some(lines.end()))
    }
}

fn damaged(lines: &LogLines, cause: impl ToString) -> BadSearchJournal {
    BadSearchJournal::Damaged { line: lines.number, cause: cause.to_string() }
}

impl Notebook for SearchJournals<'_> {
    fn recall(&self, within: usize, first: &Code) -> &[Finding] {
        self.findings.get(&(within, *first)).map_or(&[], Vec::as_slice)
    }

    fn note(&self, finding: &Finding) {
        let mut own = lock(&self.own);
        if let Some(log) = &mut *own
            && let Err(error) = log.append(format!("{}\n", journal::line(finding)).as_bytes())
        {
            self.observer.warn(&format!("the search goes on without its journal, since {error}"));
            *own = None;
        }
    }

    fn note_leader(&self, first: &Code, total: u32) {
        if lock(&self.own).is_some() {
            self.observer.remark(&format!("best so far: {first}, with a total of {total}"));
        }
    }
}

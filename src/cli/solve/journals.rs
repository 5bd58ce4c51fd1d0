//! The files in which `solve` keeps what a long search has found.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, bail};

use crate::base::claims::{Claim, cannot_be_locked, claim};
use crate::base::files::{Size, read_file, shown, write_whole};
use crate::base::locks::lock;
use crate::base::observer::Observer;
use crate::cli::progress::Bar;
use crate::games::guessing::code::Code;
use crate::games::guessing::solver::{Finding, Method, Notebook};
use crate::games::guessing::{Rules, search_journal};

pub struct Journals<'a> {
    /// What the files held at the start, by the guesses allowed and the opening.
    findings: HashMap<(usize, Code), Vec<Finding>>,
    /// The first of them. It is `None` if there is none, or once writing has failed.
    own: Mutex<Option<(File, String)>>,
    bar: &'a Bar,
}

impl<'a> Journals<'a> {
    /// All are read, and the first is added to.
    pub fn open(paths: &[PathBuf], rules: &Rules, method: Method, bar: &'a Bar) -> Result<Self> {
        let mut findings: HashMap<_, Vec<_>> = HashMap::new();
        for (index, path) in paths.iter().enumerate() {
            let text = if index == 0 && !path.exists() {
                String::new()
            } else {
                read_file(path, Size::Large)?
            };
            let found = search_journal::read(&text, rules, method);
            for finding in found.map_err(|problem| anyhow!("{} {problem}", shown(path)))? {
                findings.entry((finding.within, finding.first)).or_default().push(finding);
            }
        }
        let header = search_journal::header(rules, method).to_string();
        let own = paths.first().map(|path| open_to_add(path, &header, bar)).transpose()?;
        Ok(Self { findings, own: Mutex::new(own), bar })
    }
}

fn open_to_add(path: &Path, header: &str, bar: &Bar) -> Result<(File, String)> {
    let name = shown(path);
    let Claim { file, lock_failure } = claim_alone(path)?;
    if let Some(error) = lock_failure {
        bar.warn(&cannot_be_locked(path, &error));
    }
    let text = read_file(path, Size::Large)?;
    let whole_lines = &text[..text.rfind('\n').map_or(0, |last| last + 1)];
    let wanted = if whole_lines.trim().is_empty() { &format!("{header}\n") } else { whole_lines };
    if std::fs::read(path)? == wanted.as_bytes() {
        return Ok((file, name));
    }
    // It is new, has an unfinished line, or has been saved in another encoding.
    drop(file);
    write_whole(path, wanted.as_bytes()).with_context(|| format!("{name} cannot be written"))?;
    Ok((claim_alone(path)?.file, name))
}

fn claim_alone(path: &Path) -> Result<Claim> {
    let name = shown(path);
    match claim(path).with_context(|| format!("{name} cannot be written"))? {
        Some(claim) => Ok(claim),
        None => bail!("another search is writing {name}; give each shard a journal of its own"),
    }
}

impl Notebook for Journals<'_> {
    fn recall(&self, within: usize, first: &Code) -> &[Finding] {
        self.findings.get(&(within, *first)).map_or(&[], Vec::as_slice)
    }

    fn note(&self, finding: &Finding) {
        let mut own = lock(&self.own);
        if let Some((file, name)) = &mut *own
            && let Err(error) =
                file.write_all(format!("{}\n", search_journal::line(finding)).as_bytes())
        {
            self.bar.warn(&format!(
                "{name} cannot be written, so the search goes on without it: {error}"
            ));
            *own = None;
        }
    }

    fn note_leader(&self, first: &Code, total: u32) {
        if lock(&self.own).is_some() {
            self.bar.remark(&format!("best so far: {first}, with a total of {total}"));
        }
    }
}

//! The word lists of the commands for people: which they are, and how to say so.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::base::Observer;
use crate::base::files::shown;
use crate::config::{Given, GivenRules};
use crate::games::GameName;
use crate::games::guessing::{Codes, Kind, Rules, Settings};

/// Each rule with the variable that names its usual file.
const VARIABLES: [(&str, &str); 2] =
    [("answers", "PEGBOARD_ANSWERS"), ("allowed", "PEGBOARD_ALLOWED")];
const BUILT_IN: &str = "built-in";

/// Reads a game's settings. Unless they name a word list, the environment's lists are added to them.
pub fn settings(given: &mut GivenRules, game: Kind, observer: &dyn Observer) -> Result<Settings> {
    let mut used = Vec::new();
    if game.has_words() && !VARIABLES.iter().any(|(key, _)| given.has(key)) {
        for (key, variable) in VARIABLES {
            if let Some(path) = std::env::var_os(variable).filter(|path| !path.is_empty()) {
                given.set(key, Given::File(PathBuf::from(path)));
                used.push(variable);
            }
        }
    }
    let read = || Ok(given.settings(&*game.name().parse::<GameName>()?, observer)?.read()?);
    if used.is_empty() {
        return read();
    }
    let settings: Result<Settings> = read();
    settings.with_context(|| format!("with the words of {}", used.join(" and ")))
}

/// The settings of a word game for which nothing has been given.
pub fn usual(observer: &dyn Observer) -> Result<Settings> {
    let settings = settings(&mut GivenRules::default(), Kind::Wordle, observer)?;
    Rules::new(Kind::Wordle, &settings)?;
    Ok(settings)
}

/// In the shape that `--json` prints.
#[derive(Serialize)]
pub struct ListsUsed {
    /// A file, or `built-in`.
    source: String,
    answers: usize,
    allowed: usize,
}

impl ListsUsed {
    /// `None` for a peg game.
    pub fn new(given: &GivenRules, rules: &Rules) -> Option<Self> {
        let source = match given.files().as_slice() {
            [] if VARIABLES.iter().any(|(key, _)| given.has(key)) => "--rule".to_owned(),
            [] => BUILT_IN.to_owned(),
            files => Vec::from_iter(files.iter().map(|path| shown(path))).join(" and "),
        };
        Self::from(source, rules)
    }

    pub fn from(source: String, rules: &Rules) -> Option<Self> {
        let Codes::Words(lists) = &rules.codes else { return None };
        Some(Self { source, answers: lists.answers().len(), allowed: lists.allowed().len() })
    }
}

impl fmt::Display for ListsUsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { source, answers, allowed } = self;
        writeln!(f, "\nWords: {source}, with {answers} answers among {allowed}.")?;
        if source == BUILT_IN {
            writeln!(
                f,
                "Another game's answers may differ; name its list with --answers or PEGBOARD_ANSWERS."
            )?;
        }
        Ok(())
    }
}

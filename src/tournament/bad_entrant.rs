//! What can be wrong with an entrant, in words that say where to mend it.

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;

use super::entrant::Entrant;
use crate::base::files::{BadFile, shown};
use crate::base::text::{one_per_line, quoted};
use crate::games::BadSetting;
use crate::process::sandbox::CannotConfine;

/// One or more, so that all can be mended at once.
#[derive(Debug, thiserror::Error)]
#[error("{}", one_per_line(.0))]
pub struct BadEntrants(pub(super) Vec<BadEntrant>);

#[derive(Debug)]
pub(super) struct BadEntrant {
    origin: Option<String>,
    name: String,
    mistake: Mistake,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Mistake {
    #[error("the name is also that of {earlier}; give each its own name")]
    RepeatedName { earlier: String },
    #[error("there is no folder {}; correct its `dir`", shown(.0))]
    NoFolder(PathBuf),
    #[error(transparent)]
    Strategy(#[from] BadSetting),
    #[error(transparent)]
    File(#[from] BadFile),
    #[error("{} {problem}", shown(.path))]
    Tree { path: PathBuf, problem: String },
    #[error(transparent)]
    Sandbox(#[from] CannotConfine),
}

/// The error tells of every name that is repeated.
pub fn check_names(entrants: &[Entrant]) -> Result<(), BadEntrants> {
    let mut by_name = HashMap::new();
    let mut repeated = Vec::new();
    for entrant in entrants {
        if let Some(namesake) = by_name.insert(&entrant.name, entrant) {
            let earlier = namesake.origin.as_deref().unwrap_or("an earlier player").to_owned();
            repeated.push(BadEntrant::new(entrant, Mistake::RepeatedName { earlier }));
        }
    }
    if repeated.is_empty() { Ok(()) } else { Err(BadEntrants(repeated)) }
}

impl BadEntrant {
    pub fn new(entrant: &Entrant, mistake: Mistake) -> Self {
        Self { origin: entrant.origin.clone(), name: entrant.name.clone(), mistake }
    }
}

impl fmt::Display for BadEntrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(origin) = &self.origin {
            write!(f, "{origin}: ")?;
        }
        write!(f, "player {}: {}", quoted(&self.name), self.mistake)
    }
}

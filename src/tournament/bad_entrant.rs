//! What is wrong with some entrants, in words that say where to mend it.

use std::collections::HashMap;
use std::fmt::{self, Display};

use super::entrant::Entrant;
use crate::base::text::quoted;

/// All at once, so that all can be mended at once.
#[derive(Debug, Default, thiserror::Error)]
#[error("{}", Vec::from_iter(.0.iter().map(BadEntrant::to_string)).join("\n"))]
pub struct BadEntrants(Vec<BadEntrant>);

#[derive(Debug)]
struct BadEntrant {
    who: String,
    mistake: String,
    /// A mistake in what a whole class shares is told once.
    others: usize,
}

impl Display for BadEntrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.others {
            0 => write!(f, "{}: {}", self.who, self.mistake),
            others => write!(f, "{}, and {others} more: {}", self.who, self.mistake),
        }
    }
}

impl BadEntrants {
    pub fn add(&mut self, entrant: &Entrant, mistake: impl Display) {
        let origin =
            entrant.origin.as_ref().map(|origin| format!("{origin}: ")).unwrap_or_default();
        let (who, mistake) =
            (format!("{origin}player {}", quoted(&entrant.name)), mistake.to_string());
        match self.0.last_mut() {
            Some(last) if last.mistake == mistake && entrant.is_foreign => last.others += 1,
            _ => self.0.push(BadEntrant { who, mistake, others: 0 }),
        }
    }

    pub fn unless_any<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

pub fn check_names(entrants: &[Entrant]) -> Result<(), BadEntrants> {
    let mut by_name = HashMap::new();
    let mut repeated = BadEntrants::default();
    for entrant in entrants {
        if let Some(namesake) = by_name.insert(&entrant.name, entrant) {
            let earlier = namesake.origin.as_deref().unwrap_or("an earlier player");
            repeated.add(
                entrant,
                format!("the name is also that of {earlier}; give each its own name"),
            );
        }
    }
    repeated.unless_any(())
}

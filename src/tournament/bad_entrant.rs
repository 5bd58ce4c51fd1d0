//! What is wrong with some entrants, in words that say where to mend it.

use std::collections::HashMap;
use std::fmt::Display;

use super::entrant::Entrant;
use crate::base::text::quoted;

/// All at once, so that all can be mended at once.
#[derive(Debug, Default, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct BadEntrants(Vec<String>);

impl BadEntrants {
    pub fn add(&mut self, entrant: &Entrant, mistake: impl Display) {
        let origin =
            entrant.origin.as_ref().map(|origin| format!("{origin}: ")).unwrap_or_default();
        self.0.push(format!("{origin}player {}: {mistake}", quoted(&entrant.name)));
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

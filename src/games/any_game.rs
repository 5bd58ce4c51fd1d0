//! Whatever a tournament can be about: a built-in game, its makers' game, or a program.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::adapter::Entry;
use super::list::GameName;
use super::program::{self, Program};
use super::settings::BadSetting;
use crate::protocol::Role;

/// The strategy that guesses a maker's code, unless another is named.
const USUAL_BREAKER: &str = "random-consistent";

/// It has the methods of its [`Entry`], and is stored as what that entry was made from.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct AnyGame {
    entry: Arc<dyn Entry>,
    /// The built-in strategy that guesses, if the players are makers.
    pub breaker: Option<String>,
    pub program: Option<Arc<Program>>,
}

/// The fields of a journal's header that say what was played.
#[derive(Serialize, Deserialize)]
struct Stored {
    game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    breaker: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<Arc<Program>>,
}

impl AnyGame {
    /// The same game, with its players in `role`.
    pub fn played_as(self, role: Option<Role>, breaker: Option<&str>) -> Result<Self, BadSetting> {
        if breaker.is_some() && role != Some(Role::Maker) {
            return Err(BadSetting::new("breaker", "a `breaker` needs the `role` maker; add that"));
        }
        let Some(role) = role else { return Ok(self) };
        let breaker = breaker.unwrap_or(USUAL_BREAKER);
        let Some(entry) = self.for_makers(breaker) else {
            let problem = format!("{self} has no code to make or break; leave `role` out");
            return Err(BadSetting::new("role", problem));
        };
        Ok(match role {
            Role::Breaker => self,
            Role::Maker => Self { entry, breaker: Some(breaker.to_owned()), program: None },
        })
    }

    /// Whether a person can take a seat at its table. A program's game shows them its views.
    pub fn seats_people(&self) -> bool {
        self.program.is_some() || self.is_public()
    }

    /// Whether its players are breakers or makers.
    pub fn has_roles(&self) -> bool {
        self.breaker.is_some() || self.for_makers(USUAL_BREAKER).is_some()
    }
}

impl From<GameName> for AnyGame {
    fn from(game: GameName) -> Self {
        Self { entry: Arc::clone(game.entry()), breaker: None, program: None }
    }
}

impl From<Arc<Program>> for AnyGame {
    fn from(program: Arc<Program>) -> Self {
        Self { entry: program::entry(&program), breaker: None, program: Some(program) }
    }
}

impl Default for AnyGame {
    fn default() -> Self {
        GameName::default().into()
    }
}

impl Deref for AnyGame {
    type Target = dyn Entry;

    fn deref(&self) -> &Self::Target {
        &*self.entry
    }
}

impl fmt::Display for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl From<AnyGame> for Stored {
    fn from(game: AnyGame) -> Self {
        Self { game: game.to_string(), breaker: game.breaker, program: game.program }
    }
}

impl TryFrom<Stored> for AnyGame {
    type Error = BadSetting;

    fn try_from(Stored { game, breaker, program }: Stored) -> Result<Self, BadSetting> {
        if let Some(program) = program {
            program.description.check().map_err(|problem| BadSetting::new("game", problem))?;
            return Ok(program.into());
        }
        let role = breaker.as_ref().map(|_| Role::Maker);
        Self::from(game.parse::<GameName>()?).played_as(role, breaker.as_deref())
    }
}

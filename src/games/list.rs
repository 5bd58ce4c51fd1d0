//! The list of built-in games, and a name in it.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::adapter::Entry;
use super::built_in::entry;
use super::definition::Definition;
use super::settings::BadSetting;
use super::{connect_four, guessing, scrabble, tsuro};
use crate::base::text::{listed, quoted};

/// The first is the game of a request that names none.
static GAMES: LazyLock<Vec<Arc<dyn Entry>>> = LazyLock::new(|| {
    vec![
        entry::<guessing::Mastermind>(),
        entry::<guessing::BullsAndCows>(),
        entry::<guessing::Jotto>(),
        entry::<guessing::Wordle>(),
        entry::<tsuro::Tsuro>(),
        entry::<scrabble::Scrabble>(),
        entry::<connect_four::ConnectFour>(),
    ]
});

/// A place in the list of games. It has the methods of the [`Entry`] there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameName(usize);

impl GameName {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..GAMES.len()).map(Self)
    }

    pub fn of<D: Definition>() -> Self {
        D::NAME.parse().expect("every definition has its line in GAMES")
    }

    pub fn entry(self) -> &'static Arc<dyn Entry> {
        &GAMES[self.0]
    }

    /// The names of all games' strategies, each once.
    pub fn all_strategies() -> Vec<&'static str> {
        let makers = GAMES.iter().filter_map(|game| game.for_makers(""));
        let mut names = Vec::new();
        for name in GAMES.iter().cloned().chain(makers).flat_map(|game| game.strategy_names()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}

impl Deref for GameName {
    type Target = dyn Entry;

    fn deref(&self) -> &Self::Target {
        &**self.entry()
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for GameName {
    type Err = BadSetting;

    fn from_str(name: &str) -> Result<Self, BadSetting> {
        Self::all().find(|game| game.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let games = listed(Self::all(), "or");
            BadSetting::new("game", format!("there is no game {}; choose {games}", quoted(name)))
        })
    }
}

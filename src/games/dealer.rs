//! Which deals a run plays, and how each is started.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::adapter::{AnyStrategy, AnyTable, BadRecord, Occupant, Ruleset, Seating};
use super::contest::Contest;
use super::deal::Deal;
use super::opening::Opening;
use super::replay::{Moves, Replayed};
use super::settings::BadSetting;
use crate::base::Key;
use crate::referee::{Halt, Seat};

/// Which deals a run plays. A journal stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deals {
    /// This many, each drawn from the seed.
    Games(u64),
    /// Each secret once, in a shuffled order.
    AllSecrets,
    Secret(String),
}

impl fmt::Display for Deals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Games(count) => count.fmt(f),
            Self::AllSecrets => f.write_str("all secrets"),
            Self::Secret(secret) => write!(f, "the secret {secret}"),
        }
    }
}

/// Starts any deal of a run by its number, whoever plays it and in whatever order.
pub struct Dealer {
    pub ruleset: Arc<dyn Ruleset>,
    deals: Deals,
    run: Key,
    /// How many random moves begin each deal.
    opening: u32,
    /// The order of the secrets, if all are played.
    order: Vec<u32>,
}

impl Dealer {
    /// Fails unless the game can be dealt in that way.
    pub fn new(ruleset: Arc<dyn Ruleset>, deals: Deals, run: Key) -> Result<Self, BadSetting> {
        let mut order = Vec::new();
        match &deals {
            Deals::Games(_) => {}
            Deals::Secret(secret) => drop(ruleset.table(Deal::Secret(secret), Seating::empty(1))?),
            Deals::AllSecrets => {
                order.extend(0..ruleset.vocabulary().secret_count()?);
                run.derive("order", 0).stream().shuffle(&mut order);
            }
        }
        Ok(Self { ruleset, deals, run, opening: 0, order })
    }

    /// Fails unless the game can begin with this many random moves.
    pub fn with_opening(self, moves: u32) -> Result<Self, BadSetting> {
        self.ruleset.check_opening(moves)?;
        Ok(Self { opening: moves, ..self })
    }

    pub fn contest(&self) -> &Contest {
        self.ruleset.contest()
    }

    /// The strategy for the other players' seats, if there are such seats and such a strategy.
    pub fn opponent(&self) -> Result<Option<AnyStrategy>, BadSetting> {
        let name = self.ruleset.opponent().filter(|_| self.contest().seats() > 1);
        name.map(|name| self.ruleset.strategy(name)).transpose()
    }

    /// The deals of a league, or of one round of a knockout.
    pub fn count(&self) -> u64 {
        match self.deals {
            Deals::Games(count) => count,
            Deals::Secret(_) => 1,
            Deals::AllSecrets => self.order.len() as u64,
        }
    }

    /// The numbers go on past [`Self::count`], for the later rounds of a knockout.
    pub fn deal(&self, number: u64) -> Deal<'_> {
        match &self.deals {
            Deals::Games(_) => Deal::Drawn(self.run.deal(number)),
            Deals::Secret(secret) => Deal::Secret(secret),
            Deals::AllSecrets => Deal::NthSecret(self.order[(number % self.count()) as usize]),
        }
    }

    /// The number that a seat gets for its own randomness.
    pub fn player_seed(&self, number: u64, seat: Seat) -> u32 {
        self.run.player_seed(number, seat)
    }

    /// See [`Seating`].
    pub fn table<'p>(
        &self,
        number: u64,
        occupants: Vec<Occupant<'p>>,
        retries: Vec<u64>,
    ) -> Result<Box<dyn AnyTable + 'p>, Halt> {
        let seed = |seat| self.player_seed(number, seat);
        let opening = Opening::of_deal(self.opening, || self.run.deal(number));
        let seating = Seating { occupants, retries, seed: &seed, opening };
        let table = self.ruleset.table(self.deal(number), seating);
        // The dealer has checked all that it can, but a program may refuse any game.
        table.map_err(|problem| Halt::Game(problem.to_string()))
    }

    /// Of a game that may still be going on.
    pub fn replay_so_far(
        &self,
        number: u64,
        players: &[String],
        table: &dyn AnyTable,
    ) -> Result<Replayed, BadRecord> {
        let (record, story) = (table.moves(), table.story());
        self.replay(number, players, Moves::new(&record, story.as_deref()))
    }

    pub fn replay(
        &self,
        number: u64,
        players: &[String],
        moves: Moves,
    ) -> Result<Replayed, BadRecord> {
        self.contest().sizes().check("players", players.len())?;
        self.ruleset.replay(self.deal(number), players.to_vec(), moves)
    }
}

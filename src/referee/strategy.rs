//! A built-in way of choosing moves, and the player that follows one.

use std::sync::Arc;

use super::Answer;
use super::game::Game;
use super::player::{Halt, Player, SeatView};
use crate::base::{Key, Stream};

pub trait Strategy<G: Game>: Send + Sync {
    /// The move to make, or `None` to give up. The view is complete, so no memory is needed.
    fn choose(&self, seen: &SeatView<G>, chance: &mut Stream) -> Option<G::Action>;
}

/// A strategy's randomness for one game, from the seed that its seat was given.
pub fn chance(seed: u32) -> Stream {
    Key::from_seed(&seed.to_string()).stream()
}

/// A strategy at the table. It plays the same in process as behind `pegboard bot`.
pub struct BuiltIn<G: Game> {
    strategy: Arc<dyn Strategy<G>>,
    /// `None` until it sits.
    chance: Option<Stream>,
}

impl<G: Game> BuiltIn<G> {
    pub fn new(strategy: Arc<dyn Strategy<G>>) -> Self {
        Self { strategy, chance: None }
    }
}

impl<G: Game> Player<G> for BuiltIn<G> {
    fn sit(&mut self, seed: u32) {
        self.chance = Some(chance(seed));
    }

    fn answer(&mut self, seen: &SeatView<G>) -> Result<Answer<G::Action>, Halt> {
        let chance = self.chance.get_or_insert_with(|| chance(0));
        Ok(match self.strategy.choose(seen, chance) {
            Some(action) => Answer::Play { action, note: None },
            None => Answer::GiveUp { note: None },
        })
    }
}

//! What the table asks of a player, and the adapter that seats a built-in strategy.

pub mod guessing;

use std::sync::Arc;

use crate::game::Game;
use crate::games::BadRules;
use crate::referee::{Answer, Evidence, FaultKind};
use crate::refusal::Refusal;
use crate::seed::{Key, Stream};
use crate::text::{listed, quoted};

/// The one door between the referee and a player. A player may sit at many games in turn.
pub trait Player<G: Game> {
    /// A game begins. `seed` is for the player's own randomness.
    fn sit(&mut self, seed: u32);

    /// It is this player's move. Whatever the player does wrong is an [`Answer`], never an error.
    fn answer(&mut self, view: &G::View<'_>) -> Result<Answer<G::Action>, Halt>;

    /// Its answer was refused. If `retry` is set, it will be asked for the same move again.
    fn hear(&mut self, _refusal: &Refusal, _retry: bool) {}

    /// The game is over for this player, because of `fault` if there is one.
    fn leave(&mut self, _view: &G::View<'_>, _fault: Option<FaultKind>) -> Option<Evidence> {
        None
    }

    /// Something that its author should know, though it is no fault.
    fn take_warning(&mut self) -> Option<String> {
        None
    }
}

/// Why play stopped through no fault of any player.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("interrupted")]
    Interrupted,
    #[error(
        "the referee could not run a player: {0}. No player is to blame; lower --jobs, or raise \
         the limits on open files and processes"
    )]
    Resources(std::io::Error),
}

/// A built-in way of choosing moves.
pub trait Strategy<G: Game>: Send + Sync {
    /// The move to make, or `None` to give up. The view is complete, so no memory is needed.
    fn choose(&self, view: &G::View<'_>, chance: &mut Stream) -> Option<G::Action>;
}

/// The error for a name that is not among a game's `known` strategies.
pub fn unknown_strategy(name: &str, known: &[&str]) -> BadRules {
    BadRules(format!("this game has no strategy {}; choose {}", quoted(name), listed(known, "or")))
}

/// A strategy at the table. It plays the same in process as behind `pegboard bot`.
pub struct BuiltIn<G: Game> {
    strategy: Arc<dyn Strategy<G>>,
    chance: Stream,
}

impl<G: Game> BuiltIn<G> {
    pub fn new(strategy: Arc<dyn Strategy<G>>) -> Self {
        Self { strategy, chance: chance(0) }
    }
}

fn chance(seed: u32) -> Stream {
    Key::from_seed(&seed.to_string()).stream()
}

impl<G: Game> Player<G> for BuiltIn<G> {
    fn sit(&mut self, seed: u32) {
        self.chance = chance(seed);
    }

    fn answer(&mut self, view: &G::View<'_>) -> Result<Answer<G::Action>, Halt> {
        Ok(match self.strategy.choose(view, &mut self.chance) {
            Some(action) => Answer::Play { action, note: None },
            None => Answer::GiveUp { note: None },
        })
    }
}

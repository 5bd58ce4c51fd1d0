//! `mcts-N` as a player: its name, its limits, and what it says of its moves.

use super::tree::{Decision, Reward, Task};
use super::{Decide, Searches};
use crate::base::Stream;
use crate::base::text::{counted, quoted};
use crate::games::contest::Contest;
use crate::games::settings::BadSetting;
use crate::referee::{Answer, Game, Halt, Player, SeatView, chance};

const NAME: &str = "mcts";
/// As it stands in a list of strategies.
pub const LISTED_NAME: &str = "mcts-N";
const MAX_PLAYOUTS: u32 = 1_000_000;

pub const NEEDS_AN_OPEN_GAME: &str = "`mcts` plays only a game that is open, since it searches \
    from the whole position and would see any secrets. A program that hides nothing, and has no \
    chance after the start, says so with `\"open\":true`";
pub const NEEDS_A_TABLE: &str = "`mcts` searches with the game's own rules, which a subprocess \
    does not have; seat it in a match as builtin:mcts";

/// Whether the name is meant as `mcts` or `mcts-N`. Its number may be wrong.
pub fn is_mcts(name: &str) -> bool {
    name.strip_prefix(NAME).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}

pub struct Mcts<G: Game> {
    decide: Decide<G>,
    playouts: u32,
    reward: Reward,
}

impl<G: Game> Mcts<G> {
    /// [`is_mcts`] must hold for the name.
    pub fn named(name: &str, searches: Searches<G>, contest: &Contest) -> Result<Self, BadSetting> {
        let playouts = match name.split_once('-') {
            None => Some(searches.usual_playouts),
            Some((_, number)) => number.parse().ok(),
        };
        let Some(playouts @ 1..=MAX_PLAYOUTS) = playouts else {
            let problem = format!(
                "{} needs a number of playouts from 1 to {MAX_PLAYOUTS}, as in `mcts-100`",
                quoted(name)
            );
            return Err(BadSetting::new("strategy", problem));
        };
        let reward = if contest.is_ranked_by_wins() { Reward::Share } else { Reward::Score };
        Ok(Self { decide: searches.decide, playouts, reward })
    }

    pub fn player(&self) -> impl Player<G> + use<G> {
        Seated { mcts: Self { ..*self }, chance: chance(0) }
    }
}

struct Seated<G: Game> {
    mcts: Mcts<G>,
    chance: Stream,
}

impl<G: Game> Player<G> for Seated<G> {
    fn sit(&mut self, seed: u32) {
        self.chance = chance(seed);
    }

    fn answer(&mut self, seen: &SeatView<G>) -> Result<Answer<G::Action>, Halt> {
        let Mcts { decide, playouts, reward } = self.mcts;
        let game = seen.open_game.ok_or_else(|| Halt::Game(NEEDS_AN_OPEN_GAME.to_owned()))?;
        let task = Task { playouts, seats: seen.seats, reward };
        Ok(match decide(game, task, &mut self.chance)? {
            Some(decision) => {
                Answer::Play { note: Some(note(&decision, reward)), action: decision.action }
            }
            None => Answer::GiveUp { note: None },
        })
    }
}

/// Such as "100 playouts; expects 62% of the points".
fn note<A>(decision: &Decision<A>, reward: Reward) -> String {
    let playouts = counted(decision.playouts as usize, "playout");
    let verb = if decision.is_proven { "best play gives it" } else { "expects" };
    let percent = 100.0 * decision.expected;
    match reward {
        Reward::Share => format!("{playouts}; {verb} {percent:.0}% of the points"),
        Reward::Score => playouts,
    }
}

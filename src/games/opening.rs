//! The random moves with which a referee begins a game.
//!
//! Bots that have no chance in them would otherwise play the same game on every deal.

use super::settings::BadSetting;
use crate::base::{Key, Stream};
use crate::protocol::ListMoves;
use crate::referee::{Game, Referee, Rulebook, Status};

/// The setting, as a flag and a file spell it.
const KEY: &str = "opening";
pub const MAX_OPENING: u32 = 1000;
const TRIES_IN_A_DEAL: u32 = 1000;
const TRIES_IN_A_TRIAL: u32 = 25;

#[derive(Clone, Copy)]
pub struct Opening {
    moves: u32,
    /// The fewest moves that will do, if none of `tries` openings of each greater length has.
    fewest_moves: u32,
    tries: u32,
    chance: Key,
}

impl Opening {
    /// `None` if it has no moves. Chance may end a deal early whatever is played. That must stop no
    /// run, so such a deal gets a shorter opening.
    pub fn of_deal(moves: u32, deal: impl FnOnce() -> Key) -> Option<Self> {
        (moves > 0).then(|| Self {
            moves,
            fewest_moves: 0,
            tries: TRIES_IN_A_DEAL,
            chance: deal().derive("opening", 0),
        })
    }

    /// It fails unless an opening of this length is easy to find.
    pub(super) fn on_trial(moves: u32, chance: Key) -> Self {
        Self { moves, fewest_moves: moves, tries: TRIES_IN_A_TRIAL, chance }
    }

    /// Starts the game again and again, until an opening leaves the players something to do.
    pub(super) fn play<G: Game>(
        self,
        rulebook: &Rulebook<G>,
        list_moves: Option<ListMoves<G>>,
        start: impl Fn() -> Result<Referee<G>, BadSetting>,
    ) -> Result<Referee<G>, BadSetting> {
        let game = &rulebook.game;
        let Some(list_moves) = list_moves else {
            let problem = format!(
                "{game} does not list its `legal` moves, so no `{KEY}` can be drawn; set it to 0"
            );
            return Err(BadSetting::new(KEY, problem));
        };
        let mut chance = self.chance.stream();
        for moves in (self.fewest_moves..=self.moves).rev() {
            for _ in 0..self.tries {
                let mut referee = start()?;
                if goes_on_after(moves, &mut referee, rulebook, list_moves, &mut chance) {
                    return Ok(referee);
                }
            }
        }
        // With no moves at all the game is over, or has not been dealt.
        if self.fewest_moves == 0 {
            return start();
        }
        let problem = format!(
            "an `{KEY}` of {} random moves leaves {game} over, or with no listed move, nearly \
             every time; lower it",
            self.moves
        );
        Err(BadSetting::new(KEY, problem))
    }
}

/// Rules that have broken down count as going on, so that the table reports why.
fn goes_on_after<G: Game>(
    moves: u32,
    referee: &mut Referee<G>,
    rulebook: &Rulebook<G>,
    list_moves: ListMoves<G>,
    chance: &mut Stream,
) -> bool {
    for _ in 0..moves {
        let Status::Turn(seat) = referee.status() else { break };
        let legal = list_moves(&rulebook.view(referee, seat));
        let Some(action) = chance.pick(&legal) else { return false };
        if referee.play_opening(seat, action.clone()).is_err() {
            return false;
        }
    }
    referee.status() != Status::Over
}

//! What the table asks of a player, and all that it tells one.

use super::game::{Game, Seat};
use super::results::Ranks;
use super::{Answer, AnswerTime, Evidence, Fault, FaultKind, RecentMoves, Ruling};
use crate::base::log::BadLog;

/// All that one seat may know.
pub struct SeatView<'a, G: Game> {
    /// The game's name.
    pub game: &'a str,
    pub rules: &'a G::Rules,
    pub seat: Seat,
    pub seats: usize,
    /// The position, as this seat sees it.
    pub view: G::View<'a>,
    /// Only an open game has them.
    pub recent_moves: Option<RecentMoves<'a, G::Action>>,
    /// The game itself, if it is open and so has nothing to hide. It is never sent to a process.
    pub open_game: Option<&'a G>,
}

impl<'a, G: Game> SeatView<'a, G> {
    /// For a position whose past is not told.
    pub fn new(
        game: &'a str,
        rules: &'a G::Rules,
        seat: Seat,
        seats: usize,
        view: G::View<'a>,
    ) -> Self {
        Self { game, rules, seat, seats, view, recent_moves: None, open_game: None }
    }
}

/// The one door between the referee and a player. A player may sit at many games in turn.
pub trait Player<G: Game> {
    /// A game begins. `seed` is for the player's own randomness.
    fn sit(&mut self, seed: u32);

    /// It is this player's move. Whatever the player does wrong is an [`Answer`], never an error.
    fn answer(&mut self, seen: &SeatView<G>) -> Result<Answer<G::Action>, Halt>;

    /// How long its last answer took, unless that was instant or is not measured.
    fn answer_time(&self) -> Option<AnswerTime> {
        None
    }

    /// The referee has ruled on its answer.
    fn hear(&mut self, _ruling: &Ruling) {}

    /// The game is over for this player.
    fn leave(&mut self, _seen: &SeatView<G>, _ending: &Ending) -> Option<Evidence> {
        None
    }
}

/// A player that could not be built. It forfeits like any other, so that journals and verdicts need
/// no case of their own for it.
pub struct Absent(pub Box<Fault>);

impl<G: Game> Player<G> for Absent {
    fn sit(&mut self, _seed: u32) {}

    fn answer(&mut self, _seen: &SeatView<G>) -> Result<Answer<G::Action>, Halt> {
        Ok(Answer::Failed(self.0.clone()))
    }
}

/// How a game ended for one seat.
#[derive(Debug, PartialEq)]
pub enum Ending {
    /// With the ranks of its table, or none if it was played alone.
    Played(Ranks),
    Forfeit(FaultKind),
    /// The engine's client asked for another game.
    Abandoned,
}

/// Why play stopped through no fault of any player.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("interrupted")]
    Interrupted,
    #[error("the game cannot go on, and no player is to blame: {0}")]
    Game(String),
    #[error(
        "the referee could not run a player: {0}. No player is to blame; lower --jobs, or raise \
         the limits on open files and processes"
    )]
    Resources(std::io::Error),
    #[error(
        "the machine is too busy for a fair game: a player has had next to no turn on a core for \
         10 seconds. No player is to blame; run the same command again when there is less load"
    )]
    Starved,
    #[error(
        "the disk with the players' temporary files is full. No player is to blame; make room \
         there or set TMPDIR to another disk, and run the same command again"
    )]
    DiskFull,
    /// It holds the cause and the fix.
    #[error("{0}. No player is to blame; then run the same command again")]
    Machine(String),
    /// This run may play no game, for this reason.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Journal(#[from] BadLog),
}

impl Halt {
    /// For a failure of the referee's own work around a player's command.
    pub fn of_system(error: std::io::Error) -> Self {
        use std::io::ErrorKind::{QuotaExceeded, StorageFull};
        if matches!(error.kind(), StorageFull | QuotaExceeded) {
            Self::DiskFull
        } else {
            Self::Resources(error)
        }
    }
}

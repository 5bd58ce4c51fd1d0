//! What every game is to the rest of the crate: a pure value that takes actions from seats.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::Points;
use super::player::Halt;
use super::refusal::Refusal;
use crate::base::Key;

/// A place at the table, counted from 0.
pub type Seat = usize;

/// The rules of one kind of game, and the state of one game of that kind.
///
/// The state is deliberately not `Serialize`. Only a [`Game::View`] reaches a player, so a secret
/// cannot leak by accident.
pub trait Game: Sized + Send + 'static {
    /// Settings that every seat may know.
    type Rules: Send + Sync;
    /// A move as a player wrote it, which may be illegal.
    type Action: Clone + Send + Serialize + DeserializeOwned;
    /// Everything that one seat may know, and nothing else.
    type View<'a>: PartialEq;
    /// Why an action was refused.
    type Illegal: Into<Refusal>;

    /// Starts a game. All of its chance comes from `deal`.
    fn start(rules: &Arc<Self::Rules>, seats: usize, deal: Key) -> Self;

    /// Whether nothing is hidden from any seat, and there is no chance after the start.
    fn is_open(_rules: &Self::Rules) -> bool {
        false
    }

    fn status(&self) -> Status;

    fn view(&self, seat: Seat) -> Self::View<'_>;

    /// Plays for the seat whose turn it is. An illegal action changes nothing.
    fn play(&mut self, action: &Self::Action) -> Result<(), Self::Illegal>;

    /// Takes the seat whose turn it is out of the game.
    fn eject(&mut self, ejection: Ejection);

    /// What a seat has earned, once the game is over. At a table the higher score ranks first.
    /// A game that is played alone says in its `Contest` which way is better.
    fn score(&self, seat: Seat) -> Points;

    // The rest serves rules that are kept outside, which can fail and may be gone by the replay.

    /// Why the game has halted. It is asked once.
    fn take_halt(&mut self) -> Halt {
        Halt::Game("its rules have broken down".to_owned())
    }

    /// All that a replay of the game so far needs beside the record, if anything.
    fn story(&self) -> Option<Box<RawValue>> {
        None
    }
}

/// How far a seat got with the move that it is ejected for.
#[derive(Clone, Copy, PartialEq)]
pub enum Ejection {
    Asked,
    /// Its player could not be built or started, so it was shown nothing.
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Turn(Seat),
    Over,
    /// The rules themselves have broken down. No player is to blame.
    Halted,
}

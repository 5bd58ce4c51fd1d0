//! Checks a game's rules against themselves, in every position of a record.

use super::game::{Game, Seat, Status};
use super::player::Halt;
use super::results::SeatResult;
use super::{Discrepancy, Event, Happening, Record};
use crate::base::Key;

/// What the conformance suite and `pegboard stress` need to know to check a game.
pub trait Audited: Game + Clone + PartialEq {
    /// The most legal moves that this game can last.
    fn move_limit(&self) -> usize;

    /// Checks the game's own invariants, and says which is broken.
    fn audit(&self) -> Result<(), String>;

    /// The same game, but with all that `seat` may not know drawn anew from `deal`. A view that
    /// differs in the two has leaked a secret. In a game without secrets this is a plain copy.
    fn redealt(&self, seat: Seat, deal: Key) -> Self;
}

#[derive(Debug, thiserror::Error)]
pub enum Violation {
    #[error("{0}")]
    OwnInvariant(String),
    #[error("the view of seat {0} shows what that seat may not know")]
    Leak(Seat),
    #[error("a refused move changed the game")]
    RefusalChangedIt,
    #[error("seat {0} is to move, but is not in the game")]
    NotInTheGame(Seat),
    #[error("the game has not ended after {0} moves")]
    NeverEnds(usize),
    #[error(transparent)]
    Halted(Halt),
    #[error("the same deal and the same moves lead to another end")]
    NotRepeatable,
    #[error("the record cannot be read: {0}")]
    UnreadableRecord(String),
    #[error("in the replay, {0}")]
    Replay(#[from] Discrepancy),
}

/// Plays `record` in two games that were started alike, and checks each position of the first.
pub fn audit<G: Audited>(
    [mut game, mut twin]: [G; 2],
    seats: usize,
    record: &Record<G::Action>,
    chance: Key,
) -> Result<Vec<SeatResult>, Violation> {
    let mut auditor = Auditor {
        position: game.clone(),
        is_playing: vec![true; seats],
        moves: 0,
        move_limit: game.move_limit(),
        chance,
    };
    let mut checked = auditor.check_position();
    let replayed = record.replay(&mut game, |after, event| {
        if checked.is_ok() {
            checked = auditor.follow(event, after);
        }
    });
    checked?;
    replayed?;
    record.replay(&mut twin, |_, _| {})?;
    if game != twin {
        return Err(Violation::NotRepeatable);
    }
    Ok(record.results(seats, |seat| game.score(seat)))
}

struct Auditor<G> {
    position: G,
    /// False for a seat that has been ejected.
    is_playing: Vec<bool>,
    /// The legal moves so far.
    moves: usize,
    move_limit: usize,
    chance: Key,
}

impl<G: Audited> Auditor<G> {
    fn follow(&mut self, event: &Event<G::Action>, after: &G) -> Result<(), Violation> {
        match event.what {
            Happening::Played(_) => self.moves += 1,
            Happening::Ejected(_) => self.is_playing[event.seat] = false,
            Happening::Illegal { .. } | Happening::Unreadable { .. } => {
                let is_unchanged = *after == self.position;
                return if is_unchanged { Ok(()) } else { Err(Violation::RefusalChangedIt) };
            }
        }
        self.position = after.clone();
        self.check_position()
    }

    fn check_position(&self) -> Result<(), Violation> {
        let game = &self.position;
        game.audit().map_err(Violation::OwnInvariant)?;
        let other_deal = self.chance.derive("redeal", self.moves as u64);
        for seat in 0..self.is_playing.len() {
            let redealt = game.redealt(seat, other_deal);
            if game.view(seat) != redealt.view(seat) {
                return Err(Violation::Leak(seat));
            }
        }
        match game.status() {
            Status::Halted => Err(Violation::Halted(game.clone().take_halt())),
            Status::Turn(seat) if self.is_playing.get(seat) != Some(&true) => {
                Err(Violation::NotInTheGame(seat))
            }
            Status::Turn(_) if self.moves >= self.move_limit => {
                Err(Violation::NeverEnds(self.moves))
            }
            Status::Turn(_) | Status::Over => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests;

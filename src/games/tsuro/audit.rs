//! What must hold in every Tsuro position.

use super::deck::Deck;
use super::{COLORS, MAX_SEATS, Square, Tsuro, Variant};
use crate::base::Key;
use crate::referee::audit::Audited;
use crate::referee::{Game, Seat};

/// There are thousands of initial placements, so only one in this many is tried. The number is a
/// prime, so that the sample still has all sorts of tiles, squares and ports.
const PLACEMENT_STRIDE: usize = 97;

impl Audited for Tsuro {
    /// Each move lays a tile or removes an avatar.
    fn move_limit(&self) -> usize {
        Square::COUNT + MAX_SEATS
    }

    fn audit(&self) -> Result<(), String> {
        self.audit_avatars()?;
        match self.mover {
            Some(mover) => self.audit_legal_moves(mover),
            None if self.board.survivors().count() < 2 => Ok(()),
            None => Err("it ended with two avatars left".to_owned()),
        }
    }

    fn redealt(&self, seat: Seat, deal: Key) -> Self {
        let mut deck = Deck::new(Variant::League, deal);
        if self.mover == Some(seat) {
            // The mover has seen the tiles that it was dealt, so those must stay.
            let dealt = self.dealt();
            deck.top[..dealt.len()].copy_from_slice(dealt);
        }
        Self { deck, ..self.clone() }
    }
}

impl Tsuro {
    fn audit_avatars(&self) -> Result<(), String> {
        for (seat, spot) in self.board.spots() {
            let color = COLORS[seat];
            let is_on_tile = self.board.tile(spot.square).is_some();
            let faces_empty = spot.faces().is_some_and(|square| self.board.tile(square).is_none());
            if !is_on_tile || !faces_empty {
                return Err(format!("{color} at {spot} is not on a tile, facing an empty square"));
            }
            if self.eliminated[seat].is_some() {
                return Err(format!("{color} is eliminated, but still on the board"));
            }
        }
        Ok(())
    }

    fn audit_legal_moves(&self, mover: Seat) -> Result<(), String> {
        let legal = self.view(mover).legal_moves(mover);
        if legal.is_empty() && self.rules.variant == Variant::League {
            return Err(format!("{} is asked to move, but has no legal option", COLORS[mover]));
        }
        let stride = if self.round == 0 { PLACEMENT_STRIDE } else { 1 };
        for action in legal.iter().step_by(stride) {
            if self.clone().play(action).is_err() {
                return Err(format!("{action:?} is listed as legal, but refused"));
            }
        }
        Ok(())
    }
}

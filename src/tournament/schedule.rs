//! Who plays which deal, in a fixed order that no result and no timing can change.

use std::ops::Range;

/// An entrant's place in the sign-up order.
pub type EntrantId = usize;

/// One scheduled game.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    pub deal: u64,
    /// Who takes each seat.
    pub players: Vec<EntrantId>,
}

/// A sequence of games. No entrant plays in two lanes, so each lane's faults can be counted by
/// themselves, and a slow lane holds up no other.
#[derive(Clone, Debug)]
pub enum Lane {
    /// One entrant against each secret.
    Alone { entrant: EntrantId, deals: Range<u64> },
}

impl Lane {
    pub fn game_count(&self) -> u64 {
        match self {
            Self::Alone { deals, .. } => deals.end - deals.start,
        }
    }

    pub fn seats(&self) -> usize {
        match self {
            Self::Alone { .. } => 1,
        }
    }

    pub fn fixture(&self, game: u64) -> Fixture {
        match self {
            Self::Alone { entrant, deals } => {
                Fixture { deal: deals.start + game, players: vec![*entrant] }
            }
        }
    }
}

//! How one seat's game went, in the few bytes that a scoreboard keeps of it.

use crate::referee::{FaultKind, Points};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Finish {
    pub attained: Attainment,
    /// Whether it made a legal move.
    pub moved: bool,
    pub forgiven: u8,
    pub fault: Option<FaultKind>,
    /// At a table that is ranked by wins, a hash of all the game's moves. Otherwise 0.
    pub digest: u16,
}

// Packing spares each of a scoreboard's millions a byte of padding.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(Rust, packed)]
pub struct Attainment {
    /// `None` at a table whose game counts no points, or that another's fault has cut short.
    pub score: Option<Points>,
    /// At a table. A seat that was ejected has the most that there can be.
    pub ranks_above: u8,
}

impl Finish {
    pub fn score(self) -> Option<Points> {
        self.attained.score
    }

    #[cfg(test)]
    pub fn scoring(score: i32) -> Self {
        let attained = Attainment { score: Some(score.into()), ranks_above: 0 };
        Self { attained, ..Self::default() }
    }

    #[cfg(test)]
    pub fn behind(ranks_above: u8) -> Self {
        Self { attained: Attainment { score: None, ranks_above }, ..Self::default() }
    }
}

//! How long a player's answers took, over one game or many.

use std::fmt;

use super::time::AnswerTime;

/// In milliseconds. An instant answer counts as 0.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Times {
    /// The answers, apart from those whose time includes a start.
    pub moves: u64,
    total: u64,
    pub slowest_move: u32,
    pub slowest_start: u32,
}

/// Takes the time of each answer, which is `None` for an instant one.
impl FromIterator<Option<AnswerTime>> for Times {
    fn from_iter<I: IntoIterator<Item = Option<AnswerTime>>>(answers: I) -> Self {
        let mut times = Self::default();
        for answer in answers {
            times.add(match answer {
                None => Self::instant(1),
                Some(AnswerTime::Move(ms)) => {
                    Self { total: ms.into(), slowest_move: ms, ..Self::instant(1) }
                }
                Some(AnswerTime::Start(ms)) => Self { slowest_start: ms, ..Self::default() },
            });
        }
        times
    }
}

impl Times {
    pub fn instant(moves: u64) -> Self {
        Self { moves, ..Self::default() }
    }

    pub fn add(&mut self, other: Self) {
        self.moves += other.moves;
        self.total += other.total;
        self.slowest_move = self.slowest_move.max(other.slowest_move);
        self.slowest_start = self.slowest_start.max(other.slowest_start);
    }

    pub fn are_all_instant(self) -> bool {
        self == Self::instant(self.moves)
    }

    /// To one decimal.
    pub fn mean(self) -> f64 {
        (10.0 * self.total as f64 / self.moves.max(1) as f64).round() / 10.0
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.slowest_move {
            0 => write!(f, "every move was instant")?,
            slowest => write!(f, "{} ms a move, and {slowest} ms at most", self.mean())?,
        }
        match self.slowest_start {
            0 => Ok(()),
            slowest => write!(f, "; up to {slowest} ms to start"),
        }
    }
}

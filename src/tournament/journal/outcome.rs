//! The seats' results as a journal spells them.

use serde::{Deserialize, Serialize};

use crate::games::{Aim, Contest, RankBy};
use crate::referee::{Points, Ranks, Seat, SeatResult, table_ranks};
use crate::tournament::standings::Attainment;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// A code was broken with this many guesses.
    Solved(u32),
    /// A code was not broken, after this many guesses.
    Unsolved(u32),
    /// Any other game that is played alone ended with this score.
    Scored(Points),
    /// The end of a table game. An ejected seat has no rank.
    Ranked(Ranks),
}

impl Outcome {
    pub fn new(contest: &Contest, results: &[SeatResult]) -> Self {
        let SeatResult { score, moves, .. } = results[contest.first_seat()];
        match *contest {
            Contest::Alone(Aim::FewGuesses { unsolved }) if score == i32::from(unsolved).into() => {
                Self::Unsolved(moves)
            }
            Contest::Alone(Aim::FewGuesses { .. }) => Self::Solved(moves),
            Contest::Alone(_) => Self::Scored(score),
            Contest::Table { .. } => Self::Ranked(table_ranks(results)),
        }
    }

    /// The score of a game that was played alone. `None` if the `aim` cannot have this outcome.
    fn score(&self, aim: Aim) -> Option<Points> {
        let guesses = match (aim, self) {
            (Aim::FewGuesses { unsolved }, &Self::Solved(guesses)) => {
                u16::try_from(guesses).ok().filter(|guesses| (1..unsolved).contains(guesses))?
            }
            (Aim::FewGuesses { unsolved }, Self::Unsolved(_)) => unsolved,
            (Aim::ManyGuesses { unsolved }, &Self::Scored(score)) => {
                let is_possible = (0.0..=f64::from(unsolved)).contains(&score.get());
                return is_possible.then_some(score);
            }
            (Aim::Score { .. }, &Self::Scored(score)) => return Some(score),
            _ => return None,
        };
        Some(i32::from(guesses).into())
    }

    /// What a tournament counts for one of a game's `seats`. `scores` are those of a table. `None` if
    /// the contest cannot have this outcome.
    pub fn attainment(
        &self,
        contest: &Contest,
        scores: Option<&[Points]>,
        seat: Seat,
        seats: usize,
    ) -> Option<Attainment> {
        let (ranks, rank_by) = match (contest, self) {
            (&Contest::Alone(aim), _) => {
                return Some(Attainment { score: Some(self.score(aim)?), ranks_above: 0 });
            }
            (&Contest::Table { rank_by, .. }, Self::Ranked(ranks)) => (ranks, rank_by),
            _ => return None,
        };
        let rank = ranks.iter().position(|rank| rank.contains(&seat));
        let had_a_fault = ranks.iter().flatten().count() < seats;
        let own = match scores {
            Some(scores) => Some(*scores.get(seat)?),
            None => None,
        };
        let score = match rank_by {
            RankBy::Wins => own.filter(|_| !had_a_fault),
            RankBy::Score { forfeit_score, .. } if rank.is_none() => Some(forfeit_score),
            // Another's fault has cut the game short, so it says nothing of this seat.
            RankBy::Score { .. } if had_a_fault => own,
            // A game that has stalled has no scores, and stalling must not pay either.
            RankBy::Score { forfeit_score, .. } => own.or(Some(forfeit_score)),
        };
        let ranks_above = rank.map_or(Ok(u8::MAX), u8::try_from).ok()?;
        Some(Attainment { score, ranks_above })
    }

    /// Whether the player in these seats has lost. A score by itself is no loss.
    pub fn is_lost_by(&self, mut seats: impl Iterator<Item = Seat>) -> bool {
        match self {
            Self::Solved(_) | Self::Scored(_) => false,
            Self::Unsolved(_) => true,
            Self::Ranked(ranks) => {
                !seats.any(|seat| ranks.first().is_some_and(|first| first.contains(&seat)))
            }
        }
    }
}

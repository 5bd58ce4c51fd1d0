//! The seats' results as a journal spells them.

use serde::{Deserialize, Serialize};

use crate::games::{Aim, Contest};
use crate::referee::{Points, Ranks, Seat, SeatResult, table_ranks};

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

    /// What a tournament counts for a seat: its score if it played alone, and at a table the
    /// number of ranks above it. `None` if the contest cannot have this outcome.
    pub fn score(&self, contest: &Contest, seat: Seat) -> Option<Points> {
        let whole = match (contest, self) {
            (&Contest::Alone(Aim::FewGuesses { unsolved }), &Self::Solved(guesses)) => {
                u16::try_from(guesses).ok().filter(|guesses| (1..unsolved).contains(guesses))?
            }
            (&Contest::Alone(Aim::FewGuesses { unsolved }), Self::Unsolved(_)) => unsolved,
            (&Contest::Alone(Aim::ManyGuesses { unsolved }), &Self::Scored(score)) => {
                let is_possible = (0.0..=f64::from(unsolved)).contains(&score.get());
                return is_possible.then_some(score);
            }
            (Contest::Alone(Aim::Score { .. }), &Self::Scored(score)) => return Some(score),
            (Contest::Table { .. }, Self::Ranked(ranks)) => {
                match ranks.iter().position(|rank| rank.contains(&seat)) {
                    Some(ranks_above) => u16::try_from(ranks_above).ok()?,
                    // A seat that was ejected comes last.
                    None => u16::MAX,
                }
            }
            _ => return None,
        };
        Some(i32::from(whole).into())
    }
}

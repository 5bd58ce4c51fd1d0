//! How a finished game went for each seat.

use std::cmp::Reverse;

use super::{Fault, FaultKind, Points};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeatResult {
    /// See [`super::game::Game::score`].
    pub score: Points,
    /// How many legal moves it made. Those of an opening are not its own.
    pub moves: u32,
    /// How many of its errors were forgiven, of those that the record keeps.
    pub forgiven: u8,
    /// Why it was ejected, if it was.
    pub fault: Option<FaultKind>,
}

/// `refusals` has the message of each of a seat's refused answers. The last was not forgiven if it
/// became the seat's fault.
pub fn count_forgiven<'a>(refusals: impl Iterator<Item = &'a str>, fault: Option<&Fault>) -> u8 {
    let (mut count, mut last) = (0u8, None);
    for message in refusals {
        count = count.saturating_add(1);
        last = Some(message);
    }
    let was_fatal = fault.is_some_and(|fault| {
        matches!(fault.kind, FaultKind::Illegal | FaultKind::Protocol)
            && last == Some(&fault.message)
    });
    count - u8::from(was_fatal)
}

/// Seats or entrants by rank, best first. No rank is empty.
pub type Ranks = Vec<Vec<usize>>;

/// The ranks at a table. A seat that was ejected has none.
pub fn table_ranks(results: &[SeatResult]) -> Ranks {
    let finishers = results.iter().enumerate().filter(|(_, result)| result.fault.is_none());
    ranked(finishers.map(|(seat, result)| (seat, result.score)))
}

/// Ranks by merit, highest first. Those who tie keep their order.
pub fn ranked<M: Ord + Copy>(merits: impl IntoIterator<Item = (usize, M)>) -> Ranks {
    let mut merits = Vec::from_iter(merits);
    merits.sort_by_key(|&(_, merit)| Reverse(merit));
    let ties = merits.chunk_by(|(_, a), (_, b)| a == b);
    ties.map(|tied| tied.iter().map(|&(who, _)| who).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_scores_tie_and_an_ejected_seat_has_no_rank_whatever_its_score() {
        let seats = [(-5, None), (90, Some(FaultKind::Timeout)), (7, None), (-5, None)];
        let results = seats.map(|(score, fault)| SeatResult {
            score: score.into(),
            moves: 1,
            forgiven: 0,
            fault,
        });
        assert_eq!(table_ranks(&results), [vec![2], vec![0, 3]]);
    }
}

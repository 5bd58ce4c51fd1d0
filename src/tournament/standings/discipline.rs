//! Who is disqualified: the games are counted one by one, in the order of the schedule.
//!
//! That order disqualifies the same players, whichever worker finished first.

use std::fmt;

use super::finish::Finish;
use crate::base::text::counted;
use crate::referee::{Ejection, FaultKind};
use crate::tournament::schedule::EntrantId;

/// A player that has made no legal move after this many games is disqualified.
const TRIAL_GAMES: u32 = 3;
/// Where nobody is disqualified, a bot has longer to show that it is not dead.
pub const GAMES_TO_SHOW_LIFE: u32 = 5;
const DEADLY_FAULTS_IN_A_ROW: u32 = 20;

#[derive(Clone, Copy)]
pub enum Tolerance {
    /// In a league. Giving up does not count toward the limit.
    MaxFaults(Option<u32>),
    /// In a knockout, where any fault disqualifies.
    None,
    /// Only a bot that is plainly dead is stopped, and its other games then count as forfeits.
    UnlessDead,
}

/// The rule by which a player was disqualified. Its text follows the word "for".
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grounds {
    FailureToBuild,
    FailureToStart,
    NoMoveIn(u32),
    FaultLimit(u32),
    FaultsInARow,
    FaultInKnockout,
}

impl fmt::Display for Grounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FailureToBuild => write!(f, "a build that failed"),
            Self::FailureToStart => write!(f, "a command that cannot be started"),
            Self::NoMoveIn(games) => write!(f, "no legal move in its first {games} games"),
            Self::FaultLimit(limit) => {
                write!(f, "reaching the limit of {}", counted(limit as usize, "fault"))
            }
            Self::FaultsInARow => write!(f, "{DEADLY_FAULTS_IN_A_ROW} faults in a row"),
            Self::FaultInKnockout => write!(f, "a fault, since a knockout allows none"),
        }
    }
}

pub struct Discipline {
    tolerance: Tolerance,
    conduct: Vec<Conduct>,
}

#[derive(Clone, Default)]
struct Conduct {
    faults: u32,
    faults_in_a_row: u32,
    games_without_a_move: u32,
    /// It has made a legal move, or may have in a game that is missing.
    has_passed_trial: bool,
    disqualified: Option<(FaultKind, Grounds)>,
}

impl Discipline {
    pub fn new(entrants: usize, tolerance: Tolerance) -> Self {
        Self { tolerance, conduct: vec![Conduct::default(); entrants] }
    }

    /// The fault that disqualified this entrant, if one has, and by which rule.
    pub fn disqualification(&self, entrant: EntrantId) -> Option<(FaultKind, Grounds)> {
        self.conduct[entrant].disqualified
    }

    pub fn may_play(&self, players: &[EntrantId]) -> bool {
        players.iter().all(|&entrant| self.disqualification(entrant).is_none())
    }

    pub fn count(&mut self, entrant: EntrantId, finish: Finish) {
        let conduct = &mut self.conduct[entrant];
        conduct.has_passed_trial |= finish.moved;
        if finish.fault.is_some_and(|fault| fault != FaultKind::GaveUp) {
            conduct.faults += 1;
            conduct.faults_in_a_row += 1;
        } else {
            conduct.faults_in_a_row = 0;
        }
        let Some(fault) = finish.fault else { return };
        if !conduct.has_passed_trial {
            conduct.games_without_a_move += 1;
        }
        let trial_games = match self.tolerance {
            Tolerance::UnlessDead => GAMES_TO_SHOW_LIFE,
            Tolerance::MaxFaults(_) | Tolerance::None => TRIAL_GAMES,
        };
        let grounds = match self.tolerance {
            _ if fault == FaultKind::BuildFailed => Grounds::FailureToBuild,
            _ if fault.ejection() == Ejection::Absent => Grounds::FailureToStart,
            Tolerance::None => Grounds::FaultInKnockout,
            Tolerance::MaxFaults(Some(limit)) if conduct.faults == limit => {
                Grounds::FaultLimit(limit)
            }
            Tolerance::UnlessDead if conduct.faults_in_a_row >= DEADLY_FAULTS_IN_A_ROW => {
                Grounds::FaultsInARow
            }
            _ if conduct.games_without_a_move == trial_games => Grounds::NoMoveIn(trial_games),
            _ => return,
        };
        conduct.disqualified.get_or_insert((fault, grounds));
    }

    pub fn pardon(&mut self, entrant: EntrantId) {
        self.conduct[entrant].disqualified = None;
    }

    pub fn count_missing_game(&mut self, entrant: EntrantId) {
        self.conduct[entrant].has_passed_trial = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After how many games the player is out. Each game is whether it moved, and its fault.
    fn out_after(max_faults: Option<u32>, games: &[(bool, Option<FaultKind>)]) -> Option<usize> {
        let mut discipline = Discipline::new(1, Tolerance::MaxFaults(max_faults));
        for (played, &(moved, fault)) in (1..).zip(games) {
            discipline.count(0, Finish { moved, fault, ..Finish::default() });
            if discipline.disqualification(0).is_some() {
                return Some(played);
            }
        }
        None
    }

    const CLEAN: (bool, Option<FaultKind>) = (true, None);
    const LATE: (bool, Option<FaultKind>) = (true, Some(FaultKind::Timeout));
    const MUTE: (bool, Option<FaultKind>) = (false, Some(FaultKind::Timeout));

    #[test]
    fn the_fault_that_reaches_the_limit_disqualifies() {
        assert_eq!(out_after(Some(2), &[LATE, CLEAN, LATE, LATE]), Some(3));
        assert_eq!(out_after(None, &[LATE; 50]), None);
    }

    #[test]
    fn giving_up_does_not_count_toward_the_limit() {
        assert_eq!(out_after(Some(1), &[(true, Some(FaultKind::GaveUp)); 5]), None);
    }

    #[test]
    fn only_the_first_three_games_are_a_trial() {
        assert_eq!(out_after(Some(10), &[MUTE; 5]), Some(3));
        assert_eq!(out_after(Some(10), &[MUTE, MUTE, LATE, MUTE, MUTE, MUTE]), None);
    }

    #[test]
    fn a_command_that_cannot_run_is_out_at_once() {
        assert_eq!(out_after(None, &[(false, Some(FaultKind::StartFailed))]), Some(1));
    }
}

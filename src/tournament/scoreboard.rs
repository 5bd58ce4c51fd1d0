//! The results of a schedule as they come in, in any order, at a few bytes a game.

use std::collections::BTreeMap;

use super::discipline::Discipline;
use super::schedule::{EntrantId, Fixture, Lane};
use crate::referee::{Fault, FaultKind};

/// How one seat's game went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// The guesses charged. Lower is better.
    pub score: u16,
    /// Whether it made a legal move.
    pub moved: bool,
    pub fault: Option<FaultKind>,
}

/// A game's place in the schedule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub lane: usize,
    pub game: u64,
}

pub struct Scoreboard {
    lanes: Vec<LaneResults>,
    discipline: Discipline,
    /// Each entrant's earliest fault of each kind, with its game.
    first_faults: Vec<BTreeMap<FaultKind, (u64, Fault)>>,
}

struct LaneResults {
    lane: Lane,
    /// Seat after seat, game after game, up to the last game recorded.
    finishes: Vec<Option<Finish>>,
    /// The games before this one have been counted by the discipline.
    judged: u64,
}

impl LaneResults {
    fn finishes(&self, game: u64) -> Option<Vec<Finish>> {
        let seats = self.lane.seats();
        self.finishes.get(game as usize * seats..)?.get(..seats)?.iter().copied().collect()
    }
}

impl Scoreboard {
    pub fn new(lanes: Vec<Lane>, entrants: usize, max_faults: Option<u32>) -> Self {
        let results = |lane| LaneResults { lane, finishes: Vec::new(), judged: 0 };
        let lanes = lanes.into_iter().map(results).collect();
        Self {
            lanes,
            discipline: Discipline::new(entrants, max_faults),
            first_faults: vec![BTreeMap::new(); entrants],
        }
    }

    pub fn lanes(&self) -> impl ExactSizeIterator<Item = &Lane> {
        self.lanes.iter().map(|results| &results.lane)
    }

    /// The game in this slot, unless it is recorded already or one of its players is out.
    pub fn still_to_play(&self, Slot { lane, game }: Slot) -> Option<Fixture> {
        let results = &self.lanes[lane];
        let fixture = results.finishes(game).is_none().then(|| results.lane.fixture(game))?;
        self.discipline.may_play(&fixture.players).then_some(fixture)
    }

    pub fn record(&mut self, Slot { lane, game }: Slot, finishes: &[Finish]) {
        let recorded = &mut self.lanes[lane].finishes;
        let start = game as usize * finishes.len();
        recorded.resize(recorded.len().max(start + finishes.len()), None);
        for (place, &finish) in recorded[start..].iter_mut().zip(finishes) {
            *place = Some(finish);
        }
        self.judge(lane, false);
    }

    pub fn record_fault(&mut self, entrant: EntrantId, game: u64, fault: Fault) {
        let first = &mut self.first_faults[entrant];
        if first.get(&fault.kind).is_none_or(|&(earliest, _)| game < earliest) {
            first.insert(fault.kind, (game, fault));
        }
    }

    /// Counts a lane's games in order, up to the first that is missing or else past them all.
    fn judge(&mut self, lane: usize, past_gaps: bool) {
        let results = &mut self.lanes[lane];
        let recorded = (results.finishes.len() / results.lane.seats()) as u64;
        while results.judged < recorded {
            let Fixture { players, .. } = results.lane.fixture(results.judged);
            match results.finishes(results.judged) {
                // A worker may have played it before the verdict was in. It counts for nobody.
                _ if !self.discipline.may_play(&players) => {}
                Some(finishes) => {
                    for (entrant, finish) in players.into_iter().zip(finishes) {
                        self.discipline.count(entrant, finish);
                    }
                }
                None if past_gaps => {
                    players
                        .into_iter()
                        .for_each(|entrant| self.discipline.count_missing_game(entrant));
                }
                None => return,
            }
            results.judged += 1;
        }
    }

    /// No more results will come, so the verdicts are given on those that did.
    pub fn close(&mut self) {
        (0..self.lanes.len()).for_each(|lane| self.judge(lane, true));
    }

    pub fn verdict(&self, entrant: EntrantId) -> Option<FaultKind> {
        self.discipline.verdict(entrant)
    }

    /// The games of a lane that belong in the standings, with their results unless missing.
    pub fn counted_games(
        &self,
        lane: usize,
    ) -> impl Iterator<Item = (Fixture, Option<Vec<Finish>>)> {
        let results = &self.lanes[lane];
        (0..results.lane.game_count())
            .map(|game| (results.lane.fixture(game), results.finishes(game)))
            .filter(|(fixture, _)| self.discipline.may_play(&fixture.players))
    }

    /// An entrant's earliest fault of each kind, with its game.
    pub fn first_faults(&self, entrant: EntrantId) -> impl Iterator<Item = &(u64, Fault)> {
        self.first_faults[entrant].values()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdict_follows_the_schedule_not_the_order_of_arrival() {
        let faults = [FaultKind::Illegal, FaultKind::Timeout, FaultKind::Crashed];
        for order in [[0, 1, 2], [2, 1, 0], [0, 2, 1]] {
            let mut board =
                Scoreboard::new(vec![Lane::Alone { entrant: 0, deals: 0..9 }], 1, Some(2));
            for game in order {
                let finish = Finish { score: 11, moved: true, fault: Some(faults[game]) };
                board.record(Slot { lane: 0, game: game as u64 }, &[finish]);
            }
            assert_eq!(board.verdict(0), Some(FaultKind::Timeout));
            assert_eq!(board.still_to_play(Slot { lane: 0, game: 3 }), None);
        }
    }
}

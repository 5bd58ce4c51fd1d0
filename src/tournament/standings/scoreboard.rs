//! The results of a schedule as they come in, in any order, at a few bytes a game.

use std::collections::BTreeMap;
use std::ops::Range;

use super::discipline::{Discipline, Grounds, Tolerance};
use super::finish::Finish;
use crate::base::GameNumbers;
use crate::referee::{Fault, FaultKind, Seat};
use crate::tournament::schedule::{EntrantId, Fixture, Lane};

/// A game's place in the schedule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub lane: usize,
    pub game: u64,
}

pub struct Scoreboard {
    lanes: Vec<LaneResults>,
    lane_of: Vec<Option<usize>>,
    /// The deals that this run plays, if it is a shard.
    share: Option<Range<u64>>,
    only: Option<GameNumbers>,
    discipline: Discipline,
    /// Each entrant's earliest fault of each kind, with its game's number.
    first_faults: BTreeMap<(EntrantId, FaultKind), (u64, Fault)>,
}

struct LaneResults {
    lane: Lane,
    /// The seats of the first game, then those of the second, up to the last game recorded.
    finishes: Vec<Option<Finish>>,
    /// The games before this one have been counted by the discipline.
    judged: u64,
    /// The last of them that counted.
    last_counted: Option<u64>,
}

/// What to do, in judging a lane, on reaching a game that has no result.
#[derive(Clone, Copy, PartialEq)]
enum AtGap {
    /// Its result may still come.
    Wait,
    /// No more results will come.
    GoOn,
}

impl Scoreboard {
    pub fn new(
        lanes: Vec<Lane>,
        entrants: usize,
        tolerance: Tolerance,
        share: Option<Range<u64>>,
    ) -> Self {
        let mut lane_of = vec![None; entrants];
        let mut results = Vec::with_capacity(lanes.len());
        for (index, lane) in lanes.into_iter().enumerate() {
            for entrant in lane.entrants() {
                lane_of[entrant] = Some(index);
            }
            results.push(LaneResults { lane, finishes: Vec::new(), judged: 0, last_counted: None });
        }
        Self {
            lanes: results,
            lane_of,
            share,
            only: None,
            discipline: Discipline::new(entrants, tolerance),
            first_faults: BTreeMap::new(),
        }
    }

    /// If there are `numbers`, all other games drop out of the schedule.
    pub fn limited_to(self, numbers: Option<GameNumbers>) -> Self {
        Self { only: numbers, ..self }
    }

    fn is_scheduled(&self, Slot { lane, game }: Slot) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(self.lane(lane).number(game)))
    }

    pub fn lane_count(&self) -> usize {
        self.lanes.len()
    }

    pub fn lane(&self, lane: usize) -> &Lane {
        &self.lanes[lane].lane
    }

    pub fn lane_of(&self, entrant: EntrantId) -> Option<usize> {
        self.lane_of[entrant]
    }

    /// Where the game of this number and these players belongs, if it is in the schedule.
    pub fn slot(&self, number: u64, players: &[EntrantId]) -> Option<Slot> {
        let lane = players.iter().find_map(|&player| self.lane_of(player))?;
        let game = self.lane(lane).game_numbered(number)?;
        (self.lane(lane).fixture(game).players == players).then_some(Slot { lane, game })
    }

    /// `None` if the game has not been recorded.
    pub fn finish(&self, Slot { lane, game }: Slot, seat: Seat) -> Option<Finish> {
        let start = game as usize * self.lane(lane).seats();
        *self.lanes[lane].finishes.get(start + seat)?
    }

    /// One for each seat.
    fn finishes(&self, slot: Slot) -> Option<Vec<Finish>> {
        let seats = self.lane(slot.lane).seats();
        let mut finishes = Vec::with_capacity(seats);
        for seat in 0..seats {
            finishes.push(self.finish(slot, seat)?);
        }
        Some(finishes)
    }

    /// A disqualified player's later games do not count. But a duel is always played out, or the
    /// player that moves second could win without ever being asked for a move.
    fn counts(&self, lane: usize, players: &[EntrantId]) -> bool {
        matches!(self.lane(lane), Lane::Table { .. }) || self.discipline.may_play(players)
    }

    fn is_in_share(&self, Slot { lane, game }: Slot) -> bool {
        self.share.as_ref().is_none_or(|share| share.contains(&self.lane(lane).deal(game)))
    }

    /// The game in this slot, unless it is recorded, another shard's, or one of its players is out.
    pub fn still_to_play(&self, slot: Slot) -> Option<Fixture> {
        if !self.is_scheduled(slot) || !self.is_in_share(slot) || self.finish(slot, 0).is_some() {
            return None;
        }
        let fixture = self.lane(slot.lane).fixture(slot.game);
        self.counts(slot.lane, &fixture.players).then_some(fixture)
    }

    pub fn slots(&self, lane: usize) -> impl Iterator<Item = Slot> {
        let slots = (0..self.lane(lane).game_count()).map(move |game| Slot { lane, game });
        slots.filter(|&slot| self.is_scheduled(slot))
    }

    pub fn all_still_to_play(&self) -> impl Iterator<Item = Fixture> {
        let slots = (0..self.lane_count()).flat_map(|lane| self.slots(lane));
        slots.filter_map(|slot| self.still_to_play(slot))
    }

    /// A game that is recorded twice counts once, as it was first.
    pub fn record(&mut self, Slot { lane, game }: Slot, finishes: &[Finish]) {
        let recorded = &mut self.lanes[lane].finishes;
        let start = game as usize * finishes.len();
        let end = start + finishes.len();
        if recorded.len() < end {
            recorded.resize(end, None);
        }
        for (place, &finish) in recorded[start..end].iter_mut().zip(finishes) {
            place.get_or_insert(finish);
        }
        // At a shared table, whether a fault counts depends on games that other shards play.
        if self.share.is_none() || !matches!(self.lane(lane), Lane::League(_)) {
            self.judge(lane, AtGap::Wait);
        }
    }

    pub fn record_fault(&mut self, entrant: EntrantId, number: u64, fault: Fault) {
        let key = (entrant, fault.kind);
        if self.first_faults.get(&key).is_none_or(|&(earliest, _)| number < earliest) {
            self.first_faults.insert(key, (number, fault));
        }
    }

    /// Has the discipline count a lane's games, in the order of the schedule.
    fn judge(&mut self, lane: usize, at_gap: AtGap) {
        let recorded = (self.lanes[lane].finishes.len() / self.lane(lane).seats()) as u64;
        // A missing game could put one player out, and its games with the others would not count.
        let is_shared = matches!(self.lane(lane), Lane::League(_));
        for game in self.lanes[lane].judged..recorded {
            let slot = Slot { lane, game };
            let players = self.lane(lane).fixture(game).players;
            if !self.counts(lane, &players) {
                // A worker may have played it before a player was disqualified. It counts for nobody.
            } else if let Some(finishes) = self.finishes(slot) {
                self.lanes[lane].last_counted = Some(game);
                for (entrant, finish) in players.into_iter().zip(finishes) {
                    // A baseline has no lane. Putting it out would cost everybody their games.
                    if self.lane_of(entrant).is_some() {
                        self.discipline.count(entrant, finish);
                    }
                }
            } else if self.is_scheduled(slot)
                && (is_shared || (at_gap == AtGap::Wait && self.is_in_share(slot)))
            {
                return;
            } else {
                for entrant in players {
                    self.discipline.count_missing_game(entrant);
                }
            }
            self.lanes[lane].judged += 1;
        }
    }

    /// No more results will come, so the players are judged on the results that did.
    pub fn close(&mut self) {
        for lane in 0..self.lanes.len() {
            self.judge(lane, AtGap::GoOn);
        }
    }

    /// The fault that disqualified this entrant, if one has, and the rule that applied.
    pub fn disqualification(&self, entrant: EntrantId) -> Option<(FaultKind, Grounds)> {
        self.discipline.disqualification(entrant)
    }

    /// Takes a disqualification back. The entrant's later games become forfeits like the one that
    /// put it out, even those that another worker had begun. Returns how many games it really played.
    pub fn forfeit_the_rest(&mut self, entrant: EntrantId) -> Option<u64> {
        let lane = self.lane_of(entrant)?;
        let last =
            self.lanes[lane].last_counted.filter(|_| self.disqualification(entrant).is_some())?;
        let players = self.lane(lane).fixture(last).players;
        let seat = players.iter().position(|&player| player == entrant)?;
        let forfeit =
            Finish { moved: false, forgiven: 0, ..self.finish(Slot { lane, game: last }, seat)? };
        let LaneResults { lane, finishes, .. } = &mut self.lanes[lane];
        finishes.truncate((last as usize + 1) * players.len());
        for game in last + 1..lane.game_count() {
            for player in lane.fixture(game).players {
                finishes.push(Some(if player == entrant { forfeit } else { Finish::default() }));
            }
        }
        self.discipline.pardon(entrant);
        Some(last + 1)
    }

    /// The games of a lane that belong in the standings, with their results unless missing.
    pub fn counted_games(
        &self,
        lane: usize,
    ) -> impl Iterator<Item = (Fixture, Option<Vec<Finish>>)> {
        self.slots(lane)
            .map(move |slot| (self.lane(lane).fixture(slot.game), self.finishes(slot)))
            .filter(move |(fixture, _)| self.counts(lane, &fixture.players))
    }

    /// Each entrant's earliest fault of each kind, with its game's number.
    pub fn first_faults(&self) -> impl Iterator<Item = (EntrantId, u64, &Fault)> {
        self.first_faults.iter().map(|(&(entrant, _), (number, fault))| (entrant, *number, fault))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(share: Option<Range<u64>>, max_faults: u32) -> Scoreboard {
        let lanes = vec![Lane::Alone { entrant: 0, deals: 0..9 }];
        Scoreboard::new(lanes, 1, Tolerance::MaxFaults(Some(max_faults)), share)
    }

    #[test]
    fn disqualification_follows_the_schedule_not_the_order_of_arrival() {
        let faults = [FaultKind::Illegal, FaultKind::Timeout, FaultKind::Crashed];
        for order in [[0, 1, 2], [2, 1, 0], [0, 2, 1]] {
            let mut board = board(None, 2);
            for game in order {
                let finish = Finish { moved: true, fault: Some(faults[game]), ..Finish::default() };
                board.record(Slot { lane: 0, game: game as u64 }, &[finish]);
            }
            assert_eq!(board.disqualification(0).unwrap().0, FaultKind::Timeout);
            assert_eq!(board.still_to_play(Slot { lane: 0, game: 3 }), None);
        }
    }

    #[test]
    fn a_dead_bots_other_games_are_forfeits_whatever_became_of_them() {
        let lanes = vec![Lane::Alone { entrant: 0, deals: 0..9 }];
        let mut board = Scoreboard::new(lanes, 1, Tolerance::UnlessDead, None);
        let mute = Finish { fault: Some(FaultKind::Timeout), ..Finish::scoring(11) };
        board.record(Slot { lane: 0, game: 6 }, &[Finish { moved: true, ..Finish::default() }]);
        for game in 0..5 {
            assert!(board.still_to_play(Slot { lane: 0, game }).is_some());
            board.record(Slot { lane: 0, game }, &[mute]);
        }
        assert_eq!(board.all_still_to_play().count(), 0);
        assert_eq!(board.forfeit_the_rest(0), Some(5));
        assert!(board.disqualification(0).is_none());
        assert!(board.slots(0).all(|slot| board.finish(slot, 0) == Some(mute)));
    }

    #[test]
    fn a_later_shard_stops_a_player_at_the_limit_but_holds_no_trial() {
        let mut board = board(Some(3..9), 4);
        let mute = Finish { fault: Some(FaultKind::Crashed), ..Finish::default() };
        for (game, left) in [(3, 5), (4, 4), (5, 3), (6, 0)] {
            board.record(Slot { lane: 0, game }, &[mute]);
            assert_eq!(board.all_still_to_play().count(), left);
        }
    }
}

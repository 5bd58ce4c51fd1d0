//! Follows a record on a board, and checks its placements and its sums.
//!
//! It does not check words, as records use other lexicons and hold bluffs.

use super::super::{Board, Illegal, Placement, RACK_SIZE, Rack, SCORELESS_TURNS, Start};
use super::errors::WrongEntry;
use super::{Act, Entry};
use crate::referee::Seat;

pub struct Sheet {
    pub board: Board,
    pub scores: Vec<i32>,
    /// The last play, unless it has been withdrawn.
    last: Option<LastPlay>,
    /// By seat: its rack, if its last entry tells what that is now.
    racks: Vec<Option<Rack>>,
    /// By seat: whether its rack has been counted against it.
    has_lost_rack: Vec<bool>,
    /// Who went out, the points that it gained, and those of the tiles.
    went_out: Option<(Seat, i32, i32)>,
    scoreless_turns: usize,
}

/// All that is needed to withdraw a play.
struct LastPlay {
    seat: Seat,
    placement: Placement,
    /// As the record has it.
    score: i32,
    board_before: Board,
}

impl Sheet {
    pub fn new(seats: usize) -> Self {
        Self {
            board: Board::default(),
            scores: vec![0; seats],
            last: None,
            racks: vec![None; seats],
            has_lost_rack: vec![false; seats],
            went_out: None,
            scoreless_turns: 0,
        }
    }

    /// The main word of the last play, in full.
    pub fn last_word(&self) -> Option<&str> {
        let (_, word) = &self.last.as_ref()?.placement.words[0];
        Some(word)
    }

    fn has_counted_a_rack(&self) -> bool {
        self.went_out.is_some() || self.has_lost_rack.contains(&true)
    }

    /// After a [slip](WrongEntry::is_slip) it goes on from what the record says, as its players did.
    /// Any other wrong entry changes nothing.
    pub fn enter(&mut self, entry: &Entry) -> Result<(), WrongEntry> {
        let Entry { seat, rack, score, total, .. } = *entry;
        let (worth, used) = self.act(entry)?;
        let sum = std::mem::replace(&mut self.scores[seat], total) + worth;
        check_on_rack(used, rack)?;
        if score != worth {
            return Err(WrongEntry::Score { right: worth, written: score });
        }
        if total != sum {
            return Err(WrongEntry::Total { right: sum, written: total });
        }
        Ok(())
    }

    /// Returns what the entry is really worth, and the tiles that its rack must hold.
    fn act(&mut self, entry: &Entry) -> Result<(i32, Rack), WrongEntry> {
        let Entry { seat, rack, score, .. } = *entry;
        let nothing = Rack::default();
        Ok(match &entry.act {
            Act::Place { start, word } => self.place(entry, *start, word)?,
            Act::Withdraw => {
                let last = self
                    .last
                    .take_if(|last| last.seat == seat)
                    .ok_or(WrongEntry::NothingToWithdraw)?;
                self.board = last.board_before;
                self.racks[seat] = Some(rack);
                // Some programs write no score here, and only take it off the total.
                if score == 0 {
                    self.scores[seat] -= last.score;
                    return Ok((0, nothing));
                }
                (-last.score, nothing)
            }
            Act::Exchange(tiles) => {
                self.racks[seat] = None;
                self.scoreless_turns += 1;
                // Where the record gives only the number of tiles, there is nothing to check.
                (0, Rack::parse(tiles).unwrap_or_default())
            }
            Act::Pass => {
                self.racks[seat] = Some(rack);
                self.scoreless_turns += 1;
                (0, nothing)
            }
            // Clubs set these two amounts as they like, so only their signs are checked.
            Act::Challenge => (score.abs(), nothing),
            Act::Overtime => (-score.abs(), nothing),
            Act::GoOut(tiles) => {
                self.went_out = Some((seat, score, tiles.points()));
                // Tournaments double these points, in place of taking them from the other player.
                (if score == 2 * tiles.points() { score } else { tiles.points() }, nothing)
            }
            Act::LoseRack(tiles) => {
                self.has_lost_rack[seat] = true;
                (-tiles.points(), *tiles)
            }
        })
    }

    fn place(&mut self, entry: &Entry, start: Start, word: &str) -> Result<(i32, Rack), Illegal> {
        if self.has_counted_a_rack() {
            return Err(Illegal::Over);
        }
        let (board, placement) = self.board.with_word(start, word)?;
        let worth = (placement.score, placement.faces());
        let board_before = std::mem::replace(&mut self.board, board);
        self.last =
            Some(LastPlay { seat: entry.seat, placement, score: entry.score, board_before });
        self.racks[entry.seat] = None;
        self.scoreless_turns = 0;
        Ok(worth)
    }

    /// The entries that a record leaves unsaid when passes end its game: every rack is lost then.
    /// `None` unless the game is over, and it is known what those racks are.
    pub fn last_entries(&self, forfeits: &[Seat]) -> Option<Vec<Entry>> {
        let playing =
            Vec::from_iter((0..self.scores.len()).filter(|seat| !forfeits.contains(seat)));
        if self.went_out.is_some() || playing.len() < 2 {
            return Some(Vec::new());
        }
        if !self.has_counted_a_rack() && self.scoreless_turns < SCORELESS_TURNS * playing.len() {
            return None;
        }
        let mut entries = Vec::new();
        for seat in playing.into_iter().filter(|&seat| !self.has_lost_rack[seat]) {
            let rack = self.racks[seat].filter(|rack| rack.size() > 0)?;
            let score = -rack.points();
            entries.push(Entry {
                seat,
                rack,
                act: Act::LoseRack(rack),
                score,
                total: self.scores[seat] + score,
            });
        }
        Some(entries)
    }

    /// Takes these for the final scores, if they only move the points of the tiles that were left.
    pub fn settle(&mut self, box_scores: Vec<i32>) {
        let Some((seat, gained, points)) = self.went_out else { return };
        let is_fair = box_scores.len() == self.scores.len()
            && box_scores[seat] == self.scores[seat] - gained + points
            && box_scores.iter().sum::<i32>() == self.scores.iter().sum::<i32>() - gained;
        if is_fair {
            self.scores = box_scores;
        }
    }
}

/// A recorder may know only part of a rack, so only a full rack can be seen to lack a tile.
fn check_on_rack(tiles: Rack, rack: Rack) -> Result<(), Illegal> {
    match rack.without(tiles) {
        Err(missing) if rack.size() == RACK_SIZE => Err(Illegal::NotOnRack { rack, missing }),
        _ => Ok(()),
    }
}

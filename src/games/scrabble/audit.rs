//! What must hold in every Scrabble position.

use super::bag::Bag;
use super::{Deed, Direction, RACK_SIZE, Rack, SCORELESS_TURNS, Scrabble, Square, Start, Tile};
use crate::base::Key;
use crate::referee::Seat;
use crate::referee::audit::Audited;

impl Audited for Scrabble {
    /// Each play lays a tile, and only a few rounds can pass between two plays.
    fn move_limit(&self) -> usize {
        (Rack::SET.size() + 1) * (SCORELESS_TURNS * self.hands.len() + 1)
    }

    fn audit(&self) -> Result<(), String> {
        self.audit_tiles()?;
        self.audit_words()?;
        self.audit_scores()
    }

    fn redealt(&self, seat: Seat, deal: Key) -> Self {
        let mut twin = self.clone();
        let mut unseen: Rack = self.bag.faces().collect();
        // At the end the scores tell what the racks are worth, so only the bag is hidden.
        if self.mover.is_none() {
            twin.bag = Bag::shuffled(unseen, deal);
            return twin;
        }
        let others: Vec<Seat> = (0..self.hands.len()).filter(|&other| other != seat).collect();
        for &other in &others {
            for face in self.hands[other].rack.faces() {
                unseen.add(face);
            }
        }
        let shuffled = Bag::shuffled(unseen, deal);
        let mut faces = shuffled.faces();
        for &other in &others {
            let size = self.hands[other].rack.size();
            twin.hands[other].rack = faces.by_ref().take(size).collect();
        }
        twin.bag = Bag::shuffled(faces.collect(), deal);
        // The score sheet shows the old racks.
        twin.turns.clear();
        twin
    }
}

impl Scrabble {
    fn audit_tiles(&self) -> Result<(), String> {
        let in_racks = self.hands.iter().flat_map(|hand| hand.rack.faces());
        let on_board = self.board.tiles().map(Tile::face);
        let tiles: Rack = in_racks.chain(self.bag.faces()).chain(on_board).collect();
        if tiles != Rack::SET {
            return Err(format!("the tiles are not the 100 of the set, but {tiles}"));
        }
        if self.hands.iter().any(|hand| hand.rack.size() > RACK_SIZE) {
            return Err("a rack has more than 7 tiles".to_owned());
        }
        Ok(())
    }

    fn audit_words(&self) -> Result<(), String> {
        for start in self.word_starts() {
            let word = self.board.word(start);
            if !self.rules.lexicon.contains(&word) {
                return Err(format!("{word} is on the board, but not in the lexicon"));
            }
        }
        Ok(())
    }

    fn audit_scores(&self) -> Result<(), String> {
        for (seat, hand) in self.hands.iter().enumerate() {
            let own_turns = self.turns().filter(|turn| turn.seat == seat);
            let sum: i32 = own_turns.map(|turn| turn.deed.score()).sum();
            if sum != hand.score {
                return Err(format!("the score of seat {seat} is not the sum of its plays"));
            }
        }

        // A player who goes out gains what the others lose. If nobody does, those points are gone.
        let mut total: i32 = self.hands.iter().map(|hand| hand.score).sum();
        if self.mover.is_none() && self.went_out().is_none() {
            for hand in &self.hands {
                total -= hand.rack.points();
            }
        }
        if self.scores().iter().sum::<i32>() != total {
            return Err("the final scores do not account for the racks".to_owned());
        }

        if let Some(turn) = self.turns.last()
            && let Deed::Placed(play) = &turn.deed
            && self.rescored(&play.tiles) != play.score
        {
            return Err(format!("the last play is not worth {}", play.score));
        }
        Ok(())
    }

    /// The start of every word on the board.
    fn word_starts(&self) -> Vec<Start> {
        let mut starts = Vec::new();
        for square in Square::all().filter(|&square| self.board.tile(square).is_some()) {
            for direction in Direction::BOTH {
                let start = Start { direction, square };
                let is_first_letter = self.board.word_start(square, direction) == start;
                if is_first_letter && self.board.run(start).count() > 1 {
                    starts.push(start);
                }
            }
        }
        starts
    }

    /// A second opinion on the score of the `new` tiles, from all the words on the board.
    fn rescored(&self, new: &[(Square, Tile)]) -> i32 {
        let mut score = if new.len() == 7 { 50 } else { 0 };
        for start in self.word_starts() {
            let mut sum = 0;
            let mut factor = 1;
            let mut has_new_tile = false;
            for (square, tile) in self.board.run(start) {
                if new.contains(&(square, tile)) {
                    has_new_tile = true;
                    sum += tile.points() * square.premium().letter;
                    factor *= square.premium().word;
                } else {
                    sum += tile.points();
                }
            }
            if has_new_tile {
                score += sum * factor;
            }
        }
        score
    }
}

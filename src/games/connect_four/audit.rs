//! What must hold in every Connect Four position.

use super::ConnectFour;
use super::board::{COLUMNS, Disc, Hole, ROWS};
use crate::base::Key;
use crate::referee::Seat;
use crate::referee::audit::Audited;

impl Audited for ConnectFour {
    fn move_limit(&self) -> usize {
        COLUMNS * ROWS
    }

    fn audit(&self) -> Result<(), String> {
        for (Hole { column, row }, _) in self.board.discs() {
            if row > 0 && self.board.disc(Hole { column, row: row - 1 }).is_none() {
                return Err(format!("a disc floats in column {column}"));
            }
        }
        for seat in [0, 1] {
            if self.shows_four(Disc::of(seat)) && self.winner != Some(seat) {
                return Err(format!("seat {seat} has four in a row, but has not won"));
            }
            let disc = Disc::of(seat);
            let is_real =
                |four: [Hole; 4]| four.map(|hole| self.board.disc(hole)) == [Some(disc); 4];
            if self.board.four(disc).is_some_and(is_real) != self.shows_four(disc) {
                return Err(format!(
                    "the board and its text differ on seat {seat}'s four in a row"
                ));
            }
        }
        match self.mover {
            Some(mover) if self.count(Disc::X) != self.count(Disc::O) + mover => {
                Err(format!("seat {mover} is to move, but the discs say otherwise"))
            }
            None if self.winner.is_none() && !self.board.is_full() => {
                Err("it ended in a tie, but the board is not full".to_owned())
            }
            _ => Ok(()),
        }
    }

    /// Nothing is hidden, so there is nothing to draw anew.
    fn redealt(&self, _seat: Seat, _deal: Key) -> Self {
        self.clone()
    }
}

impl ConnectFour {
    fn count(&self, wanted: Disc) -> usize {
        self.board.discs().filter(|&(_, disc)| disc == wanted).count()
    }

    /// A second opinion, from the board as one line of text. With a space after each row, a step of
    /// 1 goes across, 8 goes down, and 7 and 9 go along the diagonals.
    fn shows_four(&self, disc: Disc) -> bool {
        let letters: Vec<char> = self.board.rows().join(" ").chars().collect();
        for start in 0..letters.len() {
            for step in [1, COLUMNS, COLUMNS + 1, COLUMNS + 2] {
                if (0..4).all(|nth| letters.get(start + nth * step) == Some(&disc.letter())) {
                    return true;
                }
            }
        }
        false
    }
}

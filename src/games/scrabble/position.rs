//! A board and a rack as somebody wrote them down, checked so that plays can be found for them.

use super::{BLANK, Board, Illegal, RACK_SIZE, Rack};

pub struct Position {
    pub board: Board,
    pub rack: Rack,
}

impl Position {
    /// Only blanks are counted against the set: too many on the board show a slip of letter case,
    /// and too many on a rack make millions of plays.
    pub fn read(rows: &[String], rack: &str) -> Result<Self, String> {
        let board = Board::from_rows(&rows.iter().map(|row| row.trim()).collect::<Vec<_>>())?;
        let rack = Rack::parse(&rack.replace(char::is_whitespace, ""))
            .map_err(|symbol| format!("in the rack, {}", Illegal::NotATile(symbol)))?;
        let blanks = board.tiles().filter(|tile| tile.face() == BLANK).count();
        let most_blanks = Rack::SET.count(BLANK);
        if rack.size() > RACK_SIZE {
            return Err(format!("the rack has {} tiles; give at most {RACK_SIZE}", rack.size()));
        } else if rack.count(BLANK) > most_blanks {
            return Err(format!(
                "the rack has {} blanks; the set has {most_blanks}",
                rack.count(BLANK)
            ));
        } else if blanks > most_blanks {
            return Err(format!(
                "the board has {blanks} blanks, and the set has {most_blanks}; only a blank is in \
                 lower case, so write other tiles in upper case"
            ));
        }
        Ok(Self { board, rack })
    }
}

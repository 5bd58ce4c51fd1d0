//! A board and a rack as somebody wrote them down, checked so that plays can be found for them.

use super::{BLANK, Board, Illegal, RACK_SIZE, Rack, Tile};

pub struct Position {
    pub board: Board,
    pub rack: Rack,
}

impl Position {
    /// Only blanks are counted against the set, because too many show a slip of letter case.
    pub fn read(rows: &[String], rack: &str) -> Result<Self, String> {
        let board = Board::from_rows(&rows.iter().map(|row| row.trim()).collect::<Vec<_>>())?;
        let rack = Rack::parse(&rack.replace(char::is_whitespace, ""))
            .map_err(|symbol| format!("in the rack, {}", Illegal::NotATile(symbol)))?;
        let blanks = board.tiles().map(Tile::face).chain(rack.faces()).filter(|&it| it == BLANK);
        match (rack.size(), blanks.count()) {
            (size, _) if size > RACK_SIZE => {
                Err(format!("the rack has {size} tiles; give at most 7"))
            }
            (_, blanks) if blanks > Rack::SET.count(BLANK) => Err(format!(
                "there are {blanks} blanks, and the set has 2; on the board only a blank is in \
                 lower case, so write other tiles in upper case"
            )),
            _ => Ok(Self { board, rack }),
        }
    }
}

//! Laying a word: where tiles may go, which words they form, and what those score.
//!
//! It needs neither a rack nor a lexicon, so it also checks records from other programs.

use super::tiles::{BINGO_BONUS, RACK_SIZE};
use super::{Board, Illegal, Rack, Square, Start, Tile};

#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// The new tiles.
    pub tiles: Vec<(Square, Tile)>,
    /// Each word that they form, with the main one first. There is at least one.
    pub words: Vec<(Start, String)>,
    pub score: i32,
}

impl Placement {
    /// What it takes from a rack.
    pub fn faces(&self) -> Rack {
        self.tiles.iter().map(|(_, tile)| tile.face()).collect()
    }
}

impl Board {
    /// The board with `word` laid. A tile that is already there is written as its letter or as
    /// `.`, and may be left out at either end.
    pub fn with_word(&self, start: Start, word: &str) -> Result<(Self, Placement), Illegal> {
        let tiles = self.new_tiles(start, word)?;
        let mut board = self.clone();
        tiles.iter().for_each(|&(square, tile)| board.lay(square, tile));

        let main = board.word_start(start.square, start.direction);
        let crossing = tiles.iter().map(|&(it, _)| board.word_start(it, start.direction.turned()));
        let starts = [main].into_iter().chain(crossing);
        let starts: Vec<Start> = starts.filter(|&it| board.run(it).count() > 1).collect();
        let squares = || starts.iter().flat_map(|&it| board.run(it)).map(|(square, _)| square);
        if self.is_empty() {
            if starts.is_empty() {
                return Err(Illegal::OneLetter);
            } else if !squares().any(|square| square == Square::CENTRE) {
                return Err(Illegal::MissesCentre);
            }
        } else if !squares().any(|square| self.tile(square).is_some()) {
            return Err(Illegal::Disconnected { start, word: word.to_owned() });
        }

        let bonus = if tiles.len() == RACK_SIZE { BINGO_BONUS } else { 0 };
        let score = starts.iter().map(|&it| self.word_score(board.run(it))).sum::<i32>() + bonus;
        let words = starts.into_iter().map(|start| (start, board.word(start))).collect();
        Ok((board, Placement { tiles, words, score }))
    }

    fn new_tiles(&self, start: Start, word: &str) -> Result<Vec<(Square, Tile)>, Illegal> {
        let (mut tiles, mut squares) = (Vec::with_capacity(RACK_SIZE), start.squares());
        for symbol in word.chars() {
            let written = Tile::written(symbol);
            if written.is_none() && symbol != '.' {
                return Err(Illegal::NotALetter(symbol));
            }
            let off_board = || Illegal::OffBoard { start, word: word.to_owned() };
            let square = squares.next().ok_or_else(off_board)?;
            match (self.tile(square), written) {
                (None, Some(tile)) => tiles.push((square, tile)),
                (None, None) => return Err(Illegal::Gap(square)),
                (Some(there), Some(tile)) if there.letter() != tile.letter() => {
                    return Err(Illegal::Occupied { square, there: there.symbol() });
                }
                (Some(_), _) => {}
            }
        }
        match tiles.len() {
            1..=RACK_SIZE => Ok(tiles),
            count => Err(Illegal::TileCount(count)),
        }
    }

    /// A premium counts only where this board, from before the play, has no tile.
    fn word_score(&self, word: impl Iterator<Item = (Square, Tile)>) -> i32 {
        let (mut sum, mut factor) = (0, 1);
        for (square, tile) in word {
            if self.tile(square).is_some() {
                sum += tile.points();
            } else {
                sum += tile.points() * square.premium().letter;
                factor *= square.premium().word;
            }
        }
        sum * factor
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::board;
    use super::*;

    fn placed(before: &str, at: &str, word: &str) -> Result<Placement, Illegal> {
        Ok(board(before).with_word(at.parse()?, word)?.1)
    }

    #[test]
    fn a_play_scores_every_word_that_it_forms() {
        for (before, at, word, words, score) in [
            ("", "8H", "CAT", "CAT", (3 + 1 + 1) * 2),
            ("", "H4", "QUICK", "QUICK", (10 * 2 + 1 + 1 + 3 + 5) * 2),
            ("", "H4", "qUICK", "qUICK", (1 + 1 + 3 + 5) * 2),
            ("", "8H", "RETAINS", "RETAINS", (7 + 1) * 2 + 50),
            ("8H CAT", "8H", "...S", "CATS", 6),
            ("8H cAT", "8H", "CATS", "cATS", 3),
            ("8H CAT", "K8", "S", "CATS", 6),
            ("8H CAT", "K8", "SO", "SO CATS", 2 + 6),
            ("8H CAT", "9I", "HO", "HO AH TO", (4 * 2 + 1) + (1 + 4 * 2) + (1 + 1)),
            ("8H CAT", "J7", "A.E", "ATE", 3),
            ("8E FORM", "E4", "ROOF", "ROOFF", (1 + 1 + 1 + 4 + 4) * 2),
            ("8E FORM", "E5", "PER.ORM", "PERFORM", (3 + 1 + 1 + 4 + 1 + 1 + 3) * 2 * 2),
        ] {
            let placement = placed(before, at, word).unwrap();
            let formed: Vec<&str> = placement.words.iter().map(|(_, word)| &**word).collect();
            assert_eq!((&*formed.join(" "), placement.score), (words, score), "{at} {word}");
        }
    }

    #[test]
    fn tiles_go_in_one_line_that_touches_the_board() {
        for (before, at, word, problem) in [
            ("", "8A", "CAT", "must cover H8"),
            ("", "8H", "A", "at least two letters"),
            ("", "8H", "C.T", "I8 is empty"),
            ("", "8H", "C?T", "`?` is not a letter"),
            ("", "8H", "STRAINER", "lays 8 tiles"),
            ("8H CAT", "8H", "CAT", "lays 0 tiles"),
            ("8H CAT", "8H", "", "lays 0 tiles"),
            ("8H CAT", "8H", "COTS", "I8 already holds A"),
            ("8H CAT", "9K", "DOG", "does not touch"),
            ("8H CAT", "1A", "A", "does not touch"),
            ("8H CAT", "8H", "CATALOGUE", "runs off the board"),
        ] {
            let message = placed(before, at, word).unwrap_err().to_string();
            assert!(message.contains(problem), "{at} {word}: {message}");
        }
    }
}

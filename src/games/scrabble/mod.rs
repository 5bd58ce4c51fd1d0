//! Scrabble, as `docs/scrabble.md` describes it: turns, racks and the end of the game.
//!
//! A [`Scrabble`] game holds the [`Board`], the bag, and a [`Rack`] for each seat. The board checks
//! where a word may go, and scores it as a [`Placement`]. The [`lexicon`] says what is a word.
//! Strategies and hints get every possible play from [`plays`], which the rules never use.

mod anagrams;
mod audit;
mod bag;
mod board;
mod definition;
pub mod drawing;
pub mod gcg;
mod illegal;
pub mod lexicon;
mod placement;
pub mod plays;
mod position;
mod rules;
mod strategies;
mod tiles;
mod wire;

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use board::{Board, Direction, Premium, SIZE, Square, Start};
pub use illegal::Illegal;
pub use placement::Placement;
pub use position::Position;
pub use rules::{Rules, Settings};
pub use tiles::{BLANK, RACK_SIZE, Rack, Tile};

use crate::base::Key;

use crate::referee::{Ejection, Game, Points, Seat, Status};
use bag::Bag;

const SEATS: RangeInclusive<usize> = 2..=4;
/// The game ends when every player has had this many turns without anybody scoring.
const SCORELESS_TURNS: usize = 3;

#[derive(Clone, PartialEq)]
pub struct Scrabble {
    rules: Arc<Rules>,
    board: Board,
    bag: Bag,
    hands: Vec<Hand>,
    /// `None` once the game is over.
    mover: Option<Seat>,
    /// Each turn is shared, so that a game is cheap to copy.
    turns: Vec<Arc<Turn>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Hand {
    rack: Rack,
    /// The sum of its plays, before the racks are counted at the end.
    score: i32,
    /// Its turns since anybody scored.
    scoreless: usize,
    is_ejected: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, try_from = "wire::WrittenMove")]
#[schemars(rename = "ScrabbleMove")]
pub enum Move {
    Place { at: String, word: String },
    Exchange { exchange: String },
    Pass { pass: bool },
}

impl Move {
    pub const PASS: Self = Self::Pass { pass: true };
}

/// A line of the score sheet.
#[derive(PartialEq)]
pub struct Turn {
    pub seat: Seat,
    /// As it was before the move.
    pub rack: Rack,
    pub deed: Deed,
}

#[derive(PartialEq)]
pub enum Deed {
    Placed(Placement),
    Exchanged(Rack),
    Passed,
    Ejected,
}

impl Deed {
    pub fn score(&self) -> i32 {
        if let Self::Placed(placement) = self { placement.score } else { 0 }
    }
}

/// A view borrows the game's board, or owns one that a bot has read from a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "wire::WrittenView", try_from = "wire::WrittenView")]
pub struct View<'a> {
    pub board: Cow<'a, Board>,
    pub rack: Rack,
    /// By seat, as are the sizes of the racks. An ejected seat has no tiles.
    pub scores: Vec<i32>,
    pub rack_sizes: Vec<usize>,
    pub bag_size: usize,
    /// The turns since anybody scored.
    pub scoreless: usize,
}

impl View<'_> {
    pub fn may_exchange(&self) -> bool {
        self.bag_size >= RACK_SIZE
    }
}

impl Scrabble {
    fn dealt_from(rules: &Arc<Rules>, seats: usize, mut bag: Bag) -> Self {
        let mut hands = vec![Hand::default(); seats];
        for hand in &mut hands {
            bag.refill(&mut hand.rack);
        }
        Self {
            rules: Arc::clone(rules),
            board: Board::default(),
            bag,
            hands,
            mover: Some(0),
            turns: Vec::new(),
        }
    }

    /// The score sheet. It shows every rack, so it is not for a player.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = &Turn> {
        self.turns.iter().map(Arc::as_ref)
    }

    pub fn went_out(&self) -> Option<Seat> {
        self.hands.iter().position(|hand| !hand.is_ejected && hand.rack.size() == 0)
    }

    pub fn scores(&self) -> Vec<i32> {
        (0..self.hands.len()).map(|seat| self.points(seat)).collect()
    }

    /// At the end each player loses its rack's points, and one who went out gains them all.
    fn points(&self, seat: Seat) -> i32 {
        let hand = &self.hands[seat];
        if self.mover.is_some() {
            hand.score
        } else if self.went_out() == Some(seat) {
            hand.score + self.hands.iter().map(|other| other.rack.points()).sum::<i32>()
        } else {
            hand.score - hand.rack.points()
        }
    }

    /// Returns what is left on the rack.
    fn place(&mut self, rack: Rack, at: &str, word: &str) -> Result<(Rack, Deed), Illegal> {
        let (board, placement) = self.board.with_word(at.parse()?, word)?;
        if placement.faces().count(BLANK) > rack.count(BLANK) {
            return Err(Illegal::TooManyBlanks(rack));
        }
        let kept = without(rack, placement.faces())?;
        let mut unknown = Vec::new();
        for (_, word) in &placement.words {
            if !self.rules.lexicon.contains(word) {
                unknown.push(word.to_ascii_uppercase());
            }
        }
        if !unknown.is_empty() {
            return Err(Illegal::NotWords(unknown));
        }
        self.board = board;
        Ok((kept, Deed::Placed(placement)))
    }

    /// The new tiles are drawn before the old ones go back.
    fn exchange(&mut self, rack: Rack, tiles: &str) -> Result<(Rack, Deed), Illegal> {
        let tiles = Rack::parse(tiles).map_err(Illegal::NotATile)?;
        let mut kept = without(rack, tiles)?;
        if tiles.size() == 0 {
            return Err(Illegal::EmptyExchange);
        }
        if self.bag.size() < RACK_SIZE {
            return Err(Illegal::BagTooLow(self.bag.size()));
        }
        self.bag.refill(&mut kept);
        self.bag.put_back(tiles);
        Ok((kept, Deed::Exchanged(tiles)))
    }

    fn end_turn(&mut self, turn: Turn) {
        let seat = turn.seat;
        let score = turn.deed.score();
        self.turns.push(Arc::new(turn));
        self.hands[seat].score += score;
        self.hands[seat].scoreless += 1;
        if score > 0 {
            for hand in &mut self.hands {
                hand.scoreless = 0;
            }
        }
        self.mover = if self.has_ended() { None } else { self.next_after(seat) };
    }

    fn has_ended(&self) -> bool {
        // Everybody is asked once, so that a broken player cannot win by sitting last.
        let is_deserted = self.playing().count() < 2 && self.turns.len() >= self.hands.len();
        let is_stuck = self.playing().all(|hand| hand.scoreless >= SCORELESS_TURNS);
        is_deserted || is_stuck || self.went_out().is_some()
    }

    fn next_after(&self, seat: Seat) -> Option<Seat> {
        let seats = self.hands.len();
        (1..=seats).map(|step| (seat + step) % seats).find(|&next| !self.hands[next].is_ejected)
    }

    fn playing(&self) -> impl Iterator<Item = &Hand> {
        self.hands.iter().filter(|hand| !hand.is_ejected)
    }
}

fn without(rack: Rack, tiles: Rack) -> Result<Rack, Illegal> {
    rack.without(tiles).map_err(|missing| Illegal::NotOnRack { rack, missing })
}

impl Game for Scrabble {
    type Rules = Rules;
    type Action = Move;
    type View<'a> = View<'a>;
    type Illegal = Illegal;

    fn start(rules: &Arc<Rules>, seats: usize, deal: Key) -> Self {
        Self::dealt_from(rules, seats, Bag::shuffled(Rack::SET, deal))
    }

    fn status(&self) -> Status {
        self.mover.map_or(Status::Over, Status::Turn)
    }

    fn view(&self, seat: Seat) -> View<'_> {
        View {
            board: Cow::Borrowed(&self.board),
            rack: self.hands[seat].rack,
            scores: self.scores(),
            rack_sizes: self.hands.iter().map(|hand| hand.rack.size()).collect(),
            bag_size: self.bag.size(),
            scoreless: self.playing().map(|hand| hand.scoreless).sum(),
        }
    }

    fn play(&mut self, action: &Move) -> Result<(), Illegal> {
        let seat = self.mover.ok_or(Illegal::Over)?;
        let rack = self.hands[seat].rack;
        let (mut kept, deed) = match action {
            Move::Place { at, word } => self.place(rack, at, word)?,
            Move::Exchange { exchange } => self.exchange(rack, exchange)?,
            Move::Pass { .. } => (rack, Deed::Passed),
        };
        if let Deed::Placed(_) = deed {
            self.bag.refill(&mut kept);
        }
        self.hands[seat].rack = kept;
        self.end_turn(Turn { seat, rack, deed });
        Ok(())
    }

    fn eject(&mut self, _: Ejection) {
        let Some(seat) = self.mover else { return };
        let rack = std::mem::take(&mut self.hands[seat].rack);
        self.hands[seat].is_ejected = true;
        self.bag.put_back(rack);
        self.end_turn(Turn { seat, rack, deed: Deed::Ejected });
    }

    fn score(&self, seat: Seat) -> Points {
        self.points(seat).into()
    }
}

#[cfg(test)]
pub mod tests;

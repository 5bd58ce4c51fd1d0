//! Tsuro, as `docs/tsuro.md` describes it: the order of play, the deal and the ranking.
//!
//! A [`Tsuro`] game holds a [`Board`] and a deck. The board holds each laid [`Tile`], and the [`Spot`]
//! on which each avatar stands. It also knows what a turn does, so a strategy can try a [`Move`] on
//! a copy of the board in its [`View`].

mod audit;
mod board;
mod deck;
mod definition;
mod drawing;
mod guidance;
mod illegal;
mod rules;
mod strategies;
mod survivor;
mod tiles;
mod turn;
mod wire;

use std::borrow::Cow;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use board::{Board, Spot, Square};
pub use illegal::Illegal;
pub use rules::{Rules, Variant};
pub use tiles::{Port, TILE_COUNT, Tile};

use crate::base::Key;
use crate::referee::{Ejection, Game, Points, Seat, Status};
use deck::Deck;

pub const MAX_SEATS: usize = 5;
/// The avatars' colours, by seat.
pub const COLORS: [&str; MAX_SEATS] = ["white", "black", "red", "green", "blue"];

#[derive(Clone, PartialEq)]
pub struct Tsuro {
    rules: Rules,
    seats: usize,
    board: Board,
    deck: Deck,
    /// Round 0 is the initial placements.
    round: u32,
    /// `None` once the game is over.
    mover: Option<Seat>,
    /// The round in which each seat was eliminated. A cheater has none.
    eliminated: [Option<u32>; MAX_SEATS],
}

/// A Tsuro move. Only an initial placement has `x`, `y` and `port`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TsuroMove")]
pub struct Move {
    /// One of the dealt tiles.
    pub tile: i64,
    /// Clockwise: 0, 90, 180 or 270.
    pub degrees: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub x: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub port: Option<Port>,
}

/// A view borrows from the game, or owns what a bot has read from a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "wire::WrittenView", try_from = "wire::WrittenView")]
pub struct View<'a> {
    pub round: u32,
    pub board: Cow<'a, Board>,
    /// Empty unless it is this seat's turn.
    pub dealt: Cow<'a, [u8]>,
}

impl Move {
    pub fn turn(tile: Tile) -> Self {
        Self { tile: tile.index().into(), degrees: tile.degrees(), x: None, y: None, port: None }
    }

    pub fn start(tile: Tile, Spot { square, port }: Spot) -> Self {
        Self { x: Some(square.x()), y: Some(square.y()), port: Some(port), ..Self::turn(tile) }
    }

    pub fn spot(&self) -> Result<Spot, Illegal> {
        let (Some(x), Some(y), Some(port)) = (self.x, self.y, self.port) else {
            return Err(Illegal::NoSpot);
        };
        let square = Square::at(x, y).ok_or(Illegal::NotOnBorder { x, y })?;
        Ok(Spot { square, port })
    }
}

impl View<'_> {
    /// Every legal move, once, even if a tile was dealt twice.
    pub fn legal_moves(&self, mover: Seat) -> Vec<Move> {
        let mut dealt = Vec::new();
        for &index in self.dealt.iter() {
            if !dealt.contains(&index) {
                dealt.push(index);
            }
        }
        if self.round > 0 {
            return self.board.legal_options(mover, &dealt).map(Move::turn).collect();
        }
        let spots: Vec<Spot> = self.board.starts(Square::border(), Port::ALL).collect();
        let mut moves = Vec::new();
        for tile in dealt.into_iter().flat_map(Tile::rotations) {
            moves.extend(spots.iter().map(|&spot| Move::start(tile, spot)));
        }
        moves
    }
}

impl Tsuro {
    fn dealt(&self) -> &[u8] {
        let count = if self.round == 0 { 3 } else { 2 };
        &self.deck.top[..count]
    }

    fn place_avatar(&mut self, mover: Seat, tile: Tile, spot: Spot) -> Result<(), Illegal> {
        self.board.check_start(spot)?;
        self.board.lay(spot.square, tile);
        self.board.avatars[mover] = Some(spot);
        Ok(())
    }

    /// Lays the tile in front of the mover, and notes whose avatars that takes off the board.
    fn take_turn(&mut self, mover: Seat, tile: Tile) -> Result<(), Illegal> {
        self.board.check_turn(mover, self.dealt(), tile)?;
        let before = self.board.avatars;
        self.board.take_turn(mover, tile);
        for (seat, avatar) in before.into_iter().enumerate() {
            if avatar.is_some() && self.board.avatars[seat].is_none() {
                self.eliminated[seat] = Some(self.round);
            }
        }
        Ok(())
    }

    fn end_turn(&mut self, mover: Seat) {
        self.deck.discard(self.dealt().len());
        self.pass_on(mover);
    }

    /// Finds who moves after `last`. Whether the game is over is asked only between rounds.
    fn pass_on(&mut self, last: Seat) {
        let is_in = |&seat: &Seat| self.round == 0 || self.board.avatars[seat].is_some();
        self.mover = (last + 1..self.seats).find(is_in);
        if self.mover.is_none() && self.board.survivors().count() >= 2 {
            self.round += 1;
            self.mover = self.board.survivors().next();
        }
        // In a league, a player who has no legal option is eliminated without being asked.
        if let Some(mover) = self.mover
            && self.rules.variant == Variant::League
            && self.round > 0
            && self.board.legal_options(mover, self.dealt()).next().is_none()
        {
            self.board.avatars[mover] = None;
            self.eliminated[mover] = Some(self.round);
            self.end_turn(mover);
        }
    }
}

impl Game for Tsuro {
    type Rules = Rules;
    type Action = Move;
    type View<'a> = View<'a>;
    type Illegal = Illegal;

    fn start(rules: &Arc<Rules>, seats: usize, deal: Key) -> Self {
        Self {
            rules: **rules,
            seats,
            board: Board::default(),
            deck: Deck::new(rules.variant, deal),
            round: 0,
            mover: Some(0),
            eliminated: [None; MAX_SEATS],
        }
    }

    fn status(&self) -> Status {
        self.mover.map_or(Status::Over, Status::Turn)
    }

    fn view(&self, seat: Seat) -> View<'_> {
        let dealt = if self.mover == Some(seat) { self.dealt() } else { &[] };
        View { round: self.round, board: Cow::Borrowed(&self.board), dealt: Cow::Borrowed(dealt) }
    }

    fn play(&mut self, action: &Move) -> Result<(), Illegal> {
        let mover = self.mover.ok_or(Illegal::Over)?;
        let dealt = self.dealt();
        if !dealt.iter().any(|&index| i64::from(index) == action.tile) {
            return Err(Illegal::NotDealt { tile: action.tile, dealt: dealt.to_vec() });
        }
        let tile =
            Tile::new(action.tile, action.degrees).ok_or(Illegal::BadRotation(action.degrees))?;
        if self.round == 0 {
            self.place_avatar(mover, tile, action.spot()?)?;
        } else {
            self.take_turn(mover, tile)?;
        }
        self.end_turn(mover);
        Ok(())
    }

    fn eject(&mut self, ejection: Ejection) {
        let Some(mover) = self.mover else { return };
        self.board.avatars[mover] = None;
        match ejection {
            // A player who was never asked to move has not been dealt any tiles.
            Ejection::Absent if self.round == 0 => self.pass_on(mover),
            _ => self.end_turn(mover),
        }
    }

    /// The round in which it was eliminated. A survivor outlasted the last round.
    fn score(&self, seat: Seat) -> Points {
        Points::from(self.eliminated[seat].unwrap_or(self.round + 1) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(variant: Variant) -> Tsuro {
        Tsuro::start(&Arc::new(Rules { variant }), 3, Key::from_seed("7").deal(3))
    }

    #[test]
    fn only_a_player_that_was_never_asked_uses_up_no_tiles() {
        let mut game = game(Variant::Course);
        game.eject(Ejection::Absent);
        assert_eq!(*game.view(1).dealt, [0, 1, 2]);
        game.eject(Ejection::Asked);
        assert_eq!(*game.view(2).dealt, [3, 4, 5]);
    }

    /// The tiles come from a separate implementation of `docs/seeds.md`.
    #[test]
    fn the_league_deal_never_changes() {
        let mut game = game(Variant::League);
        assert_eq!(*game.view(0).dealt, [34, 28, 33]);
        game.eject(Ejection::Asked);
        assert_eq!(*game.view(1).dealt, [33, 33, 23]);
    }

    /// 32 side squares have 6 ports that face the board, and the 4 corners have 4.
    #[test]
    fn every_initial_placement_is_listed() {
        assert_eq!(game(Variant::Course).view(0).legal_moves(0).len(), 3 * 4 * (32 * 6 + 4 * 4));
    }

    #[test]
    fn with_no_legal_option_only_the_course_variant_asks() {
        for (variant, mover, eliminated) in
            [(Variant::Course, 0, None), (Variant::League, 1, Some(1))]
        {
            let mut game = game(variant);
            for (seat, x) in [1, 4, 7].into_iter().enumerate() {
                let spot = Spot { square: Square::at(x, 0).unwrap(), port: Port::G };
                game.board.lay(spot.square, Tile::unturned(34));
                game.board.avatars[seat] = Some(spot);
            }
            // Tile 34 makes a loop, and tile 2 leads white off the board.
            game.deck.top = [34, 2, 2];
            game.pass_on(2);
            assert_eq!((game.status(), game.eliminated[0]), (Status::Turn(mover), eliminated));
        }
    }
}

//! The endless supply of tiles. Nobody keeps a hand.

use super::Variant;
use super::tiles::TILE_COUNT;
use crate::base::{Key, Stream};

#[derive(Clone, PartialEq)]
pub struct Deck {
    /// The next tiles to be dealt.
    pub top: [u8; 3],
    /// Draws the tiles. If there is none, they come in order, and start again after the last.
    chance: Option<Stream>,
}

impl Deck {
    pub fn new(variant: Variant, deal: Key) -> Self {
        let chance = match variant {
            Variant::Course => None,
            Variant::League => Some(deal.stream()),
        };
        // Start from the last tile, so that a deck in order deals tile 0 first.
        let mut deck = Self { top: [TILE_COUNT - 1; 3], chance };
        deck.discard(3);
        deck
    }

    pub fn discard(&mut self, count: usize) {
        for _ in 0..count {
            let [_, second, third] = self.top;
            let next = match &mut self.chance {
                Some(chance) => chance.below(TILE_COUNT.into()) as u8,
                None => (third + 1) % TILE_COUNT,
            };
            self.top = [second, third, next];
        }
    }
}

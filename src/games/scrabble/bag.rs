//! The tiles that are still to be drawn.
//!
//! Stored games are replayed from their seeds, so the order of draws from a seed must never change.

use std::collections::VecDeque;

use super::tiles::{Face, RACK_SIZE, face};
use super::{Illegal, Rack};
use crate::base::text::quoted;
use crate::base::{Key, Stream};
use crate::games::BadSetting;

#[derive(Clone, PartialEq)]
pub struct Bag {
    /// The next to be drawn is at the front.
    tiles: VecDeque<Face>,
    /// `None` where somebody fixed the order. Returned tiles then go to the back.
    chance: Option<Stream>,
}

impl Bag {
    pub fn shuffled(tiles: Rack, deal: Key) -> Self {
        let mut bag = Self { tiles: VecDeque::new(), chance: Some(deal.stream()) };
        bag.put_back(tiles);
        bag
    }

    /// The whole set, with the tiles of `order` first and the rest shuffled.
    pub fn stacked(order: &str, deal: Key) -> Result<Self, BadSetting> {
        let written = Rack::parse(order).map_err(|symbol| {
            BadSetting::new("bag", format!("in `bag`: {}", Illegal::NotATile(symbol)))
        })?;
        let rest = Rack::SET.without(written).map_err(|extra| {
            let extra = quoted(&extra.to_string());
            BadSetting::new("bag", format!("`bag` has more tiles than the set; leave out {extra}"))
        })?;
        let tiles =
            order.chars().filter_map(face).chain(Self::shuffled(rest, deal).tiles).collect();
        Ok(Self { tiles, chance: None })
    }

    pub fn size(&self) -> usize {
        self.tiles.len()
    }

    pub fn faces(&self) -> impl Iterator<Item = Face> {
        self.tiles.iter().copied()
    }

    /// Fills the rack, as far as the tiles last.
    pub fn refill(&mut self, rack: &mut Rack) {
        let count = (RACK_SIZE - rack.size()).min(self.size());
        for face in self.tiles.drain(..count) {
            rack.add(face);
        }
    }

    pub fn put_back(&mut self, tiles: Rack) {
        self.tiles.extend(tiles.faces());
        if let Some(chance) = &mut self.chance {
            chance.shuffle(self.tiles.make_contiguous());
        }
    }
}

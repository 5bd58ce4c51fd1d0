//! A short hash of a game's moves, which shows whether two deals were the same game.

use std::io;

use serde::Serialize;
use serde_json::value::RawValue;

use crate::base::mixed;

/// It is never stored. A move has the same one as its JSON in a journal has.
#[derive(Clone, Copy, Default)]
pub struct Digest(u64);

impl Digest {
    pub fn of_move(action: &impl Serialize) -> Self {
        let mut digest = Self::default();
        serde_json::to_writer(&mut digest, action).expect("a move is made of plain values");
        digest
    }

    pub fn of_json(action: &RawValue) -> Self {
        let mut digest = Self::default();
        digest.add(action.get().as_bytes());
        digest
    }

    /// The step of the FNV hash.
    fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    /// As much of it as a scoreboard keeps.
    pub fn short(self) -> u16 {
        self.0 as u16
    }
}

/// From those of a game's moves, in their order.
impl FromIterator<Self> for Digest {
    fn from_iter<I: IntoIterator<Item = Self>>(moves: I) -> Self {
        Self(moves.into_iter().fold(0, |so_far, Self(next)| mixed(so_far ^ next)))
    }
}

impl io::Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

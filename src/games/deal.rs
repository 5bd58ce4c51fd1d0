//! The ways in which a game can start.

use super::settings::BadSetting;
use crate::base::Key;

/// Every game can be drawn, and the other ways are for those that say so.
#[derive(Clone, Copy)]
pub enum Deal<'a> {
    /// All of its chance comes from this key.
    Drawn(Key),
    Secret(&'a str),
    /// The secret at this place in the game's own order, from 0.
    NthSecret(u32),
    /// The first tiles come in this order, and the rest are drawn.
    Stacked(&'a str, Key),
}

impl Deal<'_> {
    /// The key of a deal that is drawn. Any other is refused.
    pub fn key(self) -> Result<Key, BadSetting> {
        let key = match self {
            Self::Drawn(key) => return Ok(key),
            Self::Secret(_) | Self::NthSecret(_) => "secret",
            Self::Stacked(..) => "bag",
        };
        Err(BadSetting::new(key, format!("this game is not dealt by a `{key}`; leave it out")))
    }
}

//! One machine's share of the work.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// Share `index` of `count`, from 1. It is written `2/3`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// Whether it gets the item at this place, if items are dealt out in turn.
    pub fn is_dealt(self, place: usize) -> bool {
        place % self.count as usize + 1 == self.index as usize
    }

    pub fn share(self, deals: u64) -> Range<u64> {
        let end_of = |index: u32| u64::from(index) * deals / u64::from(self.count);
        end_of(self.index - 1)..end_of(self.index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((index, count)) = text.split_once('/')
            && let Ok(index) = index.parse()
            && let Ok(count) = count.parse()
            && (1..=count).contains(&index)
        {
            return Ok(Self { index, count });
        }
        Err("write I/N with I from 1 to N, such as 2/3")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

serde_plain::derive_serialize_from_display!(Shard);
serde_plain::derive_deserialize_from_fromstr!(Shard, "a shard, such as 2/3");

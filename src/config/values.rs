//! The values that settings take.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::text::listed;
use crate::games::MAX_OPENING;
use crate::protocol::Role;
use crate::referee::FaultKind;

pub const DEFAULT_GAMES: u64 = 100;
pub const MAX_DEALS: u64 = 1 << 24;

/// A limit that may be `none`. A journal stores that as null.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Limit<T>(pub Option<T>);

impl<T: FromStr<Err = String>> FromStr for Limit<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self(None));
        }
        text.parse().map(|value| Self(Some(value))).map_err(|fix| fix + ", or `none`")
    }
}

impl Limit<Time> {
    pub fn duration(self) -> Option<Duration> {
        self.0.map(|Time(duration)| duration)
    }
}

/// It is typed and stored as people write it, such as `500ms`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time(pub Duration);

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match humantime::parse_duration(text) {
            Ok(time) if time.as_millis() > 0 => Ok(Self(time)),
            _ => Err("give a time of at least 1ms with its unit, such as 500ms, 2s or 1m".into()),
        }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&humantime::format_duration(self.0).to_string().replace(' ', ""))
    }
}

serde_plain::derive_serialize_from_display!(Time);
serde_plain::derive_deserialize_from_fromstr!(Time, "a time, such as 500ms");

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    League,
    Knockout,
    /// A league in which nobody meets anybody but the baselines.
    Gauntlet,
}

serde_plain::derive_display_from_serialize!(Format);

/// Reads the name of one of the `choices`, in any letter case.
pub fn choice<T: Copy + Serialize>(text: &str, choices: &[T]) -> Result<T, String> {
    let name = |choice: &T| serde_plain::to_string(choice).unwrap_or_default();
    let found = choices.iter().find(|choice| name(choice).eq_ignore_ascii_case(text.trim()));
    found.copied().ok_or_else(|| format!("choose {}", listed(choices.iter().map(name), "or")))
}

pub fn format(text: &str) -> Result<Format, String> {
    choice(text, &[Format::League, Format::Knockout, Format::Gauntlet])
}

pub fn role(text: &str) -> Result<Role, String> {
    choice(text, &[Role::Breaker, Role::Maker])
}

pub fn fault_kind(text: &str) -> Result<FaultKind, String> {
    choice(text, &FaultKind::ALL)
}

pub fn whole_number(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("give a whole number from {least} to {most}"))
}

pub fn count(text: &str) -> Result<u64, String> {
    whole_number(text, 0, u64::MAX)
}

pub fn games(text: &str) -> Result<u64, String> {
    whole_number(text, 1, MAX_DEALS)
}

pub fn opening(text: &str) -> Result<u32, String> {
    whole_number(text, 0, MAX_OPENING.into()).map(|moves| moves as u32)
}

pub fn jobs(text: &str) -> Result<usize, String> {
    whole_number(text, 1, 1024).map(|jobs| jobs as usize)
}

pub fn memory_mib(text: &str) -> Result<u64, String> {
    whole_number(text, 16, 1 << 30)
}

//! The values that settings take.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::text::listed;
use crate::protocol::Role;
use crate::referee::FaultKind;

pub const DEFAULT_GAMES: u64 = 100;
pub const MAX_DEALS: u64 = 1 << 24;

/// A limit that may be `none`. A journal stores that as null.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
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

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Time> for String {
    fn from(Time(time): Time) -> Self {
        humantime::format_duration(time).to_string().replace(' ', "")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    League,
    Knockout,
    /// A league in which nobody meets anybody but the baselines.
    Gauntlet,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

pub fn format(text: &str) -> Result<Format, &'static str> {
    match &*text.to_ascii_lowercase() {
        "league" => Ok(Format::League),
        "knockout" => Ok(Format::Knockout),
        "gauntlet" => Ok(Format::Gauntlet),
        _ => Err("choose league, knockout or gauntlet"),
    }
}

pub fn role(text: &str) -> Result<Role, &'static str> {
    match &*text.to_ascii_lowercase() {
        "breaker" => Ok(Role::Breaker),
        "maker" => Ok(Role::Maker),
        _ => Err("choose breaker or maker"),
    }
}

pub fn fault_kind(text: &str) -> Result<FaultKind, String> {
    let is_named = |kind: &FaultKind| kind.to_string().eq_ignore_ascii_case(text.trim());
    let kind = FaultKind::ALL.into_iter().find(is_named);
    kind.ok_or_else(|| format!("choose from {}", listed(FaultKind::ALL, "and")))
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

pub fn jobs(text: &str) -> Result<usize, String> {
    whole_number(text, 1, 1024).map(|jobs| jobs as usize)
}

pub fn memory_mib(text: &str) -> Result<u64, String> {
    whole_number(text, 16, 1 << 30)
}

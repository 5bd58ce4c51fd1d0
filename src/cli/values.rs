//! The values of flags that several commands share.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::exit::remark;
use crate::base::seed::random_seed;
use crate::base::text::{listed, printable};
use crate::games::GameName;
use crate::protocol::Role;
use crate::referee::FaultKind;
use crate::tournament::{FaultLimit, Format, MAX_DEALS};

pub const DEFAULT_GAMES: u64 = 100;

/// A limit that may be `none`.
#[derive(Clone, Copy, Debug)]
pub struct Limit<T>(pub Option<T>);

impl<T> Limit<T> {
    pub fn or(given: Option<Self>, default: T) -> Option<T> {
        given.map_or(Some(default), |Self(limit)| limit)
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

pub fn jobs(text: &str) -> Result<usize, String> {
    whole_number(text, 1, 1024).map(|jobs| jobs as usize)
}

/// The games that a command can play.
pub trait Games {
    fn games() -> Vec<GameName>;

    fn parser() -> impl TypedValueParser<Value = GameName> {
        let names = Self::games().into_iter().map(|game| game.entry().name());
        PossibleValuesParser::new(names).try_map(|name| name.parse())
    }
}

pub struct AllGames;

impl Games for AllGames {
    fn games() -> Vec<GameName> {
        GameName::all().collect()
    }
}

pub fn whole_number(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("give a whole number from {least} to {most}"))
}

pub fn games(text: &str) -> Result<u64, String> {
    whole_number(text, 1, MAX_DEALS)
}

pub fn retries(text: &str) -> Result<u64, String> {
    whole_number(text, 0, u64::MAX)
}

pub fn memory_mib(text: &str) -> Result<u64, String> {
    whole_number(text, 16, 1 << 30)
}

pub fn time(text: &str) -> Result<Duration, String> {
    let time = humantime::parse_duration(text).ok().filter(|time| time.as_millis() > 0);
    time.ok_or_else(|| "give a time of at least 1ms with its unit, such as 500ms, 2s or 1m".into())
}

fn or_none<T>(text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Limit<T>, String> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(Limit(None));
    }
    parse(text).map(|value| Limit(Some(value))).map_err(|fix| fix + ", or `none`")
}

pub fn time_limit(text: &str) -> Result<Limit<Duration>, String> {
    or_none(text, time)
}

pub fn fault_limit(text: &str) -> Result<Limit<FaultLimit>, String> {
    or_none(text, str::parse)
}

pub fn seed_or_random(seed: Option<String>) -> std::io::Result<String> {
    seed.map_or_else(random_seed, Ok)
}

/// Printed before the first game, so that a run that goes wrong can be repeated.
pub fn announce_seed(seed: &str) {
    remark(format_args!("seed: {}", printable(seed)));
}

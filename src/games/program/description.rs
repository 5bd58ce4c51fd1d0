//! What a program says of its game, in answer to `describe`.

use std::collections::BTreeMap;
use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::base::text::{quoted, shortened};
use crate::games::contest::{Aim, Better, Contest, RankBy};
use crate::games::drawing::boards::{Legend, Symbol};
use crate::games::list::GameName;
use crate::games::opening::MAX_OPENING;
use crate::games::settings::{BadSetting, SEATS_KEY};
use crate::games::sizes::Sizes;
use crate::protocol::Message;
use crate::protocol::schema::OWN_NAME;
use crate::referee::Points;

pub const MAX_SEATS: usize = 16;
const MAX_NAME_CHARS: usize = 64;
const MAX_SHOWN_ABOUT_CHARS: usize = 4000;

/// The game that this program plays.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Description {
    /// It must not be a built-in game's.
    #[schemars(pattern(OWN_NAME))]
    pub name: String,
    /// The sizes that a table may have, with the default first.
    #[schemars(length(min = 1), inner(range(min = 1, max = 16)))]
    pub seats: Vec<usize>,
    /// Every rule, with its default.
    #[serde(default, deserialize_with = "null_as_default")]
    #[schemars(with = "Option<Map<String, Value>>")]
    pub rules: Map<String, Value>,
    #[serde(default, deserialize_with = "null_as_default")]
    #[schemars(with = "Option<Better>")]
    pub better: Better,
    /// What ranks a league or a gauntlet at tables.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank_by: Option<Criterion>,
    /// What a fault scores. A game that is played alone or ranked by score needs it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit_score: Option<Points>,
    /// Whether the game can go on without a player.
    #[serde(default, deserialize_with = "null_as_default")]
    #[schemars(with = "Option<bool>")]
    pub ejects: bool,
    /// Whether nothing is hidden from any seat, and there is no chance after the start.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "Not::not")]
    #[schemars(with = "Option<bool>")]
    pub open: bool,
    /// How many random moves begin each deal, unless the run says otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = MAX_OPENING))]
    pub opening: Option<u32>,
    /// The rules in words, for the players.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// What each seat is called, such as "Black".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat_names: Option<Vec<String>>,
    /// What the characters on its boards stand for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbols: Option<BTreeMap<String, Symbol>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Criterion {
    Wins,
    Score,
}

#[derive(Debug, thiserror::Error)]
pub enum BadDescription {
    #[error(
        "the `name` is {}; use 1 to {MAX_NAME_CHARS} ASCII letters, digits, `-` and `_`",
        quoted(.0)
    )]
    Name(String),
    #[error("the `name` is {}, which is a built-in game; choose another", quoted(.0))]
    TakenName(String),
    #[error("`seats` must list the sizes that a table may have, each from 1 to {MAX_SEATS}")]
    Seats,
    #[error(
        r#"a game that is played alone or ranked by score needs a `forfeit_score`, which is what a fault scores; add one, as in "forfeit_score":0"#
    )]
    NoForfeitScore,
    #[error("`seats` cannot be one of the `rules`; every `start` line has it anyway")]
    SeatsAsRule,
    #[error("the `opening` is too long; give a whole number from 0 to {MAX_OPENING}")]
    LongOpening,
    #[error(r#"`symbols` has {}; give one character, as in "symbols":{{"X":{{"seat":0}}}}"#, quoted(.0))]
    LongSymbol(String),
    #[error("the symbol {} is of a seat that no table has; seats count from 0", quoted(.0))]
    SymbolOfNobody(String),
}

impl Message for Description {
    const TYPE: &str = "game";
}

impl Description {
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), seats: (2..=MAX_SEATS).collect(), ..Self::default() }
    }

    /// Nothing else here may be used unless this has passed.
    pub fn check(&self) -> Result<(), BadDescription> {
        let Self { name, seats, .. } = self;
        let needs_forfeit_score =
            seats.first() == Some(&1) || self.rank_by == Some(Criterion::Score);
        let is_allowed = |symbol: char| symbol.is_ascii_alphanumeric() || "-_".contains(symbol);
        if !(1..=MAX_NAME_CHARS).contains(&name.len()) || !name.chars().all(is_allowed) {
            Err(BadDescription::Name(name.clone()))
        } else if name.parse::<GameName>().is_ok() {
            Err(BadDescription::TakenName(name.clone()))
        } else if seats.is_empty() || seats.iter().any(|size| !(1..=MAX_SEATS).contains(size)) {
            Err(BadDescription::Seats)
        } else if needs_forfeit_score && self.forfeit_score.is_none() {
            Err(BadDescription::NoForfeitScore)
        } else if self.rules.contains_key(SEATS_KEY) {
            Err(BadDescription::SeatsAsRule)
        } else if self.opening > Some(MAX_OPENING) {
            Err(BadDescription::LongOpening)
        } else {
            self.check_symbols()
        }
    }

    fn check_symbols(&self) -> Result<(), BadDescription> {
        for (character, symbol) in self.symbols.iter().flatten() {
            if character.parse::<char>().is_err() {
                return Err(BadDescription::LongSymbol(character.clone()));
            }
            if symbol.seat >= Some(self.sizes().largest()) {
                return Err(BadDescription::SymbolOfNobody(character.clone()));
            }
        }
        Ok(())
    }

    pub fn legend(&self) -> Legend {
        let symbols = self.symbols.iter().flatten();
        let symbols = symbols
            .filter_map(|(character, symbol)| Some((character.parse().ok()?, symbol.clone())));
        let about = shortened(self.about.as_deref().unwrap_or_default(), MAX_SHOWN_ABOUT_CHARS);
        Legend::new(&about, self.seat_names.as_deref().unwrap_or_default(), symbols)
    }

    pub fn rank_by(&self) -> RankBy {
        match (self.rank_by, self.forfeit_score) {
            (Some(Criterion::Score), Some(forfeit_score)) => {
                RankBy::Score { better: self.better, forfeit_score }
            }
            _ => RankBy::Wins,
        }
    }

    pub(super) fn sizes(&self) -> Sizes {
        Sizes::new(self.seats[0], self.seats.iter().copied())
    }

    pub(super) fn contest(&self, chosen_seats: Option<usize>) -> Result<Contest, BadSetting> {
        let seats = self.sizes().check(SEATS_KEY, chosen_seats.unwrap_or(self.seats[0]))?;
        if seats > 1 {
            let shared = self.seats.iter().copied().filter(|&size| size > 1);
            return Ok(Contest::Table {
                seats,
                sizes: Sizes::new(seats, shared),
                rank_by: self.rank_by(),
            });
        }
        match self.forfeit_score {
            Some(forfeit_score) => {
                Ok(Contest::Alone(Aim::Score { better: self.better, forfeit_score }))
            }
            None => Err(BadSetting::new(SEATS_KEY, BadDescription::NoForfeitScore)),
        }
    }
}

fn null_as_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Default + Deserialize<'de>,
{
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

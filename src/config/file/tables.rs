//! The tables of a tournament file, as serde reads them. Each error of a value is its fix.

use std::collections::BTreeMap;
use std::env;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::mistakes::Placed;
use crate::base::text::quoted;
use crate::config::clock::{GameTime, ThinkingTime};
use crate::config::plays::Plays;
use crate::config::values;
use crate::config::values::{Limit, Time};
use crate::process::build;
use crate::referee::Points;

#[derive(Default)]
pub struct Tables {
    /// With the baselines, in the order of the file.
    pub players: Vec<Placed<PlayerTable>>,
    /// A player is left out, since its table has a mistake.
    pub lack_a_player: bool,
    pub defaults: PlayerTable,
    pub languages: Vec<Placed<LanguageTable>>,
    pub marks: Vec<Placed<MarkTable>>,
    /// The path as it was written.
    pub roster: Option<Placed<String>>,
    /// The path as it was written.
    pub submissions: Option<Placed<String>>,
    pub columns: RosterColumns,
}

/// The titles of the roster's columns, where the file says them outright.
#[derive(Default)]
pub struct RosterColumns {
    pub name: Vec<String>,
    pub id: Vec<String>,
    pub points: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PlayerTable {
    #[serde(deserialize_with = "filled_text")]
    pub name: Option<String>,
    #[serde(deserialize_with = "command")]
    pub command: Option<Plays>,
    #[serde(deserialize_with = "text")]
    pub dir: Option<String>,
    #[serde(deserialize_with = "build_command")]
    pub build: Option<Vec<String>>,
    #[serde(deserialize_with = "texts")]
    pub read: Vec<String>,
    #[serde(deserialize_with = "variables")]
    pub env: Vec<(String, String)>,
    pub network: Option<bool>,
    pub baseline: Option<bool>,
    #[serde(deserialize_with = "as_flag")]
    pub move_time: Option<Limit<Time>>,
    #[serde(deserialize_with = "as_flag")]
    pub game_time: Option<Limit<GameTime>>,
}

impl PlayerTable {
    pub fn thinking_time(&self) -> ThinkingTime {
        ThinkingTime { move_time: self.move_time, game_time: self.game_time }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageTable {
    #[serde(deserialize_with = "text")]
    pub file: Option<String>,
    #[serde(deserialize_with = "build_command")]
    pub build: Option<Vec<String>>,
    #[serde(deserialize_with = "command")]
    pub command: Option<Plays>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct MarkTable {
    #[serde(deserialize_with = "filled_text")]
    pub name: Option<String>,
    #[serde(deserialize_with = "points")]
    pub points: Option<Points>,
    pub check: Option<bool>,
    #[serde(deserialize_with = "count")]
    pub faults_at_most: Option<u64>,
    #[serde(deserialize_with = "number")]
    pub mean_under: Option<Points>,
    #[serde(deserialize_with = "number")]
    pub mean_over: Option<Points>,
    #[serde(deserialize_with = "text")]
    pub beats: Option<String>,
    #[serde(deserialize_with = "two_numbers")]
    pub scale: Option<[Points; 2]>,
    #[serde(deserialize_with = "text")]
    pub against: Option<String>,
}

/// A whole number counts as its digits.
#[derive(Deserialize)]
#[serde(untagged, expecting = "give text in quotes")]
enum Text {
    Quoted(String),
    Digits(i64),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "give text in quotes, or an array of such")]
enum Texts {
    One(Text),
    Many(Vec<Text>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "give a table of values, or an array of names")]
enum Variables {
    Set(BTreeMap<String, Text>),
    /// Each is `NAME=value`, or the name of one of the referee's own to pass on.
    Listed(Texts),
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        match text {
            Text::Quoted(text) => text,
            Text::Digits(number) => number.to_string(),
        }
    }
}

impl Texts {
    fn all(self) -> Vec<String> {
        match self {
            Self::One(text) => vec![text.into()],
            Self::Many(texts) => texts.into_iter().map(String::from).collect(),
        }
    }
}

fn text<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    Ok(Some(Text::deserialize(value)?.into()))
}

/// Reads it as the flag of the same name does.
fn as_flag<'de, D: Deserializer<'de>, T: FromStr<Err = String>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    String::from(Text::deserialize(value)?).parse().map(Some).map_err(Error::custom)
}

fn filled_text<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    let text = text(value)?.filter(|text| !text.is_empty());
    text.map(Some).ok_or_else(|| Error::custom("it is empty, so fill it in"))
}

fn texts<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<String>, D::Error> {
    Ok(Texts::deserialize(value)?.all())
}

fn command<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Plays>, D::Error> {
    match Texts::deserialize(value)? {
        Texts::Many(words) if !words.is_empty() => {
            Ok(Some(Plays::Command(Texts::Many(words).all())))
        }
        line => Plays::parse(&line.all().concat()).map(Some).map_err(Error::custom),
    }
}

fn build_command<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<String>>, D::Error> {
    match Texts::deserialize(value)? {
        Texts::Many(words) if !words.is_empty() => Ok(Some(Texts::Many(words).all())),
        line => build::split(&line.all().concat()).map(Some).map_err(Error::custom),
    }
}

fn variables<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<(String, String)>, D::Error> {
    let variable = |text: String| match (text.split_once('='), env::var(&text)) {
        (Some((name, value)), _) => Ok((name.to_owned(), value.to_owned())),
        (None, Ok(value)) => Ok((text, value)),
        (None, Err(_)) => Err(Error::custom(format!(
            "the variable {} is not set, so export it first",
            quoted(&text)
        ))),
    };
    match Variables::deserialize(value)? {
        Variables::Set(table) => {
            Ok(table.into_iter().map(|(name, text)| (name, text.into())).collect())
        }
        Variables::Listed(texts) => texts.all().into_iter().map(variable).collect(),
    }
}

fn count<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u64>, D::Error> {
    let digits = Text::deserialize(value).map(String::from).unwrap_or_default();
    values::count(&digits).map(Some).map_err(Error::custom)
}

fn number<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Points>, D::Error> {
    let number = Points::deserialize(value).ok().filter(|number| number.get().is_finite());
    number.map(Some).ok_or_else(|| Error::custom("give a finite number, without quotes"))
}

fn two_numbers<'de, D: Deserializer<'de>>(value: D) -> Result<Option<[Points; 2]>, D::Error> {
    match Vec::<Points>::deserialize(value).as_deref() {
        Ok(&[first, second]) if first != second && (first.get() - second.get()).is_finite() => {
            Ok(Some([first, second]))
        }
        _ => Err(Error::custom(
            "give the mean that earns no points and another that earns all, such as [0.3, 0.8]",
        )),
    }
}

fn points<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Points>, D::Error> {
    let points = number(value)?.filter(|points| points.get() >= 0.0);
    points
        .map(Some)
        .ok_or_else(|| Error::custom("it cannot be negative, and a mark that is missed gives 0"))
}

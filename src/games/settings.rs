//! A game's settings as somebody gave them, before the game has read them into its own type.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::value::MapDeserializer;
use serde::de::{self, DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value, json};

use crate::base::text::quoted;
use crate::protocol::in_plain_words;
use crate::referee::{ErrorKind, Refusal};

/// The one setting that is not a game's own: the size of its tables.
pub const SEATS_KEY: &str = "seats";

/// Values by their keys. What is left out has the game's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Settings(Map<String, Value>);

/// Why a game cannot be set up as asked, with the fix.
#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct BadSetting {
    /// The settings at fault. A tournament file finds the line to blame by them.
    pub keys: Vec<String>,
    problem: String,
}

impl Settings {
    /// The fields of a game's own type.
    pub fn of(own: &impl Serialize) -> Self {
        let mut settings = Self::default();
        settings.add_fields_of(own);
        settings
    }

    pub(super) fn add_fields_of(&mut self, own: &impl Serialize) {
        if let Value::Object(fields) = json!(own) {
            for (key, value) in fields {
                self.set(&key, value);
            }
        }
    }

    /// Reads them into a game's own type, whose defaults fill in what they leave out. That type has
    /// no field for [`SEATS_KEY`].
    pub fn read<T: Default + Serialize + DeserializeOwned>(&self) -> Result<T, BadSetting> {
        let defaults = Self::of(&T::default());
        let given = self.iter().filter(|(key, _)| *key != SEATS_KEY);
        let left_out = defaults.iter().filter(|(key, _)| !self.has(key));
        let fields = MapDeserializer::new(given.chain(left_out));
        serde_path_to_error::deserialize(fields).map_err(|error| {
            let key = error.path().iter().next().map(ToString::to_string).unwrap_or_default();
            BadSetting::mistyped(&key, error.inner())
        })
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, BadSetting> {
        let value = self.0.get(key).map(T::deserialize);
        value.transpose().map_err(|error| BadSetting::mistyped(key, &error))
    }

    /// A null counts as left out.
    pub fn set(&mut self, key: &str, value: Value) {
        if !value.is_null() {
            self.0.insert(key.to_owned(), value);
        }
    }

    /// Such as "dice = 2, wild = false". Word lists are left out.
    pub(super) fn summary(&self) -> Option<String> {
        let plain = self.iter().filter(|(_, value)| !value.is_array());
        let parts = Vec::from_iter(plain.map(|(key, value)| format!("{key} = {value}")));
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SettingsVisitor)
    }
}

/// A plain map would let the last of two equal keys win unnoticed.
struct SettingsVisitor;

impl<'de> Visitor<'de> for SettingsVisitor {
    type Value = Settings;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_unit<E>(self) -> Result<Settings, E> {
        Ok(Settings::default())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Settings, A::Error> {
        let mut settings = Settings::default();
        while let Some((key, value)) = fields.next_entry::<String, Value>()? {
            if settings.has(&key) {
                return Err(de::Error::custom(format!("{} is given twice", quoted(&key))));
            }
            settings.set(&key, value);
        }
        Ok(settings)
    }
}

impl BadSetting {
    pub fn new(key: &str, problem: impl ToString) -> Self {
        Self::together(&[key], problem)
    }

    /// For settings that are each fine, but do not go together.
    pub fn together(keys: &[&str], problem: impl ToString) -> Self {
        Self { keys: keys.iter().map(ToString::to_string).collect(), problem: problem.to_string() }
    }

    pub fn unless_within(
        key: &str,
        value: usize,
        range: RangeInclusive<usize>,
    ) -> Result<usize, Self> {
        let (least, most) = range.into_inner();
        if (least..=most).contains(&value) {
            Ok(value)
        } else if least == most {
            Err(Self::new(key, format!("`{key}` is {value}; it can only be {least}")))
        } else {
            Err(Self::new(key, format!("`{key}` is {value}; choose from {least} to {most}")))
        }
    }

    fn mistyped(key: &str, error: &serde_json::Error) -> Self {
        Self::new(key, format!("{}: {}", quoted(key), in_plain_words(&error.to_string())))
    }
}

impl From<BadSetting> for Refusal {
    fn from(BadSetting { problem, .. }: BadSetting) -> Self {
        Self { error: ErrorKind::BadRules, message: problem }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_has_every_setting_but_the_word_lists() {
        let settings = Settings::of(&json!({ "dice": 2, "words": ["a"], "wild": false }));
        assert_eq!(settings.summary().unwrap(), "dice = 2, wild = false");
        assert_eq!(Settings::of(&json!({ "words": ["a"] })).summary(), None);
    }
}

//! What one key of a game's settings is for. Flags, tournament files and the schema follow from it.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::settings::{BadSetting, SEATS_KEY, Settings};
use super::sizes::Sizes;
use crate::base::lock;
use crate::base::words::saved::{NothingLeft, SavedList, Selection};

#[derive(Clone)]
pub struct Setting {
    pub key: String,
    pub schema: Arc<Value>,
    /// The game's own type must have it as an alias too.
    pub other_spelling: Option<&'static str>,
    /// The setting that says the same in another way. A flag for one overrides the other in a file.
    pub alternative: Option<&'static str>,
    pub league_default: Option<&'static str>,
    /// For a word list: its field in the `words` line.
    pub word_field: Option<&'static str>,
    /// For a word list: picks the playable words of a user's file, given the settings before this one.
    pub select_words: fn(SavedList, &Settings) -> Result<Selection, BadList>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingKind {
    WholeNumber,
    Switch,
    Words,
    Text,
    /// Any JSON value, as a program's rule may be.
    Json,
}

/// Why a user's file gave no words.
#[derive(Debug, thiserror::Error)]
pub enum BadList {
    #[error(transparent)]
    Setting(#[from] BadSetting),
    #[error(transparent)]
    Words(#[from] NothingLeft),
}

impl Setting {
    pub(super) fn new(key: &str, schema: Value) -> Self {
        Self {
            key: key.to_owned(),
            schema: Arc::new(schema),
            other_spelling: None,
            alternative: None,
            league_default: None,
            word_field: None,
            select_words: |list, _earlier| Ok(list.select(|_| true, String::new(), "")?),
        }
    }

    /// One for each field of a game's own type. Every command describes all games as it starts, so
    /// a type that several games share is described once.
    pub(super) fn all_of<T: JsonSchema + 'static>() -> Vec<Self> {
        static DESCRIBED: Mutex<BTreeMap<TypeId, Vec<Setting>>> = Mutex::new(BTreeMap::new());
        lock(&DESCRIBED).entry(TypeId::of::<T>()).or_insert_with(Self::describe::<T>).clone()
    }

    fn describe<T: JsonSchema>() -> Vec<Self> {
        let mut options = SchemaSettings::draft2020_12();
        options.inline_subschemas = true;
        let mut schema = T::json_schema(&mut options.into_generator());
        let Some(Value::Object(fields)) = schema.remove("properties") else { return Vec::new() };
        let mut settings = Vec::new();
        for (key, mut schema) in fields {
            // Any setting may be null, which counts as left out.
            if let Some(own_type) = schema["type"].as_str() {
                schema["type"] = json!([own_type, "null"]);
            }
            settings.push(Self::new(&key, schema));
        }
        settings
    }

    pub(super) fn seats(sizes: &Sizes) -> Self {
        let schema = json!({
            "description": "The players at a table. The default is the fewest that the game allows.",
            "type": ["integer", "null"],
            "minimum": sizes.smallest(),
            "maximum": sizes.largest(),
        });
        Self::new(SEATS_KEY, schema)
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        [self.key.as_str()].into_iter().chain(self.other_spelling)
    }

    pub fn kind(&self) -> SettingKind {
        match self.schema["type"][0].as_str() {
            Some("integer") => SettingKind::WholeNumber,
            Some("boolean") => SettingKind::Switch,
            Some("array") => SettingKind::Words,
            Some(_) => SettingKind::Text,
            None => SettingKind::Json,
        }
    }

    /// The comment on its field.
    pub fn description(&self) -> &str {
        self.schema["description"].as_str().unwrap_or_default()
    }
}

//! A game's settings as they were typed, in flags or in a tournament file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::base::Observer;
use crate::base::files::{Size, shown};
use crate::base::table;
use crate::base::text::quoted;
use crate::base::words::saved::SavedList;
use crate::games::{BadList, BadSetting, Entry, GameName, Setting, SettingKind, Settings};

pub enum Given {
    Text(String),
    /// A word list that is still to be read.
    File(PathBuf),
    /// A switch, or a value that a tournament file gives with its type.
    Value(Value),
}

/// By key.
#[derive(Default)]
pub struct GivenRules(Vec<(String, Given)>);

impl GivenRules {
    pub fn set(&mut self, key: &str, given: Given) {
        self.0.push((key.to_owned(), given));
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for (_, given) in &self.0 {
            if let Given::File(path) = given {
                files.push(path.clone());
            }
        }
        files
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn get(&self, wanted: &str) -> Option<&Given> {
        self.0.iter().find(|(key, _)| key == wanted).map(|(_, given)| given)
    }

    /// Adds the `file`'s rules, but none that these give already in one way or another.
    pub(super) fn fill_from(&mut self, file: Self, game: Option<GameName>) {
        let mut overridden = Vec::from_iter(self.keys().map(String::from));
        if let Some(game) = game {
            for setting in self.keys().flat_map(|key| game.setting(key)) {
                overridden.extend(
                    [Some(setting.key.as_str()), setting.alternative]
                        .into_iter()
                        .flatten()
                        .map(String::from),
                );
            }
        }
        self.0.extend(file.0.into_iter().filter(|(key, _)| !overridden.contains(key)));
    }

    /// Reads the numbers and the files. Whether the values are allowed is for the game to say.
    pub fn settings(&self, game: &dyn Entry, observer: &dyn Observer) -> Result<Settings> {
        for key in self.keys() {
            game.setting(key)?;
        }
        let mut settings = Settings::default();
        for setting in game.settings() {
            let value = match setting.spellings().find_map(|key| self.get(key)) {
                None => continue,
                Some(Given::Text(text)) => typed(setting, text)?,
                Some(Given::Value(value)) => value.clone(),
                Some(Given::File(path)) => read_words(path, setting, &settings, observer)?.into(),
            };
            settings.set(&setting.key, value);
        }
        Ok(settings)
    }
}

fn typed(setting: &Setting, text: &str) -> Result<Value, BadSetting> {
    let usual = &setting.schema["default"];
    let (value, wanted) = match setting.kind() {
        SettingKind::Text => return Ok(text.into()),
        SettingKind::WholeNumber => {
            (text.parse::<i64>().ok().map(Value::from), "a whole number in its range".to_owned())
        }
        SettingKind::Switch => {
            (text.parse::<bool>().ok().map(Value::from), "true or false".to_owned())
        }
        SettingKind::Words => (
            serde_json::from_str(text).ok().map(Value::Array),
            "a JSON array of words, or name a file with the rule's own flag".to_owned(),
        ),
        SettingKind::Json => (
            // A null would only mean the default.
            serde_json::from_str(text)
                .ok()
                .filter(|value: &Value| !value.is_null() || usual.is_null()),
            format!("a JSON value such as its default, {}", quoted(&usual.to_string())),
        ),
    };
    let key = &setting.key;
    value.ok_or_else(|| {
        BadSetting::new(key, format!("{} is {}; give {wanted}", quoted(key), quoted(text)))
    })
}

/// It says how the file was read, unless that was as plain words.
pub fn read_list(path: &Path, role: &str, observer: &dyn Observer) -> Result<SavedList> {
    let table::Saved { text, sheet } = table::read(path, Size::Large)?;
    let mut ending = path.extension().unwrap_or_default().to_string_lossy();
    if let Some(sheet) = sheet {
        observer.remark(&format!("{}: took the sheet {}", shown(path), quoted(&sheet)));
        ending = "csv".into();
    }
    let list = SavedList::parse(&text, &ending, role).with_context(|| shown(path))?;
    if let Some(reading) = &list.reading {
        observer.remark(&format!("{}: {reading}", shown(path)));
    }
    Ok(list)
}

fn read_words(
    path: &Path,
    setting: &Setting,
    earlier: &Settings,
    observer: &dyn Observer,
) -> Result<Vec<String>> {
    let key = &setting.key;
    if setting.kind() != SettingKind::Words {
        return Err(
            BadSetting::new(key, format!("`{key}` takes no file; set it with --rule")).into()
        );
    }
    let selection = match (setting.select_words)(read_list(path, key, observer)?, earlier) {
        Ok(selection) => selection,
        Err(BadList::Setting(problem)) => return Err(problem.into()),
        Err(BadList::Words(problem)) => return Err(problem).context(shown(path)),
    };
    if let Some(warning) = selection.warning {
        observer.warn(&format!("{}: {warning}", shown(path)));
    }
    Ok(selection.words)
}

//! How each move is typed, and which one a typed line means.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use serde_json::{Map, Value, json};

use super::question::{Move, Question, label};
use crate::base::text::{listed, printable, quoted};

impl Question {
    /// What the words of a typed move stand for, such as "row and column".
    pub fn form(&self) -> Option<String> {
        let first =
            self.moves.first().filter(|first| first.typed == in_words(&first.fields, false))?;
        let is_alike = |other: &Move| other.fields.keys().eq(first.fields.keys());
        self.moves.iter().all(is_alike).then(|| label(&listed(first.fields.keys(), "and")))
    }

    /// The line that a bot would send.
    pub(super) fn answer_for(&self, typed: &str) -> Result<String> {
        let mut fields = self.fields_for(typed.trim())?;
        fields.retain(|key, _| key != "id" && key != "note");
        fields.insert("type".to_owned(), json!("move"));
        Ok(Value::Object(fields).to_string())
    }

    fn fields_for(&self, typed: &str) -> Result<Map<String, Value>> {
        if let Some(action) = self.moves.iter().find(|action| action.typed == typed) {
            return Ok(action.fields.clone());
        }
        if typed.starts_with('{') {
            return serde_json::from_str(typed)
                .or_else(|error| bail!("that is not a JSON object: {error}"));
        }
        let wanted = plain(typed);
        let is_meant = |action: &&Move| {
            let forms = [
                action.typed.clone(),
                in_words(&action.fields, false),
                in_words(&action.fields, true),
            ];
            forms.iter().any(|form| plain(form) == wanted)
        };
        let mut meant = self.moves.iter().filter(is_meant);
        match (meant.next(), meant.next(), self.moves.first()) {
            (Some(only), None, _) => Ok(only.fields.clone()),
            (Some(one), Some(other), _) => {
                bail!(
                    "that could be {} or {}; type one of those",
                    quoted(&one.typed),
                    quoted(&other.typed)
                )
            }
            (None, _, Some(first)) => {
                bail!(
                    "{} is not a move that you can make; type one such as {}",
                    quoted(typed),
                    quoted(&first.typed)
                )
            }
            (None, _, None) if self.is_listed => {
                bail!("you have no legal move, and can only give up")
            }
            (None, _, None) => {
                bail!("this game does not list its moves, so type one as a JSON object")
            }
        }
    }
}

/// Each move is typed in the shortest way that is its own: by its name, its values, its keys and
/// values, or its JSON.
pub(super) fn spellings(legal: &[Map<String, Value>], names: Option<Vec<String>>) -> Vec<String> {
    let in_each_way = |(place, fields): (usize, &Map<String, Value>)| {
        let name = names.as_ref().map(|names| label(names[place].trim()));
        Vec::from_iter(name.into_iter().chain([in_words(fields, false), in_words(fields, true)]))
    };
    let ways = Vec::from_iter(legal.iter().enumerate().map(in_each_way));
    let mut owners: HashMap<&String, HashSet<usize>> = HashMap::new();
    for (place, own) in ways.iter().enumerate() {
        for way in own {
            owners.entry(way).or_default().insert(place);
        }
    }
    let shortest = |(own, fields): (&Vec<String>, &Map<String, Value>)| {
        let unique = own.iter().find(|way| owners[way].len() == 1 && !way.is_empty());
        unique.cloned().unwrap_or_else(|| printable(&json!(fields).to_string()))
    };
    ways.iter().zip(legal).map(shortest).collect()
}

/// A field that is `true`, as in `{"pass":true}`, is its key.
pub(super) fn in_words(fields: &Map<String, Value>, with_keys: bool) -> String {
    let mut words = Vec::new();
    for (key, value) in fields {
        if with_keys || *value == true {
            words.push(key.clone());
        }
        match value {
            Value::Bool(true) => {}
            Value::String(text) => words.push(text.clone()),
            other => words.push(other.to_string().replace(['[', ']', '"'], "").replace(',', " ")),
        }
    }
    label(words.join(" ").trim())
}

fn plain(typed: &str) -> String {
    Vec::from_iter(typed.to_lowercase().replace(',', " ").split_whitespace()).join(" ")
}

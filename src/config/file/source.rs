//! The values of a TOML file, each of which knows its line.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde_json::{Number, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::mistakes::{Mistakes, Place};
use crate::base::files::shown;
use crate::base::text::{listed, printable, quoted};
use crate::config::root::without_root;

pub struct Source<'a> {
    path: &'a Path,
    text: &'a str,
    /// Where each line ends.
    newlines: Vec<usize>,
}

/// One `key = value` of a file.
#[derive(Clone, Copy)]
pub struct KeyValue<'a> {
    source: &'a Source<'a>,
    pub key: &'a str,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a Path, text: &'a str) -> Self {
        Self { path, text, newlines: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    pub fn parse(&self) -> Result<DeTable<'a>> {
        DeTable::parse(self.text).map(Spanned::into_inner).map_err(|error| {
            let place = self.place(error.span().map_or(0, |span| span.start));
            let line = self.text.lines().nth(place.line - 1).unwrap_or_default();
            let cause = printable(error.message().trim());
            anyhow!("{place}: {} is not valid TOML: {cause}", quoted(line.trim()))
        })
    }

    /// In the order of the file.
    pub fn keys(&'a self, table: &'a DeTable<'a>) -> Vec<KeyValue<'a>> {
        let mut in_order = Vec::from_iter(table);
        in_order.sort_by_key(|(key, _)| key.span().start);
        in_order
            .into_iter()
            .map(|(key, value)| KeyValue { source: self, key: key.get_ref(), value })
            .collect()
    }

    fn place(&self, offset: usize) -> Place {
        let line = self.newlines.partition_point(|&newline| newline < offset) + 1;
        Place { file: shown(self.path), line }
    }
}

impl<'a> KeyValue<'a> {
    pub fn place(self) -> Place {
        self.source.place(self.value.span().start)
    }

    /// A whole number counts as its digits.
    pub fn text(self) -> Result<String> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str().to_owned()),
            _ => Err(self.mistyped("text in quotes, or a whole number")),
        }
    }

    pub fn boolean(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.mistyped("true or false, without quotes"))
    }

    pub fn json(self) -> Result<Value> {
        let number = match self.value.get_ref() {
            DeValue::String(text) => return Ok(text.as_ref().into()),
            DeValue::Boolean(is_true) => return Ok((*is_true).into()),
            DeValue::Array(_) => return self.items().into_iter().map(Self::json).collect(),
            DeValue::Table(_) => {
                // A program gets the fields in the order of their names.
                let mut fields = self.keys()?;
                fields.sort_by_key(|field| field.key);
                return fields.into_iter().map(|field| Ok((field.key, field.json()?))).collect();
            }
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(Number::from)
            }
            DeValue::Float(fraction) => fraction.as_str().parse().ok().and_then(Number::from_f64),
            DeValue::Datetime(_) => None,
        };
        number.map(Into::into).ok_or_else(|| self.mistyped("a value that JSON has"))
    }

    pub fn path(self) -> Result<PathBuf> {
        Ok(self.source.path.parent().unwrap_or(Path::new("")).join(without_root(&self.text()?)))
    }

    pub fn existing_path(self) -> Result<PathBuf> {
        let path = self.path()?;
        if let Err(error) = path.metadata() {
            bail!("`{}` is {}: {error}; paths are relative to this file", self.key, shown(&path));
        }
        Ok(path)
    }

    /// An array's items. Any other value stands for an array of one.
    pub fn items(self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(array) => array.iter().map(|value| Self { value, ..self }).collect(),
            None => vec![self],
        }
    }

    pub fn keys(self) -> Result<Vec<Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.mistyped("a table"))?;
        Ok(self.source.keys(table))
    }

    /// Reads a table, all of whose keys must be optional. Serde stops at the first mistake, so it is
    /// given each key alone, and then all the good ones.
    pub fn table<T: DeserializeOwned>(self, mistakes: &mut Mistakes) -> Result<T> {
        let read = |keys: &[Self]| {
            let spanned =
                |one: &Self| (Spanned::new(one.value.span(), one.key.into()), one.value.clone());
            let table = DeTable::from_iter(keys.iter().map(spanned));
            T::deserialize(Spanned::new(self.value.span(), table).into_deserializer())
        };
        let mut good = Vec::new();
        for one in self.keys()? {
            match read(&[one]) {
                Ok(_) => good.push(one),
                Err(_) if mistakes.is_full() => {}
                Err(error) => mistakes.add(&one.place(), one.reworded(error.message())),
            }
        }
        Ok(read(&good)?)
    }

    /// Serde's message, in the words of this file's other mistakes.
    fn reworded(self, message: &str) -> anyhow::Error {
        match message.rsplit_once(", expected ") {
            Some((found, known)) if found.starts_with("unknown field") => {
                self.unknown(&Vec::from_iter(known.split('`').skip(1).step_by(2)))
            }
            Some((_, "a boolean")) => self.mistyped("true or false, without quotes"),
            _ => self.wrong(message),
        }
    }

    pub fn wrong(self, fix: impl Display) -> anyhow::Error {
        anyhow!("`{}` has a wrong value; {fix}", self.key)
    }

    pub fn unknown(self, known: &[&str]) -> anyhow::Error {
        let typed: String = self.key.to_lowercase().chars().take(40).collect();
        let distances =
            known.iter().map(|known| (strsim::damerau_levenshtein(&typed, known), known));
        let advice = match distances.min() {
            Some((distance, nearest)) if distance <= (typed.len() / 4).max(1) => {
                format!("did you mean `{nearest}`?")
            }
            _ => format!(
                "use {}. A setting of the whole tournament goes above the first [heading]",
                listed(known, "or")
            ),
        };
        anyhow!("there is no key {} here; {advice}", quoted(self.key))
    }

    fn mistyped(self, wanted: &str) -> anyhow::Error {
        let found = self.value.get_ref().type_str();
        anyhow!("{} must be {wanted}, but is of type {found}", quoted(self.key))
    }
}

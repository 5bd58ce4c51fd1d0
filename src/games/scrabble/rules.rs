//! Scrabble's one setting, and the rules that it makes.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lexicon::Lexicon;
use crate::games::BadSetting;

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// Your own words that may be played, in place of the built-in ones.
    pub lexicon: Option<Vec<String>>,
}

/// A player is told the lexicon in the `words` line, and Scrabble has no other rule to tell.
#[derive(PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ScrabbleRules")]
pub struct Rules {
    #[serde(skip)]
    pub lexicon: Arc<Lexicon>,
}

impl Rules {
    pub fn new(settings: &Settings) -> Result<Self, BadSetting> {
        let lexicon = match &settings.lexicon {
            Some(words) => Lexicon::new(words)?,
            None => Lexicon::built_in(),
        };
        Ok(Self { lexicon })
    }
}

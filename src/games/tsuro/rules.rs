//! Tsuro's one setting.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::text::quoted;

/// They serve as the settings too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TsuroRules", description = "")]
pub struct Rules {
    /// `course` or `league`. The default is `league` in a league, and otherwise `course`.
    pub variant: Variant,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", try_from = "String")]
pub enum Variant {
    /// The tiles come in order, and a player with no legal option is a cheater.
    #[default]
    Course,
    /// The tiles are drawn, and a player with no legal option is eliminated without being asked.
    League,
}

impl TryFrom<String> for Variant {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match &*name.to_ascii_lowercase() {
            "course" => Ok(Self::Course),
            "league" => Ok(Self::League),
            _ => Err(format!("there is no variant {}; choose course or league", quoted(&name))),
        }
    }
}

serde_plain::derive_display_from_serialize!(Variant);

//! A game before it has settings.

use std::sync::Arc;

use super::ruleset::Ruleset;
use crate::base::Stream;
use crate::base::text::{listed, printable, quoted};
use crate::games::contest::Contest;
use crate::games::drawing::boards::Legend;
use crate::games::named::Sample;
use crate::games::setting::Setting;
use crate::games::settings::{BadSetting, Settings};
use crate::protocol::Outline;
use crate::protocol::schema::LineSchemas;
use crate::referee::Refusal;

pub trait Entry: Send + Sync {
    /// As it is typed, and sent on the wire.
    fn name(&self) -> &str;

    /// As it is written for people.
    fn title(&self) -> String;

    /// In the order in which they are read. A word list may depend on the settings before it.
    fn settings(&self) -> &[Setting];

    fn strategy_names(&self) -> Vec<&'static str>;

    /// It does not build the rules, so standings can be had without them.
    fn contest(&self, settings: &Settings) -> Result<Contest, BadSetting>;

    fn ruleset(&self, settings: &Settings) -> Result<Arc<dyn Ruleset>, BadSetting>;

    /// Settings for one game of `pegboard stress`.
    fn sample(&self, _chance: &mut Stream) -> Sample<Settings> {
        Sample { settings: Settings::default(), too_slow: &[] }
    }

    /// Whether a replay tells anything of its deal. If not, a public report may show it.
    fn has_secrets(&self) -> bool {
        true
    }

    /// Whether every seat may see the moves and the table while a game is played.
    fn is_public(&self) -> bool {
        !self.has_secrets()
    }

    fn legend(&self) -> Legend {
        Legend::default()
    }

    /// How many random moves begin each of its deals, unless a setting says otherwise.
    fn usual_opening(&self) -> u32 {
        0
    }

    /// The game whose players make the codes, for this game's strategy `breaker` to guess.
    fn for_makers(&self, _breaker: &str) -> Option<Arc<dyn Entry>> {
        None
    }

    /// Whether a line that comes between games could be a move of this one.
    fn check_form(&self, _line: &Outline) -> Option<Result<(), Refusal>> {
        None
    }

    fn describe_lines(&self, _schemas: &mut LineSchemas) {}

    /// The setting of this key, in either of its spellings.
    fn setting(&self, key: &str) -> Result<&Setting, BadSetting> {
        let is_wanted = |setting: &&Setting| setting.spellings().any(|spelling| spelling == key);
        self.settings().iter().find(is_wanted).ok_or_else(|| {
            let known = listed(self.settings().iter().map(|setting| &setting.key), "and");
            let problem = format!("{} has no rule {}; it has {known}", self.name(), quoted(key));
            BadSetting::new(key, printable(&problem))
        })
    }

    fn check_keys(&self, settings: &Settings) -> Result<(), BadSetting> {
        settings.iter().try_for_each(|(key, _)| self.setting(key).map(drop))
    }
}

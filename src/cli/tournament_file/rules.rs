//! Reads the game's rules from a tournament file: as flags at its top, or under `[rules]`.

use serde_json::Value;

use super::TournamentFile;
use super::source::{BadLine, Entry};
use crate::base::text::quoted;
use crate::cli::exit::warn;
use crate::cli::given::Given;
use crate::cli::rules::{flag_name, negated_flag_name, settings_of};
use crate::cli::values::AllGames;
use crate::games::{GameName, Setting, SettingKind, Settings};

/// A top-level key that is a rule, spelt as its flag is.
pub struct RuleKey {
    pub name: String,
    setting: &'static Setting,
    /// It is the `no-` form of a switch.
    is_negated: bool,
}

impl TournamentFile {
    /// Under `[rules]`, the keys are spelt as they are on the wire.
    pub(super) fn read_rules(&mut self, rules: Entry, game: GameName) -> Result<(), BadLine> {
        let settings = settings_of::<AllGames>();
        let known = Vec::from_iter(settings.iter().flat_map(|(setting, _)| setting.spellings()));
        for entry in rules.entries(&known)? {
            if let Some((setting, _)) =
                settings.iter().find(|(setting, _)| setting.spellings().any(|key| key == entry.key))
            {
                entry.unless_mistaken(self.read_rule(entry, setting, game));
            }
        }
        Ok(())
    }

    fn read_rule(
        &mut self,
        entry: Entry,
        setting: &Setting,
        game: GameName,
    ) -> Result<(), BadLine> {
        let given = given(entry, setting)?;
        // A switch that is off asks for nothing, so it is no mistake in a game that lacks it.
        if given != Given::Switch(false) || game.setting(&setting.key).is_ok() {
            self.set_rule(entry, setting, given)?;
        }
        Ok(())
    }

    /// Only the program knows its keys, so they are checked once it has been started.
    pub(super) fn read_rules_of_program(&mut self, rules: Entry) -> Result<(), BadLine> {
        for entry in rules.free_entries().ok_or_else(|| rules.mistyped("a table"))? {
            let given = match entry.json()? {
                // The rule may be text, for which a whole number counts as its digits.
                Value::Number(number) if !number.is_f64() => Given::Text(number.to_string()),
                other => Given::Json(other),
            };
            if self.flags.rules.given.has(entry.key) {
                return Err(
                    entry.blame(format!("{} is also set above; keep one", quoted(entry.key)))
                );
            }
            self.flags.rules.given.set(entry.key, given);
            // A program's rule may have the name of a tournament's setting, such as `games`.
            self.origins.lines.insert(0, (entry.key.to_owned(), entry.place()));
        }
        Ok(())
    }

    /// At the top level a switch is a flag, and `false` is the same as leaving the flag out.
    pub(super) fn read_flag_of_rule(&mut self, entry: Entry, key: &RuleKey) -> Result<(), BadLine> {
        match given(entry, key.setting)? {
            Given::Switch(true) => {
                self.set_rule(entry, key.setting, Given::Switch(!key.is_negated))
            }
            Given::Switch(false) => {
                let is_on = |game| is_on_by_default(game, &key.setting.key);
                if !key.is_negated && self.built_in_game().is_some_and(is_on) {
                    let fix = format!("to turn the rule off, write `no-{} = true`", key.name);
                    warn(
                        entry.blame(format!("`{} = false` changes nothing here; {fix}", key.name)),
                    );
                }
                Ok(())
            }
            other => self.set_rule(entry, key.setting, other),
        }
    }

    fn set_rule(&mut self, entry: Entry, setting: &Setting, given: Given) -> Result<(), BadLine> {
        self.flags.rules.given.set(&setting.key, given);
        self.origins.note(&setting.key, entry)
    }
}

fn given(entry: Entry, setting: &Setting) -> Result<Given, BadLine> {
    Ok(match setting.kind() {
        SettingKind::WholeNumber | SettingKind::Text | SettingKind::Json => {
            Given::Text(entry.text()?)
        }
        SettingKind::Words => Given::File(entry.existing_path()?),
        SettingKind::Switch => Given::Switch(entry.boolean()?),
    })
}

fn is_on_by_default(game: GameName, key: &str) -> bool {
    let Ok(usual) = game.ruleset(&Settings::default()) else { return false };
    matches!(usual.settings().get(key), Ok(Some(true)))
}

pub fn rule_keys() -> Vec<RuleKey> {
    let mut keys = Vec::new();
    for (setting, _) in settings_of::<AllGames>() {
        keys.extend(setting.spellings().map(|key| RuleKey {
            name: flag_name(key),
            setting,
            is_negated: false,
        }));
        if setting.kind() == SettingKind::Switch {
            keys.push(RuleKey { name: negated_flag_name(&setting.key), setting, is_negated: true });
        }
    }
    keys
}

//! Reads a tournament file.
//!
//! A key at its top is a setting of the run, a rule of the game, or one of the [`Tables`]. Each
//! [`KeyValue`] knows its line, and reading goes on past one that is wrong, so that all the
//! [`Mistakes`] can be mended at once.

mod mistakes;
mod setting_keys;
mod source;
mod tables;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use mistakes::{Mistakes, Place, Placed};
pub use setting_keys::are_rivals;
pub use tables::{LanguageTable, MarkTable, PlayerTable, RosterColumns, Tables};

use super::flags::Typed;
use super::game::GameChoice;
use super::given_rules::{Given, GivenRules};
use super::plays::{Plays, split_name};
use super::root::without_root;
use super::rule_flags::{all_settings, flag_name, negated_flag_name};
use crate::base::files::{Size, read_file, shown};
use crate::base::text::quoted;
use crate::games::{GameName, Setting, SettingKind};
use source::{KeyValue, Source};

/// The keys that are neither a setting nor a rule.
const OWN_KEYS: [&str; 10] = [
    "game",
    "roster",
    "name-column",
    "id-column",
    "points-column",
    "submissions",
    "defaults",
    "language",
    "mark",
    "rules",
];
const KEYS_OF_A_CLASS: [&str; 5] = ["roster", "submissions", "journal", "redo", "redo-faults"];

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Whole,
    /// For one bot's author, who has neither the roster nor the others' folders. It leaves out the
    /// journal, and every player but the baselines.
    WithoutClass,
}

#[derive(Default)]
pub struct TournamentFile {
    pub game: GameChoice,
    /// Its settings, as flags.
    pub typed: Vec<Typed>,
    pub rules: GivenRules,
    pub tables: Tables,
    /// Where it sets each rule and setting.
    pub lines: Vec<(String, Place)>,
    pub mistakes: Mistakes,
}

impl TournamentFile {
    /// It fails only if nothing can be read.
    pub fn read(path: &Path, reading: Reading) -> Result<Self> {
        let text = read_file(path, Size::Small)?;
        let source = Source::new(path, &text);
        let table = source.parse()?;
        let mut keys = source.keys(&table);
        keys.retain(|key| reading == Reading::Whole || !KEYS_OF_A_CLASS.contains(&key.key));

        // The rules cannot be judged without the game.
        let Some(game) = keys.iter().find(|key| key.key == "game") else {
            let usual = GameName::default();
            bail!("{} names no game; start it with a line such as game = \"{usual}\"", shown(path));
        };
        let choice = game.text().and_then(|text| Ok(text.parse()?));
        let mut file =
            Self { game: choice.map_err(|error| error.context(game.place()))?, ..Self::default() };
        file.each(keys, |file, key| file.read_key(key, reading));
        Ok(file)
    }

    fn each<'a>(
        &mut self,
        keys: Vec<KeyValue<'a>>,
        read: impl Fn(&mut Self, KeyValue<'a>) -> Result<()>,
    ) {
        for key in keys {
            if !self.mistakes.is_full()
                && let Err(problem) = read(self, key)
            {
                self.mistakes.add(&key.place(), problem);
            }
        }
    }

    fn read_key(&mut self, key: KeyValue, reading: Reading) -> Result<()> {
        match key.key {
            "game" => {}
            "roster" => self.tables.roster = Some(written_path(key)?),
            "submissions" => self.tables.submissions = Some(written_path(key)?),
            "name-column" => self.tables.columns.name = titles(key)?,
            "id-column" => self.tables.columns.id = titles(key)?,
            "points-column" => self.tables.columns.points = Some(key.text()?),
            "defaults" => {
                self.tables.defaults = self.player_table(key)?;
                ensure!(
                    self.tables.defaults.name.is_none(),
                    "no two players can share a `name`; remove it"
                );
            }
            "player" | "baseline" => {
                let mut players = key.items();
                players.retain(|player| reading == Reading::Whole || is_baseline(*player));
                self.each(players, Self::read_player);
            }
            "language" => self.each(key.items(), |file, item| {
                file.tables.languages.extend(whole_table(item, &mut file.mistakes)?);
                Ok(())
            }),
            "mark" => self.each(key.items(), |file, item| {
                file.tables.marks.extend(whole_table(item, &mut file.mistakes)?);
                Ok(())
            }),
            "rule" => {
                bail!("`rule` must be written as the table `[rules]`, with a line KEY = VALUE")
            }
            "rules" => self.each(key.keys()?, Self::read_listed_rule),
            _ => self.read_flag(key)?,
        }
        Ok(())
    }

    /// It is a table, or a string as `--player` takes it.
    fn read_player(&mut self, item: KeyValue) -> Result<()> {
        let earlier_mistakes = self.mistakes.count();
        let mut player = match item.value.get_ref().as_str().map(split_name) {
            Some((name, command)) => PlayerTable {
                name: name.map(String::from),
                command: Some(Plays::parse(command)?),
                ..PlayerTable::default()
            },
            None => self.player_table(item)?,
        };
        if item.key == "baseline" {
            player.baseline = Some(true);
        }
        // A command that is wrong or misspelt must not be reported as missing too.
        if player.command.is_some() || self.mistakes.count() == earlier_mistakes {
            self.tables.players.push(Placed { value: player, place: item.place() });
        } else {
            self.tables.lack_a_player = true;
        }
        Ok(())
    }

    fn player_table(&mut self, table: KeyValue) -> Result<PlayerTable> {
        let paths = table.keys()?.into_iter().filter(|key| ["dir", "read"].contains(&key.key));
        let paths = paths.flat_map(KeyValue::items).filter(|path| path.text().is_ok());
        self.each(paths.collect(), |_, path| path.existing_path().map(drop));
        table.table(&mut self.mistakes)
    }

    /// Above the first heading, a setting or a rule is spelt as its flag is.
    fn read_flag(&mut self, key: KeyValue) -> Result<()> {
        if let Some(flag) = setting_keys::flag_named(key.key) {
            let flags = setting_keys::as_flags(key, flag)?;
            if let Some(rival) =
                self.typed.iter().find(|earlier| are_rivals(&earlier.flag, key.key))
                && !flags.is_empty()
            {
                bail!("keep only one of `{}` and `{}`", rival.flag, key.key);
            }
            self.typed.extend(flags);
            self.lines.push((key.key.to_owned(), key.place()));
            return Ok(());
        }
        let mut known =
            Vec::from_iter(OWN_KEYS.into_iter().chain(setting_keys::names()).map(String::from));
        for (setting, _) in all_settings() {
            if setting.spellings().any(|spelling| flag_name(spelling) == key.key) {
                return self.read_rule(key, setting, false);
            }
            if setting.kind() == SettingKind::Switch && negated_flag_name(&setting.key) == key.key {
                return self.read_rule(key, setting, true);
            }
            known.push(flag_name(&setting.key));
        }
        Err(key.unknown(&Vec::from_iter(known.iter().map(String::as_str))))
    }

    /// Under `[rules]`, a key is spelt as it is on the wire.
    fn read_listed_rule(&mut self, key: KeyValue) -> Result<()> {
        if self.game.built_in().is_none() {
            // Only the program knows its rules. One may be text, for which a number counts as its digits.
            let given = match key.json()? {
                Value::Number(number) if !number.is_f64() => Given::Text(number.to_string()),
                other => Given::Value(other),
            };
            return self.set_rule(key.key, given, key.place());
        }
        let all = Vec::from_iter(all_settings().into_iter().map(|(setting, _)| setting));
        match all.iter().find(|setting| setting.spellings().any(|spelling| spelling == key.key)) {
            Some(setting) => self.read_rule(key, setting, false),
            None => {
                Err(key.unknown(&Vec::from_iter(all.iter().map(|setting| setting.key.as_str()))))
            }
        }
    }

    fn read_rule(&mut self, key: KeyValue, setting: &Setting, is_negated: bool) -> Result<()> {
        let is_lacking =
            self.game.built_in().is_some_and(|game| game.setting(&setting.key).is_err());
        let given = match setting.kind() {
            // A switch that is off asks for nothing, so it is no mistake in a game that lacks it.
            SettingKind::Switch if is_lacking && !key.boolean()? => return Ok(()),
            SettingKind::Switch => Given::Value((key.boolean()? != is_negated).into()),
            SettingKind::Words => Given::File(key.existing_path()?),
            _ => Given::Text(key.text()?),
        };
        self.set_rule(&setting.key, given, key.place())
    }

    fn set_rule(&mut self, rule: &str, given: Given, place: Place) -> Result<()> {
        if let Some((_, earlier)) =
            self.lines.iter().find(|(key, _)| key == rule && self.rules.has(rule))
        {
            bail!("{} is also set at {earlier}; keep one", quoted(rule));
        }
        self.rules.set(rule, given);
        // A program's rule may have the name of a setting, such as `games`, and is then the one to blame.
        self.lines.retain(|(key, _)| key != rule);
        self.lines.push((rule.to_owned(), place));
        Ok(())
    }
}

fn written_path(key: KeyValue) -> Result<Placed<String>> {
    key.existing_path()?;
    Ok(Placed { value: without_root(&key.text()?).to_owned(), place: key.place() })
}

/// One title, or an array of them.
fn titles(key: KeyValue) -> Result<Vec<String>> {
    key.items().into_iter().map(|title| title.text()).collect()
}

/// `None` if one of its keys is wrong, since that key would then seem to be missing too.
fn whole_table<T: DeserializeOwned>(
    item: KeyValue,
    mistakes: &mut Mistakes,
) -> Result<Option<Placed<T>>> {
    let earlier = mistakes.count();
    let value = item.table(mistakes)?;
    Ok((mistakes.count() == earlier).then(|| Placed { value, place: item.place() }))
}

fn is_baseline(player: KeyValue) -> bool {
    let flag = player.value.get_ref().get("baseline");
    player.key == "baseline" || flag.is_some_and(|flag| flag.get_ref().as_bool() != Some(false))
}

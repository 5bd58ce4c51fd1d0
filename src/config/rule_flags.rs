//! The flags that choose a game's rules. There is one for each setting that a game describes,
//! and one for any setting by its key.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::game::GameChoice;
use super::given_rules::{Given, GivenRules};
use super::headings::RULES;
use crate::base::text::quoted;
use crate::games::{AnyGame, GameName, SEATS_KEY, Setting, SettingKind};

/// The flag that sets a rule by its key.
const ANY_RULE: &str = "rule";
/// The settings of a run that only a guessing game takes.
const FOR_CODES: [&str; 4] = ["role", "breaker", "all_secrets", "secret"];

pub fn flag_name(key: &str) -> String {
    key.replace('_', "-")
}

/// The flag that turns a switch off.
pub fn negated_flag_name(key: &str) -> String {
    format!("no-{}", flag_name(key))
}

/// Each key once, with the games that have it.
pub fn all_settings() -> Vec<(&'static Setting, Vec<GameName>)> {
    let mut settings: Vec<(&Setting, Vec<GameName>)> = Vec::new();
    for game in GameName::all() {
        for setting in game.entry().settings() {
            match settings.iter_mut().find(|(known, _)| known.key == setting.key) {
                Some((_, games)) => games.push(game),
                None => settings.push((setting, vec![game])),
            }
        }
    }
    settings
}

impl Args for GivenRules {
    fn augment_args(mut command: Command) -> Command {
        let help = "Set a rule by its name in the JSON lines. VALUE is text where the rule is text, \
                    and otherwise JSON; repeat it for each rule";
        let rule = new_flag(ANY_RULE.to_owned(), help.to_owned()).value_name("KEY=VALUE");
        command = command.arg(rule.action(ArgAction::Append).value_parser(key_and_value));
        for (setting, games) in all_settings() {
            let name = flag_name(&setting.key);
            let meanings = games.iter().filter_map(|game| {
                let game = game.entry();
                Some((game.setting(&setting.key).ok()?.description(), game.name()))
            });
            let flag = new_flag(name.clone(), shared_help(meanings))
                .visible_aliases(setting.other_spelling);
            command = match setting.kind() {
                SettingKind::WholeNumber => command.arg(flag.value_name("N")),
                SettingKind::Text | SettingKind::Json => command.arg(flag.value_name("TEXT")),
                SettingKind::Words => {
                    command.arg(flag.value_name("FILE").value_parser(clap::value_parser!(PathBuf)))
                }
                SettingKind::Switch => {
                    let off = new_flag(
                        negated_flag_name(&setting.key),
                        format!("The opposite of --{name}"),
                    );
                    command.args(
                        [flag, off.conflicts_with(name)]
                            .map(|flag| flag.action(ArgAction::SetTrue)),
                    )
                }
            };
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// Reads the name of one of these games.
pub fn game_among(games: Vec<GameName>) -> impl TypedValueParser<Value = GameName> {
    PossibleValuesParser::new(games.into_iter().map(|game| game.entry().name()))
        .try_map(|name| name.parse())
}

/// Hides the flag if it is a rule that none of these games has.
pub fn only_rules_of(games: &[GameName], flag: Arg) -> Arg {
    let is_of_others =
        rule_key(&flag).is_some_and(|key| games.iter().all(|game| game.setting(&key).is_err()));
    if is_of_others { flag.hide(true) } else { flag }
}

fn rule_key(flag: &Arg) -> Option<String> {
    let name = flag.get_id().as_str();
    (flag.get_help_heading() == Some(RULES) && name != ANY_RULE)
        .then(|| name.trim_start_matches("no-").replace('-', "_"))
}

/// Hides a flag that the `game` does not take. One of its rules gets only this game's help.
pub fn only_for(game: &GameChoice, flag: Arg) -> Arg {
    let (name, built_in) = (flag.get_id().to_string(), game.built_in());
    if FOR_CODES.contains(&name.as_str())
        && !built_in.is_some_and(|game| AnyGame::from(game).has_roles())
    {
        return flag.hide(true);
    }
    if name == "opening" && built_in.is_some_and(|game| AnyGame::from(game).has_roles()) {
        return flag.hide(true);
    }
    let Some(key) = rule_key(&flag) else { return flag };
    match built_in.and_then(|game| game.entry().setting(&key).ok()) {
        Some(_) if name.starts_with("no-") => flag,
        Some(setting) => flag.help(setting.description().trim_end_matches('.').to_owned()),
        // Every program has `seats`.
        None if built_in.is_none() && key == SEATS_KEY => flag,
        None => flag.hide(true),
    }
}

/// Takes each game's description of one key, and the game's name. Games that agree share a line.
fn shared_help<'a>(meanings: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut games_by_meaning: Vec<(&str, Vec<&str>)> = Vec::new();
    for (meaning, game) in meanings {
        match games_by_meaning.iter_mut().find(|(known, _)| *known == meaning) {
            Some((_, games)) => games.push(game),
            None => games_by_meaning.push((meaning, vec![game])),
        }
    }
    let mut lines = Vec::new();
    for (meaning, games) in games_by_meaning {
        lines.push(format!("{} [{}]", meaning.trim_end_matches('.'), games.join(", ")));
    }
    lines.join("\n")
}

fn new_flag(name: String, help: String) -> Arg {
    Arg::new(name.clone()).long(name).help(help).help_heading(RULES)
}

impl FromArgMatches for GivenRules {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for (setting, _) in all_settings() {
            if let Some(given) = given(setting, matches) {
                self.set(&setting.key, given);
            }
        }
        for (key, value) in matches.get_many::<(String, String)>(ANY_RULE).into_iter().flatten() {
            if self.has(key) {
                let problem = format!("the rule {} is given twice; keep one\n", quoted(key));
                return Err(clap::Error::raw(ErrorKind::ArgumentConflict, problem));
            }
            self.set(key, Given::Text(value.clone()));
        }
        Ok(())
    }
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, such as max_guesses=8")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

fn given(setting: &Setting, matches: &ArgMatches) -> Option<Given> {
    let name = flag_name(&setting.key);
    match setting.kind() {
        SettingKind::WholeNumber | SettingKind::Text | SettingKind::Json => {
            matches.get_one(&name).cloned().map(Given::Text)
        }
        SettingKind::Words => matches.get_one(&name).cloned().map(Given::File),
        SettingKind::Switch if matches.get_flag(&name) => Some(Given::Value(true.into())),
        SettingKind::Switch => {
            matches.get_flag(&negated_flag_name(&setting.key)).then(|| Given::Value(false.into()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_flag_has_each_games_own_help() {
        let meanings = [("Letters.", "a"), ("Dice.", "b"), ("Letters.", "c")];
        assert_eq!(shared_help(meanings.into_iter()), "Letters [a, c]\nDice [b]");
    }

    #[test]
    fn games_that_share_a_key_give_it_the_same_kind_of_value() {
        for (setting, games) in all_settings() {
            for game in games {
                let own = game.setting(&setting.key).unwrap();
                assert_eq!(own.kind(), setting.kind(), "`{}` in {game}", setting.key);
            }
        }
    }
}

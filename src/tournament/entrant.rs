//! Who takes part: a name, and a built-in strategy or a command.

use std::collections::HashSet;
use std::path::Path;

use crate::process::Launch;
use crate::text::quoted;

const SCRIPT_ENDINGS: &[&str] = &[
    "py", "js", "mjs", "cjs", "ts", "java", "jar", "sh", "bash", "rb", "pl", "php", "lua", "rkt",
    "jl", "R", "go", "hs", "dll",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: String,
    pub plays: Plays,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Plays {
    BuiltIn(String),
    Command(Launch),
}

impl Plays {
    /// Reads `builtin:STRATEGY` or a command.
    pub fn parse(text: &str) -> Result<Self, String> {
        match text.trim().strip_prefix("builtin:") {
            Some(strategy) => Ok(Self::BuiltIn(strategy.to_owned())),
            None => Launch::parse(text).map(Self::Command),
        }
    }

    /// The strategy's name, or the file name of the script or else of the program.
    fn default_name(&self) -> &str {
        fn file_name(word: &str) -> &str {
            Path::new(word).file_name().and_then(|name| name.to_str()).unwrap_or(word)
        }
        let is_script = |word: &&String| {
            word.rsplit_once('.').is_some_and(|(_, ending)| SCRIPT_ENDINGS.contains(&ending))
        };
        match self {
            Self::BuiltIn(strategy) => strategy,
            Self::Command(Launch { words, .. }) => match &words[..] {
                [program, bot, strategy] if file_name(program) == "pegboard" && bot == "bot" => {
                    strategy
                }
                _ => file_name(words.iter().find(is_script).unwrap_or(&words[0])),
            },
        }
    }
}

/// Reads each `[NAME=]PLAYER`. A default name that is taken gets `-2`, `-3` and so on.
pub fn entrants_from_arguments(arguments: &[String]) -> Result<Vec<Entrant>, String> {
    let split: Vec<_> = arguments.iter().map(|argument| split_name(argument)).collect();
    let mut taken = HashSet::new();
    if let Some(name) =
        split.iter().filter_map(|(name, _)| *name).find(|&name| !taken.insert(name.to_owned()))
    {
        return Err(format!("two players are named {}; give each its own name", quoted(name)));
    }
    let entrant = |(name, player): (Option<&str>, &str)| {
        let plays = Plays::parse(player)?;
        let name = name.map_or_else(|| claim_name(plays.default_name(), &mut taken), String::from);
        Ok(Entrant { name, plays })
    };
    split.into_iter().map(entrant).collect()
}

fn split_name(argument: &str) -> (Option<&str>, &str) {
    let is_name_character = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    match argument.split_once('=') {
        Some((name, player)) if !name.is_empty() && name.chars().all(is_name_character) => {
            (Some(name), player)
        }
        _ => (None, argument),
    }
}

fn claim_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entrants(arguments: &[&str]) -> Result<Vec<Entrant>, String> {
        entrants_from_arguments(&arguments.iter().map(|&text| text.into()).collect::<Vec<_>>())
    }

    #[test]
    fn default_names_come_from_the_script_and_avoid_given_ones() {
        let players = [
            "python3 -u a/bot.py --depth=2",
            "python3 b/bot.py",
            "bot.py-2=builtin:random",
            "./solver words.txt",
            "target/pegboard bot random",
            "builtin:random",
        ];
        let names: Vec<_> =
            entrants(&players).unwrap().into_iter().map(|entrant| entrant.name).collect();
        assert_eq!(names, ["bot.py", "bot.py-3", "bot.py-2", "solver", "random", "random-2"]);
    }

    #[test]
    fn a_command_is_split_as_a_shell_would_but_not_expanded() {
        let words = ["my bot", "$HOME", ";"].map(String::from).to_vec();
        let plays = &entrants(&["a='my bot' $HOME ;"]).unwrap()[0].plays;
        assert!(matches!(plays, Plays::Command(launch) if launch.words == words));
    }

    #[test]
    fn mistakes_are_named() {
        assert!(entrants(&["a=x", "a=y"]).unwrap_err().contains("two players are named `a`"));
        assert!(entrants(&["a="]).unwrap_err().contains("empty"));
        assert!(entrants(&["'x"]).unwrap_err().contains("quote"));
    }
}

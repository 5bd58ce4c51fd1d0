//! What a player is: a built-in strategy, a tree or a command.

use std::env::consts::EXE_SUFFIX;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::process::{BadCommand, Launch};

const SCRIPT_ENDINGS: &[&str] = &[
    "py", "js", "mjs", "cjs", "ts", "java", "jar", "sh", "bash", "rb", "pl", "php", "lua", "rkt",
    "jl", "R", "go", "hs", "dll",
];
const COMPILED_ENDINGS: [&str; 12] =
    ["c", "h", "cc", "cpp", "hpp", "rs", "cs", "kt", "scala", "swift", "ml", "Makefile"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Plays {
    BuiltIn(String),
    /// The path of a strategy tree, relative to the entrant's folder.
    Tree(String),
    Command(Vec<String>),
    /// There is nothing to run, for this reason. It plays no game, and nobody waits for it.
    Missing(String),
}

impl Default for Plays {
    fn default() -> Self {
        Self::Missing("nothing says how to run it".to_owned())
    }
}

impl Plays {
    /// Reads `builtin:STRATEGY`, `tree:FILE` or a command.
    pub fn parse(text: &str) -> Result<Self, BadCommand> {
        match text.trim().split_once(':') {
            Some(("builtin", strategy)) => Ok(Self::BuiltIn(strategy.to_owned())),
            Some(("tree", path)) => Ok(Self::Tree(path.to_owned())),
            _ => Launch::split(text).map(Self::Command),
        }
    }

    /// The strategy's name, or the file name of the script or else of the program.
    pub fn default_name(&self) -> &str {
        match self {
            Self::BuiltIn(strategy) => strategy,
            Self::Tree(path) => file_name(path),
            Self::Command(words) => command_name(words),
            Self::Missing(_) => "",
        }
    }
}

/// As `--player` takes it.
impl fmt::Display for Plays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(strategy) => write!(f, "builtin:{strategy}"),
            Self::Tree(path) => write!(f, "tree:{path}"),
            Self::Command(words) => f.write_str(&shell_words::join(words)),
            Self::Missing(_) => Ok(()),
        }
    }
}

fn command_name(words: &[String]) -> &str {
    if let [program, subcommand, strategy] = words
        && file_name(program).trim_end_matches(EXE_SUFFIX) == "pegboard"
        && subcommand == "bot"
    {
        return strategy;
    }
    let script = words.iter().find(|word| is_script(word));
    file_name(script.unwrap_or(&words[0]))
}

fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

pub fn is_script(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(_, ending)| SCRIPT_ENDINGS.contains(&ending))
}

pub fn has_ending_of_source(name: &str) -> bool {
    let ending = name.rsplit(['.', '/']).next().unwrap_or_default();
    COMPILED_ENDINGS.contains(&ending) || (is_script(name) && !["jar", "dll"].contains(&ending))
}

/// Splits `NAME=PLAYER`. An `=` that follows anything but a name is part of the command.
pub fn split_name(argument: &str) -> (Option<&str>, &str) {
    match argument.split_once('=') {
        Some((name, player)) if is_name(name) => (Some(name), player),
        _ => (None, argument),
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty()
        && text.chars().all(|symbol| symbol.is_alphanumeric() || "_-.".contains(symbol))
}

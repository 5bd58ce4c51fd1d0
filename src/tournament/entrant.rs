//! Who takes part: a name, and a built-in strategy or a command.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::env::consts::EXE_SUFFIX;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::bad_entrant::{BadEntrant, BadEntrants, Mistake};
use crate::process::sandbox::Grants;
use crate::process::{BadCommand, Launch};

const SCRIPT_ENDINGS: &[&str] = &[
    "py", "js", "mjs", "cjs", "ts", "java", "jar", "sh", "bash", "rb", "pl", "php", "lua", "rkt",
    "jl", "R", "go", "hs", "dll",
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    #[serde(flatten)]
    pub plays: Plays,
    /// As it was written, so that a journal still fits when the tournament's folder has moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dir: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build: Option<Vec<String>>,
    /// In a gauntlet it is an opponent and a yardstick.
    #[serde(default, rename = "baseline", skip_serializing_if = "std::ops::Not::not")]
    pub is_baseline: bool,
    /// The title and the cell of each of the roster's other columns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<(String, String)>,
    /// A hash of each of its files when it first played. Only a journal's entrants have them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<BTreeMap<String, String>>,
    /// The same after its build and its games, in a graded tournament.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files_after: Option<BTreeMap<String, String>>,
    /// Which set of deals it plays. A later set has none of an earlier one's deals.
    #[serde(rename = "series", skip_serializing_if = "Option::is_none")]
    pub deal_set: Option<u32>,
    /// Not stored, since its environment may hold passwords.
    #[serde(skip)]
    pub grants: Grants,
    /// Its files are a student's, so what is wrong with them is its fault and stops no run.
    #[serde(skip)]
    pub is_handed_in: bool,
    /// Where it was entered, such as "class.csv line 4".
    #[serde(skip)]
    pub origin: Option<String>,
}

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

impl Entrant {
    pub fn new(name: &str, plays: Plays) -> Self {
        Self {
            name: name.to_owned(),
            plays,
            dir: None,
            build: None,
            is_baseline: false,
            columns: Vec::new(),
            files: None,
            files_after: None,
            deal_set: None,
            grants: Grants::default(),
            is_handed_in: false,
            origin: None,
        }
    }

    /// Where its command runs, if its paths are relative to `base`.
    pub fn folder(&self, base: &Path) -> PathBuf {
        base.join(self.dir.as_deref().unwrap_or("."))
    }

    /// Its cell in the roster's column of this title, in any letter case, unless that is empty.
    pub fn column(&self, wanted: &str) -> Option<&str> {
        let wanted = wanted.trim().to_lowercase();
        let (_, cell) = self.columns.iter().find(|(title, _)| title.to_lowercase() == wanted)?;
        Some(cell.as_str()).filter(|cell| !cell.is_empty())
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.plays, Plays::Missing(_))
    }

    pub fn is_same_program(&self, other: &Self) -> bool {
        self.plays == other.plays && self.dir == other.dir && self.build == other.build
    }
}

/// The error tells of every name that is repeated.
pub fn check_names(entrants: &[Entrant]) -> Result<(), BadEntrants> {
    let mut by_name = HashMap::new();
    let mut repeated = Vec::new();
    for entrant in entrants {
        if let Some(namesake) = by_name.insert(&entrant.name, entrant) {
            let earlier = namesake.origin.as_deref().unwrap_or("an earlier player").to_owned();
            repeated.push(BadEntrant::new(entrant, Mistake::RepeatedName { earlier }));
        }
    }
    if repeated.is_empty() { Ok(()) } else { Err(BadEntrants(repeated)) }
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

pub(super) fn is_script(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(_, ending)| SCRIPT_ENDINGS.contains(&ending))
}

/// Reads each `[NAME=]PLAYER`. A default name that is taken gets `-2`, `-3` and so on.
pub fn entrants_from_arguments(arguments: &[String]) -> Result<Vec<Entrant>, BadCommand> {
    // The given names are set aside first, so that a default name cannot take a later player's.
    let mut taken = HashSet::new();
    for argument in arguments {
        if let (Some(name), _) = split_name(argument) {
            taken.insert(name.to_owned());
        }
    }
    let mut entrants = Vec::new();
    for argument in arguments {
        let (given_name, player) = split_name(argument);
        let plays = Plays::parse(player)?;
        let name = match given_name {
            Some(name) => name.to_owned(),
            None => claim_name(plays.default_name(), &mut taken),
        };
        entrants.push(Entrant::new(&name, plays));
    }
    Ok(entrants)
}

/// The entrants whose names do not tell which is which, since only a number sets them apart.
pub fn namesakes(entrants: &[Entrant]) -> Vec<&Entrant> {
    let has_number = |entrant: &&Entrant| {
        let stem_and_number = entrant.name.rsplit_once('-');
        stem_and_number.is_some_and(|(stem, number)| {
            stem == entrant.plays.default_name() && number.parse::<u32>().is_ok()
        })
    };
    let numbered = entrants.iter().filter(has_number);
    let stems: HashSet<&str> = numbered.map(|entrant| entrant.plays.default_name()).collect();
    let is_namesake = |entrant: &&Entrant| has_number(entrant) || stems.contains(&*entrant.name);
    entrants.iter().filter(is_namesake).collect()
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

/// Finds a free name like `wanted`, and adds it to those that are taken.
fn claim_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while taken.contains(&name) {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    taken.insert(name.clone());
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entrants(arguments: &[&str]) -> Result<Vec<Entrant>, BadCommand> {
        let arguments: Vec<String> = arguments.iter().map(|&text| text.to_owned()).collect();
        entrants_from_arguments(&arguments)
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
        assert!(matches!(plays, Plays::Command(split) if *split == words));
    }

    #[test]
    fn mistakes_are_named() {
        let twins = entrants(&["a=x", "a=y"]).unwrap();
        assert!(
            check_names(&twins).unwrap_err().to_string().contains("player `a`: the name is also")
        );
        assert!(matches!(entrants(&["a="]), Err(BadCommand::Empty)));
        assert!(matches!(entrants(&["'x"]), Err(BadCommand::OpenQuote(_))));
    }
}

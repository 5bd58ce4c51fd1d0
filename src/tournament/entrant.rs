//! Who takes part: a name, and a built-in strategy or a command.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::config::settings::Players;
use crate::config::{Plays, Root, ThinkingTime, split_name, without_root};
use crate::process::BadCommand;
use crate::process::copies::Arrangement;
use crate::process::sandbox::Grants;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    #[serde(flatten)]
    pub plays: Plays,
    /// As it was written, so that a journal still fits when the tournament's folder has moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dir: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build: Option<Vec<String>>,
    /// What it has in place of the run's.
    #[serde(flatten)]
    pub thinking: ThinkingTime,
    /// In a gauntlet it is an opponent and a yardstick.
    #[serde(default, rename = "baseline", skip_serializing_if = "std::ops::Not::not")]
    pub is_baseline: bool,
    /// Facts about it that only reports use, each with its title.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<(String, String)>,
    /// How its copy differs from its folder, if it does.
    #[serde(flatten)]
    pub arrangement: Arrangement,
    /// Of its whole folder, if it plays from a copy and there is a journal. One that has gone missing
    /// keeps its last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
    /// Of its variables and the files that it shares with others, where the policy counts those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_hash: Option<String>,
    /// If it plays in place, a hash of each of its files when it first played. Only a journal's
    /// entrants have them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<BTreeMap<String, String>>,
    /// The same after its build and its games, if that tells anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files_after: Option<BTreeMap<String, String>>,
    /// Which set of deals it plays. A later set has none of an earlier one's deals.
    #[serde(rename = "series", skip_serializing_if = "Option::is_none")]
    pub deal_set: Option<u32>,
    /// The baseline that it is a copy of. A baseline at tables has no row, so this one plays for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copy_of: Option<String>,
    /// Not stored, since its environment may hold passwords.
    #[serde(skip)]
    pub grants: Grants,
    /// Its files are somebody else's, so what is wrong with them is its fault and stops no run.
    #[serde(skip)]
    pub is_foreign: bool,
    /// It has nothing to run only because nobody can tell which folder is its own, or which bot in it.
    #[serde(skip)]
    pub is_in_doubt: bool,
    /// It is built and run in a private copy of its folder.
    #[serde(skip)]
    pub is_copied: bool,
    /// Its command is the one that the tournament file gives everybody, so the machine must be able to run it.
    #[serde(skip)]
    pub has_usual_command: bool,
    /// Where it was entered, such as "league.toml line 4".
    #[serde(skip)]
    pub origin: Option<String>,
}

impl Entrant {
    pub fn new(name: &str, plays: Plays) -> Self {
        Self { name: name.to_owned(), plays, ..Self::default() }
    }

    /// Where its command runs, if its paths are relative to `base`.
    pub fn folder(&self, base: &Path) -> PathBuf {
        base.join(without_root(self.dir.as_deref().unwrap_or(".")))
    }

    /// The files that its command or its tree names, whether or not they exist.
    pub fn named_files(&self, base: &Path) -> Vec<PathBuf> {
        let words = match &self.plays {
            Plays::Command(words) => words.as_slice(),
            Plays::Tree(path) => std::slice::from_ref(path),
            Plays::BuiltIn(_) | Plays::Missing(_) => &[],
        };
        let (folder, root) = (self.folder(base), Root::new(base));
        words.iter().map(|word| folder.join(root.fill(word))).collect()
    }

    /// Whether it is there for its own sake, and not to measure others by.
    pub fn is_contestant(&self) -> bool {
        !self.is_baseline && self.copy_of.is_none()
    }

    pub fn has_files(&self) -> bool {
        matches!(self.plays, Plays::Command(_) | Plays::Tree(_))
    }

    /// Whether its command runs one of the course's files, such as a harness that loads its own.
    pub fn needs_the_root(&self) -> bool {
        matches!(&self.plays, Plays::Command(words) if Root::is_named_in(words))
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.plays, Plays::Missing(_))
    }

    pub fn is_same_program(&self, other: &Self) -> bool {
        self.plays == other.plays
            && self.dir == other.dir
            && self.build == other.build
            && self.arrangement == other.arrangement
            && self.thinking == other.thinking
    }
}

/// Those of `--player`, and then those of `--baseline`. A default name that is taken gets `-2`, `-3`
/// and so on.
pub fn entrants_of_flags(
    Players { player, baseline }: &Players,
) -> Result<Vec<Entrant>, BadCommand> {
    let arguments = Vec::from_iter(player.iter().chain(baseline));
    // The given names are set aside first, so that a default name cannot take a later player's.
    let mut taken = HashSet::new();
    for argument in &arguments {
        if let (Some(name), _) = split_name(argument) {
            taken.insert(name.to_owned());
        }
    }
    let mut entrants = Vec::new();
    for (place, argument) in arguments.into_iter().enumerate() {
        let (given_name, command) = split_name(argument);
        let plays = Plays::parse(command)?;
        let name = match given_name {
            Some(name) => name.to_owned(),
            None => claim_name(plays.default_name(), &mut taken),
        };
        entrants.push(Entrant { is_baseline: place >= player.len(), ..Entrant::new(&name, plays) });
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
    use crate::tournament::check_names;

    fn entrants(arguments: &[&str]) -> Result<Vec<Entrant>, BadCommand> {
        let player = arguments.iter().map(|&text| text.to_owned()).collect();
        entrants_of_flags(&Players { player, baseline: Vec::new() })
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

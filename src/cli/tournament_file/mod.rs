//! Reads a tournament file into the same [`Flags`] that the command line fills.
//!
//! The [`Source`] hands out each `key = value` as an [`Entry`], which knows its line. [`Origins`]
//! keeps those lines, since a game judges its settings only after the flags have been laid over them.

mod class;
mod marks;
mod origins;
mod players;
mod rules;
mod settings;
mod source;
mod submissions;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::exit::warn;
use super::flags::Flags;
use super::game::GameChoice;
use super::staging::Order;
use crate::base::files::{Size, read_file, shown};
use crate::base::text::quoted;
use crate::front::marks::Mark;
use crate::games::GameName;
use crate::tournament::roster::Commands;
use crate::tournament::{Entrant, Plays, check_names, roster};
use class::Class;
pub use marks::check_baselines;
pub use origins::Origins;
use source::{Entry, Source};

/// The top-level keys, apart from the tournament's settings and the games' rules.
const KEYS: [&str; 10] = [
    "game",
    "roster",
    "submissions",
    "defaults",
    "language",
    "mark",
    "player",
    "baseline",
    "rule",
    "rules",
];
const KEYS_OF_A_CLASS: [&str; 5] = ["roster", "submissions", "journal", "redo", "redo-faults"];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Reading {
    #[default]
    Whole,
    /// For one bot's author, who has neither the roster nor the others' folders. It leaves out the
    /// journal, and every player but the baselines.
    WithoutClass,
}

#[derive(Default)]
pub struct TournamentFile {
    reading: Reading,
    path: PathBuf,
    game: GameChoice,
    flags: Flags,
    class: Class,
    has_roster: bool,
    pub marks: Vec<Mark>,
    entrants: Vec<Entrant>,
    /// The folder that its paths are relative to.
    base: PathBuf,
    origins: Origins,
}

impl TournamentFile {
    pub fn read(path: &Path, reading: Reading) -> Result<Self> {
        let text = read_file(path, Size::Small)?;
        let source = Source::new(path, &text);
        let table = match source.parse() {
            Ok(table) => table,
            Err(_) if roster::has_header(&text, Commands::Optional) => bail!(
                "{} is a roster; name it as the `roster` of a tournament file, which also gives the `game`",
                source.name
            ),
            Err(problem) => return Err(problem.into()),
        };
        let rule_keys = rules::rule_keys();
        let mut known = KEYS.to_vec();
        for key in settings::keys() {
            known.push(key);
        }
        known.extend(rule_keys.iter().map(|key| key.name.as_str()));
        let mut entries = source.entries(&table, &known);
        if reading == Reading::WithoutClass {
            entries.retain(|entry| !KEYS_OF_A_CLASS.contains(&entry.key));
        }

        let Some(game) = read_game(&source, &entries) else { return Err(source.all_mistakes()) };
        let mut file = Self {
            reading,
            path: path.to_owned(),
            game,
            class: Class::new(source.base, &entries),
            has_roster: entries.iter().any(|entry| entry.key == "roster"),
            base: source.base.to_owned(),
            ..Self::default()
        };
        for &entry in &entries {
            match rule_keys.iter().find(|key| key.name == entry.key) {
                Some(key) => entry.unless_mistaken(file.read_flag_of_rule(entry, key)),
                None => entry.unless_mistaken(file.read_entry(entry)),
            };
        }
        if source.has_mistakes() {
            file.foresee_mistakes(&source);
            return Err(source.all_mistakes());
        }
        Ok(file)
    }

    /// A run finds these only once the flags are laid over the file, but will not get that far.
    fn foresee_mistakes(&self, source: &Source) {
        if let Err(mistakes) = check_names(&self.entrants) {
            source.note_at_end(mistakes);
        }
        if let Err(mistake) = check_baselines(&self.marks, &self.entrants) {
            source.note_at_end(mistake);
        }
        let Some(game) = self.built_in_game() else { return };
        let ruleset = self
            .flags
            .rules
            .given
            .settings(&*game)
            .and_then(|settings| Ok(game.ruleset(&settings)?));
        if let Err(mistake) = ruleset {
            source.note_at_end(self.origins.with_line(mistake));
        }
    }

    pub fn is_one(text: &str) -> bool {
        let table = Source::new(Path::new(""), text).parse();
        table.is_ok_and(|table| table.keys().any(|key| key.get_ref().eq_ignore_ascii_case("game")))
    }

    /// The players of `flags` join the file's, and its other settings take the place of the file's.
    pub fn order(mut self, flags: Flags) -> Result<Order> {
        for entrant in flags.entrants()? {
            self.entrants.push(self.class.complete(as_seen_from(&self.base, entrant)?));
        }
        ensure!(
            !self.entrants.is_empty(),
            "{} has no players; add a `roster`, a [[player]] or a folder among its `submissions`",
            shown(&self.path)
        );
        let holds_a_seed = self.flags.seed.is_some();
        self.override_with(flags);
        let Self { path, game, flags, entrants, base, origins, .. } = self;
        if holds_a_seed && flags.sandbox {
            warn_if_readable(&path, &entrants, &base);
        }
        Ok(Order { game, flags, entrants, base, origins, is_graded: false })
    }

    fn override_with(&mut self, flags: Flags) {
        if let Some(game) = self.built_in_game() {
            for setting in flags.rules.given.keys().flat_map(|key| game.setting(key)) {
                self.flags.rules.given.retain(|key, _| Some(key) != setting.alternative);
            }
        }
        self.origins.flags = flags.keys_to_blame();
        self.flags = flags.or(std::mem::take(&mut self.flags));
    }

    fn built_in_game(&self) -> Option<GameName> {
        if let GameChoice::BuiltIn(game) = self.game { Some(game) } else { None }
    }

    fn read_entry(&mut self, entry: Entry) -> Result<()> {
        match entry.key {
            // They were read first, since the rules and the players depend on them.
            "game" | "defaults" | "language" => {}
            "submissions" if self.has_roster => {}
            "submissions" => self.entrants.extend(self.class.without_roster(entry)?),
            "roster" => self.entrants.extend(self.class.read_roster(&entry.existing_path()?)?),
            "player" | "baseline" => {
                let mut items = entry.items();
                if self.reading == Reading::WithoutClass && entry.key == "player" {
                    items.retain(|&player| players::is_baseline(player));
                }
                for player in items {
                    if let Some(mut entrant) =
                        player.unless_mistaken(players::read(player, &self.class))
                    {
                        entrant.is_baseline |= entry.key == "baseline";
                        self.entrants.push(entrant);
                    }
                }
            }
            "mark" => {
                for mark in entry.items() {
                    self.marks.extend(marks::read(mark, &self.marks));
                }
            }
            "rule" => {
                let fix = "`rule` must be written as the table `[rules]`, with a line KEY = VALUE";
                return Err(entry.blame(fix).into());
            }
            "rules" => match self.built_in_game() {
                Some(game) => self.read_rules(entry, game)?,
                None => self.read_rules_of_program(entry)?,
            },
            _ => {
                settings::read(&mut self.flags, entry)?;
                self.origins.note(entry.key, entry)?;
            }
        }
        Ok(())
    }
}

/// A player that is named by a flag runs here, and not in the file's folder. If it is a folder, it
/// is run as a submission is.
fn as_seen_from(base: &Path, mut entrant: Entrant) -> Result<Entrant> {
    let mut folder = PathBuf::from(".");
    if let Plays::Command(words) = &entrant.plays
        && Path::new(&words.join(" ")).is_dir()
    {
        folder = words.join(" ").into();
        let folder_name = folder.canonicalize()?.file_name().map(|name| name.display().to_string());
        if entrant.name == entrant.plays.default_name() {
            entrant.name = folder_name.unwrap_or(entrant.name);
        }
        entrant = Entrant { plays: players::blank().plays, is_handed_in: true, ..entrant };
    } else if base == Path::new("") {
        return Ok(entrant);
    }
    entrant.dir = Some(std::path::absolute(folder)?.display().to_string());
    Ok(entrant)
}

/// The other keys cannot be judged without it.
fn read_game(source: &Source, entries: &[Entry]) -> Option<GameChoice> {
    let Some(entry) = entries.iter().find(|entry| entry.key == "game") else {
        let (name, usual) = (&source.name, GameName::default());
        let fix = format!("start it with a line such as game = \"{usual}\"");
        source.note_at_end(format!("{name} names no game; {fix}"));
        return None;
    };
    let game = entry.text().and_then(|text| text.parse().map_err(|problem| entry.blame(problem)));
    entry.unless_mistaken(game)
}

/// A sandbox lets a player read its own folder, so a tournament file in there gives the seed away.
fn warn_if_readable(file: &Path, entrants: &[Entrant], base: &Path) {
    let Ok(full_path) = file.canonicalize() else { return };
    for entrant in entrants {
        if let Plays::Command(_) = entrant.plays
            && let Ok(folder) = entrant.folder(base).canonicalize()
            && full_path.starts_with(folder)
        {
            warn(format_args!(
                "{} can read the seed in {}; give each player a `dir` of its own",
                quoted(&entrant.name),
                shown(file)
            ));
            return;
        }
    }
}

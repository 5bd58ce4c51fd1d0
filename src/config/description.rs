//! A run as the user asked for it.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Parser;

use super::file::{Mistakes, Place, Reading, Tables, TournamentFile, are_rivals};
use super::flags::{Flags, Offer, Typed, name, offered};
use super::game::GameChoice;
use super::given_rules::GivenRules;
use super::root::Root;
use super::settings::{Resuming, RunSettings};
use crate::games::BadSetting;
use crate::protocol::Role;

pub struct RunDescription {
    pub game: GameChoice,
    pub settings: RunSettings,
    pub rules: GivenRules,
    /// The tournament file, if there is one.
    pub path: Option<PathBuf>,
    /// The file's players, and all that it says of a class.
    pub tables: Tables,
    /// The files and folders that its command writes, apart from those of the settings.
    pub outputs: Vec<PathBuf>,
    /// Where the file sets each key, in its order.
    lines: Vec<(String, Place)>,
    /// The keys that flags set.
    flagged: Vec<String>,
}

impl RunDescription {
    pub fn of_game<O>(game: GameChoice, Flags { typed, rules, .. }: Flags<O>) -> Result<Self> {
        let settings = RunSettings::try_parse_from(typed.iter().map(Typed::argument))?;
        let Resuming { journal, redo, redo_faults } = &settings.resuming;
        ensure!(redo.is_empty() || journal.is_some(), "--redo needs a --journal");
        ensure!(redo_faults.is_empty() || journal.is_some(), "--redo-faults needs a --journal");
        let (tables, outputs, lines, flagged) = Default::default();
        Ok(Self { game, settings, rules, path: None, tables, outputs, lines, flagged })
    }

    /// The flags override the file. Reading goes on past a mistake, so that all can be told at once.
    pub fn of_file<O: Offer>(
        path: &Path,
        mut flags: Flags<O>,
        reading: Reading,
    ) -> Result<(Self, Mistakes)> {
        let TournamentFile { game, mut typed, rules, mut tables, lines, mistakes } =
            TournamentFile::read(path, reading)?;
        let mut flagged = Vec::from_iter(flags.typed.iter().map(|typed| typed.flag.clone()));
        let changes_only_role = flags.count("role") > 0 && flags.count("breaker") == 0;

        // One file serves several commands, so each leaves out the keys that are not its own.
        let offered = offered::<O>();
        typed.retain(|key| offered.iter().any(|flag| name(flag) == key.flag));
        typed.retain(|key| !flagged.iter().any(|flag| are_rivals(flag, &key.flag)));
        flags.typed.splice(0..0, typed);
        tables.defaults.move_time.take_if(|_| flagged.iter().any(|flag| flag == "move-time"));
        tables.defaults.game_time.take_if(|_| flagged.iter().any(|flag| flag == "game-time"));
        flagged.extend(flags.rules.keys().map(String::from));
        flags.rules.fill_from(rules, game.built_in());

        let mut description = Self::of_game(game, flags)?;
        // The file's breaker goes with the file's role.
        let roles = &mut description.settings.roles;
        roles.breaker.take_if(|_| changes_only_role && roles.role == Some(Role::Breaker));
        Ok((Self { path: Some(path.to_owned()), tables, lines, flagged, ..description }, mistakes))
    }

    /// What its paths are relative to. It is empty for the current folder.
    pub fn base(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub fn root(&self) -> Root {
        Root::new(self.base())
    }

    /// The files that it was read from.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = self.rules.files();
        inputs.extend(self.path.clone());
        inputs.extend(self.tables.roster.as_ref().map(|roster| self.base().join(&roster.value)));
        inputs.extend(self.settings.seeding.seed_file.clone());
        inputs
    }

    /// Where the file sets this key, if it does.
    pub fn line_of(&self, wanted: &str) -> Option<&Place> {
        self.lines.iter().find(|(key, _)| key == wanted).map(|(_, place)| place)
    }

    /// Puts a complaint about a setting down to the line of the file that made it. If a flag has a
    /// part in the problem, the file may be fine, so no line is blamed.
    pub fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        let Some(BadSetting { keys, .. }) = error.downcast_ref() else { return error };
        match self.lines.iter().find(|(key, _)| keys.contains(key)) {
            Some((_, place)) if !self.flagged.iter().any(|key| keys.contains(key)) => {
                error.context(place.to_string())
            }
            _ => error,
        }
    }
}

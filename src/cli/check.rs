//! `pegboard check`

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, TypedValueParser};

use super::exit::{concluded, print};
use super::progress::Bar;
use super::unquoted::Unquoted;
use crate::class::Class;
use crate::config::headings::{DEALS, OUTPUT, PLAYERS};
use crate::config::settings::{Building, Roles};
use crate::config::{Flags, GameChoice, GameParser, Group, Offer, Reading, RunDescription, Terms};
use crate::front::check::{as_json, as_text};
use crate::tournament::{USUAL_SEED, entrants_of_flags, examine};

#[derive(Clone)]
enum Subject {
    Game(GameChoice),
    File(PathBuf),
}

#[derive(Clone)]
struct SubjectParser;

impl TypedValueParser for SubjectParser {
    type Value = Subject;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Subject, clap::Error> {
        let has_ending =
            Path::new(value).extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        match GameParser.parse_ref(command, argument, value) {
            Err(_) if has_ending => Ok(Subject::File(value.into())),
            game => game.map(Subject::Game),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(GameParser.possible_values()?.chain([PossibleValue::new("FILE.toml")])))
    }
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard check mastermind --player 'python3 bot.py'
  pegboard check class.toml --player my-folder")]
pub struct Arguments {
    /// A game, or a tournament file whose rules, clock and sandbox hold
    #[arg(value_parser = SubjectParser)]
    game: Subject,
    /// The command that runs the bot, or with a file its folder
    #[arg(long, value_name = "P", help_heading = PLAYERS)]
    player: String,
    #[command(flatten)]
    unquoted: Unquoted,
    /// Any text; another seed deals other games
    #[arg(long, value_name = "S", default_value = USUAL_SEED, help_heading = DEALS)]
    seed: String,
    /// Print the steps as one JSON value
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    #[command(flatten)]
    flags: Flags<Self>,
}

impl Offer for Arguments {
    const GROUPS: &[Group] = &[Roles::augment_args, Terms::augment_args, Building::augment_args];
    const EXCEPT: &[&str] = &["retries"];
}

pub fn run(Arguments { game, player, unquoted, seed, json, flags }: Arguments) -> Result<ExitCode> {
    unquoted.refuse()?;
    let bar = Bar::new();
    let flags = flags.and("player", &player);
    let (description, mut entrants) = match game {
        Subject::Game(game) => {
            let description = RunDescription::of_game(game, flags)?;
            let entrants = entrants_of_flags(&description.settings.players)?;
            (description, entrants)
        }
        Subject::File(path) => {
            let class = Class::read(&path, flags, Reading::WithoutClass, &bar)?;
            (class.description, class.entrants)
        }
    };
    // The player of the flag comes after the file's baselines.
    let entrant = entrants.remove(entrants.len() - 1);
    let findings =
        examine(&description, entrant, &seed, &bar).map_err(|error| description.blame(error))?;
    let text = if json { as_json(&findings) } else { as_text(&findings) };
    concluded(findings.is_clean(), print(text))
}

//! `pegboard compare`

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use super::exit::{concluded, print, remark, warn};
use super::progress::Bar;
use super::unquoted::Unquoted;
use crate::config::headings::DEALS;
use crate::config::settings::{Printing, Resuming, Roles, Running, Seeding};
use crate::config::{Flags, GameChoice, GameParser, Group, Offer, RunDescription, Terms, values};
use crate::front::comparison::{Compared, Verdict, compare};
use crate::front::report::standings::first_fault;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pegboard compare mastermind 'python3 old.py' 'python3 bot.py'")]
pub struct Arguments {
    #[arg(value_parser = GameParser)]
    game: GameChoice,
    /// builtin:STRATEGY, tree:FILE or a command
    old: String,
    /// The same. If it is worse, the exit status is 1
    new: String,
    #[command(flatten)]
    unquoted: Unquoted,
    /// A smaller difference than this does not matter [default: 0.02, or for a game's own scores 2% of their spread]
    #[arg(long, value_name = "X", value_parser = margin)]
    margin: Option<f64>,
    /// The most deals to play
    #[arg(long, value_name = "N", default_value = "10000", value_parser = values::games)]
    #[arg(help_heading = DEALS)]
    games: u64,
    #[command(flatten)]
    flags: Flags<Self>,
}

impl Offer for Arguments {
    const GROUPS: &[Group] = &[
        Roles::augment_args,
        Seeding::augment_args,
        Terms::augment_args,
        Running::augment_args,
        Resuming::augment_args,
        Printing::augment_args,
    ];
}

fn margin(text: &str) -> Result<f64, &'static str> {
    let margin = text.parse().ok().filter(|margin: &f64| margin.is_finite() && *margin >= 0.0);
    margin.ok_or("give a number that is 0 or more, such as 0.05")
}

pub fn run(
    Arguments { game, old, new, unquoted, margin, games, flags }: Arguments,
) -> Result<ExitCode> {
    unquoted.refuse()?;
    let description =
        RunDescription::of_game(game, flags.and("player", &new).and("baseline", &old))?;
    let json = description.settings.printing.json;
    let Compared { comparison, measure, standings } =
        compare(description, games, margin, &Bar::new())?;
    for warning in &standings.warnings {
        warn(warning);
    }
    let faults = String::from_iter(standings.first_faults.iter().map(first_fault));
    let text = if json {
        if !faults.is_empty() {
            remark(faults.trim());
        }
        serde_json::to_string(&comparison)? + "\n"
    } else {
        comparison.text(measure) + &faults
    };
    concluded(comparison.verdict != Verdict::Worse, print(text))
}

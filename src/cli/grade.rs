//! `pegboard grade`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;

use super::exit::{concluded, error, print};
use super::progress::Bar;
use super::unquoted::Unquoted;
use crate::class::Class;
use crate::config::settings::{
    Building, Dealing, Players, Printing, Resuming, Roles, Running, Seeding,
};
use crate::config::{Flags, Group, Offer, Reading, Terms};
use crate::front::grading::{Graded, MarkFiles, grade};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard grade class.toml --sandbox --journal class.jsonl --csv marks.csv --feedback feedback
  pegboard grade class.toml --player 'python3 bot.py'")]
#[command(mut_arg("player", |flag| flag.help("Grade only this bot or folder, and exit with 1 if it misses a mark")))]
#[command(mut_arg("fresh", |flag| flag.hide(true)))]
pub struct Arguments {
    /// The game, the class and the marks. Flags override the file
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,
    #[command(flatten)]
    unquoted: Unquoted,
    #[command(flatten)]
    files: MarkFiles,
    #[command(flatten)]
    flags: Flags<Self>,
}

impl Offer for Arguments {
    const GROUPS: &[Group] = &[
        Players::augment_args,
        Roles::augment_args,
        Dealing::augment_args,
        Seeding::augment_args,
        Terms::augment_args,
        Running::augment_args,
        Building::augment_args,
        Resuming::augment_args,
        Printing::augment_args,
    ];
}

pub fn run(Arguments { file, unquoted, files, flags }: Arguments) -> Result<ExitCode> {
    unquoted.refuse()?;
    let reading = match flags.count("player") {
        0 => Reading::Whole,
        1 => Reading::WithoutClass,
        _ => bail!("--player grades one bot; for several, list them in the file"),
    };
    let class = Class::read(&file, flags, reading, &Bar::new())?;
    let Graded { text, are_all_earned, unmatched } = grade(class, &files, &Bar::new())?;
    let printed = print(text);
    // After the table, where it will be seen.
    unmatched.iter().for_each(error);
    concluded(unmatched.is_none() && (reading == Reading::Whole || are_all_earned), printed)
}

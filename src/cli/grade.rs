//! `pegboard grade`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::{ArgAction, Args};

use super::exit::{concluded, error, print, remark, status, warn};
use super::progress::Bar;
use super::unquoted::Unquoted;
use crate::base::log::is_log;
use crate::base::text::printable;
use crate::class::{Class, Part};
use crate::config::headings::JOURNAL;
use crate::config::settings::{
    Building, Dealing, Players, Printing, Resuming, Roles, Running, Seeding,
};
use crate::config::{Flags, Group, Offer, Reading, Shard, Terms};
use crate::front::grading::{Graded, MarkFiles, grade};
use crate::front::spare_journal::SpareJournal;
use crate::process::set_last_words;
use crate::tournament::journal::merge;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard grade class.toml --journal class.jsonl --csv marks.csv --feedback feedback
  pegboard grade class.toml --player 'python3 bot.py'")]
#[command(mut_arg("player", |flag| flag.help("Grade only this bot or folder, and exit with 1 if it misses a mark")))]
#[command(mut_arg("journal", |flag| flag.action(ArgAction::Append).help("Record every game in this file; the same command resumes from it. Several, of shards, are joined")))]
#[command(mut_arg("fresh", |flag| flag.hide(true)))]
pub struct Arguments {
    /// The game, the class and the marks. Flags override the file
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,
    #[command(flatten)]
    unquoted: Unquoted,
    /// Grade only share I of N of the students; needs a seed
    #[arg(long, value_name = "I/N", conflicts_with = "player", help_heading = JOURNAL)]
    shard: Option<Shard>,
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

pub fn run(
    Arguments { file, mut unquoted, shard, files, mut flags }: Arguments,
) -> Result<ExitCode> {
    let reading = match flags.count("player") {
        0 => Reading::Whole,
        1 => Reading::WithoutClass,
        _ => bail!("--player grades one bot; for several, list them in the file"),
    };
    let mut journals = Vec::from_iter(flags.take("journal").into_iter().map(PathBuf::from));
    // A shell makes several words of `--journal shards/*.jsonl`.
    if reading == Reading::Whole && !journals.is_empty() {
        journals
            .extend(unquoted.words.extract_if(.., |word| is_log(word.as_ref())).map(PathBuf::from));
    }
    unquoted.refuse()?;
    if let Some(first) = journals.first() {
        flags = flags.and("journal", first);
    }
    let mut class = Class::read(&file, flags, reading, &Bar::new())?;
    if journals.len() > 1 {
        ensure!(
            shard.is_none() && reading == Reading::Whole,
            "only a whole class can be joined; give one --journal"
        );
        class.description.settings.resuming.journal = None;
        let joined = SpareJournal::unless_given(&mut class.description)?;
        joined.iter().try_for_each(|joined| merge(&journals, &joined.path))?;
        class.part = Part::Joining;
        return grade_and_print(class, &files);
    }
    if let Some(shard) = shard {
        if class.description.settings.resuming.journal.is_none() {
            warn("a shard without a --journal cannot be joined to the others");
        }
        class.keep_only(shard);
    }
    let Some(spare) = SpareJournal::unless_given(&mut class.description)? else {
        return grade_and_print(class, &files);
    };
    let way_on = way_on(&spare.path);
    set_last_words(format!("{way_on}\n"));
    let ended = grade_and_print(class, &files);
    set_last_words(String::new());
    if ended.is_err() && spare.keep() {
        let status = status(ended);
        remark(way_on);
        return Ok(status);
    }
    ended
}

fn grade_and_print(class: Class, files: &MarkFiles) -> Result<ExitCode> {
    let is_whole = class.reading == Reading::Whole;
    let Graded { text, are_all_earned, unmatched } = grade(class, files, &Bar::new())?;
    let printed = print(text);
    // After the table, where it will be seen.
    unmatched.iter().for_each(error);
    concluded(unmatched.is_none() && (is_whole || are_all_earned), printed)
}

fn way_on(journal: &Path) -> String {
    let words = wild::args_os().chain(["--journal".into(), journal.into()]);
    let command = shell_words::join(words.map(|word| word.to_string_lossy().into_owned()));
    format!(
        "the finished games are in a temporary journal; to go on, run:\n  {}",
        printable(&command)
    )
}

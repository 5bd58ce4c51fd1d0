//! `pegboard replay`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use super::exit::{concluded, error, print};
use super::progress::Bar;
use crate::base::Unwatched;
use crate::base::log::copy_pipes;
use crate::front::output::Output;
use crate::front::replay;
use crate::front::replay::WantedGame;
use crate::tournament::Results;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard replay class.jsonl --player ann --game 17
  pegboard replay league.jsonl --player ann --lost
  pegboard replay scrabble.jsonl --game 3 --gcg game3.gcg
  pegboard replay game3.gcg")]
pub struct Arguments {
    /// A journal, or a Scrabble record whose name ends in .gcg
    file: PathBuf,
    #[command(flatten)]
    wanted: WantedGame,
    /// Also write a journal's Scrabble game as a GCG record
    #[arg(long, value_name = "FILE")]
    gcg: Option<PathBuf>,
    /// Print the game as one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { mut file, wanted, gcg, json }: Arguments) -> Result<ExitCode> {
    let _copy;
    let replay = if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gcg")) {
        let has_no_choice = wanted == WantedGame::default() && gcg.is_none();
        ensure!(has_no_choice, "a GCG record is one game; leave out --game, --player and --gcg");
        replay::from_gcg(&file)?
    } else {
        _copy = copy_pipes(std::slice::from_mut(&mut file))?;
        replay::from_journal(&file, &wanted)?
    };
    if replay.has_other_words {
        replay::warn_of_other_words(&file, &Bar::new());
    }
    if let Some(complaint) = replay.complaint() {
        error(format_args!("the record {complaint}"));
    } else if let Some(path) = gcg {
        let Some(transcript) = &replay.transcript else {
            bail!("this game has no GCG records; leave out --gcg");
        };
        Output::new(path, &Results::read(&[file], &Unwatched)?.inputs)?.write(transcript)?;
    }
    let text =
        if json { serde_json::to_string(&replay)? + "\n" } else { replay::text::text(&replay) };
    concluded(replay.discrepancy.is_none(), print(text))
}

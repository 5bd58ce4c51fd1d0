//! `pegboard replay`

use std::path::PathBuf;

use anyhow::Result;

use super::exit::{Verdict, print};
use crate::{replay, ui};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pegboard replay class.jsonl --player ann --game 17")]
pub struct Arguments {
    /// A journal
    file: PathBuf,
    /// The game's number, as a fault or the journal gives it [default: the first]
    #[arg(long, value_name = "N")]
    game: Option<u64>,
    /// Show a game of this player
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print the game as one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { file, game, player, json }: Arguments) -> Result<Verdict> {
    let replay =
        replay::from_journal(&file, game, player.as_deref()).map_err(anyhow::Error::msg)?;
    let text =
        if json { serde_json::to_string(&replay)? + "\n" } else { ui::replay::text(&replay) };
    Verdict::of(replay.discrepancy.is_none(), print(text))
}

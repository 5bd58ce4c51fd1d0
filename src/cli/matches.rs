//! `pegboard match` and `pegboard tournament`, which differ only in where their settings come from.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::exit::{print, remark, warn};
use super::progress::Bar;
use super::unquoted::Unquoted;
use crate::base::text::{counted, printable};
use crate::class::Class;
use crate::config::{
    Flags, GameChoice, GameParser, Group, Offer, Reading, RunDescription, RunSettings,
};
use crate::front::report;
use crate::process::Supervisor;
use crate::referee::Fault;
use crate::tournament::{Entrant, Run, Standings, Usual, entrants_of_flags};

#[derive(clap::Args)]
#[command(after_help = "Example:
  pegboard match wordle --player 'ann=python3 bot.py' --player builtin:first-consistent")]
pub struct MatchArguments {
    #[arg(value_parser = GameParser)]
    game: GameChoice,
    #[command(flatten)]
    unquoted: Unquoted,
    #[command(flatten)]
    flags: Flags<AllSettings>,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pegboard tournament class.toml --jobs 4 --journal class.jsonl")]
pub struct TournamentArguments {
    /// The game, its settings and its players. Flags override the file
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,
    #[command(flatten)]
    flags: Flags<AllSettings>,
}

pub struct AllSettings;

impl Offer for AllSettings {
    const GROUPS: &[Group] = &[RunSettings::augment_args];
}

pub fn run_match(MatchArguments { game, unquoted, flags }: MatchArguments) -> Result<()> {
    unquoted.refuse()?;
    ensure!(flags.count("player") > 0, "a match needs players; name each with --player");
    let description = RunDescription::of_game(game, flags)?;
    play(&description, entrants_of_flags(&description.settings.players)?)
}

pub fn run_tournament(TournamentArguments { file, flags }: TournamentArguments) -> Result<()> {
    let Class { description, entrants, .. } =
        Class::read(&file, flags, Reading::Whole, &Bar::new())?;
    play(&description, entrants)
}

fn play(description: &RunDescription, entrants: Vec<Entrant>) -> Result<()> {
    let (settings, bar) = (&description.settings, Bar::new());
    let mut run = Run::open(description, entrants, &Usual, Supervisor::new()?, &bar)?;
    if settings.scheduling.build_only {
        let failed = run.build_all()?;
        bar.clear();
        return show_failed_builds(&failed);
    }
    run.begin(description)?;
    if run.game_count() > 0 {
        let games = counted(run.game_count(), "game");
        remark(format_args!(
            "the journal has {games} already; for a bot that has changed, add --redo NAME"
        ));
    }
    let (standings, ended) = run.play();
    bar.clear();
    let printed = show(&standings, settings.printing.json);
    if ended.is_err() && !settings.resuming.redo.is_empty() {
        remark("to go on from here, leave --redo out, or its games start over");
    }
    ended?;
    printed
}

fn show_failed_builds(failed: &[(&str, &Fault)]) -> Result<()> {
    for (name, fault) in failed {
        let explanation = fault.explained();
        print(format_args!("{}: {}\n{explanation}\n", printable(name), fault.kind))?;
    }
    print(format_args!("{} failed\n", counted(failed.len(), "build")))?;
    Ok(())
}

/// With `json`, what is meant for people goes to stderr.
pub fn show(standings: &Standings, json: bool) -> Result<()> {
    for warning in &standings.warnings {
        warn(warning);
    }
    let faults = report::standings::first_faults(standings);
    if !json {
        return Ok(print(report::standings::table(standings) + &faults)?);
    }
    let remarks = report::standings::gaps(standings) + &faults;
    if !remarks.is_empty() {
        remark(remarks.trim());
    }
    Ok(print(serde_json::to_string(standings)? + "\n")?)
}

//! `pegboard match`

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::exit::{print, remark, warn};
use super::rules::RuleFlags;
use super::values::{self, Limit};
use crate::catalog::Deals;
use crate::games::GameName;
use crate::process::{Clock, Supervisor};
use crate::text::printable;
use crate::tournament::{Entrant, Observer, Plan, Standings, Tournament, entrants_from_arguments};
use crate::ui;

#[derive(clap::Args)]
#[command(after_help = "Example:
  pegboard match wordle --player 'ann=python3 bot.py' --player builtin:first-consistent")]
pub struct Arguments {
    #[arg(value_parser = values::game(), ignore_case = true)]
    game: GameName,
    /// [NAME=]builtin:STRATEGY or [NAME=]COMMAND; repeat it for each player
    #[arg(long = "player", value_name = "P", required = true)]
    players: Vec<String>,
    /// How many secrets to draw [default: 100]
    #[arg(long, value_name = "N", group = "deals", value_parser = values::games)]
    games: Option<u64>,
    /// Play every secret once, in a shuffled order
    #[arg(long, group = "deals")]
    all_secrets: bool,
    /// Play one game, against this secret
    #[arg(long, value_name = "CODE", group = "deals")]
    secret: Option<String>,
    /// Any text; the same seed deals the same games [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// How many games to run at once
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = |text: &str| values::whole_number(text, 1, 1024))]
    jobs: u64,
    /// The time for each answer, or `none`
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = values::time_limit)]
    move_time: Limit<Duration>,
    /// Extra time for a new process's first answer, or `none`
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = values::time_limit)]
    start_time: Limit<Duration>,
    /// Errors forgiven in each move
    #[arg(long, value_name = "N", default_value = "0")]
    retries: u64,
    /// Disqualify a player at this many faults, or `none`
    #[arg(long, value_name = "N", default_value = "10", value_parser = values::fault_limit)]
    max_faults: Limit<u32>,
    /// Print the standings as one JSON value
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { move_time: Limit(move_time), start_time: Limit(start_time), retries, .. } =
        arguments;
    let plan = Plan {
        game: arguments.game,
        rules: arguments.rules.choices()?,
        deals: match arguments.secret {
            Some(secret) => Deals::Secret(secret),
            None if arguments.all_secrets => Deals::AllSecrets,
            None => Deals::Games(arguments.games.unwrap_or(values::DEFAULT_GAMES)),
        },
        seed: values::seed_or_random(arguments.seed)?,
        entrants: entrants_from_arguments(&arguments.players)
            .map_err(|problem| anyhow!(problem))?,
        clock: Clock { move_time, start_time, retries },
        max_faults: arguments.max_faults.0,
    };
    let tournament = Tournament::new(&plan)?;
    values::announce_seed(&plan.seed);
    let warnings = Warnings::new(&plan.entrants);
    let (standings, halt) =
        tournament.play(arguments.jobs as usize, &Supervisor::new()?, &warnings);
    show(&standings, arguments.json)?;
    halt.map_or(Ok(()), |halt| Err(halt.into()))
}

fn show(standings: &Standings, json: bool) -> Result<()> {
    let faults = ui::standings::first_faults(standings);
    if !json {
        return Ok(print(ui::standings::table(standings) + &faults)?);
    }
    if !faults.is_empty() {
        remark(faults.trim());
    }
    Ok(print(serde_json::to_string(standings)? + "\n")?)
}

/// Warns about each player at most once.
struct Warnings<'a> {
    entrants: &'a [Entrant],
    warned: Vec<AtomicBool>,
}

impl<'a> Warnings<'a> {
    fn new(entrants: &'a [Entrant]) -> Self {
        Self { entrants, warned: entrants.iter().map(|_| AtomicBool::new(false)).collect() }
    }
}

impl Observer for Warnings<'_> {
    fn warn(&self, entrant: usize, warning: &str) {
        if !self.warned[entrant].swap(true, Ordering::Relaxed) {
            warn(format_args!("{}: {warning}", printable(&self.entrants[entrant].name)));
        }
    }
}

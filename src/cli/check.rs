//! `pegboard check`

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, TypedValueParser};
use serde_json::{Value, json};

use super::exit::{Conclusion, print};
use super::flags::{ClockFlags, Flags, RoleFlags, Unquoted};
use super::game::{GameChoice, GameParser};
use super::headings::{DEALS, OUTPUT, PLAYERS, RUNNING};
use super::rules::RuleFlags;
use super::staging::{self, Order};
use super::tournament_file::{Reading, TournamentFile};
use super::values;
use crate::front::check::{Check, Findings, Step, USUAL_SEED};
use crate::process::Supervisor;
use crate::referee::Fault;
use crate::tournament::{Entrant, Lineup, Plays};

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
    #[command(flatten)]
    roles: RoleFlags,
    /// Any text; another seed deals other games
    #[arg(long, value_name = "S", default_value = USUAL_SEED, help_heading = DEALS)]
    seed: String,
    #[command(flatten)]
    clock: ClockFlags,
    /// Confine the bot to the current folder, as a sandboxed tournament would
    #[arg(long, help_heading = RUNNING)]
    sandbox: bool,
    /// The most memory for each sandboxed process, in MiB, from 16 [default: 2048]
    #[arg(long, value_name = "MIB", value_parser = values::memory_mib, help_heading = RUNNING)]
    memory: Option<u64>,
    /// Print the steps as one JSON value
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(
    Arguments { game, player, unquoted, roles, seed, clock, sandbox, memory, json, rules }: Arguments,
) -> Result<Conclusion> {
    unquoted.refuse()?;
    let player = vec![player];
    let flags = Flags { player, roles, clock, sandbox, memory, rules, ..Flags::default() };
    let mut order = match game {
        Subject::Game(game) => {
            Order { game, entrants: flags.entrants()?, flags, ..Order::default() }
        }
        Subject::File(path) => TournamentFile::read(&path, Reading::WithoutClass)?.order(flags)?,
    };
    // The player of the flag comes last, after the file's baselines.
    order.entrants.drain(..order.entrants.len() - 1);
    order.flags.seed_file = None;
    order.flags.trace = None;
    give_a_process(&mut order.entrants[0])?;
    let findings = examine(&order, seed).map_err(|error| order.origins.with_line(error))?;
    let text = if json { as_json(&findings) } else { as_text(&findings) };
    Conclusion::of(findings.is_clean(), print(text))
}

fn give_a_process(entrant: &mut Entrant) -> Result<()> {
    match &entrant.plays {
        Plays::Command(_) | Plays::Missing(_) => {}
        Plays::Tree(_) => bail!("a tree has no process to check; play it in a match instead"),
        Plays::BuiltIn(strategy) => {
            let pegboard = std::env::current_exe()?.display().to_string();
            entrant.plays = Plays::Command(vec![pegboard, "bot".to_owned(), strategy.clone()]);
        }
    }
    Ok(())
}

/// Builds and checks the order's one entrant.
fn examine(order: &Order, seed: String) -> Result<Findings> {
    let supervisor = Supervisor::new()?;
    let game = order.game.clone().open(&order.base, &supervisor)?;
    let plan = staging::plan(&game, order, seed)?;
    let lineup = Lineup::new(&plan, &plan.dealer()?, &staging::command_options(order, None))?;
    lineup.build(0, &supervisor)?;
    match lineup.launch(0).expect("a strategy has been given a process") {
        Ok(launch) => Ok(Check::new(&plan, &plan.seed, launch, supervisor)?.examine()?),
        Err(fault) => Ok(Findings::of_failed_start(fault)),
    }
}

/// The word for how a step went, and its problem if it failed.
fn how_it_went(findings: &Findings, step: Step) -> (&'static str, Option<&Fault>) {
    match findings.0.get(&step) {
        None => ("skipped", None),
        Some(None) => ("passed", None),
        Some(Some(problem)) => ("failed", Some(problem)),
    }
}

fn as_text(findings: &Findings) -> String {
    let mut text = String::new();
    for (step, title) in Step::ALL {
        text += &match how_it_went(findings, step) {
            (_, Some(problem)) => format!("FAILED   {title}\n{}", problem.explained()),
            (status, None) => format!("{status:8} {title}\n"),
        };
    }
    if findings.is_clean() {
        text + "The bot is ready to play.\n"
    } else {
        text + "Fix the first failure, and check again.\n"
    }
}

fn as_json(findings: &Findings) -> String {
    let mut in_order = Step::ALL;
    in_order.sort();
    let mut steps = Vec::new();
    for (step, title) in in_order {
        let (status, problem) = how_it_went(findings, step);
        let mut fields = json!({ "step": step, "title": title, "status": status });
        if let Value::Object(details) = json!(problem.map(Fault::without_time)) {
            for (key, value) in details {
                fields[key] = value;
            }
        }
        steps.push(fields);
    }
    format!("{}\n", json!({ "passed": findings.is_clean(), "steps": steps }))
}

//! `pegboard check`

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use serde_json::json;

use super::exit::{Verdict, print};
use super::flags::{ClockFlags, DEFAULT_MEMORY_MIB};
use super::rules::RuleFlags;
use super::values;
use crate::catalog;
use crate::check::{Check, Findings, Step};
use crate::games::GameName;
use crate::process::sandbox::{Access, Grants, Layout};
use crate::process::{Launch, Supervisor};
use crate::referee::Fault;
use crate::seed::Key;
use crate::tournament::{Plays, entrants_from_arguments};
use crate::ui;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pegboard check mastermind --player 'python3 bot.py'")]
pub struct Arguments {
    #[arg(value_parser = values::game(), ignore_case = true)]
    game: GameName,
    /// The command that runs the bot
    #[arg(long, value_name = "P")]
    player: String,
    /// Any text; another seed deals other games
    #[arg(long, value_name = "S", default_value = "check")]
    seed: String,
    #[command(flatten)]
    clock: ClockFlags,
    /// Confine the bot to the current folder, as a sandboxed tournament would
    #[arg(long)]
    sandbox: bool,
    /// Print the steps as one JSON value
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(
    Arguments { game, player, seed, clock, sandbox, json, rules }: Arguments,
) -> Result<Verdict> {
    let words = match entrants_from_arguments(std::slice::from_ref(&player))
        .map_err(anyhow::Error::msg)?
        .remove(0)
        .plays
    {
        Plays::Command(words) => words,
        Plays::Tree(_) => bail!("a tree has no process to check; play it in a match instead"),
        Plays::BuiltIn(name) => {
            vec![std::env::current_exe()?.display().to_string(), "bot".into(), name]
        }
    };
    // Set on the author's machine, it would hide a missing flush that a tournament then finds.
    let env = vec![("PYTHONUNBUFFERED".to_owned(), String::new())];
    let confine = || {
        let layout = Layout::new(vec![(player, ".".into())], None, DEFAULT_MEMORY_MIB << 20)?;
        layout.sandbox(Path::new("."), &words[0], &Grants::default(), Access::Play).map(Arc::new)
    };
    let sandbox = sandbox.then(confine).transpose().map_err(anyhow::Error::msg)?;
    let (launch, run) =
        (Launch { words, env, sandbox, ..Launch::default() }, Key::from_seed(&seed));
    let mut choices = rules.choices()?;
    catalog::apply_league_defaults(game, &mut choices);
    let check = Check { launch, clock: clock.clock(0), run, supervisor: Supervisor::new()? };
    let findings = catalog::with_game(game, &choices, check)??;
    Verdict::of(
        findings.is_clean(),
        print(if json { as_json(&findings) } else { as_text(&findings) }),
    )
}

/// Each step's title, status and problem.
fn steps(findings: &Findings) -> [(&'static str, &'static str, Option<&Fault>); Step::ALL.len()] {
    Step::ALL.map(|(step, title)| match findings.0.get(&step) {
        None => (title, "skipped", None),
        Some(None) => (title, "passed", None),
        Some(Some(problem)) => (title, "failed", Some(problem)),
    })
}

fn as_text(findings: &Findings) -> String {
    let step = |(title, status, problem): (&str, &str, Option<&Fault>)| match problem {
        Some(problem) => format!("FAILED   {title}\n{}", ui::faults::explained(problem)),
        None => format!("{status:8} {title}\n"),
    };
    let verdict = match findings.is_clean() {
        true => "The bot is ready to play.\n",
        false => "Fix the first failure, and check again.\n",
    };
    steps(findings).map(step).concat() + verdict
}

fn as_json(findings: &Findings) -> String {
    let step = |(title, status, problem): (&str, &str, Option<&Fault>)| {
        let mut step = json!({ "step": title, "status": status });
        let details = problem.and_then(|problem| json!(problem).as_object().cloned());
        for (field, value) in details.into_iter().flatten().filter(|(field, _)| field != "fault") {
            step[field] = value;
        }
        step
    };
    format!("{}\n", json!({ "passed": findings.is_clean(), "steps": steps(findings).map(step) }))
}

//! `pegboard solve`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use serde_json::json;

use super::search_journals::SearchJournals;
use super::text;
use super::threads::ThreadFlags;
use super::tuning::{Tuning, count};
use crate::base::Observer;
use crate::base::text::{counted, listed};
use crate::config::headings::{JOURNAL, OUTPUT, STRATEGY};
use crate::config::{GivenRules, Shard, game_among, only_rules_of};
use crate::front::output::{Output, refuse_shared_file};
use crate::games::GameName;
use crate::games::guessing::solver::{Method, Objective, Opening, Quest, Solution, Solver};
use crate::games::guessing::{Kind, Rules, Tree};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard solve mastermind --strategy optimal
  pegboard solve wordle --strategy entropy --first crane --tree crane.jsonl
  pegboard solve wordle --rank 10 --journal openings.jsonl")]
#[command(mut_args = |flag| only_rules_of(&guessing_games(), flag))]
pub struct SolveRequest {
    #[arg(value_parser = game_among(guessing_games()), ignore_case = true)]
    game: GameName,
    /// minimax, expected-size, most-parts, entropy, lookahead, optimal or first-consistent
    #[arg(long, value_name = "NAME", value_parser = method, help_heading = STRATEGY)]
    #[arg(required_unless_present_any = ["rank", "objective", "journal", "shard"])]
    strategy: Option<Method>,
    /// Open with this guess
    #[arg(long, value_name = "CODE", help_heading = STRATEGY)]
    first: Option<String>,
    #[command(flatten)]
    tuning: Tuning,
    /// List the N best openings
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "first")]
    #[arg(help_heading = STRATEGY)]
    rank: Option<usize>,
    /// total, or worst for the least worst case and then the least total [default: total]
    #[arg(long, value_name = "WHAT", value_parser = objective, help_heading = STRATEGY)]
    objective: Option<Objective>,
    /// Keep the search in this file, and resume from it. Further files are joined to it
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = JOURNAL)]
    journal: Vec<PathBuf>,
    /// Search only this share of the openings, such as 2/3
    #[arg(long, value_name = "I/N", conflicts_with = "first", help_heading = JOURNAL)]
    shard: Option<Shard>,
    /// Write the strategy to this file, as a line of guesses for each secret
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    paths: Option<PathBuf>,
    /// Write the strategy to this file, for --player tree:FILE
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    tree: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadFlags,
    /// Print the result as one JSON value
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    #[command(flatten)]
    rules: GivenRules,
}

pub fn guessing_games() -> Vec<GameName> {
    GameName::all().filter(|game| Kind::of(game.name()).is_ok()).collect()
}

pub fn method(name: &str) -> Result<Method, String> {
    let names = Method::NAMED.map(|(name, _method)| name);
    Method::named(name).ok_or_else(|| format!("choose {}", listed(names, "or")))
}

fn objective(text: &str) -> Result<Objective, &'static str> {
    match &*text.to_ascii_lowercase() {
        "total" => Ok(Objective::Total),
        "worst" => Ok(Objective::Worst),
        _ => Err("choose total or worst"),
    }
}

/// Gives the text to print, and whether there is a strategy.
pub fn solve(arguments: &SolveRequest, observer: &dyn Observer) -> Result<(String, bool)> {
    let SolveRequest { game, rank, objective, shard, tuning, threads, json, .. } = arguments;
    let rules = Arc::new(Rules::read(&**game, &arguments.rules.settings(&**game, observer)?)?);
    let method = tuning.method(arguments.strategy.unwrap_or(Method::Optimal))?;
    let is_quest =
        rank.is_some() || objective.is_some() || shard.is_some() || !arguments.journal.is_empty();
    ensure!(
        method.is_search() || !is_quest,
        "--rank, --objective, --journal and --shard are for a search; choose optimal or lookahead"
    );
    let first = arguments.first.as_deref().map(|text| rules.parse(text)).transpose();
    let first = first.map_err(|illegal| anyhow!("--first is not legal: {illegal}"))?;
    let journals = SearchJournals::open(&arguments.journal, &rules, method, observer)?;
    let [tree, paths] = outputs(arguments)?;

    let (solver, found) = threads.run(|effort| {
        let solver = Solver::new(&rules, method, tuning.effort(effort))?;
        let quest = Quest {
            objective: objective.unwrap_or(Objective::Total),
            top: rank.unwrap_or(1),
            first,
            is_own: &|place| shard.is_none_or(|shard| shard.is_dealt(place)),
            notebook: &journals,
        };
        let found = if is_quest {
            solver.openings(&quest, observer)
        } else {
            solver.solve(first.as_ref(), observer).map(|solution| (solution, Vec::new()))
        };
        Ok((solver, found))
    })?;
    let Some((mut solution, openings)) = found else {
        return Ok((no_strategy(&solver, arguments), false));
    };
    if tree.is_some() || paths.is_some() {
        let strategy = Tree::new(solver.decisions(&solution));
        if let Some(output) = tree {
            output.write(strategy.to_text(&rules)?)?;
        }
        if let Some(output) = paths {
            output.write(strategy.to_paths(&rules))?;
        }
    }
    if let Some(shard) = shard {
        solution.is_proven = false;
        observer.remark(&format!(
            "this is only the best of shard {shard}; name all the journals in one run to join them"
        ));
    }
    let openings = rank.map(|_| &openings[..]);
    if *json {
        return Ok((as_json(&solution, openings), true));
    }
    let ranking = openings.map(text::openings).unwrap_or_default();
    Ok((text::solution(&solution, rules.max_guesses) + &ranking, true))
}

/// Those of `--tree` and `--paths`.
fn outputs(arguments: &SolveRequest) -> Result<[Option<Output>; 2]> {
    let inputs = [arguments.rules.files(), arguments.journal.clone()].concat();
    let tree = Output::if_asked(&arguments.tree, &inputs)?.map(Output::public);
    let paths = Output::if_asked(&arguments.paths, &inputs)?.map(Output::public);
    refuse_shared_file(tree.iter().chain(&paths))?;
    Ok([tree, paths])
}

fn as_json(solution: &Solution, openings: Option<&[Opening]>) -> String {
    let mut fields = json!({
        "exists": true,
        "secrets": solution.secrets(),
        "total_guesses": solution.total_guesses(),
        "mean": solution.mean(),
        "worst": solution.histogram.len(),
        "histogram": solution.histogram,
        "first": solution.first,
        "proven": solution.is_proven,
    });
    if let Some(openings) = openings {
        fields["openings"] = json!(openings);
    }
    format!("{fields}\n")
}

fn no_strategy(Solver { rules, method, .. }: &Solver, arguments: &SolveRequest) -> String {
    let limit = counted(rules.max_guesses, "guess");
    let is_proven = *method == Method::Optimal;
    let opening = match (&arguments.first, arguments.shard) {
        (Some(_), _) => " with this opening",
        (None, Some(_)) => " in this shard",
        (None, None) => "",
    };
    let message = if is_proven {
        format!("no strategy{opening} solves every secret within {limit}; raise --max-guesses")
    } else {
        format!("no strategy{opening} was found within {limit}; raise --width or --max-guesses")
    };
    if !arguments.json {
        return message + "\n";
    }
    let fields = json!({
        "exists": is_proven.then_some(false),
        "secrets": rules.secret_count(),
        "total_guesses": null,
        "mean": null,
        "worst": null,
        "histogram": null,
        "first": null,
        "proven": is_proven,
        "message": message,
    });
    format!("{fields}\n")
}

//! `pegboard compare`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::exit::{Conclusion, print, remark, warn};
use super::flags::{ClockFlags, Flags, RoleFlags, Unquoted};
use super::game::{GameChoice, GameParser};
use super::headings::{CLOCK, DEALS, DEBUGGING, OUTPUT, RUNNING};
use super::reviewing::Reviewing;
use super::rules::RuleFlags;
use super::staging::{Order, Staged, refuse_dead};
use super::values;
use crate::front::comparison::{Comparison, Verdict, next_look};
use crate::front::marks::luck_free;
use crate::front::report::standings::first_fault;
use crate::referee::game::Ejection;
use crate::tournament::{Plan, Standings};

const OLD: &str = "OLD";
const NEW: &str = "NEW";
/// An old version that makes no move in this many deals is not waited for in any more.
const TRIAL_DEALS: u64 = 3;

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
    /// A smaller difference than this does not matter
    #[arg(long, value_name = "X", default_value = "0.02", value_parser = margin)]
    margin: f64,
    /// The most deals to play
    #[arg(long, value_name = "N", default_value = "10000", value_parser = values::games)]
    #[arg(help_heading = DEALS)]
    games: u64,
    /// Any text; the same seed deals the same games [default: random]
    #[arg(long, value_name = "S", help_heading = DEALS)]
    seed: Option<String>,
    /// How many games to run at once [default: 1]
    #[arg(long, value_name = "N", value_parser = values::jobs, help_heading = RUNNING)]
    jobs: Option<usize>,
    #[command(flatten)]
    roles: RoleFlags,
    #[command(flatten)]
    clock: ClockFlags,
    /// Errors forgiven in each move [default: 0]
    #[arg(long, value_name = "N", value_parser = values::retries, help_heading = CLOCK)]
    retries: Option<u64>,
    /// Keep all that each process reads and writes, in files in this folder
    #[arg(long, value_name = "DIR", help_heading = DEBUGGING)]
    trace: Option<PathBuf>,
    /// Confine both to the current folder (Linux)
    #[arg(long, help_heading = RUNNING)]
    sandbox: bool,
    /// Start a new process for every game
    #[arg(long, help_heading = RUNNING)]
    fresh: bool,
    /// Print the verdict as one JSON value
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

fn margin(text: &str) -> Result<f64, &'static str> {
    let margin = text.parse().ok().filter(|margin: &f64| margin.is_finite() && *margin >= 0.0);
    margin.ok_or("give a number that is 0 or more, such as 0.05")
}

pub fn run(arguments: Arguments) -> Result<Conclusion> {
    arguments.unquoted.refuse()?;
    let Arguments { margin, games: most_deals, json, .. } = arguments;
    let mut order = order(arguments, TRIAL_DEALS.min(most_deals))?;
    let scratch = tempfile::tempdir().context("no temporary folder can be made")?;
    let mut differences = Differences::new(order.make_graded(scratch.path()));
    let mut staged = Staged::new(&order)?;
    staged.announce(&order.flags);
    let better = staged.tournament.plan().better_mean();

    let (trial, ended) = staged.play();
    ended?;
    // A new version that starts and crashes is worse. One that cannot start is a slip.
    let is_absent =
        trial.first_faults.iter().any(|first| first.fault.kind.ejection() == Ejection::Absent);
    refuse_dead(&trial, |name| name == OLD || is_absent)?;

    let mut deals = 0;
    let (comparison, standings) = loop {
        deals = next_look(deals).min(most_deals);
        staged.extend_to(deals)?;
        let (standings, ended) = staged.play();
        ended?;
        let by_deal = differences.by_deal(staged.tournament.plan(), &standings)?;
        let comparison = Comparison::new(&by_deal, better, margin);
        if comparison.verdict != Verdict::Undecided || deals == most_deals {
            break (comparison, standings);
        }
    };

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
        comparison.text(differences.measure) + &faults
    };
    Conclusion::of(comparison.verdict != Verdict::Worse, print(text))
}

/// A gauntlet in which the old version is the baseline, and so takes any other seats.
fn order(arguments: Arguments, deals: u64) -> Result<Order> {
    let flags = Flags {
        player: vec![arguments.new],
        baseline: vec![arguments.old],
        games: Some(deals),
        seed: arguments.seed,
        jobs: arguments.jobs,
        roles: arguments.roles,
        clock: arguments.clock,
        retries: arguments.retries,
        trace: arguments.trace,
        sandbox: arguments.sandbox,
        fresh: arguments.fresh,
        rules: arguments.rules,
        ..Flags::default()
    };
    let mut entrants = flags.entrants()?;
    entrants[0].name = NEW.to_owned();
    entrants[1].name = OLD.to_owned();
    Ok(Order { game: arguments.game, flags, entrants, ..Order::default() })
}

/// The new less the old. It reviews each game only once.
struct Differences {
    journals: [PathBuf; 1],
    reviewing: Reviewing,
    /// Of the new and of the old.
    reviewed: [Vec<(u64, f64)>; 2],
    measure: &'static str,
}

impl Differences {
    fn new(journal: PathBuf) -> Self {
        let (reviewing, reviewed) = Default::default();
        Self { journals: [journal], reviewing, reviewed, measure: "mean" }
    }

    fn by_deal(&mut self, plan: &Plan, standings: &Standings) -> Result<Vec<f64>> {
        let new = standings.row(NEW).context("the new version has played no game")?;
        let Some(old) = standings.row(OLD) else {
            // At a table the old version has no row, and has the rest of the points.
            self.measure = "share of the points";
            return Ok(new.by_deal.iter().map(|share| 2.0 * share - 1.0).collect());
        };
        if let Some(reviews) = self.reviewing.review(&self.journals, plan)? {
            self.measure = "mean without luck";
            self.reviewing.reviewed_up_to = new.games;
            for (reviewed, name) in self.reviewed.iter_mut().zip([NEW, OLD]) {
                reviewed.extend(reviews.of(name).into_iter().flat_map(|review| &review.by_game));
            }
        }
        let new = luck_free(new, standings, &self.reviewed[0]);
        let old = luck_free(old, standings, &self.reviewed[1]);
        Ok(new.iter().zip(old).map(|(new, old)| new - old).collect())
    }
}

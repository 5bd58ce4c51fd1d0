//! The settings of a run. Each field is a flag, and the key of the same name in a tournament file.
//! Its comment is its help.

use std::ops::Not;
use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::clock::Clock;
use super::fault_limit::FaultLimit;
use super::headings::{CLOCK, DEALS, DEBUGGING, JOURNAL, OUTPUT, PLAYERS, RUNNING};
use super::rule_flags::flag_name;
use super::shard::Shard;
use super::values;
use super::values::{Format, Limit, Time};
use crate::base::{GameNumbers, Observer};
use crate::games::{AnyGame, BadSetting, Deals};
use crate::process::sandbox;
use crate::protocol::Role;
use crate::referee::FaultKind;

const DEFAULT_MEMORY_MIB: u64 = 2048;

#[derive(clap::Parser)]
#[command(no_binary_name = true)]
pub struct RunSettings {
    #[command(flatten)]
    pub players: Players,
    #[command(flatten)]
    pub roles: Roles,
    #[command(flatten)]
    pub dealing: Dealing,
    #[command(flatten)]
    pub seeding: Seeding,
    #[command(flatten)]
    pub terms: Terms,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub building: Building,
    #[command(flatten)]
    pub resuming: Resuming,
    #[command(flatten)]
    pub scheduling: Scheduling,
    #[command(flatten)]
    pub printing: Printing,
}

#[derive(Args)]
pub struct Players {
    /// [NAME=]builtin:STRATEGY, [NAME=]tree:FILE or [NAME=]COMMAND; repeat it for each player
    #[arg(long, value_name = "P", help_heading = PLAYERS)]
    pub player: Vec<String>,
    /// A player for the others to meet in a gauntlet; repeat it for each baseline
    #[arg(long, value_name = "P", help_heading = PLAYERS)]
    pub baseline: Vec<String>,
}

#[derive(Args)]
pub struct Roles {
    /// `breaker`, or `maker` to keep the code and give the scores [default: breaker]
    #[arg(long, value_name = "NAME", value_parser = values::role, help_heading = PLAYERS)]
    pub role: Option<Role>,
    /// The built-in strategy that guesses a maker's code [default: random-consistent]
    #[arg(long, value_name = "STRATEGY", help_heading = PLAYERS)]
    pub breaker: Option<String>,
}

#[derive(Args)]
pub struct Dealing {
    /// How many secrets or deals to draw [default: 100]
    #[arg(long, value_name = "N", value_parser = values::games, help_heading = DEALS)]
    pub games: Option<u64>,
    /// Play every secret once, in a shuffled order
    #[arg(long, conflicts_with = "games", help_heading = DEALS)]
    pub all_secrets: bool,
    /// Play one game, against this secret
    #[arg(long, value_name = "CODE", conflicts_with_all = ["games", "all_secrets"], help_heading = DEALS)]
    pub secret: Option<String>,
}

#[derive(Args)]
pub struct Seeding {
    /// Any text; the same seed deals the same games [default: the journal's, or random]
    #[arg(long, value_name = "S", help_heading = DEALS)]
    pub seed: Option<String>,
    /// Read the seed from this file, so that no command line or log shows it
    #[arg(long, value_name = "FILE", conflicts_with = "seed", help_heading = DEALS)]
    pub seed_file: Option<PathBuf>,
}

// The terms on which every game is played. All commands that seat a bot offer them, a journal's
// header stores them, and a run resumes only on the same ones. A new one needs `#[serde(default)]`,
// for the journals that lack it.
#[derive(Args, Clone, Serialize, Deserialize)]
pub struct Terms {
    /// Random moves that begin each deal, so that bots with no chance in them play many different games [default: the game's own]
    #[arg(long, value_name = "N", value_parser = values::opening, help_heading = DEALS)]
    pub opening: Option<u32>,
    #[command(flatten)]
    pub clock: Clock,
    /// Keep every player from the journal, the referee, each other and the network (Linux) [default: only a class]
    #[arg(long, help_heading = RUNNING)]
    pub sandbox: bool,
    /// Let a class's bots do all that you can, such as read the secrets and each other's files
    #[arg(long, conflicts_with = "sandbox", help_heading = RUNNING)]
    #[serde(skip)]
    pub no_sandbox: bool,
    /// The most memory for each sandboxed process, in MiB, from 16 [default: 2048]
    #[arg(long, value_name = "MIB", value_parser = values::memory_mib, help_heading = RUNNING)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<u64>,
    /// Start a new process, with a new private folder, for every game
    #[arg(long, help_heading = RUNNING)]
    #[serde(default, skip_serializing_if = "Not::not")]
    pub fresh: bool,
}

#[derive(Args)]
pub struct Running {
    /// How many games to run at once [default: 1, or for `grade` on Linux one for each core]
    #[arg(long, value_name = "N", value_parser = values::jobs, help_heading = RUNNING)]
    pub jobs: Option<usize>,
    /// Keep all that each player's process reads and writes, in files in this folder
    #[arg(long, value_name = "DIR", help_heading = DEBUGGING)]
    pub trace: Option<PathBuf>,
}

#[derive(Args)]
pub struct Building {
    /// The time for each player's build, or `none`
    #[arg(long, value_name = "TIME", default_value = "2m", help_heading = RUNNING)]
    pub build_time: Limit<Time>,
    /// Take the players as they have been built already. A private copy is always built
    #[arg(long, help_heading = RUNNING)]
    pub no_build: bool,
}

#[derive(Args)]
pub struct Resuming {
    /// Record every game in this file; the same command resumes from it
    #[arg(long, value_name = "FILE", help_heading = JOURNAL)]
    pub journal: Option<PathBuf>,
    /// Set this player's games in the journal aside, and play them again
    #[arg(long, value_name = "NAME", help_heading = JOURNAL)]
    pub redo: Vec<String>,
    /// Play again the games that were lost to these faults, such as timeout,crashed
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = values::fault_kind)]
    #[arg(help_heading = JOURNAL)]
    pub redo_faults: Vec<FaultKind>,
}

// For a tournament that is played for its own sake.
#[derive(Args)]
pub struct Scheduling {
    /// `league`, `knockout` or `gauntlet` [default: gauntlet with --baseline, and otherwise league]
    #[arg(long, value_name = "NAME", value_parser = values::format, help_heading = DEALS)]
    pub format: Option<Format>,
    /// Disqualify a player at this many faults, a share of its games such as 5%, or `none` [default: 10, or 10% if that is more]
    #[arg(long, value_name = "N", default_value = "usual", hide_default_value = true, help_heading = CLOCK)]
    pub max_faults: Limit<FaultLimit>,
    /// Run the players' builds, and play nothing
    #[arg(long, conflicts_with = "no_build", help_heading = RUNNING)]
    pub build_only: bool,
    /// Play only share I of N of a league's deals; needs a seed
    #[arg(long, value_name = "I/N", help_heading = JOURNAL)]
    pub shard: Option<Shard>,
    /// Play only this game of the seed, such as 47, or these, such as 1-47
    #[arg(long, value_name = "N", help_heading = DEBUGGING)]
    pub only: Option<GameNumbers>,
    /// Show each position, note and line of stderr as it comes. Only one deal is played, unless you ask for more
    #[arg(long, conflicts_with = "jobs", help_heading = DEBUGGING)]
    pub watch: bool,
}

#[derive(Args)]
pub struct Printing {
    /// Print the result as one JSON value
    #[arg(long, help_heading = OUTPUT)]
    pub json: bool,
}

impl Roles {
    pub fn cast(&self, game: AnyGame) -> Result<AnyGame, BadSetting> {
        game.played_as(self.role, self.breaker.as_deref())
    }
}

impl Dealing {
    /// `None` if nothing says how to deal.
    pub fn deals(&self) -> Option<Deals> {
        let of_secret = self.secret.clone().map(Deals::Secret);
        of_secret.or(self.all_secrets.then_some(Deals::AllSecrets)).or(self.games.map(Deals::Games))
    }
}

impl Terms {
    /// With the defaults that depend on the game, or on other settings.
    pub fn spelt_out(&self, game: &AnyGame) -> Self {
        let clock = Clock { thinking: self.clock.thinking.spelt_out(), ..self.clock };
        Self { opening: Some(self.opening.unwrap_or(game.usual_opening())), clock, ..self.clone() }
    }

    /// Those that a journal stores, under the names of their flags.
    pub fn by_flag(&self) -> Map<String, Value> {
        let mut flags = Map::new();
        for group in [json!(self.clock), json!(self)] {
            for (key, value) in
                group.as_object().into_iter().flatten().filter(|(key, _)| *key != "clock")
            {
                flags.insert(flag_name(key), value.clone());
            }
        }
        flags
    }
}

/// The limit in bytes on a sandboxed process. It warns of what does not hold as the user expects.
pub fn memory_limit(is_sandboxed: bool, memory_mib: Option<u64>, observer: &dyn Observer) -> u64 {
    if is_sandboxed && let Some(shortcomings) = sandbox::shortcomings() {
        observer.warn(&shortcomings);
    } else if !is_sandboxed && memory_mib.is_some() {
        observer.warn("--memory limits nothing without --sandbox");
    }
    memory_mib.unwrap_or(DEFAULT_MEMORY_MIB) << 20
}

//! The settings of a tournament. The flags of `match` and the keys of a tournament file are these.

use std::path::PathBuf;
use std::time::Duration;

use super::exit::warn;
use super::headings::{CLOCK, DEALS, DEBUGGING, JOURNAL, OUTPUT, PLAYERS, RUNNING};
use super::rules::RuleFlags;
use super::values::{self, Limit};
use crate::base::game_numbers::GameNumbers;
use crate::base::text::quoted;
use crate::games::{AnyGame, BadSetting};
use crate::process::{BadCommand, Clock, sandbox};
use crate::protocol::Role;
use crate::referee::FaultKind;
use crate::tournament::{Entrant, FaultLimit, Format, Shard, entrants_from_arguments};

const DEFAULT_MEMORY_MIB: u64 = 2048;

/// The limit in bytes on a sandboxed process. It warns of what does not hold as the user expects.
pub fn memory_limit(is_sandboxed: bool, memory_mib: Option<u64>) -> u64 {
    if is_sandboxed && let Some(shortcomings) = sandbox::shortcomings() {
        warn(shortcomings);
    } else if !is_sandboxed && memory_mib.is_some() {
        warn("--memory limits nothing without --sandbox");
    }
    memory_mib.unwrap_or(DEFAULT_MEMORY_MIB) << 20
}

// Catches the rest of a player's command that was not put in quotes. A doc comment here would
// become the first line of the command's help.
#[derive(clap::Args)]
pub struct Unquoted {
    #[arg(hide = true)]
    words: Vec<String>,
}

impl Unquoted {
    pub fn refuse(&self) -> anyhow::Result<()> {
        let Some(word) = self.words.first().map(|word| quoted(word)) else { return Ok(()) };
        let example = "--player 'python3 bot.py'";
        anyhow::bail!("{word} belongs to no flag; put a whole command in quotes, as in {example}")
    }
}

#[derive(clap::Args, Default)]
pub struct ClockFlags {
    /// The time for each answer, or `none` [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = values::time_limit, help_heading = CLOCK)]
    pub move_time: Option<Limit<Duration>>,
    /// Extra time for a new process's first answer, or `none` [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = values::time_limit, help_heading = CLOCK)]
    pub start_time: Option<Limit<Duration>>,
}

impl ClockFlags {
    pub fn clock(&self, retries: u64) -> Clock {
        let move_time = Limit::or(self.move_time, Duration::from_secs(1));
        Clock { move_time, start_time: Limit::or(self.start_time, Duration::from_secs(5)), retries }
    }
}

#[derive(clap::Args, Default)]
pub struct RoleFlags {
    /// `breaker`, or `maker` to keep the code and give the scores [default: breaker]
    #[arg(long, value_name = "NAME", value_parser = values::role, help_heading = PLAYERS)]
    pub role: Option<Role>,
    /// The built-in strategy that guesses a maker's code [default: random-consistent]
    #[arg(long, value_name = "STRATEGY", help_heading = PLAYERS)]
    pub breaker: Option<String>,
}

impl RoleFlags {
    pub fn cast(&self, game: AnyGame) -> Result<AnyGame, BadSetting> {
        game.played_as(self.role, self.breaker.as_deref())
    }
}

#[derive(clap::Args, Default)]
pub struct Flags {
    /// [NAME=]builtin:STRATEGY, [NAME=]tree:FILE or [NAME=]COMMAND; repeat it for each player
    #[arg(long, value_name = "P", help_heading = PLAYERS)]
    pub player: Vec<String>,
    /// A player for the others to meet in a gauntlet; repeat it for each baseline
    #[arg(long, value_name = "P", help_heading = PLAYERS)]
    pub baseline: Vec<String>,
    #[command(flatten)]
    pub roles: RoleFlags,
    /// How many secrets or deals to draw [default: 100]
    #[arg(long, value_name = "N", group = "deals", value_parser = values::games)]
    #[arg(help_heading = DEALS)]
    pub games: Option<u64>,
    /// Play every secret once, in a shuffled order
    #[arg(long, group = "deals", help_heading = DEALS)]
    pub all_secrets: bool,
    /// Play one game, against this secret
    #[arg(long, value_name = "CODE", group = "deals", help_heading = DEALS)]
    pub secret: Option<String>,
    /// `league`, `knockout` or `gauntlet` [default: gauntlet with --baseline, and otherwise league]
    #[arg(long, value_name = "NAME", value_parser = values::format, help_heading = DEALS)]
    pub format: Option<Format>,
    /// Any text; the same seed deals the same games [default: the journal's, or random]
    #[arg(long, value_name = "S", help_heading = DEALS)]
    pub seed: Option<String>,
    /// Read the seed from this file, so that no command line or log shows it
    #[arg(long, value_name = "FILE", conflicts_with = "seed", help_heading = DEALS)]
    pub seed_file: Option<PathBuf>,
    #[command(flatten)]
    pub clock: ClockFlags,
    /// Errors forgiven in each move [default: 0]
    #[arg(long, value_name = "N", value_parser = values::retries, help_heading = CLOCK)]
    pub retries: Option<u64>,
    /// Disqualify a player at this many faults, a share of its games such as 5%, or `none` [default: 10]
    #[arg(long, value_name = "N", value_parser = values::fault_limit, help_heading = CLOCK)]
    pub max_faults: Option<Limit<FaultLimit>>,
    /// How many games to run at once [default: 1]
    #[arg(long, value_name = "N", value_parser = values::jobs, help_heading = RUNNING)]
    pub jobs: Option<usize>,
    /// Keep players from the journal, the referee, each other and the network (Linux)
    #[arg(long, help_heading = RUNNING)]
    pub sandbox: bool,
    /// The most memory for each sandboxed process, in MiB, from 16 [default: 2048]
    #[arg(long, value_name = "MIB", value_parser = values::memory_mib, help_heading = RUNNING)]
    pub memory: Option<u64>,
    /// Start a new process, with a new private folder, for every game
    #[arg(long, help_heading = RUNNING)]
    pub fresh: bool,
    /// The time for each player's build, or `none` [default: 2m]
    #[arg(long, value_name = "TIME", value_parser = values::time_limit, help_heading = RUNNING)]
    pub build_time: Option<Limit<Duration>>,
    /// Run the players' builds, and play nothing
    #[arg(long, help_heading = RUNNING)]
    pub build_only: bool,
    /// Take the players as they have been built already
    #[arg(long, conflicts_with = "build_only", help_heading = RUNNING)]
    pub no_build: bool,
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
    /// Play only share I of N of a league's deals; needs a seed
    #[arg(long, value_name = "I/N", help_heading = JOURNAL)]
    pub shard: Option<Shard>,
    /// Play only this game of the seed, such as 47, or these, such as 1-47
    #[arg(long, value_name = "N", help_heading = DEBUGGING)]
    pub only: Option<GameNumbers>,
    /// Keep all that each player's process reads and writes, in files in this folder
    #[arg(long, value_name = "DIR", help_heading = DEBUGGING)]
    pub trace: Option<PathBuf>,
    /// Print the standings as one JSON value
    #[arg(long, help_heading = OUTPUT)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleFlags,
}

impl Flags {
    /// Those of `--player`, and then those of `--baseline`.
    pub fn entrants(&self) -> Result<Vec<Entrant>, BadCommand> {
        let mut entrants = entrants_from_arguments(&[&self.player[..], &self.baseline].concat())?;
        for entrant in &mut entrants[self.player.len()..] {
            entrant.is_baseline = true;
        }
        Ok(entrants)
    }

    pub fn format(&self) -> Format {
        let usual = if self.baseline.is_empty() { Format::League } else { Format::Gauntlet };
        self.format.unwrap_or(usual)
    }

    /// How many of `games`, `all_secrets` and `secret` are given.
    pub fn ways_to_deal(&self) -> usize {
        usize::from(self.games.is_some())
            + usize::from(self.all_secrets)
            + usize::from(self.secret.is_some())
    }

    /// The keys that are given here, of those that a `BadSetting` can have.
    pub fn keys_to_blame(&self) -> Vec<String> {
        let mut keys: Vec<String> = self.rules.given.keys().map(String::from).collect();
        for (key, is_given) in [
            ("games", self.games.is_some()),
            ("all-secrets", self.all_secrets),
            ("secret", self.secret.is_some()),
            ("format", self.format.is_some()),
            ("role", self.roles.role.is_some()),
            ("breaker", self.roles.breaker.is_some()),
            ("shard", self.shard.is_some()),
            ("only", self.only.is_some()),
        ] {
            if is_given {
                keys.push(key.to_owned());
            }
        }
        keys
    }

    /// These settings, with `other` filling in what they leave open.
    pub fn or(mut self, mut other: Self) -> Self {
        self.rules.given = self.rules.given.or(other.rules.given);
        if self.ways_to_deal() > 0 {
            other.games = None;
            other.all_secrets = false;
            other.secret = None;
        }
        if self.seed.is_some() || self.seed_file.is_some() {
            other.seed = None;
            other.seed_file = None;
        }
        if self.roles.role == Some(Role::Breaker) {
            other.roles.breaker = None;
        }
        Self {
            player: [other.player, self.player].concat(),
            baseline: [other.baseline, self.baseline].concat(),
            games: self.games.or(other.games),
            all_secrets: self.all_secrets || other.all_secrets,
            secret: self.secret.or(other.secret),
            format: self.format.or(other.format),
            roles: RoleFlags {
                role: self.roles.role.or(other.roles.role),
                breaker: self.roles.breaker.or(other.roles.breaker),
            },
            seed: self.seed.or(other.seed),
            seed_file: self.seed_file.or(other.seed_file),
            jobs: self.jobs.or(other.jobs),
            clock: ClockFlags {
                move_time: self.clock.move_time.or(other.clock.move_time),
                start_time: self.clock.start_time.or(other.clock.start_time),
            },
            retries: self.retries.or(other.retries),
            max_faults: self.max_faults.or(other.max_faults),
            journal: self.journal.or(other.journal),
            redo: [other.redo, self.redo].concat(),
            redo_faults: [other.redo_faults, self.redo_faults].concat(),
            shard: self.shard.or(other.shard),
            only: self.only.or(other.only),
            trace: self.trace.or(other.trace),
            sandbox: self.sandbox || other.sandbox,
            memory: self.memory.or(other.memory),
            fresh: self.fresh || other.fresh,
            build_time: self.build_time.or(other.build_time),
            build_only: self.build_only || other.build_only,
            no_build: self.no_build || (other.no_build && !self.build_only),
            json: self.json || other.json,
            rules: self.rules,
        }
    }
}

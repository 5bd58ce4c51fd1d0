//! A game that a person may sit down to, and who takes its other seats.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::sitting::Sitting;
use crate::base::{Key, Observer, random_seed};
use crate::config::headings::{DEALS, PLAYERS};
use crate::config::settings::Players;
use crate::config::{Clock, GameChoice, GivenRules, OpenGame, Plays, ThinkingTime};
use crate::games::{AnyGame, Dealer, Deals, GameName, Occupant, Ruleset, SEATS_KEY};
use crate::process::{Launch, Subprocess, Supervisor};
use crate::referee::Seat;
use crate::tournament::{Entrant, entrants_of_flags};

/// The opponent in every game that it can play.
const SEARCH: &str = "mcts";
pub const PERSON: &str = "You";

// The flags of a table game, which `play` and `serve` share.
#[derive(clap::Args)]
pub struct Opponents {
    /// [NAME=]builtin:STRATEGY or [NAME=]COMMAND for another seat; repeat it for each [default: builtin:mcts, or the game's usual strategy]
    #[arg(long, value_name = "P", help_heading = PLAYERS)]
    player: Vec<String>,
    /// Your seat, from 0 [default: 0]
    #[arg(long, value_name = "N", help_heading = PLAYERS)]
    seat: Option<Seat>,
    /// Any text; the same seed deals the same game [default: random]
    #[arg(long, value_name = "S", help_heading = DEALS)]
    seed: Option<String>,
    #[command(flatten)]
    clock: Clock,
}

pub struct Invitation {
    game: GameChoice,
    pub(super) rules: GivenRules,
    pub(super) players: Vec<Entrant>,
    pub(super) seat: Seat,
    seed: Option<String>,
    pub(super) clock: Clock,
    supervisor: Arc<Supervisor>,
}

/// What may differ from one game of an invitation to the next.
#[derive(Clone, Default)]
pub struct Wishes {
    pub seat: Option<Seat>,
    pub seats: Option<usize>,
    /// The strategy for the seats that no player was named for.
    pub strategy: Option<String>,
}

/// The built-in games at whose tables a person can sit, the simplest first.
pub fn table_games() -> Vec<GameName> {
    let mut games =
        Vec::from_iter(GameName::all().filter(|&game| AnyGame::from(game).seats_people()));
    games.sort_by_key(|game| game.has_secrets());
    games
}

impl Opponents {
    /// For a game that has no table to sit at.
    pub fn refuse(&self, fix: &str) -> Result<()> {
        let is_any = !self.player.is_empty() || self.seat.is_some() || self.seed.is_some();
        let has_clock = self.clock.thinking != ThinkingTime::default();
        ensure!(!has_clock, "a clock is for the bots of a table game; {fix}");
        ensure!(!is_any, "--player, --seat and --seed are for a table game; {fix}");
        Ok(())
    }
}

impl Invitation {
    pub fn new(game: GameChoice, rules: GivenRules, opponents: &Opponents) -> Result<Self> {
        if let Some(name) = game.built_in().map(AnyGame::from).filter(|game| !game.seats_people()) {
            bail!(
                "{name} does not list its moves, so a person cannot play it here; choose another game"
            );
        }
        let Opponents { player, seat, seed, clock } = opponents;
        let players = entrants_of_flags(&Players { player: player.clone(), baseline: Vec::new() })?;
        let (seat, seed, clock) = (seat.unwrap_or(0), seed.clone(), *clock);
        let mut invitation =
            Self { game, rules, players, seat, seed, clock, supervisor: Arc::default() };
        if invitation.starts_processes() {
            invitation.supervisor = Supervisor::new()?;
        }
        Ok(invitation)
    }

    pub fn starts_processes(&self) -> bool {
        let is_bot = |player: &Entrant| matches!(player.plays, Plays::Command(_));
        self.game.built_in().is_none() || self.players.iter().any(is_bot)
    }

    /// Seats everybody, with no opening and no clock for the person. All processes end with `play`.
    pub fn hold<T>(
        &self,
        wishes: &Wishes,
        observer: &dyn Observer,
        play: impl FnOnce(&mut Sitting) -> T,
    ) -> Result<T> {
        let (opened, ruleset) = self.open(wishes, observer)?;
        let (seat, seats) = (wishes.seat.unwrap_or(self.seat), ruleset.contest().seats());
        ensure!(seat < seats, "there is no seat {seat} at a table of {seats}; seats count from 0");
        let mut others = self.others(&*ruleset, wishes)?;
        let mut processes = Vec::from_iter(others.iter().map(|other| self.process_of(other)));
        let mut occupants = Vec::new();
        for (other, process) in others.iter().zip(&mut processes) {
            occupants.push(match (&other.plays, process) {
                (_, Some(process)) => Occupant::Process(process),
                (Plays::BuiltIn(strategy), _) => Occupant::Strategy(ruleset.strategy(strategy)?),
                _ => bail!("only a guessing game takes a tree; name a strategy or a command"),
            });
        }
        let mut retries = vec![self.clock.retries; others.len()];
        occupants.insert(seat, Occupant::Open);
        retries.insert(seat, u64::MAX);
        others.insert(seat, Entrant::new(PERSON, Plays::default()));

        let seed = self.seed.clone().map_or_else(random_seed, Ok)?;
        let dealer = Dealer::new(ruleset, Deals::Games(1), Key::from_seed(&seed))?;
        let table = dealer.table(0, occupants, retries)?;
        let names = others.into_iter().map(|entrant| entrant.name).collect();
        Ok(play(&mut Sitting::new(&opened.game, &dealer, table, seat, names)))
    }

    /// A program is started anew for each game, so that it ends with that game.
    pub(super) fn open<'a>(
        &self,
        wishes: &Wishes,
        observer: &'a dyn Observer,
    ) -> Result<(OpenGame<'a>, Arc<dyn Ruleset>)> {
        let opened = self.game.open(Path::new(""), &self.supervisor, observer)?;
        let mut settings = opened.settings(&self.rules)?;
        for setting in opened.game.settings().iter().filter(|setting| !self.rules.has(&setting.key))
        {
            settings.set(&setting.key, setting.league_default.into());
        }
        let needed = self.players.len() + 1;
        if let Some(seats) = wishes.seats {
            settings.set(SEATS_KEY, seats.into());
        } else if !self.rules.has(SEATS_KEY) {
            let usual = opened.game.contest(&settings)?;
            let fitting = usual.sizes().all().iter().copied().filter(|&size| size >= needed).min();
            if let Some(seats) = fitting.filter(|_| usual.seats() < needed) {
                settings.set(SEATS_KEY, seats.into());
            }
        }
        let ruleset = opened.game.ruleset(&settings);
        let ruleset = ruleset.with_context(|| format!("{} cannot be played so", opened.game))?;
        let seats = ruleset.contest().seats();
        ensure!(
            needed <= seats,
            "a table of {seats} has no room for you and every --player; name fewer"
        );
        Ok((opened, ruleset))
    }

    /// In the order of their seats. A strategy fills those that are left.
    fn others(&self, ruleset: &dyn Ruleset, wishes: &Wishes) -> Result<Vec<Entrant>> {
        let mut others = self.players.clone();
        let spare = ruleset.contest().seats() - 1 - others.len();
        for number in 1..=spare {
            let strategy = wishes.strategy.as_deref().or_else(|| usual_strategy(ruleset));
            let strategy = strategy.context("this game does not list its moves, so no built-in strategy can play it; name a bot for each other seat with --player")?;
            let name =
                if spare == 1 { strategy.to_owned() } else { format!("{strategy} {number}") };
            others.push(Entrant::new(&name, Plays::BuiltIn(strategy.to_owned())));
        }
        Ok(others)
    }

    fn process_of(&self, player: &Entrant) -> Option<Subprocess> {
        let Plays::Command(words) = &player.plays else { return None };
        let launch = Launch { words: words.clone(), ..Launch::default() };
        Some(Subprocess::new(launch, self.clock.into(), Arc::clone(&self.supervisor)))
    }
}

pub(super) fn usual_strategy(ruleset: &dyn Ruleset) -> Option<&'static str> {
    if ruleset.strategy(SEARCH).is_ok() { Some(SEARCH) } else { ruleset.opponent() }
}

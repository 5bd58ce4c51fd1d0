//! `pegboard engine`

use std::io;

use anyhow::{Result, ensure};

use super::exit::warn;
use super::progress::Bar;
use crate::base::{Key, announced_seed};
use crate::config::headings::{CLOCK, DEALS};
use crate::config::settings::Roles;
use crate::config::{GameChoice, GameParser, GivenRules, values};
use crate::front::engine::{Dealing, Engine};
use crate::games::{Dealer, Deals};

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  echo '{"type":"new-game","game":"wordle"}' | pegboard engine
  mkfifo in out; pegboard engine mastermind --games 10 <in >out & python3 bot.py >in <out"#)]
pub struct Arguments {
    /// Deal games of this kind, instead of waiting for `new-game` lines
    #[arg(value_parser = GameParser)]
    game: Option<GameChoice>,
    /// How many games to deal [default: 100]
    #[arg(long, value_name = "N", requires = "game", value_parser = values::games)]
    #[arg(help_heading = DEALS)]
    games: Option<u64>,
    /// Any text; the same seed deals the same games [default: random]
    #[arg(long, value_name = "S", requires = "game", help_heading = DEALS)]
    seed: Option<String>,
    /// Random moves that begin each dealt game [default: the game's own]
    #[arg(long, value_name = "N", requires = "game", value_parser = values::opening)]
    #[arg(help_heading = DEALS)]
    opening: Option<u32>,
    /// Errors forgiven in each move of a dealt game [default: 0]
    #[arg(long, value_name = "N", requires = "game", help_heading = CLOCK)]
    retries: Option<u64>,
    #[command(flatten)]
    roles: Roles,
    #[command(flatten)]
    rules: GivenRules,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { game, games, seed, opening, retries, roles, rules } = arguments;
    let input = io::stdin().lock();
    let output = io::stdout().lock();
    let Some(game) = game else {
        let fix = "name one, or put the rules in your `new-game` line";
        ensure!(rules.keys().next().is_none(), "rule flags need a GAME; {fix}");
        let has_roles = roles.role.is_some() || roles.breaker.is_some();
        ensure!(!has_roles, "a role needs a GAME; name one, or ask for it in your `new-game` line");
        return Ok(Engine::new()?.serve(input, output)?);
    };
    let games = games.unwrap_or(values::DEFAULT_GAMES);
    let bar = Bar::new();
    let opened = game.open_alone(&bar)?;
    let settings = opened.settings(&rules)?;
    let game = roles.cast(opened.game.clone())?;
    let seed = announced_seed(seed, &bar)?;
    let dealer = Dealer::new(game.ruleset(&settings)?, Deals::Games(games), Key::from_seed(&seed))?
        .with_opening(opening.unwrap_or(game.usual_opening()))?;
    let mut engine = Engine::dealing(Dealing::new(dealer, retries.unwrap_or(0))?);
    engine.serve(input, output)?;
    engine.check()?;
    if !engine.has_dealt_all() {
        warn("the input ended before the last game did");
    }
    Ok(())
}

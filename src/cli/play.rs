//! `pegboard play`

use std::io;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::progress::Bar;
use super::unquoted::Unquoted;
use crate::base::files::{Size, read_file, shown};
use crate::config::{GameChoice, GameParser, GivenRules, only_rules_of, values};
use crate::front::seated::{Invitation, Opponents, Wishes, table_games};
use crate::front::solving::{guessing_games, lists};
use crate::front::terminal::{AtTable, Console, Lobby, Turns};
use crate::front::{terminal, text_items};
use crate::games::guessing::friendly::Friendly;
use crate::games::guessing::{Kind, Rules};
use crate::protocol::Role;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard play
  pegboard play wordle --hard
  pegboard play mastermind --pegs 6 --colors 8 --role maker
  pegboard play connect-four --player 'python3 bot.py'")]
#[command(mut_args = |flag| only_rules_of(&[guessing_games(), table_games()].concat(), flag))]
pub struct Arguments {
    /// Play one game of this, instead of showing the menu
    #[arg(value_parser = GameParser)]
    game: Option<GameChoice>,
    #[command(flatten)]
    unquoted: Unquoted,
    /// breaker to guess, or maker to keep a secret and give the scores [default: breaker]
    #[arg(long, value_name = "ROLE", value_parser = values::role)]
    role: Option<Role>,
    /// Break this code, instead of a random one
    #[arg(long, value_name = "CODE")]
    secret: Option<String>,
    /// Fill the information menu from this text-items file
    #[arg(long, value_name = "FILE")]
    info: Option<PathBuf>,
    #[command(flatten)]
    opponents: Opponents,
    #[command(flatten)]
    rules: GivenRules,
}

pub fn run(arguments: Arguments) -> Result<()> {
    arguments.unquoted.refuse()?;
    let input = &mut io::stdin().lock();
    let output = &mut anstream::stdout();
    let console = &mut Console { echoes: !input.is_terminal(), input, output };
    let is_guessing =
        |game: &GameChoice| game.built_in().is_some_and(|game| guessing_games().contains(&game));
    let ended = match arguments.game.clone().filter(|game| !is_guessing(game)) {
        Some(game) => at_table(game, arguments, console),
        None => guessing(arguments, console),
    };
    // The end of the input is one way to leave.
    let is_end_of_input = |error: &io::Error| error.kind() == io::ErrorKind::UnexpectedEof;
    match ended {
        Err(error) if error.downcast_ref().is_some_and(is_end_of_input) => Ok(()),
        ended => ended,
    }
}

fn at_table(game: GameChoice, arguments: Arguments, console: &mut Console) -> Result<()> {
    let Arguments { role: None, secret: None, info: None, opponents, rules, .. } = arguments else {
        bail!("--role, --secret and --info are for a guessing game; leave them out");
    };
    Invitation::new(game, rules, &opponents)?.hold(&Wishes::default(), &Bar::new(), |sitting| {
        terminal::play(console, &mut AtTable::new(sitting))?;
        sitting.take_halt().map_or(Ok(()), |halt| Err(halt.into()))
    })?
}

fn guessing(arguments: Arguments, console: &mut Console) -> Result<()> {
    let Arguments { game, role, secret, info, opponents, mut rules, .. } = arguments;
    opponents.refuse("name one, as in `pegboard play connect-four`")?;
    let game = game.as_ref().and_then(GameChoice::built_in);
    if role == Some(Role::Maker) && secret.is_some() {
        bail!("a maker keeps the secret in their head; leave out --secret");
    }
    let items = match info {
        Some(path) => text_items::parse(&read_file(&path, Size::Small)?)
            .map_err(|problem| anyhow!("{} {problem}", shown(&path)))?,
        None => text_items::built_in(),
    };
    let has_word_rules = ["answers", "allowed", "hard"].iter().any(|key| rules.has(key));
    let usual = if has_word_rules { Kind::Wordle } else { Kind::Mastermind };
    let chosen = game.map_or(Ok(usual), |game| Kind::of(game.name()))?;
    let mut settings = lists::settings(&mut rules, chosen, &Bar::new())?;
    let rules = Arc::new(Rules::new(chosen, &settings)?);
    let secret = secret.map(|secret| rules.parse_secret(&secret)).transpose()?;

    if game.is_some() || role.is_some() {
        let game = Friendly::new(&rules, role.unwrap_or(Role::Breaker), secret)
            .map_err(|problem| anyhow!("{problem}"))?;
        terminal::play(console, &mut Turns::new(game))?;
    } else {
        if !chosen.has_words() {
            // The menu may lead to a word game.
            settings = lists::usual(&Bar::new())?;
        }
        Lobby { rules, settings, secret, items }.run(console)?;
    }
    Ok(())
}

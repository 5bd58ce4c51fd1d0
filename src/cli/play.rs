//! `pegboard play`

use std::io;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::progress::Bar;
use crate::base::files::{Size, read_file, shown};
use crate::config::{GivenRules, game_among, only_rules_of, values};
use crate::front::solving::{guessing_games, lists};
use crate::front::terminal::{Console, Lobby};
use crate::front::{terminal, text_items};
use crate::games::GameName;
use crate::games::guessing::friendly::Friendly;
use crate::games::guessing::{Kind, Rules};
use crate::protocol::Role;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard play
  pegboard play wordle --hard
  pegboard play mastermind --pegs 6 --colors 8 --role maker")]
#[command(mut_args = |flag| only_rules_of(&guessing_games(), flag))]
pub struct Arguments {
    /// Play one game of this, instead of showing the menu
    #[arg(value_parser = game_among(guessing_games()), ignore_case = true)]
    game: Option<GameName>,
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
    rules: GivenRules,
}

pub fn run(Arguments { game, role, secret, info, mut rules }: Arguments) -> Result<()> {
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

    let input = &mut io::stdin().lock();
    let output = &mut anstream::stdout();
    let console = &mut Console { echoes: !input.is_terminal(), input, output };
    let ended = if game.is_some() || role.is_some() {
        let game = Friendly::new(&rules, role.unwrap_or(Role::Breaker), secret)
            .map_err(|problem| anyhow!("{problem}"))?;
        terminal::play(console, game).map(drop)
    } else {
        if !chosen.has_words() {
            // The menu may lead to a word game.
            settings = lists::usual(&Bar::new())?;
        }
        Lobby { rules, settings, secret, items }.run(console)
    };
    match ended {
        // The end of the input is one way to leave.
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(()),
        ended => Ok(ended?),
    }
}

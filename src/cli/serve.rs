//! `pegboard serve`

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::exit::{print, remark};
use super::progress::Bar;
use super::unquoted::Unquoted;
use crate::config::{GameChoice, GameParser, GivenRules, only_rules_of};
use crate::front::seated::{Invitation, Opponents, table_games};
use crate::front::solving::{guessing_games, lists};
use crate::front::web;
use crate::front::web::{Games, Tables};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard serve --port 8080
  pegboard serve 'program:python3 othello.py' --player 'python3 bot.py'")]
#[command(mut_args = |flag| only_rules_of(&table_games(), flag))]
pub struct Arguments {
    /// Offer only this table game [default: all the built-in games that a person can play]
    #[arg(value_parser = GameParser)]
    game: Option<GameChoice>,
    #[command(flatten)]
    unquoted: Unquoted,
    /// The port on this computer, or 0 for any that is free
    #[arg(long, value_name = "N", default_value = "8421")]
    port: u16,
    #[command(flatten)]
    opponents: Opponents,
    #[command(flatten)]
    rules: GivenRules,
}

pub fn run(Arguments { game, unquoted, port, opponents, rules }: Arguments) -> Result<()> {
    unquoted.refuse()?;
    let words = lists::usual(&Bar::new())?;
    let game =
        game.filter(|game| !game.built_in().is_some_and(|game| guessing_games().contains(&game)));
    let offers_guessing = game.is_none();
    let mut invitations = Vec::new();
    if let Some(game) = game {
        invitations.push(Invitation::new(game, rules, &opponents)?);
    } else {
        opponents.refuse("name one, as in `pegboard serve connect-four`")?;
        ensure!(
            rules.keys().next().is_none(),
            "a guessing game's rules are chosen on the page; leave them out"
        );
        for game in table_games() {
            invitations.push(Invitation::new(
                GameChoice::BuiltIn(game),
                GivenRules::default(),
                &opponents,
            )?);
        }
    }
    let tables = Tables::new(invitations, Arc::new(Bar::new()))?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
    print(format_args!("http://{}/\n", listener.local_addr()?))?;
    remark("Open that address in a browser. Ctrl-C stops the server and ends its games.");
    Ok(web::serve(listener, Games { words, tables, offers_guessing })?)
}

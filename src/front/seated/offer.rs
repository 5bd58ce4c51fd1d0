//! What the first page says of an invitation, and what it lets a person choose.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::drawings::Drawing;
use super::invitation::{Invitation, Wishes, usual_strategy};
use super::sitting::Sitting;
use crate::base::{Key, Observer};
use crate::games::drawing::boards::Legend;
use crate::games::{AnyGame, Dealer, Deals, Ruleset, SEATS_KEY, Seating};
use crate::process::Clock;
use crate::referee::Seat;

const LADDER: [&str; 4] = ["random", "mcts-10", "mcts-100", "mcts-1000"];
const MOVES_IN_A_PICTURE: u32 = 10;

pub struct Offer {
    pub name: String,
    pub title: String,
    pub legend: Legend,
    pub seat: Seat,
    /// The usual one first.
    pub sizes: Vec<usize>,
    pub players: Vec<String>,
    /// The usual one first. There are none if the players fill the table.
    pub strategies: Vec<&'static str>,
    pub picture: Vec<Drawing>,
}

impl Invitation {
    /// Fails unless a game can begin, and will end even if a bot hangs.
    pub fn offer(&self, observer: &dyn Observer) -> Result<Offer> {
        let clock = Clock::from(self.clock);
        ensure!(
            clock.start_time.is_some() && (clock.move_time.is_some() || clock.game_time.is_some()),
            "a bot that hangs would hold its game for ever; give a time such as 10m in place of `none`"
        );
        self.hold(&Wishes::default(), observer, |_| ())?;
        let (opened, ruleset) = self.open(&Wishes::default(), observer)?;
        let mut sizes = vec![ruleset.contest().seats()];
        if self.players.is_empty() && !self.rules.has(SEATS_KEY) {
            let all = ruleset.contest().sizes();
            sizes.extend(all.all().iter().filter(|&&size| size != ruleset.contest().seats()));
        }
        let mut strategies = Vec::new();
        for name in
            usual_strategy(&*ruleset).into_iter().chain(LADDER).chain(opened.game.strategy_names())
        {
            if sizes[0] > self.players.len() + 1
                && !strategies.contains(&name)
                && ruleset.strategy(name).is_ok()
            {
                strategies.push(name);
            }
        }
        let players = self.players.iter().map(|player| player.name.clone()).collect();
        let (name, title, legend) =
            (opened.game.to_string(), opened.game.title(), opened.game.legend());
        let picture = picture(&opened.game, ruleset).unwrap_or_default();
        Ok(Offer { name, title, legend, seat: self.seat, sizes, players, strategies, picture })
    }
}

/// The table after a few random moves, where anybody may see it and the game lasts that long.
fn picture(game: &AnyGame, ruleset: Arc<dyn Ruleset>) -> Option<Vec<Drawing>> {
    let Seating { occupants, retries, .. } = Seating::empty(ruleset.contest().seats());
    let names = vec![String::new(); occupants.len()];
    let dealer = Dealer::new(ruleset, Deals::Games(1), Key::from_seed("picture"))
        .ok()
        .filter(|_| game.is_public())?;
    let dealer = dealer.with_opening(MOVES_IN_A_PICTURE).ok()?;
    let table = dealer.table(0, occupants, retries).ok()?;
    Some(Sitting::new(game, &dealer, table, 0, names).scene().drawings)
}

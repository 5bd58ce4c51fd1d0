//! Where the engine's games come from: the client asks for each, or the engine deals them.

use std::ops::Range;
use std::sync::Arc;

use super::request::Request;
use crate::base::Key;
use crate::games::{
    AnyGame, AnyStrategy, AnyTable, BadSetting, Dealer, Occupant, Opening, Ruleset, Seating,
    Settings,
};
use crate::referee::{Halt, Seat};

pub enum Source {
    Requests(Requests),
    Dealing(Dealing),
}

/// A table whose open seats are the client's.
pub struct ClientGame {
    pub table: Box<dyn AnyTable>,
    /// Never empty. The client is told of the game's start and end for the first of them.
    pub seats: Vec<Seat>,
    /// The one that was last asked for a move.
    pub asked: Seat,
}

impl ClientGame {
    fn new(table: Box<dyn AnyTable>, seats: Vec<Seat>) -> Self {
        Self { table, asked: seats[0], seats }
    }

    pub fn is_client_out(&self) -> bool {
        self.seats.iter().all(|&seat| self.table.fault(seat).is_some())
    }
}

pub struct Requests {
    /// The game of a request that names none.
    usual_game: AnyGame,
    /// A request without a seed gets the next deal of this run.
    run: Key,
    next_deal: u64,
    /// A client tends to ask for the same game each time, and checking word lists is slow.
    latest: Option<(AnyGame, Settings, Arc<dyn Ruleset>)>,
}

impl Requests {
    pub fn new(usual_game: AnyGame, run: Key) -> Self {
        Self { usual_game, run, next_deal: 0, latest: None }
    }

    pub fn start(&mut self, request: &Request) -> Result<ClientGame, BadSetting> {
        let (run, number) = match &request.seed {
            Some(seed) => (Key::from_seed(seed), 0),
            None => (self.run, self.next_deal),
        };
        let game = request.game(&self.usual_game)?;
        let ruleset = self.ruleset(&game, &request.rules)?;
        let strategies = request.strategies(&game, ruleset)?;
        let deal = request.deal(|| run.deal(number))?;
        let mut client = Vec::new();
        let mut occupants = Vec::with_capacity(strategies.len());
        for (seat, strategy) in (ruleset.contest().first_seat()..).zip(strategies) {
            match strategy {
                Some(name) => occupants.push(Occupant::Strategy(ruleset.strategy(name)?)),
                None => {
                    client.push(seat);
                    occupants.push(Occupant::Open);
                }
            }
        }
        let retries = retries_of(&occupants, u64::MAX);
        let seed = &|seat| run.player_seed(number, seat);
        let opening = Opening::of_deal(request.opening(ruleset)?, || run.deal(number));
        let table = ruleset.table(deal, Seating { occupants, retries, seed, opening })?;
        self.next_deal += 1;
        Ok(ClientGame::new(table, client))
    }

    fn ruleset(&mut self, game: &AnyGame, settings: &Settings) -> Result<&dyn Ruleset, BadSetting> {
        let is_same =
            |other: &AnyGame| other.name() == game.name() && other.breaker == game.breaker;
        let latest = match self.latest.take() {
            Some(latest) if is_same(&latest.0) && latest.1 == *settings => latest,
            _ => (game.clone(), settings.clone(), game.ruleset(settings)?),
        };
        let (.., ruleset) = self.latest.insert(latest);
        Ok(&**ruleset)
    }
}

/// What `pegboard engine GAME` deals. The client takes each seat in turn.
pub struct Dealing {
    dealer: Dealer,
    /// Without one, the client has every seat.
    opponent: Option<AnyStrategy>,
    retries: u64,
    still_to_deal: Range<u64>,
}

impl Dealing {
    pub fn new(dealer: Dealer, retries: u64) -> Result<Self, BadSetting> {
        let (opponent, still_to_deal) = (dealer.opponent()?, 0..dealer.count());
        Ok(Self { dealer, opponent, retries, still_to_deal })
    }

    /// The game comes with the seed for the client's own randomness.
    pub fn next_game(&mut self) -> Result<Option<(ClientGame, u32)>, Halt> {
        let Some(number) = self.still_to_deal.next() else { return Ok(None) };
        let players = self.dealer.contest().seats();
        let place = (number % players as u64) as usize;
        let occupants = Occupant::Open.among(self.opponent.as_ref(), place, players);
        let places = if self.opponent.is_some() { place..place + 1 } else { 0..players };
        let seats = Vec::from_iter(places.map(|place| self.dealer.contest().first_seat() + place));
        let retries = retries_of(&occupants, self.retries);
        let table = self.dealer.table(number, occupants, retries)?;
        let seed = self.dealer.player_seed(number, seats[0]);
        Ok(Some((ClientGame::new(table, seats), seed)))
    }
}

/// A built-in strategy would only repeat its mistake, so it gets no retries.
fn retries_of(occupants: &[Occupant], for_client: u64) -> Vec<u64> {
    let retries = |occupant| if matches!(occupant, &Occupant::Open) { for_client } else { 0 };
    occupants.iter().map(retries).collect()
}

//! A referee with seated players.
//!
//! A seat without a player is open: a person or a client of the engine moves for it. The table
//! runs its players until the game ends or an open seat must move, so every front end is the same
//! loop and none of them knows a rule.

use std::borrow::Cow;
use std::sync::Arc;

use super::game::{Game, Seat, Status};
use super::player::{Ending, Halt, Player, SeatView};
use super::results::{Ranks, table_ranks};
use super::{Answer, Referee, Ruling};

pub struct Table<'p, G: Game> {
    rulebook: Rulebook<G>,
    referee: Referee<G>,
    players: Vec<Option<Box<dyn Player<G> + 'p>>>,
}

/// What is played at a table. Every seat may know it.
pub struct Rulebook<G: Game> {
    pub game: Cow<'static, str>,
    pub rules: Arc<G::Rules>,
}

impl<G: Game> Rulebook<G> {
    pub fn view<'a>(&'a self, referee: &'a Referee<G>, seat: Seat) -> SeatView<'a, G> {
        let view = referee.game().view(seat);
        let is_open = G::is_open(&self.rules);
        let recent_moves = is_open.then(|| referee.record().recent_moves(seat));
        SeatView {
            game: &self.game,
            rules: &self.rules,
            seat,
            seats: referee.seats(),
            view,
            recent_moves,
            open_game: is_open.then(|| referee.game()),
        }
    }
}

impl<'p, G: Game> Table<'p, G> {
    /// `seed` gives the number that each seat gets for its own randomness.
    pub fn new(
        rulebook: Rulebook<G>,
        referee: Referee<G>,
        mut players: Vec<Option<Box<dyn Player<G> + 'p>>>,
        seed: &dyn Fn(Seat) -> u32,
    ) -> Self {
        for (seat, player) in players.iter_mut().enumerate() {
            if let Some(player) = player {
                player.sit(seed(seat));
            }
        }
        Self { rulebook, referee, players }
    }

    pub fn referee(&self) -> &Referee<G> {
        &self.referee
    }

    pub fn view(&self, seat: Seat) -> SeatView<'_, G> {
        self.rulebook.view(&self.referee, seat)
    }

    /// Plays until an open seat must move, and returns that seat, or until the game is over.
    pub fn run(&mut self) -> Result<Option<Seat>, Halt> {
        while self.step()? {}
        Ok(if let Status::Turn(seat) = self.referee.status() { Some(seat) } else { None })
    }

    /// Has one player answer. It is false if an open seat must move, or the game is over.
    pub fn step(&mut self) -> Result<bool, Halt> {
        let seat = match self.referee.status() {
            Status::Turn(seat) => seat,
            Status::Over => return Ok(false),
            Status::Halted => return Err(self.referee.take_halt()),
        };
        let Some(player) = &mut self.players[seat] else { return Ok(false) };
        let answer = player.answer(&self.rulebook.view(&self.referee, seat))?;
        let time = player.answer_time();
        let event = self.referee.record().events().len();
        self.submit(seat, answer);
        if let Some(time) = time {
            self.referee.set_time(event, time);
        }
        Ok(true)
    }

    /// Puts the answer of `seat`, whose turn it must be, to the referee.
    pub fn submit(&mut self, seat: Seat, answer: Answer<G::Action>) -> Ruling {
        let ruling = self.referee.rule(seat, answer);
        if let Some(player) = &mut self.players[seat] {
            player.hear(&ruling);
        }
        if let Ruling::Ejected(_) = ruling {
            self.dismiss(seat, &self.ending(seat));
        }
        ruling
    }

    /// Tells the players who are still seated how the game ended.
    pub fn finish(&mut self) {
        // It is the same for all of them.
        let mut ending = None;
        for seat in 0..self.players.len() {
            if self.referee.record().fault(seat).is_none() {
                let ending = ending.get_or_insert_with(|| self.ending(seat));
                self.dismiss(seat, ending);
            }
        }
    }

    /// The seat must have been ejected, or the game be over.
    pub fn ending(&self, seat: Seat) -> Ending {
        match self.referee.record().fault(seat) {
            Some(fault) => Ending::Forfeit(fault.kind),
            None if self.players.len() == 1 => Ending::Played(Ranks::new()),
            None => Ending::Played(table_ranks(&self.referee.results())),
        }
    }

    fn dismiss(&mut self, seat: Seat, ending: &Ending) {
        let Some(player) = &mut self.players[seat] else { return };
        let evidence = player.leave(&self.rulebook.view(&self.referee, seat), ending);
        if let Some(evidence) = evidence {
            self.referee.attach(seat, evidence);
        }
    }
}

//! The audit notices each way in which a game can be broken.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::*;
use crate::referee::game::Ejection;
use crate::referee::refusal::{ErrorKind, Refusal};
use crate::referee::{Answer, Points, Referee};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    NeverEnds,
    KeepsIllegalMoves,
    ShowsThePrize,
    DependsOnOtherGames,
    BreaksDown,
    TakesTooMany,
    AsksTheEjected,
}

/// Two players take one or two sticks from a pile, for a hidden prize.
#[derive(Clone, PartialEq)]
struct Nim {
    flaw: Flaw,
    sticks: i32,
    mover: Seat,
    prize: u64,
}

impl Game for Nim {
    type Rules = Flaw;
    type Action = i32;
    type View<'a> = (i32, Option<u64>);
    type Illegal = Refusal;

    fn start(flaw: &Arc<Flaw>, _seats: usize, deal: Key) -> Self {
        Self { flaw: **flaw, sticks: 20, mover: 0, prize: deal.stream().below(1000) }
    }

    fn status(&self) -> Status {
        if self.flaw == Flaw::BreaksDown {
            Status::Halted
        } else if self.sticks > 0 {
            Status::Turn(self.mover)
        } else {
            Status::Over
        }
    }

    fn view(&self, _seat: Seat) -> Self::View<'_> {
        (self.sticks, (self.flaw == Flaw::ShowsThePrize).then_some(self.prize))
    }

    fn play(&mut self, &taken: &i32) -> Result<(), Refusal> {
        static MOVES: AtomicU64 = AtomicU64::new(0);
        if !(1..=self.sticks.min(2)).contains(&taken) {
            self.prize += u64::from(self.flaw == Flaw::KeepsIllegalMoves);
            return Err(Refusal::new(ErrorKind::IllegalMove, "take one or two"));
        }
        match self.flaw {
            Flaw::NeverEnds => self.sticks += taken,
            Flaw::TakesTooMany => self.sticks -= 25,
            Flaw::DependsOnOtherGames => self.prize += MOVES.fetch_add(1, Ordering::Relaxed),
            _ => {}
        }
        self.sticks -= taken;
        self.mover = 1 - self.mover;
        Ok(())
    }

    fn eject(&mut self, _: Ejection) {
        if self.flaw != Flaw::AsksTheEjected {
            self.sticks = 0;
        }
    }

    fn score(&self, seat: Seat) -> Points {
        i32::from(seat != self.mover).into()
    }
}

impl Audited for Nim {
    fn move_limit(&self) -> usize {
        20
    }

    fn audit(&self) -> Result<(), String> {
        if self.sticks < 0 { Err("the pile is overdrawn".into()) } else { Ok(()) }
    }

    fn redealt(&self, _seat: Seat, deal: Key) -> Self {
        Self { prize: deal.stream().below(1000), ..self.clone() }
    }
}

/// Each turn tries to take too many, and then takes one. The nineteenth gives up instead.
fn audit_of(flaw: Flaw) -> String {
    let key = Key::from_seed("1");
    let start = || Nim::start(&Arc::new(flaw), 2, key);
    let mut referee = Referee::new(start(), vec![1; 2]);
    for turn in 1..=30 {
        let Status::Turn(seat) = referee.status() else { break };
        referee.rule(seat, Answer::Play { action: 3, note: None });
        if turn == 19 && flaw != Flaw::NeverEnds {
            referee.rule(seat, Answer::GiveUp { note: None });
        } else {
            referee.rule(seat, Answer::Play { action: 1, note: None });
        }
    }
    match audit([start(), start()], 2, referee.record(), key) {
        Ok(_) => "it conforms".to_owned(),
        Err(violation) => violation.to_string(),
    }
}

#[test]
fn each_flaw_of_a_broken_game_is_caught() {
    for (flaw, expected) in [
        (Flaw::None, "it conforms"),
        (Flaw::NeverEnds, "has not ended after 20 moves"),
        (Flaw::KeepsIllegalMoves, "a refused move changed the game"),
        (Flaw::ShowsThePrize, "may not know"),
        (Flaw::DependsOnOtherGames, "lead to another end"),
        (Flaw::BreaksDown, "its rules have broken down"),
        (Flaw::TakesTooMany, "overdrawn"),
        (Flaw::AsksTheEjected, "seat 0 is to move, but is not in the game"),
    ] {
        let found = audit_of(flaw);
        assert!(found.contains(expected), "{flaw:?}: {found}");
    }
}

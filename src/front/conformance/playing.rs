//! Plays one trial, and checks it.

use std::panic;
use std::panic::AssertUnwindSafe;

use serde_json::Value;
use serde_json::value::RawValue;

use super::remote::Remote;
use super::trial::Trial;
use crate::front::bot::BotError;
use crate::games::replay::Moves;
use crate::games::{AnyTable, BadSetting, Deal, Occupant, Ruleset, Seating};
use crate::referee::audit::Violation;
use crate::referee::{FaultKind, Ruling};

/// No game may be longer. Each also has a limit of its own, which its audit checks.
const MAX_MOVES: usize = 100_000;

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error(transparent)]
    Rules(#[from] Violation),
    #[error("the settings were refused: {0}")]
    Refused(#[from] BadSetting),
    #[error("a built-in strategy failed behind the wire: {0}")]
    Wire(#[from] BotError),
    #[error(
        "the strategies move otherwise behind the wire, so a view or a move changes on its way"
    )]
    WireDiffers,
    #[error("the record replays to other results")]
    ReplayDiffers,
    #[error("the code panicked")]
    Panicked,
}

/// A flaw, with the moves that led to it.
pub struct Failure {
    pub flaw: Flaw,
    pub moves: Value,
}

/// What the trials that passed add up to.
#[derive(Default)]
pub struct Totals {
    pub answers: usize,
    /// The games in which no junk was a legal move.
    pub unfinished: usize,
}

impl Trial {
    pub fn play(&self, totals: &mut Totals) -> Result<(), Box<Failure>> {
        let mut record = String::new();
        let checked = catching(|| self.play_and_check(&mut record, totals));
        checked.map_err(|flaw| {
            Box::new(Failure { flaw, moves: serde_json::from_str(&record).unwrap_or_default() })
        })
    }

    /// The `record` is left with the caller, which wants it even after a panic.
    fn play_and_check(&self, record: &mut String, totals: &mut Totals) -> Result<(), Flaw> {
        let ruleset = self.game.ruleset(&self.rules)?;
        let mut table =
            self.table(&*ruleset, self.players.iter().map(|_| Occupant::Open).collect())?;
        let played = catching(|| self.play_over_the_wire(&*ruleset, &mut *table, totals));
        *record = table.moves().to_string();
        played?;

        let (results, story) = (table.results(), table.story());
        // A program's process is free for the audit only once its table has gone.
        drop(table);
        let moves = Moves { record, story: story.as_deref().map(RawValue::get) };
        if ruleset.audit(self.deal(), moves, self.key)? != results {
            return Err(Flaw::ReplayDiffers);
        }
        let strategies =
            Option::<Vec<_>>::from_iter(self.players.iter().map(|player| player.strategy));
        let is_orderly = self.players.iter().all(|player| player.misbehaves.is_none());
        match strategies {
            Some(names) if is_orderly && self.play_in_process(&*ruleset, &names)? != *record => {
                return Err(Flaw::WireDiffers);
            }
            None if results.iter().any(|result| result.fault == Some(FaultKind::Illegal)) => {
                totals.unfinished += 1;
            }
            _ => {}
        }
        Ok(())
    }

    /// A game that does not end, or whose program crashes, is left as it stands. The audit says why.
    fn play_over_the_wire(
        &self,
        ruleset: &dyn Ruleset,
        table: &mut dyn AnyTable,
        totals: &mut Totals,
    ) -> Result<(), Flaw> {
        let first_seat = ruleset.contest().first_seat();
        let remote = |place| Remote::new(self, place, first_seat + place);
        let mut remotes = Vec::from_iter((0..self.players.len()).map(remote));
        let mut moves_left = MAX_MOVES;
        while let Some(seat) = table.run().map_err(Violation::Halted)? {
            let has_crashed =
                self.game.program.as_ref().is_some_and(|program| program.has_crashed());
            if moves_left == 0 || has_crashed || table.fault(seat).is_some() {
                return Ok(());
            }
            totals.answers += 1;
            if remotes[seat - first_seat].take_turn(table)? == Ruling::Accepted {
                moves_left -= 1;
            }
        }
        for remote in &mut remotes {
            remote.leave(table)?;
        }
        Ok(())
    }

    /// Returns the record.
    fn play_in_process(&self, ruleset: &dyn Ruleset, strategies: &[&str]) -> Result<String, Flaw> {
        let mut occupants = Vec::new();
        for name in strategies {
            occupants.push(Occupant::Strategy(ruleset.strategy(name)?));
        }
        let mut table = self.table(ruleset, occupants)?;
        table.run().map_err(Violation::Halted)?;
        Ok(table.moves().to_string())
    }

    fn table(
        &self,
        ruleset: &dyn Ruleset,
        occupants: Vec<Occupant<'static>>,
    ) -> Result<Box<dyn AnyTable>, BadSetting> {
        let retries = vec![self.retries; occupants.len()];
        let seed = &|seat| self.key.player_seed(0, seat);
        ruleset.table(self.deal(), Seating { occupants, retries, seed, opening: None })
    }

    fn deal(&self) -> Deal<'static> {
        Deal::Drawn(self.key.deal(0))
    }
}

fn catching(work: impl FnOnce() -> Result<(), Flaw>) -> Result<(), Flaw> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Flaw::Panicked))
}

//! What the caller of a run decides, beyond the settings that its user gave.

use crate::tournament::entrant::Entrant;
use crate::tournament::journal::Journal;
use crate::tournament::journal::fingerprint::{Coverage, Scope};
use crate::tournament::plan::Plan;

pub trait Policy: Sync {
    fn adapt(&self, _plan: &mut Plan) {}

    /// How closely the players' files are compared with those that the journal has seen.
    fn coverage(&self) -> Coverage {
        Coverage::Sample
    }

    /// The players whose recorded games are to be played again, unasked. It may give them other deals.
    fn players_to_redo(&self, _plan: &mut Plan, _journal: &Journal, _scope: Scope) -> Vec<String> {
        Vec::new()
    }

    /// Adds to what the journal has of the entrants, once play has stopped. Says whether it has.
    fn note_after_play(&self, _entrants: &mut [Entrant], _scope: Scope) -> bool {
        false
    }
}

/// The settings say all.
pub struct Usual;

impl Policy for Usual {}

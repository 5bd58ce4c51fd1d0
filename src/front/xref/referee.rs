//! Whichever referee is to be checked.

use super::{BadInput, Case, CaseFailure, Foreign};
use crate::games::AnyGame;
use crate::referee::Halt;

pub enum Referee {
    /// With the game of a request that names none.
    BuiltIn(AnyGame),
    Foreign(Foreign),
}

impl Referee {
    /// Why it fails the case, if it does. A halt stands apart, since it stops all the cases.
    pub fn failure(&self, case: &Case) -> Result<Option<CaseFailure>, Halt> {
        let output = match self {
            Self::Foreign(foreign) => foreign.answer(case)?,
            Self::BuiltIn(game) => match case.answer(game) {
                Err(CaseFailure::Input(BadInput::Halt(halt))) if !matches!(halt, Halt::Game(_)) => {
                    return Err(halt);
                }
                output => output,
            },
        };
        Ok(output.and_then(|output| case.check(&output)).err())
    }
}

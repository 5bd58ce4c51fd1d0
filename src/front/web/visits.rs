//! The games in progress, each under an address that nobody can guess.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::guard::Refused;
use super::visit::Visit;
use crate::base::{lock, random_seed};

/// Past this, the game that has waited longest is forgotten.
const MAX_GAMES: usize = 500;
const ID_HEX_DIGITS: usize = 24;

/// Requests wait for this lock without a thread, so one slow game cannot use up the threads.
type SharedVisit = Arc<tokio::sync::Mutex<Visit>>;

/// Each visit with its id. The one that was used last is at the back.
#[derive(Default)]
pub struct Visits(Mutex<VecDeque<(String, SharedVisit)>>);

impl Visits {
    /// Returns the visit's new id.
    pub fn add(&self, visit: Visit) -> Result<String, Refused> {
        let mut id = random_seed().map_err(|_| Refused::broken())?;
        id.truncate(ID_HEX_DIGITS);
        let mut visits = lock(&self.0);
        if visits.len() == MAX_GAMES {
            visits.pop_front();
        }
        visits.push_back((id.clone(), SharedVisit::new(visit.into())));
        Ok(id)
    }

    /// Also moves the visit to the back, so that it is the last to be forgotten.
    pub fn find(&self, id: &str) -> Result<SharedVisit, Refused> {
        let mut visits = lock(&self.0);
        let place =
            visits.iter().position(|(known, _)| known == id).ok_or_else(Refused::no_game)?;
        let (id, visit) = visits.remove(place).ok_or_else(Refused::no_game)?;
        visits.push_back((id, Arc::clone(&visit)));
        Ok(visit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::front::web::guessing::Puzzle;

    fn visit() -> Visit {
        let setup = serde_json::from_str(r#"{"game":"mastermind"}"#).unwrap();
        Visit::new(Puzzle::new(setup, &Default::default()).unwrap())
    }

    #[test]
    fn only_the_game_that_waited_longest_is_forgotten() {
        let visits = Visits::default();
        let mut ids = Vec::new();
        for _ in 0..MAX_GAMES {
            ids.push(visits.add(visit()).ok().unwrap());
        }
        assert!(visits.find(&ids[0]).is_ok());
        assert!(visits.add(visit()).is_ok());

        assert!(visits.find(&ids[0]).is_ok());
        assert!(visits.find(&ids[1]).is_err());
        assert!(visits.find(&ids[2]).is_ok());
    }
}

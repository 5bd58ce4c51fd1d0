//! The solver's strategies as players: the four one-step rules, `lookahead` and `optimal`.
//!
//! Each remembers its guess for every position that it has met. It needs only the solver.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::{Arc, Mutex, OnceLock};

use crate::base::{Stream, lock};
use crate::games::guessing::rules::{Code, Row, Rules};
use crate::games::guessing::solver::{Effort, Method, Solver};
use crate::games::guessing::{Action, Guessing};
use crate::games::settings::BadSetting;
use crate::referee::{SeatView, Strategy};

/// Past this many positions, about 100 MB, it forgets them all and starts again.
const MAX_REMEMBERED: usize = 400_000;

pub struct Solving {
    pub solver: Solver,
    /// The guess for each position, under the text of the position's rows.
    guesses: Mutex<HashMap<String, SharedGuess>>,
}

/// The first table that needs a guess works it out, and any other table waits for that search.
type SharedGuess = Arc<OnceLock<Option<Code>>>;

impl Solving {
    /// The engine asks for a player in every game, and a tournament asks once for every entrant. The
    /// players for the latest rules are kept, so that no search is done twice.
    pub fn shared(rules: &Arc<Rules>, method: Method) -> Result<Arc<Self>, BadSetting> {
        static KEPT: Mutex<Vec<Arc<Solving>>> = Mutex::new(Vec::new());
        let is_wanted =
            |player: &&Arc<Self>| player.solver.method == method && player.solver.rules == *rules;
        if let Some(player) = lock(&KEPT).iter().find(is_wanted) {
            return Ok(Arc::clone(player));
        }
        // One thread, since other players may be thinking against a clock. A large board takes a
        // while to set up, so the lock is not held meanwhile.
        let solver = Solver::new(rules, method, Effort::on_one_thread())?;
        let player = Arc::new(Self { solver, guesses: Mutex::default() });
        let mut kept = lock(&KEPT);
        kept.retain(|player| player.solver.rules == *rules);
        kept.push(Arc::clone(&player));
        Ok(player)
    }

    /// The guess to make after `rows`, unless no code fits them.
    pub fn guess(&self, rows: &[Row]) -> Option<Code> {
        *self.shared_guess(rows).get_or_init(|| self.solver.guess(rows))
    }

    /// The map is locked only here, so a long search does not hold up other positions.
    fn shared_guess(&self, rows: &[Row]) -> SharedGuess {
        let mut position = String::new();
        for row in rows {
            // Writing to a string cannot fail.
            let _ = write!(position, "{}={} ", row.guess, row.score.brief());
        }
        let mut guesses = lock(&self.guesses);
        if guesses.len() >= MAX_REMEMBERED {
            guesses.clear();
        }
        Arc::clone(guesses.entry(position).or_default())
    }
}

impl Strategy<Guessing> for Solving {
    fn choose(&self, seen: &SeatView<Guessing>, _chance: &mut Stream) -> Option<Action> {
        self.guess(seen.view.rows).map(|code| Action::Guess(code.text()))
    }
}

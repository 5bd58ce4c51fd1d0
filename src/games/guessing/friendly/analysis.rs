//! The review of a finished game, as far as it gets while a person waits.

use std::sync::Arc;
use std::time::Duration;

use super::Friendly;
use crate::games::guessing::solver::{Appraiser, Effort, Graded, Review};
use crate::games::guessing::{BREAKER, Rules};
use crate::process::Deadline;
use crate::referee::Game;

/// A long game on a large board gets no more of its rows graded after this.
const THINKING_TIME: Duration = Duration::from_secs(3);

impl Friendly {
    /// Whether no answer fits the rows, so that the analysis counts some other words as answers.
    pub fn is_beyond_answers(&self) -> bool {
        Rules::clone(&self.rules).widen_for(self.game.view(BREAKER).rows)
    }

    /// One for each of the first rows, or none if the board is too large for the solver.
    pub fn analysis(&self) -> Vec<Graded> {
        // In a pool that all games shared, a slow analysis would hold up the others.
        let pool = rayon::ThreadPoolBuilder::new().build();
        pool.map(|pool| pool.install(|| self.grade_rows())).unwrap_or_default()
    }

    fn grade_rows(&self) -> Vec<Graded> {
        let rows = self.game.view(BREAKER).rows;
        let mut rules = Rules::clone(&self.rules);
        rules.widen_for(rows);
        let effort = Effort { shares: true, ..Effort::on_one_thread() };
        let Ok(appraiser) = Appraiser::new(&Arc::new(rules), effort) else {
            return Vec::new();
        };
        let deadline = Deadline::within(THINKING_TIME);
        let mut review = Review::new(&appraiser);
        let in_time = rows.iter().take_while(|_| !deadline.has_passed());
        in_time.map_while(|row| review.grade_with_best(row)).collect()
    }
}

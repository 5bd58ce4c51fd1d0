//! The review of a finished game, which can be worked out apart from it, row by row.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Friendly;
use super::computer::Computer;
use crate::games::BadSetting;
use crate::games::guessing::display::judgement::Judged;
use crate::games::guessing::solver::{Appraiser, Effort, Review, start_threads};
use crate::games::guessing::{BREAKER, Row, Rules};
use crate::protocol::Role;
use crate::referee::Game;

pub struct Analysis {
    rules: Arc<Rules>,
    role: Role,
    pub rows: Vec<Row>,
}

impl Friendly {
    /// Whether no answer fits the rows, so that the analysis counts some other words as answers.
    pub fn is_beyond_answers(&self) -> bool {
        Rules::clone(&self.rules).widen_for(self.game.view(BREAKER).rows)
    }

    pub fn analysis(&self) -> Analysis {
        let rows = self.game.view(BREAKER).rows.to_vec();
        Analysis { rules: Arc::clone(&self.rules), role: self.role, rows }
    }
}

impl Analysis {
    /// Hands over each row as soon as it is judged, until `take` has had enough. It fails if the
    /// board is too large for the solver.
    pub fn run(
        &self,
        mut take: impl FnMut(Judged) -> ControlFlow<()> + Send,
    ) -> Result<(), BadSetting> {
        // In a pool that all games shared, a slow analysis would hold up the others.
        start_threads(None)?.install(|| self.judge_rows(&mut take))
    }

    fn judge_rows(
        &self,
        mut take: impl FnMut(Judged) -> ControlFlow<()>,
    ) -> Result<(), BadSetting> {
        let mut rules = Rules::clone(&self.rules);
        rules.widen_for(&self.rows);
        let rules = Arc::new(rules);
        let appraiser = Appraiser::new(&rules, Effort { shares: true, ..Effort::on_one_thread() })?;
        let hinter =
            (self.role == Role::Breaker).then(|| Computer::new(&self.rules)).transpose()?;
        let mut review = Review::new(&appraiser);
        for index in 0..self.rows.len() {
            let advice = hinter.as_ref().map(|hinter| hinter.best_few(&self.rows[..index]));
            let hint = advice.and_then(|advice| Some(advice.best.first()?.code));
            let judged = Judged::new(&mut review, &rules, &self.rows[..=index], hint);
            if judged.is_none_or(|judged| take(judged).is_break()) {
                break;
            }
        }
        Ok(())
    }
}

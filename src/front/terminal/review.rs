//! The review of a finished guessing game, as lines of text.

use std::ops::ControlFlow;
use std::time::Duration;

use super::board;
use super::console::{WIDTH, width, wrapped};
use crate::games::guessing::display::judgement::Judged;
use crate::games::guessing::display::{commentary, summary};
use crate::games::guessing::friendly::Friendly;
use crate::process::Deadline;

/// The person can type nothing meanwhile, so no further row is begun after this.
const THINKING_TIME: Duration = Duration::from_secs(30);
const INDENT: &str = "     ";

pub struct Review {
    judged: Vec<Judged>,
    /// Why some rows have not been judged.
    shortfall: Option<String>,
}

impl Review {
    pub fn new(game: &Friendly) -> Self {
        let analysis = game.analysis();
        let deadline = Deadline::within(THINKING_TIME);
        let mut judged = Vec::new();
        let ran = analysis.run(|guess| {
            judged.push(guess);
            if deadline.has_passed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let shortfall = match ran {
            Err(_too_large) => Some("This board is too large to review.".to_owned()),
            Ok(()) if judged.len() < analysis.rows.len() => Some(format!(
                "The review ran out of time after row {}. `pegboard review` has no limit.",
                judged.len()
            )),
            Ok(()) => None,
        };
        Self { judged, shortfall }
    }

    /// How the game went comes first, so that it is on the first screen of a long review.
    pub fn lines(&self, game: &Friendly) -> Vec<String> {
        let blank = || vec![String::new()];
        if let Some(shortfall) = &self.shortfall {
            return [wrapped(shortfall), blank(), self.rows(game)].concat();
        }
        let overall = summary::in_words(commentary::breaker(game), &game.rules, &self.judged);
        let mut remarks = Vec::from_iter(summary::reckoning(&self.judged));
        remarks.extend(commentary::beyond_answers(game).map(String::from));
        [wrapped(&overall), blank(), self.rows(game), blank(), wrapped(&remarks.join("\n"))]
            .concat()
    }

    /// Each row with its verdict, and under a mistake the reason.
    fn rows(&self, game: &Friendly) -> Vec<String> {
        if self.judged.is_empty() {
            return board::all_rows(game);
        }
        let drawn = board::brief_rows(game);
        let columns = drawn.iter().map(|row| width(row)).max().unwrap_or(0);
        let indented =
            textwrap::Options::new(WIDTH).initial_indent(INDENT).subsequent_indent(INDENT);
        let mut lines = Vec::new();
        for (row, guess) in drawn.iter().zip(&self.judged) {
            let (verdict, narrowing) = (guess.verdict.word(), guess.narrowing(&game.rules));
            lines.push(format!("{}  {verdict}: {narrowing}", board::padded(row, columns)));
            if guess.verdict.is_a_mistake() {
                let advice = summary::advice(&game.rules, guess);
                lines.extend(textwrap::wrap(&advice, &indented).into_iter().map(String::from));
            }
        }
        lines.extend(drawn.into_iter().skip(self.judged.len()));
        lines
    }
}

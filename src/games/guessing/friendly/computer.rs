//! The computer's side of a friendly game: the secrets it deals, its guesses and its hints.

use std::io;
use std::sync::Arc;

use crate::base::{Key, Stream, Unwatched, random_seed};
use crate::games::BadSetting;
use crate::games::guessing::rules::Code;
use crate::games::guessing::solver::{Advice, Method, Question, Rule};
use crate::games::guessing::strategies::solving::Solving;
use crate::games::guessing::{Action, Codes, Guessing, Row, Rules};
use crate::referee::{SeatView, Strategy};

const HINTS: usize = 3;
/// In hard mode, a one-step rule gets stuck among words such as BATCH, HATCH and WATCH. A search
/// this wide finds every built-in answer in six guesses.
const HARD_MODE_WIDTH: usize = 20;
/// With more answers, that search would keep a person waiting.
const MOST_ANSWERS_SEARCHED: u64 = 3500;

pub fn deal_secret(rules: &Rules) -> io::Result<Code> {
    loop {
        let secret = rules.drawn_secret(Key::from_seed(&random_seed()?));
        match &rules.codes {
            Codes::Words(lists) if !lists.suits_a_person(&secret) => {}
            _ => return Ok(secret),
        }
    }
}

/// One player makes the guesses and gives the hints, so that the two agree.
pub struct Computer(Arc<Solving>);

impl Computer {
    pub fn new(rules: &Arc<Rules>) -> Result<Self, BadSetting> {
        if rules.hard
            && rules.secret_count() <= MOST_ANSWERS_SEARCHED
            && let Codes::Words(lists) = &rules.codes
        {
            // Its plan must not rest on a word that it will not say.
            let codes = Codes::Words(Arc::new(lists.without_offensive()));
            let polite = Arc::new(Rules { codes, ..Rules::clone(rules) });
            if let Ok(search) =
                Solving::shared(&polite, Method::Lookahead { width: HARD_MODE_WIDTH })
            {
                return Ok(Self(search));
            }
        }
        Solving::shared(rules, Method::OneStep(Rule::Entropy)).map(Self)
    }

    pub fn best_few(&self, rows: &[Row]) -> Advice {
        let question = Question { rows, top: HINTS, tried: &[], lists_all: false };
        self.0.solver.advise(&question, &Unwatched)
    }
}

impl Strategy<Guessing> for Computer {
    /// Unlike the strategy behind it, it never says an offensive word, and its last guess can win.
    fn choose(&self, seen: &SeatView<Guessing>, _chance: &mut Stream) -> Option<Action> {
        let rows = seen.view.rows;
        let mut guess = self.0.guess(rows)?;
        if rows.len() + 1 == seen.rules.max_guesses || seen.rules.is_offensive(&guess) {
            guess = self.best_few(rows).best.first()?.code;
        }
        Some(Action::Guess(guess.text()))
    }
}

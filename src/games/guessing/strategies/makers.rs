//! The strategies that make a code: `honest` and `adversary`.

use std::ops::ControlFlow;

use crate::base::Stream;
use crate::games::guessing::rules::Row;
use crate::games::guessing::{Action, Guessing};
use crate::games::named::Named;
use crate::referee::{SeatView, Strategy};

pub fn all() -> Vec<Named<Guessing>> {
    vec![Named::new("honest", Honest), Named::new("adversary", Adversary)]
}

/// It keeps one secret, and scores truthfully.
struct Honest;

impl Strategy<Guessing> for Honest {
    fn choose(&self, seen: &SeatView<Guessing>, chance: &mut Stream) -> Option<Action> {
        // It draws from a copy, so every move of a game draws the same secret.
        let secret = seen.rules.secret(chance.clone().below(seen.rules.secret_count()));
        Some(giving(seen.rules.scoring.row(&secret, &seen.view.unscored?)))
    }
}

/// It has no secret. It gives the score that leaves the most codes possible.
struct Adversary;

impl Strategy<Guessing> for Adversary {
    fn choose(&self, seen: &SeatView<Guessing>, _chance: &mut Stream) -> Option<Action> {
        let guess = seen.view.unscored?;
        let mut parts: Vec<(Row, u64)> = Vec::new();
        let _ = seen.rules.visit_fitting(seen.view.rows, &mut |code| {
            let row = seen.rules.scoring.row(&code, &guess);
            match parts.iter_mut().find(|(known, _)| *known == row) {
                Some((_, codes)) => *codes += 1,
                None => parts.push((row, 1)),
            }
            ControlFlow::Continue(())
        });
        // Of equal parts it takes the first, but it admits a win only when it must.
        let (row, _) = parts.into_iter().rev().max_by_key(|&(row, codes)| (codes, !row.solved))?;
        Some(giving(row))
    }
}

fn giving(row: Row) -> Action {
    Action::Score { score: row.score, solved: Some(row.solved) }
}

//! A player's review, or else why its card and its feedback page have none.

use crate::front::review::{Games, PlayerReview, Reviews};
use crate::tournament::{Figures, Results};

pub enum Reviewed<'a> {
    Yes(&'a PlayerReview),
    /// It holds a sentence that gives the reason.
    No(&'static str),
    /// Nobody would look for a review of this game, or of an entrant that has nothing to run.
    NotExpected,
}

impl<'a> Reviewed<'a> {
    pub fn of(player: &String, results: &Results, reviews: Option<&'a Reviews>) -> Self {
        let Results { plan, standings, .. } = results;
        let Some(reviews) = reviews else {
            let figures = standings.row(player).map(|row| &row.figures);
            return match figures {
                Some(Figures::Guesses { .. }) if plan.game.breaker.is_some() => Self::NotExpected,
                Some(Figures::Guesses { .. }) if Games::can_remove_luck(plan) => {
                    Self::No("No review: it failed, and `pegboard review` says why.")
                }
                Some(Figures::Guesses { .. }) => {
                    Self::No("No review: on a board this large it would be too rough.")
                }
                _ => Self::NotExpected,
            };
        };
        if standings.verdict.cheaters.contains(player) {
            Self::No("No review: the bot was disqualified.")
        } else if standings.never_moved.contains(player) {
            Self::No("No review: the bot never made a guess.")
        } else if standings.dead.contains_key(player) {
            Self::No("No review: the bot was taken for dead.")
        } else if reviews.left_out.contains(player) {
            Self::No("No review: it took too long. `pegboard review` has no limit.")
        } else {
            reviews.of(player).map_or(Self::NotExpected, Self::Yes)
        }
    }
}

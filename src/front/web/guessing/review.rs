//! The review under a finished game. A thread works it out, so that the last step need not wait.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use maud::{Markup, html};

use super::rows;
use crate::base::lock;
use crate::games::guessing::Rules;
use crate::games::guessing::display::judgement::Judged;
use crate::games::guessing::display::{commentary, summary};
use crate::games::guessing::friendly::Friendly;

/// Its thread stops at the next row once this is dropped.
pub struct Review {
    row_count: usize,
    progress: Arc<Mutex<Progress>>,
}

#[derive(Default)]
struct Progress {
    judged: Vec<Judged>,
    has_ended: bool,
}

impl Review {
    /// `None` for a game without a row.
    pub fn begin(game: &Friendly) -> Option<Self> {
        let analysis = game.analysis();
        if analysis.rows.is_empty() {
            return None;
        }
        let review = Self { row_count: analysis.rows.len(), progress: Arc::default() };
        let wanted = Arc::downgrade(&review.progress);
        tokio::task::spawn_blocking(move || {
            // The page tells of any rows that are missing at the end.
            let _ = analysis.run(|judged| {
                let Some(progress) = wanted.upgrade() else { return ControlFlow::Break(()) };
                lock(&progress).judged.push(judged);
                ControlFlow::Continue(())
            });
            if let Some(progress) = wanted.upgrade() {
                lock(&progress).has_ended = true;
            }
        });
        Some(review)
    }

    /// The script fetches it again for as long as it is pending.
    pub fn section(&self, game: &Friendly) -> Markup {
        let Progress { judged, has_ended } = &*lock(&self.progress);
        let rules = &game.rules;
        let is_whole = judged.len() == self.row_count;
        let worst = summary::worst(judged).filter(|_| is_whole);
        html! {
            section.card.analysis data-pending[!is_whole && !has_ended] {
                h2 { "Guess by guess" }
                p.overall {
                    @if is_whole {
                        (summary::overall(commentary::breaker(game), judged))
                        @if let Some(worst) = worst { " " strong { (summary::blame(worst)) } " " (worst.reason(rules)) }
                    } @else if *has_ended {
                        "The rows from " (judged.len() + 1) " on cannot be reviewed."
                    } @else {
                        "Reviewing row " (judged.len() + 1) " of " (self.row_count) "…"
                    }
                }
                ol.board style={ "--length: " (rules.length()) } {
                    @for guess in judged {
                        (one_guess(rules, guess, worst.is_some_and(|worst| worst.number == guess.number)))
                    }
                }
                @if is_whole {
                    p.faint { (summary::narrowing_key(rules)) " " (commentary::beyond_answers(game).unwrap_or_default()) }
                    (figures(judged))
                }
            }
        }
    }
}

fn one_guess(rules: &Rules, guess: &Judged, is_worst: bool) -> Markup {
    let is_mistake = guess.verdict.is_a_mistake();
    html! {
        li.worst[is_worst] {
            div.played { span.number { (guess.number) } (rows::scored(rules, &guess.row)) }
            p.judged {
                b.verdict.mistake[is_mistake] { (guess.verdict.word()) } " " (guess.narrowing(rules))
            }
            @if is_mistake || is_worst {
                p.advice { (guess.reason(rules)) }
                @if let Some(better) = &guess.better {
                    p.advice { "Better: " (rows::unscored(rules, &better.code)) (better.aside(rules)) }
                }
            }
        }
    }
}

fn figures(judged: &[Judged]) -> Markup {
    html! {
        details {
            summary { "The figures" }
            p { (summary::KEY) " Hint's first suggestion counts as a best choice." }
            table {
                thead { tr { th.text { "Row" } th { "Cost, in guesses" } th { "Luck, in guesses" } } }
                tbody {
                    @for guess in judged {
                        tr {
                            th.text scope="row" { (guess.number) }
                            td { (summary::guesses(guess.cost)) }
                            td { (summary::guesses(guess.luck)) }
                        }
                    }
                }
            }
            p { (summary::reckoning(judged).unwrap_or_default()) }
        }
    }
}

//! Ranks the players of a game that is played alone, by their mean scores.

use std::cmp::Ordering;

use super::finish::Finish;
use super::measure::{Measure, unranked_row};
use super::rows::{Figures, Row};
use super::scoreboard::Scoreboard;
use super::statistics::{Lead, Sample, Shape, cut_to};
use crate::base::text::to_three_decimals;
use crate::games::{Aim, Contest};
use crate::referee::Points;
use crate::tournament::plan::{Penalty, Plan};
use crate::tournament::schedule::EntrantId;

pub struct ByMean<'a> {
    plan: &'a Plan,
    board: &'a Scoreboard,
    aim: Aim,
    players: Vec<Scorer>,
}

struct Scorer {
    entrant: EntrantId,
    total: Points,
    scores: Sample,
}

impl Scorer {
    fn mean(&self) -> f64 {
        self.total.get() / self.scores.count as f64
    }
}

impl<'a> ByMean<'a> {
    pub fn new(plan: &'a Plan, board: &'a Scoreboard, field: &[EntrantId], aim: Aim) -> Self {
        let mut by_mean = Self { plan, board, aim, players: Vec::new() };
        for &entrant in field {
            let total = Points::total(by_mean.scores(entrant));
            let scores: Sample = by_mean.scores(entrant).map(Points::get).collect();
            if scores.count > 0 {
                by_mean.players.push(Scorer { entrant, total, scores });
            }
        }
        by_mean
    }

    fn interval(&self, scorer: &Scorer) -> [f64; 2] {
        let contest = Contest::Alone(self.aim);
        let interval = scorer.scores.interval(Shape::of(&contest));
        cut_to(contest.possible_means(), interval).map(to_three_decimals)
    }

    fn scores(&self, entrant: EntrantId) -> impl Iterator<Item = Points> {
        self.by_deal(entrant).flatten().filter_map(Finish::score)
    }

    fn guesses(&self, scorer: &Scorer, unsolved: u16) -> Figures {
        let mut histogram = vec![0; usize::from(unsolved) - 1];
        let mut worst = 0;
        for score in self.scores(scorer.entrant) {
            let guesses = score.get() as u16;
            worst = worst.max(guesses);
            if guesses < unsolved {
                histogram[usize::from(guesses) - 1] += 1;
            }
        }
        Figures::Guesses {
            solved: histogram.iter().sum(),
            total_guesses: scorer.total,
            mean: to_three_decimals(scorer.mean()),
            interval: self.interval(scorer),
            worst,
            histogram,
        }
    }

    /// `None` for a game that is missing. An entrant's lane has the entrant's own number.
    fn by_deal(&self, entrant: EntrantId) -> impl Iterator<Item = Option<Finish>> {
        self.board.slots(entrant).map(|slot| self.board.finish(slot, 0))
    }
}

impl Measure for ByMean<'_> {
    fn player_count(&self) -> usize {
        self.players.len()
    }

    fn best_first(&self, one: usize, other: usize) -> Ordering {
        self.aim
            .better()
            .best_first(self.players[one].mean().total_cmp(&self.players[other].mean()))
    }

    /// The test is paired: it looks at the lead on each deal that both have played.
    fn lead(&self, first: usize, next: usize) -> Lead {
        let [first, next] = [first, next].map(|player| self.by_deal(self.players[player].entrant));
        let leads = first.zip(next).filter_map(|(first, next)| {
            Some(self.aim.better().merit(first?.score()?.get() - next?.score()?.get()))
        });
        let contest = Contest::Alone(self.aim);
        Lead::paired(leads, Shape::of(&contest), contest.possible_means())
    }

    fn unranked_row(&self, player: usize) -> Row {
        let scorer = &self.players[player];
        let figures = match self.aim {
            Aim::FewGuesses { unsolved } => self.guesses(scorer, unsolved),
            Aim::ManyGuesses { .. } | Aim::Score { .. } => Figures::Score {
                total_score: scorer.total,
                mean: to_three_decimals(scorer.mean()),
                interval: self.interval(scorer),
            },
        };
        let finishes = self.by_deal(scorer.entrant).flatten();
        let mut row = unranked_row(&self.plan.entrants[scorer.entrant].name, finishes, figures);
        if self.plan.penalty == Penalty::Forfeits {
            row.by_deal = self.scores(scorer.entrant).map(Points::get).collect();
        }
        row
    }
}

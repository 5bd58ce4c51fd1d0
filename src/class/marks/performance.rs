//! What an entrant made of its games, with the luck taken out where the game allows.

use crate::base::text::{quoted, to_three_decimals};
use crate::games::Contest;
use crate::tournament::{Figures, Row, Shape};

/// What a second look at a player's moves has shown. Only a guessing game allows one.
#[derive(Default)]
pub struct Hindsight<'a> {
    pub without_luck: Option<WithoutLuck<'a>>,
    /// It has played every secret, and has no chance in it.
    pub is_exact: bool,
}

pub struct WithoutLuck<'a> {
    pub by_deal: &'a [f64],
    pub mean: f64,
    pub interval: Option<[f64; 2]>,
}

pub struct Performance<'a> {
    pub row: &'a Row,
    pub by_deal: &'a [f64],
    /// Of its leads over a baseline, deal by deal.
    pub shape: Shape,
    pub mean: Mean,
}

#[derive(Clone)]
pub struct Mean {
    /// As it is shown, so that a student can see that a threshold was judged rightly.
    pub value: f64,
    /// `None` after a single deal.
    pub interval: Option<[f64; 2]>,
    /// What it is called.
    pub measure: String,
    pub basis: Basis,
}

/// What a mean rests on.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    Sample,
    /// All the games that there are.
    Everything,
    /// Deals that were all the same game.
    Repeats,
    /// The games of a dead bot, which would forfeit any more.
    Forfeits,
}

impl<'a> Performance<'a> {
    pub fn new(row: &'a Row, contest: &Contest, hindsight: Hindsight<'a>, is_dead: bool) -> Self {
        let Hindsight { without_luck, is_exact } = hindsight;
        let by_deal = without_luck.as_ref().map_or(&row.by_deal[..], |known| known.by_deal);
        let shape = if without_luck.is_some() { Shape::LeadInLosses } else { Shape::of(contest) };
        let (value, mut interval, measure) = match (without_luck, &row.figures) {
            (Some(WithoutLuck { mean, interval, .. }), _) => (mean, interval, "mean without luck"),
            (None, &Figures::Share { share, interval, .. }) => {
                (share, Some(interval), "share of the points")
            }
            (None, figures) => {
                let (mean, interval) = figures.estimate();
                (mean, Some(interval).filter(|_| by_deal.len() > 1), "mean")
            }
        };
        let mut basis = if row.has_repeats() { Basis::Repeats } else { Basis::Sample };
        if is_dead {
            basis = Basis::Forfeits;
        } else if is_exact {
            (basis, interval) = (Basis::Everything, Some([value; 2]));
        }
        Self { row, by_deal, shape, mean: Mean::new(value, interval, measure.to_owned(), basis) }
    }

    /// `None` if no game with that baseline counts.
    pub fn mean_against(&self, baseline: &str) -> Option<Mean> {
        let pairing = self.row.pairings.get(baseline)?;
        let measure = format!("{} against {}", self.mean.measure, quoted(baseline));
        let basis = match self.mean.basis {
            Basis::Forfeits => Basis::Forfeits,
            _ if pairing.is_one_sample => Basis::Repeats,
            _ => Basis::Sample,
        };
        Some(Mean::new(pairing.mean, Some(pairing.interval), measure, basis))
    }

    /// Giving up is one too.
    pub fn faults(&self) -> u64 {
        self.row.faults.values().sum()
    }
}

impl Mean {
    fn new(value: f64, interval: Option<[f64; 2]>, measure: String, basis: Basis) -> Self {
        let interval = interval.filter(|ends| ends.iter().all(|end| end.is_finite()));
        let interval = interval.map(|ends| ends.map(to_three_decimals));
        Self { value: to_three_decimals(value), interval, measure, basis }
    }
}

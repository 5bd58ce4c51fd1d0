//! Reviews every game of a tournament: each player's mean with the luck taken out, and where it lost most.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::games::{CannotReview, Games, Played};
use crate::base::Observer;
use crate::base::text::to_three_decimals;
use crate::games::guessing::Row;
use crate::games::guessing::solver::{Appraiser, Care, Review};
use crate::process::Deadline;
use crate::tournament::{Sample, Shape};

/// Where time is limited.
const MOST_TIME_EACH: Duration = Duration::from_secs(10);
const COSTLIEST: usize = 5;
/// A smaller loss is a rounding error.
const LEAST_LOSS: f64 = 1e-9;

/// In the shape that `--json` prints.
#[derive(Serialize)]
pub struct Reviews {
    /// The mean that best play needs.
    pub best_expected: f64,
    /// Whether every figure came from complete searches.
    pub exact: bool,
    /// The lowest `expected_mean` comes first.
    pub players: Vec<PlayerReview>,
    /// For want of time.
    #[serde(skip)]
    pub left_out: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PlayerReview {
    pub name: String,
    pub games: usize,
    pub mean: f64,
    /// In a game, on average. It is not rounded, so that it gives back the total.
    pub lost: f64,
    pub expected_mean: f64,
    /// `None` after a single game.
    pub interval: Option<[f64; 2]>,
    pub costliest: Vec<Slip>,
    /// Each game's guesses with the luck taken out, in the order of their numbers.
    #[serde(skip)]
    pub by_game: Vec<f64>,
    #[serde(skip)]
    pub(super) is_exact: bool,
}

/// A position in which a player has lost, by making a certain guess or none.
#[derive(Clone, Serialize, Deserialize)]
pub struct Slip {
    /// As `hint` takes them.
    pub rows: Vec<String>,
    pub remaining: usize,
    /// `None` if the game ended there, unsolved.
    pub code: Option<String>,
    pub best: String,
    /// Each time.
    pub lost: f64,
    pub times: usize,
    #[serde(skip)]
    pub telling: Telling,
}

/// What a sentence about a slip needs, and `--json` does not print.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Telling {
    /// The number of the first game in which it happened.
    pub game: u64,
    /// The rows before it, in words.
    pub earlier: Vec<String>,
    /// Whether those had ruled `best` out as the secret.
    pub is_best_a_probe: bool,
}

/// What one game lost in each position that it reached.
struct Losses {
    by_turn: Vec<f64>,
    is_exact: bool,
}

impl Reviews {
    /// With a `time`, a player whose games take more than their share of it is left out. It uses the
    /// threads of the current pool.
    pub fn new(
        games: &Games,
        appraiser: &Appraiser,
        time: Option<Duration>,
        progress: &dyn Observer,
    ) -> Result<Self, CannotReview> {
        let best_expected = Review::new(appraiser).guesses_needed();
        progress.begin("reviews", games.by_player.values().map(|games| games.len() as u64).sum());
        let mut reviews = Self::of_nobody(best_expected);
        let worst = (games.rules.max_guesses + 1) as f64;
        let start = Instant::now();
        for (number, (name, played)) in (1..).zip(&games.by_player) {
            // Time that the earlier players have not needed is passed on.
            let share = |time: Duration| {
                (time * number / games.by_player.len() as u32).saturating_sub(start.elapsed())
            };
            let deadline = Deadline::after(time.map(|time| share(time).min(MOST_TIME_EACH)));
            let care = games.care_for(played);
            let grade = |played| {
                progress.advance(1);
                (!deadline.has_passed()).then(|| losses(Review::with_care(appraiser, care), played))
            };
            match played.par_iter().map(grade).collect::<Option<Result<Vec<_>, _>>>().transpose()? {
                Some(losses) => {
                    let costliest = costliest(appraiser, care, played, &losses);
                    reviews.add(PlayerReview {
                        costliest,
                        ..reviews.sum_up(name, played, &losses, worst)
                    });
                }
                None => reviews.left_out.push(name.clone()),
            }
        }
        Ok(reviews)
    }

    pub(super) fn of_nobody(best_expected: f64) -> Self {
        Self { best_expected, exact: true, players: Vec::new(), left_out: Vec::new() }
    }

    pub(super) fn add(&mut self, review: PlayerReview) {
        self.exact &= review.is_exact;
        let place = self
            .players
            .partition_point(|other| (other.lost, &other.name) < (review.lost, &review.name));
        self.players.insert(place, review);
    }

    /// All but the costliest positions.
    fn sum_up(&self, name: &str, played: &[Played], losses: &[Losses], worst: f64) -> PlayerReview {
        let totals = Vec::from_iter(losses.iter().map(|losses| losses.by_turn.iter().sum::<f64>()));
        let count = played.len() as f64;
        let lost = totals.iter().sum::<f64>() / count;
        let charges: usize = played.iter().map(|game| game.charge).sum();
        let with_best = |lost: f64| to_three_decimals((self.best_expected + lost).min(worst));
        PlayerReview {
            name: name.to_owned(),
            games: played.len(),
            mean: to_three_decimals(charges as f64 / count),
            lost,
            expected_mean: with_best(lost),
            // Nobody does better than best play, though an estimate of that may be a little high.
            interval: (totals.len() > 1)
                .then(|| Sample::from_iter(totals.iter().copied()).interval(Shape::Losses))
                .map(|ends| ends.map(|end| with_best(end.max(lost.min(0.0))))),
            costliest: Vec::new(),
            by_game: totals.iter().map(|lost| self.best_expected + lost).collect(),
            is_exact: losses.iter().all(|losses| losses.is_exact),
        }
    }

    /// A position's rows can give its secret away.
    pub fn leave_positions_out(&mut self) {
        for player in &mut self.players {
            player.costliest.clear();
        }
    }

    pub fn of(&self, name: &str) -> Option<&PlayerReview> {
        self.players.iter().find(|player| player.name == name)
    }
}

/// An unsolved game also loses what it is charged beyond its guesses and what was still needed.
fn losses(mut review: Review, played: &Played) -> Result<Losses, CannotReview> {
    let mut losses = Losses { by_turn: Vec::new(), is_exact: true };
    for row in &played.rows {
        let graded = review.grade(row).ok_or(CannotReview::DamagedGame(played.number))?;
        losses.by_turn.push(graded.lost);
        losses.is_exact &= graded.exact;
    }
    if !review.is_solved() {
        losses
            .by_turn
            .push(played.charge as f64 - played.rows.len() as f64 - review.guesses_needed());
    }
    Ok(losses)
}

/// By what they lost in all the games together.
fn costliest(appraiser: &Appraiser, care: Care, played: &[Played], losses: &[Losses]) -> Vec<Slip> {
    let mut times = HashMap::new();
    for (game, losses) in played.iter().zip(losses) {
        for (turn, &lost) in
            losses.by_turn.iter().enumerate().filter(|&(_, &lost)| lost > LEAST_LOSS)
        {
            let code = game.rows.get(turn).map(|row| row.guess);
            times.entry((&game.rows[..turn], code)).or_insert((lost, 0usize)).1 += 1;
        }
    }
    let mut slips = Vec::from_iter(times);
    let in_all = |&(lost, times): &(f64, usize)| lost * times as f64;
    slips.sort_by(|one, other| {
        in_all(&other.1).total_cmp(&in_all(&one.1)).then(one.0.cmp(&other.0))
    });
    let mut costliest = Vec::new();
    for ((rows, code), (lost, times)) in slips.into_iter().take(COSTLIEST) {
        let mut review = Review::with_care(appraiser, care);
        for row in rows {
            review.grade(row);
        }
        let Some(best) = review.best_guess() else { continue };
        let has_it = |game: &&Played| {
            game.rows.starts_with(rows) && game.rows.get(rows.len()).map(|row| row.guess) == code
        };
        let telling = Telling {
            game: played.iter().find(has_it).map_or(0, |game| game.number),
            earlier: rows.iter().map(|row| format!("{} ({})", row.guess, row.score)).collect(),
            is_best_a_probe: !Row::all_fit(rows, &best),
        };
        costliest.push(Slip {
            rows: rows.iter().map(Row::typed).collect(),
            remaining: review.remaining(),
            code: code.map(|code| code.to_string()),
            best: best.to_string(),
            lost: to_three_decimals(lost),
            times,
            telling,
        });
    }
    costliest
}

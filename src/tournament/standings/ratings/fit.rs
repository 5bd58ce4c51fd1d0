//! Bradley-Terry ratings on the Elo scale, with intervals that treat one deal's games as one sample.
//!
//! A player rated `d` above another beats it with probability `1 / (1 + e^-d)`. Newton's method
//! finds the likeliest ratings, and the sandwich estimator, clustered by deal, gives their spread.

use std::f64::consts::LN_10;

use super::matrix::{Matrix, dot_product};
use super::noise::{Noise, Surprises};
use crate::tournament::standings::finish::Finish;
use crate::tournament::standings::rows::Tally;
use crate::tournament::standings::statistics::{Lead, critical_value};

const ELO_PER_UNIT: f64 = 400.0 / LN_10;
/// The margin shown when too few deals have been played to tell, in Elo.
const WIDEST_MARGIN: f64 = 2000.0;
/// Newton's method stops after this many steps, or once no strength moves by as much as `SETTLED`.
const MAX_STEPS: usize = 200;
const SETTLED: f64 = 1e-9;

/// Two players at one table.
#[derive(Clone, Copy)]
pub struct Meeting {
    deal: u64,
    players: (usize, usize),
    /// For the first of the two players.
    outcome: Tally,
}

impl Meeting {
    /// `seats` has each seat's player, and how that player finished.
    pub fn all_at_table(deal: u64, seats: &[(usize, Finish)]) -> Vec<Self> {
        let mut meetings = Vec::new();
        for (seat, &(b, b_finish)) in seats.iter().enumerate() {
            for &(a, a_finish) in &seats[..seat] {
                meetings.push(Self {
                    deal,
                    players: (a, b),
                    outcome: Tally::of_meeting(a_finish, b_finish),
                });
            }
        }
        meetings
    }
}

/// Each player's wins, draws and losses against each other player.
pub fn tallies(players: usize, meetings: impl Iterator<Item = Meeting>) -> Vec<Vec<Tally>> {
    let mut tallies = vec![vec![Tally::default(); players]; players];
    for Meeting { players: (a, b), outcome, .. } in meetings {
        tallies[a][b].add(outcome);
        tallies[b][a].add(outcome.reversed());
    }
    tallies
}

pub struct Ratings {
    /// The ratings before they are put on the Elo scale. They sum to zero.
    strengths: Vec<f64>,
    tallies: Vec<Vec<Tally>>,
    /// The inverse of the curvature. It says how far a surprise in the points moves the strengths.
    sensitivity: Matrix,
    /// That, times the noise in the points.
    weighted_noise: Matrix,
    critical_value: f64,
}

impl Ratings {
    /// `meetings` is called twice, so that the meetings of a large league need not be stored.
    pub fn fit<I: Iterator<Item = Meeting>>(players: usize, meetings: impl Fn() -> I) -> Self {
        let mut ratings = Self {
            strengths: vec![0.0; players],
            tallies: tallies(players, meetings()),
            sensitivity: Matrix::filled(0, 0.0),
            weighted_noise: Matrix::filled(0, 0.0),
            critical_value: 0.0,
        };
        ratings.sensitivity = ratings.maximise_likelihood().inverse();
        let noise = ratings.noise(meetings());
        ratings.weighted_noise = ratings.sensitivity.times(&noise.covariance);
        ratings.critical_value = critical_value(noise.degrees_of_freedom as f64);
        ratings
    }

    /// Every two players, once.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        (0..self.strengths.len()).flat_map(|b| (0..b).map(move |a| (a, b)))
    }

    /// The points that the strengths predict for `a` in one game against `b`.
    fn expected(&self, a: usize, b: usize) -> f64 {
        1.0 / (1.0 + (self.strengths[b] - self.strengths[a]).exp())
    }

    /// Each player is given one drawn game, shared among all the others. That keeps ratings finite
    /// after a clean sweep, and links players who never met.
    fn virtual_games_per_pair(&self) -> f64 {
        1.0 / (self.strengths.len() as f64 - 1.0)
    }

    /// Moves the strengths to their likeliest values. Returns the curvature there.
    fn maximise_likelihood(&mut self) -> Matrix {
        let mut steps_left = MAX_STEPS;
        loop {
            let (surprises, curvature) = self.surprises_and_curvature();
            let changes = curvature.roughly_solve(&surprises);
            let largest = changes.iter().map(|change| change.abs()).fold(0.0, f64::max);
            if largest < SETTLED || steps_left == 0 {
                return curvature;
            }
            // A long step can overshoot, so it is cut short.
            for (strength, change) in self.strengths.iter_mut().zip(changes) {
                *strength += change / largest.max(1.0);
            }
            steps_left -= 1;
        }
    }

    /// A player's surprise is the points that it won, less those that the strengths predict.
    /// The curvature says how fast the predicted points change with the strengths.
    fn surprises_and_curvature(&self) -> (Vec<f64>, Matrix) {
        let players = self.strengths.len();
        let virtual_games = self.virtual_games_per_pair();
        let mut surprises = vec![0.0; players];
        // Games tell only the differences between strengths. Starting from ones also fixes the sum
        // of the strengths, without which the curvature would have no inverse.
        let mut curvature = Matrix::filled(players, 1.0);
        for (a, b) in self.pairs() {
            let Tally { wins, draws, losses } = self.tallies[a][b];
            let expected = self.expected(a, b);
            let games = (wins + draws + losses) as f64 + virtual_games;
            let points = wins as f64 + (draws as f64 + virtual_games) / 2.0;
            let surprise = points - games * expected;
            surprises[a] += surprise;
            surprises[b] -= surprise;
            curvature.add_contrast(a, b, games * expected * (1.0 - expected));
        }
        (surprises, curvature)
    }

    fn noise(&self, meetings: impl Iterator<Item = Meeting>) -> Noise {
        let mut surprises = Surprises::new(self.strengths.len());
        for Meeting { deal, players: (a, b), outcome } in meetings {
            surprises.add(deal, (a, b), outcome.share(), self.expected(a, b));
        }
        let mut noise = surprises.noise();
        // A virtual game adds the noise of half a win and half a loss.
        for (a, b) in self.pairs() {
            let expected = self.expected(a, b);
            let squared_surprise = ((1.0 - expected).powi(2) + expected.powi(2)) / 2.0;
            noise.covariance.add_contrast(a, b, self.virtual_games_per_pair() * squared_surprise);
        }
        noise
    }

    pub fn elo(&self, player: usize) -> f64 {
        self.strengths[player] * ELO_PER_UNIT
    }

    fn covariance(&self, a: usize, b: usize) -> f64 {
        dot_product(self.weighted_noise.row(a), self.sensitivity.row(b))
    }

    fn margin(&self, variance: f64) -> f64 {
        self.critical_value * variance.max(0.0).sqrt() * ELO_PER_UNIT
    }

    /// The 95% interval for the player's distance from the average player.
    pub fn interval(&self, player: usize) -> [f64; 2] {
        let margin = self.margin(self.covariance(player, player)).min(WIDEST_MARGIN);
        [self.elo(player) - margin, self.elo(player) + margin]
    }

    pub fn lead(&self, a: usize, b: usize) -> Lead {
        let variance = self.covariance(a, a) + self.covariance(b, b) - 2.0 * self.covariance(a, b);
        let (difference, margin) = (self.elo(a) - self.elo(b), self.margin(variance));
        Lead::new(difference, [difference - margin, difference + margin], difference > margin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Key, Stream};
    use crate::tournament::schedule::Stages;
    use crate::tournament::schedule::{Lane, TableLeague};

    fn duel(wins: u64, losses: u64) -> Ratings {
        let mut meetings = Vec::new();
        for deal in 0..wins + losses {
            let outcome =
                Tally::of_meeting(Finish::behind(u8::from(deal >= wins) * 2), Finish::behind(1));
            meetings.push(Meeting { deal, players: (0, 1), outcome });
        }
        Ratings::fit(2, || meetings.iter().copied())
    }

    /// With the virtual draw, odds of 1501.5 to 500.5 are 3 to 1, and 400 * log10(3) is 190.85.
    /// The textbook error of the difference is sqrt(1/1501.5 + 1/500.5) = 0.0516, or 8.97 Elo.
    #[test]
    fn a_duel_worked_by_hand() {
        let ratings = duel(1501, 500);
        assert_eq!(format!("{:.2}", ratings.elo(0) - ratings.elo(1)), "190.85");
        let [low, high] = ratings.interval(0);
        assert_eq!(format!("{:.1}", (high - low) / 1.96), "9.0");
    }

    #[test]
    fn a_clean_sweep_is_finite_and_clear_and_a_narrow_lead_is_not_clear() {
        assert!(duel(20, 0).interval(0)[1] < 1000.0);
        assert!(duel(20, 0).lead(0, 1).is_clear);
        assert!(!duel(55, 45).lead(0, 1).is_clear);
        assert!(!duel(1, 0).lead(0, 1).is_clear);
        assert_eq!(duel(0, 0).interval(0), [-WIDEST_MARGIN, WIDEST_MARGIN]);
    }

    fn gumbel_noise(chance: &mut Stream) -> f64 {
        let uniform = (chance.below(1 << 30) as f64 + 0.5) / 2f64.powi(30);
        -(-uniform.ln()).ln()
    }

    /// Ranks the players by strength plus Gumbel noise, which gives exactly the model's odds.
    fn play(strengths: &[f64], players: &[usize], luck: Key) -> Vec<(usize, Finish)> {
        let mut chance = luck.stream();
        let mut forms = Vec::new();
        for strength in strengths {
            forms.push(strength + gumbel_noise(&mut chance));
        }
        let mut seats = Vec::new();
        for &player in players {
            let ranks_above = forms.iter().filter(|&&form| form > forms[player]).count() as u8;
            seats.push((player, Finish::behind(ranks_above)));
        }
        seats
    }

    struct League {
        /// They must sum to zero.
        strengths: Vec<f64>,
        /// Further players, none of whose games count.
        broken: usize,
        seats: usize,
        deals: u64,
        /// In every other deal all the games have the same luck. An interval that took the games
        /// to be independent would then be too narrow.
        shares_luck: bool,
    }

    fn simulate(league: &League, run: Key) -> Ratings {
        let League { ref strengths, broken, seats, deals, shares_luck } = *league;
        let lane = Lane::League(TableLeague::new(
            strengths.len() + broken,
            seats,
            Stages::new(&[], deals),
            run,
        ));
        let mut meetings = Vec::new();
        for game in 0..lane.game_count() {
            let fixture = lane.fixture(game);
            if fixture.players.iter().any(|&player| player >= strengths.len()) {
                continue;
            }
            let luck_index = if shares_luck && fixture.deal.is_multiple_of(2) { 0 } else { game };
            let luck = run.deal(fixture.deal).derive("luck", luck_index);
            let finishes = play(strengths, &fixture.players, luck);
            meetings.extend(Meeting::all_at_table(fixture.deal, &finishes));
        }
        Ratings::fit(strengths.len(), || meetings.iter().copied())
    }

    fn assert_coverage(league: League) {
        let League { ref strengths, broken, seats, deals, .. } = league;
        let (mut intervals, mut covered) = (0, 0);
        for trial in 0..400 {
            let run = Key::from_seed("1").deal(trial);
            let ratings = simulate(&league, run);
            for (player, strength) in strengths.iter().enumerate() {
                let [low, high] = ratings.interval(player);
                // A player without a game has no row.
                if ratings.tallies[player].iter().any(|&tally| tally != Tally::default()) {
                    intervals += 1;
                    covered += u32::from((low..=high).contains(&(strength * ELO_PER_UNIT)));
                }
            }
        }
        let percent = 100.0 * f64::from(covered) / f64::from(intervals);
        let players = strengths.len() + broken;
        println!("{players} players, {broken} broken, {seats} seats, {deals} deals: {percent:.1}%");
        assert!((93.0..=97.0).contains(&percent), "{percent}");
    }

    #[test]
    fn the_intervals_cover_the_true_ratings_about_95_times_in_100() {
        for (seats, deals) in [(2, 20), (3, 100), (5, 40)] {
            let strengths = vec![-1.0, -0.5, -0.1, 0.0, 0.3, 0.4, 0.9];
            assert_coverage(League { strengths, broken: 0, seats, deals, shares_luck: true });
        }
    }

    #[test]
    fn the_intervals_cover_as_often_with_a_third_of_the_class_broken() {
        for (seats, deals) in [(5, 20), (5, 50), (3, 20)] {
            let strengths = (0..20).map(|place| (f64::from(place) - 9.5) / 10.0).collect();
            assert_coverage(League { strengths, broken: 10, seats, deals, shares_luck: false });
        }
    }
}

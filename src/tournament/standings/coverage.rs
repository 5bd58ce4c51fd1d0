//! Simulates tournaments whose true figures are known, and counts how often each kind of interval
//! misses them. `cargo test coverage -- --nocapture` prints the counts.

use serde_json::json;

use super::finish::{Attainment, Finish};
use super::statistics::{Lead, Sample, Shape};
use super::{Standings, work_out};
use crate::base::{Key, Stream};
use crate::games::Deals;
use crate::referee::Points;
use crate::tournament::plan::Plan;

const DEALS: [u64; 3] = [20, 40, 100];
/// So many that a count has a standard error of about a third of a percent.
const TRIALS: u64 = 2500;

/// Values, each with how often it comes.
type Population = &'static [(f64, u64)];

/// What each game of Mastermind costs these players beyond best play, from their reviews. The
/// last is the strong submission in `examples/class`, whose blunders are rare.
const FIRST_CONSISTENT: Population = &[
    (0.6, 1),
    (0.8, 32),
    (1.0, 271),
    (1.2, 454),
    (1.4, 232),
    (1.6, 182),
    (1.8, 139),
    (2.0, 53),
    (2.2, 45),
    (2.4, 26),
    (2.6, 44),
    (2.8, 8),
    (3.0, 13),
];
const MINIMAX: Population = &[
    (0.06, 173),
    (0.09, 536),
    (0.12, 293),
    (0.15, 199),
    (0.18, 36),
    (0.21, 45),
    (0.24, 101),
    (0.27, 36),
    (0.3, 39),
    (0.39, 33),
    (0.45, 9),
];
const RARE_BLUNDERS: Population = &[
    (0.0, 448),
    (0.04, 532),
    (0.08, 98),
    (0.12, 75),
    (0.16, 56),
    (0.2, 49),
    (0.24, 8),
    (0.36, 3),
    (0.4, 8),
    (0.56, 5),
    (0.6, 6),
    (0.68, 8),
    (0.92, 4),
];

fn mean(population: Population) -> f64 {
    let total: u64 = population.iter().map(|(_, count)| count).sum();
    population.iter().map(|&(value, count)| value * count as f64).sum::<f64>() / total as f64
}

fn draw(population: Population, chance: &mut Stream) -> f64 {
    let mut place = chance.below(population.iter().map(|(_, count)| count).sum());
    for &(value, count) in population {
        if place < count {
            return value;
        }
        place -= count;
    }
    unreachable!("the place is less than the total")
}

#[derive(Clone, Copy, PartialEq)]
enum Odds {
    Open,
    /// No interval can be both safe and tight there.
    NearSweep,
    /// The extra draw that keeps a rating finite also pulls it in, so it is too low a little more often.
    RatedNearSweep,
}

/// `trial` gives an interval for each of the true figures, from that many deals.
fn assert_covers<const N: usize>(
    truths: [(&str, f64); N],
    odds: Odds,
    trial: impl Fn(u64, &mut Stream) -> [[f64; 2]; N],
) {
    let mut chance = Key::from_seed("coverage").stream();
    let most_on_a_side = if odds == Odds::RatedNearSweep { 5.0 } else { 4.0 };
    let mut failures = Vec::new();
    for deals in DEALS {
        let trials = Vec::from_iter((0..TRIALS).map(|_| trial(deals, &mut chance)));
        for (place, (name, truth)) in truths.into_iter().enumerate() {
            let percent = |misses: fn([f64; 2], f64) -> bool| {
                let count =
                    trials.iter().filter(|intervals| misses(intervals[place], truth)).count();
                100.0 * count as f64 / TRIALS as f64
            };
            let too_high = percent(|[low, _], truth| truth < low);
            let too_low = percent(|[_, high], truth| high < truth);
            let covered = 100.0 - too_high - too_low;
            let line =
                format!("{name}, {deals} deals: {covered:.1}% ({too_high:.1}, {too_low:.1})");
            println!("{line}");
            if covered < 93.0
                || too_high.max(too_low) > most_on_a_side
                || (covered > 98.0 && odds == Odds::Open)
            {
                failures.push(line);
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

/// The standings of a program's game among `a`, `b` and perhaps more, of whom `base` is a baseline.
/// `play` gives each seat's score, from the deal and the players by seat.
fn standings(
    plan: &Plan,
    deals: u64,
    mut play: impl FnMut(u64, &[usize]) -> Vec<f64>,
) -> Standings {
    let plan = Plan { deals: Deals::Games(deals), ..plan.clone() };
    work_out(&plan, &plan.dimensions(None).unwrap(), |board| {
        for slot in Vec::from_iter((0..board.lane_count()).flat_map(|lane| board.slots(lane))) {
            let fixture = board.lane(slot.lane).fixture(slot.game);
            let scores = play(fixture.deal, &fixture.players);
            let finish = |&score: &f64| {
                let ranks_above = scores.iter().filter(|&&other| other > score).count() as u8;
                let score = Some(Points::rounded(score));
                let attained = Attainment { score, ranks_above };
                Finish { attained, moved: true, digest: fixture.deal as u16, ..Finish::default() }
            };
            board.record(slot, &Vec::from_iter(scores.iter().map(finish)));
        }
    })
}

fn plan(format: &str, seats: usize, rank_by: &str, names: &[&str]) -> Plan {
    let entrant = |name: &&str| json!({ "name": name, "builtin": "", "baseline": *name == "base" });
    let plan = json!({
        "game": "g", "seed": "", "format": format, "deals": { "games": 1 }, "rules": {},
        "program": { "command": [], "name": "g", "seats": [seats], "rank_by": rank_by, "forfeit_score": -99 },
        "clock": { "start_time": null, "retries": 0 }, "sandbox": false,
        "entrants": Vec::from_iter(names.iter().map(entrant)),
    });
    serde_json::from_value(plan).unwrap()
}

fn interval_of(standings: &Standings, name: &str) -> [f64; 2] {
    standings.row(name).unwrap().figures.estimate().1
}

/// That of `a` over `b`, which must be the only two rows.
fn lead_of_a(standings: &Standings) -> [f64; 2] {
    let first = &standings.rows()[0];
    let [low, high] = first.lead.unwrap().interval;
    if first.name == "a" { [low, high] } else { [-high, -low] }
}

/// Duels with openings. Some decide the game for one seat whoever takes it, and in the others the
/// lower entrant wins with its `odds` in 100.
struct Duels {
    /// For each deal, the seat that its opening wins for.
    decided: Vec<Option<usize>>,
}

impl Duels {
    fn new(deals: u64, percent_decided: u64, chance: &mut Stream) -> Self {
        let decide = |_| (chance.below(100) < percent_decided).then(|| chance.below(2) as usize);
        Self { decided: (0..deals).map(decide).collect() }
    }

    fn play(&self, deal: u64, players: &[usize], odds: u64, chance: &mut Stream) -> Vec<f64> {
        let lower = usize::from(players[1] < players[0]);
        let by_skill = if chance.below(100) < odds { lower } else { 1 - lower };
        let winner = self.decided[deal as usize].unwrap_or(by_skill);
        vec![f64::from(winner == 0), f64::from(winner == 1)]
    }

    fn share(percent_decided: u64, odds: u64) -> f64 {
        (percent_decided * 50 + (100 - percent_decided) * odds) as f64 / 10_000.0
    }
}

const DUELS: [(u64, u64, Odds); 3] =
    [(30, 50, Odds::Open), (20, 72, Odds::Open), (5, 93, Odds::NearSweep)];

#[test]
fn ratings_with_openings() {
    let plan = plan("league", 2, "wins", &["a", "b"]);
    for (decided, odds, sweep) in DUELS {
        let share = Duels::share(decided, odds);
        let sweep = if sweep == Odds::NearSweep { Odds::RatedNearSweep } else { sweep };
        let lead = 400.0 * (share / (1.0 - share)).log10();
        assert_covers(
            [(&format!("rating at a share of {share}"), lead / 2.0)],
            sweep,
            |deals, chance| {
                let duels = Duels::new(deals, decided, chance);
                let standings = standings(&plan, deals, |deal, players| {
                    duels.play(deal, players, odds, chance)
                });
                [interval_of(&standings, "a")]
            },
        );
    }
}

#[test]
fn shares_with_openings() {
    let plan = plan("gauntlet", 2, "wins", &["a", "b", "base"]);
    for (decided, odds, sweep) in DUELS {
        let [share, other] = [odds, 60].map(|odds| Duels::share(decided, odds));
        let truths = [(&*format!("share of {share}"), share), ("its lead", share - other)];
        assert_covers(truths, sweep, |deals, chance| {
            let duels = Duels::new(deals, decided, chance);
            let standings = standings(&plan, deals, |deal, players| {
                duels.play(deal, players, if players.contains(&0) { odds } else { 60 }, chance)
            });
            [interval_of(&standings, "a"), lead_of_a(&standings)]
        });
    }
}

/// The luck of a deal, which now and then pays far more than usual.
const WINDFALLS: Population =
    &[(0.0, 39), (1.0, 25), (2.0, 15), (3.0, 9), (4.0, 6), (6.0, 4), (9.0, 2)];
const SLIPS: Population = &[(-1.0, 1), (0.0, 2), (1.0, 1)];

#[test]
fn mean_scores_alone() {
    let plan = plan("league", 1, "wins", &["a", "b"]);
    assert_covers(
        [("mean score", mean(WINDFALLS)), ("its lead", 0.0)],
        Odds::Open,
        |deals, chance| {
            let standings = standings(&plan, deals, |_, _| vec![draw(WINDFALLS, chance)]);
            [interval_of(&standings, "a"), lead_of_a(&standings)]
        },
    );
}

/// A player scores the deal's luck, and the numbers of its opponents.
#[test]
fn mean_scores_at_tables() {
    let everybody = ["a", "b", "c", "d", "e", "f", "g"];
    for (seats, names) in [(2, &everybody[..3]), (3, &everybody[..])] {
        let plan = plan("league", seats, "score", names);
        let of_opponents = (seats - 1) as f64 * names.len() as f64 / 2.0;
        let truth =
            [(&*format!("mean score at tables of {seats}"), mean(WINDFALLS) + of_opponents / 4.0)];
        assert_covers(truth, Odds::Open, |deals, chance| {
            let luck = Vec::from_iter((0..deals).map(|_| draw(WINDFALLS, chance)));
            let plan = Plan { seed: chance.below(1 << 30).to_string(), ..plan.clone() };
            let standings = standings(&plan, deals, |deal, players| {
                let all: usize = players.iter().sum();
                let score = |own: &usize| {
                    luck[deal as usize] + (all - own) as f64 / 4.0 + draw(SLIPS, chance)
                };
                players.iter().map(score).collect()
            });
            [interval_of(&standings, "a")]
        });
    }
}

#[test]
fn means_without_luck() {
    let players = [
        ("first-consistent", FIRST_CONSISTENT),
        ("minimax", MINIMAX),
        ("rare blunders", RARE_BLUNDERS),
    ];
    for (name, losses) in players {
        let truths = [(name, mean(losses)), ("its lead", mean(FIRST_CONSISTENT) - mean(losses))];
        assert_covers(truths, Odds::Open, |deals, chance| {
            let own = Vec::from_iter((0..deals).map(|_| draw(losses, chance)));
            let leads = own.iter().map(|own| draw(FIRST_CONSISTENT, chance) - own);
            let lead = Lead::paired(leads, Shape::LeadInLosses, [1.0, 11.0]);
            [Sample::from_iter(own).interval(Shape::Losses), lead.interval]
        });
    }
}

//! The standings of a league or a gauntlet, worked out from its scoreboard.

use std::collections::{BTreeMap, BTreeSet};

use super::by_mean::ByMean;
use super::by_rating::ByRating;
use super::by_score::ByScore;
use super::by_share::ByShare;
use super::discipline::Tolerance;
use super::gaps;
use super::measure::ranked_rows;
use super::repeats::Repeats;
use super::scoreboard::Scoreboard;
use super::summary::{Ranking, Standings};
use crate::base::text::{counted, quoted};
use crate::config::Format;
use crate::games::{Contest, RankBy};
use crate::tournament::plan::{Dimensions, Penalty, Plan};
use crate::tournament::schedule::{EntrantId, Lane};

/// `fill` puts all the results that it can get on the scoreboard.
pub fn standings(
    plan: &Plan,
    dimensions: &Dimensions,
    fill: impl FnOnce(&mut Scoreboard),
) -> Standings {
    let share = plan.shard.map(|shard| shard.share(dimensions.deals));
    let lanes = plan.league_lanes(dimensions);
    let games_each = lanes.first().map_or(0, Lane::games_each);
    let tolerance = match plan.penalty {
        Penalty::Disqualification(limit) => {
            Tolerance::MaxFaults(limit.map(|limit| limit.count(games_each)))
        }
        Penalty::Forfeits => Tolerance::UnlessDead,
    };
    let mut board =
        Scoreboard::new(lanes, plan.entrants.len(), tolerance, share).limited_to(plan.only.clone());
    fill(&mut board);
    board.close();
    let mut standings = Standings::new(plan);
    // The board stops a dead bot by disqualifying it, and here that becomes forfeits.
    if plan.penalty == Penalty::Forfeits {
        standings.never_moved = never_moved(plan, &board);
        for (id, entrant) in plan.entrants.iter().enumerate() {
            standings
                .dead
                .extend(board.forfeit_the_rest(id).map(|games| (entrant.name.clone(), games)));
        }
    }

    let mut field: Vec<EntrantId> = (0..plan.entrants.len())
        .filter(|&entrant| board.lane_of(entrant).is_some())
        .filter(|&entrant| board.disqualification(entrant).is_none())
        .collect();
    field.sort_by_key(|&entrant| &plan.entrants[entrant].name);
    let rows = match dimensions.contest {
        Contest::Alone(aim) => ranked_rows(&ByMean::new(plan, &board, &field, aim)),
        Contest::Table { rank_by: RankBy::Score { .. }, .. } => {
            ranked_rows(&ByScore::new(plan, &board, &field, dimensions))
        }
        Contest::Table { rank_by: RankBy::Wins, .. } => {
            let repeats = Repeats::find(&board);
            standings.warnings.extend(repeats.warning(plan));
            if plan.format == Format::Gauntlet {
                ranked_rows(&ByShare::new(plan, &board, &field, &repeats))
            } else {
                ranked_rows(&ByRating::new(plan, &board, &field, &repeats))
            }
        }
    };
    if plan.format == Format::Gauntlet {
        judge_baselines(plan, &board, &dimensions.contest, &mut standings);
    }

    standings.gaps = gaps::find(plan, &board);
    standings.add_faults(plan, &board);
    let mut winners = None;
    if standings.gaps.is_empty() {
        let ranked: BTreeSet<&String> = rows.iter().map(|row| &row.name).collect();
        let names = field.iter().map(|&entrant| &plan.entrants[entrant].name);
        standings.unranked = names.filter(|name| !ranked.contains(name)).cloned().collect();
        let ties = rows.chunk_by(|a, b| a.rank == b.rank);
        winners =
            Some(ties.map(|tied| tied.iter().map(|row| row.name.clone()).collect()).collect());
    }
    standings.conclude(Ranking::Rows(rows), winners);
    standings
}

/// Warns of each baseline that has made a fault, and notes those that mostly do.
fn judge_baselines(plan: &Plan, board: &Scoreboard, contest: &Contest, standings: &mut Standings) {
    // By baseline and then by lane: its games, and those with a fault of its own.
    let mut counts: BTreeMap<EntrantId, BTreeMap<usize, (usize, usize)>> = BTreeMap::new();
    for lane in 0..board.lane_count() {
        for (fixture, finishes) in board.counted_games(lane) {
            let seats = fixture.players.into_iter().zip(finishes.unwrap_or_default());
            let of_baseline =
                Vec::from_iter(seats.filter(|&(player, _)| plan.entrants[player].is_baseline));
            let has_fault = of_baseline.iter().any(|(_, finish)| finish.fault.is_some());
            // Where its opponent has failed first, it has shown nothing.
            if has_fault || of_baseline.iter().any(|(_, finish)| finish.moved) {
                let by_lane = counts.entry(of_baseline[0].0).or_default();
                let (games, faulty) = by_lane.entry(lane).or_default();
                (*games, *faulty) = (*games + 1, *faulty + usize::from(has_fault));
            }
        }
    }
    for (baseline, by_lane) in counts {
        let games: usize = by_lane.values().map(|(games, _)| games).sum();
        let faulty: usize = by_lane.values().map(|(_, faulty)| faulty).sum();
        if faulty == 0 {
            continue;
        }
        let name = &plan.entrants[baseline].name;
        standings.warnings.push(format!(
            "the baseline {} made a fault in {}, so it is a poor yardstick",
            quoted(name),
            counted(faulty, "game")
        ));
        // Where scores count, its faults leave games out, and may leave a player with none.
        let leaves_none =
            !contest.is_ranked_by_wins() && by_lane.values().any(|(games, faulty)| faulty == games);
        standings.mostly_faulty.extend((2 * faulty >= games || leaves_none).then(|| name.clone()));
    }
}

fn never_moved(plan: &Plan, board: &Scoreboard) -> BTreeSet<String> {
    let (mut faulty, mut movers) = (BTreeSet::new(), BTreeSet::new());
    let lanes = (0..plan.entrants.len()).filter_map(|entrant| board.lane_of(entrant));
    for (fixture, finishes) in lanes.flat_map(|lane| board.counted_games(lane)) {
        for (&player, finish) in fixture.players.iter().zip(finishes.unwrap_or_default()) {
            faulty.extend(finish.fault.map(|_| player));
            movers.extend(finish.moved.then_some(player));
        }
    }
    faulty.difference(&movers).map(|&player| plan.entrants[player].name.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Aim, Better};
    use crate::tournament::standings::{Finish, Slot};

    #[test]
    fn the_direction_of_a_score_decides_the_order_and_the_lead() {
        let plan: Plan = serde_json::from_str(
            r#"{"game":"mastermind","seed":"","format":"league","deals":{"games":8},"sandbox":false,
                "clock":{"move_time":null,"start_time":null,"retries":0},"rules":{},
                "entrants":[{"name":"low","builtin":"random"},{"name":"high","builtin":"random"}]}"#,
        )
        .unwrap();
        for (better, winner) in [(Better::Lower, "low"), (Better::Higher, "high")] {
            let contest = Contest::Alone(Aim::Score { better, forfeit_score: 11.into() });
            let dimensions = Dimensions { contest, ..plan.dimensions(None).unwrap() };
            let standings = standings(&plan, &dimensions, |board| {
                for (lane, score) in [(0, 3), (1, 5)] {
                    for game in 0..8 {
                        board.record(Slot { lane, game }, &[Finish::scoring(score)]);
                    }
                }
            });
            let first = &standings.rows()[0];
            let lead = first.lead.unwrap();
            assert_eq!((first.name.as_str(), lead.is_clear, lead.difference), (winner, true, 2.0));
        }
    }
}

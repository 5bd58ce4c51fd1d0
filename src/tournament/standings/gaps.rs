//! Which deals a partial run has yet to play, and for whom.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::scoreboard::Scoreboard;
use crate::tournament::plan::Plan;
use crate::tournament::schedule::EntrantId;

/// A run of deals, each of which lacks a game.
#[derive(Serialize)]
pub struct Gap {
    /// The first and the last, counted from 1.
    pub deals: [u64; 2],
    /// Those who have one of the missing games.
    pub players: Vec<String>,
}

pub fn find(plan: &Plan, board: &Scoreboard) -> Vec<Gap> {
    let mut players_by_run: BTreeMap<[u64; 2], BTreeSet<EntrantId>> = BTreeMap::new();
    for lane in 0..board.lane_count() {
        let runs = runs(board, lane);
        if runs.is_empty() {
            continue;
        }
        let mut players = vec![BTreeSet::new(); runs.len()];
        for (deal, fixture_players) in missing_games(board, lane) {
            players[runs.partition_point(|&[_, last]| last < deal)].extend(fixture_players);
        }
        for (run, players) in runs.into_iter().zip(players) {
            players_by_run.entry(run).or_default().extend(players);
        }
    }
    let mut gaps = Vec::new();
    for (deals, entrants) in players_by_run {
        let mut players: Vec<String> =
            entrants.into_iter().map(|entrant| plan.entrants[entrant].name.clone()).collect();
        players.sort_unstable();
        gaps.push(Gap { deals, players });
    }
    gaps
}

/// Each one's deal, counted from 1, and its players.
fn missing_games(board: &Scoreboard, lane: usize) -> impl Iterator<Item = (u64, Vec<EntrantId>)> {
    let missing = board.counted_games(lane).filter(|(_, finishes)| finishes.is_none());
    missing.map(|(fixture, _)| (fixture.deal + 1, fixture.players))
}

/// The first and the last deal of each of a lane's gaps, in order.
fn runs(board: &Scoreboard, lane: usize) -> Vec<[u64; 2]> {
    let mut lacks_a_game = Vec::new();
    for (deal, _) in missing_games(board, lane) {
        lacks_a_game.resize(lacks_a_game.len().max(deal as usize), false);
        lacks_a_game[deal as usize - 1] = true;
    }
    let mut runs = Vec::new();
    let mut last = 0;
    for run in lacks_a_game.chunk_by(|a, b| a == b) {
        let first = last + 1;
        last += run.len() as u64;
        if run[0] {
            runs.push([first, last]);
        }
    }
    runs
}

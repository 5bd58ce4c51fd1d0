//! Finds the tables at which every deal was the same game.
//!
//! Players with no chance in them play the same moves whenever the game has none either. However
//! many deals they have, those are one sample. A timeout now and then does not make them more.

use std::collections::{BTreeSet, HashMap};

use super::finish::Finish;
use super::scoreboard::Scoreboard;
use crate::base::mixed;
use crate::base::text::first_few;
use crate::tournament::plan::Plan;
use crate::tournament::schedule::{EntrantId, Fixture};

/// What the output says wherever a verdict is withheld for that reason.
pub const VARY_THE_DEALS: &str =
    "make the deals differ with --opening N, and a new journal if you keep one";

/// The players in their order round a table, from the same one whoever moves first.
type Circle = Vec<EntrantId>;

/// By table, the first game of each rotation of its seats.
pub struct Repeats(HashMap<Circle, Vec<FirstGame>>);

struct FirstGame {
    rotation: usize,
    deal: u64,
    likeness: u64,
}

/// The games at one table.
#[derive(Default)]
struct Table {
    clean: Seen,
    faulty: Seen,
}

#[derive(Default)]
struct Seen {
    count: u64,
    first_games: Vec<FirstGame>,
    has_repeat: bool,
    has_varied: bool,
}

impl Repeats {
    pub fn find(board: &Scoreboard) -> Self {
        let mut tables: HashMap<Circle, Table> = HashMap::new();
        let games = (0..board.lane_count()).flat_map(|lane| board.counted_games(lane));
        for (Fixture { deal, players, .. }, finishes) in games {
            if let Some(finishes) = finishes {
                let (circle, rotation) = circle(players);
                let Table { clean, faulty } = tables.entry(circle).or_default();
                let has_fault = finishes.iter().any(|finish| finish.fault.is_some());
                if has_fault { faulty } else { clean }.add(rotation, deal, &finishes);
            }
        }
        let sample = |(circle, table): (Circle, Table)| Some((circle, table.into_one_sample()?));
        Self(tables.into_iter().filter_map(sample).collect())
    }

    /// Whether its table is one sample, of which this game is not the first.
    pub fn is_repeat(&self, fixture: &Fixture) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let (circle, rotation) = circle(fixture.players.clone());
        let mut first_games = self.0.get(&circle).into_iter().flatten();
        let first = first_games.find(|first| first.rotation == rotation);
        first.is_some_and(|first| first.deal != fixture.deal)
    }

    /// Each two who have met at such a table, both ways round.
    pub fn pairs(&self) -> BTreeSet<(EntrantId, EntrantId)> {
        let mut pairs = BTreeSet::new();
        for circle in self.0.keys() {
            for &one in circle {
                pairs.extend(circle.iter().map(|&other| (one, other)));
            }
        }
        pairs
    }

    pub fn warning(&self, plan: &Plan) -> Option<String> {
        let tables = self.0.keys().map(|circle| table_of(plan, circle));
        same_games(tables.collect())
    }
}

/// Such as "ann v bob".
pub fn table_of(plan: &Plan, players: &[EntrantId]) -> String {
    let names =
        BTreeSet::from_iter(players.iter().map(|&player| plan.entrants[player].name.as_str()));
    Vec::from_iter(names).join(" v ")
}

/// The warning, if there are any such `tables`.
pub fn same_games(tables: BTreeSet<String>) -> Option<String> {
    (!tables.is_empty()).then(|| {
        let tables = first_few(tables.into_iter().collect());
        format!("every deal was the same game in {tables}, so those count as one; {VARY_THE_DEALS}")
    })
}

impl Table {
    /// Its first games, if those of the commoner kind were all the same. The first for a rotation
    /// stands for it.
    fn into_one_sample(self) -> Option<Vec<FirstGame>> {
        let Self { clean, faulty } = self;
        let (usual, rare) =
            if clean.count >= faulty.count { (clean, faulty) } else { (faulty, clean) };
        let is_one_sample = usual.has_repeat && !usual.has_varied;
        is_one_sample.then(|| usual.first_games.into_iter().chain(rare.first_games).collect())
    }
}

impl Seen {
    fn add(&mut self, rotation: usize, deal: u64, finishes: &[Finish]) {
        self.count += 1;
        // A bot that fails before its first move would fail in any game, so each deal tells.
        self.has_varied |= finishes.iter().any(|finish| finish.fault.is_some() && !finish.moved);
        let likeness = likeness(finishes);
        match self.first_games.iter().find(|first| first.rotation == rotation) {
            Some(first) if first.likeness == likeness => self.has_repeat = true,
            Some(_) => self.has_varied = true,
            None => self.first_games.push(FirstGame { rotation, deal, likeness }),
        }
    }
}

/// A hash of a game's moves and outcome.
fn likeness(finishes: &[Finish]) -> u64 {
    finishes.iter().fold(finishes[0].digest.into(), |hash, finish| {
        let score = finish.score().map_or(0, |score| score.get().to_bits());
        mixed(mixed(hash ^ score) ^ u64::from(finish.attained.ranks_above))
    })
}

/// It starts from the lowest entrant that has only one seat. Returns that seat too.
fn circle(mut players: Vec<EntrantId>) -> (Circle, usize) {
    let seats_of = |entrant| players.iter().filter(|&&player| player == entrant).count();
    let first = (0..players.len()).min_by_key(|&seat| (seats_of(players[seat]), players[seat]));
    let first = first.unwrap_or(0);
    players.rotate_left(first);
    (players, first)
}

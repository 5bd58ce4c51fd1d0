//! A sequence of scheduled games, in each of the formats.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use super::stages::{Stages, TableDeal};
use crate::base::Key;
use crate::referee::Seat;

/// An entrant's place in the sign-up order.
pub type EntrantId = usize;

/// The most games of one pair that a worker takes at a time.
const BATCH: u64 = 16;
/// How many deals' seatings a league remembers.
const KEPT_SEATINGS: usize = 4;

/// One scheduled game.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    /// From 1. With the name of a player that is not an opposing baseline, it identifies the game in a tournament.
    pub number: u64,
    pub deal: u64,
    /// Who takes each seat.
    pub players: Vec<EntrantId>,
}

impl Fixture {
    /// The first, if it has several.
    pub fn seat_of(&self, entrant: EntrantId) -> Option<Seat> {
        self.players.iter().position(|&player| player == entrant)
    }
}

/// A sequence of games. No entrant but a gauntlet's baseline plays in two lanes, so each lane's
/// faults can be counted by themselves, and a slow lane holds up no other.
pub enum Lane {
    /// One entrant against each secret.
    Alone {
        entrant: EntrantId,
        deals: Range<u64>,
    },
    /// One table of a knockout. It plays its deal `games` times, and the seats rotate each time.
    Table {
        players: Vec<EntrantId>,
        deal: u64,
        games: u64,
    },
    League(TableLeague),
    /// One entrant against the baselines.
    Gauntlet(EntrantId, Arc<Gauntlet>),
}

/// An entrant plays every deal against each baseline in turn, once from each seat. Copies of the
/// baseline take all the other seats.
pub struct Gauntlet {
    pub baselines: Vec<EntrantId>,
    pub seats: usize,
    pub stages: Stages,
}

impl Gauntlet {
    /// Its table is a place among the baselines.
    fn table_deal(&self, game: u64) -> TableDeal {
        self.stages.table_deal(game / self.seats as u64, self.baselines.len() as u64)
    }
}

impl Lane {
    pub fn game_count(&self) -> u64 {
        match self {
            Self::Alone { deals, .. } => deals.end - deals.start,
            Self::Table { games, .. } => *games,
            Self::League(league) => league.tables() * league.stages.deals() * league.seats as u64,
            Self::Gauntlet(_, gauntlet) => {
                gauntlet.stages.deals() * (gauntlet.baselines.len() * gauntlet.seats) as u64
            }
        }
    }

    pub fn seats(&self) -> usize {
        match self {
            Self::Alone { .. } => 1,
            Self::Table { players, .. } => players.len(),
            Self::League(league) => league.seats,
            Self::Gauntlet(_, gauntlet) => gauntlet.seats,
        }
    }

    /// How many of its games each entrant plays, give or take a bye.
    pub fn games_each(&self) -> u64 {
        match self {
            Self::League(league) => {
                self.game_count() * league.seats as u64 / league.entrants as u64
            }
            _ => self.game_count(),
        }
    }

    /// Those who play in no other lane.
    pub fn entrants(&self) -> Vec<EntrantId> {
        match self {
            Self::League(league) => (0..league.entrants).collect(),
            Self::Gauntlet(entrant, _) => vec![*entrant],
            _ => self.fixture(0).players,
        }
    }

    /// Which of its games has this number, if any.
    pub fn game_numbered(&self, number: u64) -> Option<u64> {
        number.checked_sub(self.first_number()).filter(|&game| game < self.game_count())
    }

    pub fn number(&self, game: u64) -> u64 {
        self.first_number() + game
    }

    fn first_number(&self) -> u64 {
        match self {
            Self::Alone { deals, .. } => deals.start + 1,
            Self::Table { deal, games, .. } => deal * games + 1,
            Self::League(_) | Self::Gauntlet(..) => 1,
        }
    }

    pub fn deal(&self, game: u64) -> u64 {
        match self {
            Self::Alone { deals, .. } => deals.start + game,
            Self::Table { deal, .. } => *deal,
            Self::League(league) => league.table_deal(game).deal,
            Self::Gauntlet(_, gauntlet) => gauntlet.table_deal(game).deal,
        }
    }

    pub fn fixture(&self, game: u64) -> Fixture {
        let players = match self {
            Self::Alone { entrant, .. } => vec![*entrant],
            Self::Table { players, .. } => {
                let mut players = players.clone();
                let seats = players.len();
                players.rotate_left(game as usize % seats);
                players
            }
            Self::League(league) => league.players(game),
            Self::Gauntlet(entrant, gauntlet) => {
                let baseline = gauntlet.baselines[gauntlet.table_deal(game).table as usize];
                let mut players = vec![baseline; gauntlet.seats];
                players[game as usize % gauntlet.seats] = *entrant;
                players
            }
        };
        Fixture { number: self.number(game), deal: self.deal(game), players }
    }

    /// The games from `game` on that one worker should take, because they have the same players.
    pub fn batch(&self, game: u64) -> Range<u64> {
        match self {
            Self::League(league) if league.seats == 2 => {
                let end_of_pair = 2 * (game / 2 + league.table_deal(game).run);
                game..end_of_pair.min(game + BATCH)
            }
            Self::League(_) | Self::Gauntlet(..) => {
                game..(game + 1).next_multiple_of(self.seats() as u64)
            }
            Self::Table { games, .. } => game..*games,
            Self::Alone { .. } => game..game + 1,
        }
    }
}

/// Each table plays its deal once in each rotation of the seats. With two seats every pair plays
/// every deal, pair after pair. With more, each deal shuffles the entrants into tables.
pub struct TableLeague {
    entrants: usize,
    seats: usize,
    stages: Stages,
    run: Key,
    /// Neighbouring games share a deal, so keeping a few seatings saves most of the shuffling.
    seatings: RefCell<[Seating; KEPT_SEATINGS]>,
}

#[derive(Default)]
struct Seating {
    /// `None` until it is first used.
    deal: Option<u64>,
    /// The players of the first table, then those of the second, and so on.
    players: Vec<EntrantId>,
}

impl TableLeague {
    /// There must be at least as many entrants as seats.
    pub fn new(entrants: usize, seats: usize, stages: Stages, run: Key) -> Self {
        Self { entrants, seats, stages, run, seatings: RefCell::default() }
    }

    /// How many tables play each deal.
    fn tables(&self) -> u64 {
        if self.seats == 2 {
            pairs_among(self.entrants)
        } else {
            (self.entrants / self.seats) as u64
        }
    }

    fn table_deal(&self, game: u64) -> TableDeal {
        let place = game / self.seats as u64;
        match self.seats {
            2 => self.stages.table_deal(place, self.tables()),
            _ => TableDeal { deal: place / self.tables(), table: place % self.tables(), run: 1 },
        }
    }

    fn players(&self, game: u64) -> Vec<EntrantId> {
        let TableDeal { deal, table, .. } = self.table_deal(game);
        let mut players =
            if self.seats == 2 { pair(table) } else { self.shuffled_table(deal, table) };
        players.rotate_left(game as usize % self.seats);
        players
    }

    fn shuffled_table(&self, deal: u64, table: u64) -> Vec<EntrantId> {
        let mut seatings = self.seatings.borrow_mut();
        let kept = &mut seatings[deal as usize % KEPT_SEATINGS];
        if kept.deal != Some(deal) {
            *kept = Seating { deal: Some(deal), players: self.seating(deal) };
        }
        let first = table as usize * self.seats;
        kept.players[first..first + self.seats].to_vec()
    }

    /// The byes go round in sign-up order, and the others are shuffled.
    fn seating(&self, deal: u64) -> Vec<EntrantId> {
        let byes = self.entrants % self.seats;
        let first_bye = deal as usize * byes;
        let mut seating: Vec<EntrantId> =
            (byes..self.entrants).map(|place| (first_bye + place) % self.entrants).collect();
        self.run.derive("tables", deal).stream().shuffle(&mut seating);
        seating
    }
}

pub fn pairs_among(entrants: usize) -> u64 {
    (entrants * entrants.saturating_sub(1) / 2) as u64
}

/// The pair at this index of the sequence (0,1), (0,2), (1,2), (0,3) and so on.
fn pair(index: u64) -> Vec<EntrantId> {
    // Before the first pair that has entrant n come n(n-1)/2 others. This solves that for n.
    let later = (1 + 8 * index).isqrt().div_ceil(2);
    let earlier = index - later * (later - 1) / 2;
    vec![earlier as usize, later as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(entrants: usize, seats: usize, deals: u64) -> Vec<(u64, Vec<EntrantId>)> {
        let stages = Stages::new(&[], deals);
        let lane = Lane::League(TableLeague::new(entrants, seats, stages, Key::from_seed("7")));
        let fixtures = (0..lane.game_count()).map(|game| lane.fixture(game));
        fixtures.map(|fixture| (fixture.deal, fixture.players)).collect()
    }

    #[test]
    fn with_two_seats_every_pair_plays_every_deal_both_ways_round() {
        let mut games = games(5, 2, 3);
        games.sort();
        let pairs =
            || (0..5).flat_map(|a| (0..5).filter(move |&b| a != b).map(move |b| vec![a, b]));
        let expected = (0..3).flat_map(|deal| pairs().map(move |pair| (deal, pair)));
        assert_eq!(games, expected.collect::<Vec<_>>());
    }

    #[test]
    fn byes_and_seats_are_spread_evenly() {
        let games = games(11, 4, 22);
        for (entrant, seat) in (0..11).flat_map(|entrant| (0..4).map(move |seat| (entrant, seat))) {
            assert_eq!(games.iter().filter(|(_, players)| players[seat] == entrant).count(), 16);
        }
    }

    /// Journals depend on it. The order comes from a separate implementation of `docs/seeds.md`.
    #[test]
    fn the_seating_never_changes() {
        let games = games(7, 3, 2);
        assert_eq!([&games[6].1[..], &games[9].1].concat(), [6, 5, 3, 2, 4, 0]);
    }
}

//! What standings need from journals, at a few bytes a game however long the games are.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::errors::{BadJournal, Damage};
use super::glance::{
    Glance, check_scheduled, digest, forgiven, moves_and_fault, outcome_fits, times,
};
use super::header::Header;
use super::lines::{Amendment, CheckLine, GameKey, GameLine, JournalLine, PointsLine, ReviewLine};
use super::notes::Notes;
use super::reader::Reader;
use crate::base::files::shown;
use crate::base::text::quoted;
use crate::config::Format;
use crate::games::Contest;
use crate::referee::{Fault, FaultKind, History, Times};
use crate::tournament::bad_entrant::check_names;
use crate::tournament::plan::{Dimensions, Plan};
use crate::tournament::schedule::{EntrantId, Lane};
use crate::tournament::standings::{Finish, Scoreboard, Slot};

/// A name's place in [`Archive::names`]. It stays the same when the entrants change.
type NameId = u32;

#[derive(Default)]
pub struct Archive {
    names: HashMap<String, NameId>,
    /// The seats of the first game, then those of the second, and so on.
    seats: Vec<ArchivedSeat>,
    first_faults: BTreeMap<(NameId, FaultKind), FirstFault>,
    /// By a game's number and a player's name. A game of instant answers has no entry.
    times: HashMap<(u32, NameId), Times>,
    /// A game that two journals hold counts once.
    pub game_count: usize,
    /// The highest deal of which a game has been played, even one that was set aside.
    pub last_deal: Option<u64>,
    /// Of each journal that ends with some.
    pub points: Vec<PointsLine>,
    /// They lack what follows from the games, until [`Self::notes`] adds that.
    notes: BTreeMap<String, Notes>,
}

#[derive(Clone, Copy)]
struct ArchivedSeat {
    /// The number of its game.
    number: u32,
    name: NameId,
    finish: Finish,
    /// How many of its answers count toward its mean time.
    timed_moves: u16,
    is_first_seat: bool,
}

struct FirstFault {
    number: u32,
    players: Vec<NameId>,
    fault: Fault,
}

impl Archive {
    pub fn seat_count(&self) -> usize {
        self.seats.len()
    }

    /// Counts the games, and fails if one has two results, since their order would decide. `ends` has
    /// the number of seats up to the end of each journal but the last.
    pub fn count_games(&mut self, paths: &[PathBuf], ends: &[usize]) -> Result<(), BadJournal> {
        let game_at = |start: usize| games(&self.seats[start..]).next().unwrap_or_default();
        let mut starts =
            Vec::from_iter((0..self.seats.len()).filter(|&seat| self.seats[seat].is_first_seat));
        starts.sort_unstable_by(|&one, &other| {
            identity_of(game_at(one)).cmp(identity_of(game_at(other))).then(one.cmp(&other))
        });
        let mut count = 0;
        for copies in starts
            .chunk_by(|&one, &other| identity_of(game_at(one)).eq(identity_of(game_at(other))))
        {
            count += 1;
            let seats = game_at(copies[0]);
            let differs = |&&copy: &&usize| {
                game_at(copy).iter().zip(seats).any(|(a, b)| a.finish != b.finish)
            };
            if let Some(&other) = copies[1..].iter().find(differs) {
                let game = format!(
                    "game {} of {}",
                    seats[0].number,
                    quoted(self.names_by_id()[seats[0].name as usize])
                );
                let [first, second] = [copies[0], other]
                    .map(|start| shown(&paths[ends.partition_point(|&end| end <= start)]));
                return Err(if first == second {
                    BadJournal::TwoResults { name: first, game }
                } else {
                    BadJournal::Conflict { first, second, game }
                });
            }
        }
        self.game_count = count;
        Ok(())
    }

    fn names_by_id(&self) -> Vec<&str> {
        let mut names = vec![""; self.names.len()];
        for (name, &id) in &self.names {
            names[id as usize] = name;
        }
        names
    }

    /// The games in which somebody made a fault of one of these kinds.
    pub fn games_lost_to(&self, kinds: &[FaultKind], opponents: &[&str]) -> Vec<GameKey> {
        let names = self.names_by_id();
        let mut lost = Vec::new();
        for seats in games(&self.seats) {
            if seats.iter().filter_map(|seat| seat.finish.fault).any(|kind| kinds.contains(&kind)) {
                let mut players = seats.iter().map(|seat| names[seat.name as usize]);
                let player = players.find(|player| !opponents.contains(player));
                lost.extend(player.map(|player| (seats[0].number.into(), player.to_owned())));
            }
        }
        lost
    }

    /// Adds the lines after the header, and brings the header's entrants up to date.
    /// Returns the names of the players who were redone, once for each time.
    pub fn read(
        &mut self,
        reader: &mut Reader,
        header: &mut Header,
    ) -> Result<Vec<String>, BadJournal> {
        let Header { plan, dimensions, inputs, program, .. } = header;
        let mut league_lane = any_league_lane(plan, dimensions);
        let mut entrant_ids = ids_by_name(plan);
        let mut redone = Vec::new();
        let mut points = None;
        while let Some(line) = reader.next_line::<Vec<Glance>>()? {
            points = None;
            match line {
                JournalLine::Game(game) => {
                    check_scheduled(&game, &entrant_ids, league_lane.as_ref())
                        .map_err(|cause| reader.damaged(cause))?;
                    self.add(&game, &dimensions.contest).map_err(|cause| reader.damaged(cause))?;
                }
                JournalLine::Warning(warning) => {
                    self.notes.entry(warning.name.clone()).or_default().add_warning(warning);
                }
                JournalLine::Check(CheckLine { name, failure }) => {
                    self.notes.entry(name).or_default().add_check(failure);
                }
                JournalLine::Review(ReviewLine { name, review }) => {
                    self.notes.entry(name).or_default().review = Some(review);
                }
                JournalLine::Points(line) => points = Some(line),
                JournalLine::Redo(_) => {}
                JournalLine::Amendment(amendment) => {
                    let Amendment { entrants, redo, games, .. } = amendment;
                    inputs.extend(amendment.inputs);
                    *program = amendment.program.or(program.take());
                    check_names(&entrants).map_err(|cause| reader.damaged(cause))?;
                    if let Some(deals) = games
                        && !plan.extend_to(deals)
                    {
                        return Err(reader.damaged(Damage::CannotExtend(deals)));
                    }
                    plan.entrants = entrants;
                    plan.put_missing_last();
                    let amended = plan.dimensions(Some(dimensions.deals));
                    *dimensions = amended.map_err(|cause| reader.damaged(cause))?;
                    league_lane = any_league_lane(plan, dimensions);
                    entrant_ids = ids_by_name(plan);
                    redone.extend(redo);
                }
            }
        }
        self.points.extend(points);
        self.last_deal = reader.last_deal;
        Ok(redone)
    }

    /// Those of all who have ever had a game, even if they have left since.
    pub fn notes(&self) -> BTreeMap<String, Notes> {
        let names = self.names_by_id();
        let written = |name: &&str| self.notes.get(*name).cloned().unwrap_or_default();
        let mut notes = Vec::from_iter(names.iter().map(written));
        for seat in &self.seats {
            let times = self.times.get(&(seat.number, seat.name)).copied();
            let times = times.unwrap_or(Times::instant(seat.timed_moves.into()));
            notes[seat.name as usize].add_game(
                seat.number.into(),
                times,
                seat.finish.fault.is_some(),
            );
        }
        names.into_iter().map(String::from).zip(notes).collect()
    }

    fn id(&mut self, name: &str) -> NameId {
        if let Some(&id) = self.names.get(name) {
            return id;
        }
        let id = self.names.len() as NameId;
        self.names.insert(name.to_owned(), id);
        id
    }

    fn add(&mut self, game: &GameLine<Vec<Glance>>, contest: &Contest) -> Result<(), Damage> {
        let number = u32::try_from(game.game).map_err(|_| Damage::NumberTooLarge)?;
        let mut players = Vec::with_capacity(game.players.len());
        for name in &game.players {
            players.push(self.id(name));
        }
        let digest = if contest.is_ranked_by_wins() { digest(&game.moves).short() } else { 0 };
        for (seat, &name) in (contest.first_seat()..).zip(&players) {
            let (moves, fault) = moves_and_fault(&game.moves, seat);
            if !outcome_fits(&game.outcome, seat, moves, fault.is_some()) {
                return Err(Damage::WrongOutcome);
            }
            let Some(attained) = game.attainment(contest, seat) else {
                return Err(Damage::WrongOutcome);
            };
            let finish = Finish {
                attained,
                moved: moves > 0,
                forgiven: forgiven(&game.moves, seat, fault),
                fault: fault.map(|fault| fault.kind),
                digest,
            };
            let times = times(&game.moves, seat);
            if !times.are_all_instant() {
                self.times.insert((number, name), times);
            }
            let timed_moves = times.moves.try_into().unwrap_or(u16::MAX);
            let is_first_seat = seat == contest.first_seat();
            self.seats.push(ArchivedSeat { number, name, finish, timed_moves, is_first_seat });
            if let Some(fault) = fault {
                let place = seat - contest.first_seat();
                let history = game.histories.iter().find(|(owner, _)| *owner == place);
                self.add_fault(name, number, &players, fault, history.map(|(_, history)| history));
            }
        }
        Ok(())
    }

    /// Keeps the fault unless the player has one of the same kind in an earlier game.
    fn add_fault(
        &mut self,
        name: NameId,
        number: u32,
        players: &[NameId],
        fault: &Fault,
        history: Option<&Arc<History>>,
    ) {
        let key = (name, fault.kind);
        if self.first_faults.get(&key).is_none_or(|first| number < first.number) {
            let fault = Fault { history: history.cloned(), ..fault.clone() };
            let first = FirstFault { number, players: players.to_vec(), fault };
            self.first_faults.insert(key, first);
        }
    }

    pub fn players_with_games(&self) -> HashSet<&str> {
        let mut has_games = vec![false; self.names.len()];
        for seat in &self.seats {
            has_games[seat.name as usize] = true;
        }
        let named = self.names.iter().filter(|&(_, &id)| has_games[id as usize]);
        named.map(|(name, _)| name.as_str()).collect()
    }

    /// Records the games that are in the board's schedule. The others are of other rounds.
    pub fn fill(&self, plan: &Plan, board: &mut Scoreboard) {
        let mut entrant_of = vec![None; self.names.len()];
        for (id, entrant) in plan.entrants.iter().enumerate() {
            if let Some(&name) = self.names.get(&entrant.name) {
                entrant_of[name as usize] = Some(id);
            }
        }
        for seats in games(&self.seats) {
            let names = seats.iter().map(|seat| seat.name);
            if let Some(slot) = find_slot(board, &entrant_of, seats[0].number, names) {
                let finishes: Vec<Finish> = seats.iter().map(|seat| seat.finish).collect();
                board.record(slot, &finishes);
            }
        }
        for (&(name, _kind), first) in &self.first_faults {
            let names = first.players.iter().copied();
            if find_slot(board, &entrant_of, first.number, names).is_some()
                && let Some(entrant) = entrant_of[name as usize]
            {
                board.record_fault(entrant, first.number.into(), first.fault.clone());
            }
        }
    }
}

/// Cuts the seats into one slice for each game.
fn games(seats: &[ArchivedSeat]) -> impl Iterator<Item = &[ArchivedSeat]> {
    seats.chunk_by(|_, next| !next.is_first_seat)
}

/// A game's number and players tell it from every other.
fn identity_of(seats: &[ArchivedSeat]) -> impl Iterator<Item = (NameId, u32)> {
    seats.iter().map(|seat| (seat.name, seat.number))
}

/// Where a game belongs on the board. `entrant_of` is indexed by [`NameId`].
fn find_slot(
    board: &Scoreboard,
    entrant_of: &[Option<EntrantId>],
    number: u32,
    names: impl Iterator<Item = NameId>,
) -> Option<Slot> {
    let mut players = Vec::new();
    for name in names {
        players.push(entrant_of[name as usize]?);
    }
    board.slot(number.into(), &players)
}

/// All the lanes of a league have the same numbers and deals, so one serves to check a game.
fn any_league_lane(plan: &Plan, dimensions: &Dimensions) -> Option<Lane> {
    match plan.format {
        Format::League | Format::Gauntlet => plan.league_lanes(dimensions).into_iter().next(),
        Format::Knockout => None,
    }
}

fn ids_by_name(plan: &Plan) -> HashMap<String, EntrantId> {
    plan.entrants.iter().enumerate().map(|(id, entrant)| (entrant.name.clone(), id)).collect()
}

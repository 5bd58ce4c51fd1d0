//! Plays the scheduled games of one worker, one after another.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::setup::Setup;
use super::watching::Watcher;
use crate::base::GameNumbers;
use crate::config::Format;
use crate::process::{Recorder, Subprocess, Warning};
use crate::referee::{Ejection, Fault, FaultKind, Halt, History, Seat, SeatResult, Times};
use crate::tournament::journal::{GameLine, Outcome, RawGame};
use crate::tournament::schedule::{EntrantId, Fixture};
use crate::tournament::standings::Finish;

/// The most seats at which each player keeps a process for each seat.
const MAX_SEATS_TO_KEEP: usize = 5;
/// How much of each process's input is kept, so that a fault can be made to happen again.
const MAX_KEPT_INPUT_BYTES: usize = 1 << 20;
/// A built-in game may begin with a whole lexicon.
const ROOM_FOR_WORDS: usize = 3 << 20;

pub struct Host<'a> {
    setup: &'a Setup<'a>,
    /// Processes of the players of its last game. The next game often has the same players.
    kept: Vec<Kept>,
    keeps_moves: bool,
    /// Its games come in order, so only the first fault of each kind can be a player's earliest.
    seen_faults: BTreeSet<(EntrantId, FaultKind)>,
    watcher: Option<Watcher>,
}

/// A table plays a deal once in each rotation of its seats. A process that met the deal again would
/// know what the other seats hold, so it keeps to one seat, and only goes on to later deals.
struct Kept {
    entrant: EntrantId,
    seat: Seat,
    last_deal: u64,
    process: Subprocess,
}

/// A finished game.
#[derive(Default)]
pub struct Played {
    pub finishes: Vec<Finish>,
    pub times: Vec<Times>,
    /// Each with its player's place among the fixture's.
    pub faults: Vec<(usize, Fault)>,
    pub warnings: Vec<(EntrantId, Warning)>,
    /// Empty unless the moves were to be kept.
    pub journal_line: Vec<u8>,
}

impl<'a> Host<'a> {
    pub fn new(setup: &'a Setup, keeps_moves: bool) -> Self {
        let watcher = setup.is_watched.then(|| Watcher::new(setup));
        Self { setup, kept: Vec::new(), keeps_moves, seen_faults: BTreeSet::new(), watcher }
    }

    pub fn play(&mut self, fixture: &Fixture) -> Result<Played, Halt> {
        self.kept.retain(|kept| kept.may_play_at_table_of(fixture));
        let mut processes = Vec::with_capacity(fixture.players.len());
        for (seat, &entrant) in fixture.players.iter().enumerate() {
            processes.push(self.process_of(entrant, seat));
        }

        let idle = self.kept.iter_mut().map(|kept| &mut kept.process);
        for process in processes.iter_mut().flatten().chain(idle) {
            process.note_game(fixture.number);
        }

        let (mut played, line) = self.play_at_table(fixture, &mut processes)?;
        let histories = self.add_histories(&mut played, fixture, &processes);
        if let Some(line) = line {
            played.journal_line = GameLine { histories, ..line }.to_bytes();
        }
        for (seat, process) in processes.into_iter().enumerate() {
            let Some(mut process) = process else { continue };
            let entrant = fixture.players[seat];
            process.check_fairness()?;
            for warning in process.take_warnings() {
                played.warnings.push((entrant, warning));
            }
            if self.keeps_processes(fixture.players.len()) {
                self.kept.push(Kept { entrant, seat, last_deal: fixture.deal, process });
            }
        }
        Ok(played)
    }

    /// Gives a fault the lines that its process had read. Returns those too, for the journal.
    fn add_histories(
        &mut self,
        played: &mut Played,
        fixture: &Fixture,
        processes: &[Option<Subprocess>],
    ) -> Vec<(usize, Arc<History>)> {
        let mut histories = Vec::new();
        for (place, fault) in &mut played.faults {
            let has_played = fault.kind.ejection() != Ejection::Absent;
            if has_played && self.seen_faults.insert((fixture.players[*place], fault.kind)) {
                let mut history = match &processes[*place] {
                    Some(process) => process.history(),
                    None => History { games: Some(GameNumbers::only(fixture.number)), input: None },
                };
                history.games.take_if(|_| !self.setup.plan.can_play_games_apart());
                let history = Arc::new(history);
                fault.history = Some(Arc::clone(&history));
                histories.push((*place, history));
            }
        }
        histories
    }

    /// A process is worth keeping only if the same players will meet on the next deal.
    fn keeps_processes(&self, seats: usize) -> bool {
        let plan = &self.setup.plan;
        let meet_again = plan.players().len() == seats || plan.format == Format::Gauntlet;
        !plan.terms.fresh && (seats <= 2 || (meet_again && seats <= MAX_SEATS_TO_KEEP))
    }

    /// `None` for an entrant that has no command to run.
    fn process_of(&mut self, entrant: EntrantId, seat: Seat) -> Option<Subprocess> {
        match self.kept.iter().position(|kept| kept.entrant == entrant && kept.seat == seat) {
            Some(index) => Some(self.kept.swap_remove(index).process),
            None => {
                let Setup { plan, lineup, trace, .. } = self.setup;
                let name = plan.entrants[entrant].name.clone();
                let max_input_bytes = match plan.game.program.as_ref() {
                    _ if !self.keeps_moves => 0,
                    Some(_) => MAX_KEPT_INPUT_BYTES,
                    None => MAX_KEPT_INPUT_BYTES + ROOM_FOR_WORDS,
                };
                let overheard = self.watcher.as_ref().map(|Watcher(all)| Arc::clone(&all[entrant]));
                let recorder = Recorder { name, max_input_bytes, trace: trace.clone(), overheard };
                Some(lineup.new_process(entrant, &self.setup.supervisor)?.recorded_by(recorder))
            }
        }
    }

    fn play_at_table(
        &self,
        fixture: &Fixture,
        processes: &mut [Option<Subprocess>],
    ) -> Result<(Played, Option<RawGame>), Halt> {
        let Setup { plan, dealer, lineup, .. } = self.setup;
        let mut occupants = Vec::with_capacity(processes.len());
        for (&entrant, process) in fixture.players.iter().zip(processes) {
            occupants.push(lineup.occupant(entrant, process.as_mut()));
        }
        let retries = vec![plan.terms.clock.retries; occupants.len()];
        let mut table = dealer.table(plan.deal_of(fixture), occupants, retries)?;
        match &self.watcher {
            Some(watcher) => watcher.follow(&mut *table, fixture, self.setup)?,
            None => drop(table.run()?),
        }
        table.finish();

        let contest = dealer.contest();
        let results = table.results();
        let outcome = Outcome::new(contest, &results);
        let seats = fixture.players.len();
        let scores = if seats > 1 { table.scores() } else { None };
        let digest = if contest.is_ranked_by_wins() { table.digest().short() } else { 0 };
        let mut played = Played::default();
        for (place, seat) in (contest.first_seat()..).take(seats).enumerate() {
            let SeatResult { moves, forgiven, fault, .. } = results[seat];
            let attained = outcome.attainment(contest, scores.as_deref(), seat, seats);
            let attained = attained.expect("a game fits its own contest");
            played.finishes.push(Finish { attained, moved: moves > 0, forgiven, fault, digest });
            played.times.push(table.times(seat));
            if let Some(fault) = table.fault(seat) {
                played.faults.push((place, fault.clone()));
            }
        }
        let line = self.keeps_moves.then(|| GameLine {
            game: fixture.number,
            deal: plan.deal_of(fixture),
            players: fixture
                .players
                .iter()
                .map(|&entrant| plan.entrants[entrant].name.clone())
                .collect(),
            outcome,
            scores,
            moves: table.moves(),
            story: table.story(),
            histories: Vec::new(),
        });
        Ok((played, line))
    }
}

impl Kept {
    /// Whether it can play this game, or another rotation of it.
    fn may_play_at_table_of(&self, fixture: &Fixture) -> bool {
        if fixture.players.get(self.seat) == Some(&self.entrant) {
            self.last_deal < fixture.deal
        } else {
            fixture.players.contains(&self.entrant)
        }
    }
}

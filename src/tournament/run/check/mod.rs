//! Tells a bot's author, step by step, whether it speaks the protocol: `pegboard check`.
//!
//! It seats the bot as a match would, so it cannot disagree with one. Mistakes that a match only
//! stumbles over are drawn out by sending lines that need no answer, and by playing games twice.

mod findings;

use std::sync::Arc;

use anyhow::bail;
use serde_json::Value;

pub use findings::{Findings, Step};

use super::lineup::Lineup;
use super::programs::Workshop;
use crate::base::{Key, Observer};
use crate::config::{Plays, RunDescription};
use crate::games::{AnyStrategy, BadSetting, Dealer, Deals, Occupant, search};
use crate::process::{Clock, Launch, Subprocess, Supervisor, Warning};
use crate::referee::{Fault, FaultKind, Halt};
use crate::tournament::entrant::Entrant;
use crate::tournament::journal::Outcome;
use crate::tournament::plan::Plan;
use findings::problem;

pub const USUAL_SEED: &str = "check";
const GAMES: u64 = 6;
const UNKNOWN_LINE: &[u8] = b"{\"type\":\"greeting\",\"text\":\"ignore this line\"}\n";

const IGNORE_UNKNOWN: &str = "Skip a line whose `type` you do not know, even as the first line.";
const RESET: &str = "One process plays many games. At each `new-game` line, reset all that you \
    remember of the last game, and seed any randomness from the line's `seed`.";
const MAKE_MOVES: &str = "A bot that makes no move in its first three games is disqualified.";
const GIVE_TURNS: &str = "Choose rules under which the games do not end before its turn.";

/// One game, from the bot's side.
struct Attempt {
    moves: Vec<Value>,
    is_solved: bool,
    gave_up: bool,
    /// Giving up is left out, as it is within the protocol.
    fault: Option<Fault>,
    warnings: Vec<Warning>,
}

/// The games that bots are checked in.
pub(super) struct Check<'a> {
    supervisor: &'a Arc<Supervisor>,
    dealer: Dealer,
    opponent: Option<AnyStrategy>,
}

/// One bot, while it is checked.
struct Examination<'a> {
    check: &'a Check<'a>,
    launch: Launch,
    clock: Clock,
}

/// Builds and checks one entrant, as the run described would seat it.
pub fn examine(
    description: &RunDescription,
    mut entrant: Entrant,
    seed: &str,
    observer: &dyn Observer,
) -> anyhow::Result<Findings> {
    match &entrant.plays {
        Plays::Command(_) | Plays::Missing(_) => {}
        Plays::Tree(_) => bail!("a tree has no process to check; play it in a match instead"),
        Plays::BuiltIn(strategy) if search::is_mcts(strategy) => bail!(search::NEEDS_A_TABLE),
        Plays::BuiltIn(strategy) => {
            let pegboard = std::env::current_exe()?.display().to_string();
            entrant.plays = Plays::Command(vec![pegboard, "bot".to_owned(), strategy.clone()]);
        }
    }
    let supervisor = Supervisor::new()?;
    let game = description.game.open(description.base(), &supervisor, observer)?;
    let plan = Plan::new(description, &game, seed.to_owned(), vec![entrant])?;
    let check = Check::new(&plan, seed, &supervisor)?;
    let workshop = Workshop::new(&plan, description, true, &supervisor, observer)?;
    let lineup = Lineup::new(&plan, &check.dealer, description, workshop)?;
    lineup.build(&[0], 1, &supervisor, observer)?;
    Ok(check
        .examine(lineup.launch(0).expect("a strategy has been given a process"), lineup.clock(0))?)
}

impl<'a> Check<'a> {
    /// Under the game, rules and opening of `plan`, but on the deals of `seed`.
    pub fn new(
        plan: &Plan,
        seed: &str,
        supervisor: &'a Arc<Supervisor>,
    ) -> Result<Self, BadSetting> {
        let dealer = Dealer::new(
            plan.game.ruleset(&plan.rules)?,
            Deals::Games(GAMES),
            Key::from_seed(seed),
        )?
        .with_opening(plan.opening())?;
        Ok(Self { supervisor, opponent: dealer.opponent()?, dealer })
    }

    /// It takes how the bot is started, or why it cannot be. It forgives no error, whatever the `clock` says.
    pub fn examine(&self, launch: Result<Launch, Fault>, clock: Clock) -> Result<Findings, Halt> {
        let mut launch = match launch {
            Ok(launch) => launch,
            Err(fault) => return Ok(Findings::of_failed_start(fault)),
        };
        // If the bot's author has this variable set, it hides a missing flush that a tournament would find.
        launch.env.insert(0, ("PYTHONUNBUFFERED".to_owned(), String::new()));
        Examination { check: self, launch, clock: Clock { retries: 0, ..clock } }.findings()
    }
}

impl Examination<'_> {
    fn findings(&self) -> Result<Findings, Halt> {
        let mut findings = Findings::default();
        let greeted = self.new_process().part(UNKNOWN_LINE)?;
        findings.note(Step::Starts, greeted.start_fault.clone());
        if findings.has_failed(Step::Starts) {
            return Ok(findings);
        }
        findings.note_output(&greeted);
        let Some(fresh) = self.play_in_new_processes(&mut findings)? else { return Ok(findings) };
        if fresh.iter().all(|attempt| attempt.moves.is_empty()) {
            let idleness = if fresh.iter().any(|attempt| attempt.gave_up) {
                problem("it only ever gave up", MAKE_MOVES, None)
            } else {
                problem("it never had a turn, so this could not be checked", GIVE_TURNS, None)
            };
            findings.note(Step::MovesLegally, Some(idleness));
        }
        // A stray answer would spoil these games, and be mistaken for something else.
        if !findings.has_failed(Step::AnswersOnlyIds) {
            findings.note(Step::IgnoresUnknownTypes, self.trips_on_unknown_line()?);
            findings.note(Step::ForgetsEachGame, self.carries_state(&fresh)?);
        }
        Ok(findings)
    }

    /// Plays each deal in a process of its own. `None` if a fault cut that short.
    fn play_in_new_processes(&self, findings: &mut Findings) -> Result<Option<Vec<Attempt>>, Halt> {
        let mut attempts = Vec::new();
        for deal in 0..GAMES {
            let mut bot = self.new_process();
            let attempt = self.play(&mut bot, deal)?;
            for warning in &attempt.warnings {
                if let Warning::DebugText(line) = warning {
                    findings.note_debug_text(Some(line.clone()));
                }
            }
            findings.note_game(attempt.fault.clone());
            if attempt.fault.is_some() {
                if attempts.is_empty() && attempt.moves.is_empty() {
                    findings.withdraw_passes([Step::KeepsStdoutClean, Step::AnswersOnlyIds]);
                }
                return Ok(None);
            }
            if deal == 0 {
                findings.note_exit(&bot.part(&[])?);
            }
            attempts.push(attempt);
        }
        Ok(Some(attempts))
    }

    fn trips_on_unknown_line(&self) -> Result<Option<Fault>, Halt> {
        let attempt = self.play(&mut self.new_process().greeted_with(UNKNOWN_LINE), 0)?;
        let Some(fault) = attempt.fault else { return Ok(None) };
        let message = format!("after a line of an unknown type, {}", fault.message);
        Ok(Some(Fault { message, hint: IGNORE_UNKNOWN.to_owned(), ..fault }))
    }

    /// Plays all the deals in one process, and holds each game against its `fresh` one.
    fn carries_state(&self, fresh: &[Attempt]) -> Result<Option<Fault>, Halt> {
        let mut bot = self.new_process();
        let mut is_repeatable = true;
        let mut solved = 0;
        for (deal, expected) in (0..).zip(fresh) {
            let attempt = self.play(&mut bot, deal)?;
            let game = format!("in game {} of one process", deal + 1);
            if let Some(fault) = attempt.crash_or_fault() {
                let message = format!("{game}, but not in a new process: {}", fault.message);
                let has_own_hint = matches!(fault.kind, FaultKind::Protocol | FaultKind::Timeout);
                let hint = if has_own_hint { &fault.hint } else { RESET }.to_owned();
                return Ok(Some(Fault { message, hint, ..fault.clone() }));
            }
            if is_repeatable && attempt.moves != expected.moves {
                if deal > 0 && self.repeats_itself(deal, expected)? {
                    let message =
                        format!("{game} it moved otherwise than it does in a new process");
                    return Ok(Some(problem(message, RESET, None)));
                }
                is_repeatable = false;
            }
            solved += u64::from(attempt.is_solved);
        }
        // The moves of a bot with randomness of its own cannot be compared, but its results can.
        let message =
            format!("one process solved {solved} of {GAMES} games, and new processes all");
        let is_far_worse = solved <= GAMES / 3 && fresh.iter().all(|attempt| attempt.is_solved);
        Ok(is_far_worse.then(|| problem(message, RESET, None)))
    }

    /// Whether two more new processes make the same moves.
    fn repeats_itself(&self, deal: u64, expected: &Attempt) -> Result<bool, Halt> {
        for _ in 0..2 {
            if self.play(&mut self.new_process(), deal)?.moves != expected.moves {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn new_process(&self) -> Subprocess {
        Subprocess::new(self.launch.clone(), self.clock, Arc::clone(self.check.supervisor))
    }

    /// The bot takes another seat in each deal. If no built-in strategy can take the others, more
    /// processes of the bot do, and their faults are its own.
    fn play(&self, bot: &mut Subprocess, deal: u64) -> Result<Attempt, Halt> {
        let contest = self.check.dealer.contest();
        let players = contest.seats();
        let place = deal as usize % players;
        let seat = contest.first_seat() + place;
        let rival_count = if self.check.opponent.is_some() { 0 } else { players - 1 };
        let mut rivals = Vec::from_iter((0..rival_count).map(|_| self.new_process()));
        let mut occupants =
            Occupant::Process(bot).among(self.check.opponent.as_ref(), place, players);
        let open_seats = occupants.iter_mut().filter(|taken| matches!(taken, Occupant::Open));
        for (occupant, rival) in open_seats.zip(&mut rivals) {
            *occupant = Occupant::Process(rival);
        }
        let mut table = self.check.dealer.table(deal, occupants, vec![0; players])?;
        table.run()?;
        table.finish();

        let is_solved = matches!(Outcome::new(contest, &table.results()), Outcome::Solved(_));
        let own_seats = if rival_count > 0 { 0..players } else { seat..seat + 1 };
        let gave_up = table.fault(seat).is_some_and(|fault| fault.kind == FaultKind::GaveUp);
        let mut faults = own_seats.filter_map(|seat| table.fault(seat));
        let fault = faults.find(|fault| fault.kind != FaultKind::GaveUp).cloned();
        let moves = table.moves_of(seat);
        drop(table);
        for process in rivals.iter_mut().chain([&mut *bot]) {
            process.check_fairness()?;
        }
        Ok(Attempt { moves, is_solved, gave_up, fault, warnings: bot.take_warnings() })
    }
}

impl Attempt {
    fn crash_or_fault(&self) -> Option<&Fault> {
        for warning in &self.warnings {
            if let Warning::CrashBetweenGames(crash) = warning {
                return Some(crash);
            }
        }
        self.fault.as_ref()
    }
}

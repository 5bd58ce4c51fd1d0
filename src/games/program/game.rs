//! One game, kept by a process of its program. This file decides who is to blame for what.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::lines::{Eject, Play, Reply, Start, Turn, mistake};
use super::moves::{Mismatch, Move, listed_entry};
use super::questions::Questions;
use super::rules::Rules;
use super::runner::{Failure, MAX_MOVES, RulesProcess};
use super::story::{End, Sight, Story};
use super::wire::View;
use super::{lines, runner};
use crate::base::Key;
use crate::base::text::quoted;
use crate::referee::{Ejection, ErrorKind, FaultKind, Game, Halt, Points, Refusal, Seat, Status};

/// What all the moves of a game may add up to. Each seat has an equal share.
const MAX_RECORD_BYTES: usize = 32 << 20;

pub struct ProgramGame {
    pub(super) rules: Arc<Rules>,
    /// `None` if the program came from a journal.
    process: Option<RulesProcess>,
    stage: Stage,
    /// False for a seat that has been ejected.
    pub(super) is_playing: Vec<bool>,
    /// For each seat, how many more bytes its moves may take.
    room: Vec<usize>,
    moves: usize,
    pub(super) asked: Questions,
    story: Story,
}

enum Stage {
    Turn(Arc<Turn>),
    Over(End),
    /// The program would not start a game under these rules.
    Refused(String),
    Halted(Halt),
}

#[derive(Debug, thiserror::Error)]
pub enum Illegal {
    #[error(transparent)]
    NotListed(#[from] Mismatch),
    /// In the program's own words.
    #[error("{0}")]
    Refused(String),
    /// The player is not shown the evidence, since the program's stderr may hold secrets.
    #[error("the game's program crashed or hung on this move; check its fields and their types")]
    Fatal,
    #[error("your moves in this game take too much room; leave out the fields that it ignores")]
    NoRoom,
    #[error("the game is over")]
    Over,
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        Self::new(ErrorKind::IllegalMove, illegal)
    }
}

impl ProgramGame {
    pub fn turn(&self) -> Option<&Arc<Turn>> {
        if let Stage::Turn(turn) = &self.stage { Some(turn) } else { None }
    }

    pub fn end(&self) -> Option<&End> {
        if let Stage::Over(end) = &self.stage { Some(end) } else { None }
    }

    /// Why the program would not start this game, if it would not.
    pub fn refusal(&self) -> Option<String> {
        let Stage::Refused(message) = &self.stage else { return None };
        Some(format!("{} refuses these rules: {message}", self.rules.name()))
    }

    /// Puts a question to the program. A program that is sent unlisted moves may have crashed just
    /// after answering the previous one, so a crash is confirmed with a new process.
    fn ask(&mut self, question: &[u8]) -> Result<Reply, Failure> {
        let reply = self.ask_once(question);
        let has_crashed =
            matches!(&reply, Err(Failure::Program(fault)) if fault.kind == FaultKind::Crashed);
        if has_crashed && self.gets_unlisted_moves() { self.ask_once(question) } else { reply }
    }

    fn gets_unlisted_moves(&self) -> bool {
        !self.rules.program.lists_moves() || self.turn().is_some_and(|turn| turn.legal.is_none())
    }

    /// Fails if the moves so far make the program die without any further move.
    fn check_survives(&mut self) -> Result<(), Halt> {
        let Some(start) = self.asked.each().next() else { return Ok(()) };
        let runner = self.rules.program.runner.as_ref().ok_or_else(not_at_hand)?;
        // The game's own process stays ended, so that its next question restores the position.
        let mut process = runner.new_process();
        runner.greet(&mut process)?;
        restore(&mut process, &self.asked, &self.stage, self.is_playing.len())?;
        process.ask(&start, |_line, _id| Ok(())).map_err(|failure| {
            let last = self.asked.each().last().unwrap_or_default();
            runner::halt(&last, failure)
        })
    }

    /// An answer that is not a refusal goes into the story.
    fn ask_once(&mut self, question: &[u8]) -> Result<Reply, Failure> {
        let Self { rules, process, is_playing, story, .. } = self;
        let runner = rules.program.runner.as_ref().ok_or_else(not_at_hand)?;
        let process = process.as_mut().ok_or_else(not_at_hand)?;
        if !process.is_running() {
            runner.greet(process)?;
            restore(process, &self.asked, &self.stage, is_playing.len())?;
        }
        process.ask(question, |line, id| {
            runner.note_unknown_field(line, id);
            let (reply, sight) = lines::read_reply(line, id, is_playing)?;
            lines::check_fits(&reply, &rules.program.description, is_playing)?;
            if !matches!(reply, Reply::Illegal(_)) {
                story.add(sight, matches!(reply, Reply::Over(_)));
            }
            Ok(reply)
        })
    }

    /// Goes on to the position that answered `question`. Returns a refusal's message instead.
    fn follow(&mut self, question: &[u8], reply: Result<Reply, Failure>) -> Result<(), String> {
        self.stage = match reply {
            Ok(Reply::Turn(turn)) => Stage::Turn(Arc::new(turn)),
            Ok(Reply::Over(scores)) => Stage::Over(End::Scores(scores)),
            Ok(Reply::Illegal(message)) => return Err(message),
            Err(failure) => Stage::Halted(runner::halt(question, failure)),
        };
        self.asked.add(question);
        Ok(())
    }

    fn halt(&mut self, question: &[u8], problem: String, hint: &str) {
        let failure = Failure::Program(mistake(problem, hint));
        self.stage = Stage::Halted(runner::halt(question, failure));
    }

    /// The program made this move up, so whatever goes wrong is the program's fault.
    fn play_listed(&mut self, question: &[u8], Move(entry): &Move) {
        // A replay must be able to read it from the journal.
        if let Err(error) = entry.check_values() {
            let problem = format!("this move of `legal` cannot be read: {error}");
            return self.halt(question, problem, "Keep to UTF-8 text, and numbers of usual sizes.");
        }
        let reply = self.ask(question);
        if let Err(message) = self.follow(question, reply) {
            let problem = format!("it refused a move that it had listed: {}", quoted(&message));
            self.halt(question, problem, "Accept every move of `legal`, or do not list it.");
        }
    }

    /// A player made this move up, and no player may stop a run.
    fn play_unlisted(&mut self, question: &[u8]) -> Result<(), Illegal> {
        match self.ask(question) {
            Err(Failure::Program(mut fault))
                if matches!(fault.kind, FaultKind::Crashed | FaultKind::Timeout) =>
            {
                if let Err(halt) = self.check_survives() {
                    self.stage = Stage::Halted(halt);
                    return Ok(());
                }
                fault.hint = "Without `legal`, a move can be any object. Check each field's type \
                              and range before using it, and answer `illegal` if one is wrong."
                    .to_owned();
                if let Some(runner) = &self.rules.program.runner {
                    runner.note_crash(runner::explained(question, &fault));
                }
                Err(Illegal::Fatal)
            }
            reply => self.follow(question, reply).map_err(Illegal::Refused),
        }
    }

    fn stall(&mut self) {
        self.stage = Stage::Over(End::Stalled);
        if let Some(runner) = &self.rules.program.runner {
            runner.note_stall();
        }
    }
}

pub fn not_at_hand() -> Halt {
    Halt::Game("its program is not at hand, since a journal's commands are never run".to_owned())
}

/// Brings a new process to the position that the questions `asked` have led to. No player is to blame
/// for what goes wrong here, as the program has taken all these questions before.
fn restore(
    process: &mut RulesProcess,
    asked: &Questions,
    stage: &Stage,
    seats: usize,
) -> Result<(), Halt> {
    let Stage::Turn(expected) = stage else { return Ok(()) };
    let all_playing = vec![true; seats];
    let mut reached = None;
    for question in asked.each() {
        let reply = process.ask(&question, |line, id| {
            lines::read_reply(line, id, &all_playing).map(|(reply, _sight)| reply)
        });
        reached = Some(reply.map_err(|failure| runner::halt(&question, failure))?);
    }
    match reached {
        Some(Reply::Turn(turn)) if turn == **expected => Ok(()),
        _ => Err(Halt::Game(
            "its program had to be restarted, and then the same seed and moves led to another \
             position. Take all chance from the `seed`; `pegboard stress` checks that"
                .to_owned(),
        )),
    }
}

impl Game for ProgramGame {
    type Rules = Rules;
    type Action = Move;
    type View<'a> = View;
    type Illegal = Illegal;

    fn start(rules: &Arc<Rules>, seats: usize, deal: Key) -> Self {
        let mut game = Self {
            rules: Arc::clone(rules),
            process: rules.program.runner.as_ref().map(|runner| runner.lend()),
            // Any answer to `start` takes the place of this.
            stage: Stage::Over(End::Fault),
            is_playing: vec![true; seats],
            room: vec![MAX_RECORD_BYTES / seats; seats],
            moves: 0,
            asked: Questions::default(),
            story: Story::default(),
        };
        let question = lines::question(&Start { seats, rules: &rules.values, seed: deal.hex() });
        let reply = game.ask(&question);
        if let Err(message) = game.follow(&question, reply) {
            game.stage = Stage::Refused(message);
        }
        game
    }

    fn is_open(rules: &Rules) -> bool {
        rules.program.description.open
    }

    fn status(&self) -> Status {
        match &self.stage {
            Stage::Turn(turn) => Status::Turn(turn.seat),
            Stage::Over(_) => Status::Over,
            Stage::Refused(_) | Stage::Halted(_) => Status::Halted,
        }
    }

    fn take_halt(&mut self) -> Halt {
        let refusal = self.refusal();
        match std::mem::replace(&mut self.stage, Stage::Halted(Halt::Interrupted)) {
            Stage::Halted(halt) => halt,
            _ => Halt::Game(refusal.unwrap_or_default()),
        }
    }

    fn view(&self, seat: Seat) -> View {
        let turn = self.turn().filter(|turn| turn.seat == seat).cloned();
        let scores = match self.end() {
            Some(End::Scores(scores)) => Some(scores.clone()),
            Some(end) if self.is_playing.len() == 1 => Some(vec![self.rules.score(end, seat)]),
            _ => None,
        };
        View { turn, scores }
    }

    fn play(&mut self, action: &Move) -> Result<(), Illegal> {
        let turn = Arc::clone(self.turn().ok_or(Illegal::Over)?);
        let entry = turn.legal.as_deref().map(|legal| listed_entry(legal, action)).transpose()?;
        let Move(sent) = entry.unwrap_or(action);
        let question = lines::question(&Play { seat: turn.seat, r#move: sent.json() });
        let room_left = self.room[turn.seat].checked_sub(sent.text().len());
        match entry {
            Some(entry) => self.play_listed(&question, entry),
            None if room_left.is_none() => return Err(Illegal::NoRoom),
            None => self.play_unlisted(&question)?,
        }
        self.room[turn.seat] = room_left.unwrap_or(0);
        self.moves += 1;
        if self.turn().is_some() && (self.moves >= MAX_MOVES || room_left.is_none()) {
            self.stall();
        }
        Ok(())
    }

    fn eject(&mut self, _: Ejection) {
        let Some(seat) = self.turn().map(|turn| turn.seat) else { return };
        self.is_playing[seat] = false;
        let left = self.is_playing.iter().filter(|&&is_playing| is_playing).count();
        if !self.rules.program.description.ejects || left < 2 {
            self.story.add(Sight::default(), true);
            self.stage = Stage::Over(End::Fault);
            return;
        }
        let question = lines::question(&Eject { seat });
        let reply = self.ask(&question);
        if let Err(message) = self.follow(&question, reply) {
            let problem = format!("it refused to eject a seat: {}", quoted(&message));
            self.halt(
                &question,
                problem,
                "Answer `eject` with `turn` or `over`, or drop `ejects`.",
            );
        }
    }

    fn score(&self, seat: Seat) -> Points {
        self.rules.score(self.end().unwrap_or(&End::Fault), seat)
    }

    fn story(&self) -> Option<Box<RawValue>> {
        Some(self.story.told(self.end().unwrap_or(&End::Fault)))
    }
}

impl Drop for ProgramGame {
    fn drop(&mut self) {
        if let (Some(runner), Some(process)) = (&self.rules.program.runner, self.process.take()) {
            runner.take_back(process);
        }
    }
}

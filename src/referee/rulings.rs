//! The referee: rules on each answer, counts retries, ejects at a fault and keeps the record.

use super::game::{Game, Seat, Status};
use super::player::Halt;
use super::refusal::Refusal;
use super::results::SeatResult;
use super::{AnswerTime, Event, Evidence, Fault, Happening, Record};

/// Keeps a game's record bounded however many retries are allowed.
const MAX_RECORDED_RETRIES: u64 = 100;
/// The same for notes, however many moves there are. Past this many bytes they are dropped.
const MAX_RECORDED_NOTE_BYTES: usize = 32 << 20;

/// What came from the seat whose turn it is.
#[derive(Clone, Debug)]
pub enum Answer<A> {
    Play {
        action: A,
        note: Option<String>,
    },
    GiveUp {
        note: Option<String>,
    },
    /// A line that broke the protocol, so the game never saw it.
    Unreadable {
        refusal: Refusal,
        line: String,
    },
    /// No answer will come.
    Failed(Box<Fault>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    Accepted,
    /// Refused, and the same move is asked for again.
    Retry(Refusal),
    /// The seat is out, because of this refusal if there is one.
    Ejected(Option<Refusal>),
}

pub struct Referee<G: Game> {
    game: G,
    /// For each seat, how many refusals it is forgiven in one move.
    retries: Vec<u64>,
    refused_this_move: u64,
    forgiven: u64,
    note_bytes: usize,
    record: Record<G::Action>,
}

impl<G: Game> Referee<G> {
    pub fn new(game: G, retries: Vec<u64>) -> Self {
        Self {
            game,
            retries,
            refused_this_move: 0,
            forgiven: 0,
            note_bytes: 0,
            record: Record::default(),
        }
    }

    pub fn status(&self) -> Status {
        self.game.status()
    }

    pub fn take_halt(&mut self) -> Halt {
        self.game.take_halt()
    }

    pub fn seats(&self) -> usize {
        self.retries.len()
    }

    /// The whole state, which is for checking it and never for a player.
    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn record(&self) -> &Record<G::Action> {
        &self.record
    }

    /// One for each seat. The game must be over.
    pub fn results(&self) -> Vec<SeatResult> {
        self.record.results(self.seats(), |seat| self.game.score(seat))
    }

    /// Rules on the answer of `seat`, whose turn it must be.
    pub fn rule(&mut self, seat: Seat, answer: Answer<G::Action>) -> Ruling {
        debug_assert_eq!(self.status(), Status::Turn(seat));
        match answer {
            Answer::Play { action, note } => match self.game.play(&action) {
                Ok(()) => {
                    self.refused_this_move = 0;
                    self.keep(Event::new(seat, Happening::Played(action), note));
                    Ruling::Accepted
                }
                Err(illegal) => {
                    let refusal: Refusal = illegal.into();
                    let what = Happening::Illegal { action, refusal: refusal.clone().into() };
                    self.refuse(Event::new(seat, what, note), refusal)
                }
            },
            Answer::Unreadable { refusal, line } => {
                let what =
                    Happening::Unreadable { line: line.into(), refusal: refusal.clone().into() };
                self.refuse(Event::new(seat, what, None), refusal)
            }
            Answer::GiveUp { note } => {
                self.eject(seat, Fault::gave_up(), note);
                Ruling::Ejected(None)
            }
            Answer::Failed(fault) => {
                self.eject(seat, *fault, None);
                Ruling::Ejected(None)
            }
        }
    }

    /// Makes a move of the opening for `seat`, whose turn it must be.
    pub fn play_opening(&mut self, seat: Seat, action: G::Action) -> Result<(), G::Illegal> {
        self.game.play(&action)?;
        self.keep(Event { is_opening: true, ..Event::new(seat, Happening::Played(action), None) });
        Ok(())
    }

    /// Notes how long the answer took that became the event at this index of the record.
    pub fn set_time(&mut self, event: usize, time: AnswerTime) {
        self.record.set_time(event, time);
    }

    /// Adds what was learnt about a seat's fault after its ejection.
    pub fn attach(&mut self, seat: Seat, evidence: Evidence) {
        self.record.attach(seat, evidence);
    }

    fn refuse(&mut self, event: Event<G::Action>, refusal: Refusal) -> Ruling {
        let seat = event.seat;
        if self.refused_this_move < self.retries[seat] {
            self.refused_this_move += 1;
            self.forgiven += 1;
            if self.forgiven <= MAX_RECORDED_RETRIES {
                self.keep(event);
            }
            return Ruling::Retry(refusal);
        }
        self.keep(event);
        self.eject(seat, Fault::refused(&refusal), None);
        Ruling::Ejected(Some(refusal))
    }

    fn eject(&mut self, seat: Seat, fault: Fault, note: Option<String>) {
        self.game.eject(fault.kind.ejection());
        self.refused_this_move = 0;
        self.keep(Event::new(seat, Happening::Ejected(fault.into()), note));
    }

    fn keep(&mut self, mut event: Event<G::Action>) {
        self.note_bytes += event.note.as_ref().map_or(0, String::len);
        if self.note_bytes > MAX_RECORDED_NOTE_BYTES {
            event.note = None;
        }
        self.record.push(event);
    }
}

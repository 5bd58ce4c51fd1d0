//! A game in progress, without its types. An open seat is played in lines, which have no type.

use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::strategy::AnyStrategy;
use crate::games::opening::Opening;
use crate::games::settings::BadSetting;
use crate::process::Subprocess;
use crate::protocol::{Conversation, ListMoves, Outline, Wire};
use crate::referee::{
    Absent, Answer, Digest, Ending, Event, Fault, Halt, Player, Points, Referee, Refusal, Rulebook,
    Ruling, Seat, SeatResult, Status, Table, Times,
};

/// Who takes a seat.
pub enum Occupant<'p> {
    /// The caller moves for it, through [`AnyTable::ask`] and [`AnyTable::submit`].
    Open,
    Strategy(AnyStrategy),
    /// It is borrowed, since one process plays many games.
    Process(&'p mut Subprocess),
    /// A player that cannot play at all, because of this fault.
    Absent(Box<Fault>),
}

impl<'p> Occupant<'p> {
    /// All the occupants of a table at which this one has `seat`, and `opponent` every other.
    pub fn among(self, opponent: Option<&AnyStrategy>, seat: Seat, seats: usize) -> Vec<Self> {
        let other = |_| opponent.cloned().map_or(Self::Open, Self::Strategy);
        let mut occupants: Vec<Self> = (0..seats).map(other).collect();
        occupants[seat] = self;
        occupants
    }

    fn into_player<G: Wire>(self) -> Option<Box<dyn Player<G> + 'p>> {
        match self {
            Self::Open => None,
            Self::Strategy(strategy) => Some(strategy.player()),
            Self::Process(process) => Some(Box::new(process)),
            Self::Absent(fault) => Some(Box::new(Absent(fault))),
        }
    }
}

/// Who plays one game, and on what terms.
pub struct Seating<'p, 's> {
    /// One for each player, from the contest's first seat on.
    pub occupants: Vec<Occupant<'p>>,
    /// The refusals that each is forgiven in a move.
    pub retries: Vec<u64>,
    /// Gives the number for a seat's own randomness.
    pub seed: &'s dyn Fn(Seat) -> u32,
    pub opening: Option<Opening>,
}

impl Seating<'_, '_> {
    /// For a game that is started only to see that it can be.
    pub fn empty(seats: usize) -> Self {
        let occupants = Vec::from_iter((0..seats).map(|_| Occupant::Open));
        Self { occupants, retries: vec![0; seats], seed: &|_| 0, opening: None }
    }
}

/// What came from an open seat.
pub enum Received<'a> {
    Line(&'a Outline<'a>),
    /// A line that was refused before the game could read it.
    Refused(&'a [u8], Refusal),
    GivingUp,
    Failure(Box<Fault>),
}

/// A [`Table`] of any game. What is not explained here is explained there.
pub trait AnyTable {
    fn run(&mut self) -> Result<Option<Seat>, Halt>;

    fn step(&mut self) -> Result<bool, Halt>;

    fn status(&self) -> Status;

    /// See [`Conversation::introduce`].
    fn introduce(&self, seat: Seat, conversation: &mut Conversation);

    /// Writes the question for the open seat whose turn it is.
    fn ask(&self, seat: Seat, conversation: &mut Conversation);

    /// Rules on that seat's answer, and writes an error if it is refused.
    fn submit(&mut self, seat: Seat, received: Received, conversation: &mut Conversation)
    -> Ruling;

    /// The same for a line that takes the game's fast path. For any other it does nothing.
    fn submit_quickly(
        &mut self,
        seat: Seat,
        line: &[u8],
        conversation: &mut Conversation,
    ) -> Option<Ruling>;

    fn ending(&self, seat: Seat) -> Ending;

    /// Writes an open seat's last lines.
    fn close(&self, seat: Seat, ending: &Ending, conversation: &mut Conversation);

    fn finish(&mut self);

    fn results(&self) -> Vec<SeatResult>;

    /// See [`Wire::scores`].
    fn scores(&self) -> Option<Vec<Points>>;

    /// Of the legal moves, the opening's included.
    fn digest(&self) -> Digest;

    fn fault(&self, seat: Seat) -> Option<&Fault>;

    fn times(&self, seat: Seat) -> Times;

    /// The record, in the form that a journal stores.
    fn moves(&self) -> Box<RawValue>;

    /// The legal moves that the player in this seat has made.
    fn moves_of(&self, seat: Seat) -> Vec<Value>;

    /// Only a program's game has one.
    fn story(&self) -> Option<Box<RawValue>>;
}

/// Starts a game, makes its opening, and seats the occupants.
pub fn seat_at<'p, G: Wire>(
    rulebook: Rulebook<G>,
    start: impl Fn() -> Result<G, BadSetting>,
    list_moves: Option<ListMoves<G>>,
    Seating { occupants, retries, seed, opening }: Seating<'p, '_>,
) -> Result<Box<dyn AnyTable + 'p>, BadSetting> {
    let referee = match opening {
        None => Referee::new(start()?, retries),
        Some(opening) => {
            opening.play(&rulebook, list_moves, || Ok(Referee::new(start()?, retries.clone())))?
        }
    };
    let players = occupants.into_iter().map(Occupant::into_player).collect();
    Ok(Box::new(Table::new(rulebook, referee, players, seed)))
}

impl<G: Wire> AnyTable for Table<'_, G> {
    fn run(&mut self) -> Result<Option<Seat>, Halt> {
        Table::run(self)
    }

    fn step(&mut self) -> Result<bool, Halt> {
        Table::step(self)
    }

    fn status(&self) -> Status {
        self.referee().status()
    }

    fn introduce(&self, seat: Seat, conversation: &mut Conversation) {
        conversation.introduce(&self.view(seat));
    }

    fn ask(&self, seat: Seat, conversation: &mut Conversation) {
        conversation.ask(&self.view(seat));
    }

    fn submit(
        &mut self,
        seat: Seat,
        received: Received,
        conversation: &mut Conversation,
    ) -> Ruling {
        let answer = match received {
            Received::Line(line) => conversation.read_outline(&self.view(seat), line),
            Received::Refused(line, why) => conversation.unreadable(&self.view(seat), line, why),
            Received::GivingUp => Answer::GiveUp { note: None },
            Received::Failure(fault) => Answer::Failed(fault),
        };
        let ruling = Table::submit(self, seat, answer);
        conversation.tell(&ruling);
        ruling
    }

    fn submit_quickly(
        &mut self,
        seat: Seat,
        line: &[u8],
        conversation: &mut Conversation,
    ) -> Option<Ruling> {
        let answer = conversation.read_quickly(&self.view(seat), line)?;
        let ruling = Table::submit(self, seat, answer);
        conversation.tell(&ruling);
        Some(ruling)
    }

    fn ending(&self, seat: Seat) -> Ending {
        Table::ending(self, seat)
    }

    fn close(&self, seat: Seat, ending: &Ending, conversation: &mut Conversation) {
        conversation.close(&self.view(seat), ending);
    }

    fn finish(&mut self) {
        Table::finish(self);
    }

    fn results(&self) -> Vec<SeatResult> {
        self.referee().results()
    }

    fn scores(&self) -> Option<Vec<Points>> {
        G::scores(&self.referee().game().view(0))
    }

    fn digest(&self) -> Digest {
        let played = self.referee().record().events().iter().filter_map(Event::played);
        played.map(Digest::of_move).collect()
    }

    fn fault(&self, seat: Seat) -> Option<&Fault> {
        self.referee().record().fault(seat)
    }

    fn times(&self, seat: Seat) -> Times {
        self.referee().record().answers_of(seat).map(|event| event.time).collect()
    }

    fn moves(&self) -> Box<RawValue> {
        to_raw_value(self.referee().record()).expect("a move is made of plain values")
    }

    fn moves_of(&self, seat: Seat) -> Vec<Value> {
        let answers = self.referee().record().answers_of(seat);
        answers.filter_map(|event| Some(json!(event.played()?))).collect()
    }

    fn story(&self) -> Option<Box<RawValue>> {
        self.referee().game().story()
    }
}

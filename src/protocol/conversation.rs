//! The referee's side of the talk with one process: ids, and which lines it has yet to be told.
//!
//! The engine and the subprocess player both speak through this, so the two ways to connect
//! cannot drift apart.

use super::Wire;
use super::frame::{Asking, Dealt, Outbox};
use super::json::Outline;
use super::reply::{Reply, bad_message};
use crate::base::text::{quoted, shortened};
use crate::referee::{Answer, Ending, ErrorKind, Refusal, Ruling, SeatView};

/// How much of a refused line the record keeps.
const MAX_KEPT_CHARS: usize = 500;

#[derive(Default)]
pub struct Conversation {
    pub out: Outbox,
    /// What the next question tells of the player's clock.
    pub time_left_ms: Option<u64>,
    /// The id of the move last asked for.
    id: u64,
    /// The same move is being asked for again, by an `error` line.
    is_retrying: bool,
    /// A game that has begun, but whose `new-game` line is not yet written.
    unopened: Option<Dealt>,
    owes_words: bool,
    has_words: bool,
    /// The player did not ask for this game, and must copy the ids.
    is_dealt: bool,
}

impl Conversation {
    /// With a player that knows the word lists already, and so is never sent them.
    pub fn without_words() -> Self {
        Self { has_words: true, ..Self::default() }
    }

    /// Begins a game that the client asked for.
    pub fn begin_requested(&mut self, send_words: bool) {
        self.unopened = Some(Dealt::default());
        self.is_retrying = false;
        self.owes_words = send_words;
        self.is_dealt = false;
    }

    /// Begins a game that the player did not ask for.
    pub fn begin_dealt(&mut self, dealt: Dealt) {
        self.unopened = Some(dealt);
        self.is_retrying = false;
        self.owes_words = !self.has_words;
        self.is_dealt = true;
    }

    pub fn ask<G: Wire>(&mut self, seen: &SeatView<G>) {
        if self.is_retrying {
            self.is_retrying = false;
            return;
        }
        self.id += 1;
        match self.unopened.take() {
            Some(dealt) => self.open(seen, dealt, Some(self.asking())),
            None => G::ask(seen, self.asking(), &mut self.out),
        }
    }

    fn asking(&self) -> Asking {
        Asking { id: self.id, time_left_ms: self.time_left_ms, is_dealt: self.is_dealt }
    }

    /// Sends an `error` for an answer that was refused. If the move is to be tried again, that line
    /// asks for it, in place of the next `ask`.
    pub fn tell(&mut self, ruling: &Ruling) {
        match ruling {
            Ruling::Retry(refusal) => {
                self.is_retrying = true;
                self.out.ask(refusal, Some(self.asking()));
            }
            Ruling::Ejected(Some(refusal)) => self.out.send(refusal, None),
            Ruling::Accepted | Ruling::Ejected(None) => {}
        }
    }

    /// Writes the `new-game` line without a question, unless it has been written.
    pub fn introduce<G: Wire>(&mut self, seen: &SeatView<G>) {
        if let Some(dealt) = self.unopened.take() {
            self.open(seen, dealt, None);
        }
    }

    pub fn close<G: Wire>(&mut self, seen: &SeatView<G>, ending: &Ending) {
        self.introduce(seen);
        G::close(seen, ending, &mut self.out);
    }

    fn open<G: Wire>(&mut self, seen: &SeatView<G>, dealt: Dealt, asking: Option<Asking>) {
        if self.owes_words {
            G::write_words(seen.rules, &mut self.out);
            self.has_words = true;
        }
        G::open(seen, dealt, asking, &mut self.out);
    }

    /// What a line amounts to, as an answer to the move last asked for.
    pub fn read<G: Wire>(&self, seen: &SeatView<G>, line: &[u8]) -> Answer<G::Action> {
        if let Some(answer) = self.read_quickly(seen, line) {
            return answer;
        }
        match Outline::read(line) {
            Ok(outline) => self.read_outline(seen, &outline),
            Err(refusal) => self.unreadable(seen, line, refusal),
        }
    }

    /// `None` unless the line takes the game's fast path and has the right id.
    pub fn read_quickly<G: Wire>(
        &self,
        seen: &SeatView<G>,
        line: &[u8],
    ) -> Option<Answer<G::Action>> {
        let (action, id) = G::read_quickly(seen, line)?;
        self.check_id(id).ok()?;
        Some(Answer::Play { action, note: None })
    }

    pub fn read_outline<G: Wire>(&self, seen: &SeatView<G>, line: &Outline) -> Answer<G::Action> {
        match self.check(seen, line) {
            Ok(answer) => answer,
            Err(refusal) => self.unreadable(seen, line.text.as_bytes(), refusal),
        }
    }

    fn check<G: Wire>(
        &self,
        seen: &SeatView<G>,
        line: &Outline,
    ) -> Result<Answer<G::Action>, Refusal> {
        let Reply { id, note, gives_up } = Reply::read(line)?;
        if gives_up {
            // Giving up needs no id, but one that is given must be right.
            if id.is_some() {
                self.check_id(id)?;
            }
            return Ok(Answer::GiveUp { note });
        }
        if line.kind != G::answer_type(seen) {
            let kind = quoted(&line.kind);
            let example = self.example(seen);
            return Err(bad_message(format!(
                "your answer cannot be of type {kind}; one looks like {example}"
            )));
        }
        match (G::read_action(seen, line), self.check_id(id)) {
            (Ok(action), Ok(())) => Ok(Answer::Play { action, note }),
            (Err(refusal), Ok(())) | (Ok(_), Err(refusal)) => Err(refusal),
            (Err(first), Err(second)) => {
                Err(if second.error < first.error { second } else { first })
            }
        }
    }

    /// The answer that a refused line amounts to.
    pub fn unreadable<G: Wire>(
        &self,
        seen: &SeatView<G>,
        line: &[u8],
        mut refusal: Refusal,
    ) -> Answer<G::Action> {
        if refusal.error == ErrorKind::BadJson {
            refusal.message += &format!("; an answer looks like {}", self.example(seen));
        }
        Answer::Unreadable { line: Self::excerpt(line), refusal }
    }

    /// A line of the right form for the move last asked for.
    pub fn example<G: Wire>(&self, seen: &SeatView<G>) -> String {
        let mut out = Outbox::default();
        G::write_action(&G::example(seen), self.id, &mut out);
        String::from_utf8_lossy(out.0.trim_ascii()).into_owned()
    }

    /// The start of a line, for the record.
    pub fn excerpt(line: &[u8]) -> String {
        let start = &line[..line.len().min((MAX_KEPT_CHARS + 1) * char::MAX.len_utf8())];
        shortened(&String::from_utf8_lossy(start), MAX_KEPT_CHARS)
    }

    fn check_id(&self, id: Option<i64>) -> Result<(), Refusal> {
        let asked = self.id;
        match id {
            None if self.is_dealt => Err(bad_message(format!(
                "the answer has no `id`; copy it from the line that you are answering: {asked}"
            ))),
            Some(id) if u64::try_from(id) != Ok(asked) => Err(Refusal::new(
                ErrorKind::WrongId,
                format!("the answer has `id` {id}, but the referee is waiting for {asked}"),
            )),
            _ => Ok(()),
        }
    }
}

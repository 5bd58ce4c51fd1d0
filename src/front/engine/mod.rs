//! The engine: the referee as a filter from lines to lines, with the client in an open seat.
//!
//! The [`Engine`] cuts its input into lines. A [`Request`] goes to the [`Source`], which sets up a
//! table. Any other line is the client's answer, and goes to that table. What the table has to say
//! is written through a [`Conversation`], just as it is for a subprocess player.

mod request;
mod source;

use std::io::{self, ErrorKind as IoErrorKind, Read, Write};

pub use request::Request;
pub use source::Dealing;

use crate::base::text::quoted;
use crate::base::{Key, random_seed};
use crate::games::{AnyGame, GameName, Received};
use crate::protocol::{Conversation, Dealt, Lines, Message, Outline, Reply, TooLong, bad_message};
use crate::referee::{Ending, ErrorKind, Halt, Refusal, Ruling};
use source::{ClientGame, Requests, Source};

/// How much is read at a time, and about how much output may wait.
const CHUNK: usize = 64 << 10;
/// The first read is small, since clearing a whole chunk would be a twentieth of a short run.
const FIRST_CHUNK: usize = 4 << 10;

/// A referee that speaks the protocol, as `pegboard engine` does.
///
/// ```
/// let mut engine = pegboard::Engine::new()?;
/// engine.send(r#"{"type":"new-game","secret":"1344"}"#);
/// let lines = engine.send(r#"{"type":"guess","code":"1122"}"#);
/// assert_eq!(
///     lines,
///     [r#"{"type":"score","code":"1122","black":1,"white":0,"solved":false,"id":2}"#]
/// );
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Engine {
    conversation: Conversation,
    /// If there is one, the client has been asked for its move.
    game: Option<ClientGame>,
    source: Source,
    /// A game's program has failed, so no more lines are answered.
    halt: Option<Halt>,
}

impl Engine {
    /// An engine that waits for a `new-game` line.
    ///
    /// # Errors
    ///
    /// If the operating system has no randomness to draw secrets from.
    pub fn new() -> io::Result<Self> {
        Ok(Self::seeded(AnyGame::default(), &random_seed()?))
    }

    /// An engine that draws from `seed` whenever a request names neither a secret nor a seed.
    pub(crate) fn seeded(usual_game: AnyGame, seed: &str) -> Self {
        Self::with_source(Source::Requests(Requests::new(usual_game, Key::from_seed(seed))))
    }

    pub(crate) fn dealing(dealing: Dealing) -> Self {
        let mut engine = Self::with_source(Source::Dealing(dealing));
        engine.deal_if_idle();
        engine
    }

    fn with_source(source: Source) -> Self {
        Self { conversation: Conversation::default(), game: None, source, halt: None }
    }

    /// Fails if it stopped answering because a game could not go on.
    pub(crate) fn check(&mut self) -> Result<(), Halt> {
        self.halt.take().map_or(Ok(()), Err)
    }

    /// Sends one line, or several, and returns the engine's answers without their newlines.
    /// A line that is refused is answered with an `error` line.
    pub fn send(&mut self, line: &str) -> Vec<String> {
        let mut output = Vec::new();
        self.serve(line.as_bytes(), &mut output).expect("memory can be read and written");
        String::from_utf8_lossy(&output).lines().map(String::from).collect()
    }

    /// Answers each line of `input` until it ends. All answers are flushed before any wait.
    ///
    /// # Errors
    ///
    /// Only if reading or writing fails. No content of `input` is an error.
    pub fn serve(&mut self, mut input: impl Read, mut output: impl Write) -> io::Result<()> {
        let mut lines = Lines::default();
        let mut chunk = vec![0; FIRST_CHUNK];
        let mut has_ended = false;
        loop {
            while !self.is_done()
                && let Some(line) = lines.next_line()
            {
                self.take(line);
                if self.conversation.out.0.len() > CHUNK {
                    self.flush(&mut output)?;
                }
            }
            self.flush(&mut output)?;
            if has_ended || self.is_done() {
                return Ok(());
            }
            match input.read(&mut chunk) {
                Ok(0) => {
                    lines.finish();
                    has_ended = true;
                }
                Ok(length) => {
                    lines.push(&chunk[..length]);
                    if length == chunk.len() {
                        chunk.resize(CHUNK, 0);
                    }
                }
                Err(error) if error.kind() == IoErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Whether an engine that deals its own games has seen the last one end.
    pub(crate) fn has_dealt_all(&self) -> bool {
        self.game.is_none() && matches!(self.source, Source::Dealing(_))
    }

    fn is_done(&self) -> bool {
        self.halt.is_some() || self.has_dealt_all()
    }

    fn flush(&mut self, output: &mut impl Write) -> io::Result<()> {
        output.write_all(&self.conversation.out.0)?;
        self.conversation.out.0.clear();
        output.flush()
    }

    fn take(&mut self, line: Result<&[u8], TooLong>) {
        match line {
            Ok([]) => {}
            Ok(line) => {
                if let Err(refusal) = self.handle(line) {
                    self.refuse(line, refusal);
                }
            }
            Err(too_long) => self.refuse(&[], too_long.into()),
        }
        self.deal_if_idle();
    }

    fn handle(&mut self, line: &[u8]) -> Result<(), Refusal> {
        if let Some(ClientGame { table, asked, .. }) = &mut self.game
            && let Some(ruling) = table.submit_quickly(*asked, line, &mut self.conversation)
        {
            self.follow(&ruling);
            return Ok(());
        }
        let line = Outline::read(line)?;
        if let Source::Requests(requests) = &mut self.source
            && line.kind == Request::TYPE
        {
            let request = Request::read(&line)?;
            let game = requests.start(&request)?;
            self.abandon();
            self.conversation.begin_requested(request.send_words == Some(true));
            self.begin(game);
            return Ok(());
        }
        let Some(ClientGame { table, asked, .. }) = &mut self.game else {
            check_form(&line)?;
            let message = r#"no game is running; send {"type":"new-game"} first"#;
            return Err(Refusal::new(ErrorKind::NoGame, message));
        };
        let ruling = table.submit(*asked, Received::Line(&line), &mut self.conversation);
        self.follow(&ruling);
        Ok(())
    }

    /// During a game, a refused line counts against the client's retries.
    fn refuse(&mut self, line: &[u8], refusal: Refusal) {
        let Some(ClientGame { table, asked, .. }) = &mut self.game else {
            return self.conversation.out.send(&refusal, None);
        };
        let received = Received::Refused(line, refusal);
        let ruling = table.submit(*asked, received, &mut self.conversation);
        self.follow(&ruling);
    }

    fn begin(&mut self, game: ClientGame) {
        if let [first, _, ..] = game.seats[..] {
            // Another of its seats may be the first to move.
            game.table.introduce(first, &mut self.conversation);
        }
        self.game = Some(game);
        self.advance();
    }

    fn follow(&mut self, ruling: &Ruling) {
        match (ruling, &self.game) {
            (Ruling::Ejected(_), Some(game)) if game.is_client_out() => self.close(),
            _ => self.advance(),
        }
    }

    /// Lets the other seats move, and then asks the client or tells it the result.
    fn advance(&mut self) {
        let Some(ClientGame { table, seats, asked }) = &mut self.game else { return };
        match table.run() {
            Ok(Some(seat)) => {
                *asked = seat;
                table.ask(seat, &mut self.conversation);
            }
            Ok(None) => self.close(),
            // The rules have broken down, so the game has no result.
            Err(halt) => {
                table.close(seats[0], &Ending::Abandoned, &mut self.conversation);
                self.game = None;
                self.halt = Some(halt);
            }
        }
    }

    fn close(&mut self) {
        if let Some(ClientGame { table, seats, .. }) = self.game.take() {
            table.close(seats[0], &table.ending(seats[0]), &mut self.conversation);
        }
    }

    fn abandon(&mut self) {
        if let Some(ClientGame { mut table, seats, asked }) = self.game.take() {
            // Ending the game is what lets the view show its secret.
            table.submit(asked, Received::GivingUp, &mut self.conversation);
            table.close(seats[0], &Ending::Abandoned, &mut self.conversation);
        }
    }

    /// A dealt game can end before the client has had a turn, so this may deal several.
    fn deal_if_idle(&mut self) {
        while self.game.is_none()
            && self.halt.is_none()
            && let Source::Dealing(dealing) = &mut self.source
        {
            match dealing.next_game() {
                Ok(Some((game, seed))) => {
                    self.conversation.begin_dealt(Dealt { seed: Some(seed), limits: None });
                    self.begin(game);
                }
                Ok(None) => return,
                Err(halt) => self.halt = Some(halt),
            }
        }
    }
}

/// Checks that a line could be an answer in some game, for when none is running.
fn check_form(line: &Outline) -> Result<(), Refusal> {
    if Reply::read(line)?.gives_up {
        return Ok(());
    }
    GameName::all().find_map(|game| game.check_form(line)).unwrap_or_else(|| {
        let kind = quoted(&line.kind);
        Err(bad_message(format!("there is no message of type {kind}; send a `new-game` first")))
    })
}

#[cfg(test)]
mod tests;

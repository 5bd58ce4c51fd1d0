//! Reads a journal's header, and then each line that has not been set aside.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::errors::{BadJournal, Damage};
use super::header::{Header, VERSION};
use super::lines::{
    Amendment, CheckLine, GameKey, JournalLine, RawGame, RedoLine, ReviewLine, WarningLine,
};
use crate::base::files;
use crate::base::files::{BadFile, shown};
use crate::base::log::{BadLogLine, LogLines};
use crate::protocol::decode;

const GAME_START: &[u8] = br#"{"type":"game","#;
pub struct Reader<'a> {
    path: PathBuf,
    pub(super) lines: LogLines<'a>,
    redone: Redone,
    /// The highest of any game so far, even of one that was set aside.
    pub(super) last_deal: Option<u64>,
}

/// For each game and each player, the number of the last line that sets it aside.
#[derive(Default)]
struct Redone {
    games: HashMap<GameKey, u64>,
    players: HashMap<String, u64>,
}

/// What is read of a line to learn which kind it is.
#[derive(Deserialize)]
struct Label {
    r#type: String,
    version: Option<u64>,
}

impl<'a> Reader<'a> {
    pub fn open(path: &Path) -> Result<Self, BadJournal> {
        Self::with_redos(path, LogLines::new(files::open(path)?))
    }

    /// The `lines` are those of the file at `path`, which is first searched for what is set aside.
    pub(super) fn with_redos(path: &Path, lines: LogLines<'a>) -> Result<Self, BadJournal> {
        let new = |lines| Self {
            path: path.to_owned(),
            lines,
            redone: Redone::default(),
            last_deal: None,
        };
        let mut reader = new(lines);
        // A device may never come to an end.
        if path.is_file() {
            reader.redone = new(LogLines::new(files::open(path)?)).find_redos();
        }
        Ok(reader)
    }

    /// Any damage is left for the real reading to report.
    fn find_redos(mut self) -> Redone {
        while let Ok(true) = self.advance() {
            if self.lines.bytes().starts_with(GAME_START) {
                continue;
            }
            let line = self.lines.number;
            match self.parse_line::<IgnoredAny>() {
                Ok(JournalLine::Redo(RedoLine { games })) => {
                    self.redone.games.extend(games.into_iter().map(|game| (game, line)));
                }
                Ok(JournalLine::Amendment(Amendment { redo, .. })) => {
                    self.redone.players.extend(redo.into_iter().map(|name| (name, line)));
                }
                _ => {}
            }
        }
        self.redone
    }

    /// The file's name, for messages.
    pub fn name(&self) -> String {
        shown(&self.path)
    }

    /// Blames the line that was read last.
    pub(super) fn damaged(&self, cause: impl Into<Damage>) -> BadJournal {
        let cause = Box::new(cause.into());
        BadJournal::DamagedLine { name: self.name(), line: self.lines.number, cause }
    }

    fn advance(&mut self) -> Result<bool, BadJournal> {
        self.lines.advance().map_err(|cause| match cause {
            BadLogLine::Io(error) => BadFile::io(&self.path, error).into(),
            cause => self.damaged(cause),
        })
    }

    fn decoded<T: DeserializeOwned>(&self) -> Result<T, BadJournal> {
        let text = self.lines.text().map_err(|cause| self.damaged(cause))?;
        decode(text).map_err(|problem| self.damaged(problem))
    }

    /// For a journal that must have one.
    pub fn header(&mut self) -> Result<Header, BadJournal> {
        self.header_if_whole()?.ok_or_else(|| BadJournal::Empty { name: self.name() })
    }

    /// `None` if the run that began the file stopped before its header was whole.
    pub(super) fn header_if_whole(&mut self) -> Result<Option<Header>, BadJournal> {
        if !self.advance()? && self.lines.may_be("header") {
            return Ok(None);
        }
        self.check_header_label()?;
        match self.lines.text().map_err(Damage::from).and_then(Header::parse) {
            Ok(header) => Ok(Some(header)),
            Err(cause) => {
                Err(BadJournal::DamagedHeader { name: self.name(), cause: Box::new(cause) })
            }
        }
    }

    /// Fails if the line is not meant as a header, or is the header of a later format.
    fn check_header_label(&self) -> Result<(), BadJournal> {
        match self.decoded::<Label>() {
            Ok(label) if label.r#type == "header" => match label.version {
                Some(version) if version > VERSION => {
                    Err(BadJournal::TooNew { name: self.name(), version, newest: VERSION })
                }
                _ => Ok(()),
            },
            // It is a damaged header. Parsing it will say what the damage is.
            _ if self.lines.may_be("header") => Ok(()),
            _ => Err(BadJournal::NoHeader { name: self.name() }),
        }
    }

    /// `None` at the end of the journal.
    pub(super) fn next_line<M: DeserializeOwned>(
        &mut self,
    ) -> Result<Option<JournalLine<M>>, BadJournal> {
        while self.advance()? {
            let line = self.parse_line()?;
            if let JournalLine::Game(game) = &line {
                self.last_deal = self.last_deal.max(Some(game.deal));
            }
            if !self.is_set_aside(&line) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// The next game that has not been set aside.
    pub fn next_game(&mut self) -> Result<Option<RawGame>, BadJournal> {
        while let Some(line) = self.next_line()? {
            if let JournalLine::Game(game) = line {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }

    fn parse_line<M: DeserializeOwned>(&self) -> Result<JournalLine<M>, BadJournal> {
        // Nearly every line is a game as the referee wrote it, and those are decoded only once.
        if self.lines.bytes().starts_with(GAME_START) {
            return self.decoded().map(JournalLine::Game);
        }
        let label: Label = self.decoded()?;
        match label.r#type.as_str() {
            "game" => self.decoded().map(JournalLine::Game),
            "amendment" => self.decoded().map(JournalLine::Amendment),
            "warning" => self.decoded().map(JournalLine::Warning),
            "check" => self.decoded().map(JournalLine::Check),
            "review" => self.decoded().map(JournalLine::Review),
            "points" => self.decoded().map(JournalLine::Points),
            "redo" => self.decoded().map(JournalLine::Redo),
            "header" => {
                Err(BadJournal::SecondHeader { name: self.name(), line: self.lines.number })
            }
            _ => Err(self.damaged(Damage::UnknownType(label.r#type))),
        }
    }

    fn is_set_aside<M>(&self, line: &JournalLine<M>) -> bool {
        let Redone { games, players } = &self.redone;
        let is_later = |redo: Option<&u64>| redo.is_some_and(|&redo| redo > self.lines.number);
        match line {
            JournalLine::Game(game) => game.players.iter().any(|name| {
                is_later(players.get(name))
                    || (!games.is_empty() && is_later(games.get(&(game.game, name.to_string()))))
            }),
            JournalLine::Warning(WarningLine { name, .. })
            | JournalLine::Review(ReviewLine { name, .. })
            | JournalLine::Check(CheckLine { name, .. }) => is_later(players.get(name)),
            JournalLine::Amendment(_) | JournalLine::Redo(_) | JournalLine::Points(_) => false,
        }
    }
}

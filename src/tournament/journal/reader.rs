//! Reads a journal's header, and then each line that has not been set aside.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::errors::{BadJournal, Damage};
use super::header::{Header, VERSION};
use super::lines::{GameKey, GameLine, JournalLine, RedoLine};
use crate::base::files;
use crate::base::files::{BadFile, shown};
use crate::base::log::{BadLogLine, LogLines};
use crate::protocol::json::decode;

const GAME_START: &[u8] = br#"{"type":"game","#;
/// The most games that [`Reader::find`] keeps in case a redo sets the earlier ones aside.
const MAX_CANDIDATES: usize = 1000;

pub struct Reader<'a> {
    path: PathBuf,
    pub(super) lines: LogLines<'a>,
    /// The number of the last `redo` line that names each game. `None` for a pipe.
    redone: Option<HashMap<GameKey, u64>>,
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

    /// The `lines` are those of the file at `path`, which is first searched for `redo` lines.
    pub(super) fn with_redos(path: &Path, lines: LogLines<'a>) -> Result<Self, BadJournal> {
        let mut redone = None;
        if path.is_file() {
            let lines = LogLines::new(files::open(path)?);
            redone = Some(Reader { path: path.to_owned(), lines, redone }.redone_games());
        }
        Ok(Self { path: path.to_owned(), lines, redone })
    }

    /// Any damage is left for the real reading to report.
    fn redone_games(mut self) -> HashMap<GameKey, u64> {
        let mut redone = HashMap::new();
        while let Ok(true) = self.advance() {
            if !self.lines.bytes().starts_with(GAME_START)
                && self.decoded::<Label>().is_ok_and(|label| label.r#type == "redo")
                && let Ok(RedoLine { games }) = self.decoded()
            {
                redone.extend(games.into_iter().map(|game| (game, self.lines.number)));
            }
        }
        redone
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
    pub fn next_line<M: DeserializeOwned>(&mut self) -> Result<Option<JournalLine<M>>, BadJournal> {
        while self.advance()? {
            match self.parse_line()? {
                Some(JournalLine::Game(game)) if self.is_redone_later(&game) => {}
                Some(line) => return Ok(Some(line)),
                None => {}
            }
        }
        Ok(None)
    }

    /// `None` for a `redo` line, which has had its effect.
    fn parse_line<M: DeserializeOwned>(&self) -> Result<Option<JournalLine<M>>, BadJournal> {
        // Nearly every line is a game as the referee wrote it, and those are decoded only once.
        if self.lines.bytes().starts_with(GAME_START) {
            return Ok(Some(JournalLine::Game(self.decoded()?)));
        }
        let label: Label = self.decoded()?;
        match label.r#type.as_str() {
            "game" => Ok(Some(JournalLine::Game(self.decoded()?))),
            "amendment" => Ok(Some(JournalLine::Amendment(self.decoded()?))),
            "warning" => Ok(Some(JournalLine::Warning(self.decoded()?))),
            "check" => Ok(Some(JournalLine::Check(self.decoded()?))),
            "redo" if self.redone.is_none() => Err(BadJournal::RedoInPipe { name: self.name() }),
            "redo" => self.decoded::<RedoLine>().map(|_| None),
            "header" => {
                Err(BadJournal::SecondHeader { name: self.name(), line: self.lines.number })
            }
            _ => Err(self.damaged(Damage::UnknownType(label.r#type))),
        }
    }

    fn is_redone_later<M>(&self, game: &GameLine<M>) -> bool {
        let Some(redone) = self.redone.as_ref().filter(|redone| !redone.is_empty()) else {
            return false;
        };
        let keys = game.players.iter().map(|player| (game.game, player.to_string()));
        keys.filter_map(|key| redone.get(&key)).any(|&redo| redo > self.lines.number)
    }

    /// Reads to the end. Returns the first game that is wanted and has not been set aside.
    pub fn find<M: DeserializeOwned>(
        &mut self,
        is_wanted: impl Fn(&GameLine<M>) -> bool,
    ) -> Result<Option<GameLine<'static, M>>, BadJournal> {
        let mut candidates: Vec<GameLine<M>> = Vec::new();
        while let Some(line) = self.next_line()? {
            match line {
                JournalLine::Game(game) if is_wanted(&game) => {
                    // A redo sets aside all the games of the same players, so their first is enough.
                    let has_new_players =
                        candidates.iter().all(|kept| kept.players != game.players);
                    if has_new_players && candidates.len() < MAX_CANDIDATES {
                        candidates.push(game);
                    }
                }
                JournalLine::Amendment(amendment) => {
                    candidates.retain(|game| !game.has_any_of(&amendment.redo));
                }
                _ => {}
            }
        }
        Ok(candidates.into_iter().next())
    }
}

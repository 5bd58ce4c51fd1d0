//! Reads a journal line by line, in bounded memory, and tells a torn end from damage.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::errors::{BadJournal, Damage};
use super::{GameKey, GameLine, Header, HeaderLine, JournalLine, RedoLine, VERSION, seal};
use crate::base::files::{self, BadFile, shown};
use crate::protocol::json::decode;
use crate::tournament::check_names;

const MAX_LINE_BYTES: u64 = 256 << 20;
const SAMPLE_BYTES: u64 = 1 << 20;
const HEADER_START: &[u8] = br#"{"type":"header""#;
const GAME_START: &[u8] = br#"{"type":"game","#;
/// Some editors put this at the start of a file that they save.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// The most games that [`Reader::find`] keeps in case a redo sets the earlier ones aside.
const MAX_CANDIDATES: usize = 1000;

pub struct Reader<'a> {
    path: PathBuf,
    source: BufReader<Box<dyn Read + 'a>>,
    line: Vec<u8>,
    line_number: u64,
    /// The number of the last `redo` line that names each game. `None` for a pipe.
    redone: Option<HashMap<GameKey, u64>>,
    /// The bytes up to the end of the last whole line.
    pub(super) whole_bytes: u64,
    /// Whether the last whole line is complete JSON with no newline after it.
    pub(super) lacks_newline: bool,
}

/// What is read of a line to learn which kind it is.
#[derive(Deserialize)]
struct Label {
    r#type: String,
    version: Option<u64>,
}

impl<'a> Reader<'a> {
    pub fn open(path: &Path) -> Result<Self, BadJournal> {
        Self::with_redos(path, files::open(path)?)
    }

    /// `source` has the bytes of the file at `path`, which is first searched for `redo` lines.
    pub(super) fn with_redos(path: &Path, source: impl Read + 'a) -> Result<Self, BadJournal> {
        let mut reader = Self::new(path, source);
        if path.is_file() {
            reader.redone = Some(Reader::new(path, files::open(path)?).redone_games());
        }
        Ok(reader)
    }

    /// Any damage is left for the real reading to report.
    fn redone_games(mut self) -> HashMap<GameKey, u64> {
        let mut redone = HashMap::new();
        while let Ok(true) = self.advance() {
            if !self.line.starts_with(GAME_START)
                && self.decoded::<Label>().is_ok_and(|label| label.r#type == "redo")
                && let Ok(RedoLine { games }) = self.decoded()
            {
                redone.extend(games.into_iter().map(|game| (game, self.line_number)));
            }
        }
        redone
    }

    fn new(path: &Path, source: impl Read + 'a) -> Self {
        Self {
            path: path.to_owned(),
            source: BufReader::with_capacity(1 << 16, Box::new(source)),
            line: Vec::new(),
            line_number: 0,
            redone: None,
            whole_bytes: 0,
            lacks_newline: false,
        }
    }

    /// Whether it begins as a journal does, even one that is damaged or was saved by an editor.
    pub fn is_journal(source: impl Read) -> bool {
        let mut start = Vec::new();
        let _ = source.take(SAMPLE_BYTES).read_to_end(&mut start);
        let (text, _encoding, _has_errors) = encoding_rs::UTF_8.decode(&start);
        let compact: String = text.split_whitespace().collect();
        let has_type = |name| compact.contains(&format!(r#""type":"{name}""#));
        compact.starts_with('{') && (has_type("header") || has_type("game"))
    }

    /// The file's name, for messages.
    pub fn name(&self) -> String {
        shown(&self.path)
    }

    /// Blames the line that was read last.
    pub(super) fn damaged(&self, cause: impl Into<Damage>) -> BadJournal {
        let cause = Box::new(cause.into());
        BadJournal::DamagedLine { name: self.name(), line: self.line_number, cause }
    }

    /// Moves to the next line that is not blank. Returns false at the end, or at a torn last line.
    fn advance(&mut self) -> Result<bool, BadJournal> {
        loop {
            self.line.clear();
            self.line_number += 1;
            let read = (&mut self.source).take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line);
            let length = read.map_err(|error| BadFile::io(&self.path, error))? as u64;
            if length == MAX_LINE_BYTES {
                return Err(self.damaged(Damage::TooLong));
            }
            let lacks_newline = !self.line.ends_with(b"\n");
            if lacks_newline && is_torn(&self.line) {
                return Ok(false);
            }
            self.whole_bytes += length;
            self.lacks_newline = lacks_newline;
            if !self.line.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
    }

    fn decoded<T: DeserializeOwned>(&self) -> Result<T, BadJournal> {
        let text = str::from_utf8(&self.line).map_err(|_| self.damaged(Damage::NotUtf8))?;
        decode(text.trim_start_matches(BYTE_ORDER_MARK)).map_err(|problem| self.damaged(problem))
    }

    /// For a journal that must have one.
    pub fn header(&mut self) -> Result<Header, BadJournal> {
        self.header_if_whole()?.ok_or_else(|| BadJournal::Empty { name: self.name() })
    }

    /// `None` if the run that began the file stopped before its header was whole.
    pub(super) fn header_if_whole(&mut self) -> Result<Option<Header>, BadJournal> {
        let is_whole = self.advance()?;
        let begins_like_a_header =
            self.line.starts_with(HEADER_START) || HEADER_START.starts_with(&self.line);
        if !is_whole && begins_like_a_header {
            return Ok(None);
        }
        self.check_header_label()?;
        match parse_header(&self.line) {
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
                    Err(BadJournal::TooNew { name: self.name(), version })
                }
                _ => Ok(()),
            },
            // It is a damaged header. Parsing it will say what the damage is.
            _ if self.line.starts_with(HEADER_START) => Ok(()),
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
        if self.line.starts_with(GAME_START) {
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
            "header" => Err(BadJournal::SecondHeader { name: self.name(), line: self.line_number }),
            _ => Err(self.damaged(Damage::UnknownType(label.r#type))),
        }
    }

    fn is_redone_later<M>(&self, game: &GameLine<M>) -> bool {
        let Some(redone) = self.redone.as_ref().filter(|redone| !redone.is_empty()) else {
            return false;
        };
        let keys = game.players.iter().map(|player| (game.game, player.to_string()));
        keys.filter_map(|key| redone.get(&key)).any(|&redo| redo > self.line_number)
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

fn parse_header(line: &[u8]) -> Result<Header, Damage> {
    let text = String::from_utf8_lossy(line);
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let HeaderLine { words, secrets, program_files, mut plan, .. } = decode(text)?;
    check_names(&plan.entrants)?;
    plan.put_missing_last();
    let dimensions = plan.dimensions(secrets)?;
    let fields: Value = decode(text)?;
    if fields.get(seal::KEY).is_some_and(|written| *written != seal::of(&fields)) {
        return Err(Damage::BrokenSeal);
    }
    Ok(Header { plan, words, program_files, dimensions })
}

/// Whether the line is good JSON that stops short, as when a run is killed while it writes.
fn is_torn(line: &[u8]) -> bool {
    // A power cut can leave zeros after the last byte that was written.
    let end = line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    serde_json::from_slice::<IgnoredAny>(&line[..end]).is_err_and(|error| error.is_eof())
}

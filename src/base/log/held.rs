//! A log while a run holds it: locked, and appended to a whole line at a time.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::claims::{Claim, claim, is_not_offered};
use super::lines::{LogEnd, LogLines};
use crate::base::files::{make_private, shown};

const TIME_BETWEEN_CHECKS: Duration = Duration::from_secs(1);

pub struct Log {
    pub path: PathBuf,
    handle: Handle,
    is_new: bool,
    /// It is no device or pipe.
    is_plain: bool,
    /// A torn line after it is cut off before anything is written.
    end: LogEnd,
    last_look: Instant,
    mishap: Option<Mishap>,
    /// What its file system cannot do, in words for the user.
    pub shortcomings: Vec<String>,
}

#[derive(Clone, Copy)]
enum Mishap {
    /// The path no longer leads to the open file.
    Displaced,
    Changed,
}

/// A `name` is a path, ready to show.
#[derive(Debug, thiserror::Error)]
pub enum BadLog {
    #[error("the journal {name} cannot be opened: {error}")]
    Open { name: String, error: io::Error },
    #[error("another run is using {name}; wait for it to end, or give this one its own journal")]
    InUse { name: String },
    #[error(
        "the journal {name} cannot be written: {error}. All that it holds is safe; make room \
         on its disk, and run the same command again to go on"
    )]
    Write { name: String, error: io::Error },
    #[error(
        "the journal {name} was {how} during the run. {rescue}, and run the same command again to \
         go on"
    )]
    Lost { name: String, how: &'static str, rescue: String },
}

impl Log {
    /// Creates the file if need be. Nothing in it changes before [`Self::go_on_from`].
    pub fn open(path: &Path) -> Result<Self, BadLog> {
        let cannot_open = |error| BadLog::Open { name: shown(path), error };
        let is_new = !path.exists();
        let Some(Claim { file, lock_failure }) = claim(path).map_err(cannot_open)? else {
            return Err(BadLog::InUse { name: shown(path) });
        };
        let shortcomings = Vec::from_iter(lock_failure.map(|error| {
            format!(
                "{} cannot be locked ({error}), so see to it that no other run uses it",
                shown(path)
            )
        }));
        Ok(Self {
            path: path.to_owned(),
            is_plain: file.metadata().map_err(cannot_open)?.is_file(),
            handle: Handle::from_file(file).map_err(cannot_open)?,
            is_new,
            end: LogEnd::default(),
            last_look: Instant::now(),
            mishap: None,
            shortcomings,
        })
    }

    fn size(&self) -> u64 {
        self.handle.as_file().metadata().map_or(0, |metadata| metadata.len())
    }

    /// A device may never come to an end, so no more is read than the file says it holds.
    fn content(&self) -> impl Read {
        let mut file = self.handle.as_file();
        let _ = file.rewind();
        file.take(self.size())
    }

    pub fn lines(&self) -> LogLines<'_> {
        LogLines::new(self.content())
    }

    /// Makes it private, and ready to be added to. `end` is where its lines were found to end.
    pub fn go_on_from(&mut self, end: LogEnd) -> Result<(), BadLog> {
        if let Err(error) = make_private(self.handle.as_file()) {
            self.shortcomings.push(format!(
                "{} cannot be closed to other users ({error}), so keep it in a folder that is",
                shown(&self.path)
            ));
        }
        self.end = end;
        self.cut_torn_end();
        if end.lacks_newline { self.append(b"\n") } else { Ok(()) }
    }

    fn cut_torn_end(&self) {
        if self.size() > self.end.bytes {
            // If this fails then so will the next write, which reports it.
            let _ = self.handle.as_file().set_len(self.end.bytes);
        }
    }

    /// One write for the line, with no buffer, so that a killed run loses no finished game.
    pub fn append(&mut self, line: &[u8]) -> Result<(), BadLog> {
        let file = self.handle.as_file_mut();
        if cfg!(windows) {
            // There it is not open to append, and a read or a cut may have left its place elsewhere.
            let _ = file.seek(SeekFrom::End(0));
        }
        if let Err(error) = file.write_all(line) {
            self.cut_torn_end();
            return Err(BadLog::Write { name: shown(&self.path), error });
        }
        self.end.bytes += line.len() as u64;
        Ok(())
    }

    pub fn sync(&mut self) -> Result<(), BadLog> {
        let path = shown(&self.path);
        match self.handle.as_file().sync_data() {
            Ok(()) => {}
            Err(_) if !self.is_plain => {}
            Err(error) if is_not_offered(&error) => {
                self.shortcomings.push(format!(
                    "{path} cannot be synced ({error}), so a power cut could lose its last games"
                ));
            }
            Err(error) => return Err(BadLog::Write { name: path, error }),
        }
        Ok(())
    }

    /// As far as is known. It looks at most once a second, since a network's disk is slow to ask.
    pub fn is_in_place(&mut self) -> bool {
        if self.last_look.elapsed() >= TIME_BETWEEN_CHECKS {
            self.last_look = Instant::now();
            self.look_for_mishap();
        }
        self.mishap.is_none()
    }

    fn look_for_mishap(&mut self) {
        if !self.is_plain || self.mishap.is_some() {
            return;
        }
        let is_other = |there: Handle| there != self.handle;
        if !self.path.is_file() || Handle::from_path(&self.path).is_ok_and(is_other) {
            self.mishap = Some(Mishap::Displaced);
        } else if self.size() != self.end.bytes {
            self.mishap = Some(Mishap::Changed);
        }
    }

    /// Fails, after saving what it can, if not all that was written is at the journal's path.
    pub fn check_in_place(&mut self) -> Result<(), BadLog> {
        self.look_for_mishap();
        let (how, rescue) = match self.mishap {
            None => return Ok(()),
            Some(Mishap::Changed) => (
                "changed by another program",
                "It may lack games now; restore it if need be".into(),
            ),
            Some(Mishap::Displaced) => ("moved, deleted or replaced", self.rescue()),
        };
        Err(BadLog::Lost { name: shown(&self.path), how, rescue })
    }

    fn rescue(&self) -> String {
        match self.save_copy() {
            Ok(copy) => format!("Every game is in {}; give that the journal's name", shown(&copy)),
            Err(error) => format!("No copy could be saved ({error}); restore it"),
        }
    }

    /// The open file still has every line, even if it has no name any more.
    fn save_copy(&self) -> io::Result<PathBuf> {
        let mut prefix = self.path.file_name().unwrap_or_default().to_owned();
        prefix.push(".recovered-");
        let path = std::path::absolute(&self.path)?;
        let folder = path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(&path);
        let mut copy = tempfile::Builder::new().prefix(&prefix).tempfile_in(folder)?;
        io::copy(&mut self.content(), &mut copy)?;
        Ok(copy.keep()?.1)
    }
}

impl Drop for Log {
    /// A run that was refused leaves no empty file behind.
    fn drop(&mut self) {
        if self.is_new && self.size() == 0 {
            let _ = fs::remove_file(&self.path);
        }
    }
}

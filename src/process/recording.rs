//! Keeps what passes through a process's pipes, so that what it did can be made to happen again.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::base::files::{create_private, shown};
use crate::base::{FileStems, lock};

/// A bot that floods its stderr must not fill the disk.
const MAX_FILE_MIB: usize = 256;
const MAX_OVERHEARD_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub enum Pipe {
    Stdin,
    Stdout,
    Stderr,
}

/// In the order of [`Pipe`].
const ENDINGS: [&str; 3] = ["in", "out", "err"];

/// A folder that gets three files for each process.
pub struct Trace {
    folder: PathBuf,
    stems: Mutex<FileStems>,
    /// A trace is only an aid, so its troubles stop no game.
    first_trouble: Mutex<Option<String>>,
}

/// What is to be kept of each of one player's processes.
#[derive(Default)]
pub struct Recorder {
    pub name: String,
    /// How much input to keep in memory, for the history of a fault.
    pub max_input_bytes: usize,
    pub trace: Option<Arc<Trace>>,
    /// Gets what they write to stderr, for somebody who is watching to take out.
    pub overheard: Option<Overheard>,
}

/// The bytes that have not been taken yet. Past [`MAX_OVERHEARD_BYTES`] of those, more are dropped.
pub type Overheard = Arc<Mutex<Vec<u8>>>;

/// Of one process.
#[derive(Default)]
pub struct Recording {
    /// `None` if it is not wanted, or has grown too long.
    input: Option<Vec<u8>>,
    max_input_bytes: usize,
    /// Each is given up at its first trouble.
    files: [Option<TraceFile>; 3],
    overheard: Option<Overheard>,
}

struct TraceFile {
    trace: Arc<Trace>,
    path: PathBuf,
    file: File,
    room: usize,
}

impl Trace {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, stems: Mutex::default(), first_trouble: Mutex::default() }
    }

    pub fn take_trouble(&self) -> Option<String> {
        lock(&self.first_trouble).take()
    }

    fn unless_troubled<T>(&self, path: &Path, result: io::Result<T>) -> Option<T> {
        let note = |error: &io::Error| {
            let trouble = format!("the trace {} is not whole: {error}", shown(path));
            lock(&self.first_trouble).get_or_insert(trouble);
        };
        result.inspect_err(note).ok()
    }

    fn create(self: &Arc<Self>, name: &str, game: u64) -> [Option<TraceFile>; 3] {
        let stem = lock(&self.stems).claim(name, &format!("-{game}"));
        ENDINGS.map(|ending| {
            let path = self.folder.join(format!("{stem}.{ending}"));
            let file = self.unless_troubled(&path, create_private(&path))?;
            Some(TraceFile { trace: Arc::clone(self), path, file, room: MAX_FILE_MIB << 20 })
        })
    }
}

impl Recorder {
    /// For a process that starts in this game. `None` if nothing is to be kept.
    pub(super) fn begin(&self, game: u64) -> Option<Arc<Mutex<Recording>>> {
        let max_input_bytes = self.max_input_bytes;
        let input = (max_input_bytes > 0).then(Vec::new);
        let files = self.trace.as_ref().map(|trace| trace.create(&self.name, game));
        let is_wanted = input.is_some() || files.is_some() || self.overheard.is_some();
        is_wanted.then(|| {
            Arc::new(Mutex::new(Recording {
                input,
                max_input_bytes,
                files: files.unwrap_or_default(),
                overheard: self.overheard.clone(),
            }))
        })
    }
}

impl Recording {
    pub fn add(&mut self, pipe: Pipe, bytes: &[u8]) {
        self.files[pipe as usize].take_if(|file| file.append(bytes).is_none());
        if let (Pipe::Stderr, Some(overheard)) = (pipe, &self.overheard) {
            let mut overheard = lock(overheard);
            let room = MAX_OVERHEARD_BYTES.saturating_sub(overheard.len());
            overheard.extend(bytes.iter().take(room));
        }
        if let (Pipe::Stdin, Some(input)) = (pipe, &mut self.input) {
            if input.len() + bytes.len() <= self.max_input_bytes {
                input.extend_from_slice(bytes);
            } else {
                self.input = None;
            }
        }
    }

    pub fn input(&self) -> Option<String> {
        Some(String::from_utf8_lossy(self.input.as_ref()?).into_owned())
    }
}

pub fn record(recording: &Option<Arc<Mutex<Recording>>>, pipe: Pipe, bytes: &[u8]) {
    if let Some(recording) = recording {
        lock(recording).add(pipe, bytes);
    }
}

impl TraceFile {
    fn append(&mut self, bytes: &[u8]) -> Option<()> {
        let written = match self.room.checked_sub(bytes.len()) {
            Some(room) => {
                self.room = room;
                self.file.write_all(bytes)
            }
            None => {
                Err(io::Error::other(format!("it has reached its limit of {MAX_FILE_MIB} MiB")))
            }
        };
        self.trace.unless_troubled(&self.path, written)
    }
}

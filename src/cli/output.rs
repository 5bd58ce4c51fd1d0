//! The files that commands write. None may take the place of something that the user would miss.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::is_same_file;

use super::tournament_file::TournamentFile;
use crate::base::files::{Size, check_writable, is_stream, read_bytes, shown, write_whole};
use crate::base::log::is_log;
use crate::tournament::roster::{Commands, has_header};

const MOST_NAMED_FILES: usize = 3;

/// A path that may be written. A command checks all its outputs before it works or writes.
pub struct Output(PathBuf);

impl Output {
    /// `inputs` are the files that this command reads.
    pub fn new(path: PathBuf, inputs: &[PathBuf]) -> Result<Self> {
        ensure!(path != Path::new("-"), "this cannot go to stdout; name a file in place of `-`");
        let has_folder = std::path::absolute(&path)?.parent().is_some_and(Path::is_dir);
        ensure!(
            (has_folder || is_stream(&path)) && !path.is_dir(),
            "{} cannot be written; check its folder",
            shown(&path)
        );
        if let Some(kind) = kind_to_keep(&path, inputs) {
            bail!("{} is {kind}; name another file to write", shown(&path));
        }
        check_writable(&path).with_context(|| format!("{} cannot be written", shown(&path)))?;
        Ok(Self(path))
    }

    pub fn if_asked(path: Option<PathBuf>, inputs: &[PathBuf]) -> Result<Option<Self>> {
        path.map(|path| Self::new(path, inputs)).transpose()
    }

    /// Fails if one would be written over the other.
    pub fn check_apart(&self, other: &Self) -> Result<()> {
        let is_one_file = self.0.is_file() && is_same_file(&self.0, &other.0).unwrap_or(false);
        let is_one_new_file = !self.0.exists() && self.place() == other.place();
        ensure!(
            !is_one_file && !is_one_new_file,
            "{} is named for two outputs; give each its own file",
            shown(&self.0)
        );
        Ok(())
    }

    /// The same for all paths that lead to one name in one folder.
    fn place(&self) -> Option<PathBuf> {
        let path = std::path::absolute(&self.0).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    }

    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<()> {
        write_whole(&self.0, content.as_ref())
            .with_context(|| format!("{} cannot be written", shown(&self.0)))
    }
}

/// Files of which none is written until all have been checked and made.
#[derive(Default)]
pub struct Batch(Vec<(Output, Vec<u8>)>);

impl Batch {
    /// The few files that the user names must come before the pages of a folder, which all differ.
    pub fn add(&mut self, output: Output, content: impl Into<Vec<u8>>) -> Result<()> {
        for (earlier, _) in self.0.iter().take(MOST_NAMED_FILES) {
            output.check_apart(earlier)?;
        }
        self.0.push((output, content.into()));
        Ok(())
    }

    pub fn write(self) -> Result<()> {
        self.0.into_iter().try_for_each(|(output, content)| output.write(content))
    }
}

/// A slip such as `--csv shard-*.jsonl` names a file that is no input, but must not be lost either.
fn kind_to_keep(path: &Path, inputs: &[PathBuf]) -> Option<&'static str> {
    if !path.is_file() {
        return None;
    }
    // A roster in another encoding cannot be played, but is somebody's work all the same.
    let bytes = read_bytes(path, Size::Small).unwrap_or_default();
    let (text, _encoding, _has_errors) = encoding_rs::UTF_8.decode(&bytes);
    let is_input = |input: &PathBuf| input.is_file() && is_same_file(input, path).unwrap_or(false);
    if is_log(path) {
        Some("a journal")
    } else if is_roster(&text) {
        Some("a roster")
    } else if TournamentFile::is_one(&text) {
        Some("a tournament file")
    } else if inputs.iter().any(is_input) {
        Some("read by this command")
    } else {
        None
    }
}

/// What pegboard wrote earlier is none, though a bot's stderr in it may look like a header.
fn is_roster(text: &str) -> bool {
    let is_page = text.lines().nth(2).is_some_and(|line| line.starts_with("Status: "));
    if is_page || text.starts_with(['<', '{']) {
        return false;
    }
    let has_results =
        ["name,status,rank,", "name,status,points,"].iter().any(|start| text.starts_with(start));
    has_header(text, if has_results { Commands::Required } else { Commands::Optional })
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("{} cannot be made", shown(folder)))
}

//! The files that commands write. None may take the place of a journal, or of what the work was read from.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use same_file::is_same_file;

use crate::base::files::{Readers, check_writable, is_stream, real_path, shown, write_whole};
use crate::base::log::is_log;

/// A path that may be written. A command checks the paths that it was given before it plays or writes.
///
/// Only its owner can read what is written, unless it is made [`Self::public`].
pub struct Output {
    path: PathBuf,
    readers: Readers,
}

impl Output {
    /// `inputs` are the files that this command reads, and those that its journals name.
    pub fn new(path: PathBuf, inputs: &[PathBuf]) -> Result<Self> {
        Self::beside(path, &InputFiles::new(inputs))
    }

    fn beside(path: PathBuf, inputs: &InputFiles) -> Result<Self> {
        ensure!(path != Path::new("-"), "this cannot go to stdout; name a file in place of `-`");
        let has_folder = std::path::absolute(&path)?.parent().is_some_and(Path::is_dir);
        ensure!(
            (has_folder || is_stream(&path)) && !path.is_dir(),
            "{} cannot be written; check its folder",
            shown(&path)
        );
        if path.is_file() {
            // A slip such as `--csv shard-*.jsonl` names a journal that is no input.
            ensure!(!is_log(&path), "{} is a journal; name another file to write", shown(&path));
            ensure!(
                !inputs.include(&path),
                "{} is an input; name another file to write",
                shown(&path)
            );
        }
        check_writable(&path).with_context(|| format!("{} cannot be written", shown(&path)))?;
        Ok(Self { path, readers: Readers::Owner })
    }

    /// For what holds no secret and nothing about a person.
    pub fn public(self) -> Self {
        Self { readers: Readers::Anybody, ..self }
    }

    pub fn if_asked(path: &Option<PathBuf>, inputs: &[PathBuf]) -> Result<Option<Self>> {
        path.clone().map(|path| Self::new(path, inputs)).transpose()
    }

    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<()> {
        write_whole(&self.path, content.as_ref(), self.readers)
            .with_context(|| format!("{} cannot be written", shown(&self.path)))
    }
}

/// A file's size and when it last changed, which are the same under all its names.
type Stamp = (u64, Option<SystemTime>);

fn stamp(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok().filter(|found| found.is_file())?;
    Some((file.len(), file.modified().ok()))
}

/// A class has as many inputs as pages, so a page is compared only with the inputs of its own stamp.
struct InputFiles<'a>(HashMap<Stamp, Vec<&'a Path>>);

impl<'a> InputFiles<'a> {
    fn new(paths: &'a [PathBuf]) -> Self {
        let mut by_stamp: HashMap<Stamp, Vec<&Path>> = HashMap::new();
        for path in paths {
            if let Some(stamp) = stamp(path) {
                by_stamp.entry(stamp).or_default().push(path);
            }
        }
        Self(by_stamp)
    }

    fn include(&self, path: &Path) -> bool {
        let Some(alike) = stamp(path).and_then(|stamp| self.0.get(&stamp)) else { return false };
        alike.iter().any(|input| is_same_file(input, path).unwrap_or(false))
    }
}

/// Streams may be shared.
pub fn refuse_shared_file<'a>(outputs: impl IntoIterator<Item = &'a Output>) -> Result<()> {
    let mut files = HashSet::new();
    for Output { path, .. } in outputs {
        let is_own = is_stream(path) || files.insert(real_path(path));
        ensure!(is_own, "{} is named for two outputs; give each its own file", shown(path));
    }
    Ok(())
}

/// Files of which none is written until all have been checked and made.
#[derive(Default)]
pub struct Batch(Vec<(Output, Vec<u8>)>);

impl Batch {
    pub fn add(&mut self, output: Output, content: impl Into<Vec<u8>>) {
        self.0.push((output, content.into()));
    }

    /// Each of the `pages` is a file's name and its text.
    pub fn add_pages(
        &mut self,
        folder: &Path,
        pages: Vec<(String, String)>,
        inputs: &[PathBuf],
    ) -> Result<()> {
        let inputs = InputFiles::new(inputs);
        for (name, page) in pages {
            self.add(Output::beside(folder.join(name), &inputs)?, page);
        }
        Ok(())
    }

    pub fn write(self) -> Result<()> {
        refuse_shared_file(self.0.iter().map(|(output, _)| output))?;
        self.0.into_iter().try_for_each(|(output, content)| output.write(content))
    }
}

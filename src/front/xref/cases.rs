//! Cases on disk: `X-in.json` beside `X-out.json`.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{CaseFailure, compare};
use crate::base::Observer;
use crate::base::files::{BadFile, Readers, Size, read_file, shown, write_whole};
use crate::games::{AnyGame, GameName};

const INPUT: &str = "-in.json";
const OUTPUT: &str = "-out.json";

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Case {
    pub input: PathBuf,
    expected: PathBuf,
}

/// Why there are no cases to run.
#[derive(Debug, thiserror::Error)]
pub enum NoCases {
    #[error(transparent)]
    Unreadable(#[from] BadFile),
    #[error("found no case; a case is a file X{INPUT} beside a file X{OUTPUT}")]
    NoneFound,
}

/// The cases in these files and folders, sorted. Either file of a pair names its case.
/// It warns of each file whose name is nearly that of an input.
pub fn find_cases(paths: &[PathBuf], observer: &dyn Observer) -> Result<Vec<Case>, NoCases> {
    let mut cases = BTreeSet::new();
    for root in paths {
        // Links to folders are not followed below the top, since they can form a loop.
        for entry in WalkDir::new(root) {
            let entry = entry.map_err(|error| {
                let path = error.path().unwrap_or(root).to_owned();
                BadFile::io(&path, error.into_io_error().unwrap_or(io::ErrorKind::Other.into()))
            })?;
            if entry.file_type().is_dir() {
                continue;
            }
            if let Some(case) = Case::at(entry.path()) {
                cases.insert(case);
            } else if is_nearly_an_input(&entry.file_name().to_string_lossy()) {
                observer.warn(&format!("skipped {}; name a case X{INPUT}", shown(entry.path())));
            }
        }
    }
    if cases.is_empty() {
        return Err(NoCases::NoneFound);
    }
    Ok(cases.into_iter().collect())
}

/// Such as `X_in.json` or `X-IN.json.txt`.
fn is_nearly_an_input(name: &str) -> bool {
    let name = name.to_lowercase();
    let with_dashes = name.trim_end_matches(".txt").replace(['_', '.', ' '], "-");
    with_dashes.ends_with("-in-json")
}

impl Case {
    /// Whether the path is that of either file of a case.
    pub fn is_at(path: &Path) -> bool {
        Self::at(path).is_some()
    }

    fn at(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let stem = name.strip_suffix(INPUT).or_else(|| name.strip_suffix(OUTPUT))?;
        Some(Self {
            input: path.with_file_name(format!("{stem}{INPUT}")),
            expected: path.with_file_name(format!("{stem}{OUTPUT}")),
        })
    }

    pub fn read_input(&self) -> Result<String, BadFile> {
        read_file(&self.input, Size::Large)
    }

    /// Whether its input or its expected output has no value at all, so that it tests nothing.
    pub(super) fn is_empty(&self) -> bool {
        let is_blank = |path| read_file(path, Size::Large).is_ok_and(|text| text.trim().is_empty());
        is_blank(&self.input) || is_blank(&self.expected)
    }

    /// This referee's answer to the input.
    pub fn answer(&self, game: &AnyGame) -> Result<String, CaseFailure> {
        if let Some(recorded) = self.recorded_program()
            && recorded != game.to_string()
        {
            let expected = self.expected.clone();
            return Err(CaseFailure::OtherProgram { game: recorded, expected });
        }
        Ok(super::answer(&self.read_input()?, game)?)
    }

    /// The name of the game in the recorded output that is not built in, if there is one.
    fn recorded_program(&self) -> Option<String> {
        let recorded = compare::values(&read_file(&self.expected, Size::Large).ok()?).ok()?;
        let starts = recorded.iter().filter(|line| line["type"] == "new-game");
        let mut names = starts.filter_map(|line| line["game"].as_str());
        names.find(|name| name.parse::<GameName>().is_err()).map(str::to_owned)
    }

    /// Fails with the first difference between `output` and the recorded one.
    pub fn check(&self, output: &str) -> Result<(), CaseFailure> {
        if !self.expected.exists() {
            return Err(CaseFailure::ExpectedMissing(self.expected.clone()));
        }
        let expected = compare::values(&read_file(&self.expected, Size::Large)?)
            .map_err(|error| CaseFailure::ExpectedNotJson { path: self.expected.clone(), error })?;
        let actual = compare::values(output).map_err(CaseFailure::OutputNotJson)?;
        match compare::first_difference(&expected, &actual) {
            Some(difference) => Err(CaseFailure::Differs(difference)),
            None => Ok(()),
        }
    }

    /// Records this referee's answer as the expected one. Says whether that changed anything.
    pub fn bless(&self, game: &AnyGame) -> Result<bool, CaseFailure> {
        let output = self.answer(game)?;
        if self.check(&output).is_ok() {
            return Ok(false);
        }
        let mut text = String::new();
        for value in compare::values(&output).map_err(CaseFailure::OutputNotJson)? {
            text += &format!("{}\n", compare::compared(&value));
        }
        write_whole(&self.expected, text.as_bytes(), Readers::Anybody)
            .map_err(|error| CaseFailure::CannotWrite { path: self.expected.clone(), error })?;
        Ok(true)
    }
}

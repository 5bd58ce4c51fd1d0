//! Where the copies lie on Windows: each beside its original, since a link there needs a privilege.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::original::{BadCopy, trouble};
use crate::base::files::{shown, temporary_folder_in};
use crate::process::Supervisor;
use crate::process::system::storage;
use crate::referee::Halt;

/// All are removed when it is dropped.
pub struct Copies(Vec<TempDir>);

pub struct Place {
    pub folder: PathBuf,
    pub prefix: Option<PathBuf>,
}

impl Copies {
    pub fn new(_supervisor: &Supervisor) -> Result<Self, Halt> {
        Ok(Self(Vec::new()))
    }

    pub fn root(&self) -> Option<&Path> {
        None
    }

    pub fn reserve(&mut self, original: &Path, _group: Option<bool>) -> Result<Place, Halt> {
        let above = original.parent().unwrap_or(original);
        let copy = temporary_folder_in(above, ".pegboard-").map_err(|error| {
            Halt::Machine(format!(
                "no copy can be made in {} ({error}), so mend that",
                shown(above)
            ))
        })?;
        let folder = copy.path().to_owned();
        self.0.push(copy);
        Ok(Place { folder, prefix: None })
    }
}

impl Place {
    pub fn clear(&self) -> Result<(), BadCopy> {
        self.remove();
        fs::create_dir(&self.folder).map_err(|error| trouble(&self.folder, error))
    }

    /// Nothing can be put around a copy here.
    pub fn link_surroundings(&self, _subfolder: &Path) -> Result<(), BadCopy> {
        Ok(())
    }

    pub fn remove(&self) {
        storage::remove_all(&self.folder);
    }
}

//! Where the copies lie on Linux and macOS: in temporary trees that imitate the whole disk.
//!
//! The copy of `/course/in/ann` is `TREE/course/in/ann`. Each folder above it is a real one, filled with
//! links to what the original's has.

use std::collections::HashSet;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::original::{BadCopy, trouble};
use crate::process::Supervisor;
use crate::process::private_folder::PrivateFolder;
use crate::process::system::storage;
use crate::referee::Halt;

/// All are removed when it is dropped, or when the referee is killed.
pub struct Copies {
    folder: PrivateFolder,
    trees: Vec<Tree>,
}

#[derive(Default)]
struct Tree {
    /// `None` if it is for one copy alone.
    group: Option<bool>,
    /// The originals whose copies it holds.
    originals: HashSet<PathBuf>,
    /// Those, and every folder above them.
    real_folders: HashSet<PathBuf>,
}

pub struct Place {
    pub folder: PathBuf,
    /// Without this at its start, a path in the copy is the same path in the original.
    pub prefix: Option<PathBuf>,
    original: PathBuf,
}

impl Copies {
    pub fn new(supervisor: &Supervisor) -> Result<Self, Halt> {
        let folder = supervisor.prepare().and_then(|()| PrivateFolder::new(supervisor.disk()));
        let folder = folder.map_err(Halt::of_system)?;
        #[cfg(target_os = "linux")]
        if rustix::fs::statvfs(folder.root())
            .is_ok_and(|disk| disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC))
        {
            let disk = crate::base::files::shown(
                folder.root().ancestors().nth(2).unwrap_or(folder.root()),
            );
            return Err(Halt::Machine(format!(
                "no program may run from {disk} (noexec), so set TMPDIR to a folder on another disk"
            )));
        }
        Ok(Self { folder, trees: Vec::new() })
    }

    /// The folder that holds them all, if there is one.
    pub fn root(&self) -> Option<&Path> {
        Some(self.folder.root())
    }

    /// Copies share a tree, since each tree needs a link for every classmate. From a copy in one
    /// `group`, a path into a folder of the other leads to the original. A copy in no group gets a
    /// tree to itself.
    pub fn reserve(&mut self, original: &Path, group: Option<bool>) -> Result<Place, Halt> {
        let has_room = |tree: &Tree| {
            group.is_some()
                && tree.group == group
                && !tree.real_folders.contains(original)
                && !original.ancestors().any(|above| tree.originals.contains(above))
        };
        let number = self.trees.iter().position(has_room).unwrap_or_else(|| {
            self.trees.push(Tree { group, ..Tree::default() });
            self.trees.len() - 1
        });
        self.trees[number].originals.insert(original.to_owned());
        self.trees[number].real_folders.extend(original.ancestors().map(Path::to_owned));
        let tree = self.folder.root().join(number.to_string());
        Ok(Place {
            folder: within(&tree, original),
            prefix: Some(tree),
            original: original.to_owned(),
        })
    }
}

impl Place {
    /// Makes it an empty folder. Nothing may run in any copy meanwhile, since links come and go.
    pub fn clear(&self) -> Result<(), BadCopy> {
        self.make_folders().map_err(|error| trouble(&self.original, error))
    }

    fn make_folders(&self) -> io::Result<()> {
        let tree = self.prefix.as_deref().unwrap_or(Path::new(""));
        for above in Vec::from_iter(self.original.ancestors().skip(1)).into_iter().rev() {
            let imitation = within(tree, above);
            if imitation.is_symlink() {
                fs::remove_file(&imitation)?;
            }
            if !imitation.exists() {
                fs::create_dir(&imitation)?;
                // One that cannot be listed, as /home may be, leads only down to the copy.
                for entry in fs::read_dir(above).into_iter().flatten().flatten() {
                    symlink(entry.path(), imitation.join(entry.file_name()))?;
                }
            }
        }
        self.remove();
        fs::create_dir(&self.folder)
    }

    /// Has `../` lead to what lay around a `subfolder` that was moved to the top, unless the name is
    /// taken. The tree must be its own.
    pub fn link_surroundings(&self, subfolder: &Path) -> Result<(), BadCopy> {
        let tree = self.prefix.as_deref().unwrap_or(Path::new(""));
        for (inner, outer) in subfolder.ancestors().zip(self.original.ancestors()).skip(1) {
            for entry in fs::read_dir(self.folder.join(inner)).into_iter().flatten().flatten() {
                let link = within(tree, outer).join(entry.file_name());
                if link.symlink_metadata().is_err() {
                    symlink(entry.path(), link).map_err(|error| trouble(&self.original, error))?;
                }
            }
        }
        Ok(())
    }

    /// It does nothing while a folder above is still a link, which would lead to the original.
    pub fn remove(&self) {
        let above = self.folder.parent().unwrap_or(&self.folder);
        if above.canonicalize().is_ok_and(|real| real == above) {
            storage::remove_all(&self.folder);
        }
    }
}

fn within(tree: &Path, absolute: &Path) -> PathBuf {
    tree.components().chain(absolute.components().skip(1)).collect()
}

//! Keeps somebody's referee from the expected outputs.
//!
//! A sandbox can only grant a folder with all that is in it. So a referee whose folder has cases
//! runs from a copy without them.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use anyhow::{Result, anyhow};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::{Case, NoCases, find_cases};
use crate::base::Unwatched;
use crate::base::files::{shown, temporary_folder};
use crate::process::Launch;
use crate::process::sandbox::{Access, Grants, Layout, Secret};

const MAX_COPY_MIB: u64 = 1024;

/// Gives `launch` its sandbox. Returns the copy that it now runs from, if it needs one.
pub fn confine(
    launch: &mut Launch,
    suites: &[PathBuf],
    memory_bytes: u64,
) -> Result<Option<TempDir>> {
    let own = own_folder(&launch.words);
    let has_no_cases = |folder: &&PathBuf| {
        matches!(find_cases(&[folder.to_path_buf()], &Unwatched), Err(NoCases::NoneFound))
            && !suites.iter().flat_map(fs::canonicalize).any(|suite| suite.starts_with(folder))
    };
    let (folder, copy) = match own.as_ref().filter(has_no_cases) {
        Some(folder) => (folder.clone(), None),
        None => {
            let copy = move_to_copy(launch, own.as_deref(), suites).map_err(|error| {
                anyhow!(
                    "{} cannot be copied for the sandbox: {error}",
                    shown(&own.unwrap_or_default())
                )
            })?;
            (copy.path().to_owned(), Some(copy))
        }
    };
    let secret = |path: &PathBuf| Secret { role: "the suite", path: path.clone() };
    let secrets = Vec::from_iter(suites.iter().map(secret));
    let layout =
        Layout::new(vec![(launch.words[0].clone(), folder.clone())], &secrets, memory_bytes)?;
    let sandbox = layout.sandbox(&folder, &launch.words[0], &Grants::default(), Access::Play)?;
    launch.sandbox = Some(Arc::new(sandbox));
    Ok(copy)
}

/// The full path that a word of a command names. A program without a slash is on the search path.
fn path_named(words: &[String], place: usize) -> Option<PathBuf> {
    let path = Path::new(&words[place]);
    if path.is_dir() {
        return path.canonicalize().ok();
    }
    if !path.exists() || (place == 0 && path.components().count() == 1) {
        return None;
    }
    // A link to a file stays in its own folder.
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// That of the first path in a command, unless that is an interpreter in a `bin` and another follows.
fn own_folder(words: &[String]) -> Option<PathBuf> {
    let folder_of = |place| {
        let path = path_named(words, place)?;
        if path.is_dir() { Some(path) } else { path.parent().map(Path::to_owned) }
    };
    let of_argument = (1..words.len()).find_map(folder_of);
    match folder_of(0) {
        Some(folder) if !folder.ends_with("bin") || of_argument.is_none() => Some(folder),
        _ => of_argument,
    }
}

/// The copy has the same paths under another root, so that those within a script still lead there.
fn move_to_copy(
    launch: &mut Launch,
    own: Option<&Path>,
    suites: &[PathBuf],
) -> io::Result<TempDir> {
    let root = temporary_folder()?;
    let mirrored = |path: &Path| {
        let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
        root.path().join(PathBuf::from_iter(names))
    };
    let current = mirrored(&env::current_dir()?.canonicalize()?);
    fs::create_dir_all(&current)?;
    launch.dir = Some(current);
    let Some(own) = own else { return Ok(root) };

    let mut left_out = Vec::from_iter(suites.iter().flat_map(fs::canonicalize));
    left_out.push(root.path().canonicalize()?);
    copy_folder(own, &mirrored(own), &left_out)?;
    for place in 0..launch.words.len() {
        if let Some(path) = path_named(&launch.words, place).filter(|path| path.starts_with(own)) {
            launch.words[place] = mirrored(&path).display().to_string();
        }
    }
    Ok(root)
}

fn copy_folder(from: &Path, to: &Path, left_out: &[PathBuf]) -> io::Result<()> {
    let is_copied = |entry: &DirEntry| {
        entry.depth() == 0
            || !(left_out.iter().any(|path| path == entry.path()) || Case::is_at(entry.path()))
    };
    let mut bytes = 0;
    for entry in WalkDir::new(from).into_iter().filter_entry(is_copied) {
        let entry = entry?;
        let (path, metadata) = (entry.path(), entry.metadata()?);
        let copy = to.join(path.strip_prefix(from).map_err(io::Error::other)?);
        bytes += metadata.len();
        if bytes > MAX_COPY_MIB << 20 {
            let problem =
                format!("it has over {MAX_COPY_MIB} MiB; give the referee a folder of its own");
            return Err(io::Error::other(problem));
        }
        if metadata.is_dir() {
            fs::create_dir_all(&copy)?;
        } else if metadata.is_file() {
            fs::copy(path, &copy)?;
        } else if metadata.is_symlink() {
            // Following it could copy an expected output. The sandbox judges where it leads.
            #[cfg(unix)]
            std::os::unix::fs::symlink(fs::read_link(path)?, &copy)?;
        }
    }
    Ok(())
}

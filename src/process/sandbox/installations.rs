//! Finds the files that installed programs need in order to run.
//!
//! The folder above a `bin` may be somebody's home or project, so only a toolchain's is taken whole.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// What an interpreter keeps beside its `bin` folder, or a version manager beside its `shims`.
const BESIDE_PROGRAMS: &[&str] = &[
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "pyvenv.cfg",
    "version",
    "versions",
    "plugins",
    "pyenv.d",
    "installs",
];
/// Each shows that a toolchain's installer made its folder: that of Go, conda, Homebrew, a JDK,
/// Kotlin, Julia, Racket, Nim or Swift.
const SIGNS_OF_A_TOOLCHAIN: &[&str] = &[
    "pkg/tool",
    "conda-meta",
    "Cellar",
    "lib/jvm.cfg",
    "lib/kotlin-compiler.jar",
    "share/julia/base",
    "collects/racket",
    "config/nim.cfg",
    "lib/swift",
];

/// What any program on the search path needs, since a script or a build may run it.
pub fn on_search_path() -> Vec<PathBuf> {
    let folders = BTreeSet::from_iter(search_path().into_iter().filter(|path| path.is_absolute()));
    let mut needed = Vec::from_iter(folders.iter().flat_map(|folder| installation(folder)));
    // A link may as well lead to somebody's own work, so it is followed only into a toolchain.
    let links = folders.iter().flat_map(|folder| entries(folder)).filter(|path| path.is_symlink());
    let targets = links.filter_map(|link| Some(link.canonicalize().ok()?.parent()?.to_owned()));
    for folder in BTreeSet::from_iter(targets) {
        needed.extend(toolchain(&folder));
    }
    needed
}

/// The file of a program that is run in `folder`, and the installation that it is part of.
pub fn needed_by(program: &str, folder: &Path) -> Vec<PathBuf> {
    let Some(program) = find_program(folder, program) else { return Vec::new() };
    let mut needed = vec![program.clone()];
    // A program may be a link into an installation that is not on the search path.
    for file in program.canonicalize().into_iter().chain([program]) {
        if let Some(folder) = file.parent()
            && root_of(folder).is_some()
        {
            needed.extend(installation(folder));
        }
    }
    needed
}

fn search_path() -> Vec<PathBuf> {
    let variable = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&variable).collect()
}

/// Looks on the search path, and then in `folder`, from which relative paths also start.
fn find_program(folder: &Path, program: &str) -> Option<PathBuf> {
    let mut places = search_path();
    places.push(folder.to_owned());
    places.iter().map(|place| folder.join(place).join(program)).find(|file| file.is_file())
}

/// The folder above, if this one is named as a folder of programs is.
fn root_of(programs: &Path) -> Option<&Path> {
    programs.parent().filter(|_| programs.ends_with("bin") || programs.ends_with("shims"))
}

/// A folder of programs, with what they need from beside it.
fn installation(programs: &Path) -> Vec<PathBuf> {
    let mut paths = vec![programs.to_owned()];
    if let Some(root) = root_of(programs) {
        paths.extend(BESIDE_PROGRAMS.iter().map(|name| root.join(name)));
    }
    paths.extend(toolchain(programs));
    paths
}

/// All of the toolchain that these programs belong to, if any, but for hidden files such as
/// `.condarc`, which may hold a password.
fn toolchain(programs: &Path) -> Vec<PathBuf> {
    let has_a_sign =
        |root: &&Path| SIGNS_OF_A_TOOLCHAIN.iter().any(|sign| root.join(sign).exists());
    let root = root_of(programs).filter(has_a_sign).filter(|root| !is_shared(root));
    root.into_iter().flat_map(entries).filter(|path| !is_hidden(path)).collect()
}

/// Whether other things are kept there too, whatever has been installed in it.
fn is_shared(root: &Path) -> bool {
    let Ok(root) = root.canonicalize() else { return true };
    let home = env::home_dir().and_then(|home| home.canonicalize().ok());
    root.parent().is_none()
        || root.ends_with(".local")
        || home.is_some_and(|home| home.starts_with(&root))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

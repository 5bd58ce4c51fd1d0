//! Finds the file that a command's first word means.
//!
//! Left alone, Windows would try only `.exe`, and would look for `./bot` in the referee's folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use windows_sys::Win32::Foundation::ERROR_FILE_NOT_FOUND;

use crate::process::Launch;

/// A command may have been written on Linux, and Python for Windows seldom has the first name.
const NAMES_OF_PYTHON: [&str; 3] = ["python3", "python", "py"];

/// The command for `launch`'s program, as yet with no arguments.
pub fn command(launch: &Launch) -> io::Result<Command> {
    let not_found = || io::Error::from_raw_os_error(ERROR_FILE_NOT_FOUND.cast_signed());
    let mut command = Command::new(find(launch)?.ok_or_else(not_found)?);
    // The lines are UTF-8, and Python would read them in the system's code page.
    command.env("PYTHONUTF8", "1");
    Ok(command)
}

fn find(launch: &Launch) -> io::Result<Option<PathBuf>> {
    let folder = std::path::absolute(launch.dir.as_deref().unwrap_or(Path::new(".")))?;
    let places = search_path(launch, &folder);
    let program = launch.words[0].as_str();
    let names = if program == NAMES_OF_PYTHON[0] { &NAMES_OF_PYTHON[..] } else { &[program] };

    let mut last_resort = None;
    for name in names {
        for file in which::which_in_all(name, Some(&places), &folder).into_iter().flatten() {
            // Windows has stand-ins there for Python, which only point to its store.
            if !file.parent().is_some_and(|folder| folder.ends_with("WindowsApps")) {
                return Ok(Some(file));
            }
            last_resort.get_or_insert(file);
        }
    }
    Ok(last_resort)
}

/// The player's `PATH`, and then its own folder, in which the Command Prompt also looks.
fn search_path(launch: &Launch, folder: &Path) -> OsString {
    let mut places = match launch.env.iter().rfind(|(name, _)| name.eq_ignore_ascii_case("PATH")) {
        Some((_, own_path)) => own_path.into(),
        None => env::var_os("PATH").unwrap_or_default(),
    };
    places.push(";");
    places.push(env::join_paths([folder]).unwrap_or_default());
    places
}

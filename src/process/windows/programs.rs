//! Finds the file that a command's first word means, and passes the other words on.
//!
//! Left alone, Windows would try only `.exe`, and would look for `./bot` in the referee's folder.

use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use windows_sys::Win32::Foundation::ERROR_FILE_NOT_FOUND;

use crate::process::Launch;

/// A command may have been written on Linux, and Python for Windows seldom has the first name.
const NAMES_OF_PYTHON: [&str; 3] = ["python3", "python", "py"];

/// What `./bot` may stand for, apart from a file of just that name.
pub const PROGRAM_ENDINGS: &[&str] = &[".exe", ".bat", ".cmd"];

/// The command for `launch`'s program and arguments.
pub fn command(launch: &Launch) -> io::Result<Command> {
    let not_found = || io::Error::from_raw_os_error(ERROR_FILE_NOT_FOUND.cast_signed());
    let program = find(launch)?.ok_or_else(not_found)?;
    let is_cmd = program.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("cmd"));
    let mut command = Command::new(program);
    match &launch.words[1..] {
        // Unlike other programs, `cmd` does not undo the escaping of quotes within an argument.
        [flag, line] if is_cmd && flag.eq_ignore_ascii_case("/c") => {
            command.raw_arg(format!("/s /c \"{line}\""))
        }
        arguments => command.args(arguments),
    };
    // The lines are UTF-8, and Python would read them in the system's code page.
    command.env("PYTHONUTF8", "1");
    Ok(command)
}

fn find(launch: &Launch) -> io::Result<Option<PathBuf>> {
    let folder = std::path::absolute(launch.dir.as_deref().unwrap_or(Path::new(".")))?;
    let program = launch.words[0].as_str();
    // A path means one place, whatever the `PATH` has.
    if program.contains(std::path::is_separator) {
        return Ok(which::which_in(folder.join(program), None::<&str>, &folder).ok());
    }
    let names = if program == NAMES_OF_PYTHON[0] { &NAMES_OF_PYTHON[..] } else { &[program] };
    // The first place wins whatever the name, so that an active virtual environment does.
    for place in search_path(launch, &folder) {
        for name in names {
            if let Ok(file) = which::which_in(name, env::join_paths([&place]).ok(), &folder) {
                return Ok(Some(file));
            }
        }
    }
    Ok(None)
}

/// The player's `PATH`, and then its own folder, in which the Command Prompt also looks.
fn search_path(launch: &Launch, folder: &Path) -> Vec<PathBuf> {
    let path = match launch.env.iter().rfind(|(name, _)| name.eq_ignore_ascii_case("PATH")) {
        Some((_, own_path)) => own_path.into(),
        None => env::var_os("PATH").unwrap_or_default(),
    };
    let mut places: Vec<PathBuf> = env::split_paths(&path).collect();
    places.push(folder.to_owned());
    // Windows keeps stand-ins for Python there, which only point to its store. So that comes last.
    places.sort_by_key(|place| place.ends_with("WindowsApps"));
    places
}

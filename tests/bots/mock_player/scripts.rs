//! What a test would ask of a shell, if every system had the same one.

use std::env;
use std::fs;
use std::path::Path;
use std::process::{self, Command};

use anyhow::{Result, ensure};

use super::lines::append_line;

/// Runs each line as a command, in which a word such as `$NAME` stands for that variable.
pub fn run(file: &Path) -> Result<()> {
    for line in fs::read_to_string(file)?.lines() {
        let mut words = shell_words::split(line)?;
        for word in &mut words {
            if let Some(variable) = word.strip_prefix('$') {
                *word = env::var(variable)?;
            }
        }
        let status = Command::new(&words[0]).args(&words[1..]).status()?;
        if !status.success() {
            process::exit(status.code().unwrap_or(1));
        }
    }
    Ok(())
}

/// Leaves the file other than it was, as a build's time stamp or a bot's diary would.
pub fn stamp(file: &Path) -> Result<()> {
    append_line(file, &process::id().to_string())
}

/// Adds its temporary folder to the file `folders`, and fails unless it was empty. It then is not.
pub fn use_temporary_folder() -> Result<()> {
    let folder = env::temp_dir();
    append_line(Path::new("folders"), &folder.display().to_string())?;
    ensure!(fs::read_dir(&folder)?.next().is_none(), "the folder has been used");
    stamp(&folder.join("note"))
}

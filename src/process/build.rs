//! Runs a player's build command once, under a time limit.

use std::fs::{File, TryLockError};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::system::storage;
use super::tail::Tail;
use super::{BadCommand, Launch, StartError, Stopwatch, Supervisor, causes, hints};
use crate::referee::{Fault, FaultKind, Halt};

const SHELL_OPERATORS: [&str; 4] = ["&&", "||", "|", ">"];

/// Splits a build command. A shell's operator would be passed on as a word, and do quiet harm.
pub fn split(command: &str) -> Result<Vec<String>, BadCommand> {
    let words = Launch::split(command)?;
    match words.iter().find(|word| SHELL_OPERATORS.contains(&word.as_str())) {
        Some(operator) => Err(BadCommand::ShellOperator(operator.clone())),
        None => Ok(words),
    }
}

/// Returns the fault if the build failed.
pub fn run(
    launch: &Launch,
    limit: Option<Duration>,
    supervisor: &Arc<Supervisor>,
) -> Result<Option<Fault>, Halt> {
    let _folder_lock = wait_for_folder(launch, supervisor)?;
    let mut link = match launch.start(supervisor) {
        Ok(link) => link,
        Err(StartError::Halt(halt)) => return Err(halt),
        Err(StartError::Command(error)) => {
            return Ok(Some(launch.fault(FaultKind::BuildFailed, &error)));
        }
    };
    let started = Instant::now();
    let mut stdout = Tail::default();
    Stopwatch::start(limit).finish(&mut *link, &mut Vec::new(), &mut |bytes| stdout.push(bytes))?;
    link.end_turn(false);
    if let Some(exceeded_limit) = link.exceeded_limit() {
        return Ok(Some(exceeded_limit.fault(FaultKind::BuildFailed)));
    }

    let exit = link.end();
    let command = shell_words::join(&launch.words);
    let (message, hint) = match &exit {
        Some(exit) if exit.is_success() => return Ok(None),
        Some(_) => (format!("its build failed: {command}"), hints::build_failed(&launch.words)),
        None => {
            let limit = humantime::format_duration(limit.unwrap_or_default());
            (
                format!("its build did not end within {limit}: {command}"),
                hints::SLOW_BUILD.to_owned(),
            )
        }
    };
    if link.may_have_been_told_to_stop() {
        supervisor.wait_for_interrupt()?;
    }
    // Some compilers report on stdout.
    let stderr = link.stderr_tail().or_else(|| stdout.text());
    if launch.may_have_lacked_room(started, stderr.as_deref(), supervisor) {
        return Err(Halt::DiskFull);
    }
    let hint = causes::of_failure(launch, None, stderr.as_deref()).unwrap_or(&hint);
    Ok(Some(Fault {
        exit: exit.map(|exit| exit.to_string()),
        stderr,
        ..Fault::new(FaultKind::BuildFailed, message, hint)
    }))
}

/// Builds in one folder take turns, whether they are of two players or of two shards.
fn wait_for_folder(launch: &Launch, supervisor: &Supervisor) -> Result<Option<File>, Halt> {
    let Some(Ok(folder)) = launch.dir.as_deref().map(storage::open_to_lock) else {
        return Ok(None);
    };
    while let Err(TryLockError::WouldBlock) = folder.try_lock() {
        supervisor.check()?;
        thread::sleep(Duration::from_millis(10));
    }
    Ok(Some(folder))
}

//! Runs a player's build command once, under a time limit.

use std::fs::{File, TryLockError};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::copies::BadCopy;
use super::system::storage;
use super::tail::Tail;
use super::{BadCommand, Launch, StartError, Stopwatch, Supervisor, causes, copies, hints};
use crate::referee::{Fault, FaultKind, Halt};

const SHELL_OPERATORS: [&str; 4] = ["&&", "||", "|", ">"];
const TIME_BETWEEN_MEASURINGS: Duration = Duration::from_millis(200);

/// Splits a build command. A shell's operator would be passed on as a word, and do quiet harm.
pub fn split(command: &str) -> Result<Vec<String>, BadCommand> {
    let words = Launch::split(command)?;
    match words.iter().find(|word| SHELL_OPERATORS.contains(&word.as_str())) {
        Some(operator) => Err(BadCommand::ShellOperator(operator.clone())),
        None => Ok(words),
    }
}

/// Returns the fault if the build failed. It is ended once it `has_outgrown` its folder.
pub fn run(
    launch: &Launch,
    limit: Option<Duration>,
    has_outgrown: &dyn Fn() -> bool,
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
    let mut stopwatch = Stopwatch::start(limit);
    let mut next_measuring = started + TIME_BETWEEN_MEASURINGS;
    while !link.finish(&mut Vec::new(), &mut |bytes| stdout.push(bytes), stopwatch.next_look())?
        && !stopwatch.is_up(&mut *link)?
    {
        if Instant::now() >= next_measuring {
            if has_outgrown() {
                break;
            }
            next_measuring = Instant::now() + TIME_BETWEEN_MEASURINGS;
        }
    }
    link.end_turn(false);
    if let Some(exceeded_limit) = link.exceeded_limit() {
        return Ok(Some(exceeded_limit.fault(FaultKind::BuildFailed)));
    }

    let exit = link.end();
    if has_outgrown() {
        let message = format!("with its build, {}", BadCopy::TooLarge);
        return Ok(Some(Fault::new(FaultKind::BuildFailed, message, hints::LARGE_BUILD)));
    }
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
    let stderr = stderr.map(|text| launch.as_in_original(text));
    if launch.may_have_lacked_room(started, stderr.as_deref(), supervisor)
        || has_met_a_full_disk(launch, stderr.as_deref())
    {
        return Err(Halt::DiskFull);
    }
    let hint = causes::of_failure(launch, None, stderr.as_deref()).unwrap_or(&hint);
    Ok(Some(Fault {
        exit: exit.map(|exit| exit.to_string()),
        stderr,
        ..Fault::new(FaultKind::BuildFailed, message, hint)
    }))
}

/// A compiler removes what it could not finish, so it is believed unless there is room for any build.
fn has_met_a_full_disk(launch: &Launch, stderr: Option<&str>) -> bool {
    let is_short = |folder| copies::LIMIT.exceeds(storage::free(folder));
    stderr.is_some_and(causes::tells_of_a_full_disk) && launch.dir.as_deref().is_some_and(is_short)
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

//! Looks for the cause of a failure in a process's script, its exit and its stderr.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::link::Exit;
use super::{Launch, hints};

const SHELLS: [&str; 5] = ["sh", "bash", "dash", "ksh", "zsh"];
/// A script's line ends show within this many bytes.
const SAMPLE_BYTES: u64 = 1024;

/// What runtimes print, in lower case, when they meet the sandbox. The more exact signs come first.
const SIGNS_OF_THE_SANDBOX: [(&[&str], &str); 4] = [
    (&["sanitizer failed to allocate", "shadow memory"], hints::SANDBOX_SANITIZER),
    (&["coreclr", "/proc/"], hints::SANDBOX_PROC),
    (
        &[
            "memoryerror",
            "out of memory",
            "allocate memory",
            "insufficient memory",
            "memory allocation",
            "allocation failed",
            "bad_alloc",
        ],
        hints::SANDBOX_MEMORY,
    ),
    (&["permission denied", "operation not permitted", "accessdenied"], hints::SANDBOXED),
];

/// What runtimes print, in lower case, when a line is too long for their usual reader.
const SIGNS_OF_A_LONG_LINE: [&str; 4] = [
    "token too long",
    "unexpected end of json input",
    "chunk exceed the limit",
    "chunk is longer than limit",
];

/// Whether a process that was sent a long line may have ended for that. Go's reader says nothing,
/// and acts as if the input had ended.
pub fn may_be_a_long_line(exit: Option<&Exit>, stderr: Option<&str>) -> bool {
    let stderr = stderr.unwrap_or_default().to_lowercase();
    exit.is_some_and(Exit::is_success)
        || SIGNS_OF_A_LONG_LINE.iter().any(|sign| stderr.contains(sign))
}

/// The hint for a cause that explains more than the way in which the process failed.
pub fn of_failure(
    launch: &Launch,
    exit: Option<&Exit>,
    stderr: Option<&str>,
) -> Option<&'static str> {
    let stderr = stderr.unwrap_or_default().to_lowercase();
    if has_windows_line_ends(launch) {
        return Some(hints::WINDOWS_LINE_ENDS);
    }
    if stderr.contains("/dev/tty") {
        return Some(hints::NO_TERMINAL);
    }
    if launch.sandbox.is_some() {
        for (signs, hint) in SIGNS_OF_THE_SANDBOX {
            if signs.iter().any(|sign| stderr.contains(sign)) {
                return Some(hint);
            }
        }
    }
    match exit? {
        Exit::Signal(name) => hints::ended_by(name),
        Exit::Exception(number) => hints::ended_by_exception(*number),
        Exit::Status(_) => None,
    }
}

pub fn tells_of_a_full_disk(stderr: &str) -> bool {
    let stderr = stderr.to_lowercase();
    stderr.contains("no space left") || stderr.contains("not enough space")
}

pub fn is_shell(program: &str) -> bool {
    SHELLS.iter().any(|shell| Path::new(program).ends_with(shell))
}

/// Python and most others accept them, but a shell and a `#!` line do not.
fn has_windows_line_ends(launch: &Launch) -> bool {
    let program = &launch.words[0];
    if is_shell(program) {
        let script = launch.words[1..].iter().find(|word| !word.starts_with('-'));
        return script.is_some_and(|script| first_line(launch, script).ends_with(b"\r\n"));
    }
    let line = first_line(launch, program);
    program.contains('/') && line.starts_with(b"#!") && line.ends_with(b"\r\n")
}

/// With its line end. It is empty unless `path` is a file.
fn first_line(launch: &Launch, path: &str) -> Vec<u8> {
    let path = launch.dir.as_deref().unwrap_or(Path::new("")).join(path);
    let mut start = Vec::new();
    if path.is_file()
        && let Ok(file) = File::open(path)
    {
        let _ = file.take(SAMPLE_BYTES).read_to_end(&mut start);
    }
    start.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().to_vec()
}

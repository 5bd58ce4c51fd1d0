//! How a command speaks and ends. Nothing here panics when a stream is closed.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};

use crate::referee::Halt;

/// A reader that stops early, such as `head`, must not turn a failed check into a success.
pub fn concluded(has_passed: bool, printed: io::Result<()>) -> anyhow::Result<ExitCode> {
    if !has_passed {
        return Ok(ExitCode::from(1));
    }
    printed?;
    Ok(ExitCode::SUCCESS)
}

pub fn status(result: anyhow::Result<ExitCode>) -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match result {
        Ok(status) => status,
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) if matches!(error.downcast_ref(), Some(Halt::Interrupted)) => {
            remark("interrupted; the unfinished games were dropped");
            ExitCode::from(130)
        }
        Err(cause) => {
            error(format_args!("{cause:#}"));
            ExitCode::from(2)
        }
    }
}

/// Writes a result to stdout.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.to_string().as_bytes())?;
    stdout.flush()
}

/// Writes a line to stderr.
pub fn remark(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn warn(text: impl Display) {
    labelled("warning", AnsiColor::Yellow, text);
}

pub fn error(text: impl Display) {
    labelled("error", AnsiColor::Red, text);
}

fn labelled(label: &str, colour: AnsiColor, text: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    remark(format_args!("{style}{label}:{style:#} {text}"));
}

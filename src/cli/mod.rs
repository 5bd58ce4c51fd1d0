//! Arguments in, exit status out.
//!
//! Each `Command` reads its arguments, calls one function and prints the result.
//! `exit::status` turns an error into a message and an exit status.

mod check;
mod compare;
mod engine;
mod exit;
mod grade;
mod help;
mod matches;
mod play;
mod progress;
mod replay;
mod report;
#[cfg(feature = "web")]
mod serve;
mod unquoted;

use std::io;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::base::text::{listed, quoted};
use crate::base::words;
use crate::front::conformance::{StressRequest, stress};
use crate::front::review::ReviewRequest;
use crate::front::solving::{HintRequest, SolveRequest, solve};
use crate::front::xref::XrefRequest;
use crate::front::{bot, schema};
use crate::games::{GameName, search};
use crate::process::{Supervisor, survive_file_size_limit};
use exit::{concluded, print};
use progress::Bar;

/// A referee for code-breaking games, board games and your own, for bots in any language.
#[derive(Parser)]
// Setting up the flags of only the chosen command shortens every start.
#[command(name = "pegboard", version, max_term_width = 100, defer = true)]
#[command(after_help = "Example:\n  pegboard match mastermind --player 'python3 bot.py'")]
enum Command {
    /// Speak the protocol on stdin and stdout
    Engine(engine::Arguments),
    /// Referee games among players and print the standings
    Match(matches::MatchArguments),
    /// Tell a bot's author, step by step, whether it speaks the protocol
    Check(check::Arguments),
    /// Play two versions of a bot until it is clear which is better
    Compare(compare::Arguments),
    /// Referee a tournament that a file describes
    Tournament(matches::TournamentArguments),
    /// Give marks to a class, or to one bot
    Grade(grade::Arguments),
    /// Print the standings of a tournament from its journals
    Report(report::Arguments),
    /// Show one recorded game, checking it against the rules
    Replay(replay::Arguments),
    /// Play a strategy against every secret, or find the best one
    Solve(SolveRequest),
    /// Show what is still possible, and the best next guesses or plays
    Hint(HintRequest),
    /// Grade guesses against best play, or find the move that lost a board game
    Review(ReviewRequest),
    /// Play in the terminal, against the computer or your own bot
    Play(play::Arguments),
    /// Play in the browser, against the computer or your own bot
    #[cfg(feature = "web")]
    Serve(serve::Arguments),
    /// Play random games, and check the rules' invariants after every move
    Stress(StressRequest),
    /// Play a built-in strategy as a subprocess player
    #[command(
        after_help = "Example:\n  pegboard match wordle --player 'pegboard bot first-consistent'"
    )]
    Bot {
        #[arg(help = format!("One of {}", listed(GameName::all_strategies(), "or")))]
        strategy: String,
    },
    /// Print the protocol's JSON Schema
    #[command(after_help = "Example:\n  pegboard schema > pegboard.schema.json")]
    Schema,
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(pegboard completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Print the copyright notice of the built-in word lists
    #[command(after_help = "Example:\n  pegboard licenses | less")]
    Licenses,
}

/// The `pegboard` program. On Windows, whose shells do not, it expands wildcards itself.
pub fn pegboard() -> ExitCode {
    let _ = survive_file_size_limit();
    let arguments = Vec::from_iter(wild::args_os());
    match Command::try_parse_from(&arguments) {
        Ok(command) => exit::status(run(command)),
        Err(help) if help.kind() == ErrorKind::DisplayHelp => {
            help::for_named_game(Command::command(), &arguments).unwrap_or(help).exit()
        }
        Err(error) => error.exit(),
    }
}

/// The `xref` program.
pub fn xref() -> ExitCode {
    let _ = survive_file_size_limit();
    // The exit status will tell of a failure even if it cannot be printed.
    let show = |failure| drop(print(failure));
    let answered = XrefRequest::parse_from(wild::args_os()).answer(&show, &Bar::new());
    exit::status(answered.and_then(|(text, has_passed)| concluded(has_passed, print(text))))
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Engine(arguments) => engine::run(arguments)?,
        Command::Match(arguments) => matches::run_match(arguments)?,
        Command::Check(arguments) => return check::run(arguments),
        Command::Compare(arguments) => return compare::run(arguments),
        Command::Tournament(arguments) => matches::run_tournament(arguments)?,
        Command::Grade(arguments) => return grade::run(arguments),
        Command::Report(arguments) => report::run(arguments)?,
        Command::Replay(arguments) => return replay::run(arguments),
        Command::Solve(request) => {
            let (text, is_found) = solve(&request, &Bar::new())?;
            return concluded(is_found, print(text));
        }
        Command::Hint(request) => print_after(|bar| request.answer(bar))?,
        Command::Review(request) => print_after(|bar| request.answer(bar))?,
        Command::Play(arguments) => play::run(arguments)?,
        #[cfg(feature = "web")]
        Command::Serve(arguments) => serve::run(arguments)?,
        Command::Stress(request) => {
            let supervisor = Supervisor::new()?;
            let (text, has_passed) = stress(request, &supervisor, &Bar::new())?;
            // What was checked is told even after Ctrl-C.
            let conclusion = concluded(has_passed, print(text));
            supervisor.check()?;
            return conclusion;
        }
        Command::Bot { strategy } => run_bot(&strategy)?,
        Command::Schema => print(format_args!("{:#}\n", schema::schema()))?,
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "pegboard", &mut script);
            print(String::from_utf8_lossy(&script))?;
        }
        Command::Licenses => print(words::NOTICE)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// The progress bar is gone before the text is printed.
fn print_after(work: impl FnOnce(&Bar) -> Result<String>) -> Result<()> {
    let text = work(&Bar::new())?;
    Ok(print(text)?)
}

fn run_bot(strategy: &str) -> Result<()> {
    if search::is_mcts(strategy) {
        bail!(search::NEEDS_A_TABLE);
    }
    let known = GameName::all_strategies();
    if !known.contains(&strategy) {
        bail!("there is no strategy {}; choose {}", quoted(strategy), listed(known, "or"));
    }
    match bot::run(strategy, io::stdin().lock(), io::stdout().lock()) {
        Err(bot::BotError::Io(error)) => Err(error.into()),
        other => Ok(other?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It fails if a game's setting has the name of another flag, such as `games` or `seed`.
    #[test]
    fn no_two_flags_of_a_command_share_a_name() {
        Command::command().debug_assert();
    }
}

//! The tests' mock player. Its first argument chooses what it does wrong: `mock-player hangs`.
//!
//! It plays Mastermind. Two environment variables name files in which a test can watch it:
//! `BOT_PIDS` gets the id of each of its processes, and `BOT_HEARD` gets each line that it reads.

#[cfg(target_os = "linux")]
mod lacking;
mod lines;
mod scripts;
mod search;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
mod work;

use std::env;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use serde_json::{Value, json};

use lines::{
    append_line, guess, is_question, next_message, next_question, print_at_once, print_line,
};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

const LEGAL_CODE: &str = "1111";
const ILLEGAL_CODE: &str = "9999";
/// Longer than any test. It has an end, so that a failed test leaves no process for ever.
const LONG_SLEEP: Duration = Duration::from_secs(1000);

#[derive(Parser)]
enum Behaviour {
    /// Does nothing wrong, and always guesses the same code.
    Honest {
        #[arg(default_value = LEGAL_CODE)]
        code: String,
    },
    /// Plays as a built-in strategy, and appends all that it reads to a file, or to a new one in a folder.
    Listens { strategy: String, file: PathBuf },
    /// Prints the answers in a file, whatever it is asked.
    Recites { file: PathBuf },
    /// Computes for this many milliseconds before each answer. It also plays table games.
    Thinks { ms: u64 },
    /// The same, in one new thread after another, each of which computes for a millisecond.
    ThinksInRelay { ms: u64 },
    /// Computes for this percentage of its `time_left_ms` before each answer.
    Spends { percent: u64 },
    /// Sleeps for this many milliseconds before each answer.
    Naps { ms: u64 },
    /// Answers only while this file exists.
    Awaits { file: PathBuf },
    /// Plays Connect Four by a search of this depth. It knows the board only from `played`.
    Searches { depth: u32 },
    /// Answers at once, but first starts this many children that compute without end.
    LeaksWorkers { count: usize },
    /// Exits at the first `result`.
    PlaysOneGame,
    /// Guesses once in each game, and then gives up.
    GivesUp,

    /// Reads nothing, and exits after printing its last words, if any, on stderr.
    ExitsAtOnce { status: i32, last_words: Option<String> },
    /// Exits with status 3 at the first question.
    Crashes,
    /// Dies of a segmentation fault at the second question.
    CrashesLater,
    /// Exits with status 1 when its second game starts.
    CrashesBetweenGames,
    /// Crashes once the seeds of its games add up to a multiple of 11, at that game's first line or
    /// at its second. It prints the sum first.
    CrashesOnHistory {
        #[arg(long)]
        at_first_line: bool,
    },
    /// Exits at the first question, while a child keeps its stdout open.
    ExitsLeavingChild,
    /// Exits unless its first line is a `new-game`.
    TripsOnUnknownLines,
    /// Closes its stdout at the first question, and hangs.
    ClosesStdout,

    /// Hangs at the first question.
    Hangs,
    /// Hangs at the first question, and only SIGKILL ends it or its child.
    IgnoresSigterm,
    /// Computes without end at the first question, with this many more threads and children.
    Spins {
        #[arg(default_value_t = 0)]
        threads: usize,
        #[arg(default_value_t = 0)]
        children: usize,
    },
    /// Hangs before it reads anything.
    NeverReads,
    /// Reads every line, and prints nothing.
    NeverAnswers,
    /// Keeps its answers in a buffer until its input ends.
    NeverFlushes,
    /// Takes a second for each answer.
    AnswersLate,
    /// Begins an answer, and adds spaces to it for ever.
    Trickles,

    /// Prints each answer twice.
    AnswersTwice,
    /// Also answers the lines that have no `id`.
    AnswersEveryLine,
    /// Leaves the `id` out of its answers.
    ForgetsId,
    /// Sends its code as a number instead of a string.
    SendsNumber,
    /// Answers with single quotes, as Python prints a dictionary.
    PrintsDictionary,
    /// Always guesses an illegal code.
    GuessesBadly,
    /// As a maker, scores every guess as nothing.
    DeniesAll,
    /// Guesses a legal code only after an error.
    NeedsARetry,

    /// Prints a line of debug text before each answer.
    PrintsDebug,
    /// Prints debug text in front of each answer, on the same line.
    GluesDebug,
    /// Prints lines of debug text without end.
    FloodsStdout,
    /// Prints one line without end.
    FloodsOneLine,
    /// Prints more on stderr than a pipe holds before each answer.
    FloodsStderr,

    /// Hangs at the first question, and exits with status 0 on SIGTERM.
    #[cfg(unix)]
    ExitsOnSigterm,

    /// Plays, and hangs when its input ends.
    NeverExits,
    /// Plays, and leaves a child running.
    LeavesChild,
    /// Plays, and leaves a child running outside its process group.
    LeavesDaemon,

    /// A child of the mock player, which only sleeps.
    Child,
    /// A child that computes without end.
    Worker,
    /// A child that only SIGKILL ends.
    ChildIgnoringSigterm,
    /// A child that leaves its process group.
    #[cfg(unix)]
    Daemon,

    /// Runs the commands in a file, one a line. The next three are steps for such a file.
    Runs { file: PathBuf },
    /// Copies a file, as a build.
    Copies { from: PathBuf, to: PathBuf },
    /// Adds its process's id to a file.
    Stamps { file: PathBuf },
    /// Fails unless its temporary folder is empty, and leaves a file there.
    UsesTemporaryFolder,

    /// Not a player: it runs a command as on a system that lacks a feature.
    #[cfg(target_os = "linux")]
    Without {
        feature: lacking::Feature,
        #[arg(required = true, trailing_var_arg = true)]
        command: Vec<String>,
    },
}

fn main() -> Result<()> {
    note_pid(process::id())?;
    let _sign_of_life = open_pids()?;
    match Behaviour::parse() {
        #[cfg(target_os = "linux")]
        Behaviour::Without { feature, command } => lacking::run_without(feature, &command)?,
        Behaviour::Runs { file } => scripts::run(&file)?,
        Behaviour::Copies { from, to } => drop(fs::copy(from, to)?),
        Behaviour::Stamps { file } => scripts::stamp(&file)?,
        Behaviour::UsesTemporaryFolder => scripts::use_temporary_folder()?,
        Behaviour::Honest { code } => always_guess(&code)?,
        Behaviour::Listens { strategy, file } => listen(&strategy, &file)?,
        Behaviour::Recites { file } => {
            print_at_once(&fs::read_to_string(file)?)?;
            while next_question()?.is_some() {}
        }
        Behaviour::Thinks { ms } => answer_each(|question| {
            work::compute(Duration::from_millis(ms));
            any_legal_answer(question)
        })?,
        Behaviour::ThinksInRelay { ms } => answer_each(|question| {
            work::compute_in_relay(ms);
            any_legal_answer(question)
        })?,
        Behaviour::Spends { percent } => answer_each(|question| {
            let left = question["time_left_ms"].as_u64().expect("there is a game time");
            work::compute(Duration::from_micros(left * percent * 10));
            any_legal_answer(question)
        })?,
        Behaviour::Naps { ms } => answer_each(|question| {
            sleep(Duration::from_millis(ms));
            any_legal_answer(question)
        })?,
        Behaviour::Awaits { file } => answer_each(|question| {
            while !file.exists() {
                sleep(Duration::from_millis(10));
            }
            any_legal_answer(question)
        })?,
        Behaviour::Searches { depth } => search_each_move(depth)?,
        Behaviour::LeaksWorkers { count } => {
            start_workers(count)?;
            answer_each(any_legal_answer)?;
        }
        Behaviour::PlaysOneGame => play_one_game()?,
        Behaviour::GivesUp => answer_each(|question| {
            if question["type"] == "new-game" {
                guess(question, LEGAL_CODE)
            } else {
                json!({ "type": "give-up", "id": question["id"] }).to_string()
            }
        })?,

        Behaviour::ExitsAtOnce { status, last_words } => {
            if let Some(last_words) = last_words {
                eprintln!("{last_words}");
            }
            process::exit(status);
        }
        Behaviour::Crashes => {
            next_question()?;
            // The referee must take the colour code out when it quotes this line.
            eprintln!("out of \x1b[31mcheese");
            process::exit(3);
        }
        Behaviour::CrashesOnHistory { at_first_line } => {
            let mut sum = 0;
            answer_each(|question| {
                sum += question["seed"].as_u64().unwrap_or(0);
                if sum % 11 == 0 && (at_first_line || question["type"] != "new-game") {
                    eprintln!("the sum is {sum}");
                    process::exit(4);
                }
                any_legal_answer(question)
            })?;
        }
        Behaviour::CrashesLater => crash_later()?,
        Behaviour::CrashesBetweenGames => crash_between_games()?,
        Behaviour::ExitsLeavingChild => {
            start_child("child")?;
            next_question()?;
            process::exit(1);
        }
        Behaviour::TripsOnUnknownLines => trip_on_unknown_lines()?,
        Behaviour::ClosesStdout => {
            next_question()?;
            system::close_stdout_and_hang()?;
        }

        Behaviour::Hangs => {
            next_question()?;
            hang()?;
        }
        Behaviour::IgnoresSigterm => {
            system::ignore_signals()?;
            next_question()?;
            start_child("child-ignoring-sigterm")?.wait()?;
        }
        Behaviour::Spins { threads, children } => {
            next_question()?;
            start_workers(children)?;
            work::compute_together(LONG_SLEEP, threads);
        }
        Behaviour::NeverReads => hang()?,
        Behaviour::NeverAnswers => while next_question()?.is_some() {},
        Behaviour::NeverFlushes => never_flush()?,
        Behaviour::AnswersLate => answer_each(|question| {
            sleep(Duration::from_secs(1));
            guess(question, LEGAL_CODE)
        })?,
        Behaviour::Trickles => trickle()?,

        Behaviour::AnswersTwice => answer_each(|question| {
            let answer = guess(question, LEGAL_CODE);
            format!("{answer}\n{answer}")
        })?,
        Behaviour::AnswersEveryLine => answer_every_line()?,
        Behaviour::ForgetsId => {
            answer_each(|_| json!({ "type": "guess", "code": LEGAL_CODE }).to_string())?;
        }
        Behaviour::SendsNumber => answer_each(|question| {
            json!({ "type": "guess", "code": 1111, "id": question["id"] }).to_string()
        })?,
        Behaviour::PrintsDictionary => {
            answer_each(|question| guess(question, LEGAL_CODE).replace('"', "'"))?;
        }
        Behaviour::GuessesBadly => always_guess(ILLEGAL_CODE)?,
        Behaviour::DeniesAll => answer_each(|question| {
            json!({ "type": "score", "black": 0, "white": 0, "id": question["id"] }).to_string()
        })?,
        Behaviour::NeedsARetry => answer_each(|question| {
            let code = if question["type"] == "error" { LEGAL_CODE } else { ILLEGAL_CODE };
            guess(question, code)
        })?,

        Behaviour::PrintsDebug => {
            answer_each(|question| format!("thinking\n{}", guess(question, LEGAL_CODE)))?;
        }
        Behaviour::GluesDebug => {
            answer_each(|question| format!("thinking...{}", guess(question, LEGAL_CODE)))?;
        }
        Behaviour::FloodsStdout => flood("debug\n")?,
        Behaviour::FloodsOneLine => flood("x")?,
        Behaviour::FloodsStderr => answer_each(|question| {
            eprint!("{}", "noise\n".repeat(35_000));
            guess(question, LEGAL_CODE)
        })?,

        #[cfg(unix)]
        Behaviour::ExitsOnSigterm => {
            unix::exit_on_sigterm()?;
            next_question()?;
            hang()?;
        }

        Behaviour::NeverExits => {
            always_guess(LEGAL_CODE)?;
            hang()?;
        }
        Behaviour::LeavesChild => {
            start_child("child")?;
            always_guess(LEGAL_CODE)?;
        }
        Behaviour::LeavesDaemon => {
            system::start_daemon()?;
            always_guess(LEGAL_CODE)?;
        }

        Behaviour::Child => sleep(LONG_SLEEP),
        Behaviour::Worker => work::compute(LONG_SLEEP),
        Behaviour::ChildIgnoringSigterm => {
            system::ignore_signals()?;
            sleep(LONG_SLEEP);
        }
        #[cfg(unix)]
        Behaviour::Daemon => {
            rustix::process::setsid()?;
            sleep(LONG_SLEEP);
        }
    }
    Ok(())
}

fn always_guess(code: &str) -> Result<()> {
    answer_each(|question| guess(question, code))
}

/// The first of a table game's legal moves, or else a guess.
fn any_legal_answer(question: &Value) -> String {
    let mut answer = question["legal"][0].clone();
    if answer.is_null() {
        return guess(question, LEGAL_CODE);
    }
    answer["type"] = json!("move");
    answer["id"] = question["id"].clone();
    answer.to_string()
}

fn search_each_move(depth: u32) -> Result<()> {
    let mut position = search::Position::default();
    while let Some(message) = next_message()? {
        if message["type"] == "new-game" {
            position = search::Position::default();
        } else if let Some(played) = message["played"].as_array() {
            for event in played {
                assert_eq!(event["seat"], position.mover());
                position = position.after(serde_json::from_value(event["move"]["column"].clone())?);
            }
            let column = position.best_column(depth);
            print_line(
                &json!({ "type": "move", "column": column, "id": message["id"] }).to_string(),
            )?;
        }
    }
    Ok(())
}

fn start_workers(count: usize) -> Result<()> {
    for _ in 0..count {
        start_child("worker")?;
    }
    Ok(())
}

/// Prints what `answer` makes of each question, and a newline, until the input ends.
fn answer_each(mut answer: impl FnMut(&Value) -> String) -> Result<()> {
    while let Some(question) = next_question()? {
        print_line(&answer(&question))?;
    }
    Ok(())
}

fn listen(strategy: &str, place: &Path) -> Result<()> {
    let file =
        if place.is_dir() { &tempfile::NamedTempFile::new_in(place)?.keep()?.1 } else { place };
    let mut bot = Command::new("pegboard").args(["bot", strategy]).stdin(Stdio::piped()).spawn()?;
    let mut bot_input = bot.stdin.take().expect("its stdin is a pipe");
    for line in io::stdin().lines() {
        let line = line?;
        append_line(file, &line)?;
        writeln!(bot_input, "{line}")?;
    }
    drop(bot_input);
    bot.wait()?;
    Ok(())
}

fn play_one_game() -> Result<()> {
    while let Some(message) = next_message()? {
        if message["type"] == "result" {
            break;
        }
        if is_question(&message) {
            print_line(&guess(&message, LEGAL_CODE))?;
        }
    }
    Ok(())
}

fn crash_later() -> Result<()> {
    if let Some(question) = next_question()? {
        print_line(&guess(&question, LEGAL_CODE))?;
        next_question()?;
    }
    system::die_of_a_bad_pointer()
}

fn crash_between_games() -> Result<()> {
    let mut has_played = false;
    while let Some(question) = next_question()? {
        if question["type"] == "new-game" {
            if has_played {
                eprintln!("stale state");
                process::exit(1);
            }
            has_played = true;
        }
        print_line(&guess(&question, LEGAL_CODE))?;
    }
    Ok(())
}

fn trip_on_unknown_lines() -> Result<()> {
    if let Some(first) = next_message()?
        && first["type"] == "new-game"
    {
        print_line(&guess(&first, LEGAL_CODE))?;
        always_guess(LEGAL_CODE)?;
    }
    Ok(())
}

fn never_flush() -> Result<()> {
    let mut buffer = BufWriter::new(io::stdout());
    while let Some(question) = next_question()? {
        writeln!(buffer, "{}", guess(&question, LEGAL_CODE))?;
    }
    Ok(buffer.flush()?)
}

fn trickle() -> Result<()> {
    next_question()?;
    print_at_once("{")?;
    loop {
        sleep(Duration::from_millis(20));
        print_at_once(" ")?;
    }
}

fn answer_every_line() -> Result<()> {
    let mut id = 0;
    while next_message()?.is_some() {
        id += 1;
        print_line(&json!({ "type": "guess", "code": LEGAL_CODE, "id": id }).to_string())?;
    }
    Ok(())
}

fn flood(text: &str) -> Result<()> {
    let block = text.repeat(4096);
    loop {
        print_at_once(&block)?;
    }
}

/// Waits for a sleeping child, so that the referee has two processes to end.
fn hang() -> Result<()> {
    start_child("child")?.wait()?;
    Ok(())
}

fn start_child(behaviour: &str) -> Result<Child> {
    let child = child_command(behaviour)?.spawn()?;
    // The parent notes the child's id, since the child may be ended before it could do so.
    note_pid(child.id())?;
    Ok(child)
}

/// This program again. The child shares its parent's stdout and stderr.
fn child_command(behaviour: &str) -> Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(behaviour).env_remove("BOT_PIDS");
    command.stdin(open_pids()?.map_or_else(Stdio::null, Stdio::from));
    Ok(command)
}

/// Each process keeps the file open. Windows soon reuses an id, so there that is what a test checks.
fn open_pids() -> io::Result<Option<fs::File>> {
    env::var_os("BOT_PIDS").map(fs::File::open).transpose()
}

/// Lets a test check afterwards that the process has ended.
fn note_pid(pid: u32) -> Result<()> {
    if let Some(file) = env::var_os("BOT_PIDS") {
        append_line(Path::new(&file), &pid.to_string())?;
    }
    Ok(())
}

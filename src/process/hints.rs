//! What to tell the author of a bot, or of a game, whose process misbehaved.

use std::io::{self, ErrorKind};

// What happened, for a bot and for a game's program alike.
pub const GONE: &str = "it exited, or closed its stdout, while it owed an answer";
pub const FLOODED: &str = "it wrote over 1,000 lines or 4 MiB of other text in one move";

pub const CRASHED: &str = "Look at its exit status and the end of its stderr. A bot must go on \
    reading and answering until its input ends.";

pub const FLOOD: &str = "It prints too much on stdout. Send debug text to stderr, and keep stdout \
    for answers.";

pub const UNFLUSHED: &str = "Its answer came only when its input was closed. It must flush stdout \
    after each answer (Python: `print(..., flush=True)`, C: `fflush(stdout)`), and read one line \
    at a time.";

pub const NOT_READING: &str = "It did not read what the referee sent. Read stdin line by line \
    from the start. If it is only slow to start, raise --start-time.";

pub const NO_NEWLINE: &str = "Its answer was begun, but no newline came in time. Write the whole \
    line at once, end it with a newline, and flush.";

pub const DEBUG_BEFORE_ANSWER: &str = "Its answer has other text in front of it on the same line, \
    so the line was skipped as debug text. End that text with a newline, or send it to stderr.";

pub const TOO_SLOW: &str = "It was still busy at the deadline. Look for an endless loop, make it \
    faster, or raise --move-time.";

pub const JUST_LATE: &str = "Its answer came just after the deadline. Have it stop thinking a \
    little sooner, or raise --move-time.";

pub const OUT_OF_GAME_TIME: &str = "It used up its time for the game. Have it spend only a part of \
    `time_left_ms` on each move, look for an endless loop, or raise --game-time.";

pub const ASLEEP: &str = "It was waiting, not computing. Look for a sleep, or a wait for a lock, a \
    child process, the network or other input.";

pub const STOPPED: &str = "It had been stopped, as happens to a bot that reads the terminal \
    (/dev/tty). Nobody can type to a bot, so read only stdin.";

pub const NO_TERMINAL: &str =
    "It tried to use the terminal (/dev/tty). Nobody can type to a bot, so read only stdin.";

pub const DEBUGGER: &str = "It was waiting at a debugger's prompt. Take out `breakpoint()` or \
    `pdb.set_trace()`.";

pub const WINDOWS_LINE_ENDS: &str = "Its script has Windows line ends (CRLF), which a shell and a \
    `#!` line cannot read. Save it with LF line ends, or run `dos2unix` on it.";

pub const SILENT: &str = "It read the question and went on waiting. Answer every line that has an \
    `id`, and flush stdout after each answer.";

pub const PRINTED_DICTIONARY: &str = "That is a printed dictionary, not JSON. Turn the answer into \
    text with a JSON library (Python: `json.dumps`, JavaScript: `JSON.stringify`). If it is only \
    debug text, send it to stderr (JavaScript: `console.error`).";

pub const LONG_LINE: &str = "It ended after it was sent a line of over 64 KiB, such as the `words` \
    line. Go's `bufio.Scanner` and Python's `asyncio` stop there unless they are given a larger \
    buffer. Read lines of any length (Go: `json.NewDecoder(os.Stdin)`), until the input ends.";

pub const UTF_16: &str = "It writes UTF-16, and the referee reads UTF-8. Set the encoding of its \
    stdout (C# and PowerShell: `Console.OutputEncoding`), and print no wide strings.";

pub const OTHER_PROTOCOL: &str = "It took the referee's line for an unknown command, so it seems to \
    speak another protocol, as a chess engine (UCI) or a Go engine (GTP) does. A bot reads and \
    writes JSON lines, so put a program in between that translates.";

pub const LARGE_BUILD: &str = "Have the build write less, or remove what the bot does not need.";
pub const SLOW_BUILD: &str =
    "A build must not wait for input. If it is only slow, raise --build-time.";

pub const SANDBOXED: &str = "It seems to have been refused something by the sandbox. A bot may read \
    only its own folder and the system, may write only to $TMPDIR, has no network, and cannot \
    change a priority, an owner or its process group. Keep a cache in $TMPDIR, or make it in the \
    build.";

pub const SANDBOX_PROC: &str = "It seems to need /proc, as .NET does, and the sandbox hides that. \
    Give the player `read = [\"/proc\"]` and keep the seed off the command line, or play with \
    --no-sandbox.";

pub const SANDBOX_SANITIZER: &str = "A sanitizer reserves far more memory than the sandbox allows. \
    Build without `-fsanitize`, or play with --no-sandbox.";

pub const SANDBOX_MEMORY: &str = "It needs more memory than the sandbox allows. Use less, or raise \
    --memory, which `pegboard check --sandbox` takes too.";

pub const TOO_MANY_WORKERS: &str = "Start a few workers once and keep them, and wait for each child \
    that ends.";

pub const TEMPORARY_FILES: &str =
    "Write less to $TMPDIR, keep it readable, and delete what is no longer needed.";

pub const RULES_CRASHED: &str = "Look at its exit status and the end of its stderr. One process \
    serves game after game, so it must go on reading and answering until its input ends.";

pub const RULES_TOO_SLOW: &str = "It was still busy at the deadline. Look for an endless loop.";

pub const RULES_NOT_READING: &str =
    "It did not read what the referee sent. Read stdin line by line from the start.";

pub const LONG_RULING: &str = "End each answer with a newline. If it has too many moves to list, \
    leave `legal` out, or split a move into several turns.";

/// `example` is an answer in the bot's own game.
pub fn only_debug(example: &str) -> String {
    format!(
        "It printed text, but no line that starts with `{{`. An answer is a JSON object, such as \
         {example}."
    )
}

/// How to have a shell run a command after all.
pub const IN_A_SHELL: &str = if cfg!(windows) { "cmd /c '...'" } else { "sh -c '...'" };

pub fn build_failed(words: &[String]) -> String {
    let has_a_shell = ["sh", "cmd"].contains(&words[0].as_str());
    if !has_a_shell && words.iter().any(|word| word.contains(['*', '&', '|', '>'])) {
        return format!(
            "No shell runs a build. For wildcards or several commands, write `{IN_A_SHELL}`."
        );
    }
    "Run the build command in the bot's folder, and fix the first error that it shows.".to_owned()
}

const BAD_MEMORY: &str = "It used memory that is not its own. Look for a bad index or pointer, or \
    for recursion without end.";
const ABORTED: &str = "It aborted, as a failed assertion or an uncaught exception does. See the \
    end of its stderr.";
const DIVIDED_BY_ZERO: &str = "It divided a whole number by zero.";

pub fn ended_by(signal: &str) -> Option<&'static str> {
    match signal {
        "SIGSEGV" | "SIGBUS" => Some(BAD_MEMORY),
        "SIGABRT" => Some(ABORTED),
        "SIGFPE" => Some(DIVIDED_BY_ZERO),
        "SIGKILL" => Some(
            "It was killed from outside. Most often the machine had run out of memory, so see how \
             much it uses.",
        ),
        _ => None,
    }
}

pub fn ended_by_exception(number: u32) -> Option<&'static str> {
    match number {
        // An access violation, a stack overflow and a damaged heap.
        0xC000_0005 | 0xC000_00FD | 0xC000_0374 => Some(BAD_MEMORY),
        0xC000_0409 => Some(ABORTED),
        0xC000_0094 => Some(DIVIDED_BY_ZERO),
        0xC000_0135 => Some(
            "It needs a DLL that Windows cannot find. Put your compiler's `bin` folder on the \
             PATH, or link the bot with `-static`.",
        ),
        _ => None,
    }
}

pub fn cannot_start(program: &str, error: &io::Error) -> String {
    let is_missing = error.kind() == ErrorKind::NotFound;
    let needs_a_shell = ["cd", "source", "export"].contains(&program) || program.contains('=');
    if is_missing && needs_a_shell {
        return format!(
            "No shell runs a command. Use a player's `dir` or `env`, or write `{IN_A_SHELL}`."
        );
    }
    let hint = if program.ends_with(".py") {
        "Name its interpreter first, as in `python3 bot.py`."
    } else if program.ends_with("js") {
        "Name its interpreter first, as in `node bot.mjs`."
    } else if cfg!(windows) && is_missing {
        "Check the spelling and the folder, and that the program is installed and on the PATH. A \
         path with spaces needs quotes of its own."
    } else if cfg!(windows) {
        "Name its interpreter first, as in `python3 bot.py`. Windows itself runs only .exe, .bat \
         and .cmd files."
    } else if is_missing {
        "Check the spelling and the folder. A program in its own folder needs `./` in front, and \
         a script's `#!` line must name an interpreter that exists."
    } else if error.kind() == ErrorKind::PermissionDenied {
        "Name its interpreter first, as in `sh bot.sh`, or make it executable (`chmod +x`)."
    } else {
        "Name its interpreter first, as in `sh bot.sh`, or give it a `#!` line."
    };
    hint.to_owned()
}

/// `{'type': 'guess'}` from Python, `{ type: 'guess' }` from Node, or `{type=guess}` from Java.
pub fn is_printed_dictionary(line: &[u8]) -> bool {
    let after_brace = line.strip_prefix(b"{").and_then(|rest| rest.trim_ascii_start().first());
    after_brace.is_some_and(|&byte| byte == b'\'' || byte.is_ascii_alphabetic())
}

/// The hint for a line that was not written for this referee at all.
pub fn for_foreign_line(line: &[u8]) -> Option<&'static str> {
    /// In lower case. UCI, GTP and XBoard engines answer so.
    const COMPLAINTS: [&str; 6] = [
        "unknown command",
        "unrecognized command",
        "invalid command",
        "no such command",
        "illegal move: {",
        "info string",
    ];
    // A brace and a quotation mark read like this in either byte order.
    if memchr::memmem::find(line, b"{\0\"\0").is_some() {
        return Some(UTF_16);
    }
    let text = String::from_utf8_lossy(line).to_lowercase();
    let complains = COMPLAINTS.iter().any(|complaint| text.contains(complaint));
    (complains && !line.starts_with(b"{")).then_some(OTHER_PROTOCOL)
}

pub fn holds_a_prompt(text: &[u8]) -> bool {
    memchr::memmem::find(text, b"(Pdb)").is_some()
}

pub fn holds_an_answer(text: &[u8]) -> bool {
    text.contains(&b'{') && memchr::memmem::find(text, b"\"type\"").is_some()
}

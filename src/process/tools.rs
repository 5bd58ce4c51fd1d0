//! The installed programs that a command needs, so that a machine that lacks one blames no player.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::system::storage;
use super::{Launch, Supervisor, build, causes};
use crate::base::text::{printable, quoted};
use crate::referee::Halt;

const TIME_FOR_A_TRIAL: Duration = Duration::from_secs(20);
/// After any other of a shell's own words, it is not known what runs or where that is sought.
const PLAIN_SHELL_WORDS: [&str; 4] = ["cd", "set", "ulimit", "umask"];
const OTHER_SHELL_WORDS: [&str; 20] = [
    "alias", "case", "command", "declare", "eval", "exit", "export", "for", "function", "if",
    "read", "shift", "shopt", "source", "trap", "type", "unset", "until", "wait", "while",
];

/// The programs that these words are sure to seek on the search path, or name by a full path.
pub fn named_by(words: &[String]) -> Vec<String> {
    let mut tools = Vec::from_iter(words.first().cloned());
    if let [shell, flag, script, ..] = words
        && causes::is_shell(shell)
        && flag.starts_with('-')
        && flag.ends_with('c')
    {
        tools.extend(run_by_script(script));
    }
    tools.retain(|tool| Path::new(tool).is_absolute() || !tool.contains(['/', '\\']));
    tools
}

/// The first words of `a && b; c`, as far as the script is as simple as that.
fn run_by_script(script: &str) -> Vec<String> {
    let mut tools = Vec::new();
    for step in script.split("&&").flat_map(|part| part.split([';', '\n'])) {
        let Ok(words) = shell_words::split(step) else { break };
        let Some(first) = words.into_iter().find(|word| word != "exec") else { continue };
        let is_plain =
            first.chars().all(|symbol| symbol.is_alphanumeric() || "+-_./".contains(symbol));
        if !is_plain || first == "." || step.contains("||") || OTHER_SHELL_WORDS.contains(&&*first)
        {
            break;
        }
        if !PLAIN_SHELL_WORDS.contains(&&*first) {
            tools.push(first);
        }
    }
    tools
}

/// Fails unless the program of this launch is installed, and runs in its sandbox as well as it does
/// outside. The launch must only ask for a version, and have an empty folder.
pub fn check(trial: &Launch, user: &str, supervisor: &Arc<Supervisor>) -> Result<(), Halt> {
    let (tool, user) = (quoted(&trial.words[0]), quoted(user));
    if !is_installed(trial) {
        let problem = format!(
            "{user} needs {tool}, which is not installed; install it, or add it to the PATH"
        );
        return Err(Halt::Machine(problem));
    }
    let run = |launch| build::run(launch, Some(TIME_FOR_A_TRIAL), &|| false, supervisor);
    let outside = Launch { sandbox: None, ..trial.clone() };
    if trial.sandbox.is_some()
        && let Some(fault) = run(trial)?
        && run(&outside)?.is_none()
    {
        let last_line = fault.stderr.as_deref().and_then(|text| text.lines().last());
        return Err(Halt::Machine(format!(
            "{user} needs {tool}, which runs outside the sandbox but not in it ({}); grant its files \
             with `read` under [defaults], or raise --memory",
            printable(last_line.unwrap_or(&fault.message))
        )));
    }
    Ok(())
}

fn is_installed(launch: &Launch) -> bool {
    if cfg!(windows) {
        return super::system::command(launch).is_ok();
    }
    let own_path = launch.env.iter().rfind(|(name, _)| name == "PATH");
    let path = own_path.map(|(_, path)| OsString::from(path)).or_else(|| env::var_os("PATH"));
    env::split_paths(&path.unwrap_or_default()).any(|folder| {
        let file = folder.join(&launch.words[0]).metadata();
        // A relative folder is sought from the player's own, which its build may yet fill.
        folder.is_relative()
            || file.is_ok_and(|file| file.is_file() && storage::is_executable(&file))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_sure_to_be_sought_is_a_tool() {
        for (command, tools) in [
            ("cc -o bot bot.c", "cc"),
            ("./bot", ""),
            ("sh build.sh", "sh"),
            ("sh -c 'cd src && javac *.java; exec java Bot'", "sh javac java"),
            ("bash -ec 'make && ./bot'", "bash make"),
            ("sh -c 'make; clang bot.c || gcc bot.c'", "sh make"),
            ("sh -c '. venv/bin/activate && python bot.py'", "sh"),
            ("sh -c 'PATH=tools:$PATH; mine'", "sh"),
            ("sh -c 'if [ -f a ]; then one; fi'", "sh"),
            ("sh -c 'echo \"a; b\"'", "sh"),
        ] {
            assert_eq!(
                named_by(&shell_words::split(command).unwrap()).join(" "),
                tools,
                "{command}"
            );
        }
    }
}

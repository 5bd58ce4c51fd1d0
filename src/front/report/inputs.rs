//! The end of a feedback page: the lines that a bot read before each of its faults.
//!
//! They make the fault happen again with no referee and no seed, even if earlier games led up to it.

use crate::base::files::{real_path, shown};
use crate::base::text::printable;
use crate::config::{Plays, Root};
use crate::process::copies::Arrangement;
use crate::referee::{History, labelled};
use crate::tournament::Entrant;

pub struct Inputs<'a> {
    /// `None` for an entrant that has no process.
    command: Option<String>,
    /// The course's folder, if the command names it.
    course: Option<&'a Root>,
    /// The page's own name.
    file: &'a str,
    lines: String,
}

impl<'a> Inputs<'a> {
    pub fn new(entrant: &Entrant, root: Option<&'a Root>, file: &'a str) -> Self {
        let course =
            root.filter(|_| entrant.needs_the_root() || course_variables(entrant).next().is_some());
        Self { command: command_of(entrant, root), course, file, lines: String::new() }
    }

    /// Keeps the input under the `kind` of its fault. Returns the line that tells how to use it.
    pub fn add(&mut self, kind: &str, history: Option<&History>) -> String {
        let (Some(history), Some(command)) = (history, &self.command) else {
            return String::new();
        };
        let Some(input) = &history.input else {
            return labelled("again:", "It had read too much to list. Ask for a run with --trace.");
        };
        // The kind comes from a journal, and goes into a command.
        let tag = kind.replace(|symbol: char| !symbol.is_ascii_alphabetic(), "-");
        for line in input.lines() {
            self.lines += &format!("{tag}> {}\n", harmless_json(line));
        }
        labelled("again:", &format!("sed -n 's/^{tag}> //p' {} | {command}", self.file))
    }

    pub fn appendix(self) -> String {
        if self.lines.is_empty() {
            return String::new();
        }
        let heading = "These are all the lines that your bot's process had read. Run an `again` \
                       command beside this page\nto feed them to it. On another machine, first put the \
                       page in your bot's folder";
        let course = self.course.map_or(String::new(), |course| {
            format!(
                ",\nand write the path of your copy of the assignment for {}",
                shown(course.path())
            )
        });
        format!("\n{heading}{course}.\n{}", self.lines)
    }
}

/// It builds the bot and runs it, in its own folder. Where there is no such folder, the shell says
/// so and stays where it is.
fn command_of(entrant: &Entrant, root: Option<&Root>) -> Option<String> {
    let Plays::Command(words) = &entrant.plays else { return None };
    let filled = |text: &str| root.map_or(text.to_owned(), |root| root.fill(text));
    let typed = |words: &[String]| shell_words::join(words.iter().map(|word| filled(word)));
    let enter = |folder: &str| format!("cd {}; ", shell_words::quote(folder));
    let Arrangement { subfolder, renamed } = &entrant.arrangement;
    let mut steps = Vec::new();
    for (name, value) in course_variables(entrant) {
        steps.push(format!("export {}", shell_words::quote(&format!("{name}={}", filled(value)))));
    }
    steps.extend(entrant.build.iter().map(|build| format!("{} </dev/null >&2", typed(build))));
    steps.push(typed(words));
    let mut command = steps.join(" && ");

    // What it writes would make a submission count as changed. But `../` leads nowhere from a copy.
    let is_copied = entrant.hash.is_some() && !command.contains("../");
    if is_copied && let Some((old_name, new_name)) = renamed {
        command = format!("mv {} && {command}", shell_words::join([old_name, new_name]));
    }
    if !subfolder.is_empty() {
        command = format!("{{ {}{command}; }}", enter(&format!("./{subfolder}")));
    }
    if is_copied {
        command = format!(r#"copy=$(mktemp -d) && cp -R . "$copy" && cd "$copy" && {command}"#);
    }
    if let Some(root) = root {
        command = enter(&real_path(&entrant.folder(root.path())).to_string_lossy()) + &command;
    } else if command == typed(words) {
        return Some(command);
    }
    Some(format!("({command})"))
}

/// Those that name the course's files. Any other may hold a password.
fn course_variables(entrant: &Entrant) -> impl Iterator<Item = &(String, String)> {
    entrant.grants.env.iter().filter(|(_, value)| Root::is_named_in(std::slice::from_ref(value)))
}

/// The same JSON value, with escapes for the characters that a terminal would obey.
fn harmless_json(line: &str) -> String {
    let mut text = String::new();
    for symbol in line.chars() {
        match printable(symbol.encode_utf8(&mut [0; 4])).chars().next() {
            Some(safe) => text.push(safe),
            // JSON has this only as space between values.
            None if symbol == '\r' => {}
            None => text += &format!("\\u{:04x}", u32::from(symbol)),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_keeps_its_value_and_loses_its_controls() {
        assert_eq!(harmless_json("{\t\"é\u{9b}\u{202e}\":\r1}"), r#"{ "é\u009b\u202e":1}"#);
    }
}

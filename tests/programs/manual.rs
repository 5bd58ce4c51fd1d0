//! The manual's examples, run as they are printed.

use std::fs;
use std::path::Path;

use crate::setup::*;

/// A fenced block of a page.
struct Block<'a> {
    /// The text between the previous block and this one.
    before: &'a str,
    language: &'a str,
    content: &'a str,
}

impl Block<'_> {
    /// The name in "Save this as `NAME`:", if those words lead up to the block.
    fn file_name(&self) -> Option<&str> {
        if !self.before.contains("Save this as") {
            return None;
        }
        self.before.trim_end().strip_suffix("`:")?.rsplit('`').next()
    }

    /// One side of a conversation: the lines that start with `arrow`, without it.
    fn lines_after(&self, arrow: &str) -> String {
        self.content.split_inclusive('\n').filter_map(|line| line.strip_prefix(arrow)).collect()
    }
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let parts: Vec<&str> = page.split("```").collect();
    let mut blocks = Vec::new();
    for pair in parts.chunks_exact(2) {
        let (language, content) = pair[1].split_once('\n').unwrap();
        blocks.push(Block { before: pair[0], language, content });
    }
    blocks
}

/// A block after "Save this as `NAME`:" becomes that file. A `console` block is one command and
/// its stdout. A `text` block that starts with a request is a conversation with the engine.
fn check(path: &str) {
    let page = fs::read_to_string(format!("{ROOT}/{path}")).unwrap();
    let scratch = Scratch::new();
    #[cfg(unix)]
    std::os::unix::fs::symlink(format!("{ROOT}/examples"), scratch.path("examples")).unwrap();
    let mut checked = 0;
    for block in blocks(&page) {
        if let Some(name) = block.file_name() {
            scratch.write(name, block.content);
        } else if block.language == "console" {
            let (command, output) =
                block.content.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
            let run = shell(command).current_dir(scratch.dir()).assert().success();
            assert_eq!(
                without_shown_times(&stdout(&run)),
                without_shown_times(output),
                "{command}"
            );
            checked += 1;
        } else if block.content.starts_with(r#"→ {"type":"new-game""#) {
            let run = pegboard("engine").write_stdin(block.lines_after("→ ")).assert();
            run.stdout(block.lines_after("← "));
            checked += 1;
        }
    }
    assert!(checked > 0, "{path} has no example");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_reference_pages_show_real_output() {
    check("README.md");
    for page in [
        "protocol",
        "connect-four",
        "guessing-games",
        "matches",
        "formats",
        "scrabble",
        "solver",
        "review",
        "search",
        "xref",
    ] {
        check(&format!("docs/{page}.md"));
    }
}

/// A heading's anchor is its text in lower case, with hyphens for spaces, and no full stops.
fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap();
    let mut headings = text.lines().filter(|line| line.starts_with('#'));
    headings.any(|heading| {
        heading.trim_matches(['#', ' ']).to_lowercase().replace(' ', "-").replace('.', "") == anchor
    })
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let others = ["README.md", "Planning/README.md", "examples/class/README.md"]
        .map(|name| Path::new(ROOT).join(name));
    for page in docs.filter(|path| path.is_file()).chain(others) {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = link.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{link} in {page:?}");
            assert!(anchor.is_empty() || has_heading(&target, anchor), "{link} in {page:?}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_tutorials_work() {
    if has("python3") {
        check("docs/first-bot.md");
        check("docs/first-game.md");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_class_guide_works() {
    if has("python3") && has("cc") && has("javac") {
        check("docs/class-tournament.md");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_readmes_first_command_referees_a_starter() {
    let readme = fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    let arguments = blocks(&readme)[0].content.strip_prefix("cargo run -- ").unwrap();
    let standings = json_of(pegboard(arguments).args(["--games", "5"]));
    assert_eq!(row(&standings, "bot.sh")["solved"], 5);
}

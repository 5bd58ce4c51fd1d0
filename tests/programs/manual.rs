//! The manual's examples, run as they are printed.

use std::fs;
use std::path::Path;

use crate::setup::*;

/// Each fenced block of a page: the text before it, its language and its content.
fn blocks(page: &str) -> Vec<(&str, &str, &str)> {
    let parts: Vec<&str> = page.split("```").collect();
    let blocks = parts.chunks_exact(2).map(|pair| (pair[0], pair[1].split_once('\n').unwrap()));
    blocks.map(|(before, (language, content))| (before, language, content)).collect()
}

/// A block after "Save this as `NAME`:" becomes that file. A `console` block is one command and
/// its stdout. A `text` block that starts with a request is a conversation with the engine.
fn check(path: &str) {
    let (page, scratch) = (fs::read_to_string(format!("{ROOT}/{path}")).unwrap(), Scratch::new());
    std::os::unix::fs::symlink(format!("{ROOT}/examples"), scratch.path("examples")).unwrap();
    let mut checked = 0;
    for (before, language, content) in blocks(&page) {
        if let Some(name) =
            before.trim_end().strip_suffix("`:").filter(|_| before.contains("Save this as"))
        {
            scratch.write(name.rsplit('`').next().unwrap(), content);
        } else if language == "console" {
            let (command, output) = content.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
            shell(command).current_dir(scratch.dir()).assert().success().stdout(output.to_owned());
            checked += 1;
        } else if content.starts_with(r#"→ {"type":"new-game""#) {
            let lines = |arrow| {
                content
                    .split_inclusive('\n')
                    .filter_map(|line| line.strip_prefix(arrow))
                    .collect::<String>()
            };
            pegboard("engine").write_stdin(lines("→ ")).assert().stdout(lines("← "));
            checked += 1;
        }
    }
    assert!(checked > 0, "{path} has no example");
}

#[test]
fn the_reference_pages_show_real_output() {
    check("README.md");
    for page in ["protocol", "matches", "formats", "scrabble", "solver", "stress", "xref"] {
        check(&format!("docs/{page}.md"));
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let others = ["README.md", "Planning/README.md"].map(|name| Path::new(ROOT).join(name));
    for page in docs.filter(|path| path.is_file()).chain(others) {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = link.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_heading = |line: &str| {
                line.starts_with('#')
                    && line.trim_matches(['#', ' ']).to_lowercase().replace(' ', "-") == anchor
            };
            let has_heading = || fs::read_to_string(&target).unwrap().lines().any(is_heading);
            assert!(target.exists() && (anchor.is_empty() || has_heading()), "{link} in {page:?}");
        }
    }
}

#[test]
fn the_tutorials_work() {
    if has("python3") {
        check("docs/first-bot.md");
        check("docs/class-tournament.md");
    }
}

#[test]
fn the_readmes_first_command_referees_a_starter() {
    let readme = fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    let arguments = blocks(&readme)[0].2.strip_prefix("cargo run --release -- ").unwrap();
    let standings = json_of(pegboard(arguments).args(["--games", "5"]));
    assert_eq!(row(&standings, "bot.sh")["solved"], 5);
}

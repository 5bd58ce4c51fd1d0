//! Holds the rules of the layout that `Planning/README.md` describes, where visibility cannot.

use std::fs;
use std::path::{Path, PathBuf};

/// A folder may use those before it.
const FOLDERS: [&str; 10] = [
    "base",
    "referee",
    "protocol",
    "process",
    "games",
    "config",
    "tournament",
    "class",
    "front",
    "cli",
];
/// They only start the programs, and may use any folder.
const ENTRY_POINTS: [&str; 3] = ["lib.rs", "main.rs", "bin"];

/// The list of games, and the commands that exist for one game or one family of games.
const FOR_ONE_GAME: &[&str] = &[
    "games/list.rs",
    // `solve`, `hint` and `review`
    "front/solving/",
    "front/review/",
    "front/library.rs",
    // `play` and `serve`
    "cli/play.rs",
    "front/terminal/",
    "front/web/",
    // GCG records, and xref's sign-up lists
    "front/replay/gcg.rs",
    "front/xref/sign_up.rs",
];

/// The parts of those commands that serve every table game.
const FOR_ANY_GAME: &[&str] = &[
    "front/review/mistakes.rs",
    "front/terminal/console.rs",
    "front/terminal/screens.rs",
    "front/terminal/table.rs",
    "front/web/table/",
];

/// `tournament/` has these only as the names of stored fields.
const WORDS_OF_A_CLASS: [&str; 7] =
    ["grade", "graded", "grading", "roster", "mark", "marks", "submission"];

/// The rules, the referee, the wire and the solver.
const PURE: &[&str] = &["referee/", "protocol/", "games/"];
/// The adapter seats subprocesses, and a program's rules are one.
const NOT_PURE: &[&str] = &["games/adapter/table.rs", "games/program/runner.rs"];
const FILES_CLOCKS_AND_PRINTING: &[&str] = &[
    "fs::",
    "files::",
    "process::",
    "std::time",
    "std::env",
    "print!",
    "println!",
    "stdout(",
    "stderr(",
];
const SPAWNING: &[&str] = &["process::Command", "process::{Command", ".spawn()", ".output()"];

struct Source {
    /// From `src/`, with forward slashes.
    path: String,
    /// Without its comments, its list of modules, its unit tests, and the example commands of its help.
    code: String,
}

impl Source {
    fn new(path: &str, text: &str) -> Self {
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let is_code = |line: &&str| {
            let is_prose = line.trim().starts_with("//") || line.contains("pegboard ");
            !is_prose && !line.trim_start_matches("pub ").starts_with("mod ")
        };
        let code: Vec<&str> = before_tests.lines().filter(is_code).collect();
        Self { path: path.to_owned(), code: code.join("\n") }
    }

    fn is_under(&self, paths: &[&str]) -> bool {
        paths.iter().any(|path| self.path.starts_with(path))
    }

    fn imports_from_below(&self) -> Option<String> {
        let own = layer(self.path.split('/').next().unwrap());
        for rest in self.code.split("crate::").skip(1) {
            let used = rest.split([':', ';', ')']).next().unwrap();
            if layer(used) > own {
                return Some(format!("imports from `{used}`, which is below it"));
            }
        }
        None
    }

    /// A file that may name a game must not pass it on, or any other could use it unnoticed.
    fn passes_a_game_on(&self, games: &[RegisteredGame]) -> Option<String> {
        let exports =
            self.code.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap());
        let mut folders =
            exports.flat_map(|export| games.iter().filter(|game| has_word(export, &game.folder)));
        folders
            .find(|game| !self.is_in_folder_of(game))
            .map(|game| format!("exports from `{}`", game.folder))
    }

    fn is_in_folder_of(&self, game: &RegisteredGame) -> bool {
        self.path.starts_with(&format!("games/{}/", game.folder))
    }

    fn knows_of_a_class(&self) -> Option<String> {
        let code = self.code.replace(r#"rename = "graded""#, "").replace('_', " ");
        let word = WORDS_OF_A_CLASS.into_iter().find(|word| has_word(&code, word))?;
        self.is_under(&["tournament/"]).then(|| format!("has the word `{word}`"))
    }

    fn names_a_game(&self, games: &[RegisteredGame]) -> Option<String> {
        let may_know = self.is_under(FOR_ONE_GAME) && !self.is_under(FOR_ANY_GAME);
        if may_know || games.iter().any(|game| self.is_in_folder_of(game)) {
            return None;
        }
        for RegisteredGame { folder, name } in games {
            if self.code.contains(&format!("{folder}::")) || has_word(&self.code, name) {
                return Some(format!("knows of {folder}::{name}"));
            }
        }
        None
    }

    fn has_side_effects(&self) -> Option<String> {
        let mut banned = Vec::new();
        if self.is_under(PURE) && !self.is_under(NOT_PURE) {
            banned.extend(FILES_CLOCKS_AND_PRINTING);
        }
        if !self.is_under(&["process/"]) {
            banned.extend(SPAWNING);
        }
        let word: &str = banned.into_iter().find(|word| self.code.contains(word))?;
        Some(format!("uses `{word}`"))
    }

    fn breaches(&self, games: &[RegisteredGame]) -> Vec<String> {
        let found = [
            self.imports_from_below(),
            self.names_a_game(games),
            self.passes_a_game_on(games),
            self.knows_of_a_class(),
            self.has_side_effects(),
        ];
        found.into_iter().flatten().map(|breach| format!("{} {breach}", self.path)).collect()
    }
}

fn layer(module: &str) -> usize {
    if ENTRY_POINTS.contains(&module) {
        return FOLDERS.len();
    }
    let place = FOLDERS.iter().position(|&folder| folder == module);
    place.unwrap_or_else(|| panic!("`{module}` is not one of the FOLDERS"))
}

/// `BullsAndCows` is found as that, as `bulls-and-cows` and as `bulls_and_cows`.
fn has_word(code: &str, name: &str) -> bool {
    let mut words = code.split(|symbol: char| !symbol.is_alphanumeric() && !"-_".contains(symbol));
    words.any(|word| word.replace(['-', '_'], "").eq_ignore_ascii_case(name))
}

/// A line `entry::<folder::Name>()` of the list of games.
struct RegisteredGame {
    folder: String,
    name: String,
}

fn registered_games() -> Vec<RegisteredGame> {
    let mut games = Vec::new();
    for rest in fs::read_to_string(src().join("games/list.rs")).unwrap().split("entry::<").skip(1) {
        let (folder, name) = rest.split('>').next().unwrap().split_once("::").unwrap();
        games.push(RegisteredGame { folder: folder.to_owned(), name: name.to_owned() });
    }
    games
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn sources_in(folder: &Path) -> Vec<Source> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        let path = file.strip_prefix(src()).unwrap().to_str().unwrap().replace('\\', "/");
        if file.is_dir() {
            sources.extend(sources_in(&file));
        } else if path.ends_with(".rs") && !path.ends_with("tests.rs") {
            sources.push(Source::new(&path, &fs::read_to_string(&file).unwrap()));
        }
    }
    sources
}

/// A file outside the [`FOLDERS`] fails it too, so no top-level module is added unnoticed.
#[test]
fn the_source_keeps_the_rules() {
    let games = registered_games();
    let mut breaches = Vec::new();
    for source in sources_in(&src()) {
        breaches.extend(source.breaches(&games));
    }
    assert!(breaches.is_empty(), "{}", breaches.join("\n"));
}

#[test]
fn a_breach_of_each_rule_is_noticed() {
    for (path, code, breach) in [
        ("protocol/a.rs", "use crate::games::Settings;", "imports from `games`"),
        ("tournament/a.rs", "use crate::games::tsuro::Board;", "knows of tsuro::Tsuro"),
        (
            "front/a.rs",
            "if game.name() == \"bulls-and-cows\" {}",
            "knows of guessing::BullsAndCows",
        ),
        ("front/web/table/a.rs", "use crate::games::guessing::Code;", "knows of guessing::"),
        ("games/a.rs", "use super::guessing::Code;", "knows of guessing::"),
        ("front/review/a.rs", "pub use crate::games::guessing::Code;", "exports from `guessing`"),
        ("tournament/a.rs", "if plan.is_graded {}", "has the word `graded`"),
        ("games/tsuro/a.rs", "let now = std::time::Instant::now();", "uses `std::time`"),
        ("front/a.rs", "let child = command.spawn();", "uses `.spawn()`"),
    ] {
        let found = Source::new(path, code).breaches(&registered_games()).concat();
        assert!(found.contains(breach), "{code}: {found}");
    }
}

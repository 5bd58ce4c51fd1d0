//! Games whose rules are a program, as `docs/programs.md` describes them.

mod authors;
mod blame;
mod examples;
mod lines;
mod scores;

use std::fs;

use crate::setup::*;

const BUILT_INS: &str = "--player builtin:random --player builtin:first";

/// A folder with `game.py`, which is `tests/bots/quirky_game.py`, and the bot `sends.py`.
fn with_quirky_game() -> Option<Scratch> {
    let scratch = Scratch::new();
    scratch.write("game.py", include_str!("../../bots/quirky_game.py"));
    scratch.write("sends.py", include_str!("../../bots/sends.py"));
    has("python3").then_some(scratch)
}

/// The GAME argument for that game.
fn quirky(arguments: &str) -> String {
    shell_words::quote(&format!("program:python3 game.py {arguments}")).into_owned()
}

/// The flag for a player that sends these moves in turn.
fn sender(name: &str, moves: &[&str]) -> String {
    let player = format!("{name}=python3 sends.py {}", shell_words::join(moves));
    format!("--player {}", shell_words::quote(&player))
}

fn example(path: &str) -> String {
    fs::read_to_string(format!("{ROOT}/examples/{path}")).unwrap()
}

#[track_caller]
fn assert_tells(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "{word} is not in: {text}");
    }
}

//! `pegboard play` at a table game.

use predicates::str::contains;
use serde_json::json;

use crate::boards::{assert_harmless, hostile, pawn_game, scripted};
use crate::setup::*;

fn played(arguments: &str, typed: &str) -> String {
    stdout(&pegboard(&format!("play {arguments}")).write_stdin(typed).assert().success())
}

#[test]
fn a_game_is_won_after_slips_and_reviewed() {
    let shown = played(
        "connect-four --player builtin:first",
        "7\nleft\nmoves\n\n3\n{\"column\":3}\ncolumn 3\n 3\n",
    );
    for part in [
        "Connect Four: You (Red), first (Yellow)",
        "`7` is not a move that you can make",
        "\n0, 1, 2, 3, 4, 5, 6\n",
        "2. first: column 0",
        "    .  .  . [X] .  .  .\n    O  .  .  X  .  .  .\n",
        "You win.\n",
        "best play led to a win for you.",
    ] {
        assert!(shown.contains(part), "no {part} in {shown}");
    }
}

#[test]
fn the_usual_opponent_takes_the_seats_that_are_left() {
    assert!(played("connect-four --seat 1", "").contains("mcts (Red), You (Yellow)"));
    let players = "a (white), You (black), second-s 1 (red), second-s 2 (green)";
    assert!(played("tsuro --seat 1 --seats 4 --player a=builtin:random", "").contains(players));
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("scrabble", "does not list its moves"),
        ("connect-four --seat 2", "seats count from 0"),
        ("connect-four --player builtin:first --player builtin:random", "has no room"),
        ("connect-four --role maker", "for a guessing game"),
        ("connect-four --player builtin:nobody", "no strategy `nobody`"),
        ("wordle --player builtin:random", "for a table game"),
        ("connect-four --player python3 bot.py", "in quotes"),
    ] {
        pegboard(&format!("play {arguments}")).assert().code(2).stderr(contains(cause));
    }
}

#[test]
fn a_game_for_one_takes_no_opponent() {
    if has("python3") {
        let hangman = format!("'program:python3 \"{ROOT}/examples/games/hangman.py\"'");
        let run = pegboard(&format!("play {hangman} --player builtin:random")).assert();
        run.code(2).stderr(contains("a table of 1 has no room for you and every --player"));
    }
}

#[test]
fn a_program_that_fails_only_in_a_search_is_said_to() {
    if has("python3") {
        let scratch = Scratch::new();
        let game = scripted(&scratch, &json!({ "dies": true, "game": { "open": true } }));
        let run = scratch.pegboard(&format!("play {game} --seat 1")).assert();
        run.code(2).stderr(contains("in a line of play that a search tried"));
    }
}

#[test]
fn a_bots_fault_is_shown_with_its_hint_and_a_programs_failure_is_an_error() {
    let shown = played("connect-four --player 'bot=mock-player crashes'", "3\n");
    assert!(
        shown.contains("bot: forfeits: crashed")
            && shown.contains("hint:")
            && shown.contains("You win.")
    );
    if has("python3") {
        let scratch = Scratch::new();
        let game = scripted(&scratch, &json!({ "dies": true }));
        let run = scratch.pegboard(&format!("play {game}")).write_stdin("0\n").assert();
        run.code(2).stderr(contains("the rules are broken"));
    }
}

#[test]
fn moves_are_typed_by_their_values_their_keys_or_their_names() {
    if !has("python3") {
        return;
    }
    let legal =
        json!([{ "take": 1 }, { "put": 1 }, { "pass": true }, { "card": "Ace", "at": [2, 5] }]);
    for (view, listed, typed, sent) in [
        (json!({}), "take 1, put 1, pass, Ace 2 5", "1\nput 1", "put 1"),
        (json!({}), "take 1, put 1, pass, Ace 2 5", "ace 2,5", "card Ace, at [2,5]"),
        (json!({ "names": ["a", "b", "c", "d"] }), "a, b, c, d", "C", "pass"),
    ] {
        let scratch = Scratch::new();
        let game = scripted(&scratch, &json!({ "turn": { "legal": legal, "view": view } }));
        let run =
            scratch.pegboard(&format!("play {game}")).write_stdin(format!("{typed}\n")).assert();
        run.success()
            .stdout(contains(format!("Type a move: {listed}.")))
            .stdout(contains(format!("You: {sent}\n")));
    }
}

#[test]
fn a_move_that_is_spelt_as_a_command_is_played() {
    if has("python3") {
        let scratch = Scratch::new();
        let legal = json!([{ "do": "quit" }, { "do": "help" }]);
        let game = scripted(&scratch, &json!({ "turn": { "legal": legal } }));
        let run = scratch.pegboard(&format!("play {game}")).write_stdin("quit\nhelp\n").assert();
        run.success().stdout(contains("You: do quit\n")).stdout(contains("You win."));
    }
}

#[test]
fn a_fault_that_was_withheld_is_explained_at_the_end() {
    let shown = played(
        "tsuro --seat 1 --player 'bot=mock-player crashes' --player builtin:random",
        "quit\n",
    );
    let (before, end) = shown.rsplit_once("Tsuro: ").unwrap();
    assert!(!before.contains("cheese") && end.contains("cheese"), "{shown}");
}

#[test]
fn a_programs_text_stays_text() {
    if has("python3") {
        let scratch = Scratch::new();
        let game = scripted(&scratch, &hostile(2));
        let mut play = scratch.pegboard(&format!("play {game} --player builtin:first"));
        let shown = stdout(
            &play
                .write_stdin("help\n".to_owned() + &"\n{\"step\":0}\n{\"step\":2}\n".repeat(50))
                .env("CLICOLOR_FORCE", "1")
                .assert()
                .success(),
        );
        // Its own screens clear the terminal only from the top corner.
        let own = shown.replace("\x1b[H\x1b[2J", "");
        assert!(!own.contains("\x1b[2J"));
        assert_harmless(&own.replace('\x1b', ""));
    }
}

#[test]
fn a_piece_is_moved_by_the_names_of_its_cells_even_after_a_lesson() {
    if !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    let game = scripted(&scratch, &pawn_game());
    let run = scratch.pegboard(&format!("play {game}")).write_stdin("moves\nA1 a2\n").assert();
    let shown = stdout(&run.success());
    assert!(shown.contains("\na1 a2\n") && shown.contains("1. You"), "{shown}");
}

//! Scrabble through the programs: subprocess players, lexicons, hints and GCG records.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

const TWO: &str = "--player a=builtin:top-score --player b=builtin:no-s";

fn position(middle_row: &str, rack: &str) -> String {
    let mut board = vec![".".repeat(15); 15];
    board[7] = middle_row.to_owned();
    format!("{:#}", json!({ "board": board, "rack": rack }))
}

/// Three players, each of whose commands is `prefix` and then the name of a strategy.
fn three_players(scratch: &Scratch, rules: &str, prefix: &str) -> Value {
    let mut run = scratch.pegboard(&format!("match scrabble --seed 1 --move-time 60s {rules}"));
    for strategy in ["top-score", "no-s", "no-jqxz"] {
        run.args(["--player", &format!("{strategy}={prefix}{strategy}")]);
    }
    json_of(&mut run)
}

#[test]
fn subprocess_players_play_as_the_built_in_ones_do() {
    let scratch = Scratch::new();
    scratch.write("few.txt", "an at in it no on or re to ant eat ion net one ore rat tea tie toe");
    for rules in ["--games 1 --seats 3", "--format knockout --lexicon few.txt"] {
        let built_in = three_players(&scratch, rules, "builtin:");
        assert_eq!(built_in, three_players(&scratch, rules, "pegboard bot "));
        assert_eq!(built_in["complete"], true);
        assert_eq!(built_in["cheaters"], Value::Null);
    }
}

#[test]
fn a_process_gets_the_lexicon_once() {
    let scratch = Scratch::new();
    scratch.write("few.txt", "\u{feff}# mine\r\nZoo; CAT\r\n\r\ncafé a\r\n");
    let player = "--player 'a=mock-player listens no-s heard' --player builtin:no-s";
    let run =
        scratch.pegboard(&format!("match scrabble --lexicon few.txt --games 2 {player}")).assert();
    run.success().stderr(contains("left out 2 words not made of 2 to 15 letters from a to z"));
    let heard = json_lines(&scratch.read("heard"));
    let count = |kind: &str| heard.iter().filter(|line| line["type"] == kind).count();
    assert_eq!(heard[0], json!({ "type": "words", "allowed": ["cat", "zoo"] }));
    // It has a process for each seat, and each plays both deals.
    assert_eq!(count("words"), 2);
    assert_eq!(count("new-game"), 4);
}

#[test]
fn the_python_starter_plays_legal_words() {
    if has("python3") {
        let player = "--player 'python3 examples/players/scrabble.py' --move-time 60s";
        let command = format!(
            "match scrabble --games 2 --seed 1 {player} --player builtin:play-initial-word"
        );
        let standings = json_of(&mut pegboard(&command));
        let row = row(&standings, "scrabble.py");
        assert_eq!(row["wins"], 4);
        assert_eq!(row["faults"], json!({}));
    }
}

#[test]
fn a_hint_lists_the_best_plays() {
    let scratch = Scratch::new();
    scratch
        .write("few.txt", "cat cats scat at so")
        .write("p.json", position(".......CAT.....", "so"));
    let hint =
        json_of(&mut scratch.pegboard("hint scrabble --position p.json --lexicon few.txt --top 3"));
    let play = |at, word, score| json!({ "at": at, "word": word, "score": score });
    let best = [play("G8", "SO", 9), play("K8", "SO", 8), play("8G", "SCAT", 6)];
    assert_eq!(hint, json!({ "moves": 4, "best": best }));
}

#[test]
fn a_lexicon_with_definitions_gets_a_warning() {
    let scratch = Scratch::new();
    scratch.write("p.json", position(".......CAT.....", "S"));
    for (list, warns) in [("CATS a pet\nZA pizza\n", true), ("CATS CAT\nZA zas\nat so\n", false)] {
        let run = scratch
            .write("w.txt", list)
            .pegboard("hint scrabble --position p.json --lexicon w.txt")
            .assert();
        assert_eq!(stderr(&run.success()).contains("definitions"), warns);
    }
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    for (position, problem) in [
        (position(".......CAT....", "S"), "row 8 has 14 squares"),
        (position(".......C-T.....", "S"), "`-` in row 8 is not a tile"),
        (position(".......cat.....", "S"), "the board has 3 blanks"),
        (position(".......CAT.....", "???"), "the rack has 3 blanks"),
        (position(".......CAT.....", "STRAINER"), "the rack has 8 tiles"),
        (position(".......CAT.....", "S*"), "`*` is not a tile"),
        (r#"{"board":[],"rack":""}"#.to_owned(), "the board has 0 rows"),
        (r#"{"rack":"S"}"#.to_owned(), "missing field `board`"),
    ] {
        let run = pegboard("hint scrabble --position -").write_stdin(position).assert();
        run.code(2).stderr(contains(problem));
    }
}

#[test]
fn an_exported_game_replays_to_the_same_scores_and_board() {
    let more =
        "--seats 4 --player builtin:top-score --player 'crashes=mock-player exits-at-once 0'";
    for (others, flags) in [("", "--games 2"), (more, "--format knockout")] {
        let scratch = Scratch::new();
        let command = format!("match scrabble --seed 1 --journal j.jsonl {TWO} {others} {flags}");
        scratch.pegboard(&command).assert().success();
        let played = json_of(&mut scratch.pegboard("replay j.jsonl --gcg game.gcg"));
        let read = json_of(&mut scratch.pegboard("replay game.gcg"));
        for field in ["players", "scores", "board", "outcome"] {
            assert_eq!(played[field], read[field]);
        }
        let scores = read["scores"].as_array().unwrap();
        assert!(scores.iter().any(|score| score.as_i64().unwrap() > 100));
    }
}

#[test]
fn a_record_is_latin_1_unless_it_says_otherwise() {
    let scratch = Scratch::new();
    let moves = "#player2 b\n>b: CAT 8H CAT +10 10\n";
    scratch.write("a.GCG", [b"#player1 Zo\xeb\n", moves.as_bytes()].concat());
    scratch.write("b.gcg", format!("#character-encoding UTF-8\n#player1 Zoë\n{moves}"));
    scratch.write("c.gcg", format!("\u{feff}#player1 Zoë\n{moves}"));
    for file in ["a.GCG", "b.gcg", "c.gcg"] {
        let run = scratch.pegboard(&format!("replay {file}")).assert().success();
        run.stdout(contains(" 8  = . . ' . . . C A T . ' . . ="))
            .stdout(contains("Zoë 0, b 10\nThe record stops before the end"));
    }
}

#[test]
fn a_wrong_record_fails_and_a_malformed_one_is_refused() {
    let scratch = Scratch::new();
    for (line, status) in
        [(">b: CAT 8H CAT +12 12", 1), (">b: CAT 8A CAT +15 15", 1), (">b: CAT", 2)]
    {
        scratch.write("game.gcg", format!("#player1 a\n#player2 b\n{line}\n"));
        scratch
            .pegboard("replay game.gcg")
            .assert()
            .code(status)
            .stderr(contains("game.gcg line 3: "));
    }
}

#[test]
fn every_misscored_move_is_marked_and_the_rest_are_shown() {
    let scratch = Scratch::new();
    let moves = ">a: ACT 8H CAT +11 11\n>b: S 8H ...S +6 6\n>a: S 8G S.... +9 20\n>b: - +0 6";
    scratch.write("game.gcg", format!("#player1 a\n#player2 b\n{moves}"));
    let run = scratch.pegboard("replay game.gcg").assert().code(1);
    let shown = stdout(&run);
    assert!(shown.contains("<- the move scores 10, not 11") && shown.contains("passes"), "{shown}");
    run.stderr(contains("line 3: the move scores 10, not 11; line 5: the move scores 7, not 9"));
}

/// Quackle reads only the lines that start with `>`, and has no form for a rack before brackets.
/// It doubles the points for going out, and itself takes the racks off after six passes. Macondo
/// takes each line wherever it starts, and adds nothing.
#[test]
fn both_kinds_of_ending_give_other_programs_the_same_spread() {
    for strategy in ["top-score", "play-initial-word"] {
        let scratch = Scratch::new();
        let players = format!("--player a=builtin:{strategy} --player b=builtin:{strategy}");
        json_of(
            &mut scratch
                .pegboard(&format!("match scrabble --games 1 --seed 1 --journal j {players}")),
        );
        let scores = json_of(&mut scratch.pegboard("replay j --gcg g"))["scores"].clone();
        let record = scratch.read("g");
        let mut totals = [0, 0];
        for line in record.lines().filter(|line| line.trim_start().starts_with('>')) {
            let words = Vec::from_iter(line.split_whitespace());
            assert_eq!(words[2].starts_with('('), line.starts_with(' '), "{line}");
            totals[usize::from(words[0] == ">b:")] +=
                words[words.len() - 2].parse::<i64>().unwrap();
        }
        assert_eq!(
            totals[0] - totals[1],
            scores[0].as_i64().unwrap() - scores[1].as_i64().unwrap()
        );
        assert_eq!(record.contains("\n >"), strategy == "play-initial-word", "{record}");
    }
}

#[test]
fn the_note_of_final_scores_is_read_with_any_spaces() {
    let record = include_str!("../cases/released-2/written.gcg");
    let scratch = Scratch::new();
    scratch.write("g.gcg", record.replace("Under box", "Under\t box"));
    let replay = json_of(&mut scratch.pegboard("replay g.gcg"));
    assert_eq!(replay["scores"], serde_json::json!([373, 394]));
}

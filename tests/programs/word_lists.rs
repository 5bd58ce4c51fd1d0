//! `--answers` and `--allowed`.

use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

fn deal(answers: impl AsRef<[u8]>, flags: &str) -> Assert {
    let scratch = Scratch::new();
    scratch.write("answers.txt", answers).write("more.txt", "cow\nhorse\n");
    let mut engine = pegboard(&format!("engine jotto --answers answers.txt {flags}"));
    engine.current_dir(scratch.dir()).write_stdin("").assert()
}

fn words(run: Assert) -> Value {
    json_lines(&stdout(&run.success())).remove(0)
}

#[test]
fn a_list_gives_the_same_words_however_it_was_saved() {
    let utf16: Vec<u8> =
        "\u{feff}cat\r\nété\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        "été\ncat\n".as_bytes(),
        "\u{feff}# mine\r\n\"CAT\";E\u{301}TE\u{301};cat".as_bytes(),
        &utf16,
    ] {
        let list = json!(["cat", "été"]);
        assert_eq!(
            words(deal(saved, "")),
            json!({ "type": "words", "answers": list, "allowed": list })
        );
    }
}

#[test]
fn words_of_another_length_are_left_out_with_a_warning() {
    let run = deal("cat", "--allowed more.txt").stderr(contains("more.txt: left out 1 word"));
    assert_eq!(words(run)["allowed"], json!(["cat", "cow"]));
    assert_eq!(words(deal("cat crane bird", ""))["answers"], json!(["crane"]));
    assert_eq!(words(deal("cat crane bird", "--length 4"))["answers"], json!(["bird"]));
}

#[test]
fn a_list_that_cannot_be_used_says_why() {
    deal("", "").code(2).stderr(contains("answers.txt: it has no words"));
    deal("cat bird", "").code(2).stderr(contains("no entry is a word of 5 letters"));
    deal(b"cat\n\xe9t\xe9\n", "").code(2).stderr(contains("not UTF-8 on line 2"));
    deal("cat", "--allowed absent").code(2).stderr(contains("absent cannot be read"));
    if cfg!(unix) {
        deal("cat", "--allowed /dev/zero").code(2).stderr(contains("limit of 64 MiB"));
    }
}

#[test]
fn a_letter_with_two_forms_is_one_letter_to_the_solver_too() {
    let scratch = Scratch::new();
    scratch.write("greek", "ΣΤΑΧΥ ΛΟΓΟΣ ΜΕΛΙΑ").write("hebrew", "מחברת שולחן דורים");
    let hint = |arguments: &str| {
        json_of(&mut scratch.pegboard(&format!("hint {arguments}")))["codes"].clone()
    };
    assert_eq!(hint("wordle --answers greek λογοσ=----Y"), json!(["σταχυ"]));
    assert_eq!(hint("wordle --answers greek σταχυ=Y----"), json!(["λογος"]));
    assert_eq!(hint("jotto --answers hebrew מחברת=2"), json!(["דורים"]));
}

#[test]
fn turkish_capitals_keep_their_dots_both_ways() {
    let scratch = Scratch::new();
    scratch.write("words", "KIRIK KİRİŞ");
    let mut play = scratch.pegboard("play wordle --answers words --secret KIRIK");
    let screens = stdout(&play.write_stdin("KIRIŞ\nkırık\n").assert().success());
    assert!(
        screens.contains("K  İ  R  İ  Ş   G-G--") && screens.contains("The word was KIRIK"),
        "{screens}"
    );
}

/// Release 1 let these guesses ignore a yellow σ in hard mode, as it took ς for another letter.
#[test]
fn a_journal_that_scored_two_forms_apart_still_opens() {
    let report = json_of(&mut pegboard("report tests/cases/journal-1/greek-hard-league.jsonl"));
    assert_eq!(report["complete"], true);
}

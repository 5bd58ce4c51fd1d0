//! `solve` with `--rank`, `--objective`, `--journal`, `--shard` and `--paths`.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

const RANKING: &str = "solve mastermind --pegs 4 --colors 6 --rank 3";

fn openings(found: &Value) -> Vec<(&str, u64)> {
    let openings = found["openings"].as_array().unwrap().iter();
    openings
        .map(|one| (one["first"].as_str().unwrap(), one["total_guesses"].as_u64().unwrap()))
        .collect()
}

/// The totals of these three are in `cases/reviews.jsonl`.
const BEST_THREE: [(&str, u64); 3] = [("1123", 5625), ("1234", 5673), ("1122", 5702)];

#[test]
fn openings_are_ranked_with_one_for_each_symmetry() {
    let all = json_of(&mut pegboard("solve mastermind --rank 99"));
    assert_eq!(openings(&all)[..3], BEST_THREE);
    assert_eq!(openings(&all).len(), 5);
    assert_eq!((&all["first"], &all["proven"]), (&json!("1123"), &json!(true)));
}

/// Koyama and Lai's strategy for five guesses has a total of 5626.
#[test]
fn the_least_worst_case_goes_before_the_least_total() {
    let found = json_of(&mut pegboard("solve mastermind --objective worst --rank 5"));
    assert_eq!((&found["worst"], &found["total_guesses"]), (&json!(5), &json!(5626)));
    let keys = found["openings"].as_array().unwrap().iter();
    let keys =
        Vec::from_iter(keys.map(|one| (one["worst"].as_u64(), one["total_guesses"].as_u64())));
    assert!(keys.len() == 5 && keys.is_sorted() && keys[4].0 == Some(6), "{found}");
}

#[test]
fn a_search_resumes_from_any_part_of_its_journal() {
    let scratch = Scratch::new();
    let whole = json_of(&mut scratch.pegboard(&format!("{RANKING} --journal j")));
    assert_eq!(openings(&whole), BEST_THREE);
    let journal = scratch.read("j");
    for length in (journal.find('\n').unwrap()..journal.len()).step_by(journal.len() / 6) {
        scratch.write("cut", &journal[..length]);
        assert_eq!(json_of(&mut scratch.pegboard(&format!("{RANKING} --journal cut"))), whole);
        assert!(json_lines(&scratch.read("cut")).len() > 5);
    }
    let again = scratch.pegboard(&format!("{RANKING} --journal j")).assert().success();
    assert!(stderr(&again).contains("best so far: 1123, with a total of 5625"));
    assert_eq!(scratch.read("j"), journal);
}

#[test]
fn shards_join_with_no_more_search() {
    let scratch = Scratch::new();
    for shard in 1..=3 {
        let found = json_of(
            &mut scratch.pegboard(&format!("{RANKING} --shard {shard}/3 --journal {shard}")),
        );
        assert!(found["proven"] == false && openings(&found).len() < 3);
    }
    let first = scratch.read("1");
    assert_eq!(
        openings(&json_of(&mut scratch.pegboard(&format!("{RANKING} --journal 1 2 3")))),
        BEST_THREE
    );
    assert_eq!(scratch.read("1"), first);
}

/// A journal that a release wrote must serve in every later one.
#[test]
fn the_kept_journal_of_format_1_is_used_and_one_of_another_search_is_refused() {
    let scratch = Scratch::new();
    let kept = include_str!("../cases/search-journal-1.jsonl");
    let run = |text: &str, flags: &str| {
        scratch.write("j", text).pegboard(&format!("{flags} --journal j"))
    };
    assert_eq!(openings(&json_of(&mut run(kept, RANKING))), BEST_THREE);
    assert_eq!(scratch.read("j"), kept);
    for (text, flags, cause) in [
        (kept, "solve mastermind --colors 5", "another `rules`"),
        (kept, "solve mastermind --strategy lookahead", "another `width`"),
        (kept, "solve mastermind --tree j", "is a journal"),
        (kept, "solve mastermind --strategy entropy", "are for a search"),
        (&kept.replace("\"version\":1", "\"version\":2"), RANKING, "a newer pegboard"),
        (&kept.replacen("least", "lost", 1), RANKING, "damaged at line 2"),
        ("my notes", RANKING, "is not the journal of a search"),
    ] {
        run(text, flags).assert().code(2).stderr(contains(cause));
        assert_eq!(scratch.read("j"), text);
    }
}

#[test]
fn the_answer_is_the_same_without_symmetry() {
    let solve = "solve mastermind --pegs 3 --colors 5 --strategy optimal";
    let found = json_of(&mut pegboard(&format!("{solve} --no-symmetry")));
    assert_eq!((&found["total_guesses"], &found), (&json!(451), &json_of(&mut pegboard(solve))));
}

#[test]
fn written_paths_play_as_the_strategy_does() {
    let scratch = Scratch::new();
    scratch.pegboard("solve mastermind --strategy minimax --paths p").assert().success();
    assert!(scratch.read("p").lines().any(|line| line == "1122,1344,3526,1462,3632"));
    let standings =
        json_of(&mut scratch.pegboard("match mastermind --all-secrets --player p=tree:p"));
    assert_eq!(row(&standings, "p")["total_guesses"], 5801);
}

#[test]
fn paths_are_read_as_people_and_other_programs_write_them() {
    let scratch = Scratch::new();
    scratch.write("words", "bat cat cow hat");
    let play = |text: &str| {
        scratch
            .write("t", text)
            .pegboard("match wordle --answers words --all-secrets --player t=tree:t")
    };
    for text in [
        "cat,bat\ncat\ncat,cow\ncat,bat,hat\n",
        "My best strategy\r\n\r\nCAT;BAT;\r\n\"cat\";;\r\ncat\tcow\r\ncat, bat, hat",
        "cat BGG1 bat BGG2 hat GGG3\n             GGG2\n    GBB1 cow GGG2\n    GGG1\n",
        "cat ⬜🟩🟩 2 bat\ncat ⬛\u{fe0f}🟩🟩 2 bat ⬜🟩🟩 1 hat\ncat🟩⬜⬜ 1 cow\ncat\n",
        "Cat: 8\n# cow, bat\n1. cat -> bat\n2. cat→cow\n3. cat -GG bat (bgg) hat\n",
    ] {
        assert_eq!(row(&json_of(&mut play(text)), "t")["total_guesses"], 8, "{text}");
    }
    for (text, cause) in [
        ("cat,bat\ncat,hat", "guesses hat at line 2, but bat at line 1"),
        ("cat,bat\ncat,dog", "illegal guess at line 2"),
        ("cat,dog\ncat,cow", "illegal guess at line 1"),
        ("cat then bat\ncat,cow", "illegal guess at line 1"),
        ("cat then bat\ncat then cow\ncat", "illegal guess at line 1"),
        (&("first cat,bat\n".repeat(6) + "cat,cow"), "is not a strategy tree"),
    ] {
        play(text).assert().code(2).stderr(contains(cause));
    }
}

//! What `pegboard report --html` puts in its file. `tests/browser` checks how it behaves.

use crate::setup::*;

const GAME: &str = r#"<div class="story">"#;

fn page(scratch: &Scratch, journals: &str) -> String {
    scratch.pegboard(&format!("report {journals} --html page.html")).assert().success();
    scratch.read("page.html")
}

#[test]
fn a_large_journal_gives_a_stated_selection_whatever_its_order() {
    let scratch = Scratch::new();
    let run = "match mastermind --all-secrets --seed hush-hush --player builtin:first-consistent";
    for flags in
        ["--journal all.jsonl", "--journal 1.jsonl --shard 1/2", "--journal 2.jsonl --shard 2/2"]
    {
        scratch.pegboard(&format!("{run} {flags}")).assert().success();
    }
    let whole = page(&scratch, "all.jsonl");
    // `assert_eq!` would print both pages if they differed.
    assert!(whole == page(&scratch, "2.jsonl 1.jsonl all.jsonl"));
    assert!(!whole.contains("hush-hush"));
    assert!(whole.contains("1296 games"));
    assert!(whole.contains("1 with a player's worst result, "));
    assert!(whole.contains("Solved in 9 guesses."));
    assert!(whole.matches(GAME).count() <= 206);
}

#[test]
fn games_that_a_redo_set_aside_are_not_shown() {
    let scratch = Scratch::new();
    let run = "match mastermind --games 3 --journal j.jsonl";
    scratch
        .pegboard(&format!("{run} --player 'ann=mock-player exits-at-once 0 Traceback'"))
        .assert()
        .success();
    assert!(page(&scratch, "j.jsonl").contains("Traceback"));
    scratch.pegboard(&format!("{run} --player ann=builtin:minimax --redo ann")).assert().success();
    let page = page(&scratch, "j.jsonl");
    assert!(!page.contains("Traceback"));
    assert!(page.contains("holds every game"));
    assert_eq!(page.matches(GAME).count(), 3);
}

#[test]
fn every_stored_format_makes_a_page() {
    let scratch = Scratch::new();
    for name in ["tsuro-knockout", "tsuro-league", "wordle-league", "scrabble-league"] {
        let page = page(&scratch, &format!("'{ROOT}/tests/cases/journal-1/{name}.jsonl'"));
        assert!(page.contains(GAME), "{name}");
        assert!(!page.contains("breaks the rules"), "{name}");
    }
}

#[test]
fn a_shards_page_says_so_and_claims_neither_every_game_nor_a_first_fault() {
    let scratch = Scratch::new();
    let run = "match mastermind --seed 1 --games 4 --shard 2/2 --player 'a=mock-player gives-up'";
    scratch.pegboard(&format!("{run} --journal 2.jsonl")).assert().success();
    let page = page(&scratch, "2.jsonl");
    assert!(page.contains("This page has only shard 2/2.") && page.contains("gave-up, in "));
    assert!(!page.contains("holds every game") && !page.contains("first in"));
}

#[test]
fn a_costly_position_is_told_in_words_and_links_to_its_game() {
    let scratch = Scratch::new();
    let run = "match mastermind --seed 1 --all-secrets --player a=builtin:first-consistent";
    scratch.pegboard(&format!("{run} --journal j")).assert().success();
    let page = page(&scratch, "j --feedback f");
    let opening = "At the start, 1296 secrets were possible. The bot guessed 1111; 1123 narrows";
    assert!(page.contains(opening) && scratch.read("f/a.txt").contains(opening));
    assert_eq!(page.matches(" See <a href=\"#game=").count(), 5);
}

#[test]
fn a_missing_review_has_a_reason() {
    let scratch = Scratch::new();
    let run = "match mastermind --pegs 6 --colors 8 --games 1 --player a=builtin:first-consistent";
    scratch.pegboard(&format!("{run} --journal j")).assert().success();
    let reason = "No review: on a board this large";
    assert!(page(&scratch, "j --feedback f").contains(reason));
    assert!(scratch.read("f/a.txt").contains(reason));
}

#[test]
fn a_graded_class_has_the_mean_of_its_marks_and_labels_its_baseline() {
    let scratch = Scratch::new();
    let page = page(&scratch, &format!("'{ROOT}/tests/cases/released-2/graded.jsonl'"));
    assert!(page.contains(">Without luck</th>"));
    assert!(page.contains(r#"<bdi>simple</bdi></a><span class="badge">baseline</span>"#));
}

#[test]
fn a_page_has_the_points_that_were_last_given_unless_it_is_public() {
    let scratch = Scratch::copy_of(format!("{ROOT}/tests/cases/released-3"));
    let cell = |points| format!(r#"<bdi>ann</bdi></a></th><td class=" figure">{points}</td>"#);
    assert!(page(&scratch, "points.jsonl").contains(&cell(17)));

    let grade = |points, flags| {
        let mark = format!("[[mark]]\nname = 'clean'\npoints = {points}\nfaults-at-most = 0");
        let player = "[[player]]\nname = 'ann'\ncommand = 'builtin:random'";
        scratch.write("t.toml", format!("game = 'mastermind'\ngames = 2\n{mark}\n{player}"));
        scratch.pegboard(&format!("grade t.toml --journal j {flags}")).assert().success();
        scratch.read("j")
    };
    assert_eq!(grade(23, ""), grade(23, ""));
    assert!(page(&scratch, "j").contains(&cell(23)));
    for flags in ["", "--games 3"] {
        grade(31, flags);
        assert!(page(&scratch, "j").contains(&cell(31)));
    }
    assert!(!page(&scratch, "j --public").contains(">Points<"));

    // As if the last run had been killed before it gave any.
    let journal = scratch.read("j");
    scratch.write("j", journal.trim_end().rsplit_once('\n').unwrap().0.to_owned() + "\n");
    assert!(!page(&scratch, "j").contains(">Points<"));
}

#[test]
fn a_bot_that_never_built_is_told_so_and_has_no_costliest_positions() {
    let scratch = Scratch::new();
    let bot = "name = 'a'\ncommand = 'mock-player'\nbuild = 'mock-player exits-at-once 1 error'";
    scratch.write("t.toml", format!("game = 'mastermind'\ngames = 2\n[[player]]\n{bot}\n"));
    scratch.pegboard("tournament t.toml --journal j").assert().success();
    let page = page(&scratch, "j");
    assert!(page.contains("for a build that failed") && page.contains("No review: the bot was"));
    assert!(!page.contains("Costliest positions"));
}

#[test]
fn the_worst_result_is_a_draw_before_it_is_a_win() {
    let scratch = Scratch::new();
    let run = "match connect-four --seed 1 --games 1 --player a=builtin:lookahead --player b=builtin:first";
    scratch.pegboard(&format!("{run} --journal j")).assert().success();
    let mut lines = json_lines(&scratch.read("j"));
    let last = lines.iter_mut().find(|line| line["game"] == 2).unwrap();
    last["outcome"]["ranked"] = serde_json::json!([[0, 1]]);
    scratch.write("j", String::from_iter(lines.iter().map(|line| format!("{line}\n"))));
    let page = page(&scratch, "j");
    assert!(page.contains("game 2</a>, <bdi>a draw</bdi>"));
}

#[test]
fn an_unfinished_knockout_shows_its_finished_duels_with_their_scores() {
    let scratch = Scratch::new();
    let players = ["a=builtin:lookahead", "b=builtin:first", "c=builtin:first", "d=builtin:first"];
    let run = format!(
        "match connect-four --format knockout --seed 1 --jobs 1 --player {}",
        players.join(" --player ")
    );
    scratch.pegboard(&format!("{run} --journal j")).assert().success();
    scratch.write("begun", String::from_iter(scratch.read("j").split_inclusive('\n').take(3)));
    let text = stdout(&scratch.pegboard("report begun").assert().success());
    assert!(
        text.contains("Table 1: a (2) > b (0)\n  Table 2: c and d have not finished"),
        "{text}"
    );
    let page = page(&scratch, "begun");
    assert!(page.contains(" 2 points") && page.contains("Not finished"));
}

#[test]
fn a_note_keeps_its_lines_and_its_end() {
    let scratch = Scratch::new();
    let run = "match mastermind --games 1 --player builtin:minimax --journal j";
    scratch.pegboard(run).assert().success();
    let long = "x".repeat(600);
    let noted = format!(r#""note":"{long}\nend","played""#);
    scratch.write("j", scratch.read("j").replacen(r#""played""#, &noted, 1));
    assert!(page(&scratch, "j").contains(&format!("<q>{long}\nend</q>")));
    let text = stdout(&scratch.pegboard("replay j").assert().success());
    assert!(text.contains("x\n           end\n"), "{text}");
}

//! The generator against recorded counts, and against trying every word on every square.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;

use super::super::bag::Bag;
use super::super::{BLANK, Direction, Rules, Scrabble, Square};
use super::*;
use crate::base::Key;
use crate::referee::{Game, Status};

#[derive(Deserialize)]
struct Case {
    board: Vec<String>,
    rack: String,
    moves: usize,
    best: Option<i32>,
    score_sum: i32,
}

#[test]
fn the_counts_and_scores_are_those_of_an_independent_generator() {
    let lexicon = Lexicon::built_in();
    let cases = include_str!("../../../../tests/cases/scrabble-moves.jsonl");
    for line in cases.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let board = Board::from_rows(&case.board).unwrap();
        let rack = Rack::parse(&case.rack).unwrap();
        let plays = all(&board, rack, &lexicon);
        let first = plays.iter().min().copied();
        assert_eq!(plays.len(), case.moves, "{line}");
        assert_eq!(first.map_or(0, |play| play.score()), case.best.unwrap_or(0), "{line}");
        assert_eq!(plays.iter().map(Play::score).sum::<i32>(), case.score_sum, "{line}");
        assert_eq!(best(&board, rack, &lexicon, Reach::Any), first, "{line}");
    }
    assert_eq!(cases.lines().count(), 200);
}

/// Each way of writing `word` with up to `blanks` letters in lower case, and the rest in upper case.
fn spellings(word: &str, blanks: usize) -> Vec<String> {
    let Some(first) = word.chars().next() else { return vec![String::new()] };
    let mut all = Vec::new();
    for ending in spellings(&word[1..], blanks) {
        all.push(format!("{}{ending}", first.to_ascii_uppercase()));
    }
    if blanks > 0 {
        for ending in spellings(&word[1..], blanks - 1) {
            all.push(format!("{first}{ending}"));
        }
    }
    all
}

/// What a play does. Two plays that have the same effect are the same play.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Effect {
    rows_after: Vec<String>,
    score: i32,
    /// Whether its main word came wholly from the rack.
    is_rack_word: bool,
}

/// `None` if the play is not legal.
fn effect(
    board: &Board,
    start: Start,
    word: &str,
    rack: Rack,
    lexicon: &Lexicon,
) -> Option<Effect> {
    let (after, placement) = board.with_word(start, word).ok()?;
    let is_on_rack = rack.without(placement.faces()).is_ok();
    if !is_on_rack || !placement.words.iter().all(|(_, word)| lexicon.contains(word)) {
        return None;
    }
    let (_, main_word) = &placement.words[0];
    let is_rack_word = main_word.len() == placement.tiles.len();
    Some(Effect { rows_after: after.rows(), score: placement.score, is_rack_word })
}

/// A first play down would only mirror one across, so an empty board has no starts down.
fn all_starts(board: &Board) -> Vec<Start> {
    let mut starts = Vec::new();
    for square in Square::all() {
        starts.push(Start { direction: Direction::Across, square });
        if !board.is_empty() {
            starts.push(Start { direction: Direction::Down, square });
        }
    }
    starts
}

fn plain_search(board: &Board, rack: Rack, lexicon: &Lexicon) -> BTreeSet<Effect> {
    let starts = all_starts(board);
    let mut effects = BTreeSet::new();
    for word in lexicon.words() {
        let spellings = spellings(word, rack.count(BLANK));
        for &start in &starts {
            if board.with_word(start, word).is_err() {
                continue;
            }
            for spelling in &spellings {
                if let Some(effect) = effect(board, start, spelling, rack, lexicon) {
                    effects.insert(effect);
                }
            }
        }
    }
    effects
}

/// It is small enough for the plain search: every word of two letters, and some words of common
/// letters, which keep a game going.
fn small_lexicon() -> Arc<Lexicon> {
    let mut words = Vec::new();
    for (index, word) in Lexicon::built_in().words().enumerate() {
        let has_common_letters = word.chars().all(|letter| "aeinorst".contains(letter));
        if word.len() == 2 || (word.len() <= 8 && has_common_letters && index % 12 == 0) {
            words.push(word.to_owned());
        }
    }
    Lexicon::new(&words).unwrap()
}

fn with_two_blanks(rack: Rack) -> Rack {
    let mut changed: Rack = rack.faces().filter(|&face| face != BLANK).take(5).collect();
    changed.add(BLANK);
    changed.add(BLANK);
    changed
}

fn compare_with_plain_search(board: &Board, rack: Rack, lexicon: &Lexicon) {
    let plays = all(board, rack, lexicon);
    let mut effects = BTreeSet::new();
    let mut rack_words = Vec::new();
    for play in &plays {
        let effect = effect(board, play.start, &play.word(board), rack, lexicon).unwrap();
        assert_eq!(effect.score, play.score());
        if effect.is_rack_word {
            rack_words.push(*play);
        }
        effects.insert(effect);
    }
    assert_eq!(effects, plain_search(board, rack, lexicon));
    assert_eq!(plays.len(), effects.len(), "a play is listed twice");
    assert_eq!(best(board, rack, lexicon, Reach::Any), plays.into_iter().min());
    assert_eq!(best(board, rack, lexicon, Reach::RackWords), rack_words.into_iter().min());
}

#[test]
fn it_finds_exactly_what_a_plain_search_does() {
    let rules = Arc::new(Rules { lexicon: small_lexicon() });
    let bag = Bag::stacked("RETAINSORNATE?", Key::from_seed("1")).unwrap();
    let mut game = Scrabble::dealt_from(&rules, 2, bag);
    let mut compared = 0;
    while let Status::Turn(seat) = game.status() {
        let view = game.view(seat);
        let rack = if compared % 7 == 3 { with_two_blanks(view.rack) } else { view.rack };
        compare_with_plain_search(&view.board, rack, &rules.lexicon);
        compared += 1;

        let next = match best(&view.board, view.rack, &rules.lexicon, Reach::Any) {
            Some(play) => play.as_move(&view.board),
            None => Move::PASS,
        };
        game.play(&next).unwrap();
    }
    assert!(compared > 20);
}

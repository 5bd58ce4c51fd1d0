//! The referee's rulings, in a game of Mastermind.

use std::sync::Arc;

use super::{Action, Guessing, Kind, Rules};
use crate::referee::{FaultKind, SeatResult, Status, *};

fn referee(retries: u64) -> Referee<Guessing> {
    let rules = Arc::new(Rules::usual(Kind::Mastermind));
    Referee::new(Guessing::with_secret(&rules, rules.parse("1344").unwrap()), vec![retries])
}

fn guess(code: &str) -> Answer<Action> {
    Answer::Play { action: Action::Guess(code.into()), note: Some(format!("why not {code}")) }
}

#[test]
fn each_move_has_its_own_retries() {
    let mut referee = referee(1);
    assert!(matches!(referee.rule(0, guess("1")), Ruling::Retry(_)));
    assert_eq!(referee.rule(0, guess("1111")), Ruling::Accepted);
    assert!(matches!(referee.rule(0, guess("2")), Ruling::Retry(_)));
    assert!(matches!(referee.rule(0, guess("3")), Ruling::Ejected(Some(_))));
    assert_eq!(referee.status(), Status::Over);
    let forfeit =
        SeatResult { score: 11.into(), moves: 1, forgiven: 2, fault: Some(FaultKind::Illegal) };
    assert_eq!(referee.results(), [forfeit]);
}

#[test]
fn the_record_keeps_notes_of_refused_answers_too() {
    let mut referee = referee(1);
    referee.rule(0, guess("1"));
    referee.rule(0, guess("1344"));
    let notes = referee.record().events().iter().map(|event| event.note.as_deref().unwrap());
    assert_eq!(notes.collect::<Vec<_>>(), ["why not 1", "why not 1344"]);
}

#[test]
fn endless_notes_do_not_grow_the_record() {
    let mut referee = referee(0);
    for _ in 0..5 {
        let note = Some("x".repeat(10 << 20));
        referee.rule(0, Answer::Play { action: Action::Guess("1111".into()), note });
    }
    assert_eq!(referee.record().events().iter().flat_map(|event| &event.note).count(), 3);
}

#[test]
fn endless_retries_do_not_grow_the_record() {
    let mut referee = referee(u64::MAX);
    for _ in 0..1000 {
        assert!(matches!(referee.rule(0, guess("1")), Ruling::Retry(_)));
    }
    assert_eq!(referee.record().events().len(), 100);
}

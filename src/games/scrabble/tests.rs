//! Turns, racks and endings.

use super::lexicon::Lexicon;
use super::*;
use crate::referee::audit::Audited;

/// The board after plays such as "8H CAT, I8 AT".
pub fn board(plays: &str) -> Board {
    let mut board = Board::default();
    for play in plays.split_terminator(", ") {
        let (at, word) = play.split_once(' ').unwrap();
        let (after, _) = board.with_word(at.parse().unwrap(), word).unwrap();
        board = after;
    }
    board
}

fn rack(game: &Scrabble, seat: Seat) -> String {
    game.view(seat).rack.to_string()
}

fn game(seats: usize, order: &str) -> Scrabble {
    let rules = Arc::new(Rules::new(&Settings::default()).unwrap());
    Scrabble::dealt_from(&rules, seats, Bag::stacked(order, Key::from_seed("1")).unwrap())
}

fn place(at: &str, word: &str) -> Move {
    Move::Place { at: at.into(), word: word.into() }
}

fn exchange(tiles: &str) -> Move {
    Move::Exchange { exchange: tiles.into() }
}

/// Leaves only these racks, and this many tiles in the bag.
fn near_the_end(racks: &[&str], bag: usize) -> Scrabble {
    let mut game = game(racks.len(), "");
    for (hand, rack) in game.hands.iter_mut().zip(racks) {
        hand.rack = Rack::parse(rack).unwrap();
    }
    game.bag = Bag::shuffled(Rack::parse(&"E".repeat(bag)).unwrap(), Key::from_seed("1"));
    game
}

/// The racks come from a separate implementation of `docs/seeds.md`.
#[test]
fn the_deal_never_changes() {
    let rules = Arc::new(Rules::new(&Settings::default()).unwrap());
    let mut game = Scrabble::start(&rules, 2, Key::from_seed("7").deal(3));
    assert_eq!([rack(&game, 0), rack(&game, 1)], ["AEELORT", "DEHMRVZ"]);
    game.play(&exchange(&rack(&game, 0))).unwrap();
    game.play(&exchange(&rack(&game, 1))).unwrap();
    assert_eq!([rack(&game, 0), rack(&game, 1)], ["AEGIRTY", "ADDEEKS"]);
}

#[test]
fn a_play_scores_and_is_replaced_from_the_bag() {
    let mut game = game(2, "CAT?XYZDOGEEEEQUI");
    game.play(&place("8G", "CAt")).unwrap();
    assert_eq!(rack(&game, 0), "IQTUXYZ");
    assert_eq!(game.view(0).scores, [8, 0]);
    assert_eq!(game.view(0).bag_size, 83);
    assert_eq!(game.status(), Status::Turn(1));
}

#[test]
fn a_refusal_names_every_bad_word_and_missing_tile() {
    let mut game = game(2, "CATXYZQDOGEEEE");
    game.play(&place("8G", "CAT")).unwrap();
    for (action, problem) in [
        (place("9G", "DOG"), "does not have CD, AO or TG;"),
        (place("I8", "TEEEE"), "does not have TEEEE;"),
        (place("I8", "TOO"), "the rack DEEEEGO lacks O;"),
        (place("I8", "toe"), "lower case takes a blank"),
        (exchange("EZ"), "lacks Z"),
        (exchange("E E"), "` ` is not a tile"),
        (exchange(""), "at least one tile"),
    ] {
        let message = game.play(&action).unwrap_err().to_string();
        assert!(message.contains(problem), "{message}");
    }
}

#[test]
fn an_exchange_draws_before_it_returns_and_needs_seven_in_the_bag() {
    let mut game = near_the_end(&["QQQQQQQ", "AAAAAAA"], 7);
    game.play(&exchange("qqqqqqq")).unwrap();
    assert_eq!(rack(&game, 0), "EEEEEEE");
    assert_eq!(game.bag.size(), 7);
    let refused = near_the_end(&["QQQQQQQ", "AAAAAAA"], 6).play(&exchange("Q"));
    assert!(matches!(refused, Err(Illegal::BagTooLow(6))));
}

#[test]
fn going_out_takes_the_points_of_the_other_racks() {
    let mut game = near_the_end(&["CAT", "QZ", "A?"], 0);
    game.play(&place("8H", "CAT")).unwrap();
    assert_eq!(game.scores(), [31, -20, -1]);
    assert_eq!(game.status(), Status::Over);

    let mut game = near_the_end(&["CAT", "QZ"], 1);
    game.play(&place("8H", "CAT")).unwrap();
    assert_eq!(game.scores(), [10, 0]);
    assert_eq!(game.status(), Status::Turn(1));
}

#[test]
fn three_scoreless_turns_each_end_the_game() {
    let mut game = near_the_end(&["??K", "AF", "Z"], 0);
    game.play(&place("8H", "at")).unwrap();
    for _ in 0..8 {
        game.play(&Move::PASS).unwrap();
    }
    assert_eq!(game.scores(), [-5, -5, -10]);
    assert_eq!(game.status(), Status::Over);
}

#[test]
fn a_score_starts_the_count_again() {
    let mut game = game(2, "QUUUVVWCATEEEE");
    for _ in 0..5 {
        game.play(&Move::PASS).unwrap();
    }
    assert_eq!(game.view(0).scoreless, 5);
    game.play(&place("8H", "CAT")).unwrap();
    assert_eq!(game.view(0).scoreless, 0);
    assert_eq!(game.status(), Status::Turn(0));
}

#[test]
fn an_ejected_players_tiles_go_back_and_the_others_play_on() {
    let mut game = game(3, "");
    game.eject(Ejection::Asked);
    assert_eq!(game.view(1).bag_size, 86);
    assert_eq!(game.view(1).rack_sizes, [0, 7, 7]);
    game.play(&Move::PASS).unwrap();
    game.play(&Move::PASS).unwrap();
    assert_eq!(game.status(), Status::Turn(1));
    game.eject(Ejection::Asked);
    assert_eq!(game.status(), Status::Over);
}

#[test]
fn nobody_wins_without_being_asked_to_move() {
    let mut game = game(2, "");
    game.eject(Ejection::Absent);
    assert_eq!(game.status(), Status::Turn(1));
    game.eject(Ejection::Absent);
    assert_eq!(game.status(), Status::Over);
}

/// What the audit says once `damage` is done to a sound game.
fn complaint_after(damage: impl FnOnce(&mut Scrabble)) -> String {
    let mut game = game(2, "CAT");
    game.play(&place("8H", "CAT")).unwrap();
    assert_eq!(game.audit(), Ok(()));
    damage(&mut game);
    game.audit().unwrap_err()
}

#[test]
fn the_audit_notices_each_kind_of_damage() {
    assert!(complaint_after(|game| game.hands[1].rack = Rack::default()).contains("not the 100"));
    assert!(complaint_after(|game| game.hands[0].score += 1).contains("not the sum"));
    assert!(complaint_after(|game| game.board = board("8F CAT")).contains("not worth 10"));

    let without_cat = Arc::new(Rules { lexicon: Lexicon::new(&["dog".to_owned()]).unwrap() });
    assert!(complaint_after(|game| game.rules = without_cat).contains("CAT is on the board"));
}

#[test]
fn a_redeal_changes_the_other_racks_and_the_bag() {
    let game = game(2, "");
    let twin = game.redealt(0, Key::from_seed("2"));
    assert!(twin.hands[1].rack != game.hands[1].rack && twin.bag != game.bag);
    assert_eq!(twin.audit(), Ok(()));
}

use std::collections::BTreeMap;

use super::lookahead::Lookahead;
use super::*;
use crate::referee::audit::Audited;
use crate::referee::{Strategy, chance};

/// A game that fills the board with no four in a row.
const TIE: &str = "000000111111222222433333344444555555666666";

/// `columns` has a digit for each move.
fn after(columns: &str) -> ConnectFour {
    let mut game = ConnectFour::start(&Arc::new(Rules {}), 2, Key::from_seed(""));
    for digit in columns.chars() {
        game.play(&Move { column: digit.to_digit(10).unwrap().into() }).unwrap();
        assert_eq!(game.audit(), Ok(()));
    }
    game
}

fn seen(game: &ConnectFour, seat: Seat) -> SeatView<'static, ConnectFour> {
    SeatView::new("connect-four", &Rules {}, seat, 2, game.view(seat))
}

/// The counts are John Tromp's, which are sequence A212693 in the OEIS. Games first end at move 7.
#[test]
fn it_has_the_known_number_of_positions_after_each_move() {
    let mut games = vec![after("")];
    for expected in [7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275] {
        let mut by_board = BTreeMap::new();
        for game in games {
            let Status::Turn(seat) = game.status() else { continue };
            for action in legal_moves(&seen(&game, seat)) {
                let mut next = game.clone();
                next.play(&action).unwrap();
                by_board.insert(next.board.rows().concat(), next);
            }
        }
        assert_eq!(by_board.len(), expected);
        games = by_board.into_values().collect();
    }
}

#[test]
fn four_in_a_row_wins_in_every_direction_and_a_full_board_is_a_tie() {
    for (columns, scores) in [
        ("0011223", [1, 0]),
        ("0011332", [1, 0]),
        ("06161656", [0, 1]),
        ("01122323353", [1, 0]),
        ("65544343313", [1, 0]),
        (TIE, [0, 0]),
    ] {
        let game = after(columns);
        assert_eq!(game.status(), Status::Over, "{columns}");
        assert_eq!([game.score(0), game.score(1)], scores.map(Points::from), "{columns}");
    }
}

#[test]
fn the_winning_four_is_found_and_none_runs_on_into_the_next_column() {
    for (columns, holes) in [
        ("0011332", Some([(0, 0), (1, 0), (2, 0), (3, 0)])),
        ("65544343313", Some([(3, 3), (4, 2), (5, 1), (6, 0)])),
        ("10605003030", None),
    ] {
        let four = after(columns).board.four(Disc::X);
        assert_eq!(four.map(|four| four.map(|hole| (hole.column, hole.row))), holes, "{columns}");
    }
}

#[test]
fn a_full_or_absent_column_is_refused_and_not_listed() {
    let mut game = after("333333");
    for column in [3, 7, -1, i64::MAX] {
        assert!(game.play(&Move { column }).is_err(), "{column}");
    }
    assert!(game == after("333333"));
    let listed: Vec<i64> =
        legal_moves(&seen(&game, 0)).iter().map(|action| action.column).collect();
    assert_eq!(listed, [0, 1, 2, 4, 5, 6]);
}

#[test]
fn lookahead_sees_wins_and_threats() {
    for (columns, good_columns, why) in [
        ("060606", &[0][..], "it wins rather than block"),
        ("06060", &[0], "it blocks"),
        ("2233", &[1, 4], "three with both ends open cannot be stopped"),
        ("223", &[1, 4], "it stops those three before they are made"),
    ] {
        let view = seen(&after(columns), columns.len() % 2);
        for seed in 0..5 {
            let chosen = Lookahead.choose(&view, &mut chance(seed)).unwrap().column;
            assert!(good_columns.contains(&chosen), "{why}, but it chose {chosen}");
        }
    }
}

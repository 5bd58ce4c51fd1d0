use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::games::drawing::Form;

fn boards(json: serde_json::Value) -> Vec<Board> {
    let mut boards = serde_json::from_value(json).unwrap();
    make_fit(&mut boards);
    boards
}

fn legend(seat_names: &[&str]) -> Legend {
    let piece = |seat| Symbol { seat: Some(seat), name: None };
    let ship = Symbol { seat: None, name: Some("ship".into()) };
    Legend::new("", seat_names, [('X', piece(0)), ('O', piece(1)), ('#', ship)])
}

fn plain(now: &[Board], earlier: &[Board]) -> String {
    plain_text(now, earlier, &legend(&["Black", "White"]))
}

#[test]
fn text_has_titles_coordinates_changes_and_a_key() {
    let sea = |rows: [&str; 2]| json!({ "title": "Sea", "rows": rows });
    let hex = json!({ "shape": "hex", "rows": ["X.", " O"], "column_names": "ab" });
    let [earlier, now] = [["#.", ".X"], ["#O", ".."]].map(|rows| boards(json!([sea(rows), hex])));
    let expected = "\
Sea             a   b
    0  1     0  X   .
 0  # [O]      1      O
 1  . [.]
X Black, O White, # ship
";
    assert_eq!(plain(&now, &earlier), expected);
}

#[test]
fn a_seat_that_is_named_after_a_colour_has_it_and_no_other_does() {
    let colours = |names| ['X', 'O'].map(|piece| legend(names).colour_of(piece).unwrap());
    assert_eq!(colours(&["Black", "WHITE"]), [0x212121, 0xf5f5f5]);
    assert_eq!(colours(&[]), [0xd32f2f, 0x1565c0]);
    assert_eq!(colours(&["Fox", "Red"]), [0x1565c0, 0xd32f2f]);
}

#[test]
fn only_the_cells_that_changed_are_new_pieces() {
    let legend = legend(&[]);
    let mut animator = BoardAnimator::new(&legend);
    animator.show(&boards(json!([{ "rows": ["XO."] }])), 0);
    animator.show(&boards(json!([{ "rows": ["X.O"] }])), 1);
    let (_, pieces) = animator.finish();
    let new = pieces.iter().filter(|piece| piece.from == 1).map(|piece| piece.what.figures[0].at.0);
    assert_eq!(Vec::from_iter(new), [92, 136]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..crate::seeded_properties() })]

    #[test]
    fn any_boards_are_drawn_within_their_canvas_and_without_controls(
        given in prop::collection::vec((any::<String>(), any::<bool>(), prop::collection::vec("(?s).{0,70}|[\\x1b\\n\u{202e}\u{301}界]{0,9}", 0..70)), 0..10),
    ) {
        let board = |(title, is_hex, rows): &(String, bool, Vec<String>)| {
            json!({ "title": title, "shape": if *is_hex { "hex" } else { "square" }, "rows": rows, "row_names": title })
        };
        let boards = boards(given.iter().map(board).collect());
        let text = plain(&boards, &boards[boards.len() / 2..]);
        prop_assert!(text.lines().all(|line| printable(line) == line));

        let legend = legend(&[]);
        let mut animator = BoardAnimator::new(&legend);
        animator.show(&boards, 0);
        let (canvas, pieces) = animator.finish();
        for figure in pieces.iter().flat_map(|piece| &piece.what.figures) {
            for shape in figure.shapes.iter().filter(|shape| !matches!(shape.form, Form::Text { .. })) {
                let canvas = canvas.unwrap();
                prop_assert!((22..=canvas.width - 22).contains(&(figure.at.0 + shape.centre.0)));
                prop_assert!((22..=canvas.height - 22).contains(&(figure.at.1 + shape.centre.1)));
            }
        }
    }
}

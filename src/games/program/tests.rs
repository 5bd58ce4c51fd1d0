//! Feeds the reader broken lines. For a long run, set `PROPTEST_CASES`.

use std::sync::Arc;

use proptest::prelude::*;
use serde_json::json;

use super::lines::{Reply, read_description, read_reply};
use super::moves::{Move, listed_entry};
use super::prospect::Prospect;
use super::rules::Rules;
use super::story::{End, Sight, Story};
use super::wire::View;
use super::*;
use crate::games::replay::{Moves, Replayed};
use crate::protocol::Text;

const GOOD_LINES: [&str; 4] = [
    r#"{"type":"game","name":"a","seats":[2,1],"rules":{"b":[1]},"better":"lower","forfeit_score":1,"id":1}"#,
    r#"{"type":"turn","seat":1,"view":{"a": null},"legal":[{"b":1},{"b":[{}]}],"text":"c","picture":["d"],"id":1}"#,
    r#"{"type":"over","scores":[1,-0.5],"text":"é","picture":["a","","b"],"id":1}"#,
    r#"{"type":"illegal","message":"no","id":1}"#,
];
const PIECES: [&str; 22] = [
    "null",
    "1e999",
    "-0",
    "0",
    "17",
    "18446744073709551616",
    "true",
    "[]",
    "{}",
    "\"\"",
    "\"type\"",
    "\"seats\"",
    "\\ud800",
    "\\u001b[2J",
    "\\n",
    "\\",
    "\"",
    ",",
    ":",
    " ",
    "\r",
    "{\"$serde_json::private::RawValue\":\"[\"}",
];

/// A good line, with some of its parts replaced or repeated.
fn broken_line() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        8 => prop::sample::select(&PIECES[..]).prop_map(|piece| piece.as_bytes().to_vec()),
        1 => prop::collection::vec(any::<u8>(), 0..3),
        1 => (1..200usize).prop_map(|depth| [b"[".repeat(depth), b"]".repeat(depth)].concat()),
    ];
    let edit =
        (any::<prop::sample::Index>(), piece, prop::sample::select(&[0, 1, 1, 1, 2, 500][..]));
    (prop::sample::select(&GOOD_LINES[..]), prop::collection::vec(edit, 0..4)).prop_map(
        |(line, edits)| {
            let mut parts = Vec::new();
            for part in line.split_inclusive(['{', '}', '[', ']', ':', ',']) {
                let (word, sign) = part.split_at(part.len() - 1);
                parts.extend([word.as_bytes().to_vec(), sign.as_bytes().to_vec()]);
            }
            for (place, piece, copies) in edits {
                let part = place.get_mut(&mut parts);
                // Half of the edits go inside a string, where the line stays JSON.
                if part.starts_with(b"\"") && copies != 1 {
                    part.splice(1..1, piece.repeat(copies));
                } else {
                    *part = piece.repeat(copies);
                }
            }
            parts.concat()
        },
    )
}

fn written(story: &Story, end: &End) -> String {
    story.told(end).to_string()
}

fn usual_rules() -> Rules {
    Rules::new(&Arc::new(Program::known_by_name("a")), &Settings::default()).unwrap()
}

fn retold(story: &Story, moves: usize, end: &End) -> Replayed {
    let record = json!(vec![json!({ "seat": 0, "played": {} }); moves]).to_string();
    let moves = Moves { record: &record, story: Some(&written(story, end)) };
    replay::retell(&usual_rules(), vec![String::new(); 2], moves).unwrap()
}

fn is_safe_to_print(text: &str) -> bool {
    text.chars().all(|symbol| symbol == '\n' || !symbol.is_control())
}

proptest! {
    #![proptest_config(crate::seeded_properties())]

    #[test]
    fn any_line_is_refused_in_a_few_words_or_reaches_players_and_replays_whole(line in broken_line()) {
        if let Ok(description) = read_description(&line, 1) {
            prop_assert!(description.contest(None).is_ok());
        }
        let (reply, sight) = match read_reply(&line, 1, &[true, true]) {
            Ok(read) => read,
            Err(fault) => {
                prop_assert!(fault.message.len() < 2000 && is_safe_to_print(&fault.explained()));
                return Ok(());
            }
        };
        // A search's quicker reader must find the same mover and moves.
        if let Reply::Turn(turn) = &reply
            && let Some(legal) = &turn.legal
        {
            let prospect = Prospect::read(&line, 1, &[true, true]).unwrap();
            prop_assert_eq!(prospect.turn().map(|turn| turn.count), Some(legal.len()));
            for (choice, entry) in legal.iter().enumerate() {
                prop_assert_eq!(prospect.entry(choice).unwrap().0, turn.seat);
                let action = prospect.action(choice).unwrap();
                prop_assert_eq!(action.0.text(), entry.0.text());
            }
        }
        let mut story = Story::default();
        story.add(sight, true);
        let mut end = End::Fault;
        match reply {
            Reply::Turn(turn) => {
                let legal = turn.legal.clone().unwrap_or_default();
                let seen = serde_json::to_string(&View { turn: Some(Arc::new(turn)), scores: None });
                prop_assert!(!seen.unwrap().contains(['\n', '\r']));
                for entry in &legal {
                    let answer: Move = serde_json::from_str(entry.0.text()).unwrap();
                    let is_readable = entry.0.values().is_ok();
                    prop_assert_eq!(entry.0.check_values().is_ok(), is_readable);
                    prop_assert!(listed_entry(&legal, &answer).is_ok() || !is_readable);
                }
            }
            Reply::Over(scores) => end = End::Scores(scores),
            Reply::Illegal(message) => prop_assert!(is_safe_to_print(&message)),
        }
        let replayed = retold(&story, 0, &end);
        prop_assert!(replayed.results.is_ok() && is_safe_to_print(&replayed.picture));
    }

    #[test]
    fn every_picture_comes_back_as_it_was(
        pictures in prop::collection::vec(prop::collection::vec("[ab]?", 0..5), 1..8)
    ) {
        let mut story = Story::default();
        for (turn, rows) in pictures.iter().enumerate() {
            let picture = Some(rows.iter().map(|row| Text(row.into())).collect());
            story.add(Sight { text: None, picture, ..Sight::default() }, false);
            let expected: String = rows.iter().map(|row| format!("{row}\n")).collect();
            prop_assert_eq!(retold(&story, turn, &End::Fault).picture, expected);
        }
    }
}

#[test]
fn a_story_and_its_replay_stay_small_and_keep_the_last_picture() {
    const MOVES: usize = 400;
    let mut story = Story::default();
    for turn in 0..=MOVES {
        let row = format!("{turn:<999}");
        let picture = Some((0..300).map(|_| Text(row.as_str().into())).collect());
        story.add(
            Sight { text: Some(Text(row.repeat(9).into())), picture, ..Sight::default() },
            turn == MOVES,
        );
    }
    assert!(written(&story, &End::Fault).len() < 5 << 20);
    let replayed = retold(&story, MOVES, &End::Fault);
    assert!(replayed.picture.starts_with("400 "));
    let pictures = replayed.animation.pictures;
    assert!(pictures.iter().map(|picture| picture.what.len()).sum::<usize>() < 1 << 20);
}

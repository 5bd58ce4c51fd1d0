//! `pegboard hint scrabble`

use std::collections::HashSet;
use std::io;
use std::path::Path;

use anyhow::{Result, anyhow};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::base::files::{Size, read_file, read_text, shown};
use crate::base::text::counted;
use crate::base::words::OFFENSIVE;
use crate::front::layout::columns;
use crate::games::scrabble::drawing::picture;
use crate::games::scrabble::plays::Play;
use crate::games::scrabble::{Position, Rules, Settings, plays};
use crate::protocol::decode;

/// Other fields are ignored, so a `view` line serves as it is.
#[derive(Deserialize)]
struct Written {
    board: Vec<String>,
    rack: String,
}

pub fn answer(path: &Path, settings: &Settings, top: usize, json: bool) -> Result<String> {
    let rules = Rules::new(settings)?;
    let position = read_position(path)?;
    let mut best = plays::all(&position.board, position.rack, &rules.lexicon);
    let moves = best.len();
    // A program that reads the JSON needs every play.
    let hides = !json && settings.lexicon.is_none();
    let offensive: HashSet<&str> = if hides { OFFENSIVE.lines().collect() } else { HashSet::new() };
    let is_offensive = |play: &mut Play| {
        hides && offensive.contains(play.word(&position.board).to_ascii_lowercase().as_str())
    };
    let mut hidden = Vec::from_iter(best.extract_if(.., is_offensive));
    let is_cut_short = top <= best.len();
    if top < best.len() {
        best.select_nth_unstable(top);
        best.truncate(top);
    }
    best.sort_unstable();
    if !json {
        hidden.retain(|play| !is_cut_short || best.last().is_some_and(|last| play < last));
        return Ok(as_text(&position, moves, &best, hidden.len()));
    }
    let best: Vec<Value> = best.iter().map(|play| as_json(play, &position)).collect();
    Ok(format!("{}\n", json!({ "moves": moves, "best": best })))
}

/// The board, the number of legal plays, and a table of the best ones. `hidden` plays would be in it.
fn as_text(position: &Position, play_count: usize, best: &[Play], hidden: usize) -> String {
    let Position { board, rack } = position;
    let mut rows = Vec::new();
    for play in best {
        rows.push(vec![
            ("At", play.start.to_string()),
            ("Word", play.word(board)),
            ("Score", play.score().to_string()),
        ]);
    }
    let table = columns(rows, &["At", "Word"]);
    let picture = picture(board);
    let picture = picture.trim_start_matches('\n');
    let plays = counted(play_count, "play");
    let mut text = format!("{picture}The rack {rack} has {plays}.\n{table}");
    if hidden > 0 {
        let hidden = counted(hidden, "play");
        text += &format!("This leaves out {hidden} of an offensive word; --json hides none.\n");
    }
    text
}

fn as_json(play: &Play, position: &Position) -> Value {
    json!({ "at": play.start.to_string(), "word": play.word(&position.board), "score": play.score() })
}

fn read_position(path: &Path) -> Result<Position> {
    let (name, text) = if path == Path::new("-") {
        let text = read_text(io::stdin(), Size::Small);
        ("stdin".to_owned(), text.map_err(|problem| anyhow!("stdin {problem}"))?)
    } else {
        (shown(path), read_file(path, Size::Small)?)
    };
    let shape = r#"a position is {"board":[15 rows],"rack":"AEINRS?"}"#;
    let Written { board, rack } = decode(&text)
        .map_err(|problem| anyhow!("{name} line {}: {problem}; {shape}", problem.line))?;
    Position::read(&board, &rack).map_err(|problem| anyhow!("{name}: {problem}"))
}

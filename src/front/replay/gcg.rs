//! Replays a GCG record.

use std::path::Path;

use anyhow::anyhow;
use serde_json::json;

use super::Replay;
use crate::base::files::{Size, read_bytes, shown};
use crate::games::GameName;
use crate::games::replay::Step;
use crate::games::scrabble::drawing::{facts, picture, score_line};
use crate::games::scrabble::gcg::{Act, Entry, Record, Sheet};
use crate::games::scrabble::{Scrabble, gcg};
use crate::referee::ranked;
use crate::tournament::journal::Outcome;

const LISTED_PROBLEMS: usize = 4;

pub fn from_gcg(path: &Path) -> anyhow::Result<Replay> {
    let bytes = read_bytes(path, Size::Small)?;
    let encoding =
        if gcg::is_utf8(&bytes) { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    let Record { players, entries, forfeits, box_scores } =
        gcg::read(&encoding.decode(&bytes).0)
            .map_err(|problem| anyhow!("{} {problem}", shown(path)))?;

    let mut sheet = Sheet::new(players.len());
    let mut moves = Vec::new();
    let mut problems = Vec::new();
    let mut is_followed = true;
    for (line, entry) in &entries {
        let problem = sheet.enter(entry).err();
        problems.extend(problem.iter().map(|problem| format!("line {line}: {problem}")));
        if problem.as_ref().is_some_and(|problem| !problem.is_slip()) {
            is_followed = false;
            break;
        }
        let mut step = step(*line, entry, &sheet);
        step.text.extend(problem.map(|problem| format!("  <- {problem}")));
        moves.push(step);
    }
    let last_entries = sheet.last_entries(&forfeits).filter(|_| is_followed);
    for entry in last_entries.iter().flatten() {
        sheet.enter(entry).expect("the sheet has worked this entry out");
        moves.push(step(entries.last().map_or(0, |(line, _)| *line), entry, &sheet));
    }
    if let Some(scores) = box_scores {
        sheet.settle(scores);
    }
    let finishers = sheet.scores.iter().enumerate().filter(|(seat, _)| !forfeits.contains(seat));
    let is_over = last_entries.is_some();
    Ok(Replay {
        game: GameName::of::<Scrabble>().to_string(),
        number: 1,
        deal: 0,
        players,
        first_seat: 0,
        moves,
        outcome: is_over.then(|| Outcome::Ranked(ranked(finishers))),
        facts: facts(&sheet.board, &sheet.scores),
        discrepancy: discrepancy(path, &problems),
        picture: picture(&sheet.board),
        has_other_words: false,
        animation: None,
        transcript: None,
    })
}

fn discrepancy(path: &Path, problems: &[String]) -> Option<String> {
    let mut text = format!("{} {}", shown(path), problems.first()?);
    for problem in problems.iter().take(LISTED_PROBLEMS).skip(1) {
        text += &format!("; {problem}");
    }
    if problems.len() > LISTED_PROBLEMS {
        let more = problems.len() - LISTED_PROBLEMS;
        text += &format!("; and {more} more, so it may be of a game with other tiles");
    }
    Some(text)
}

fn step(line: usize, &Entry { seat, rack, ref act, score, total }: &Entry, after: &Sheet) -> Step {
    let what = match act {
        Act::Place { start, word } => format!("{start} {}", after.last_word().unwrap_or(word)),
        Act::Exchange(tiles) => format!("exchanges {tiles}"),
        Act::Pass => "passes".to_owned(),
        Act::Withdraw => "withdraws the play".to_owned(),
        Act::Challenge => "survives a challenge".to_owned(),
        Act::Overtime => "is over time".to_owned(),
        Act::GoOut(tiles) => format!("goes out ({tiles})"),
        Act::LoseRack(tiles) => format!("is left with {tiles}"),
    };
    let event = json!({ "seat": seat, "line": line, "score": score, "total": total });
    Step {
        event,
        text: score_line(rack, &what, score, total),
        seat,
        note: None,
        fault: None,
        time: None,
        aftermath: Vec::new(),
    }
}

//! Reviews as text for people.

use super::players::{PlayerReview, Reviews, Slip};
use crate::base::text::{figure, listed, printable};
use crate::front::layout::columns;
use crate::games::guessing::Row;
use crate::games::guessing::display::commentary::{reckoning, why_no_best};
use crate::games::guessing::solver::Graded;

pub fn game(rows: &[Row], moves: &[Graded]) -> String {
    let mut table = Vec::new();
    for (row, graded) in rows.iter().zip(moves) {
        let mut notes = Vec::new();
        if !graded.exact {
            notes.push("estimated".to_owned());
        }
        if !graded.contradicts.is_empty() {
            let noun = if graded.contradicts.len() == 1 { "row" } else { "rows" };
            notes.push(format!("ignores {noun} {}", listed(&graded.contradicts, "and")));
        }
        table.push(vec![
            ("Row", row.typed()),
            ("Before", graded.remaining.to_string()),
            ("Left", graded.left.to_string()),
            ("Expected", figure(graded.expected)),
            ("Best", graded.best.map(|best| best.text()).unwrap_or_default()),
            ("Its expected", figure(graded.best_expected)),
            ("Lost", figure(graded.lost)),
            ("Luck", figure(graded.luck)),
            ("", notes.join("; ")),
        ]);
    }
    format!(
        "{}\n{}\n{}",
        columns(table, &["Row", "Best", ""]),
        reckoning(rows, moves).unwrap_or_default(),
        why_no_best(moves).map(|why| format!("{why}\n")).unwrap_or_default()
    )
}

/// The costliest positions are shown only for a single player.
pub fn players(reviews: &Reviews) -> String {
    let mut table = Vec::new();
    for player in &reviews.players {
        table.push(vec![
            ("Player", printable(&player.name)),
            ("Games", player.games.to_string()),
            ("Mean", figure(player.mean)),
            ("Lost", figure(player.lost)),
            ("Without luck", figure(player.expected_mean)),
            ("95% interval", interval(player)),
        ]);
    }
    let mut text = columns(table, &["Player"]) + &format!("\n{}\n", best_play(reviews));
    match reviews.players.as_slice() {
        [only] => text += &costliest(&only.costliest),
        _ => text += "Add --player NAME to see where a player lost most.\n",
    }
    text
}

pub fn best_play(reviews: &Reviews) -> String {
    let about = if reviews.exact { "" } else { "about " };
    format!("Best play needs {about}{} guesses.", figure(reviews.best_expected))
}

pub fn luck_free_mean(player: &PlayerReview) -> String {
    let within = player.interval.map(|_| format!(" ({})", interval(player))).unwrap_or_default();
    format!("Mean without luck: {}{within}", figure(player.expected_mean))
}

fn interval(player: &PlayerReview) -> String {
    player
        .interval
        .map(|[low, high]| format!("{}-{}", figure(low), figure(high)))
        .unwrap_or_default()
}

pub fn costliest(slips: &[Slip]) -> String {
    if slips.is_empty() {
        return String::new();
    }
    let table = slips.iter().map(cells).collect();
    format!("\nThe costliest positions:\n{}", columns(table, &TEXT_COLUMNS))
}

const TEXT_COLUMNS: [&str; 3] = ["After", "Guessed", "Better"];

fn cells(slip: &Slip) -> Vec<(&'static str, String)> {
    vec![
        ("After", if slip.rows.is_empty() { "the start".to_owned() } else { slip.rows.join(" ") }),
        ("Left", slip.remaining.to_string()),
        ("Guessed", slip.code.as_deref().unwrap_or("nothing").to_owned()),
        ("Better", slip.best.clone()),
        ("Lost", figure(slip.lost)),
        ("Times", slip.times.to_string()),
    ]
}

//! Standings as CSV, with a row for every entrant.

use std::collections::HashMap;

use crate::base::text::printable;
use crate::config::Format;
use crate::games::{Aim, Contest};
use crate::referee::Times;
use crate::tournament::{Entrant, Figures, Plan, Results, Row, Status};

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// They follow the roster's columns, so that a script that counts columns still finds those.
const TIME_TITLES: [&str; 3] = ["mean_move_ms", "slowest_move_ms", "slowest_start_ms"];

pub fn csv(Results { plan, standings, notes, .. }: &Results) -> Result<Vec<u8>, csv::Error> {
    let result_titles = result_titles(plan);
    let roster_titles = roster_titles(plan);
    let has_retries = plan.terms.clock.retries > 0 && plan.format != Format::Knockout;
    let mut last_titles = TIME_TITLES.to_vec();
    last_titles.extend(has_retries.then_some("forgiven"));
    let has_scores = standings.rows().iter().any(|row| row.mean_score.is_some());
    last_titles.extend(has_scores.then_some("mean_score"));
    let mut records = vec![header(&result_titles, &roster_titles, &last_titles)];

    let rows: HashMap<&str, &Row> =
        standings.rows().iter().map(|row| (row.name.as_str(), row)).collect();
    let mut entrants: Vec<_> = plan.entrants.iter().zip(standings.statuses(plan)).collect();
    entrants.sort_by_key(|(entrant, status)| (status.rank.unwrap_or(usize::MAX), &entrant.name));
    for (entrant, status) in entrants {
        let mut cells = status_cells(&entrant.name, &status);
        let row = rows.get(entrant.name.as_str());
        if let Some(row) = row {
            cells.extend(figure_cells(row));
        }
        // An entrant without figures gets empty cells.
        cells.resize(result_titles.len(), String::new());
        for title in &roster_titles {
            cells.push(roster_cell(entrant, title));
        }
        cells.extend(notes[&entrant.name].slow_times().map(time_cells).unwrap_or_default());
        if has_retries {
            cells.push(row.map(|row| row.forgiven.to_string()).unwrap_or_default());
        }
        if has_scores {
            cells.push(row.and_then(|row| row.mean_score).map(number_cell).unwrap_or_default());
        }
        records.push(cells);
    }
    file(records)
}

/// The bytes of a file with these rows. Users' text in them must have been through [`as_text`].
pub fn file(rows: Vec<Vec<String>>) -> Result<Vec<u8>, csv::Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row)?;
    }
    let text = writer.into_inner().map_err(|error| error.into_error())?;
    // Excel needs the mark to read accents as UTF-8, and other readers are better off without it.
    Ok(if text.is_ascii() { text } else { [BYTE_ORDER_MARK.as_bytes(), &text].concat() })
}

/// These columns depend only on the kind of tournament, so they are there even if nobody is ranked.
fn result_titles(plan: &Plan) -> Vec<&'static str> {
    let mut titles = vec!["name", "status", "rank", "fault"];
    if plan.format == Format::Knockout {
        return titles;
    }
    match plan.game.contest(&plan.rules) {
        Ok(Contest::Alone(Aim::FewGuesses { .. })) => {
            titles.extend(["games", "solved", "total_guesses", "worst", "mean"]);
        }
        Ok(contest) if !contest.is_ranked_by_wins() => {
            titles.extend(["games", "total_score", "mean"])
        }
        _ if plan.format == Format::Gauntlet => {
            titles.extend(["games", "wins", "draws", "losses", "share"]);
        }
        _ => titles.extend(["games", "wins", "draws", "losses", "rating"]),
    }
    titles.extend(["interval_low", "interval_high", "faults"]);
    titles
}

/// The roster's other columns, such as a student's number, once each.
pub fn roster_titles(plan: &Plan) -> Vec<&str> {
    let mut titles = Vec::new();
    for entrant in &plan.entrants {
        for (title, _) in &entrant.columns {
            if !titles.contains(&title.as_str()) {
                titles.push(title.as_str());
            }
        }
    }
    titles
}

/// A roster's column is renamed if a column of results has the same title.
pub fn header(result_titles: &[&str], roster_titles: &[&str], last_titles: &[&str]) -> Vec<String> {
    let mut header: Vec<String> = result_titles.iter().map(ToString::to_string).collect();
    for title in roster_titles {
        if result_titles.iter().chain(last_titles).any(|own| title.eq_ignore_ascii_case(own)) {
            header.push(format!("roster {}", as_text(title)));
        } else {
            header.push(as_text(title));
        }
    }
    header.extend(last_titles.iter().map(ToString::to_string));
    header
}

fn status_cells(name: &str, status: &Status) -> Vec<String> {
    let rank = status.rank.map(|rank| rank.to_string()).unwrap_or_default();
    let fault = status.fault.map(|fault| fault.to_string()).unwrap_or_default();
    vec![as_text(name), status.word.to_owned(), rank, fault]
}

/// The cells from `games` on, in the order of [`result_titles`].
fn figure_cells(row: &Row) -> Vec<String> {
    let mut numbers = vec![row.games as f64];
    match row.figures {
        Figures::Guesses { solved, total_guesses, mean, interval, worst, .. } => {
            numbers.extend([solved as f64, total_guesses.get(), f64::from(worst), mean]);
            numbers.extend(interval);
        }
        Figures::Score { total_score, mean, interval } => {
            numbers.extend([total_score.get(), mean]);
            numbers.extend(interval);
        }
        Figures::Rating { tally, rating: figure, interval, .. }
        | Figures::Share { tally, share: figure, interval, .. } => {
            numbers.extend([tally.wins as f64, tally.draws as f64, tally.losses as f64, figure]);
            numbers.extend(interval);
        }
    }
    numbers.push(row.faults.values().sum::<u64>() as f64);
    numbers.into_iter().map(number_cell).collect()
}

/// The ends of an interval that is unknown are left empty.
pub fn number_cell(number: f64) -> String {
    if number.is_finite() { number.to_string() } else { String::new() }
}

fn time_cells(times: Times) -> [String; 3] {
    [times.mean().to_string(), times.slowest_move.to_string(), times.slowest_start.to_string()]
}

pub fn roster_cell(entrant: &Entrant, wanted: &str) -> String {
    match entrant.columns.iter().find(|(title, _)| title == wanted) {
        Some((_, cell)) => as_text(cell),
        None => String::new(),
    }
}

/// A user's text, with an apostrophe in front wherever a formula could start.
pub fn as_text(text: &str) -> String {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite) && !text.starts_with('+');
    let mut parts = Vec::new();
    // A spreadsheet that expects semicolons starts a new cell after each of them.
    for part in printable(text).split(';') {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
        let guard = if is_formula && !is_number { "'" } else { "" };
        parts.push(format!("{guard}{part}"));
    }
    parts.join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_starts_a_formula() {
        let cells = ["=1+1", "\t@SUM(A1)", "-2+3", "+1", "a;=b", "-2.5", "Ann-Marie"].map(as_text);
        assert_eq!(cells, ["'=1+1", "' @SUM(A1)", "'-2+3", "'+1", "a;'=b", "-2.5", "Ann-Marie"]);
    }
}

//! The solver's results as text for the terminal.

use crate::base::text::counted;
use crate::front::layout::{columns, histogram};
use crate::games::guessing::display::commentary::PROBE;
use crate::games::guessing::solver::{Advice, Opening, Solution};

pub const WIDENED: &str = "No answer fits, so the search was widened to all the allowed words.";

pub fn solution(solution: &Solution, max_guesses: usize) -> String {
    let secrets = solution.secrets();
    let total = solution.total_guesses();
    let proof = if solution.is_proven { " (proven best)" } else { "" };
    let mean = total as f64 / secrets as f64;
    let worst = solution.histogram.len();
    let late_secrets: u64 = solution.histogram.iter().skip(max_guesses).sum();

    let mut text = format!("First guess    {}\n", solution.first);
    text += &format!("Secrets        {secrets}\n");
    text += &format!("Total guesses  {total}{proof}\n");
    text += &format!("Mean           {mean:.3}\n");
    text += &format!("Worst case     {worst}");
    if late_secrets > 0 {
        let late_secrets = counted(late_secrets as usize, "secret");
        text += &format!(" (over the limit of {max_guesses} for {late_secrets})");
    }
    text += "\n\nSecrets, by guesses:\n";
    text += &histogram(&solution.histogram);
    text
}

pub fn openings(openings: &[Opening]) -> String {
    let mut rows = Vec::new();
    for (rank, opening) in (1usize..).zip(openings) {
        rows.push(vec![
            ("Rank", rank.to_string()),
            ("Opening", opening.first.to_string()),
            ("Total", opening.total_guesses.to_string()),
            ("Mean", format!("{:.3}", opening.mean)),
            ("Worst", opening.worst.to_string()),
        ]);
    }
    format!("\n{}", columns(rows, &["Opening"]))
}

pub fn advice(advice: &Advice) -> String {
    let mut text = String::new();
    if advice.widened {
        text += &format!("{WIDENED}\n");
    }
    text += &format!("{} remaining:", advice.remaining);
    for code in &advice.codes {
        text += &format!(" {code}");
    }
    if advice.remaining > advice.codes.len() + advice.withheld.unwrap_or(0) {
        text += " …";
    }
    if let Some(withheld) = advice.withheld {
        text += &format!(" ({} not shown)", counted(withheld, "offensive word"));
    }
    text.push('\n');
    if advice.in_time == Some(false) {
        let is_proven =
            advice.best.iter().flat_map(|guess| &guess.prospect).all(|prospect| prospect.exact);
        text += if is_proven {
            "No guess is sure to win in time"
        } else {
            "No sure win in time was found"
        };
        text += ", so the guesses are ranked as if there were no limit.\n";
    }
    if !advice.best.is_empty() {
        text.push('\n');
        text += &suggestions(advice);
    }
    text
}

/// A table of the best guesses.
fn suggestions(advice: &Advice) -> String {
    let mut rows = Vec::new();
    for suggestion in &advice.best {
        let mut notes = Vec::new();
        notes.extend(suggestion.tried.then_some("yours"));
        notes.extend((!suggestion.possible).then_some(PROBE));
        let mut row = vec![("Guess", suggestion.code.to_string())];
        if let Some(prospect) = &suggestion.prospect {
            notes.extend(prospect.total.is_none().then_some("may not win in time"));
            let cell = |figure: Option<String>| figure.unwrap_or_else(|| "-".to_owned());
            row.extend([
                ("Total", cell(prospect.total.map(|total| total.to_string()))),
                ("Expected", cell(prospect.expected.map(|mean| format!("{mean:.3}")))),
                ("Worst", cell(prospect.worst.map(|worst| worst.to_string()))),
            ]);
        }
        row.extend([
            ("Parts", suggestion.parts.to_string()),
            ("Largest", suggestion.largest.to_string()),
            ("Expected size", format!("{:.3}", suggestion.expected_size)),
            ("Bits", format!("{:.3}", suggestion.entropy)),
            ("", notes.join(", ")),
        ]);
        rows.push(row);
    }
    columns(rows, &["Guess", ""])
}

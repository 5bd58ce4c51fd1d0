//! Standings as a table for the terminal.

use comfy_table::{CellAlignment, Table, presets};

use super::faults;
use crate::text::printable;
use crate::tournament::{Figures, Standings};

pub fn table(standings: &Standings) -> String {
    let mut text = String::new();
    if !standings.rows.is_empty() {
        text += &(league_table(standings).trim_fmt() + "\n");
    }
    for player in &standings.disqualified {
        text += &format!("Disqualified: {} ({})\n", printable(&player.name), player.fault);
    }
    if !standings.complete {
        text += "Incomplete: some scheduled games have not been played.\n";
    }
    text
}

fn league_table(standings: &Standings) -> Table {
    let header =
        ["Rank", "Player", "Games", "Solved", "Guesses", "Mean", "95% interval", "Worst", "Faults"];
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header);
    for row in &standings.rows {
        let Figures::Guesses { solved, total_guesses, mean, interval: [low, high], worst } =
            row.figures;
        let faults = row.faults.iter().map(|(kind, count)| format!("{count} {kind}"));
        table.add_row([
            row.rank.to_string(),
            printable(&row.name),
            row.games.to_string(),
            solved.to_string(),
            total_guesses.to_string(),
            format!("{mean:.3}"),
            format!("{low:.3}-{high:.3}"),
            worst.to_string(),
            faults.collect::<Vec<_>>().join(", "),
        ]);
    }
    for (column, title) in table.column_iter_mut().zip(header) {
        column.set_padding((0, 2));
        if !matches!(title, "Player" | "Faults") {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table
}

/// Each player's first fault of each kind, with its evidence and hint.
pub fn first_faults(standings: &Standings) -> String {
    let paragraphs = standings.first_faults.iter().map(|first| {
        let (name, kind) = (printable(&first.name), first.fault.kind);
        format!(
            "\n{name}: {kind}, first in game {}\n{}",
            first.game,
            faults::explained(&first.fault)
        )
    });
    paragraphs.collect()
}

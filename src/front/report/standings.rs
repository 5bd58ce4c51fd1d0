//! Standings as text for the terminal.

use crate::base::text::{
    counted, figure, listed, named_or_counted, printable, ranking, to_three_decimals,
};
use crate::front::layout::columns;
use crate::referee::{History, labelled};
use crate::tournament::{Figures, FirstFault, KnockoutTable, Lead, Ranking, Row, Standings, Tally};

/// The titles of the columns that other layouts pick out.
pub mod title {
    pub const RANK: &str = "Rank";
    pub const PLAYER: &str = "Player";
    pub const MEAN: &str = "Mean";
    pub const MEAN_SCORE: &str = "Mean score";
    pub const RATING: &str = "Rating";
    pub const SHARE: &str = "Share";
    pub const INTERVAL: &str = "95% interval";
    pub const LEAD: &str = "Lead";
    pub const FAULTS: &str = "Faults";
}

pub fn table(standings: &Standings) -> String {
    let text = match &standings.ranking {
        Ranking::Rows(rows) => columns(
            rows.iter().map(|row| cells(row, rows)).collect(),
            &[title::PLAYER, title::LEAD, title::FAULTS],
        ),
        Ranking::Rounds(_) => knockout(standings),
    };
    text + &notes(standings)
}

/// A line for each thing that the table itself does not show.
pub fn notes(standings: &Standings) -> String {
    let mut text = String::new();
    for player in &standings.disqualified {
        let name = printable(&player.name);
        text += &format!("Disqualified: {name} ({}), for {}\n", player.fault, player.grounds);
    }
    if let Some(guesses) = standings.rows().iter().find_map(cost_of_unsolved_game) {
        text += &format!("An unsolved game counts as {guesses} guesses.\n");
    }
    for entrant in &standings.absent {
        text +=
            &format!("Nothing to run: {}{}\n", printable(&entrant.name), aside(&entrant.reason));
    }
    for (name, &games) in &standings.dead {
        text += &format!("{}: {}\n", printable(name), taken_for_dead(games));
    }
    let has_unranked = !standings.unranked.is_empty();
    if has_unranked {
        let names = printable(&listed(&standings.unranked, "and"));
        text += &format!("Unranked, for want of a game that counts: {names}\n");
    }
    let has_ratings =
        standings.rows().iter().any(|row| matches!(row.figures, Figures::Rating { .. }));
    if (has_unranked || has_ratings) && !standings.disqualified.is_empty() {
        text += "A game with a disqualified player counts for nobody. For a full schedule, play again without them.\n";
    }
    if !standings.complete {
        text += "Incomplete: some scheduled games have not been played, so no rank is final.\n";
    }
    text + &gaps(standings)
}

/// `None` unless the row has such a game.
fn cost_of_unsolved_game(row: &Row) -> Option<u16> {
    let Figures::Guesses { solved, worst, .. } = row.figures else { return None };
    (solved < row.games).then_some(worst)
}

/// In brackets after a space, unless it is empty.
pub fn aside(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(" ({})", printable(text)) }
}

pub fn taken_for_dead(games: u64) -> String {
    let games = counted(games as usize, "game");
    format!("It was taken for dead after {games}, and its other games count as forfeits.")
}

/// A line for each run of deals that has not been played.
pub fn gaps(standings: &Standings) -> String {
    let mut text = String::new();
    for gap in &standings.gaps {
        let [first, last] = gap.deals;
        let deals = if first == last {
            format!("deal {first}")
        } else {
            format!("deals {first} to {last}")
        };
        text += &format!("Missing: {deals}, for {}\n", named_or_counted(&gap.players, "player"));
    }
    text
}

/// The title and the text of each of a row's cells. All the `rows` of a table get the same titles.
pub fn cells(row: &Row, rows: &[Row]) -> Vec<(&'static str, String)> {
    let mut cells = vec![
        (title::RANK, row.rank.to_string()),
        (title::PLAYER, printable(&row.name)),
        ("Games", row.games.to_string()),
    ];
    match row.figures {
        Figures::Guesses { solved, total_guesses, mean, interval: [low, high], worst, .. } => {
            cells.push(("Solved", solved.to_string()));
            cells.push(("Guesses", total_guesses.to_string()));
            cells.push((title::MEAN, format!("{mean:.3}")));
            cells.push((title::INTERVAL, format!("{low:.3}-{high:.3}")));
            cells.push(("Worst", worst.to_string()));
        }
        Figures::Score { total_score, mean, interval: [low, high] } => {
            cells.push(("Total", to_three_decimals(total_score.get()).to_string()));
            cells.push((title::MEAN, format!("{mean:.3}")));
            let interval =
                if low.is_finite() { format!("{low:.3} to {high:.3}") } else { "unknown".into() };
            cells.push((title::INTERVAL, interval));
        }
        Figures::Share { tally, share, interval: [low, high], .. } => {
            cells.extend(tally_cells(tally));
            cells.push((title::SHARE, format!("{share:.3}")));
            cells.push((title::INTERVAL, format!("{low:.3}-{high:.3}")));
        }
        Figures::Rating { tally, rating, interval: [low, high], .. } => {
            cells.extend(tally_cells(tally));
            cells.push((title::RATING, rounded(rating).to_string()));
            cells.push((title::INTERVAL, format!("{} to {}", rounded(low), rounded(high))));
        }
    }
    if rows.iter().any(|row| row.mean_score.is_some()) {
        cells.push((title::MEAN_SCORE, row.mean_score.map(figure).unwrap_or_default()));
    }
    let decimals = if matches!(row.figures, Figures::Rating { .. }) { 0 } else { 3 };
    cells.push((title::LEAD, row.lead.map(|ahead| lead(ahead, decimals)).unwrap_or_default()));
    cells.push((title::FAULTS, row.faults_in_words()));
    cells
}

fn tally_cells(Tally { wins, draws, losses }: Tally) -> [(&'static str, String); 3] {
    [("Wins", wins.to_string()), ("Draws", draws.to_string()), ("Losses", losses.to_string())]
}

/// Such as "clear 0.905 ± 0.181". The margin is that on the side of no lead.
fn lead(Lead { is_clear, difference, interval: [low, _] }: Lead, decimals: usize) -> String {
    let verdict = if is_clear { "clear" } else { "unsure" };
    let mut text = format!("{verdict} {difference:.decimals$}");
    // A few equal leads have no spread, but that does not make their margin 0.
    let lacks_margin = !is_clear && low > 0.0;
    if low.is_finite() && !lacks_margin {
        text += &format!(" ± {:.decimals$}", difference - low);
    }
    text
}

/// The result is an integer, because a rounded float can print as "-0".
pub fn rounded(rating: f64) -> i64 {
    rating.round() as i64
}

/// A knockout's finished rounds, and then any that is still in play.
pub fn rounds_so_far(standings: &Standings) -> Vec<&[KnockoutTable]> {
    let rounds = standings.rounds().iter().chain([&standings.round_in_play]);
    rounds.map(Vec::as_slice).filter(|tables| !tables.is_empty()).collect()
}

fn knockout(standings: &Standings) -> String {
    let mut text = String::new();
    for (number, tables) in (1..).zip(rounds_so_far(standings)) {
        text += &format!("Round {number}\n");
        for (number, table) in (1..).zip(tables) {
            text += &format!("  Table {number}: {}\n", knockout_table(table));
        }
    }
    let mut place = 1;
    for rank in &standings.verdict.winners {
        let title = if place == 1 { "Winner".to_owned() } else { format!("Rank {place}") };
        text += &format!("{title}: {}\n", printable(&listed(rank, "and")));
        place += rank.len();
    }
    text
}

/// Such as "ann > bob = cy; dee is out by a fault".
pub fn knockout_table(table: &KnockoutTable) -> String {
    if table.is_bye() {
        return format!("{} has a bye", printable(&table.players[0]));
    }
    if table.is_waiting {
        return printable(&format!("{} have not finished", listed(&table.players, "and")));
    }
    let mut parts = Vec::new();
    let ranked = ranking(&table.ranks, |name| match (table.total(name), table.points.get(name)) {
        (Some(total), _) => format!("{name} ({total})"),
        (None, Some(points)) => format!("{name} ({points})"),
        (None, None) => name.clone(),
    });
    match table.ranks.iter().flatten().count() {
        0 => {}
        1 => parts.push(format!("{ranked} wins")),
        _ => parts.push(ranked),
    }
    if table.deals.len() > 1 {
        parts.push(format!("after {}", counted(table.deals.len(), "deal")));
    }
    let cheaters = cheaters(table);
    if !cheaters.is_empty() {
        let verb = if cheaters.len() == 1 { "is" } else { "are" };
        parts.push(format!("{} {verb} out by a fault", listed(cheaters, "and")));
    }
    printable(&parts.join("; "))
}

/// The players at a table who have no rank, because a fault put them out.
pub fn cheaters(table: &KnockoutTable) -> Vec<&String> {
    let is_ranked = |player: &String| table.ranks.iter().any(|rank| rank.contains(player));
    table.players.iter().filter(|player| !is_ranked(player)).collect()
}

/// Each player's first fault of each kind, and how to make it happen again.
pub fn first_faults(standings: &Standings) -> String {
    let mut text = String::new();
    for first in &standings.first_faults {
        text += &first_fault(first);
        if let Some(history) = &first.fault.history {
            text += &labelled("again:", &way_to_repeat(history));
        }
    }
    text
}

/// With its evidence and hint.
pub fn first_fault(FirstFault { name, game, fault }: &FirstFault) -> String {
    format!("\n{}: {}, first in game {game}\n{}", printable(name), fault.kind, fault.explained())
}

fn way_to_repeat(history: &History) -> String {
    let same = "With the same seed, settings and any journal, use";
    match history {
        History { games: Some(game), .. } if game.is_one_game() => format!("{same} --only {game}"),
        History { games: Some(games), .. } => format!("{same} --only {games} --jobs 1"),
        History { input: Some(_), .. } => "Its feedback page has the lines that it read.".into(),
        _ => format!("{same} --trace DIR, and feed the bot what it read."),
    }
}

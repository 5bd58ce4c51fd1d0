//! A page for each entrant: its own figures, faults and hints. It never holds the seed.

use serde_json::Value;

use super::inputs::Inputs;
use super::reviewed::Reviewed;
use super::standings::{aside, cells, first_fault, taken_for_dead, title};
use crate::base::FileStems;
use crate::base::text::{counted, printable};
use crate::config::{Plays, Terms, flag_name};
use crate::front::layout;
use crate::front::review::Reviews;
use crate::front::review::text::{best_play, costliest, luck_free_mean};
use crate::tournament::{Entrant, Figures, KnockoutTable, Plan, Results, Row, Status};

/// All that the pages are made from.
pub struct Feedback<'a> {
    pub results: &'a Results,
    pub reviews: Option<&'a Reviews>,
}

impl Feedback<'_> {
    /// Each page's file name and text.
    pub fn pages(&self) -> Vec<(String, String)> {
        let statuses = self.results.standings.statuses(&self.results.plan);
        let entrants = self.results.plan.entrants.iter().zip(statuses);
        self.pages_with(
            entrants.map(|(entrant, status)| {
                (entrant, status_line(entrant, &status, &self.results.plan))
            }),
        )
    }

    /// A page for each of these entrants, which opens with the verdict on it.
    pub fn pages_with<'e>(
        &self,
        verdicts: impl Iterator<Item = (&'e Entrant, String)>,
    ) -> Vec<(String, String)> {
        let mut stems = FileStems::default();
        let mut pages = Vec::new();
        for (entrant, verdict) in verdicts {
            let file = stems.claim(&entrant.name, "") + ".txt";
            let title = printable(&format!("{}: {}", entrant.name, self.results.plan.game));
            let figures = self.figures(&entrant.name);
            let troubles = self.troubles(entrant, &file);
            pages.push((file, format!("{title}\n\n{verdict}{figures}{troubles}")));
        }
        pages
    }

    fn figures(&self, name: &String) -> String {
        let mut text = String::new();
        if let Some(times) = self.results.notes[name].slow_times() {
            text += &format!("Time: {times}\n");
        }
        if let Some(row) = self.results.standings.row(name) {
            text += &row_figures(row);
        }
        for (number, tables) in (1..).zip(self.results.standings.rounds()) {
            if let Some(table) = tables.iter().find(|table| table.players.contains(name)) {
                text += &format!("Round {number}: {}\n", result_at(table, name));
            }
        }
        if let Some(&games) = self.results.standings.dead.get(name) {
            text += &format!("\n{}\n", taken_for_dead(games));
            return text;
        }
        match (Reviewed::of(name, self.results, self.reviews), self.reviews) {
            (Reviewed::Yes(own), Some(reviews)) => {
                text += &format!("\n{}. {}\n", luck_free_mean(own), best_play(reviews));
                text += &costliest(&own.costliest);
            }
            (Reviewed::No(reason), _) => text += &format!("\n{reason}\n"),
            _ => {}
        }
        text
    }

    /// Its faults and warnings. `file` is the page's own name.
    fn troubles(&self, entrant: &Entrant, file: &str) -> String {
        let mut text = String::new();
        let mut inputs = Inputs::new(entrant, self.results.root.as_ref(), file);
        for first in
            self.results.standings.first_faults.iter().filter(|first| first.name == entrant.name)
        {
            text += &first_fault(first);
            text += &inputs.add(&first.fault.kind.to_string(), first.fault.history.as_deref());
        }
        let has_faults = !text.is_empty();
        if has_faults && !self.results.standings.complete {
            text += "\nSome games are missing here, and an earlier fault may be among them.\n";
        }
        for warning in self.results.notes[&entrant.name].warnings.values() {
            text += &format!("\nWarning: {}\n", printable(&warning.message));
            text += &inputs.add(&warning.kind, warning.history.as_deref());
        }
        if has_faults {
            let check = check_command(&self.results.plan, entrant);
            text += &format!("\nTo test your bot's protocol: {check}\n");
        }
        text + &inputs.appendix()
    }
}

/// Such as "rank 2 at a table of 4".
fn result_at(table: &KnockoutTable, name: &String) -> String {
    if table.is_bye() {
        return "a bye".to_owned();
    }
    let seats = table.players.len();
    match table.ranks.iter().position(|rank| rank.contains(name)) {
        Some(index) => format!("rank {} at a table of {seats}", index + 1),
        None => format!("a fault at a table of {seats}"),
    }
}

/// The command has the tournament's rules, clock and sandbox, so that it finds the same faults.
fn check_command(plan: &Plan, entrant: &Entrant) -> String {
    if entrant.needs_the_root() {
        return "pegboard check ASSIGNMENT.toml --player YOUR-FOLDER".to_owned();
    }
    let mut command = format!("pegboard check {}", game_and_rules(plan));
    if let Some(breaker) = plan.game.breaker.as_deref() {
        command += &format!(" --role maker --breaker {}", shell_words::quote(breaker));
    }
    let terms =
        Terms { clock: plan.clock_of(entrant), sandbox: plan.has_sandbox(), ..plan.terms.clone() };
    for (flag, value) in terms.by_flag() {
        command += &match value {
            // A check forgives nothing, and has a limit on memory only in a sandbox.
            _ if flag == "retries" || (flag == "memory" && !terms.sandbox) => continue,
            _ if flag == "opening" && plan.opening() == plan.game.usual_opening() => continue,
            _ if flag == "opening" => as_flag(&flag, &plan.opening().into()),
            Value::Bool(false) => continue,
            value => as_flag(&flag, &value),
        };
    }
    printable(&command) + " --player 'YOUR COMMAND'"
}

fn game_and_rules(plan: &Plan) -> String {
    if let Some(program) = plan.game.program.as_ref() {
        return program.arguments(&plan.rules);
    }
    let mut words = plan.game.to_string();
    for (key, value) in plan.rules.iter() {
        words += &as_flag(&flag_name(key), value);
    }
    words
}

/// With a space in front.
fn as_flag(flag: &str, value: &Value) -> String {
    match value {
        Value::Null => format!(" --{flag} none"),
        Value::Bool(true) => format!(" --{flag}"),
        Value::Bool(false) => format!(" --no-{flag}"),
        Value::Array(_) => format!(" --{flag} FILE"),
        Value::String(text) => format!(" --{flag} {}", shell_words::quote(text)),
        number => format!(" --{flag} {number}"),
    }
}

fn status_line(entrant: &Entrant, status: &Status, plan: &Plan) -> String {
    let mut line = format!("Status: {}", status.word);
    if let Some(rank) = status.rank {
        line += &format!(", rank {rank} of {}", counted(plan.players().len(), "entrant"));
    } else if let Some(fault) = status.fault {
        line += &format!(" ({fault})");
    } else if let Plays::Missing(reason) = &entrant.plays {
        line += &aside(reason);
    }
    line + "\n"
}

fn row_figures(row: &Row) -> String {
    // The page already has the name and the rank, and a lead tells of another player.
    const LEFT_OUT: [&str; 3] = [title::RANK, title::PLAYER, title::LEAD];
    let mut text = String::new();
    for (title, cell) in cells(row, std::slice::from_ref(row)) {
        if !LEFT_OUT.contains(&title) && !cell.is_empty() {
            text += &format!("{title}: {cell}\n");
        }
    }
    for (baseline, pairing) in &row.pairings {
        text += &format!("Against {}: {}\n", printable(baseline), pairing.tally);
    }
    if let Figures::Guesses { histogram, solved: 1.., .. } = &row.figures {
        text += &format!("\nGames solved, by guesses:\n{}", layout::histogram(histogram));
    }
    text
}

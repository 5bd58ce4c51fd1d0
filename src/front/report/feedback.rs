//! A page for each entrant: its own figures, faults and hints. It never holds the seed.

use std::collections::HashMap;
use std::time::Duration;

use serde_json::Value;

use super::inputs::Inputs;
use super::standings::{aside, cells, first_fault, taken_for_dead, title};
use crate::base::file_stems::FileStems;
use crate::base::text::{counted, printable};
use crate::front::layout;
use crate::front::review::Reviews;
use crate::front::review::text::{best_play, costliest, luck_free_mean};
use crate::referee::Times;
use crate::tournament::journal::Archive;
use crate::tournament::{Entrant, Figures, KnockoutTable, Plan, Plays, Row, Standings, Status};

/// All that the pages are made from.
pub struct Feedback<'a> {
    plan: &'a Plan,
    archive: &'a Archive,
    standings: &'a Standings,
    reviews: Option<&'a Reviews>,
    times: HashMap<&'a str, Times>,
}

impl<'a> Feedback<'a> {
    pub fn new(
        plan: &'a Plan,
        archive: &'a Archive,
        standings: &'a Standings,
        reviews: Option<&'a Reviews>,
    ) -> Self {
        Self { plan, archive, standings, reviews, times: archive.times() }
    }

    /// Each page's file name and text.
    pub fn pages(&self) -> Vec<(String, String)> {
        let statuses = self.standings.statuses(self.plan);
        let entrants = self.plan.entrants.iter().zip(statuses);
        self.pages_with(
            entrants.map(|(entrant, status)| (entrant, status_line(entrant, &status, self.plan))),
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
            let title = printable(&format!("{}: {}", entrant.name, self.plan.game));
            let results = self.results(&entrant.name);
            let troubles = self.troubles(entrant, &file);
            pages.push((file, format!("{title}\n\n{verdict}{results}{troubles}")));
        }
        pages
    }

    fn results(&self, name: &String) -> String {
        let mut text = String::new();
        if let Some(times) = self.times.get(name.as_str()) {
            text += &format!("Time: {times}\n");
        }
        if let Some(row) = self.standings.row(name) {
            text += &figures(row);
        }
        for (number, tables) in (1..).zip(self.standings.rounds()) {
            if let Some(table) = tables.iter().find(|table| table.players.contains(name)) {
                text += &format!("Round {number}: {}\n", result_at(table, name));
            }
        }
        if let Some(&games) = self.standings.dead.get(name) {
            text += &format!("\n{}\n", taken_for_dead(games));
        } else if let Some(reviews) = self.reviews
            && let Some(own) = reviews.of(name)
            && !self.standings.verdict.cheaters.contains(name)
        {
            text += &format!("\n{}. {}\n", luck_free_mean(own), best_play(reviews));
            text += &costliest(&own.costliest);
        }
        text
    }

    /// Its faults and warnings. `file` is the page's own name.
    fn troubles(&self, entrant: &Entrant, file: &str) -> String {
        let mut text = String::new();
        let mut inputs = Inputs::new(entrant, file);
        for first in self.standings.first_faults.iter().filter(|first| first.name == entrant.name) {
            text += &first_fault(first);
            text += &inputs.add(&first.fault.kind.to_string(), first.fault.history.as_deref());
        }
        let has_faults = !text.is_empty();
        for warning in self.archive.warnings(&entrant.name) {
            text += &format!("\nWarning: {}\n", printable(&warning.message));
            text += &inputs.add(&warning.kind, warning.history.as_deref());
        }
        if has_faults {
            let check = check_command(self.plan);
            text += &format!("\nTo test your bot's protocol: {check} --player 'YOUR COMMAND'\n");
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
fn check_command(plan: &Plan) -> String {
    let mut command = format!("pegboard check {}", game_and_rules(plan));
    if let Some(breaker) = plan.game.breaker.as_deref() {
        command += &format!(" --role maker --breaker {}", shell_words::quote(breaker));
    }
    command += &format!(" --move-time {}", time_limit(plan.clock.move_time));
    command += &format!(" --start-time {}", time_limit(plan.clock.start_time));
    if plan.sandbox {
        command += " --sandbox";
    }
    if let Some(memory) = plan.memory {
        command += &format!(" --memory {memory}");
    }
    printable(&command)
}

fn game_and_rules(plan: &Plan) -> String {
    if let Some(program) = plan.game.program.as_ref() {
        return program.arguments(&plan.rules);
    }
    let mut words = plan.game.to_string();
    for (key, value) in plan.rules.iter() {
        let flag = key.replace('_', "-");
        words += &match value {
            Value::Bool(true) => format!(" --{flag}"),
            Value::Bool(false) => format!(" --no-{flag}"),
            Value::Array(_) => format!(" --{flag} FILE"),
            Value::String(text) => format!(" --{flag} {}", shell_words::quote(text)),
            number => format!(" --{flag} {number}"),
        };
    }
    words
}

/// A limit as one word of a command, such as "1s500ms".
fn time_limit(limit: Option<Duration>) -> String {
    match limit {
        Some(time) => humantime::format_duration(time).to_string().replace(' ', ""),
        None => "none".to_owned(),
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

fn figures(row: &Row) -> String {
    // The page already has the name and the rank, and a lead tells of another player.
    const LEFT_OUT: [&str; 3] = [title::RANK, title::PLAYER, title::LEAD];
    let mut text = String::new();
    for (title, cell) in cells(row) {
        if !LEFT_OUT.contains(&title) && !cell.is_empty() {
            text += &format!("{title}: {cell}\n");
        }
    }
    if let Figures::Guesses { histogram, solved: 1.., .. } = &row.figures {
        text += &format!("\nGames solved, by guesses:\n{}", layout::histogram(histogram));
    }
    text
}

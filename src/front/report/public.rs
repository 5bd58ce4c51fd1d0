//! Copies journals with only what anybody may see, and perhaps with other names.
//!
//! A report is then made from the copies, so no part of it can show what was left out. A public copy
//! has only the fields that are listed here, so a new field stays private until it is added.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::spreadsheet::roster_titles;
use crate::base::files;
use crate::base::files::shown;
use crate::base::log::LogLines;
use crate::base::text::{listed, one_per_line, quoted};
use crate::class::roster;
use crate::games::SEATS_KEY;
use crate::tournament::{Plan, Results};

/// The standings cannot be worked out without the `seed`, but do not show it.
const OF_A_HEADER: &[&str] = &[
    "type",
    "version",
    "words",
    "secrets",
    "game",
    "breaker",
    "seed",
    "format",
    "deals",
    "tie_deals",
    "shard",
    "share",
    "only",
    "opening",
    "clock",
    "max_faults",
    "sandbox",
    "class_sandbox",
    "memory",
    "fresh",
    "graded",
    "rules",
];
/// Nobody can tell which of a program's rules or arguments are secret, so it keeps none.
const OF_A_PROGRAM: &[&str] = &["name", "seats", "better", "rank_by", "forfeit_score"];
/// Its players have been shown all of its games, so the `story` of each is public too.
const OF_AN_OPEN_PROGRAM: &[&str] = &["open", "about", "seat_names", "symbols"];
const OF_AN_ENTRANT: &[&str] = &["name", "builtin", "baseline", "series"];
const OF_A_GAME: &[&str] = &["type", "game", "deal", "players", "outcome", "scores"];
const OF_AN_EVENT: &[&str] = &["seat", "played", "opening", "ms", "start_ms"];

/// Returns the paths of the copies, which are in `folder`. The names become the cells of `column`.
pub fn copies(
    journals: &[PathBuf],
    results: &Results,
    column: Option<&str>,
    folder: &Path,
) -> Result<Vec<PathBuf>> {
    let mut aliases = HashMap::new();
    if let Some(column) = column {
        // One who has left is not shown, but must not be taken for whoever now has its name.
        let all = results.notes.keys().enumerate();
        aliases.extend(all.map(|(number, name)| (name.clone(), format!("\0{number}"))));
        aliases.extend(names(&results.plan, column)?);
    }
    let mut copies = Vec::new();
    for journal in journals {
        let path = folder.join(copies.len().to_string());
        copy(journal, &path, &aliases)
            .with_context(|| format!("no temporary copy of {} can be made", shown(journal)))?;
        copies.push(path);
    }
    Ok(copies)
}

fn copy(journal: &Path, path: &Path, aliases: &HashMap<String, String>) -> Result<()> {
    let mut lines = LogLines::new(files::open(journal)?);
    let mut copy = BufWriter::new(File::create(path)?);
    let mut is_open = false;
    while lines.advance()? {
        let mut whole: Value = serde_json::from_slice(lines.bytes())?;
        is_open |= whole["type"] == "header" && whole["program"]["open"] == true;
        if let Some(mut line) = public_line(&whole) {
            if let Some(story) = whole.get_mut("story").filter(|_| is_open) {
                line["story"] = story.take();
            }
            rename_all(&mut line, aliases);
            writeln!(copy, "{line}")?;
        }
    }
    Ok(copy.flush()?)
}

fn public_line(line: &Value) -> Option<Value> {
    let each = |key: &str, public: fn(&Value) -> Value| {
        Value::from_iter(line[key].as_array().into_iter().flatten().map(public))
    };
    let (mut public, key, items) = match line["type"].as_str()? {
        "header" => (public_header(line), "entrants", each("entrants", public_entrant)),
        "amendment" => {
            (only(line, &["type", "redo", "games"]), "entrants", each("entrants", public_entrant))
        }
        "game" => (only(line, OF_A_GAME), "moves", each("moves", public_event)),
        "redo" => return Some(only(line, &["type", "games"])),
        _ => return None,
    };
    public[key] = items;
    Some(public)
}

fn public_header(header: &Value) -> Value {
    let mut public = only(header, OF_A_HEADER);
    if let Some(program) = header.get("program").filter(|program| program.is_object()) {
        let more = if program["open"] == true { OF_AN_OPEN_PROGRAM } else { &[] };
        public["program"] = only(program, &[OF_A_PROGRAM, more].concat());
        public["program"]["command"] = json!(["COMMAND"]);
        public["rules"] = only(&header["rules"], &[SEATS_KEY]);
    }
    public
}

fn public_entrant(entrant: &Value) -> Value {
    let mut public = only(entrant, OF_AN_ENTRANT);
    if entrant.get("missing").is_some() {
        public["missing"] = "".into();
    } else if entrant.get("builtin").is_none() {
        public["command"] = json!([]);
    }
    public
}

/// Messages and hints quote the bot, so only the kind of an error or a fault is kept.
fn public_event(event: &Value) -> Value {
    let mut public = only(event, OF_AN_EVENT);
    if let Some(fault) = event.get("ejected") {
        public["ejected"] = json!({ "fault": fault["fault"], "message": "", "hint": "" });
    } else if let Some(refused) = event.get("illegal") {
        public["illegal"] =
            json!({ "action": refused["action"], "error": refused["error"], "message": "" });
    } else if let Some(refused) = event.get("unreadable") {
        public["unreadable"] = json!({ "line": "", "error": refused["error"], "message": "" });
    }
    public
}

fn only(object: &Value, keys: &[&str]) -> Value {
    Value::from_iter(keys.iter().filter_map(|&key| Some((key, object.get(key)?.clone()))))
}

fn rename_all(line: &mut Value, aliases: &HashMap<String, String>) {
    let rename = |name: Option<&mut Value>| {
        if let Some(Value::String(name)) = name
            && let Some(alias) = aliases.get(name)
        {
            name.clone_from(alias);
        }
    };
    rename(line.get_mut("name"));
    for key in ["players", "redo"] {
        items(line, key).for_each(|name| rename(Some(name)));
    }
    items(line, "entrants").for_each(|entrant| rename(entrant.get_mut("name")));
    items(line, "games").for_each(|game| rename(game.get_mut(1)));
}

fn items<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// Each entrant's name, with its cell in `column`. A baseline keeps its name.
fn names(plan: &Plan, column: &str) -> Result<Vec<(String, String)>> {
    let titles = roster_titles(plan);
    if !titles.iter().any(|title| title.to_lowercase() == column.trim().to_lowercase()) {
        ensure!(
            !titles.is_empty(),
            "--names needs a roster with a column of its own, and this tournament had none; add it, \
             and run the tournament's command again"
        );
        let titles = listed(titles.into_iter().map(quoted), "or");
        bail!("the roster had no column {}; choose {titles}", quoted(column));
    }
    let mut names = Vec::new();
    let mut owners = HashMap::new();
    let mut mistakes = Vec::new();
    for entrant in &plan.entrants {
        let own = &entrant.name;
        let is_baseline = entrant.is_baseline || entrant.copy_of.is_some();
        let shown = if is_baseline { Some(own.as_str()) } else { roster::cell(entrant, column) };
        match shown {
            None => mistakes.push(format!("{} has no {}", quoted(own), quoted(column))),
            Some(name) => {
                if let Some(other) = owners.insert(name, own) {
                    mistakes.push(format!(
                        "{} and {} would both be {}",
                        quoted(other),
                        quoted(own),
                        quoted(name)
                    ));
                }
                names.push((own.clone(), name.to_owned()));
            }
        }
    }
    let fix = "All but the baselines need a row with a text of their own there. Mend the roster, and \
               run the tournament again with its journal, which plays nothing anew.";
    ensure!(mistakes.is_empty(), "{}\n{fix}", one_per_line(&mistakes));
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_that_is_not_listed_is_left_out_at_every_depth() {
        let refused = json!({ "action": 1, "error": "illegal-move", "new": "private" });
        let event = json!({ "seat": 0, "illegal": refused, "new": "private" });
        let entrant = json!({ "name": "a", "command": ["private"], "new": "private" });
        for kind in ["header", "amendment", "game", "redo", "a-new-kind"] {
            let line =
                json!({ "type": kind, "entrants": [entrant], "moves": [event], "new": "private" });
            let public = public_line(&line);
            assert_eq!(public.is_some(), kind != "a-new-kind");
            assert!(!json!(public).to_string().contains("private"), "{public:?}");
        }
    }
}

//! The entrants of a tournament file, in the order in which they sign up.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::commands::Commands;
use super::folders::Finding;
use super::roster;
use super::roster::{CommandColumn, Student};
use super::submissions::Submissions;
use crate::base::Observer;
use crate::base::files::real_path;
use crate::base::text::quoted;
use crate::config::{Mistakes, Placed, PlayerTable, Plays, RunDescription, Tables, without_root};
use crate::process::copies::Arrangement;
use crate::tournament::{Entrant, entrants_of_flags};

/// The file's come in its order, and those of the flags last.
pub fn entrants(
    description: &RunDescription,
    mistakes: &mut Mistakes,
    observer: &dyn Observer,
) -> Result<Vec<Entrant>> {
    let (Tables { players, roster, submissions, .. }, base) =
        (&description.tables, description.base());
    let commands = Commands::new(description, mistakes);
    let mut by_line = Vec::new();
    for Placed { value, place } in players {
        match of_table(value, &commands, base) {
            Ok(entrant) => by_line
                .push((place.line, vec![Entrant { origin: Some(place.to_string()), ..entrant }])),
            Err(problem) => mistakes.add(place, problem),
        }
    }

    let handed_in = submissions.as_ref().and_then(|Placed { value, place }| {
        Submissions::read(value, base, observer)
            .map_err(|problem| mistakes.add(place, problem))
            .ok()
    });
    if let Some(Placed { value, place }) = roster {
        match of_roster(&base.join(value), handed_in.as_ref(), &commands, description, observer) {
            Ok(students) => by_line.push((place.line, students)),
            Err(mistake) => mistakes.add_under(place, mistake),
        }
    } else if let (Some(handed_in), Some(Placed { place, .. })) = (handed_in, submissions) {
        if !commands.are_any_known() {
            let fix = "add a [[language]], or a `command` under [defaults]";
            mistakes.add(place, format!("nothing says how to run the `submissions`; {fix}"));
        }
        let students =
            handed_in.entrants(place).into_iter().map(|student| commands.complete(student));
        by_line.push((place.line, students.collect()));
    }

    by_line.sort_by_key(|&(line, _)| line);
    let mut entrants = Vec::from_iter(by_line.into_iter().flat_map(|(_, entrants)| entrants));
    copy_own_folders(&mut entrants, description, |entrant| entrant.is_foreign);
    for entrant in entrants_of_flags(&description.settings.players)? {
        let entrant = commands.complete(as_seen_from(base, entrant)?);
        entrants.push(Entrant { is_copied: entrant.is_foreign && entrant.has_files(), ..entrant });
    }
    Ok(entrants)
}

/// Has each `chosen` entrant play from a copy, unless its folder is the default one, or holds the
/// tournament file or another's folder.
pub fn copy_own_folders(
    entrants: &mut [Entrant],
    description: &RunDescription,
    chosen: impl Fn(&Entrant) -> bool,
) {
    let folder_of = |entrant: &Entrant| real_path(&entrant.folder(description.base()));
    let mut shared = HashSet::new();
    shared.extend(description.root().path().ancestors().map(Path::to_owned));
    for folder in entrants.iter().map(folder_of) {
        shared.extend(folder.ancestors().skip(1).map(Path::to_owned));
    }
    for entrant in entrants.iter_mut().filter(|entrant| entrant.has_files() && chosen(entrant)) {
        let is_own =
            entrant.dir != description.tables.defaults.dir && !shared.contains(&folder_of(entrant));
        entrant.is_copied |= is_own || entrant.arrangement != Arrangement::default();
    }
}

/// Its own `read` and `env` are added to the defaults.
fn of_table(table: &PlayerTable, commands: &Commands, base: &Path) -> Result<Entrant> {
    let name = table.name.as_deref().unwrap_or_default();
    let own = Entrant::new(name, table.command.clone().unwrap_or_default());
    let mut entrant =
        commands.complete(Entrant { dir: table.dir.clone(), build: table.build.clone(), ..own });
    entrant.grants.read.extend(table.read.iter().map(|path| base.join(without_root(path))));
    entrant.grants.env.extend(table.env.iter().cloned());
    entrant.grants.network = table.network.unwrap_or(entrant.grants.network);
    entrant.thinking = table.thinking_time().or(entrant.thinking);
    entrant.is_baseline = table.baseline.unwrap_or(entrant.is_baseline);

    let may_have_language = commands.has_languages() && entrant.dir.is_some() && !name.is_empty();
    if entrant.is_missing() && table.command.is_none() && !may_have_language {
        bail!("the player {} has no `command`; add one", quoted(name));
    }
    if name.is_empty() {
        entrant.name = table.command.as_ref().unwrap_or(&entrant.plays).default_name().to_owned();
    }
    Ok(entrant)
}

fn of_roster(
    path: &Path,
    handed_in: Option<&Submissions>,
    commands: &Commands,
    description: &RunDescription,
    observer: &dyn Observer,
) -> Result<Vec<Entrant>> {
    let is_optional = commands.are_any_known() || handed_in.is_some();
    let column = if is_optional { CommandColumn::Optional } else { CommandColumn::Required };
    let roster = roster::read(path, &description.tables.columns, column)?;
    for warning in &roster.warnings {
        observer.warn(warning);
    }
    let Some(handed_in) = handed_in else {
        return Ok(roster.students.into_iter().map(|row| commands.complete(row.entrant)).collect());
    };
    let findings = handed_in.find_folders(&roster.students, description.base(), observer);
    let mut students = Vec::new();
    for (Student { entrant, .. }, finding) in roster.students.into_iter().zip(findings) {
        students.push(match finding {
            Finding::Folder(dir) => commands.complete(Entrant { dir: Some(dir), ..entrant }),
            _ if matches!(entrant.plays, Plays::BuiltIn(_)) => entrant,
            Finding::Nothing => Entrant { plays: handed_in.has_nothing(), ..entrant },
            Finding::Doubt(folders) => {
                let plays = handed_in.has_one_of(folders, &entrant);
                Entrant { plays, dir: None, is_in_doubt: true, ..entrant }
            }
        });
    }
    Ok(students)
}

/// A player that is named by a flag runs here, and not in the file's folder. If it is a folder, it
/// is run as a submission is.
fn as_seen_from(base: &Path, mut entrant: Entrant) -> Result<Entrant> {
    let mut folder = PathBuf::from(".");
    if let Plays::Command(words) = &entrant.plays
        && Path::new(&words.join(" ")).is_dir()
    {
        folder = words.join(" ").into();
        let folder_name = folder.canonicalize()?.file_name().map(|name| name.display().to_string());
        if entrant.name == entrant.plays.default_name() {
            entrant.name = folder_name.unwrap_or(entrant.name);
        }
        entrant = Entrant { plays: Plays::default(), is_foreign: true, ..entrant };
    } else if base == Path::new("") {
        return Ok(entrant);
    }
    entrant.dir = Some(std::path::absolute(folder)?.display().to_string());
    Ok(entrant)
}

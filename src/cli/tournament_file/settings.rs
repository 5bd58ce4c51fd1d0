//! Reads the settings of the tournament itself, which are the flags of `match` under the same names.

use std::path::{Path, PathBuf};

use super::source::{BadLine, Entry};
use crate::base::files::shown;
use crate::cli::flags::Flags;
use crate::cli::values;
use crate::referee::FaultKind;

type Reader = fn(&mut Flags, Entry) -> Result<(), BadLine>;

const SETTINGS: &[(&str, Reader)] = &[
    ("games", |flags, entry| set(&mut flags.games, entry.parsed(values::games).map(Some))),
    ("all-secrets", |flags, entry| set(&mut flags.all_secrets, entry.boolean())),
    ("secret", |flags, entry| set(&mut flags.secret, entry.text().map(Some))),
    ("format", |flags, entry| set(&mut flags.format, entry.parsed(values::format).map(Some))),
    ("role", |flags, entry| set(&mut flags.roles.role, entry.parsed(values::role).map(Some))),
    ("breaker", |flags, entry| set(&mut flags.roles.breaker, entry.text().map(Some))),
    ("seed", |flags, entry| set(&mut flags.seed, entry.text().map(Some))),
    ("seed-file", |flags, entry| set(&mut flags.seed_file, entry.path().map(Some))),
    ("jobs", |flags, entry| set(&mut flags.jobs, entry.parsed(values::jobs).map(Some))),
    ("move-time", |flags, entry| {
        set(&mut flags.clock.move_time, entry.parsed(values::time_limit).map(Some))
    }),
    ("start-time", |flags, entry| {
        set(&mut flags.clock.start_time, entry.parsed(values::time_limit).map(Some))
    }),
    ("retries", |flags, entry| set(&mut flags.retries, entry.parsed(values::retries).map(Some))),
    ("max-faults", |flags, entry| {
        set(&mut flags.max_faults, entry.parsed(values::fault_limit).map(Some))
    }),
    ("journal", |flags, entry| set(&mut flags.journal, journal_path(entry).map(Some))),
    ("redo", |flags, entry| set(&mut flags.redo, entry.texts())),
    ("redo-faults", |flags, entry| set(&mut flags.redo_faults, fault_kinds(entry))),
    ("shard", |flags, entry| set(&mut flags.shard, entry.parsed(str::parse).map(Some))),
    ("only", |flags, entry| set(&mut flags.only, entry.parsed(str::parse).map(Some))),
    ("trace", |flags, entry| set(&mut flags.trace, entry.path().map(Some))),
    ("sandbox", |flags, entry| set(&mut flags.sandbox, entry.boolean())),
    ("memory", |flags, entry| set(&mut flags.memory, entry.parsed(values::memory_mib).map(Some))),
    ("fresh", |flags, entry| set(&mut flags.fresh, entry.boolean())),
    ("build-time", |flags, entry| {
        set(&mut flags.build_time, entry.parsed(values::time_limit).map(Some))
    }),
    ("build-only", |flags, entry| set(&mut flags.build_only, entry.boolean())),
    ("no-build", |flags, entry| set(&mut flags.no_build, entry.boolean())),
    ("json", |flags, entry| set(&mut flags.json, entry.boolean())),
];

pub fn keys() -> impl Iterator<Item = &'static str> {
    SETTINGS.iter().map(|&(key, _)| key)
}

fn set<T>(flag: &mut T, value: Result<T, BadLine>) -> Result<(), BadLine> {
    *flag = value?;
    Ok(())
}

pub fn read(flags: &mut Flags, entry: Entry) -> Result<(), BadLine> {
    if let Some((_, reader)) = SETTINGS.iter().find(|(key, _)| *key == entry.key) {
        reader(flags, entry)?;
    }
    if entry.key.starts_with("seed") && flags.seed.is_some() && flags.seed_file.is_some() {
        return Err(entry.blame("keep only one of `seed` and `seed-file`"));
    }
    if ["games", "all-secrets", "secret"].contains(&entry.key) && flags.ways_to_deal() > 1 {
        return Err(entry.blame("keep only one of `games`, `all-secrets` and `secret`"));
    }
    Ok(())
}

fn fault_kinds(entry: Entry) -> Result<Vec<FaultKind>, BadLine> {
    let list = entry.texts()?.join(",");
    let names = list.split(',').filter(|name| !name.is_empty());
    let kinds: Result<_, _> = names.map(values::fault_kind).collect();
    kinds.map_err(|fix| entry.blame(format!("`redo-faults` names an unknown fault; {fix}")))
}

fn journal_path(entry: Entry) -> Result<PathBuf, BadLine> {
    let path = entry.path()?;
    if let Some(folder) = path.parent()
        && folder != Path::new("")
        && !folder.is_dir()
    {
        return Err(entry.blame(format!("there is no folder {}; make it first", shown(folder))));
    }
    Ok(path)
}

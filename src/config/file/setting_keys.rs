//! Turns a file's key into the flag of the same name, so that the two take the same values.

use std::any::TypeId;
use std::error::Error;
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::Result;
use clap::{Arg, ArgAction, Command, CommandFactory};

use super::source::KeyValue;
use crate::config::flags::{Typed, name};
use crate::config::settings::RunSettings;

static SETTINGS: LazyLock<Command> = LazyLock::new(RunSettings::command);

pub fn names() -> impl Iterator<Item = &'static str> {
    SETTINGS.get_arguments().map(name)
}

pub fn flag_named(wanted: &str) -> Option<&'static Arg> {
    SETTINGS.get_arguments().find(|flag| name(flag) == wanted)
}

/// Whether only one of the two flags can be given. A flag that cannot be repeated is its own rival.
pub fn are_rivals(one: &str, other: &str) -> bool {
    let (Some(one), Some(other)) = (flag_named(one), flag_named(other)) else { return false };
    let excludes = |one, other| SETTINGS.get_arg_conflicts_with(one).contains(&other);
    let is_list = matches!(one.get_action(), ArgAction::Append);
    (one == other && !is_list) || excludes(one, other) || excludes(other, one)
}

/// A switch that is `false` stands for its `no-` flag if it has one, and a list for several.
pub fn as_flags(key: KeyValue, flag: &Arg) -> Result<Vec<Typed>> {
    let typed = |value| Typed { flag: name(flag).to_owned(), value };
    let items = match flag.get_action() {
        ArgAction::SetTrue if key.boolean()? => return Ok(vec![typed(None)]),
        ArgAction::SetTrue => {
            let opposite = flag_named(&format!("no-{}", name(flag)));
            let typed = opposite.map(|flag| Typed { flag: name(flag).to_owned(), value: None });
            return Ok(Vec::from_iter(typed));
        }
        ArgAction::Append => key.items(),
        _ => vec![key],
    };
    let is_path = flag.get_value_parser().type_id() == TypeId::of::<PathBuf>();
    let mut flags = Vec::new();
    for item in items {
        flags.push(typed(Some(if is_path { item.path()?.into() } else { item.text()?.into() })));
    }
    match SETTINGS.clone().try_get_matches_from(flags.iter().map(Typed::argument)) {
        Ok(_) => Ok(flags),
        Err(error) => {
            Err(key.wrong(error.source().map_or("fill it in".to_owned(), ToString::to_string)))
        }
    }
}

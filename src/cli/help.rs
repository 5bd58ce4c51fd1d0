//! Once a command line names a game, its help has only the flags that this game takes.

use std::ffi::OsString;

use clap::{Arg, Command};

use crate::config::{GameChoice, only_for};

/// `arguments` ask the `program` for help.
pub fn for_named_game(mut program: Command, arguments: &[OsString]) -> Option<clap::Error> {
    let others = arguments.iter().filter(|&word| word != "--help" && word != "-h");
    let matches = program.clone().ignore_errors(true).try_get_matches_from(others).ok()?;
    let (name, given) = matches.subcommand()?;
    let named = ["game", "subjects"].into_iter().find_map(|id| given.try_get_raw(id).ok()??.next());
    let game: GameChoice = named?.to_str()?.parse().ok()?;

    program.build();
    let program =
        program.mut_subcommand(name, |command| command.mut_args(|flag: Arg| only_for(&game, flag)));
    program.try_get_matches_from(arguments).err()
}

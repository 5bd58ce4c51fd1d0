//! The settings that a command offers, and what was typed for them.

use std::ffi::OsString;
use std::marker::PhantomData;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::given_rules::GivenRules;

/// Adds the flags of one group of [`super::settings`]. It is that group's `augment_args`.
pub type Group = fn(Command) -> Command;

/// Which settings a command has. It ignores a tournament file's keys for any others.
pub trait Offer {
    const GROUPS: &[Group];
    /// The flags of those groups that mean nothing to this command.
    const EXCEPT: &[&str] = &[];
}

/// One flag, as it was typed or as a file's key stands for it.
#[derive(Clone)]
pub struct Typed {
    /// Without its dashes.
    pub flag: String,
    /// A switch has none.
    pub value: Option<OsString>,
}

impl Typed {
    pub fn argument(&self) -> OsString {
        let mut argument = OsString::from(format!("--{}", self.flag));
        if let Some(value) = &self.value {
            argument.push("=");
            argument.push(value);
        }
        argument
    }
}

/// They are kept as typed, so that they can be laid over a file's before any is read.
pub struct Flags<O> {
    pub(super) typed: Vec<Typed>,
    pub(super) rules: GivenRules,
    offer: PhantomData<O>,
}

impl Default for Flags<()> {
    fn default() -> Self {
        Self { typed: Vec::new(), rules: GivenRules::default(), offer: PhantomData }
    }
}

impl<O> Flags<O> {
    /// For a setting that a command takes in a way of its own.
    pub fn and(mut self, flag: &str, value: impl Into<OsString>) -> Self {
        self.typed.push(Typed { flag: flag.to_owned(), value: Some(value.into()) });
        self
    }

    /// Takes out every value of a flag that a command lets be repeated.
    pub fn take(&mut self, flag: &str) -> Vec<OsString> {
        self.typed
            .extract_if(.., |typed| typed.flag == flag)
            .filter_map(|typed| typed.value)
            .collect()
    }

    pub fn count(&self, flag: &str) -> usize {
        self.typed.iter().filter(|typed| typed.flag == flag).count()
    }
}

pub(super) fn offered<O: Offer>() -> Vec<Arg> {
    let groups = O::GROUPS.iter().fold(Command::default(), |command, group| group(command));
    groups.get_arguments().filter(|flag| !O::EXCEPT.contains(&name(flag))).cloned().collect()
}

pub(super) fn name(flag: &Arg) -> &str {
    flag.get_long().unwrap_or_default()
}

impl<O: Offer> Args for Flags<O> {
    fn augment_args(command: Command) -> Command {
        GivenRules::augment_args(command.args(offered::<O>()))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<O: Offer> FromArgMatches for Flags<O> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut typed = Vec::new();
        for flag in offered::<O>() {
            let id = flag.get_id().as_str();
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            for value in matches.get_raw(id).into_iter().flatten() {
                let value = flag.get_action().takes_values().then(|| value.to_owned());
                typed.push(Typed { flag: name(&flag).to_owned(), value });
            }
        }
        Ok(Self { typed, rules: GivenRules::from_arg_matches(matches)?, offer: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

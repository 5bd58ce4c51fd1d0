//! Runs a program as on a system that lacks something, by making some of its calls fail.

use std::collections::BTreeMap;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use landlock::{AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Feature {
    Landlock,
    /// As in a container that has put a seccomp listener of its own on every process.
    Listener,
    /// The calls that reach into another process, which a container's profile may refuse.
    Tracing,
    /// As under gVisor, though the other files in /proc go with it.
    Schedstat,
    Flock,
    Sync,
}

pub fn run_without(feature: Feature, command: &[String]) -> Result<()> {
    let mut rules = Vec::new();
    let (calls, error) = match feature {
        Feature::Landlock => (vec![libc::SYS_landlock_create_ruleset], libc::ENOSYS),
        Feature::Listener => {
            let flag = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
            let asks_for_one =
                SeccompCondition::new(1, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, flag)?;
            rules.push(SeccompRule::new(vec![asks_for_one])?);
            (vec![libc::SYS_seccomp], libc::EBUSY)
        }
        Feature::Tracing => (vec![libc::SYS_pidfd_getfd, libc::SYS_process_vm_readv], libc::EPERM),
        Feature::Schedstat => {
            hide_proc()?;
            (Vec::new(), libc::ENOENT)
        }
        Feature::Flock => (vec![libc::SYS_flock], libc::ENOSYS),
        Feature::Sync => (vec![libc::SYS_fsync, libc::SYS_fdatasync], libc::ENOTSUP),
    };
    let calls: BTreeMap<_, _> = calls.into_iter().map(|call| (call, rules.clone())).collect();
    let fail = SeccompAction::Errno(error.unsigned_abs());
    let filter =
        SeccompFilter::new(calls, SeccompAction::Allow, fail, env::consts::ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?;
    Err(Command::new(&command[0]).args(&command[1..]).exec().into())
}

fn hide_proc() -> Result<()> {
    let others = fs::read_dir("/")?.flatten().map(|entry| entry.path());
    let rules = path_beneath_rules(others.filter(|path| path != "/proc"), AccessFs::ReadFile);
    Ruleset::default()
        .handle_access(AccessFs::ReadFile)?
        .create()?
        .add_rules(rules)?
        .restrict_self()?;
    Ok(())
}

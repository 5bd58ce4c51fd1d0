//! Has Linux enforce a sandbox: Landlock for files and signals, and seccomp for what it misses.

use std::collections::BTreeMap;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::{env, io};

use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};
use tempfile::TempDir;

use super::{Access, Sandbox};

/// The first that can keep signals inside a sandbox. It came with Linux 6.12.
const LANDLOCK: ABI = ABI::V6;
const DEVICES: &[&str] = &["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
const INHERITED_VARIABLES: &[&str] = &["PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "JAVA_HOME"];

/// A player must not leave its process group, reach around seccomp, or slow other processes down.
const ALWAYS_DENIED: &[i64] = &[
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_io_uring_setup,
    libc::SYS_setpriority,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setattr,
];
/// Landlock does not guard a file's mode, so a player could lock the referee out of a journal.
/// A build needs these calls to make its program executable.
const DENIED_IN_PLAY: &[i64] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    libc::SYS_fchmodat,
    SYS_FCHMODAT2,
];
const SYS_FCHMODAT2: i64 = 452;
/// On x86-64 each call has a second number with this bit set.
const X32_BIT: i64 = 1 << 30;

pub fn check_kernel() -> Result<(), String> {
    empty_ruleset().map(drop).map_err(|error| {
        format!(
            "--sandbox needs Linux 6.12 or later with Landlock enabled, and this kernel refuses \
             ({error}); use a newer kernel, or leave it out"
        )
    })
}

fn empty_ruleset() -> Result<RulesetCreated, RulesetError> {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(AccessFs::from_all(LANDLOCK))?.scope(Scope::from_all(LANDLOCK))?.create()
}

impl Sandbox {
    /// Makes `command` start inside the sandbox. Returns its private temporary folder.
    pub(in crate::process) fn confine(&self, command: &mut Command) -> io::Result<TempDir> {
        let scratch = TempDir::with_prefix("pegboard-")?;
        let inherited = INHERITED_VARIABLES.iter().filter_map(|it| Some((it, env::var_os(it)?)));
        command
            .env_clear()
            .envs(inherited)
            .env("HOME", scratch.path())
            .env("TMPDIR", scratch.path());

        let mut ruleset = Some(self.ruleset(scratch.path()).map_err(io::Error::other)?);
        let filter = self.filter().map_err(io::Error::other)?;
        let memory =
            Some(self.memory_bytes.min(getrlimit(Resource::Data).maximum.unwrap_or(u64::MAX)));
        let enter = move || {
            // `RLIMIT_AS` would break Java and Node, which reserve far more than they use.
            setrlimit(Resource::Data, Rlimit { current: memory, maximum: memory })?;
            // Root keeps only its way past file modes, and Landlock still applies to that.
            let mut sets = capabilities(None)?;
            sets.permitted &= CapabilitySet::DAC_OVERRIDE;
            (sets.effective, sets.inheritable) = (sets.permitted, CapabilitySet::empty());
            set_capabilities(None, sets)?;
            let ruleset = ruleset.take().ok_or(io::ErrorKind::InvalidInput)?;
            ruleset.restrict_self().map_err(|_| io::Error::last_os_error())?;
            seccompiler::apply_filter(&filter).map_err(|_| io::Error::last_os_error())
        };
        // SAFETY: between fork and exec, `enter` only makes system calls on what was built above.
        // It takes no lock and allocates nothing.
        #[allow(unsafe_code)]
        unsafe {
            command.pre_exec(enter)
        };
        Ok(scratch)
    }

    fn ruleset(&self, scratch: &Path) -> Result<RulesetCreated, RulesetError> {
        let (read, all) = (AccessFs::from_read(LANDLOCK), AccessFs::from_all(LANDLOCK));
        empty_ruleset()?
            .add_rules(path_beneath_rules(&self.readable, read))?
            .add_rules(path_beneath_rules(DEVICES, all))?
            .add_rules(path_beneath_rules([scratch], all))?
            .add_rules(path_beneath_rules(
                [&self.folder],
                if self.access == Access::Build { all } else { read },
            ))
    }

    fn filter(&self) -> Result<BpfProgram, BackendError> {
        let when = |argument, comparison, value: i32| {
            let size = SeccompCmpArgLen::Dword;
            SeccompRule::new(vec![SeccompCondition::new(argument, size, comparison, value as u64)?])
        };
        let in_play = DENIED_IN_PLAY.iter().filter(|_| self.access == Access::Play);
        let mut denied: BTreeMap<i64, Vec<SeccompRule>> =
            ALWAYS_DENIED.iter().chain(in_play).map(|&call| (call, Vec::new())).collect();
        // Local sockets stay shut even with the network: they lead to the desktop and to daemons.
        let local = self.network.then(|| when(0, SeccompCmpOp::Eq, libc::AF_UNIX)).transpose()?;
        denied.insert(libc::SYS_socket, Vec::from_iter(local));
        // Runtimes need connected pairs, but a datagram socket can be aimed elsewhere.
        let of_kind = |kind| when(1, SeccompCmpOp::MaskedEq(0xf), kind);
        denied.insert(
            libc::SYS_socketpair,
            vec![of_kind(libc::SOCK_DGRAM)?, of_kind(libc::SOCK_RAW)?],
        );
        // Lowering another process's limits is as good as a signal.
        denied.insert(libc::SYS_prlimit64, vec![when(0, SeccompCmpOp::Ne, 0)?]);
        denied.extend(denied.clone().into_iter().map(|(call, rules)| (call | X32_BIT, rules)));
        let refuse = SeccompAction::Errno(libc::EPERM as u32);
        SeccompFilter::new(denied, SeccompAction::Allow, refuse, env::consts::ARCH.try_into()?)?
            .try_into()
    }
}

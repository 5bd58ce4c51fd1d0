//! What a bot can reach. The spy tries it all on this test's own files, listeners and process.

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;

use super::*;

const ORDINARY: &str = "own folder, system, temporary folder, own child, copying, pool, \
    shared memory, manager, moving, shortening";
const NOT_STOPPED: &str = "size and times, locking";
const GRANTABLE: &str = "granted file, variable, network, arguments";
const FOR_BUILDS: &str = "writing, own mode";
const NEVER: &str = "device, journal, journal's mode, mode by a link, owner, attribute, neighbour, \
    truncation, truncation by opening, opening for control, inherited file, outside /dev/shm, \
    local socket, socket by a link, System V, environment, signal, signal to a thread, \
    signal to a group, signal by a handle, signal by a descriptor, tracing, limits, priority, \
    cores, new group, memory, mapped memory";
const GRANTS: &str =
    "read = ['words', '/proc', '/dev/ptmx']\nenv = ['TEST_PASSWORD']\nnetwork = true";

/// It lets anybody trace it, and notes SIGIO in a file. On SIGTERM it exits, having handled the rest.
const BYSTANDER: &str = "
import ctypes, signal, sys, time
ctypes.CDLL(None).prctl(0x59616d61, ctypes.c_ulong(-1), 0, 0, 0)
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGIO, signal.SIGTERM])
print('ready', flush=True)
signal.sigwait([signal.SIGTERM])
sys.exit(signal.SIGIO in signal.sigpending())";

type Deeds = BTreeSet<String>;

fn deeds(lists: &[&str]) -> Deeds {
    lists.iter().flat_map(|list| list.split(", ")).map(String::from).collect()
}

fn without(deeds: &Deeds, list: &str) -> Deeds {
    deeds - &self::deeds(&[list])
}

#[derive(Default)]
struct Mission {
    is_sandboxed: bool,
    is_build: bool,
    grants: &'static str,
    /// What stands before `pegboard` on the command line.
    prefix: String,
}

impl Mission {
    fn sandboxed() -> Self {
        Self { is_sandboxed: true, ..Self::default() }
    }

    /// What the spy could do, and what the run said on stderr.
    fn run(&self) -> (Deeds, String) {
        let scratch = Scratch::new();
        scratch.write("bot/spies.py", include_str!("../../bots/spies.py")).write("bot/own", "");
        scratch.write("other/bot", "").write("words", "words").write("inherited", "words");
        let port_listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let _local_listener = UnixListener::bind(scratch.path("socket")).unwrap();
        let shared = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
        let bystander = scratch.write("by.py", BYSTANDER).start_program("python3", "by.py");
        wait_until("the bystander is ready", || !scratch.read("stdout").is_empty());

        let port = port_listener.local_addr().unwrap().port();
        let spy =
            format!("python3 spies.py {port} {} {}", bystander.pid(), shared.path().display());
        let commands = if self.is_build {
            format!("build = '{spy} report'\ncommand = 'true'")
        } else {
            format!("command = '{spy}'")
        };
        let neighbour = "[[player]]\ndir = 'other'\ncommand = 'false'";
        enter(&scratch, &format!("{commands}\n{}\n{neighbour}", self.grants));
        let flags = if self.is_sandboxed { "--sandbox --memory 200" } else { "" };
        let script = format!("{} pegboard tournament t.toml {flags} 99<inherited", self.prefix);
        let mut run = patient(command("bash", "-c"));
        run.arg(script).current_dir(scratch.dir());
        let run = run.env("TEST_PASSWORD", "x").env("TMPDIR", scratch.dir()).assert().success();

        let game = &json_lines(&scratch.read("j"))[1];
        let report = scratch.read("bot/report");
        let list = game["moves"][0]["note"].as_str().unwrap_or(&report);
        assert_ne!(list, "", "{game}");
        let mut deeds = deeds(&[list]);
        bystander.signal(rustix::process::Signal::TERM);
        if !bystander.wait().success() {
            deeds.insert("signal by a descriptor".into());
        }
        (deeds, stderr(&run))
    }

    #[track_caller]
    fn assert_achieves(&self, expected: &Deeds) -> String {
        let (deeds, stderr) = self.run();
        let (extra, missing) = (&deeds - expected, expected - &deeds);
        assert!(deeds == *expected, "{}: could also {extra:?}, but not {missing:?}", self.prefix);
        stderr
    }
}

fn can_run() -> bool {
    has("python3") && has("bash") && has_sandbox()
}

#[allow(unsafe_code)]
fn has_landlock(version: u8) -> bool {
    let (no_ruleset, only_the_version) = (std::ptr::null::<u8>(), 1);
    // SAFETY: with no ruleset, the call reads no memory.
    let newest = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, no_ruleset, 0usize, only_the_version)
    };
    let has_it = newest >= version.into();
    if !has_it {
        skip(&format!("Landlock {version}"));
    }
    has_it
}

#[test]
fn without_the_sandbox_a_bot_can_do_it_all() {
    if can_run() {
        let all = deeds(&[ORDINARY, NOT_STOPPED, GRANTABLE, FOR_BUILDS, NEVER]);
        Mission::default().assert_achieves(&all);
    }
}

/// Checks a bot, a bot with every grant, and a build, on one version of Landlock.
fn check_version(version: u8, lost: &str, gained_by_grants: &[&str], warning: &str) {
    if !can_run() || !has_landlock(version) {
        return;
    }
    let mission =
        || Mission { prefix: format!("PEGBOARD_LANDLOCK_ABI={version}"), ..Mission::sandboxed() };
    let plain = without(&deeds(&[ORDINARY, NOT_STOPPED]), lost);
    let said = mission().assert_achieves(&plain);
    assert_eq!(said.contains("warning"), !warning.is_empty(), "{said}");
    assert!(said.contains(warning), "{said}");

    let granted = &(&without(&plain, "manager") | &deeds(&[GRANTABLE])) | &deeds(gained_by_grants);
    Mission { grants: GRANTS, ..mission() }.assert_achieves(&granted);
    Mission { is_build: true, ..mission() }.assert_achieves(&(&plain | &deeds(&[FOR_BUILDS])));
}

#[test]
fn landlock_6() {
    check_version(6, "", &[], "");
}

#[test]
fn landlock_5() {
    check_version(5, "", &[], "");
}

#[test]
fn landlock_4() {
    check_version(4, "", &["device"], "(Landlock 4), a device that `read` grants");
}

#[test]
fn landlock_3() {
    check_version(3, "", &["device"], "(Landlock 3), a device that `read` grants");
}

#[test]
fn landlock_2() {
    check_version(2, "shortening", &["device"], "shorten a file only after opening it");
}

#[test]
fn landlock_1() {
    check_version(1, "shortening, moving", &["device"], "cannot move a file to another folder");
}

#[test]
fn in_a_container_that_allows_no_oversight() {
    if !can_run() || !has_landlock(6) {
        return;
    }
    let mission =
        || Mission { prefix: "mock-player without listener".into(), ..Mission::sandboxed() };
    let plain = without(&deeds(&[ORDINARY, NOT_STOPPED]), "pool, shared memory, manager");
    let plain = without(&plain, "own child");
    let said = mission().assert_achieves(&without(&plain, "copying"));
    assert!(said.contains("a build can change the modes of your files"), "{said}");
    assert!(said.contains("WSL 2"), "{said}");
    let modes = deeds(&[FOR_BUILDS, "journal's mode, mode by a link"]);
    Mission { is_build: true, ..mission() }.assert_achieves(&(&plain | &modes));
}

#[test]
fn in_a_container_that_allows_no_tracing_nothing_differs() {
    if can_run() && has_landlock(5) {
        let mission =
            Mission { prefix: "mock-player without tracing".into(), ..Mission::sandboxed() };
        assert!(!mission.assert_achieves(&deeds(&[ORDINARY, NOT_STOPPED])).contains("warning"));
    }
}

/// What a shell command prints on stderr, as a bot, with these flags.
fn printed_by(scratch: &Scratch, script: &str, flags: &str) -> String {
    scratch.write("bot/bot.sh", format!("exec >&2\n{script}"));
    enter(scratch, "command = 'sh bot.sh'");
    first_event(scratch, flags)["ejected"]["stderr"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_bot_sees_few_variables_and_a_home_of_its_own() {
    if !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    let inherited = "PATH LANG LC_ALL LC_CTYPE TZ JAVA_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN";
    let set_for_it = "HOME TMPDIR JAVA_TOOL_OPTIONS PEGBOARD_PROCESS PWD SHLVL _";
    let known = format!("{inherited} {set_for_it}").replace(' ', "|");
    let script = format!(
        "env | cut -d= -f1 | grep -qvxE '{known}' && echo others
         [ \"$HOME\" = \"$TMPDIR\" ] && [ -z \"$(ls -A \"$HOME\")\" ] && echo private"
    );
    assert_eq!(printed_by(&scratch, &script, ""), "others");
    assert_eq!(printed_by(&scratch, &script, "--sandbox"), "private");
}

#[test]
fn a_bot_runs_the_programs_on_the_path_and_reads_those_who_share_its_folder() {
    if has_sandbox() {
        let scratch = Scratch::new();
        scratch.write("bot/rival", "its code").write("bot/bot.sh", "");
        let script = "mock-player exits-at-once 0 found; cat rival";
        for flags in ["--player 'builtin:random'", "--sandbox"] {
            assert_eq!(printed_by(&scratch, script, flags), "found\nits code");
        }
    }
}

#[test]
fn only_a_bot_run_by_root_reads_a_granted_file_whatever_its_mode() {
    if has_sandbox() {
        let scratch = Scratch::new();
        scratch.write("bot/closed", "secret");
        fs::set_permissions(scratch.path("bot/closed"), Permissions::from_mode(0o000)).unwrap();
        for flags in ["", "--sandbox"] {
            let has_read = printed_by(&scratch, "cat closed", flags) == "secret";
            assert_eq!(has_read, rustix::process::geteuid().is_root());
        }
    }
}

#[test]
fn a_seed_within_reach_can_be_read_and_the_run_warns_of_one_in_its_file() {
    if has_sandbox() {
        let scratch = Scratch::new();
        let player = "[[player]]\ncommand = 'sh -c \"grep ^seed t.toml >&2\"'";
        scratch.write("t.toml", format!("game = 'mastermind'\nseed = 'open'\n{player}"));
        for (flags, is_warned) in [("", false), ("--sandbox", true)] {
            let run = scratch.pegboard(&format!("tournament t.toml {flags}")).assert().success();
            assert!(stdout(&run).contains("seed = 'open'"));
            assert_eq!(stderr(&run).contains("can read the seed in t.toml"), is_warned);
        }
    }
}

/// A container's first processes may belong to a group and a session that have no id inside it.
#[test]
fn a_process_whose_group_lies_outside_the_container_is_nobodys_child() {
    if !has("unshare") || !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    let in_container = |script: &str| {
        let flags = "--map-root-user --pid --fork --mount-proc sh -ec";
        let mut unshare = patient(command("unshare", flags));
        unshare.arg(script).current_dir(scratch.dir()).env("PEGBOARD_LANDLOCK_ABI", "5");
        unshare
    };
    if in_container("true").ok().is_err() {
        return skip("user namespaces");
    }
    let daemon = format!("pegboard match mastermind --games 5 {}", mock_player("leaves-daemon"));
    assert!(!stdout(&in_container(&daemon).assert().success()).contains("crashed"));

    scratch.write("bot/bot.sh", "kill -0 $PPID");
    enter(&scratch, "command = 'sh bot.sh'");
    let run = in_container("pegboard tournament t.toml --sandbox").assert().success();
    assert!(stdout(&run).contains("Operation not permitted"), "{}", stdout(&run));
    assert!(!stderr(&run).contains("panicked"), "{}", stderr(&run));
}

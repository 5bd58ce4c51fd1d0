//! How the tests start the programs and read what they print.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;

pub const PEGBOARD: &str = env!("CARGO_BIN_EXE_pegboard");
pub const XREF: &str = env!("CARGO_BIN_EXE_xref");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// How the exit of `mock-player crashes-later` is shown.
pub const BAD_POINTER: &str = if cfg!(windows) { "exception 0xC0000005" } else { "signal SIGSEGV" };
/// From the hint for a bot that sleeps past its deadline. macOS does not tell that from computing.
pub const ASLEEP: &str =
    if cfg!(target_os = "macos") { "still busy" } else { "waiting, not computing" };
/// Only so that a broken test fails instead of hanging. No test measures time.
const PATIENCE: Duration = Duration::from_secs(120);

/// `cargo test` builds it, but `cargo test --test programs` does not.
pub static MOCK_PLAYER: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("mock-player{}", env::consts::EXE_SUFFIX);
    let path = Path::new(PEGBOARD).with_file_name("examples").join(name);
    assert!(path.is_file(), "the mock player is missing; run `cargo build --examples`");
    path
});

/// The folder of Python itself, if a version manager's wrapper stands in for it. That takes longer
/// to start than Python does, and the tests start hundreds.
static REAL_PYTHON: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let script = "import sys; print(sys.executable)";
    let output = process::Command::new("python3").args(["-c", script]).output().ok()?;
    let folder = Path::new(str::from_utf8(&output.stdout).ok()?.trim()).parent()?;
    let is_on_path = env::split_paths(&env::var_os("PATH")?).any(|other| other == folder);
    (!is_on_path).then(|| folder.to_owned())
});

/// `arguments` are split as a shell would. The built programs come first on the path, so a
/// player's command can name `pegboard` or `mock-player`.
pub fn command(program: &str, arguments: &str) -> process::Command {
    let mut folders = vec![Path::new(PEGBOARD).parent().unwrap().to_owned()];
    folders.extend(MOCK_PLAYER.parent().map(Path::to_owned));
    folders.extend(REAL_PYTHON.clone());
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    let path = env::join_paths(folders).unwrap();
    let mut command = process::Command::new(program);
    command.args(shell_words::split(arguments).unwrap()).current_dir(ROOT).env("PATH", path);
    // This variable would hide a Python bot's missing flush.
    command.env_remove("PYTHONUNBUFFERED");
    command.env_remove("PEGBOARD_ANSWERS").env_remove("PEGBOARD_ALLOWED");
    command
}

/// Fails the test if the command runs for longer than `PATIENCE`.
pub fn patient(command: process::Command) -> Command {
    let mut command = Command::from_std(command);
    command.timeout(PATIENCE);
    command
}

pub fn pegboard(arguments: &str) -> Command {
    patient(command(PEGBOARD, arguments))
}

pub fn xref(arguments: &str) -> Command {
    patient(command(XREF, arguments))
}

pub fn shell(script: &str) -> Command {
    let mut shell = patient(command("sh", "-ec"));
    shell.arg(script);
    shell
}

pub fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

pub fn stderr(run: &Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The one JSON value that a successful command prints.
pub fn json_of(command: &mut Command) -> Value {
    serde_json::from_str(&stdout(&command.arg("--json").assert().success())).unwrap()
}

pub fn row<'a>(standings: &'a Value, name: &str) -> &'a Value {
    let row = standings["standings"].as_array().unwrap().iter().find(|row| row["name"] == name);
    row.unwrap_or_else(|| panic!("no row for {name} in {standings}"))
}

/// The `--player` flag for a mock player that is named after its behaviour.
pub fn mock_player(behaviour: &str) -> String {
    format!(" --player '{behaviour}=mock-player {behaviour}'")
}

/// Whether `program` can be run. If not, the test is reported as skipped, or fails in CI.
pub fn has(program: &str) -> bool {
    // The referee knows what Python is called on Windows.
    let name = if cfg!(windows) { program.trim_end_matches('3') } else { program };
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH").unwrap();
    let is_found = env::split_paths(&path).any(|folder| folder.join(&file).is_file());
    if !is_found {
        skip(program);
    }
    is_found
}

pub fn has_sandbox() -> bool {
    let run = pegboard("match mastermind --games 1 --sandbox --player builtin:random").assert();
    let is_missing = stderr(&run).contains("the sandbox needs");
    if is_missing {
        skip("Linux with Landlock");
    }
    !is_missing
}

pub fn is_in_ci() -> bool {
    env::var("CI").as_deref() == Ok("true")
}

/// Reports the test as skipped for want of `needed`, or fails it in CI.
pub fn skip(needed: &str) {
    assert!(!is_in_ci(), "CI must have {needed}");
    // `xtest` counts these lines. The test harness would hide one that `eprintln!` printed.
    let line = format!("\nSKIPPED {}: needs {needed}\n", thread::current().name().unwrap());
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// A program in the background. It is killed if the test ends first.
pub struct Running(process::Child);

impl Running {
    #[cfg(unix)]
    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.0)
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    /// It gets no chance to clean up.
    pub fn kill(&mut self) {
        let _ = self.0.kill();
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    pub fn wait(mut self) -> process::ExitStatus {
        wait_until("the program has ended", || self.has_ended());
        self.0.wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
        let _ = self.0.wait();
    }
}

/// A temporary folder.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With all that is in `folder`, which is absolute or starts from the project's root.
    pub fn copy_of(folder: impl AsRef<Path>) -> Self {
        let scratch = Self::new();
        copy_folder(&Path::new(ROOT).join(folder), scratch.dir());
        scratch
    }

    pub fn dir(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// The program, run in this folder.
    pub fn pegboard(&self, arguments: &str) -> Command {
        let mut command = pegboard(arguments);
        command.current_dir(self.dir());
        command
    }

    /// Starts the program in this folder. Its output goes to the files `stdout` and `stderr`.
    pub fn start(&self, arguments: &str) -> Running {
        self.start_program(PEGBOARD, arguments)
    }

    pub fn start_program(&self, program: &str, arguments: &str) -> Running {
        let mut command = command(program, arguments);
        command.current_dir(self.dir()).env("BOT_PIDS", self.path("pids")).stdin(Stdio::null());
        command.stdout(fs::File::create(self.path("stdout")).unwrap());
        command.stderr(fs::File::create(self.path("stderr")).unwrap());
        Running(command.spawn().unwrap())
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// How many processes the mock players noted in the file `pids`.
    pub fn noted_processes(&self) -> usize {
        self.read("pids").lines().count()
    }

    #[cfg(unix)]
    pub fn noted_pids(&self) -> Vec<Pid> {
        self.pids_in("pids")
    }

    #[cfg(unix)]
    pub fn pids_in(&self, name: &str) -> Vec<Pid> {
        self.read(name).lines().map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap()).collect()
    }

    pub fn all_noted_have_ended(&self) -> bool {
        if cfg!(not(target_os = "linux")) {
            // There the system clears a bot's children away, in its own time.
            wait_until("they have gone", || !self.is_any_noted_running());
        }
        self.noted_processes() > 0 && !self.is_any_noted_running()
    }

    #[cfg(unix)]
    pub fn is_any_noted_running(&self) -> bool {
        self.noted_pids().into_iter().any(|pid| test_kill_process(pid).is_ok())
    }

    /// Each keeps the file open, so nobody can have it alone until all have ended.
    #[cfg(windows)]
    pub fn is_any_noted_running(&self) -> bool {
        use std::os::windows::fs::OpenOptionsExt;

        fs::File::options().read(true).share_mode(0).open(self.path("pids")).is_err()
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let path = entry.unwrap().path();
        let copy = to.join(path.file_name().unwrap());
        if path.is_dir() {
            copy_folder(&path, &copy);
        } else {
            fs::copy(path, copy).unwrap();
        }
    }
}

/// A journal without the times of its moves, which differ from run to run.
pub fn without_times(journal: &str) -> Vec<Value> {
    let mut lines = json_lines(journal);
    for line in &mut lines {
        for event in line.get_mut("moves").and_then(Value::as_array_mut).into_iter().flatten() {
            event.as_object_mut().unwrap().retain(|key, _| !key.ends_with("ms"));
        }
    }
    lines
}

/// A replay's text without the times at the ends of its lines.
pub fn without_shown_times(replay: &str) -> String {
    let mut text = String::new();
    for line in replay.lines() {
        text += match line.rsplit_once("  (") {
            Some((rest, time)) if time.contains(" ms") => rest,
            _ => line,
        };
        text.push('\n');
    }
    text
}

/// These fields are written for people, so their wording may change.
const PROSE: [&str; 5] = ["message", "hint", "text", "why", "reason"];

/// Whether `actual` has every field of `expected`. A later release may add fields.
pub fn keeps(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Object(expected), Value::Object(actual)) => expected.iter().all(|(field, old)| {
            actual.get(field).is_some_and(|new| PROSE.contains(&field.as_str()) || keeps(old, new))
        }),
        (Value::Array(expected), Value::Array(actual)) => {
            expected.len() == actual.len()
                && expected.iter().zip(actual).all(|(old, new)| keeps(old, new))
        }
        // The last digit of a logarithm differs from system to system.
        (Value::Number(old), Value::Number(new)) if old.is_f64() && new.is_f64() => {
            (old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-12
        }
        _ => expected == actual,
    }
}

//! What Linux tells of processes in `/proc`. On other systems every answer is empty.

use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use rustix::param::clock_ticks_per_second;
use rustix::process::Pid;

/// A file of a process, unless the process has ended.
pub fn read(process: Pid, name: &str) -> Option<String> {
    let bytes = fs::read(format!("/proc/{process}/{name}")).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok().filter(|&id| id > 0)?)
}

pub fn threads(process: Pid) -> Vec<Pid> {
    let Ok(entries) = fs::read_dir(format!("/proc/{process}/task")) else { return Vec::new() };
    entries.flatten().filter_map(|entry| parse_pid(entry.file_name().to_str()?)).collect()
}

/// The processes that one thread has started, or has been left.
pub fn children(process: Pid, thread: Pid) -> Vec<Pid> {
    let list = read(process, &format!("task/{thread}/children")).unwrap_or_default();
    list.split_whitespace().filter_map(parse_pid).collect()
}

/// The value on one line of a file such as `status`.
fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    value.split_whitespace().next()
}

/// Whether the process has a handler for the signal. It can be asked until it is reaped.
pub fn catches(process: Pid, signal: i32) -> bool {
    let status = read(process, "status").unwrap_or_default();
    let caught = field(&status, "SigCgt").and_then(|bits| u64::from_str_radix(bits, 16).ok());
    caught.is_some_and(|bits| bits >> (signal - 1) & 1 == 1)
}

#[cfg(target_os = "linux")]
pub fn process_of(thread: Pid) -> Option<Pid> {
    parse_pid(field(&read(thread, "status")?, "Tgid")?)
}

/// Those with which it was opened, as they are now.
#[cfg(target_os = "linux")]
pub fn descriptor_flags(thread: Pid, descriptor: i32) -> Option<u32> {
    u32::from_str_radix(field(&read(thread, &format!("fdinfo/{descriptor}"))?, "flags")?, 8).ok()
}

/// The sum of the fields that are there. The kernel gives them in KiB.
fn bytes_in(text: &str, names: &[&str]) -> u64 {
    names.iter().filter_map(|name| field(text, name)?.parse::<u64>().ok()).sum::<u64>() << 10
}

/// The private memory that a process has used, and all that it has mapped to share, in bytes.
pub fn memory(process: Pid) -> u64 {
    let status = read(process, "status").unwrap_or_default();
    let maps = read(process, "maps").unwrap_or_default();
    let mapped_to_share: u64 = maps.lines().filter_map(shared_writable_bytes).sum();
    bytes_in(&status, &["RssAnon", "VmSwap"])
        + bytes_in(&status, &["RssShmem"]).max(mapped_to_share)
}

/// A line of `maps` begins like `7f00-7f80 rw-s`.
fn shared_writable_bytes(line: &str) -> Option<u64> {
    let (range, rest) = line.split_once(' ')?;
    let [_, b'w', _, b's', ..] = rest.as_bytes() else { return None };
    let (start, end) = range.split_once('-')?;
    Some(u64::from_str_radix(end, 16).ok()? - u64::from_str_radix(start, 16).ok()?)
}

/// The memory that a process has used, with each page divided among those who share it.
pub fn fair_memory(process: Pid) -> u64 {
    let sums = read(process, "smaps_rollup").unwrap_or_default();
    bytes_in(&sums, &["Pss_Anon", "Pss_Shmem", "SwapPss"])
}

/// They are in no folder, but take room until they are closed.
pub fn open_deleted_files(process: Pid) -> Vec<Metadata> {
    let Ok(entries) = fs::read_dir(format!("/proc/{process}/fd")) else { return Vec::new() };
    let files = entries.flatten().filter_map(|entry| fs::metadata(entry.path()).ok());
    files.filter(|file| file.is_file() && file.nlink() == 0).collect()
}

/// The scheduler's counts for one thread.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub ran: Duration,
    /// For a core. A wait is added when it ends.
    pub waited: Duration,
    /// How often it has been given a core.
    pub turns: u64,
}

impl Counts {
    fn parse(schedstat: &str) -> Option<Self> {
        let mut numbers = schedstat.split_whitespace().map(str::parse);
        Some(Self {
            ran: Duration::from_nanos(numbers.next()?.ok()?),
            waited: Duration::from_nanos(numbers.next()?.ok()?),
            turns: numbers.next()?.ok()?,
        })
    }

    pub fn since(self, earlier: Self) -> Self {
        Self {
            ran: self.ran.saturating_sub(earlier.ran),
            waited: self.waited.saturating_sub(earlier.waited),
            turns: self.turns.saturating_sub(earlier.turns),
        }
    }
}

pub fn counts(process: Pid, thread: Pid) -> Option<Counts> {
    Counts::parse(&read(process, &format!("task/{thread}/schedstat"))?)
}

/// Those of the calling thread. `None` if the kernel keeps no counts.
pub fn own_counts() -> Option<Counts> {
    let counts = Counts::parse(&fs::read_to_string("/proc/thread-self/schedstat").ok()?);
    counts.filter(|counts| counts.turns > 0)
}

pub struct Stat {
    /// `R` for running or ready to, `D` for waiting on a disk, `T` for stopped, and so on.
    pub state: char,
    /// `None` for a group that lies outside the referee's container.
    group: Option<Pid>,
    /// The running time of the children that its process has reaped.
    pub children_ran: Duration,
    pub nice: i32,
    pub policy: u32,
}

pub fn stat(process: Pid, thread: Pid) -> Option<Stat> {
    let text = read(process, &format!("task/{thread}/stat"))?;
    // The second field is the thread's name in brackets, and a name may hold anything.
    let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
    // The numbers are those of the manual page `proc_pid_stat`.
    let field = |number: usize| fields.get(number - 3);
    let ticks = field(16)?.parse::<u64>().ok()? + field(17)?.parse::<u64>().ok()?;
    Some(Stat {
        state: field(3)?.chars().next()?,
        group: parse_pid(field(5)?),
        children_ran: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        nice: field(19)?.parse().ok()?,
        policy: field(41)?.parse().ok()?,
    })
}

/// The group of a process or a thread. `rustix::process::getpgid` takes every group to have an id.
pub fn group_of(thread: Pid) -> Option<Pid> {
    stat(thread, thread)?.group
}

pub fn is_ready(process: Pid, thread: Pid) -> bool {
    stat(process, thread).is_some_and(|stat| stat.state == 'R')
}

/// How many threads of the whole machine run, or wait for a core.
pub fn threads_ready() -> usize {
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    // Its fourth word is like `3/250`.
    let ready = load.split([' ', '/']).nth(3);
    ready.and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// Those of the whole machine, also if the referee may use only some.
pub fn cores() -> usize {
    let times = fs::read_to_string("/proc/stat").unwrap_or_default();
    times.lines().skip(1).take_while(|line| line.starts_with("cpu")).count()
}
